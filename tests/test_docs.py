"""The docs' examples run, and their results come from the records."""

import doctest
import re

import pandas as pd
import pytest
from swarmselect.report.verdicts import tally

from swarmselect import selector
from swarmselect.optimizers import minimize


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(), re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/extending.md"])
def test_examples_run(root, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "climber.py").write_text(blocks(root / "docs/extending.md", "python")[0])
    examples = blocks(root / page, "python")
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("module", [minimize, selector])
def test_docstring_examples(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_the_readme_quotes_the_published_verdicts_and_findings(root):
    readme = " ".join((root / "README.md").read_text().split())
    verdicts = tally(pd.read_csv(root / "tables/claims.csv")).markdown().split("\n\n")[1]
    for quoted in (verdicts, (root / "tables/audit/findings.md").read_text()):
        assert " ".join(quoted.split()) in readme


def test_links_lead_somewhere(root):
    for page in (root / "README.md", root / "data/README.md", *root.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"
