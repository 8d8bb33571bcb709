"""The docs' examples run, and their results come from the records."""

import doctest
import re

import pytest

from swarmselect import selector
from swarmselect.analysis.evidence import EVIDENCE_VARIABLE
from swarmselect.optimizers import minimize
from swarmselect.workflow.notebooks import execute


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(), re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/extending.md", "docs/selector.md", "docs/studies.md"])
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


def test_links_lead_somewhere(root):
    for page in (
        root / "README.md",
        *root.glob("data/**/README.md"),
        root / "tables/claims.md",
        *root.glob("docs/*.md"),
    ):
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name} links to {link}"


@pytest.mark.parametrize("name", ["1-tour", "5-your-data"])
def test_notebooks_that_the_demo_leaves_out_run(root, tmp_path, monkeypatch, name):
    monkeypatch.setenv(EVIDENCE_VARIABLE, "")  # so that it is restored afterwards
    execute(str(root / f"notebooks/source/{name}.py"), {}, str(tmp_path / "run.ipynb"))
    assert "image/png" in (tmp_path / "run.ipynb").read_text()
