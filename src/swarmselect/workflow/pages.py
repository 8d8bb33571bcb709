"""The steps that write the report and the article."""

from pathlib import Path

from swarmselect.analysis.evidence import Evidence
from swarmselect.analysis.results import load_results
from swarmselect.files import write_text
from swarmselect.papers import report as one_page
from swarmselect.papers.article.text import Article
from swarmselect.report.pdf import write_pdf


def report(evidence: Evidence, root: str, departure: str, audit_is_drawn: bool) -> None:
    one_page.report(load_results(evidence), Path(root), departure, audit_is_drawn).save(Path(root, "docs/report.html"))


def article(evidence: Evidence, reported: str, root: str, departure: str) -> None:
    text = Article(load_results(evidence), Path(reported), departure).text
    write_text(Path(root, "docs/article.md"), text)
    write_pdf(text, Path(root, "docs/article.pdf"), Path(root))
