"""How many workers to use, and their threads."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from numbers import Integral
from typing import Any


def worker_count(n_jobs: int | None) -> int:
    """`n_jobs` as in scikit-learn, capped at the cores that this process may use."""
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a positive number, or -1 for all cores, not {n_jobs!r}.")
    from joblib import cpu_count  # knows of container limits and CPU affinity, but is slow to import

    cores: int = cpu_count()
    return min(n_jobs, cores) if n_jobs > 0 else max(1, cores + 1 + n_jobs)


def thread_pool(threads: int) -> ThreadPoolExecutor:
    """A pool that lasts, so that its threads keep their scratch space from batch to batch."""
    return _pool(threads, os.getpid())


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads)  # one per process, since threads do not survive a fork


def single_threaded_blas() -> Any:
    """A context in which matrix products leave the other cores to our own threads."""
    return _controller().limit(limits=1, user_api="blas")


def single_threaded_openmp() -> Any:
    """The same for scikit-learn's own loops. It holds for the thread that enters it."""
    return _controller().limit(limits=1, user_api="openmp")


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
