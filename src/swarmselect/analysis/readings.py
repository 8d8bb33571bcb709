"""A grid's records, as one sample for each reading."""

from functools import cached_property

import numpy as np
import pandas as pd

from swarmselect.analysis.results import Results, judged_by
from swarmselect.analysis.sample import Columns, Rows, Sample
from swarmselect.problems.data import Shelf
from swarmselect.studies.readings import Grid, changes_of, readings_of
from swarmselect.studies.records import IDENTITY
from swarmselect.studies.runs import Run
from swarmselect.studies.study import Study


class Readings:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.grid = Grid(**results.keys["grid"])
        self.table = pd.DataFrame(readings_of(self.grid.choices))  # readings × choices, the main reading first
        self._rows: dict[Study, Rows] = {}

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def samples(self) -> list[Sample]:
        columns, samples = Columns(self.results.records), []
        for reading in self.table.to_dict("records"):
            parts = self.grid.parts(reading)
            rows = np.stack([self._rows_of(part) for part in parts], axis=1)
            problems = tuple(experiment.problem for experiment in parts[0].experiments)
            sample = Sample(columns, rows, problems, tuple(self.grid.main.algorithms))
            samples.append(judged_by(sample, {**self.results.keys, **changes_of(self.grid.choices, reading)}))
        return samples

    @cached_property
    def _row_of(self) -> dict[object, int]:
        records = self.results.records[list(IDENTITY)].to_dict("records")
        return {Run.of(record, Shelf()).key: row for row, record in enumerate(records)}

    def _rows_of(self, part: Study) -> Rows:
        """Problems × runs."""
        if part not in self._rows:
            if any(run.key not in self._row_of for run in part.runs):
                raise ValueError(f"The records of {part.name} lack runs of {part.algorithms[0]} that its grid needs.")
            self._rows[part] = np.reshape([self._row_of[run.key] for run in part.runs], (-1, part.run_count))
        return self._rows[part]
