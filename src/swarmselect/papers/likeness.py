"""Which readings look like the authors', judged by the numbers that they give about the rivals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from swarmselect.analysis.readings import Readings
from swarmselect.analysis.results import Results, default_label
from swarmselect.analysis.rules import NOT_REPRODUCED, PARTLY, REPRODUCED
from swarmselect.analysis.sample import Sample
from swarmselect.analysis.verdicts import Judgement, verdict_over
from swarmselect.papers.cells import cells_table
from swarmselect.papers.claims import Judgements
from swarmselect.papers.outline import BHGSO, FUNCTIONS
from swarmselect.papers.reported import FIRST_PLACES, PLACE, Statement, read_statements
from swarmselect.report.table import Table, cells

PROPOSED = ("ihho", "bhgso-v", "bhgso-s")
CLOSEST_SHARE = 0.1


def _of_rivals(statement: Statement) -> Statement:
    return replace(statement, values={name: value for name, value in statement.values.items() if name not in PROPOSED})


def count_difference(statements: Sequence[Statement], sample: Sample) -> float:
    """Summed over the rivals' first places on the unimodal and the multimodal functions."""
    counts = [_of_rivals(s) for s in statements if s.statistic == FIRST_PLACES and s.problems != "all"]
    return float(np.nansum([abs(ours - s.values[name]) for s in counts for name, ours in s.ours(sample).items()]))


def order_agreement(statements: Sequence[Statement], sample: Sample) -> float:
    """The mean Kendall τ of the rivals' orders. An order in which all of ours tie counts as 0."""
    taus = []
    for order in (_of_rivals(s) for s in statements if s.statistic == PLACE):
        pairs = pd.DataFrame({"paper": order.values, "ours": order.ours(sample)}).dropna()
        taus.append(stats.kendalltau(pairs.paper, pairs.ours).statistic if pairs.ours.nunique() > 1 else 0.0)
    return float(np.mean(taus))


@dataclass(frozen=True)
class Fit:
    paper: str
    readings: Readings
    statements: Sequence[Statement]
    score: Callable[[Sequence[Statement], Sample], float]
    higher_is_closer: bool

    @cached_property
    def scores(self) -> pd.Series:
        """By reading, the closest first."""
        scores = pd.Series([self.score(self.statements, sample) for sample in self.readings.samples]).round(9)
        return scores.sort_values(ascending=not self.higher_is_closer, kind="stable")

    @property
    def ranks(self) -> pd.Series:
        return self.scores.rank(method="min", ascending=not self.higher_is_closer).astype(int)

    @property
    def closest(self) -> list[int]:
        """The closest tenth of the readings, with those that tie with its last."""
        return list(self.ranks.index[self.ranks <= np.ceil(CLOSEST_SHARE * len(self.readings))])

    def results_within(self, judgement: Judgement) -> list[str]:
        return [judgement.findings[reading].verdict for reading in self.closest]

    def shared_values(self) -> list[str]:
        """The values that all of the closest tenth have."""
        table = self.readings.table.loc[self.closest]
        return [table[choice].iloc[0] for choice in table if table[choice].nunique() == 1]


def fits(judgements: Judgements, statements: Sequence[Statement]) -> dict[str, Fit]:
    """By study. The prose has no numbers about the rivals in IHHO's feature selection."""
    grids = {judgement.claim.study: judgement.grid for judgement in judgements.values() if judgement.grid}
    about = {study: [statement for statement in statements if statement.study == study] for study in grids}
    return {
        FUNCTIONS: Fit("IHHO", grids[FUNCTIONS], about[FUNCTIONS], count_difference, higher_is_closer=False),
        BHGSO: Fit("BHGSO", grids[BHGSO], about[BHGSO], order_agreement, higher_is_closer=True),
    }


def fit_table(by_study: Mapping[str, Fit]) -> Table:
    rows = []
    for fit in by_study.values():
        for (reading, score), rank in zip(fit.scores.items(), fit.ranks, strict=True):
            table = fit.readings.table
            changed = table.loc[reading][table.loc[reading] != table.loc[0]]
            rows.append([fit.paper, rank, *cells([score], ".3g"), "; ".join(changed) or "the main reading"])
    caption = (
        "The readings by their fit to the papers' numbers about the rivals. For IHHO on the functions, the fit is the "
        "summed difference in first places, and 0 is perfect. For BHGSO it is the mean Kendall τ of three orders, and "
        "1 is perfect."
    )
    return Table(caption, ["Paper", "Rank", "Fit", "How it differs from the main reading"], rows)


def closest_table(by_study: Mapping[str, Fit], judgements: Judgements) -> Table:
    rows = []
    for name, judgement in judgements.items():
        if judgement.readings and judgement.claim.study in by_study:
            results = by_study[judgement.claim.study].results_within(judgement)
            counts = map(results.count, (REPRODUCED, PARTLY, NOT_REPRODUCED))
            rows.append([name, judgement.claim.text, len(results), *counts, verdict_over(results)])
    caption = "Each claim within the tenth of the readings that best fit the paper's numbers about the rivals."
    return Table(caption, ["Id", "Claim", "Readings", "Reproduce", "Partly", "Do not", "Verdict among them"], rows)


def reported_table(statements: Sequence[Statement], judgements: Judgements, by_study: Mapping[str, Fit]) -> Table:
    examples = {judgement.claim.study: judgement for judgement in judgements.values()}
    rows = []
    for statement in statements:
        main, grid = examples[statement.study].sample, examples[statement.study].grid
        assert grid is not None
        ours, ours_of = statement.ours(main), statement.ours_of(main)
        over_grid = pd.DataFrame([statement.ours(sample) for sample in grid.samples])
        grid_of = statement.ours_of(grid.samples[0])
        fit = by_study.get(statement.study)
        for name, value in statement.values.items():
            rows.append(
                [
                    statement.study,
                    statement.section,
                    statement.title,
                    default_label(name),
                    f"{value} of {statement.of}",
                    _out_of(pd.Series([ours[name]]), ours_of),
                    _out_of(over_grid[name], grid_of),
                    _out_of(over_grid[name][fit.closest], grid_of) if fit else "",
                ]
            )
    caption = (
        "The counts and orders in the papers' prose, beside ours. BHGSO's are over 16 data sets, and ours over those "
        "that it names. Our places are by mean rank, among the algorithms that the prose lists."
    )
    header = ["Study", "Section", "Number", "Algorithm", "Paper", "Main reading", "All readings", "Closest tenth"]
    return Table(caption, header, rows)


def _out_of(values: pd.Series, total: int) -> str:
    if values.isna().all():
        return "n/a"
    low, high = values.min(), values.max()
    return f"{low:g} of {total}" if low == high else f"{low:g} to {high:g} of {total}"


def reading_tables(studies: Mapping[str, Results], judgements: Judgements, reported: Path) -> dict[str, Table]:
    statements = read_statements(reported)
    by_study = fits(judgements, statements)
    return {
        "fit": fit_table(by_study),
        "closest": closest_table(by_study, judgements),
        "reported": reported_table(statements, judgements, by_study),
        "cells": cells_table(studies, reported),
    }
