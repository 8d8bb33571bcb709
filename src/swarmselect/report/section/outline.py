"""What the section holds, in order."""

from typing import NamedTuple

from swarmselect.analysis.comparison import Comparison
from swarmselect.analysis.results import Results
from swarmselect.report.document import Paragraph
from swarmselect.report.section import figures, tables, text
from swarmselect.report.section.checks import checks
from swarmselect.report.style import Picture
from swarmselect.report.table import Table


class Part(NamedTuple):
    title: str
    items: list["Paragraph | Table | Picture | Part"]


def line_up(everything: Results) -> Results:
    """What the study asked for, without its controls."""
    twins = everything.keys["moved"].values()
    return everything.in_order([name for name in everything.problems if name not in twins], everything.keys["line_up"])


def families(asked: Results) -> dict[str, Results]:
    members: dict[str, list[str]] = {}
    for problem in asked.problems:
        members.setdefault(asked.problem(problem).family, []).append(problem)
    return {family: asked.only(problems) for family, problems in members.items()}


def experiments_section(everything: Results) -> Part:
    asked = line_up(everything)
    section = Part("Experiments", [Paragraph(text.introduction(asked))])
    options = tables.options_table(asked)
    if options.rows:
        section.items.append(options)
    for family, results in families(asked).items():
        part = _family(family, results)
        part.items.append(Part("Checks", [*checks(everything, results)]))
        section.items.append(part)
    return section


def headlines(asked: Results) -> list[str]:
    """A line for each family."""
    comparisons = {family: Comparison(own, own.problem().measures[0]) for family, own in families(asked).items()}
    return [f"{family}. {text.findings(comparison)}" for family, comparison in comparisons.items() if comparison.rivals]


def _family(family: str, results: Results) -> Part:
    headline, *others = (Comparison(results, measure) for measure in results.problem().measures)
    part = Part(family, [Paragraph(text.setting(results))])
    for problem in results.problems:
        if notes := results.keys["notes"][problem]:
            part.items.append(Paragraph(" ".join([f"How {results.title(problem)} was read:", *notes])))
    if headline.rivals:
        part.items.append(Paragraph(text.findings(headline)))
    part.items.extend(tables.mean_table(comparison) for comparison in (headline, *others))
    if headline.rivals:
        part.items.append(tables.effect_table(headline))
    if headline.rivals and len(results.problems) > 1:
        part.items.extend([tables.rank_table(headline), figures.critical_difference_picture(headline)])
    part.items.extend([*figures.convergence_pictures(results), *figures.box_pictures(headline)])
    if results.problem().has_targets:
        part.items.append(figures.ecdf_picture(results))
    return part
