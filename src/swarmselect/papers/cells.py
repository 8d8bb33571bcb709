"""Cells of published tables, as typed into data/reported/tables, beside ours."""

import csv
import math
from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from swarmselect.analysis.results import Results
from swarmselect.analysis.sample import HIGHER_IS_BETTER, summarise
from swarmselect.checks import one_of
from swarmselect.datasets.register import register
from swarmselect.functions.catalogue import FUNCTIONS
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.papers.outline import NEEDS
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.report.table import Cell, Table, cells

_NAMES = {
    "study": tuple(NEEDS),
    "problem": (*FUNCTIONS, *register()),
    "measure": ("best", "error", "accuracy", "test_accuracy", "selected", "seconds"),
    "statistic": ("mean", "std", "min", "max", "median"),
}
NEGLIGIBLE = 1e-8
Z_95 = 1.96


class Printed(NamedTuple):
    source: str
    study: str
    problem: str
    measure: str
    statistic: str
    algorithm: str
    value: Decimal  # which keeps the printed digits


def read_cells(folder: Path) -> Iterator[Printed]:
    for file in sorted(folder.glob("tables/*.csv")):
        try:
            yield from _read_file(file)
        except (ValueError, csv.Error) as error:
            raise ValueError(f"In {file}: {error}") from None


def _read_file(file: Path) -> Iterator[Printed]:
    table = pd.read_csv(file, sep=None, engine="python", dtype=str, encoding="utf-8-sig", keep_default_na=False)
    table = table.rename(columns=lambda name: name.strip().lower()).fillna("").map(str.strip)
    if missing := [name for name in _NAMES if name not in table]:
        raise ValueError(f"Its first row must name the columns, but has no {missing[0]!r}.")
    for row in table[(table != "").any(axis=1)].to_dict("records"):
        names = {column: row.pop(column).lower() for column in _NAMES}
        for column, name in names.items():
            one_of(column, name, _NAMES[column])
        for algorithm, text in row.items():
            if text:
                one_of("algorithm", algorithm, [*ALGORITHMS, ALL_FEATURES])
                yield Printed(file.stem, **names, algorithm=algorithm, value=_number(text, names["measure"]))


def _number(text: str, measure: str) -> Decimal:
    whole, comma, fraction = text.partition(",")
    if comma and len(fraction) == 3 and whole.lstrip("0") and measure == "selected":
        raise ValueError(f"{text!r} may have a decimal comma or grouped thousands. Write it with a point, or neither.")
    try:
        value = Decimal(text.removesuffix("%").replace(",", ".").replace("−", "-"))
    except InvalidOperation:
        raise ValueError(f"{text!r} is not a number.") from None
    if text.endswith("%"):
        return value.scaleb(-2)
    if measure in HIGHER_IS_BETTER and value > 1:
        raise ValueError(f"An accuracy of {text} is above 1. If it is a percentage, write {text}%.")
    return value


def compare_cells(studies: Mapping[str, Results], folder: Path) -> pd.DataFrame:
    """A row for each printed cell that these studies have runs for. Only means are judged to agree or not."""
    printed = list(read_cells(folder))
    spreads = {cell._replace(statistic="mean")[:-1]: float(cell.value) for cell in printed if cell.statistic == "std"}
    rows = []
    for cell in printed:
        results = studies.get(cell.study)
        if results is None or not results.has(cell.measure):
            continue
        if cell.problem not in results.problems or cell.algorithm not in results.algorithms:
            continue
        runs = results.sample.only([cell.problem], [cell.algorithm]).exact(cell.measure)[0, 0]
        ours, our_spread = float(summarise(runs, cell.statistic)), float(summarise(runs, "std"))
        agrees = None
        if cell.statistic == "mean":
            sampling = Z_95 * math.hypot(our_spread, spreads.get(cell[:-1], our_spread)) / math.sqrt(len(runs))
            agrees = abs(ours - float(cell.value)) <= sampling + _rounding(cell.value) + NEGLIGIBLE
        rows.append(cell._asdict() | {"ours": ours, "agrees": agrees})
    return pd.DataFrame(rows, columns=[*Printed._fields, "ours", "agrees"])


def _rounding(value: Decimal) -> float:
    """Half of the last printed digit. A zero in scientific notation, as in 0.00E+00, is exact."""
    return 0.5 * 10.0 ** int(value.as_tuple().exponent) if value else 0.0


def cells_table(studies: Mapping[str, Results], folder: Path) -> Table:
    rows = [
        [
            row.source,
            row.problem,
            studies[row.study].label(row.algorithm),
            f"{row.statistic} of {row.measure}",
            *cells([float(row.value), row.ours], ".4g"),
            {True: Cell("yes", "yes"), False: Cell("no", "no", bold=True), None: ""}[row.agrees],
        ]
        for row in compare_cells(studies, folder).itertuples()
    ]
    caption = (
        "Cells of published tables, beside ours. Two means agree if they differ by no more than the rounding of the "
        "printed one, plus 1.96 standard errors of the difference, plus 1e-8. Some will differ by chance."
    )
    return Table(caption, ["Table", "Problem", "Algorithm", "Number", "Published", "Ours", "Agree"], rows)
