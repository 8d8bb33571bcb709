"""Everything on one page: the verdicts, each claim, and every table and figure."""

from collections.abc import Mapping
from pathlib import Path

from swarmselect.analysis.results import Results
from swarmselect.papers.claims import judge
from swarmselect.papers.outline import AUDIT_SHEET, GRIDS, HEADLINE_CLAIMS, PAPER_SHEETS, Sheet
from swarmselect.papers.sheets import exhibit, subject_of
from swarmselect.papers.verdicts import claim_sections, exhibit_title, verdict_table
from swarmselect.report.document import Block, Document, Image, Section, Text
from swarmselect.report.style import Picture
from swarmselect.report.table import markdown_text

INTRODUCTION = """A replication of [IHHO](https://doi.org/10.32604/cmc.2024.053892) (Zhang et al. 2024) and
[BHGSO](https://doi.org/10.32604/cmc.2022.019611) (Manjula Devi et al. 2022). The papers' tables and their authors' code
were not available to us, so every number below is ours unless it is marked as the paper's."""


def trial_warning(departure: str) -> list[Block]:
    return [Text(f"**This is not the published replication.** {markdown_text(departure)}.")] if departure else []


def report(studies: Mapping[str, Results], root: Path, departure: str, audit_is_drawn: bool) -> Document:
    """Figures that have been drawn under `root` are taken from there, since drawing is the slow part."""
    judgements = judge(studies)
    verdicts: list[Block | Section] = [verdict_table(judgements)]
    if all(grid in studies for grid in GRIDS):
        verdicts.insert(0, Image.saved_at(root / "figures/readings/overview"))
        for name in HEADLINE_CLAIMS:
            curve = Image.saved_at(root / "figures/readings" / name)
            verdicts.append(Section(f"Specification curve of {name}", [curve], f"readings-{name}"))
    sections = [Section("Verdicts", verdicts), *claim_sections(judgements, root=None)]

    for paper in ("ihho", "bhgso"):
        sheets = [sheet for sheet in PAPER_SHEETS if sheet.folder == paper]
        exhibits = [section for sheet in sheets for section in _exhibits(sheet, studies, root)]
        exhibits.sort(key=lambda section: section.title.startswith("Figure"))
        sections.append(Section(f"{paper.upper()}'s tables and figures", exhibits))
    if all(study in studies for study in AUDIT_SHEET.studies):
        sections.append(Section("Audit", _exhibits(AUDIT_SHEET, studies, root if audit_is_drawn else None)))
    opening = [*trial_warning(departure), Text(INTRODUCTION)]
    return Document("Swarm search for feature selection: what replicates", sections, opening)


def _exhibits(sheet: Sheet, studies: Mapping[str, Results], root: Path | None) -> list[Section]:
    subject, sections = subject_of(sheet, studies), []
    for item in sheet.items:
        block: Block
        if root and item.startswith("figure"):
            block = Image.saved_at(root / sheet.stem(item))
        else:
            drawn = exhibit(sheet, item, subject)
            block = Image.of(drawn) if isinstance(drawn, Picture) else drawn
        title = item.capitalize() if item in sheet.texts else exhibit_title(item)
        sections.append(Section(title, [block], f"{sheet.folder}-{item}"))
    return sections
