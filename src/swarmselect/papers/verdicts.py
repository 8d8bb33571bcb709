"""The verdicts as a table, as a page with a block for each claim, and in a few lines."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from swarmselect.analysis.results import Results
from swarmselect.analysis.rules import NOT_REPRODUCED, NOT_TESTABLE, PARTLY, REPRODUCED
from swarmselect.analysis.verdicts import VERDICTS, Judgement
from swarmselect.papers.claims import Judgements, assumptions, beside, judge
from swarmselect.papers.outline import GRIDS, HEADLINE_CLAIMS
from swarmselect.report.document import Document, Section, Text
from swarmselect.report.table import Cell, Table, markdown_text

PAPERS = {"IHHO": "10.32604/cmc.2024.053892", "BHGSO": "10.32604/cmc.2022.019611"}
CAPTION = (
    "The papers' claims. A verdict is taken over all the readings of a paper, and a claim holds under a reading that "
    "reproduces it at least partly. BHGSO's verdicts rest on the data sets that its paper names."
)


def of_paper(judgements: Judgements, paper: str) -> Judgements:
    return {name: judgement for name, judgement in judgements.items() if name[0] == paper[0]}


def claims_table(judgements: Judgements) -> Table:
    """Every column, for the CSV file."""
    rows = [_row(judgement) for judgement in judgements.values()]
    return Table(CAPTION, list(rows[0]), [list(row.values()) for row in rows])


def _row(judgement: Judgement) -> dict[str, object]:
    claim = judgement.claim
    return {
        "id": claim.id,
        "claim": claim.text,
        "paper": claim.paper,
        "ours": judgement.main.ours,
        "verdict": judgement.verdict,
        "evidence": claim.evidence_file,
        "beside": beside(judgement),
        "assumptions": assumptions(judgement.results) if claim.rule.uses_runs else "",
        "section": claim.section,
        "main_verdict": judgement.main.verdict,
        "bootstrap_share": judgement.bootstrap_share,
        "readings": len(judgement.findings),
        "share_reproduced": judgement.share(REPRODUCED),
        "share_partly": judgement.share(PARTLY),
        "decided_by": judgement.decided_by,
    }


def verdict_table(judgements: Judgements) -> Table:
    """A line for each claim."""
    rows = [
        [
            name,
            judgement.claim.text,
            Cell(judgement.verdict, judgement.verdict, judgement.verdict == REPRODUCED),
            _shares(judgement),
            _main_result(judgement),
        ]
        for name, judgement in judgements.items()
    ]
    caption = (
        f"{CAPTION} The shares are those of the readings that reproduce a claim in full and in part. In brackets is "
        "the share of resamples that keep the main reading's result."
    )
    return Table(caption, ["Id", "Claim", "Verdict", "Full, part", "Main reading"], rows)


def _shares(judgement: Judgement) -> str:
    return f"{judgement.share(REPRODUCED):.0%}, {judgement.share(PARTLY):.0%}" if judgement.readings else ""


def _main_result(judgement: Judgement) -> str:
    if judgement.verdict == NOT_TESTABLE:
        return ""
    if len(judgement.resampled) == 1:
        return judgement.main.verdict
    return f"{judgement.main.verdict} ({judgement.bootstrap_share:.0%})"


def tally(judgements: Judgements) -> Table:
    """How many claims got each verdict."""
    rows = []
    for paper in PAPERS:
        verdicts = [judgement.verdict for judgement in of_paper(judgements, paper).values()]
        rows.append([paper, *map(verdicts.count, VERDICTS)])
    return Table("The claims by verdict.", ["Paper", *(verdict.capitalize() for verdict in VERDICTS)], rows)


def claim_sections(judgements: Judgements, root: str | None) -> list[Section]:
    """A section for each paper. Links lead to files under `root`, or without one to anchors on the same page."""
    sections = []
    for paper, doi in PAPERS.items():
        claims = of_paper(judgements, paper)
        studies = {judgement.claim.study: judgement.results for judgement in claims.values()}
        opening = [f"The paper is [doi:{doi}](https://doi.org/{doi}). The main reading has these settings.", ""]
        opening += [f"- `{name}`: {markdown_text(assumptions(results))}." for name, results in studies.items()]
        blocks = [_claim_section(judgement, root) for judgement in claims.values()]
        sections.append(Section(f"{paper}'s claims", [Text("\n".join(opening)), *blocks]))
    return sections


def _claim_section(judgement: Judgement, root: str | None) -> Section:
    claim = judgement.claim
    lines = {
        f"The paper, section {claim.section}": f"{claim.paper}. {claim.remark}",
        "Rule": str(claim.rule),
        "Main reading": f"{judgement.main.verdict}; {judgement.main.ours}. {_spread(judgement)} {beside(judgement)}",
    }
    if judgement.readings:
        full, part, none = (judgement.count(result) for result in (REPRODUCED, PARTLY, NOT_REPRODUCED))
        scores = [finding.score for finding in judgement.findings]
        span = f"{claim.rule.score_name}: {_span(min(scores), max(scores))}"
        lines[f"All {len(scores)} readings"] = f"{full} reproduce it, {part} partly and {none} not. {span}."
    bullets = [f"- *{name}:* {markdown_text(text)}" for name, text in lines.items()]
    evidence = ", ".join(_links(judgement, root))
    bullets.append(f"- *Evidence:* {evidence}. Check it with `swarmselect verify --claim {claim.id}`.")
    verdict = f"**{judgement.verdict.capitalize()}.** {markdown_text(judgement.decided_by)}"
    return Section(f"{claim.id}. {claim.text}", [Text(verdict), Text("\n".join(bullets))], claim.id.lower())


def _spread(judgement: Judgement) -> str:
    if len(judgement.resampled) == 1:
        return ""
    score = judgement.claim.rule.score_name
    return (
        f"Of {len(judgement.resampled):,} resamples, {judgement.bootstrap_share:.0%} keep that result. "
        f"{score}, in 95% of them: {_span(*judgement.score_interval)}."
    )


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"


def _links(judgement: Judgement, root: str | None) -> Sequence[str]:
    claim = judgement.claim
    targets = {exhibit_title(claim.evidence.partition("/")[2]): (claim.evidence_file, claim.evidence)}
    if judgement.readings and claim.id in HEADLINE_CLAIMS:
        targets["specification curve"] = (f"figures/readings/{claim.id}.png", f"readings/{claim.id}")
    return [
        f"[{text}](#{stem.replace('/', '-')})" if root is None else f"[{text}]({root}{file})"
        for text, (file, stem) in targets.items()
    ]


def exhibit_title(item: str) -> str:
    kind, number = item.split("_")
    return f"{kind.capitalize()}\u00a0{int(number)}"


def claims_page(judgements: Judgements) -> Document:
    opening = [Text(CAPTION), Text(tally(judgements).markdown().partition("\n\n")[2])]
    return Document("The claims, one by one", claim_sections(judgements, root="../"), opening)


def verdict_texts(
    studies: Mapping[str, Results], reported: Path, judgements: Judgements | None = None
) -> dict[str, str]:
    """The content of each table about the verdicts, by its file."""
    judgements = judgements or judge(studies)
    texts = {
        "tables/claims.csv": claims_table(judgements).csv(),
        "tables/claims.md": claims_page(judgements).markdown(),
    }
    if all(grid in studies for grid in GRIDS):
        from swarmselect.papers.likeness import reading_tables

        for name, table in reading_tables(studies, judgements, reported).items():
            texts |= {f"tables/readings/{name}{suffix}": table.text(suffix) for suffix in (".csv", ".md")}
    return texts
