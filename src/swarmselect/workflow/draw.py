"""The steps that draw the papers' and the audit's tables and figures."""

from pathlib import Path

from swarmselect.analysis.evidence import Evidence
from swarmselect.analysis.results import load_results
from swarmselect.papers.outline import AUDIT_SHEET, PAPER_SHEETS
from swarmselect.papers.sheets import exhibit, subject_of


def sheet(evidence: Evidence, root: str) -> None:
    studies = load_results(evidence)
    chosen = next(sheet for sheet in (*PAPER_SHEETS, AUDIT_SHEET) if set(sheet.studies) == set(studies))
    subject = subject_of(chosen, studies)
    for item in chosen.items:
        exhibit(chosen, item, subject).save(Path(root, chosen.stem(item)))
