"""A claim that a paper makes, with the rule that judges it."""

from collections.abc import Callable
from dataclasses import dataclass

from swarmselect.analysis.results import default_label
from swarmselect.analysis.rules import NOT_TESTABLE, Finding, Rule
from swarmselect.analysis.sample import Sample
from swarmselect.problems.contender import ALL_FEATURES


@dataclass(frozen=True)
class Claim:
    id: str
    study: str
    section: str  # of the paper
    text: str
    paper: str  # what the paper reports
    rule: Rule
    evidence: str  # the table or figure of ours that shows it, such as "ihho/table_02"
    about: Callable[[str], bool] = lambda problem: True
    with_all_features: bool = False
    remark: str = ""

    @property
    def evidence_file(self) -> str:
        return f"tables/{self.evidence}.md" if "table" in self.evidence else f"figures/{self.evidence}.png"

    def scope(self, sample: Sample) -> Sample:
        """The runs that it is about."""
        algorithms = [name for name in sample.algorithms if self.with_all_features or name != ALL_FEATURES]
        return sample.only(filter(self.about, sample.problem_names), algorithms)

    def finding(self, sample: Sample) -> Finding:
        """Its result under one reading."""
        sample = self.scope(sample)
        if not sample.problems:
            return Finding(NOT_TESTABLE, "the study has none of its problems")
        for name in self.rule.needs:
            if name not in sample.algorithms:
                return Finding(NOT_TESTABLE, f"the study lacks {default_label(name)}")
        return self.rule.judge(sample)
