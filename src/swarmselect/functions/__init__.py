"""The benchmark functions f1 to f23."""

from swarmselect.functions.benchmark import BenchmarkFunction, benchmark_function

__all__ = ["BenchmarkFunction", "benchmark_function"]
