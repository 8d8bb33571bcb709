"""The fields of a record by which algorithms are compared."""

from typing import NamedTuple


class Measure(NamedTuple):
    field: str
    name: str  # as within a sentence
    higher: bool = False  # whether higher is better
    form: str = ".2e"
    floor: float = 0.0  # positive values below it count as 0


SOLVED = 1e-8  # CEC's and BBOB's rules count a smaller error as 0
ERROR = Measure("error", "error")
SUITE_ERROR = ERROR._replace(floor=SOLVED)
BEST_VALUE = Measure("best", "best value", form=".6g")
FITNESS = Measure("best", "fitness", form=".4f")
SELECTED = Measure("selected", "number of features", form=".1f")
