"""Whether the committed tables follow from the published records."""

from collections.abc import Iterator
from pathlib import Path

from swarmselect.analysis.results import PublishedResults
from swarmselect.analysis.verdicts import Judgement
from swarmselect.papers.outline import AUDIT_SHEET, PAPER_SHEETS, suffixes
from swarmselect.papers.sheets import exhibit, subject_of
from swarmselect.papers.verdicts import claims_table, verdict_texts
from swarmselect.report.style import Picture
from swarmselect.studies.published import Published


def differing_files(published: Published) -> Iterator[str]:
    root = _project_of(published)
    for name, text in _texts(published):
        if not (root / name).exists() or (root / name).read_text("utf-8") != text:
            yield name


def differing_claim(published: Published, judgement: Judgement) -> Iterator[str]:
    _, row = claims_table({judgement.claim.id: judgement}).csv().splitlines()
    committed = _project_of(published) / "tables/claims.csv"
    if not committed.exists() or row not in committed.read_text("utf-8").splitlines():
        yield f"{judgement.claim.id} in tables/claims.csv"


def _project_of(published: Published) -> Path:
    return published.folder.parent.parent


def _texts(published: Published) -> Iterator[tuple[str, str]]:
    """Every table's file, with the content that the records give it."""
    studies = PublishedResults(published)
    for sheet in (*PAPER_SHEETS, AUDIT_SHEET):
        subject = subject_of(sheet, studies)
        for item in sheet.items:
            if not item.startswith("figure"):
                drawn = exhibit(sheet, item, subject)
                assert not isinstance(drawn, Picture)
                yield from ((sheet.stem(item) + suffix, drawn.text(suffix)) for suffix in suffixes(item))
    yield from verdict_texts(studies, _project_of(published) / "data/reported").items()
