"""How many workers to use."""

from numbers import Integral


def worker_count(n_jobs: int | None) -> int:
    """`n_jobs` as in scikit-learn, capped at the cores that this process may use."""
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be a positive number, or -1 for all cores, not {n_jobs!r}.")
    from joblib import cpu_count  # knows of container limits and CPU affinity, but is slow to import

    cores: int = cpu_count()
    return min(n_jobs, cores) if n_jobs > 0 else max(1, cores + 1 + n_jobs)
