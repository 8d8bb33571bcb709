"""The audit's findings in a few sentences, with every number and name taken from the records."""

from swarmselect.analysis.statistics import ALPHA
from swarmselect.papers.audit.evidence import DEFAULT, STRATEGIES, Audit, functions_of, standings
from swarmselect.problems.contender import ALL_FEATURES
from swarmselect.report.document import Text
from swarmselect.words import listed, rough

NARROW = 40  # features


def _bias(audit: Audit) -> str:
    label, ratios, places = audit.studies["bias"].named().label, audit.bias_ratios("alternating"), audit.bias_ranks()
    ihho, flagged = ratios.loc["ihho"], ratios.ratio > 10
    biased, fair = (listed(map(label, ratios.index[chosen])) for chosen in (flagged, ~flagged))
    return (
        f"**Bias.** When a function's optimum is moved off the centre and the diagonal of its box, IHHO's error grows "
        f"{rough(ihho.ratio)} times (the geometric mean over the functions; 95% interval {rough(ihho.low)} to "
        f"{rough(ihho.high)}). Its mean rank among {len(places)} algorithms goes from {places.unshifted['ihho']:.1f} "
        f"to {places.alternating['ihho']:.1f}. The error grows over tenfold for {biased}, but not for {fair}."
    )


def _ablation(audit: Audit) -> str:
    shifted = {name.lower(): audit.strategy_effect(strategy, "Error, shifted") for strategy, name in STRATEGIES.items()}
    effects = (f"the {name} on {duel.wins} of {sum(duel[:3])} (p = {duel.p:.2g})" for name, duel in shifted.items())
    raising = [
        f"the {name.lower()}"
        for strategy, name in STRATEGIES.items()
        if audit.strategy_effect(strategy, "Held-out accuracy").sign == "+"
    ]
    held_out = "None of the three raises held-out accuracy significantly."
    if raising:
        held_out = f"Held-out accuracy rises significantly with {listed(raising)}."
    return f"**Ablation.** On shifted functions IHHO's strategies help as follows: {listed(effects)}. {held_out}"


def _heldout(audit: Audit) -> str:
    results = audit.heldout
    table = standings(results)
    papers = table.loc[audit.paper_algorithms]

    def better_than(control: str, name: str) -> str:
        is_ahead = (audit.holm.loc[papers.index, control] < ALPHA) & (papers["rank"] < table["rank"][control])
        ahead = listed(map(results.label, papers.index[is_ahead]))
        return f"{ahead} {'are' if is_ahead.sum() > 1 else 'is'} significantly better than {name}"

    return (
        f"**Held-out accuracy.** On {len(results.problems)} data sets the papers' {len(papers)} algorithms differ from "
        f"using all features by {100 * papers.gain.min():+.1f} to {100 * papers.gain.max():+.1f} points, while the "
        f"accuracy that their searches saw is {100 * papers.optimism.min():.1f} to {100 * papers.optimism.max():.1f} "
        f"points above the held-out one. After Holm's correction, {better_than(ALL_FEATURES, 'using all features')}, "
        f"and {better_than('random', 'random search')}."
    )


def against_random_search(audit: Audit) -> str:
    table = audit.stalling()
    parts = []
    for is_wide, group in table.groupby(table.features > NARROW):
        size, side = ("wider", "more than") if is_wide else ("narrow", "at most")
        parts.append(
            f"On the {len(group)} {size} data sets ({side} {NARROW} features), its last gain comes at iteration "
            f"{group.last_gain.min():.0f} to {group.last_gain.max():.0f} (medians), and its fitness is significantly "
            f"better than random search's on {(group.sign == '+').sum()} and worse on {(group.sign == '−').sum()}."
        )
    return " ".join(parts)


def _stalling(audit: Audit) -> str:
    iterations = audit.studies["stalling"].contender().expected_iterations
    return f"**Stalling.** Under the main reading BHGSO-V has {iterations} iterations. {against_random_search(audit)}"


def _harder_suite(audit: Audit) -> str:
    cec = audit.cec
    results, label = cec.results, cec.results.label
    order = listed(f"{label(name)} ({rank:.1f})" for name, rank in cec.mean_ranks.sort_values(kind="stable").items())
    duels = "; ".join("{1} to {3} against {0}".format(label(rival), *cec.totals(rival)) for rival in cec.rivals)
    return (
        f"**A harder suite.** On {functions_of(results)}, at {results.contender().expected_evaluations:,} evaluations, "
        f"the order by mean rank is {order}. Counting significant wins to losses over the functions, "
        f"{label(cec.first)} scores {duels}."
    )


def _default(audit: Audit) -> str:
    results, table = audit.unseen, standings(audit.unseen)
    ours = table.loc[DEFAULT]
    ahead = [f"{results.label(name)} ({rank:.1f})" for name, rank in table["rank"].items() if rank < ours["rank"]]
    return (
        f"**Our own method, Sift.** On the {len(results.problems)} data sets not used to design it, it keeps "
        f"{ours.share:.0%} of the features, at a held-out accuracy of {ours.accuracy:.1%} against "
        f"{table.accuracy[ALL_FEATURES]:.1%} for all features ({100 * ours.gain:+.1f} points, 95% interval "
        f"{100 * ours.gain_low:+.1f} to {100 * ours.gain_high:+.1f}) and "
        f"{table.accuracy[audit.paper_algorithms].max():.1%} for the best of the papers' algorithms. Its mean rank "
        f"among {len(table)} is {ours['rank']:.1f}, behind {listed(ahead, 'no other')}."
    )


FINDINGS = {
    "bias": _bias,
    "ablation": _ablation,
    "heldout": _heldout,
    "stalling": _stalling,
    "suite": _harder_suite,
    "sift": _default,
}


def findings(audit: Audit) -> Text:
    return Text("".join(f"- {finding(audit)}\n" for finding in FINDINGS.values()))
