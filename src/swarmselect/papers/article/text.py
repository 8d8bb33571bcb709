"""The article's text, from its template and the records."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

import jinja2

from swarmselect.analysis.results import Results
from swarmselect.papers.article.facts import Facts
from swarmselect.papers.report import trial_warning
from swarmselect.report.table import markdown_text
from swarmselect.words import listed


class Article:
    """A passage whose truth rests on the numbers stands in `{% call given(condition) %}`, and is left out if false."""

    def __init__(self, studies: Mapping[str, Results], reported: Path, departure: str = "") -> None:
        self.left_out: list[str] = []
        self.facts = Facts(studies, reported)
        environment = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True)
        environment.filters |= {"listed": listed, "percent": "{:.0%}".format, "text": markdown_text}
        environment.filters["number"] = "{:,g}".format
        template = environment.from_string(Path(__file__).with_name("template.md").read_text("utf-8"))
        warning = "".join(block.markdown() for block in trial_warning(departure))
        text = template.render(facts=self.facts, given=self._given, warning=warning)
        self.text = re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n", "\n", text)).lstrip()

    def _given(self, condition: object, caller: Callable[[], str]) -> str:
        if condition:
            return caller()
        self.left_out.append(caller())
        return ""
