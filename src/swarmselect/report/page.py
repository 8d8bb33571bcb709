"""A self-contained HTML page of text, tables and figures."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
from markdown_it import MarkdownIt

from swarmselect.files import replacing
from swarmselect.report.style import Picture
from swarmselect.report.table import Table, markdown_text


class Part(NamedTuple):
    markdown: str
    png: bytes = b""
    heading: str = ""
    anchor: str = ""


class Section(NamedTuple):
    title: str
    parts: Sequence[Part]


def part(item: Table | Picture | Sequence[str]) -> Part:
    """A table, a figure, or a list of plain sentences."""
    if isinstance(item, Picture):
        return Part(markdown_text(item.caption), item.png(dpi=130))
    return Part(item.markdown() if isinstance(item, Table) else "".join(f"- {markdown_text(line)}\n" for line in item))


def write_page(title: str, sections: Sequence[Section], target: Path) -> None:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    environment.filters["markdown"] = MarkdownIt("commonmark", {"html": False}).enable("table").render
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    with replacing(target) as partial:
        partial.write_text(template.render(title=title, sections=sections), "utf-8", newline="\n")
