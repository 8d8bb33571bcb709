"""The audit's findings in a few sentences, with every number and name taken from the records."""

from collections.abc import Iterable

from swarmselect.analysis.audit import DEFAULT, STRATEGIES, Audit, standings
from swarmselect.analysis.statistics import ALPHA
from swarmselect.studies.settings import ALL_FEATURES


def _listed(names: Iterable[str]) -> str:
    *others, last = list(names) or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def _rough(number: float) -> str:
    return f"{number:.0e}".replace("e+0", "e").replace("e+", "e")


def _bias(audit: Audit) -> str:
    label, ratios, places = audit.studies["bias"].label, audit.bias_ratios("alternating"), audit.bias_ranks()
    ihho, flagged = ratios.loc["ihho"], ratios.ratio > 10
    biased, fair = (_listed(map(label, ratios.index[chosen])) for chosen in (flagged, ~flagged))
    return (
        f"**Bias.** With the optimum off the centre and the diagonal, IHHO's error grows {_rough(ihho.ratio)} times "
        f"(95% interval {_rough(ihho.low)} to {_rough(ihho.high)}), and its mean rank among {len(places)} goes from "
        f"{places.unshifted['ihho']:.1f} to {places.alternating['ihho']:.1f}. The error grows over tenfold for "
        f"{biased}, but not for {fair}."
    )


def _ablation(audit: Audit) -> str:
    def effects(setting: str) -> str:
        duels = {name.lower(): audit.strategy_effect(strategy, setting) for strategy, name in STRATEGIES.items()}
        return _listed(
            f"the {name} on {duel.wins} of {sum(duel[:3])} (p = {duel.p:.2g})" for name, duel in duels.items()
        )

    held_out = (
        name.lower() for s, name in STRATEGIES.items() if audit.strategy_effect(s, "Held-out accuracy").sign == "+"
    )
    return (
        f"**Ablation.** On shifted functions IHHO's strategies help as follows: {effects('Error, shifted')}. "
        f"Strategies that significantly raise held-out accuracy: {_listed(held_out)}."
    )


def _heldout(audit: Audit) -> str:
    results = audit.heldout
    table = standings(results)
    papers = table.loc[audit.paper_algorithms]

    def better_than(control: str) -> str:
        ahead = papers.index[
            (audit.holm.loc[papers.index, control] < ALPHA) & (papers["rank"] < table["rank"][control])
        ]
        return _listed(map(results.label, ahead))

    return (
        f"**Held-out accuracy.** On {len(results.problems)} data sets the papers' {len(papers)} algorithms differ from "
        f"using all features by {100 * papers.gain.min():+.1f} to {100 * papers.gain.max():+.1f} points, while their "
        f"own scores overstate it by {100 * papers.optimism.min():.1f} to {100 * papers.optimism.max():.1f} points. "
        f"After Holm's correction, those better than all features: {better_than(ALL_FEATURES)}; than random search: "
        f"{better_than('random')}."
    )


def _sensitivity(audit: Audit) -> str:
    marks = audit.robustness()
    return (
        f"**Sensitivity.** Under {audit.sensitivity.reading.nunique()} other readings, in reduced runs, "
        f"{(marks == 'robust').sum()} verdicts stay, and these change: {_listed(marks.index[marks == 'sensitive'])}."
    )


def _default(audit: Audit) -> str:
    results, table = audit.unseen, standings(audit.unseen)
    ours = table.loc[DEFAULT]
    ahead = [f"{results.label(name)} ({rank:.1f})" for name, rank in table["rank"].items() if rank < ours["rank"]]
    return (
        f"**Our default, Sift.** On the {len(results.problems)} data sets not used to design it, it keeps "
        f"{ours.share:.0%} of the features, at a held-out accuracy of {ours.accuracy:.1%} against "
        f"{table.accuracy[ALL_FEATURES]:.1%} for all features ({100 * ours.gain:+.1f} points, 95% interval "
        f"{100 * ours.gain_low:+.1f} to {100 * ours.gain_high:+.1f}) and "
        f"{table.accuracy[audit.paper_algorithms].max():.1%} for the best of the papers' algorithms. Its mean rank "
        f"among {len(table)} is {ours['rank']:.1f}, behind {_listed(ahead)}."
    )


def findings(audit: Audit) -> str:
    """A Markdown list."""
    return "".join(f"- {finding(audit)}\n" for finding in (_bias, _ablation, _heldout, _sensitivity, _default))
