"""What an algorithm can ask the data for. It asks by annotating an option with a `Hint`."""

import inspect
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Annotated, get_args


class Hint(Enum):
    RELIEF_RANKING = auto()
    RELEVANCE_RANKING = auto()
    ROW_COUNT = auto()


ReliefRanking = Annotated[Sequence[int] | None, Hint.RELIEF_RANKING]
RelevanceRanking = Annotated[Sequence[int] | None, Hint.RELEVANCE_RANKING]
RowCount = Annotated[int | None, Hint.ROW_COUNT]


def wanted_hints(algorithm: Callable[..., object]) -> dict[str, Hint]:
    """The options that are to come from the data, unless the caller sets them."""
    parameters = inspect.signature(algorithm).parameters.values()
    return {
        parameter.name: note
        for parameter in parameters
        for note in get_args(parameter.annotation)
        if isinstance(note, Hint)
    }
