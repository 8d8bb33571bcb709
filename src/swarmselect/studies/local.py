"""Running a study's missing runs on this machine."""

import os
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path

from joblib import Parallel, delayed

from swarmselect.studies.lock import lock_folder
from swarmselect.studies.records import Records
from swarmselect.studies.runs import Run
from swarmselect.studies.store import Batch, Store, collect
from swarmselect.studies.study import Study
from swarmselect.user_code import described
from swarmselect.workers import worker_count

BATCH_SECONDS = 0.5  # about the most that a killed run loses
WORKER_START_SECONDS = 4.0  # a study that should take less runs in this process
Attempt = tuple[float, dict[str, str]]  # a batch's guessed seconds, and any error by its algorithm's name


def run_study(study: Study, folder: Path, jobs: int = -1, advance: Callable[[float], None] | None = None) -> Records:
    """The study's records, from the store in `folder` and from runs that are added to it.

    `advance` gets the share of the missing work that each finished batch was.
    """
    study.probe()
    with lock_folder(folder):
        store = Store(folder)
        index = store.index(study.name)
        missing = [run for run in study.runs if run.key not in index]
        batches = store.batches(study.name, missing, BATCH_SECONDS, _batch_group)
        # Problem by problem: a worker then loads few data sets, and the time left reflects all of the algorithms.
        batches.sort(key=lambda batch: study.problems.index(batch.runs[0].experiment.problem.name))
        total = sum(batch.seconds for batch in batches)

        failures: dict[str, str] = {}
        for seconds, failure in _attempt_all(batches, worker_count(jobs), at_once=total > WORKER_START_SECONDS):
            failures = failure | failures
            if advance:
                advance(seconds / total)
        if failures:
            raise ValueError(" ".join([*failures.values(), "All other runs are kept."]))
        for batch in batches:
            index |= batch.places()
        return collect(study.name, study.runs, index)


def _batch_group(run: Run) -> Hashable:
    """A run of a user's own code may take any time, so it is a batch by itself."""
    experiment = run.experiment
    return experiment.contender.name if experiment.contender.is_ours and experiment.problem.is_ours else run.key


def _attempt_all(batches: list[Batch], workers: int, at_once: bool) -> Iterator[Attempt]:
    """Unless they are needed `at_once`, workers start only when the study turns out to be slow."""
    waiting = deque(batches)
    deadline = time.monotonic() + (0 if at_once else WORKER_START_SECONDS)
    while waiting and (workers == 1 or time.monotonic() < deadline):
        yield _attempt(waiting.popleft())
    if waiting:
        tasks = (delayed(_attempt_in)(Path.cwd(), batch) for batch in waiting)
        yield from Parallel(workers, return_as="generator_unordered", batch_size=1)(tasks)


def _attempt_in(folder: Path, batch: Batch) -> Attempt:
    """joblib keeps its workers between studies, in the working folder of the first."""
    os.chdir(folder)
    return _attempt(batch)


def _attempt(batch: Batch) -> Attempt:
    """An error by one algorithm must not cost the others their runs."""
    try:
        batch.perform()
    except (Exception, SystemExit) as error:
        experiment = batch.runs[0].experiment
        name = experiment.contender.name
        problems = ", ".join(dict.fromkeys(run.experiment.problem.name for run in batch.runs))
        return batch.seconds, {name: f"{name} failed on {problems} with {described(error)}"}
    return batch.seconds, {}
