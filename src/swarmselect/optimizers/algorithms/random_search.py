"""Random search: the control that any method should beat.

Each iteration draws N new points, X = LB + r (UB - LB), with r uniform on [0, 1) for each coordinate.
"""

from swarmselect.optimizers.search import Best, Search, Steps


def random_search(search: Search) -> Steps:
    X = search.uniform()
    best = Best(X[0])
    for _ in search.iterations():
        best.update(X, search.evaluate(X, best.value))
        yield best, X
        X = search.uniform()
