"""A user's own study: with fair defaults, and with the controls that its report shows unasked."""

from collections.abc import Sequence
from typing import Any

from swarmselect.optimizers.registry import Method
from swarmselect.problems.build import own_settings
from swarmselect.problems.contender import ALL_FEATURES, Contender
from swarmselect.problems.data import ANY_TASK
from swarmselect.problems.problem import Problem
from swarmselect.studies.entries import Entry, GivenProblem
from swarmselect.studies.runs import Experiment
from swarmselect.studies.study import Study


class ControlledStudy(Study):
    """Each problem also gets its baselines, and a twin with its optimum moved where that is possible."""

    default_task = ANY_TASK

    def __init__(
        self, algorithms: Sequence[Method | Entry], problems: Sequence[GivenProblem], **arguments: Any
    ) -> None:
        self.asked_problems: list[Problem] = []
        self._moved: dict[str, str] = {}
        super().__init__(algorithms, problems, **{"scale": True, **arguments})
        if self.algorithms == [ALL_FEATURES]:
            raise ValueError("A study needs an algorithm that searches.")
        if taken := set(self._moved.values()) & {problem.name for problem in self.asked_problems}:
            raise ValueError(f"The name {taken.pop()} is needed for a control. Give that problem another `name`.")

    def _experiments_on(self, problem: Problem, settings: Entry) -> list[Experiment]:
        self.asked_problems.append(problem)
        if settings.get("iterations") is None and settings.get("max_evaluations") is None:
            settings = {**settings, "max_evaluations": problem.usual_budget}
        experiments = super()._experiments_on(problem, settings)
        for baseline in problem.baselines:
            if baseline not in self.algorithms:
                contender = Contender(baseline, baseline, **own_settings(Contender, settings)).checked()
                experiments.append(Experiment(problem, contender, self.seeds))
        if twin := problem.moved():
            self._moved[problem.name] = twin.name
            experiments += [Experiment(twin, experiment.contender, self.seeds) for experiment in experiments]
        return experiments

    @property
    def presentation(self) -> dict[str, Any]:
        notes = {problem.name: list(problem.reading_notes()) for problem in self.asked_problems}
        line_up = self.algorithms
        if line_up[0] == ALL_FEATURES:  # the report is about the first that searches
            line_up = [*line_up[1:], ALL_FEATURES]
        return super().presentation | {"line_up": line_up, "moved": self._moved, "notes": notes}
