"""Which rows of a table depend on each other. A fold that parted them would flatter a held-out score."""

from swarmselect.datasets.dependence.plan import FoldPlan, plan_folds

__all__ = ["FoldPlan", "plan_folds"]
