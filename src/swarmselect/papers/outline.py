"""The replication's studies, what each must contain, and the files that are drawn from them.

The workflow reads this at every start, so it imports nothing that draws.
"""

from dataclasses import dataclass

from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.problems.protocols import PROTOCOLS

FUNCTIONS, SELECTION, BHGSO = PAPER_STUDIES = ("ihho-functions", "ihho-selection", "bhgso")
GRID_OF = {FUNCTIONS: "readings-functions", SELECTION: "readings-selection", BHGSO: "readings-bhgso"}
GRIDS = tuple(GRID_OF.values())
BIAS_STUDIES = ("bias", "bias-diagonal", "bias-alternating")
STRATEGY_MIXES = ("hho", "ihho-o", "ihho-e", "ihho-v", "ihho-oe", "ihho-ov", "ihho-ev", "ihho")
HEADLINE_CLAIMS = ("I5", "I11", "I13", "B2", "B4", "B8")


@dataclass(frozen=True)
class Needs:
    """What a study's tables and figures cannot do without."""

    protocols: tuple[str, ...]
    algorithms: tuple[str, ...]
    needs_rival: bool = True
    problem_outside: str = ""  # a key whose list must not hold every problem


_ON_FUNCTIONS, _WITH_TEST_PART = ("function",), ("holdout", "nested")
_PAPER_NEEDS = {
    FUNCTIONS: Needs(_ON_FUNCTIONS, ("ihho",)),
    SELECTION: Needs(PROTOCOLS, ("ihho",)),
    BHGSO: Needs(PROTOCOLS, ("bhgso-v",)),
}
_AUDIT_NEEDS = {
    **dict.fromkeys(BIAS_STUDIES, Needs(_ON_FUNCTIONS, ("ihho",))),
    "ablation": Needs(_ON_FUNCTIONS, STRATEGY_MIXES),
    "ablation-alternating": Needs(_ON_FUNCTIONS, STRATEGY_MIXES),
    "ablation-selection": Needs(_WITH_TEST_PART, STRATEGY_MIXES),
    "heldout": Needs(_WITH_TEST_PART, ("sift", "ihho", ALL_FEATURES, "random"), problem_outside="design_half"),
    "stalling": Needs(PROTOCOLS, ("bhgso-v", "random")),
    "hgs-published": Needs(_ON_FUNCTIONS, ("hgs",), needs_rival=False),
    "cec2022": Needs(_ON_FUNCTIONS, ("ihho",)),
}
AUDIT_STUDIES = tuple(_AUDIT_NEEDS)
NEEDS = _PAPER_NEEDS | _AUDIT_NEEDS | {grid: _PAPER_NEEDS[study] for study, grid in GRID_OF.items()}


@dataclass(frozen=True)
class Sheet:
    """Tables and figures that one job draws. Its modules have a function for each, which takes the studies' results."""

    folder: str
    modules: tuple[str, ...]
    studies: tuple[str, ...]
    tables: range
    figures: range
    texts: tuple[str, ...] = ()

    @property
    def items(self) -> list[str]:
        tables = [f"table_{number:02}" for number in self.tables]
        figures = [f"figure_{number:02}" for number in self.figures]
        return [*self.texts, *tables, *figures]

    def stem(self, item: str) -> str:
        kind = "figures" if item.startswith("figure") else "tables"
        return f"{kind}/{self.folder}/{item}"

    @property
    def files(self) -> list[str]:
        return [self.stem(item) + suffix for item in self.items for suffix in suffixes(item)]


def suffixes(item: str) -> tuple[str, ...]:
    """A figure's .txt file is its caption."""
    kinds = {"table": (".csv", ".md", ".tex"), "figure": (".png", ".pdf", ".txt")}
    return kinds.get(item.partition("_")[0], (".md",))


PAPER_SHEETS = (
    Sheet("ihho", ("papers.ihho.exhibits",), (FUNCTIONS,), range(1, 4), range(1, 6)),
    Sheet("ihho", ("papers.ihho.exhibits",), (SELECTION,), range(4, 6), range(6, 7)),
    Sheet("bhgso", ("papers.bhgso.exhibits",), (BHGSO,), range(1, 12), range(1, 7)),
)
AUDIT_SHEET = Sheet(
    "audit",
    ("papers.audit.tables", "papers.audit.figures", "papers.audit.findings"),
    AUDIT_STUDIES,
    range(1, 11),
    range(1, 5),
    ("findings",),
)

CLAIM_TABLES = ("tables/claims.csv", "tables/claims.md")
READING_TABLES = ("fit", "closest", "reported", "cells")
READING_FIGURES = ("overview", *HEADLINE_CLAIMS)
READING_FILES = [
    *(f"tables/readings/{name}{suffix}" for name in READING_TABLES for suffix in (".csv", ".md")),
    *(f"figures/readings/{name}{suffix}" for name in READING_FIGURES for suffix in suffixes("figure")),
]

AUDIT_NOTEBOOK = "6-audit"
# The studies that each reads. One that reads none is the same under any settings, so a trial leaves it out.
NOTEBOOKS = {
    "1-tour": (),
    "2-ihho": (FUNCTIONS, SELECTION),
    "3-bhgso": (BHGSO,),
    "4-check-a-claim": (SELECTION,),
    "5-your-data": (),
    AUDIT_NOTEBOOK: AUDIT_STUDIES,
    "7-your-algorithm": (),
}
