"""The inputs of each rule: its request, and the files that it reads."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from swarmselect.analysis.evidence import Evidence
from swarmselect.papers import outline
from swarmselect.papers.outline import AUDIT_STUDIES, GRIDS, PAPER_STUDIES, Sheet
from swarmselect.sources import PACKAGE, imported_modules, source_files
from swarmselect.workflow.plan import Plan

Inputs = dict[str, str | list[str]]


class Jobs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def outputs(self, files: Iterable[str], root: str | None = None) -> list[str]:
        return [(self.plan.output if root is None else root) + file for file in files]

    def _inputs(
        self, step: str, reads: Iterable[str | Path] = (), modules: Iterable[str] = (), **arguments: Any
    ) -> Inputs:
        """A job is redone when its request, a file that it reads, or a module that it uses changes."""
        records = [study["file"] for study in arguments.get("evidence", {}).values()]
        code = source_files("workflow." + step.partition(".")[0], *modules)
        return {
            "request": self.plan.request(step, **arguments),
            "reads": [Path(file).as_posix() for file in (*records, *reads, *code)],
        }

    def download(self, name: str) -> Inputs:
        plan = self.plan
        return {
            "request": plan.request("data.download", name=name, data=plan.config["data"], output=self.fetched(name))
        }

    def fetched(self, name: str) -> str:
        return f"{self.plan.results}/data/{name}.checked"

    def search(self, batch: str) -> dict[str, Any]:
        """A batch's request. There is none for runs that were made outside the workflow."""
        path = self.plan.request_file(batch)
        return dict(json.loads(path.read_text("utf-8"))) if path.exists() else {"downloads": [], "seconds": 0}

    def collect(self, name: str) -> Inputs:
        index, _ = self.plan.sources(name)
        runs = self.plan.studies[name].runs
        wanted = [(run.identity(name), index[run.key].file.as_posix(), index[run.key].row) for run in runs]
        files = sorted({file for _, file, _ in wanted})
        output = f"{self.plan.results}/records/{name}.parquet"
        return self._inputs("collect.collect", files, wanted=wanted, output=output)

    def draw(self, sheet: Sheet) -> Inputs:
        return self._inputs(
            "draw.sheet", modules=sheet.modules, evidence=self.plan.evidence(sheet.studies), root=self.plan.output
        )

    def own_study(self, name: str) -> Inputs:
        folder = f"{self.plan.output}studies/{name}"
        return self._inputs("section.section", evidence=self.plan.evidence([name]), folder=folder)

    # Verdicts

    def full_evidence(self) -> Evidence:
        return self.plan.evidence(PAPER_STUDIES, optional=[*GRIDS, *AUDIT_STUDIES])

    def has(self, studies: Iterable[str]) -> bool:
        return set(studies) <= set(self.full_evidence())

    def verdicts(self) -> Inputs:
        return self._judge(self.full_evidence(), self.plan.output)

    def own_verdicts(self) -> Inputs:
        """From this folder's own runs of the grid, whatever is published."""
        papers = self.plan.evidence([], optional=PAPER_STUDIES)
        missing = [name for name in PAPER_STUDIES if name not in papers]
        return self._judge(papers | self.plan.evidence([*missing, *GRIDS]), f"{self.plan.results}/readings/")

    def _judge(self, evidence: Evidence, root: str) -> Inputs:
        reported = self.plan.find("data/reported")
        files = sorted(reported.rglob("*.csv"))
        return self._inputs("verdicts.judge", files, evidence=evidence, reported=reported.as_posix(), root=root)

    def verdict_files(self, root: str | None = None) -> list[str]:
        if root is None and not self.has(GRIDS):
            return self.outputs(outline.CLAIM_TABLES)
        return self.outputs([*outline.CLAIM_TABLES, *outline.READING_FILES], root)

    # Pages

    def paper_files(self) -> list[str]:
        return self.outputs(file for sheet in outline.PAPER_SHEETS for file in sheet.files) + self.verdict_files()

    def audit_files(self) -> list[str]:
        return self.outputs(outline.AUDIT_SHEET.files)

    def report(self) -> Inputs:
        with_audit = self.plan.config["with_audit"]
        drawn = self.paper_files() + (self.audit_files() if with_audit else [])
        return self._page("pages.report", [*drawn, PACKAGE / "report/document.html"], audit_is_drawn=with_audit)

    def article(self) -> Inputs:
        templates = [PACKAGE / "papers/article/template.md", PACKAGE / "report/pdf.typ"]
        reported = self.plan.find("data/reported").as_posix()
        return self._page("pages.article", [*self.verdict_files(), *templates], reported=reported)

    def _page(self, step: str, reads: Iterable[str | Path], **arguments: Any) -> Inputs:
        plan = self.plan
        arguments |= {"evidence": self.full_evidence(), "root": plan.output, "departure": plan.departure}
        return self._inputs(step, reads, **arguments)

    def notebook(self, name: str) -> Inputs:
        studies = outline.NOTEBOOKS[name]
        grids = [outline.GRID_OF[study] for study in studies if study in outline.GRID_OF]
        source = self.plan.find(f"notebooks/source/{name}.py")
        modules = imported_modules(source.read_text("utf-8"))
        evidence = self.plan.evidence(studies, optional=grids)
        output = self.notebook_file(name)
        return self._inputs(
            "notebooks.execute",
            [source],
            ["selector", *modules],
            source=source.as_posix(),
            evidence=evidence,
            output=output,
        )

    def notebook_file(self, name: str) -> str:
        return f"{self.plan.output}notebooks/{name}.ipynb"

    # The published records

    def agreement(self, target: str) -> Inputs:
        studies = {"papers": PAPER_STUDIES, "audit": AUDIT_STUDIES, "readings": GRIDS}[target]
        return self._inputs(
            "publish.compare",
            evidence=self.plan.evidence(studies),
            published=self.plan.published.folder.as_posix(),
            output=f"{self.plan.results}/agreement/{target}.txt",
        )

    def publish(self) -> Inputs:
        """The grid takes hours, so it is published only if it has been run, or never was published."""
        plan = self.plan
        if plan.departure:
            raise ValueError(f"{plan.departure}, so nothing is published. docs/records.md says how to publish.")
        if not plan.published.folder.resolve().is_relative_to(Path.cwd().resolve()):
            raise ValueError(f"The published records are in {plan.published.folder}, outside the working folder.")
        grids = [name for name in GRIDS if plan.is_complete(name) or name not in plan.published.studies]
        evidence = plan.evidence([*PAPER_STUDIES, *AUDIT_STUDIES, *grids])
        return self._inputs("publish.publish", evidence=evidence, published=plan.published.folder.as_posix())

    # Targets

    def all(self) -> list[str]:
        plan = self.plan
        files = [*self.paper_files(), *self.outputs(["docs/report.html"]), f"{plan.results}/agreement/papers.txt"]
        for name, studies in outline.NOTEBOOKS.items():
            if name != outline.AUDIT_NOTEBOOK and (studies or not plan.departure):
                files.append(self.notebook_file(name))
        files += self.outputs(f"studies/{name}/report.html" for name in plan.own_studies)
        if self.has([*GRIDS, *AUDIT_STUDIES]):
            files += self.outputs(["docs/article.md", "docs/article.pdf"])
        if plan.config["with_audit"]:
            files += self.audit()
        return files

    def audit(self) -> list[str]:
        agreement = f"{self.plan.results}/agreement/audit.txt"
        return [*self.audit_files(), self.notebook_file(outline.AUDIT_NOTEBOOK), agreement]

    def readings(self) -> list[str]:
        results = self.plan.results
        return [*self.verdict_files(f"{results}/readings/"), f"{results}/agreement/readings.txt"]
