"""The step that judges the claims."""

from pathlib import Path

from swarmselect.analysis.evidence import Evidence
from swarmselect.analysis.results import load_results
from swarmselect.files import write_text
from swarmselect.papers import claims
from swarmselect.papers.curves import overview, specification_curve
from swarmselect.papers.outline import GRIDS, HEADLINE_CLAIMS
from swarmselect.papers.verdicts import verdict_texts


def judge(evidence: Evidence, reported: str, root: str) -> None:
    studies = load_results(evidence)
    judgements = claims.judge(studies)
    for name, text in verdict_texts(studies, Path(reported), judgements).items():
        write_text(Path(root, name), text)
    if all(grid in studies for grid in GRIDS):
        overview(judgements).save(Path(root, "figures/readings/overview"))
        for name in HEADLINE_CLAIMS:
            specification_curve(judgements[name]).save(Path(root, "figures/readings", name))
