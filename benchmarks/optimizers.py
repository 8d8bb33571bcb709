"""Microseconds per evaluation, at population 200 in 30 dimensions."""

import pandas as pd

from benchmarks.common import ask_peer
from benchmarks.peers.optimize import measure

RIVALS = [
    ("pso", "pygmo", "PSO", {"built_in": True}),
    ("pso", "pyswarms", "PSO", {"vectorized": True}),
    ("pso", "evolopy", "PSO", {}),
    ("hho", "evolopy", "HHO", {}),
    *((method, "mealpy", method.upper(), {}) for method in ("pso", "hho", "ssa", "ooa", "hgs")),
]
# mealpy has only the continuous originals of these.
BINARY = {"beo": "EO", "bmpa": "MPA", "bsca": "SCA", "bgwo": "GWO", "baso": "ASO", "bhgso-v": "HGS"}


def theirs(peer, method, objective, **extra):
    iterations = {"mealpy": 10, "evolopy": 30}.get(peer, 300)
    return ask_peer(peer, "optimize.py", method=method, objective=objective, iterations=iterations, **extra)


def ours(method, objective, **extra):
    return measure("swarmselect", method, objective, 300, **extra)


def row(method, case, peer, our_time, their_time):
    times = {"Ours, µs": f"{our_time:.2f}", "Peer, µs": f"{their_time:.2f}", "Ratio": f"{their_time / our_time:.1f}×"}
    return {"Method": method.upper(), "Objective": case, "Peer": peer} | times


def tables():
    rows = [
        row(method, f, peer, ours(method, f, built_in=True)["total"], theirs(peer, name, f, **extra)["total"])
        for method, peer, name, extra in RIVALS
        for f in (["rastrigin"] if peer == "pygmo" else ["sphere", "rastrigin"])
    ]
    rows += [
        row(
            method,
            "sphere, on bits",
            f"mealpy {name}",
            ours(method, "sphere", vectorized=True)["total"],
            theirs("mealpy", name, "sphere")["total"],
        )
        for method, name in BINARY.items()
    ]
    yield "Optimizers, with each library's fastest form of the objective", pd.DataFrame(rows)

    rows = []
    for method, peer, name, extra in RIVALS:
        extra = {"vectorized": True} if "vectorized" in extra else {}
        times = ours(method, "sphere", **extra)["outside"], theirs(peer, name, "sphere", **extra)["outside"]
        rows.append(row(method, "vectorised" if extra else "per point", peer, *times))
    yield "Optimizers, time outside a Python objective", pd.DataFrame(rows)
