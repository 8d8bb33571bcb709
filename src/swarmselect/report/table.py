"""A captioned table, as CSV, Markdown and LaTeX. Text stays text in each of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from swarmselect.files import write_text

_LATEX_SYMBOLS = {
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "×": r"$\times$",
    "−": "$-$",
    "χ²": r"$\chi^2$",
    "<": "$<$",
    ">": "$>$",
}


class Cell(NamedTuple):
    value: Any  # goes to the CSV file
    text: str
    bold: bool = False


def cells(values: Iterable[float], form: str, best: Any = None) -> list[Cell]:
    """Numbers in one format. With `best` as min or max, all that tie for it are bold."""
    values = list(values)
    top = best((value for value in values if value == value), default=None) if best else None
    return [Cell(value, format(value, form) if value == value else "n/a", value == top) for value in values]


def inert(text: Any) -> Any:
    """Keep a spreadsheet from reading text in a CSV file as a formula."""
    return f"'{text}" if isinstance(text, str) and re.match(r"\s*[=+\-@]", text) else text


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))


@dataclass
class Table:
    caption: str
    columns: list[str]
    rows: list[list[Any]]  # of Cells, or of values that print as they are

    def as_cells(self) -> list[list[Cell]]:
        padded = [[*row, *[""] * (len(self.columns) - len(row))] for row in self.rows]
        return [[cell if isinstance(cell, Cell) else Cell(cell, str(cell)) for cell in row] for row in padded]

    def numeric(self) -> list[bool]:
        return [any(isinstance(cell.value, Real) for cell in column) for column in zip(*self.as_cells(), strict=True)]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            [[cell.value for cell in row] for row in self.as_cells()], columns=self.columns, dtype=object
        )

    def csv(self) -> str:
        # Ten digits, so that a file does not change with the last bits of a mean.
        frame = self.frame().map(lambda value: f"{value:.10g}" if isinstance(value, float) else inert(value))
        return str(frame.rename(columns=inert).to_csv(index=False, lineterminator="\n"))

    def markdown(self) -> str:
        rows = [[("**{}**" if c.bold else "{}").format(markdown_text(c.text)) for c in row] for row in self.as_cells()]
        head = [list(map(markdown_text, self.columns)), ["--:" if numeric else ":--" for numeric in self.numeric()]]
        return markdown_text(self.caption) + "\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in head + rows)

    def latex(self) -> str:
        """A longtable, for the packages booktabs and longtable."""
        texts = pd.DataFrame([[cell.text for cell in row] for row in self.as_cells()])
        weights = pd.DataFrame([["textbf:--rwrap;" if cell.bold else "" for cell in row] for row in self.as_cells()])
        styler = texts.style.format(_latex).apply(lambda _: weights, axis=None).hide()
        styler = styler.format_index(lambda position: _latex(self.columns[position]), axis=1)
        widths = [texts[j].str.len().max() for j in texts]
        layout = "".join(
            "p{4.5cm}" if w > 40 else "r" if n else "l" for n, w in zip(self.numeric(), widths, strict=True)
        )
        return str(
            styler.to_latex(column_format=layout, environment="longtable", hrules=True, caption=_latex(self.caption))
        )

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return f"<Table: {self.caption}>"

    def text(self, suffix: str) -> str:
        """The content of a file with this suffix."""
        return {".csv": self.csv, ".md": self.markdown, ".tex": self.latex}[suffix]()

    def save(self, stem: Path) -> None:
        for suffix in (".csv", ".md", ".tex"):
            write_text(stem.with_suffix(suffix), self.text(suffix))


def _latex(text: str) -> str:
    special = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "|": "$|$"}
    table = special | {character: "\\" + character for character in "&%$#_{}"} | _LATEX_SYMBOLS
    return re.sub("|".join(map(re.escape, table)), lambda match: table[match[0]], " ".join(text.split()))
