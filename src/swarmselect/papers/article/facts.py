"""The numbers and tables that the article's template asks for."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import compress
from pathlib import Path

import pandas as pd

from swarmselect.analysis import verdicts
from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import PARTLY, REPRODUCED, RanksFirst
from swarmselect.papers.audit.evidence import Audit
from swarmselect.papers.audit.findings import FINDINGS, against_random_search
from swarmselect.papers.cells import compare_cells
from swarmselect.papers.claims import judge
from swarmselect.papers.ihho.claims import FITNESS, IHHO
from swarmselect.papers.likeness import fits
from swarmselect.papers.outline import GRID_OF
from swarmselect.papers.reported import FIRST_PLACES, read_statements
from swarmselect.papers.verdicts import of_paper, verdict_table
from swarmselect.report.table import Table
from swarmselect.words import listed


class Facts:
    rules = verdicts  # for its thresholds

    def __init__(self, studies: Mapping[str, Results], reported: Path) -> None:
        self.studies, self.reported = studies, reported
        self.claims = judge(studies)
        self.statements = read_statements(reported)
        self.fits = fits(self.claims, self.statements)
        self.audit = Audit(studies)
        self.grids = {claim.claim.study: claim.grid for claim in self.claims.values() if claim.grid}

    def with_verdict(self, verdict: str, paper: str | None = None) -> list[str]:
        claims = of_paper(self.claims, paper) if paper else self.claims
        return [name for name, judgement in claims.items() if judgement.verdict == verdict]

    def claim_count(self, paper: str) -> int:
        return len(of_paper(self.claims, paper))

    def are(self, verdict: str, *names: str) -> bool:
        return all(self.claims[name].verdict == verdict for name in names)

    def holding(self, name: str, *values: str) -> tuple[int, int]:
        """In how many of the readings with all of these values a claim holds, and how many there are."""
        judgement = self.claims[name]
        chosen = self.grids[judgement.claim.study].table.isin(values).sum(axis=1) == len(values)
        return int(judgement.holds[chosen].sum()), int(chosen.sum())

    def fittest_in_selection(self, value: str) -> tuple[int, int]:
        """In how many of the readings with this value IHHO has the best mean rank by fitness."""
        claim = replace(self.claims["I14"].claim, rule=RanksFirst(IHHO, FITNESS))
        grid = self.grids[claim.study]
        chosen = compress(grid.samples, grid.table.isin([value]).any(axis=1))
        results = [claim.finding(sample).verdict for sample in chosen]
        return results.count(REPRODUCED), len(results)

    def holding_together(self, paper: str) -> pd.DataFrame:
        """The readings under which all of a paper's testable claims hold at once."""
        testable = [judgement for judgement in of_paper(self.claims, paper).values() if judgement.readings]
        together = pd.concat([judgement.holds for judgement in testable], axis=1).all(axis=1)
        return self.grids[testable[0].claim.study].table[together]

    def holding_in_closest(self, name: str) -> tuple[int, int]:
        results = self.fits[self.claims[name].claim.study].results_within(self.claims[name])
        return results.count(REPRODUCED) + results.count(PARTLY), len(results)

    def score_range(self, name: str) -> tuple[float, float]:
        scores = [finding.score for finding in self.claims[name].findings]
        return min(scores), max(scores)

    def rivals_first_places(self) -> dict[str, str]:
        """On all the functions: the rivals, the paper's counts, and ours under the main reading."""
        main = self.claims["I2"]
        counts = next(s for s in self.statements if (s.study, s.statistic) == (main.claim.study, FIRST_PLACES))
        ours = counts.ours(main.sample)
        rivals = [name for name in counts.values if name != main.claim.rule.hero]
        return {
            "rivals": listed(map(main.results.label, rivals)),
            "paper": listed(str(counts.values[name]) for name in rivals),
            "ours": listed(f"{ours[name]:g}" for name in rivals),
        }

    @cached_property
    def hgs_means(self) -> pd.DataFrame:
        cells = compare_cells(self.studies, self.reported)
        return cells[(cells.algorithm == "hgs") & (cells.statistic == "mean")].astype({"agrees": bool})

    def hgs_differences(self) -> list[str]:
        differing = self.hgs_means[~self.hgs_means.agrees]
        return [f"{row.problem} ({row.ours:.3g} against {float(row.value):.3g})" for row in differing.itertuples()]

    def finding(self, name: str) -> str:
        return FINDINGS[name](self.audit)

    def stalling(self) -> str:
        return against_random_search(self.audit)

    def run_count(self) -> int:
        return sum(len(self.studies[name].records) for name in (*GRID_OF, *GRID_OF.values()))

    def verdict_rows(self) -> str:
        return _rows(verdict_table(self.claims))

    def choice_rows(self) -> str:
        studies: dict[str, list[str]] = {}
        values = {}
        for study, grid in self.grids.items():
            for choice in grid.table:
                studies.setdefault(choice, []).append(study.rpartition("-")[2].replace("bhgso", "BHGSO"))
                values[choice] = list(grid.table[choice].unique())
        rows: list[list[object]] = [
            [choice[0].upper() + choice[1:], ", ".join(studies[choice]), main, "; ".join(others)]
            for choice, (main, *others) in values.items()
        ]
        return _rows(Table("", ["Choice", "Study", "Main reading", "Other values"], rows))

    def deciding_rows(self) -> str:
        rows: list[list[object]] = [
            [name, self.claims[name].decided_by] for name in self.with_verdict(verdicts.DEPENDS)
        ]
        return _rows(Table("", ["Id", "What decides it"], rows))


def _rows(table: Table) -> str:
    """Without its caption, since the template has its own."""
    return table.markdown().partition("\n\n")[2]
