"""The step that makes the audit's tables, figures and findings."""

from pathlib import Path
from typing import Any

from swarmselect.analysis.audit import Audit
from swarmselect.analysis.results import load_results
from swarmselect.report import audit, audit_figures
from swarmselect.report.findings import findings
from swarmselect.workflow.outputs import AUDIT_ITEMS, item_stem


def draw(root: str, **context: Any) -> None:
    evidence = Audit(load_results(context))
    for item in AUDIT_ITEMS:
        module = audit if item.startswith("table") else audit_figures
        getattr(module, item)(evidence).save(Path(root, item_stem("audit", item)))
    Path(root, "tables/audit/findings.md").write_text(findings(evidence), "utf-8", newline="\n")
