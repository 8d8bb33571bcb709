"""The steps that make the papers' tables and figures, and the verdicts."""

from importlib import import_module
from pathlib import Path
from typing import Any

from swarmselect.analysis.results import load_results
from swarmselect.report.verdicts import claims_table
from swarmselect.workflow.outputs import PAPER_ITEMS, item_stem


def draw(study: str, root: str, **context: Any) -> None:
    paper, items = PAPER_ITEMS[study]
    module, results = import_module(f"swarmselect.report.{paper}"), load_results(context)[study]
    for item in items:
        getattr(module, item)(results).save(Path(root, item_stem(paper, item)))


def judge(root: str, **context: Any) -> None:
    claims_table(load_results(context)).save(Path(root, "tables/claims"), (".csv", ".md"))
