"""The section's sentences, each computed from the runs."""

import json
import math
from collections.abc import Sequence

from swarmselect.analysis.comparison import BETTER, SIMILAR, WORSE, Comparison
from swarmselect.analysis.results import Results
from swarmselect.analysis.statistics import ALPHA
from swarmselect.optimizers.registry import ALGORITHMS
from swarmselect.report.section.tables import p_text
from swarmselect.words import listed

FEWEST_RUNS = {True: 6, False: 4}  # with which a paired and an unpaired test can reach p < 0.05
_MARK_WORDS = {
    BETTER: "significantly better than",
    SIMILAR: "not significantly different from",
    WORSE: "significantly worse than",
}


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}" if count == 1 else f"{count:,} {thing}s"


def introduction(results: Results) -> str:
    first, *rivals = map(results.label, results.algorithms)
    versions = json.loads(results.records.environment.iloc[0])
    opening = f"{first} is compared with {listed(rivals)}" if rivals else f"{first} is run"
    return (
        f"{opening} on {counted(len(results.problems), 'problem')}, in {results.runs} runs each. "
        f"Every evaluation is counted by the same code, that of swarmselect {versions['swarmselect']}."
    )


def setting(results: Results) -> str:
    """Sentences that hold for only some of the problems name them."""
    problems_with: dict[str, list[str]] = {}
    for problem in results.problems:
        problems_with.setdefault(results.problem(problem).setting, []).append(results.title(problem))
    sentences = list(problems_with)
    if len(problems_with) > 1:
        sentences = [f"On {listed(titles)}: {text}" for text, titles in problems_with.items()]
    sentences.append(f"The budget is: {results.budget()}.")
    methods = {name: str(results.contender(name).method) for name in results.searching().algorithms}
    own = [name for name, method in methods.items() if method in ALGORITHMS and ALGORITHMS[method].own_population]
    if own:
        sentences.append(f"The population of {listed(map(results.label, own))} follows the method's own rule instead.")
    return " ".join(filter(None, sentences))


def outcomes(duels: Sequence[tuple[Comparison, str]]) -> str:
    """A sentence on one algorithm's totals, against a rival in each of these comparisons."""
    if len(duels[0][0].means) == 1:
        return _outcomes_on_one_problem(duels)
    clauses = []
    for comparison, rival in duels:
        better, _, worse = comparison.totals(rival)
        clauses.append(f"than {comparison.results.label(rival)} on {better or 'none'} (worse on {worse or 'none'})")
    problems, first = counted(len(comparison.means), "problem"), comparison.results.label(comparison.first)
    return f"Of {problems}, the {comparison.measure.name} of {first} is significantly better {listed(clauses)}."


def _outcomes_on_one_problem(duels: Sequence[tuple[Comparison, str]]) -> str:
    rivals: dict[str, list[str]] = {words: [] for words in _MARK_WORDS.values()}
    for comparison, rival in duels:
        rivals[_MARK_WORDS[comparison.against(rival).mark.item()]].append(comparison.results.label(rival))
    clauses = "; ".join(f"{words} {listed(labels)}" for words, labels in rivals.items() if labels)
    return f"In {comparison.measure.name}, {comparison.results.label(comparison.first)} is {clauses}."


def findings(comparison: Comparison) -> str:
    sentences = [outcomes([(comparison, rival) for rival in comparison.rivals])]
    if comparison.results.runs < FEWEST_RUNS[comparison.paired]:
        sentences.append(f"With {comparison.results.runs} runs, the test has next to no power.")
    if comparison.paired:
        sentences.append("Runs on one data set share rows, so these tests overstate the evidence for new data.")
    if len(comparison.means) > 1:
        sentences += _rank_findings(comparison)
    return " ".join(sentences)


def _rank_findings(comparison: Comparison) -> list[str]:
    label, ranks = comparison.results.label, comparison.mean_ranks
    own = ranks[comparison.first]
    place = f"{'joint ' if (ranks == own).sum() > 1 else ''}place {(ranks < own).sum() + 1} of {len(ranks)}"
    sentences = [f"The mean rank of {label(comparison.first)} is {own:.2f}, which is {place}."]
    statistic, p = comparison.friedman
    if not math.isnan(p):
        verdict = "differ" if p < ALPHA else "do not differ significantly"
        sentences.append(f"By Friedman's test the algorithms {verdict} (χ² = {statistic:.1f}, p = {p_text(p)}).")
        if p >= ALPHA:
            return sentences
    significant = [rival for rival, holm in comparison.across_problems.rank_holm.items() if holm < ALPHA]
    behind = [label(rival) for rival in significant if ranks[rival] > own]
    ahead = [label(rival) for rival in significant if ranks[rival] < own]
    sides = {"ahead of": behind, "behind": ahead}
    clauses = [f"{side} {listed(labels)}" for side, labels in sides.items() if labels]
    if not clauses:
        return [*sentences, "After Holm's correction its rank differs significantly from no other."]
    return [*sentences, f"After Holm's correction it ranks significantly {', and '.join(clauses)}."]
