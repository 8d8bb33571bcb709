"""Sections of text, tables and figures, as Markdown or as a self-contained HTML page."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import jinja2
from markdown_it import MarkdownIt

from swarmselect.files import write_text
from swarmselect.report.style import Picture
from swarmselect.report.table import markdown_text

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Block(Protocol):
    def markdown(self) -> str: ...


class Text(NamedTuple):
    """Markdown of our own. A user's text goes through `markdown_text` first."""

    source: str

    def markdown(self) -> str:
        return self.source

    def _repr_markdown_(self) -> str:
        return self.source

    def text(self, suffix: str) -> str:
        return self.source

    def save(self, stem: Path) -> None:
        write_text(stem.with_suffix(".md"), self.source)


class Paragraph(NamedTuple):
    """Plain sentences."""

    text: str

    def markdown(self) -> str:
        # A name at the start must not turn the paragraph into a heading or a list.
        return re.sub(r"^(\d*)([#+.)=-])", r"\1\\\2", markdown_text(self.text))


class Bullets(NamedTuple):
    """Plain sentences."""

    lines: Sequence[str]

    def markdown(self) -> str:
        return "".join(f"- {markdown_text(line)}\n" for line in self.lines)


@dataclass(frozen=True)
class Image:
    """A figure that has been drawn."""

    caption: str
    png: bytes

    @classmethod
    def of(cls, picture: Picture) -> "Image":
        return cls(picture.caption, picture.png(dpi=130))

    @classmethod
    def saved_at(cls, stem: Path) -> "Image":
        return cls(stem.with_suffix(".txt").read_text("utf-8"), stem.with_suffix(".png").read_bytes())

    def markdown(self) -> str:
        return f"{markdown_text(self.caption)}\n\n![](data:image/png;base64,{base64.b64encode(self.png).decode()})"


class Section(NamedTuple):
    title: str
    blocks: Sequence["Block | Section"]
    anchor: str = ""


@dataclass(frozen=True)
class Document:
    title: str
    sections: Sequence[Section]
    opening: Sequence[Block] = ()

    def markdown(self) -> str:
        return _markdown(Section(self.title, [*self.opening, *self.sections]), level=1) + "\n"

    def html(self) -> str:
        environment = jinja2.Environment(autoescape=True, trim_blocks=True)
        environment.filters["html"] = lambda block: MARKDOWN.render(block.markdown())
        environment.tests["section"] = lambda block: isinstance(block, Section)
        template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
        return template.render(document=self)

    def save(self, target: Path) -> None:
        """In the format that its suffix names."""
        write_text(target, {".md": self.markdown, ".html": self.html}[target.suffix]())


def _markdown(block: Block | Section, level: int) -> str:
    if not isinstance(block, Section):
        return block.markdown().strip()
    heading = f"{'#' * level} {markdown_text(block.title)}"
    return "\n\n".join([heading, *(_markdown(inner, level + 1) for inner in block.blocks)])
