"""The steps that make the report and run the notebooks."""

import json
import os
from pathlib import Path
from typing import Any

import pandas as pd

from swarmselect.analysis.results import CONTEXT_VARIABLE
from swarmselect.report.page import Part, Section, write_page
from swarmselect.report.table import markdown_text
from swarmselect.report.verdicts import CAPTION, tally

INTRODUCTION = """A replication of [IHHO](https://doi.org/10.32604/cmc.2024.053892) (Zhang et al. 2024) and
[BHGSO](https://doi.org/10.32604/cmc.2022.019611) (Manjula Devi et al. 2022). The papers' tables and their authors' code
were not available, so every number below is ours unless it is marked as the paper's."""


def report(output: str) -> None:
    root = Path(output).parent.parent
    claims = pd.read_csv(root / "tables/claims.csv", keep_default_na=False)
    rows = ["| Id | Claim | The paper | Ours | Verdict | Evidence |", "|--|--|--|--|--|--|"]
    for claim in claims.itertuples():
        _, paper, item = Path(claim.evidence).with_suffix("").parts
        ours = markdown_text(claim.ours) + f". *{markdown_text(claim.beside)}*" * bool(claim.beside)
        stated = f"{claim.id} | {markdown_text(claim.claim)} | {markdown_text(claim.paper)}"
        rows.append(f"| {stated} | {ours} | **{claim.verdict}** | [{_heading(item)}](#{paper}-{item}) |")
    leaning = claims[claims.assumptions != ""].groupby("assumptions", sort=False).id
    assumed = [f"- {ids.iloc[0]} to {ids.iloc[-1]} lean on: {markdown_text(text)}." for text, ids in leaning]
    verdicts = [INTRODUCTION, tally(claims).markdown(), CAPTION, "\n".join(rows), "\n".join(assumed)]
    sections = [
        Section("Verdicts", list(map(Part, verdicts))),
        *(Section(p.upper(), _parts(root, p)) for p in ("ihho", "bhgso")),
    ]
    if (findings := root / "tables/audit/findings.md").exists():
        sections.append(Section("Audit", [Part(findings.read_text("utf-8")), *_parts(root, "audit")]))
    write_page("Swarm search for feature selection: what replicates", sections, Path(output))


def _heading(item: str) -> str:
    kind, number = item.split("_")
    return f"{kind.capitalize()}\u00a0{int(number)}"


def _parts(root: Path, folder: str) -> list[Part]:
    parts = []
    for path in [*sorted(root.glob(f"tables/{folder}/table_*.md")), *sorted(root.glob(f"figures/{folder}/*.txt"))]:
        text, is_table = path.read_text("utf-8"), path.suffix == ".md"
        png = b"" if is_table else path.with_suffix(".png").read_bytes()
        parts.append(Part(text if is_table else markdown_text(text), png, _heading(path.stem), f"{folder}-{path.stem}"))
    return parts


def notebook(source: str, context: dict[str, Any], output: str) -> None:
    """Run a notebook on this workflow's records, leaving out whatever would differ between two runs of it."""
    import jupytext
    import nbclient
    import nbformat

    book = jupytext.read(source)
    os.environ[CONTEXT_VARIABLE] = json.dumps(context)
    nbclient.execute(book, kernel_name="python3", record_timing=False, coalesce_streams=True, timeout=300)
    book.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    for number, cell in enumerate(book.cells):
        cell.id, cell.metadata = f"cell-{number}", {}
    nbformat.write(book, output)
