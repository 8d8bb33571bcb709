"""The jobs that a config asks for, where their results go, and the requests that tell them what to do."""

import json
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from swarmselect.files import digest_of_json, write_text
from swarmselect.papers.outline import AUDIT_STUDIES, GRIDS, NEEDS
from swarmselect.project import installed_project
from swarmselect.studies.published import PROVENANCE, PUBLISHED, Published
from swarmselect.studies.runs import Run
from swarmselect.studies.store import Batch, Index, Store
from swarmselect.workflow.config import Declared, declared_studies, load_config

JOB_SECONDS = 30.0  # long beside the second in which a job starts, and short enough to lose to a kill


class Plan:
    def __init__(self, overrides: Mapping[str, Any], overlays: Iterable[str] = (), home: Path | None = None) -> None:
        """`home` is the Snakefile's folder. It supplies the config and the records that the working folder lacks."""
        self.home = home or installed_project()
        config_folder = self.find("config/schema.yaml").parent
        self.config = load_config(config_folder, overlays, overrides)
        self.studies = declared_studies(self.config)
        self.published = Published(self.find(PUBLISHED / PROVENANCE).parent)
        self._base = load_config(config_folder)

        self.own_studies = [name for name in self.studies if name not in NEEDS]
        has_additions = any(key.startswith("more_") for study in self.studies.values() for key in study.keys)
        extended = has_additions or bool(self.own_studies)
        self.reuses_published = extended or self.config["reuse_published"]
        self.results: str = self.config["results"]
        if extended and self.results == "results":
            self.results = "results/extended"
        self.output = self._output_folder(extended)
        if self.departure:
            for study in self.studies.values():
                study.study.probe()
        self.store = Store(Path(self.results, "runs"))
        self._sources: dict[str, tuple[Index, list[Batch]]] = {}

    def find(self, relative: str | Path) -> Path:
        return Path(relative) if Path(relative).exists() else self.home / relative

    # Where results may go

    @cached_property
    def departure(self) -> str:
        """How this run differs from the published replication; nothing if it does not."""
        if self.own_studies:
            return f"The study {self.own_studies[0]} is your own"
        base = self.studies if self.config == self._base else declared_studies(self._base)
        for name, study in self.studies.items():
            if _summary(study) != _summary(base[name]):
                return f"The settings of {name} are not the replication's"
        for name in self.studies:
            if name in self.published.studies and not self.is_as_published(name):
                return f"The settings of {name} are not those of its published runs"
        return ""

    def _output_folder(self, extended: bool) -> str:
        """With a final slash, or empty for the committed outputs, which only the replication itself may write."""
        asked = Path(self.config["output"])
        is_project = asked.resolve() in (Path.cwd().resolve(), self.home.resolve())
        if is_project and self.departure:
            return "results/extended/" if extended else "results/trial/"
        return "" if asked == Path() else f"{asked.as_posix()}/"

    def notice(self) -> str:
        if self.departure:
            return f"{self.departure}, so the tables and figures go to {self.output}"
        return ""

    def is_as_published(self, name: str) -> bool:
        study = self.studies[name]
        if name not in self.published.studies:
            return False
        published = self.published.index(name)
        if next(iter(published)) != study.study.runs[0].key:  # which spares a trial the work of listing a grid
            return False
        return list(published) == [run.key for run in study.runs]

    # Where runs come from

    def sources(self, name: str) -> tuple[Index, list[Batch]]:
        """Where each of a study's runs is or will be, and the batches that make the missing ones."""
        if name not in self._sources:
            index = self.store.index(name)
            if self.reuses_published:
                for other in sorted(self.published.studies, key=lambda other: other == name):
                    index |= self.published.index(other)
            study = self.studies[name]
            missing = [run for run in study.runs if run.key not in index]
            batches = self.store.batches(name, missing, JOB_SECONDS, lambda run: _job_group(study, run))
            for batch in batches:
                index |= batch.places()
                self._write_search_request(batch)
            self._sources[name] = index, batches
        return self._sources[name]

    def records(self, name: str) -> str:
        """The file of a study's records. One that is reused whole is read where it is."""
        if self.reuses_published and self.is_as_published(name):
            return str(self.published.file(name))
        return f"{self.results}/records/{name}.parquet"

    def records_at_hand(self, name: str) -> str | None:
        """The same, for a study that is not worth running for the sake of the job that asks."""
        if self.is_as_published(name):
            return str(self.published.file(name))
        return self.records(name) if self.is_complete(name) else None

    def is_complete(self, name: str) -> bool:
        """Whether the store holds all of a study's runs."""
        index, study = self.store.index(name), self.studies[name]
        return study.study.runs[0].key in index and all(run.key in index for run in study.runs)

    def evidence(self, needed: Iterable[str], optional: Iterable[str] = ()) -> dict[str, dict[str, Any]]:
        """Each study's file and presentation. An optional study is run only if the config asks for its kind."""
        files = {name: self.records(name) if self._is_asked(name) else self.records_at_hand(name) for name in optional}
        files |= {name: self.records(name) for name in needed}
        return {name: {"file": file, "keys": self.studies[name].presentation} for name, file in files.items() if file}

    def _is_asked(self, name: str) -> bool:
        if name in GRIDS:
            return bool(self.config["with_readings"])
        return name in AUDIT_STUDIES and bool(self.config["with_audit"])

    # Requests. They travel as files, since a command line is too short for them.

    def request(self, step: str, **arguments: Any) -> str:
        """The name follows from the content, so a job is redone exactly when its request changes."""
        path = self.request_file(f"{step}.{digest_of_json(arguments)}")
        if not path.exists():
            write_text(path, json.dumps({"step": step, "arguments": arguments}))
        return path.as_posix()

    def request_file(self, job: str) -> Path:
        """In a folder of its own, since Snakemake lists a folder only once and would miss later files."""
        return Path(self.results, "jobs", job, "request.json")

    def _write_search_request(self, batch: Batch) -> None:
        arguments = {
            "runs": [run.identity(batch.study) | {"traced": run.traced} for run in batch.runs],
            "data": self.config["data"],
            "output": batch.file.as_posix(),
        }
        downloads = sorted({name for run in batch.runs for name in run.experiment.problem.downloads})
        request = {"step": "search.search", "arguments": arguments, "downloads": downloads, "seconds": batch.seconds}
        write_text(self.request_file(batch.file.stem), json.dumps(request))


def _summary(declared: Declared) -> tuple[object, ...]:
    """All that a study's tables follow from."""
    presentation = {key: value for key, value in declared.presentation.items() if key != "grid"}
    return [run.key for run in declared.study.runs], declared.choices, presentation


def _job_group(declared: Declared, run: Run) -> Hashable:
    """What `job_per` names gets jobs of its own. So does a user's algorithm, whose error must cost no other runs."""
    contender, problem = run.experiment.contender, run.experiment.problem
    parts = {"problem": problem.name, "algorithm": contender.name, "run": run.number}
    named = [parts[part] for part in declared.job_per(problem.name)]
    return (*named, None if contender.is_ours else contender.name)
