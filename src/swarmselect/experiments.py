"""`Study`: from algorithms and problems to the experiments section of a paper."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from swarmselect.analysis.results import Results, load_results
from swarmselect.checks import one_of
from swarmselect.datasets.download import Unavailable
from swarmselect.datasets.loading import cache_folder
from swarmselect.extras import optional_library
from swarmselect.files import replacing
from swarmselect.optimizers.registry import ALGORITHMS, Method
from swarmselect.output import own_files
from swarmselect.progress import share_done
from swarmselect.report.section.files import SECTION_FILES, write_section
from swarmselect.report.section.outline import line_up
from swarmselect.studies.controlled import ControlledStudy
from swarmselect.studies.entries import SETTINGS, Entry, GivenProblem
from swarmselect.studies.local import run_study
from swarmselect.studies.mistakes import refuse_unused
from swarmselect.studies.records import Records, write_table

WRITTEN = (*SECTION_FILES, "records.parquet")


class Study(ControlledStudy):
    """A comparison of algorithms at equal budgets, reported from the first one's side. docs/studies.md has the details.

    Every name and setting is checked here, before any search.

    Parameters
    ----------
    algorithms : list
        Each is a method as `minimize` takes it, or a dict of `method` and any of `name`, `label` and `options`.
    problems : list
        Each is the name of a suite, a function or a data set; a dict of `path` and `target` for a table; or a dict of
        `function`, `bounds` and perhaps `optimum`. A dict may have a `name`, and settings of its own.
    runs : int
    seed : int
    options : dict, optional
        Each algorithm's own options, by its name.
    per_problem : dict, optional
        Settings that differ for a problem or a suite, by its name.
    data : path, optional
        The folder for downloaded data sets. By default it is in the user's cache.
    **settings
        `max_evaluations`, `population` and `iterations`; for functions `dimensions`, `instances` and `shift`; for data
        `model`, `scoring`, `protocol`, `folds`, `test_size`, `size_weight`, `scale` and others.
    """

    def __init__(
        self,
        algorithms: Sequence[Method | Entry],
        problems: Sequence[GivenProblem],
        *,
        runs: int = 30,
        seed: int = 0,
        options: Mapping[str, Entry] | None = None,
        per_problem: Mapping[str, Entry] | None = None,
        data: str | Path | None = None,
        **settings: Any,
    ) -> None:
        for key in settings:
            one_of(
                "setting", key, [*SETTINGS, "algorithms", "problems", "runs", "seed", "options", "per_problem", "data"]
            )
        for name, given in {"options": options, "per_problem": per_problem}.items():
            if given and not (isinstance(given, Mapping) and all(isinstance(own, Mapping) for own in given.values())):
                raise ValueError(f"{name} must map names to settings, not be {given!r}.")
        arguments = {"runs": runs, "seed": seed, "options": options, "per_problem": per_problem}
        super().__init__(algorithms, problems, data=data or cache_folder(), **arguments, **settings)
        refuse_unused(self, settings, options or {}, per_problem or {})

    def run(self, out: str | Path, jobs: int = -1, progress: bool = True) -> Results:
        """Make the runs that `out` lacks, on `jobs` cores, and write the section there.

        Returns the results without the controls: `records` has a row for each run, and `summary("error")` the means.
        """
        out = Path(out)
        self._rehearse()
        with own_files(out, None, WRITTEN):
            with share_done("Searching", progress) as advance:
                records = run_study(self, out / "runs", jobs, advance)
            return self._write(records, out)

    def _rehearse(self) -> None:
        methods = [experiment.contender.method for experiment in self.experiments]
        for name, algorithm in ALGORITHMS.items():
            if algorithm.library and name in methods:
                optional_library(algorithm.library)
        for problem in self.asked_problems:
            try:
                problem.fetch()
            except Unavailable as error:
                raise ValueError(f"The data of {problem.name} could not be had. {error}") from None
            problem.rehearse()

    def _write(self, records: Records, out: Path) -> Results:
        # Drawing takes seconds. A kill in that time must not leave files that the next run takes for the user's own.
        with tempfile.TemporaryDirectory() as scratch:
            staged = Path(scratch)
            write_table(records, staged / "records.parquet")
            evidence = {self.name: {"file": staged / "records.parquet", "keys": self.presentation}}
            everything = load_results(evidence)[self.name]
            write_section(everything, staged)
            for file in (file for pattern in WRITTEN for file in staged.glob(pattern)):
                with replacing(out / file.relative_to(staged)) as partial:
                    partial.write_bytes(file.read_bytes())
        return line_up(everything)
