"""Running a study's missing runs on this machine."""

from collections.abc import Callable
from pathlib import Path

from joblib import Parallel, delayed

from swarmselect.studies.lock import lock_folder
from swarmselect.studies.records import Records
from swarmselect.studies.store import Batch, Store, collect
from swarmselect.studies.study import Study
from swarmselect.workers import worker_count

BATCH_SECONDS = 0.5  # about the most that a killed run loses
WORKER_START_SECONDS = 4.0  # a study that should take less runs in this process


def run_study(study: Study, folder: Path, jobs: int = -1, advance: Callable[[float], None] | None = None) -> Records:
    """The study's records, from the store in `folder` and from runs that are added to it.

    `advance` gets the share of the missing work that each finished batch was.
    """
    study.probe()
    with lock_folder(folder):
        store = Store(folder)
        index = store.index(study.name)
        missing = [run for run in study.runs if run.key not in index]
        batches = store.batches(study.name, missing, BATCH_SECONDS, lambda run: run.experiment.contender.name)
        total = sum(batch.seconds for batch in batches)
        workers = worker_count(jobs) if total > WORKER_START_SECONDS else 1

        failures: dict[str, str] = {}
        for seconds, failure in Parallel(workers, return_as="generator_unordered")(map(delayed(_attempt), batches)):
            failures = failure | failures
            if advance:
                advance(seconds / total)
        if failures:
            raise ValueError(" ".join([*failures.values(), "All other runs are kept."]))
        for batch in batches:
            index |= batch.places()
        return collect(study.name, study.runs, index)


def _attempt(batch: Batch) -> tuple[float, dict[str, str]]:
    """The batch's guessed seconds, and any error by its algorithm, which must not cost the others their runs."""
    try:
        batch.perform()
    except Exception as error:
        name = batch.runs[0].experiment.contender.name
        return batch.seconds, {name: f"{name} failed with {type(error).__name__}: {error}."}
    return batch.seconds, {}
