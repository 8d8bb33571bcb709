"""The benchmark functions: f1 to f23, and the suites CEC 2017, CEC 2022 and BBOB."""

from swarmselect.functions.benchmark import BenchmarkFunction
from swarmselect.functions.lookup import SUITES, benchmark_function

__all__ = ["SUITES", "BenchmarkFunction", "benchmark_function"]
