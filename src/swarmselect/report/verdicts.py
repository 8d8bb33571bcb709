"""The verdicts as a table, and in a few lines."""

from collections.abc import Mapping

import pandas as pd

from swarmselect.analysis.claims import verdicts
from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import REPRODUCED, VERDICTS
from swarmselect.report.table import Cell, Table

CAPTION = (
    "The papers' claims, judged by rules that were fixed before the runs. BHGSO's verdicts rest on the data sets that "
    "its paper names, and on test accuracy. A claim that is not reproduced here may hold under other assumptions."
)


def claims_table(results: Mapping[str, Results], columns: list[str] | None = None) -> Table:
    found = verdicts(results)
    found["verdict"] = [Cell(verdict, verdict, verdict == REPRODUCED) for verdict in found.verdict]
    columns = columns or list(found.columns)
    return Table(CAPTION, columns, [list(row) for row in found[columns].itertuples(index=False)])


def tally(found: pd.DataFrame) -> Table:
    """Which claims got which verdict."""
    rows = [
        [paper, *(", ".join(claims.id[claims.verdict == verdict]) or "none" for verdict in VERDICTS)]
        for paper in ("IHHO", "BHGSO")
        for claims in [found[found.id.str.startswith(paper[0])]]
    ]
    return Table("The verdicts by claim.", ["Paper", *(verdict.capitalize() for verdict in VERDICTS)], rows)
