"""Whole selections with a 5-NN on the same 5 folds. We get as many evaluations as the peer scored subsets."""

import pandas as pd
from sklearn.preprocessing import minmax_scale

from benchmarks.common import SELECTORS, cpu_seconds, peer_selection, shuffled
from swarmselect import SwarmSelector


def tables():
    rows = []
    for name in ("sonar", "aeeem-jdt", "colon"):
        X, y = shuffled(name)
        for peer in SELECTORS:
            theirs = peer_selection(peer, minmax_scale(X), y, equal=True)
            # Random search repeats no subset and spends its whole budget, so it gains least from our shortcuts.
            ours = SwarmSelector(
                method="random", cv=5, scoring="accuracy", max_evaluations=theirs["scored"], random_state=0
            )
            seconds = min(cpu_seconds(ours.fit, X, y)[0] for _ in range(2))
            times = {"Peer, s": f"{theirs['seconds']:.1f}", "Ours, s": f"{seconds:.3f}"}
            rows.append(
                {"Data": name, "Peer": peer, "Subsets": theirs["scored"]}
                | times
                | {"Ratio": f"{theirs['seconds'] / seconds:.0f}×"}
            )
    yield "A selector's fit, at equal evaluations and folds", pd.DataFrame(rows)
