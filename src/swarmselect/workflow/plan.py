"""The jobs that a config asks for, with their files and arguments."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from swarmselect.datasets.download import matches, missing_message
from swarmselect.datasets.register import register
from swarmselect.studies.config import PAPER_STUDIES, Config, Job, Study, studies
from swarmselect.studies.published import PUBLISHED, Cell, published_cells
from swarmselect.workflow.outputs import AUDIT_ITEMS, AUDIT_NOTEBOOK, NOTEBOOKS, PAPER_ITEMS, item_stem, item_suffixes
from swarmselect.workflow.sources import method_sources, sources


class Plan:
    def __init__(self, config: Config) -> None:
        self.config, self.studies = config, studies(config)
        # A user's additions get folders of their own, and start from the published runs.
        extended = any(key.startswith("more_") for study in config["studies"].values() for key in study)
        self.results: str = "results/extended" if extended and config["results"] == "results" else config["results"]
        output = self.results if extended and config["output"] == "." else config["output"]
        self.output = "" if output == "." else f"{output}/"
        self.published = published_cells()
        self.jobs: dict[tuple[str, str], Job] = {}
        self.reusing: set[str] = set()
        for study in self.studies.values():
            for job in study.jobs():
                if (extended or config.get("reuse_published")) and self._is_published(job):
                    self.reusing.add(study.name)
                else:
                    self.jobs[study.name, job.name] = job

    def _is_published(self, job: Job) -> bool:
        cells = _cells(self.studies[job.study], job.problems, job.algorithms)
        return all(self.published.get(cell, 0) > max(job.runs) for cell in cells)

    def run_files(self, *study_names: str) -> list[str]:
        return [f"{self.results}/runs/{study}/{name}.jsonl" for study, name in self.jobs if study in study_names]

    def record_sources(self, study: str) -> list[str]:
        """Fresh runs come last, so that they replace published ones."""
        return [str(PUBLISHED / f"{study}.parquet")] * (study in self.reusing) + self.run_files(study)

    def record_files(self, *study_names: str) -> list[str]:
        return [self._record_file(name, in_place=not self.run_files(name)) for name in study_names]

    def _record_file(self, name: str, in_place: bool) -> str:
        """With `in_place`, a study that is exactly the published one is read where it is."""
        folder = PUBLISHED if in_place and self._is_as_published(self.studies[name]) else f"{self.results}/records"
        return f"{folder}/{name}.parquet"

    def _is_as_published(self, study: Study) -> bool:
        wanted = [(cell, study.runs) for cell in _cells(study, study.problems, study.algorithms)]
        return wanted == [(cell, runs) for cell, runs in self.published.items() if cell[0] == study.name]

    def record_keys(self, study: str) -> dict[str, Any]:
        return {key: getattr(self.studies[study], key) for key in ("problems", "algorithms", "runs")}

    def context(self, *study_names: str) -> dict[str, Any]:
        """What `load_results` needs for these studies."""
        records = dict(zip(study_names, self.record_files(*study_names), strict=True))
        return {"records": records, "keys": {name: self.studies[name].presentation() for name in study_names}}

    def audit_context(self) -> dict[str, Any]:
        """The audit takes the papers' runs as published, if they have this config's settings, and so need not wait."""
        context = self.context(*self.studies)
        context["records"] |= {name: self._record_file(name, in_place=True) for name in PAPER_STUDIES}
        return context

    def notebook_context(self, notebook: str) -> dict[str, Any]:
        return self.audit_context() if notebook == AUDIT_NOTEBOOK else self.context(*NOTEBOOKS[notebook])

    def item_files(self, folder: str, items: list[str]) -> list[str]:
        return [self.output + item_stem(folder, item) + suffix for item in items for suffix in item_suffixes(item)]

    def paper_files(self) -> list[str]:
        drawn = [file for paper, items in PAPER_ITEMS.values() for file in self.item_files(paper, items)]
        return [*drawn, f"{self.output}tables/claims.csv"]

    def audit_files(self) -> list[str]:
        return [*self.item_files("audit", AUDIT_ITEMS), f"{self.output}tables/audit/findings.md"]

    def notebook_files(self, audit: bool) -> list[str]:
        return [f"{self.output}notebooks/{name}.ipynb" for name in ([AUDIT_NOTEBOOK] if audit else NOTEBOOKS)]

    def audit_target(self) -> list[str]:
        names = [name for name in self.studies if name not in PAPER_STUDIES]
        return self.run_files(*names) + self.record_files(*names) + self.audit_files() + self.notebook_files(audit=True)

    def agreement(self) -> str:
        path = Path(self.results, "agreement.txt")
        return path.read_text() if path.exists() else ""

    def search_inputs(self, study_name: str, name: str) -> list[str]:
        job, study = self.jobs[study_name, name], self.studies[study_name]
        code = sources("workflow.search") + [file for a in job.algorithms for file in method_sources(study.method(a))]
        irrelevant = "functions" if study.on_data else "scoring"
        data = [f"{self.results}/data/{problem}.npz" for problem in job.problems if study.on_data]
        return data + sorted({file for file in code if Path(file).parent.name != irrelevant})

    def search_arguments(self, study_name: str, name: str) -> dict[str, Any]:
        job, study = self.jobs[study_name, name], self.studies[study_name]
        traced = study.config["studies"][study_name].get("traced", [])
        cells = [
            {"problem": p, "algorithm": a, "settings": asdict(study.settings(p, a))}
            | {"traced": p in traced and a == study.algorithms[0]}
            for p in job.problems
            for a in job.algorithms
        ]
        return {"study": study_name, "cells": cells, "runs": job.runs, "data": f"{self.results}/data"}

    def cost(self, study_name: str, name: str) -> float:
        """A rough guess at a job's seconds, for its place in the queue and its time limit."""
        job, study, total = self.jobs[study_name, name], self.studies[study_name], 0.0
        for problem in job.problems:
            settings, entry = study.settings(problem, job.algorithms[0]), register().get(problem)
            rows, features = (entry.rows, entry.features) if entry else (2000, 100)
            rows = min(rows, settings.max_rows or rows)
            each = 1e-4 + 3e-12 * rows**2 * features if study.on_data else 2e-6
            total += each * (settings.max_evaluations or settings.population * (settings.iterations or 100))
        return total * len(job.algorithms) * len(job.runs)

    def missing_data(self) -> str:
        """What to tell the user about the downloads that were tried and failed; nothing if none did."""
        folder = Path(self.config["data"])
        tried = [log.stem for log in sorted(Path(self.results, "logs", "data").glob("*.log")) if log.stem in register()]
        files = [
            file
            for name in tried
            if not Path(self.results, "data", f"{name}.npz").exists()
            for file in register()[name].files
            if not (folder / file.path).exists() or not matches((folder / file.path).read_bytes(), file.checksum)
        ]
        return missing_message(files, folder) if files else ""


def _cells(study: Study, problems: list[str], algorithms: list[str]) -> list[Cell]:
    return [(study.name, p, a, study.settings(p, a).to_json()) for p in problems for a in algorithms]


def share_interpreter() -> None:
    """Give jobs the Python that runs Snakemake, even if its environment is not activated."""
    os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]


def step(**arguments: Any) -> str:
    return json.dumps(arguments, sort_keys=True)
