"""All the claims, judged."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from swarmselect.analysis.claims import Claim
from swarmselect.analysis.readings import Readings
from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import Finding
from swarmselect.analysis.verdicts import Judgement
from swarmselect.papers.bhgso import claims as bhgso
from swarmselect.papers.ihho import claims as ihho
from swarmselect.papers.outline import GRID_OF

CLAIMS = {claim.id: claim for claim in (*ihho.CLAIMS, *bhgso.CLAIMS)}
Judgements = dict[str, Judgement]
# The options that stand for a choice which the papers leave open.
_ASSUMED_OPTIONS = {
    "ihho": ("mutations", "replace_hawk", "levy_scale"),
    "ooa": ("variant",),
    "ssa": ("variant",),
    "bhgso-v": ("transfer", "rule", "argument", "undo_worse", "reading"),
    **dict.fromkeys(("beo", "bmpa", "bsca"), ("binarisation",)),
}


def judge(studies: Mapping[str, Results], claims: Iterable[Claim] = CLAIMS.values()) -> Judgements:
    """The claims about these studies, over the grids that are among them."""
    claims = [claim for claim in claims if claim.study in studies]
    needed = {claim.study for claim in claims if GRID_OF[claim.study] in studies}
    grids = {study: Readings(studies[GRID_OF[study]]) for study in needed}
    return {claim.id: Judgement(claim, studies[claim.study], grids.get(claim.study)) for claim in claims}


def beside(judgement: Judgement) -> str:
    """The main reading's result for BHGSO-S, on validation accuracy and on the stand-ins, where those apply."""
    claim, sample, results = judgement.claim, judgement.sample, judgement.results
    others: dict[str, Finding] = {}
    if claim.id in bhgso.OF_EITHER_VERSION:
        others["For BHGSO-S"] = replace(claim, rule=replace(claim.rule, hero=bhgso.S)).finding(sample)
    if claim.id in bhgso.ON_ACCURACY and sample.reported_accuracy != "accuracy":
        others["On validation accuracy"] = claim.finding(replace(sample, reported_accuracy="accuracy"))
    if results.stand_ins:
        others["On the stand-ins"] = claim.finding(results.sample.only(results.stand_ins, sample.algorithms))
    return " ".join(f"{where}: {found.verdict}; {found.ours}." for where, found in others.items())


def assumptions(results: Results) -> str:
    """The settings of the main reading, as they were run."""
    named = results.named()
    parts = [named.budget(), *named.problem().describe()]
    for algorithm, options in _ASSUMED_OPTIONS.items():
        if algorithm in named.algorithms:
            chosen = named.contender(algorithm).checked().options
            parts.append(
                f"{named.label(algorithm)}: " + ", ".join(f"{o} = {chosen[o]}" for o in options if o in chosen)
            )
    parts += [f"{problem.title} is {problem.note}" for problem in map(named.problem, named.problems) if problem.note]
    return "; ".join(parts)
