"""A table in LaTeX, cut into parts that each fit on an A4 page."""

import math
import re
from collections.abc import Iterator, Sequence

from swarmselect.report.latex import escape
from swarmselect.report.table import Cell, Table

# In points, for \footnotesize between margins of 2 cm.
TEXT_WIDTH = 480
PADDING = 4  # on each side of a column
WIDEST_COLUMN = 150
WIDEST_HEADING = 62  # a longer one is wrapped, unless its column is wider anyway
MOST_LINES = 52
LONGEST_WORD = 14  # characters; a longer word may be broken
_WIDTHS = {
    ".,:;!'|[]il": 2.4,
    " fj-": 2.9,
    "()cerstz": 3.8,
    "0123456789/": 4.3,
    "+=−±×<>w&": 6.7,
    "m%#": 7.2,
    "MW@—…": 8.8,
}


def paged_latex(table: Table, label: str) -> str:
    """The first column and the headings are repeated in every part. It needs the packages array, booktabs and float."""
    head = [Cell(name, name) for name in table.columns]
    rows = table.as_cells()
    stacked = [[cell._replace(text=cell.text.replace(" ± ", "\n± ")) for cell in row] for row in rows]
    if len(_column_groups(_widths(head, stacked))) < len(_column_groups(_widths(head, rows))):
        rows = stacked  # each deviation goes below its mean
    widths = _widths(head, rows)
    kinds = [r"\raggedleft" if numeric else r"\raggedright" for numeric in table.numeric()]
    parts: list[str] = []
    for columns in _column_groups(widths):
        layout = "".join(rf">{{{kinds[j]}\arraybackslash}}p{{{widths[j]}pt}}" for j in columns)
        for page in _row_groups(rows, widths):
            if parts:
                caption = r"\addtocounter{table}{-1}\caption{Continued.}"
            else:
                caption = rf"\caption{{{breakable(table.caption)}}}\label{{{label}}}"
            lines = [
                r"\begin{table}[H]",
                rf"\centering{caption}",
                rf"\smallskip\footnotesize\setlength{{\tabcolsep}}{{{PADDING}pt}}\renewcommand{{\arraystretch}}{{1.15}}",
                rf"\begin{{tabular}}{{{layout}}}",
                r"\toprule",
                _row(head, columns),
                r"\midrule",
                *(_row(row, columns) for row in page),
                r"\bottomrule",
                r"\end{tabular}",
                r"\end{table}",
            ]
            parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"


def breakable(text: str, longest: int = 2 * LONGEST_WORD) -> str:
    """Escaped, and with places to break a long name."""
    words = []
    for word in text.split():
        pieces = re.findall(f".{{1,{longest}}}", word)
        words.append(r"\allowbreak{}".join(map(escape, pieces)))
    return " ".join(words)


def _width(text: str) -> float:
    """A little more than the text takes."""
    total = 0.0
    for character in text:
        usual = 4.6 if character.islower() else 6.8
        known = (width for characters, width in _WIDTHS.items() if character in characters)
        total += next(known, usual if character.isascii() else 8.5)
    return total


def _cell_width(cell: Cell) -> float:
    return max(map(_width, cell.text.split("\n"))) * (1.16 if cell.bold else 1)


def _column_width(column: Sequence[Cell]) -> int:
    heading, *cells = column
    unbreakable = [_width(piece) for piece in re.findall(rf"\S{{1,{LONGEST_WORD}}}", heading.text)]
    wanted = max([min(_width(heading.text), WIDEST_HEADING), *unbreakable, *map(_cell_width, cells)])
    return math.ceil(wanted)


def _widths(head: list[Cell], rows: list[list[Cell]]) -> list[int]:
    widest = WIDEST_COLUMN if len(head) > 2 else TEXT_WIDTH - WIDEST_COLUMN - 4 * PADDING
    first, *others = map(_column_width, zip(head, *rows, strict=True))
    return [min(first, WIDEST_COLUMN), *(min(width, widest) for width in others)]


def _column_groups(widths: Sequence[int]) -> list[list[int]]:
    """The fewest groups of about equal size that fit."""
    others = range(1, len(widths))
    for count in range(1, len(widths)):
        size = math.ceil(len(others) / count)
        groups = [[0, *others[start : start + size]] for start in range(0, len(others), size)]
        if all(sum(widths[j] + 2 * PADDING for j in group) <= TEXT_WIDTH for group in groups):
            return groups
    return [[0]]


def _lines(cell: Cell, width: int) -> int:
    return cell.text.count("\n") + math.ceil(_cell_width(cell) / max(width, 1))


def _row_groups(rows: Sequence[list[Cell]], widths: Sequence[int]) -> Iterator[list[list[Cell]]]:
    page: list[list[Cell]] = []
    used = 0
    for row in rows:
        lines = max(_lines(cell, width) for cell, width in zip(row, widths, strict=True))
        if page and used + lines > MOST_LINES:
            yield page
            page, used = [], 0
        page.append(row)
        used += lines
    yield page


def _row(row: Sequence[Cell], columns: Sequence[int]) -> str:
    texts = []
    for cell in (row[j] for j in columns):
        text = r"\par ".join(breakable(line, LONGEST_WORD) for line in cell.text.split("\n"))
        texts.append(rf"\bfseries {text}" if cell.bold else text)
    return "{}" + " & ".join(texts) + r" \\"  # the braces keep a leading * from joining the last row's \\
