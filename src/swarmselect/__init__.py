"""Swarm search for continuous minimisation and feature selection."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from swarmselect.datasets.loading import load_dataset
    from swarmselect.experiments import Study
    from swarmselect.functions import benchmark_function
    from swarmselect.optimizers.minimize import minimize, minimize_binary
    from swarmselect.scoring.knn import KNNScorer
    from swarmselect.selector import SwarmSelector

__all__ = ["KNNScorer", "Study", "SwarmSelector", "benchmark_function", "load_dataset", "minimize", "minimize_binary"]

# Loaded on first use: scikit-learn alone takes longer to import than a small search takes to run.
_HOMES = {
    "KNNScorer": "scoring.knn",
    "Study": "experiments",
    "SwarmSelector": "selector",
    "benchmark_function": "functions",
    "load_dataset": "datasets.loading",
    "minimize": "optimizers.minimize",
    "minimize_binary": "optimizers.minimize",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
