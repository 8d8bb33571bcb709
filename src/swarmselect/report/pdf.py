"""Markdown of our own as a PDF, through Typst, which needs no TeX."""

import json
import posixpath
from pathlib import Path

import typst
from markdown_it.tree import SyntaxTreeNode

from swarmselect.files import replacing
from swarmselect.report.document import MARKDOWN

_WRAPPERS = {"strong": "strong", "em": "emph", "blockquote": "aside"}
_ALIGNMENTS = {"text-align:right": "right", "text-align:center": "center"}


def write_pdf(markdown: str, target: Path, root: Path) -> None:
    """Pictures are under `root`, and their paths are relative to the target. The same text gives the same bytes."""
    folder = target.parent.relative_to(root).as_posix()
    body = _Typesetter(folder).children(SyntaxTreeNode(MARKDOWN.parse(markdown)))
    source = Path(__file__).with_suffix(".typ").read_text("utf-8") + body
    compiler = typst.Compiler(source.encode(), root=root.resolve(), ignore_system_fonts=True)
    with replacing(target) as partial:
        compiler.compile(output=partial, format="pdf")


class _Typesetter:
    """All text becomes string literals, so that nothing in it is read as Typst's markup."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def children(self, node: SyntaxTreeNode) -> str:
        return "".join(map(self.node, node.children))

    def node(self, node: SyntaxTreeNode) -> str:
        if node.type in _WRAPPERS:
            return f"#{_WRAPPERS[node.type]}[{self.children(node)}];"
        return str(getattr(self, f"_{node.type}")(node))

    _inline = children

    def _text(self, node: SyntaxTreeNode) -> str:
        typeset = node.content.replace("'", "’")
        return f"#{_literal(typeset)};"

    def _softbreak(self, node: SyntaxTreeNode) -> str:
        return " "

    def _code_inline(self, node: SyntaxTreeNode) -> str:
        return f"#raw({_literal(node.content)});"

    def _link(self, node: SyntaxTreeNode) -> str:
        """Links to the repository's files lead nowhere in a PDF, so only their text stays."""
        address = str(node.attrs["href"])
        return f"#link({_literal(address)})[{self.children(node)}];" if "://" in address else self.children(node)

    def _heading(self, node: SyntaxTreeNode) -> str:
        return f"\n#heading(level: {node.tag[1]})[{self.children(node)}]\n\n"

    def _paragraph(self, node: SyntaxTreeNode) -> str:
        """A picture's caption follows it, and a table's comes before it. Each is set with what it describes."""
        if _is_picture(node):
            path = "/" + posixpath.normpath(posixpath.join(self.folder, str(node[0][0].attrs["src"])))
            caption = self.children(node.next_sibling) if node.next_sibling else ""
            return f"#picture({_literal(path)})[{caption}]\n\n"
        if _is_picture(node.previous_sibling) or (node.next_sibling and node.next_sibling.type == "table"):
            return ""
        return self.children(node) + ("" if node.hidden else "\n\n")

    def _bullet_list(self, node: SyntaxTreeNode, kind: str = "list") -> str:
        items = ", ".join(f"[{self.children(item)}]" for item in node.children)
        return f"#{kind}({items})\n\n"

    def _ordered_list(self, node: SyntaxTreeNode) -> str:
        return self._bullet_list(node, "enum")

    def _table(self, node: SyntaxTreeNode) -> str:
        rows = [row for part in node.children for row in part.children]
        alignments = "".join(_ALIGNMENTS.get(str(cell.attrs.get("style")), "left") + ", " for cell in rows[0].children)
        cells = ", ".join(f"[{self.children(cell)}]" for row in rows for cell in row.children)
        caption = self.children(node.previous_sibling) if node.previous_sibling else ""
        return f"#ruled([{caption}], ({alignments}), {cells})\n\n"


def _is_picture(node: SyntaxTreeNode | None) -> bool:
    return node is not None and node.type == "paragraph" and node[0][0].type == "image"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
