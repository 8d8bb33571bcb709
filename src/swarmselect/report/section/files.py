"""The section as files: section.tex, report.html, tables/ and figures/."""

from dataclasses import replace
from pathlib import Path

import matplotlib
import pandas as pd

from swarmselect.analysis.comparison import Comparison
from swarmselect.analysis.results import Results
from swarmselect.files import write_text
from swarmselect.report.document import Block, Document, Image, Paragraph, Section
from swarmselect.report.fonts import uses_fallback_fonts
from swarmselect.report.latex import whole_document
from swarmselect.report.paged import breakable, paged_latex
from swarmselect.report.section.outline import Part, experiments_section, families, line_up
from swarmselect.report.section.tables import statistics_frame
from swarmselect.report.style import Picture
from swarmselect.report.table import Table

SECTION_FILES = ("section.tex", "report.html", "tables/statistics.csv", "tables/table_*", "figures/figure_*")
FIGURE = r"""\begin{figure}[H]
\centering\includegraphics[width=\linewidth,height=0.85\textheight,keepaspectratio]{figures/%s.pdf}
\caption{%s}\label{fig:%s}
\end{figure}"""


def write_section(everything: Results, folder: Path) -> None:
    """`everything` holds the runs and the presentation of a `ControlledStudy`."""
    section = experiments_section(everything)
    writer = _Writer(folder)
    latex, page = writer.part(section, depth=0)
    writer.write("section.tex", whole_document(latex))
    opening = [block for block in page.blocks if not isinstance(block, Section)]
    parts = [block for block in page.blocks if isinstance(block, Section)]
    Document(section.title, parts, opening).save(folder / "report.html")
    writer.write("tables/statistics.csv", _statistics(line_up(everything)).csv())


def _statistics(asked: Results) -> Table:
    comparisons = [
        Comparison(results, measure) for results in families(asked).values() for measure in results.problem().measures
    ]
    frame = pd.concat(map(statistics_frame, comparisons))
    return Table("", list(frame.columns), frame.astype(object).where(frame.notna(), "").to_numpy().tolist())


class _Writer:
    """Numbers and saves the tables and figures. Each method gives its item in LaTeX, and as a block of the page."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables = 0
        self.figures = 0

    def write(self, name: str, text: str) -> None:
        write_text(self.folder / name, text)

    def part(self, part: Part, depth: int) -> tuple[str, Section]:
        heading = rf"\{'sub' * depth}section{{{breakable(part.title)}}}"
        items = [self.item(item, depth) for item in part.items]
        return "\n\n".join([heading, *(latex for latex, _ in items)]), Section(
            part.title, [block for _, block in items]
        )

    def item(self, item: Paragraph | Table | Picture | Part, depth: int) -> tuple[str, Block | Section]:
        if isinstance(item, Part):
            return self.part(item, depth + 1)
        if isinstance(item, Table):
            return self.table(item)
        if isinstance(item, Picture):
            return self.picture(item)
        return breakable(item.text), item

    def table(self, table: Table) -> tuple[str, Block]:
        self.tables += 1
        stem = f"table_{self.tables:02}"
        latex = paged_latex(table, f"tab:{stem}")
        for suffix, content in {".tex": latex, ".csv": table.csv(), ".md": table.markdown()}.items():
            self.write(f"tables/{stem}{suffix}", content)
        return latex, replace(table, caption=f"Table {self.tables}. {table.caption}")

    def picture(self, picture: Picture) -> tuple[str, Block]:
        self.figures += 1
        stem = f"figure_{self.figures:02}"
        picture.save(self.folder / "figures" / stem)
        if uses_fallback_fonts(picture.figure):  # CJK fonts are not TrueType, and cannot be embedded as such
            with matplotlib.rc_context({"pdf.fonttype": 3, "text.parse_math": False}):
                picture.figure.savefig(self.folder / "figures" / f"{stem}.pdf", metadata={"CreationDate": None})
        png = (self.folder / "figures" / f"{stem}.png").read_bytes()
        return FIGURE % (stem, breakable(picture.caption), stem), Image(
            f"Figure {self.figures}. {picture.caption}", png
        )
