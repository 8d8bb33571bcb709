# %% [markdown]
# # How the algorithms work
#
# A swarm method keeps a population of points. In each iteration it scores them, then moves them: mostly towards the
# best point so far, with random steps that shrink as the run goes on. The methods differ in those moves. This notebook
# watches two of them, then shows how a point becomes a subset of features.
#
# ## Hawks and particles on a bumpy bowl
#
# Rastrigin's function has a local minimum near every whole number. We move its optimum away from the centre of the box,
# and plot the first two of each point's 30 coordinates.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer

from swarmselect import KNNScorer, benchmark_function, minimize, minimize_binary
from swarmselect.report.style import colour

shift = 1.5 * (-1) ** np.arange(30)
f = benchmark_function("f9", shift=shift)
_, grid = plt.subplots(2, 4, figsize=(10, 5), sharex=True, sharey=True, layout="constrained")
for row, method in zip(grid, ("hho", "pso"), strict=True):
    states = []
    minimize(f, f.bounds, method, rng=0, callback=states.append)
    for axes, t in zip(row, (1, 5, 30, 100), strict=True):
        axes.scatter(*states[t - 1].population[:, :2].T, s=12, color=colour(method))
        axes.plot(*shift[:2], "k+", markersize=12)
        axes.set_title(f"{method.upper()}, iteration {t}: best {states[t - 1].fun:.0f}", fontsize=9)

# %% [markdown]
# The cross is the optimum. A particle (PSO) has a velocity, and is pulled towards its own best and the swarm's best. A
# hawk (HHO) draws an *escape energy*: if that is high it perches somewhere new, and if it is low it besieges the best
# point. Several of its moves subtract one position from another or multiply the best point by a random number, and so
# lead towards the origin and the diagonal, whatever the function is.
#
# That is a gift on test functions whose optimum is at the origin. Here are the median errors on the sphere, with its
# optimum in the centre and moved, at equal evaluations.

# %%
spheres = {"centred": benchmark_function("f1"), "moved": benchmark_function("f1", shift=20 * shift)}
errors = {
    name: {
        method: np.median([minimize(g, g.bounds, method, max_evaluations=6000, rng=seed).fun for seed in range(3)])
        for method in ("ihho", "hho", "ssa", "ooa", "dbo", "hgs", "pso")
    }
    for name, g in spheres.items()
}
pd.DataFrame(errors).map("{:.0e}".format)

# %% [markdown]
# IHHO adds three things to HHO: a start that also tries each point's mirror image, an energy that stays high for
# longer, and a search around the best point that changes one coordinate at a time.
#
# ## From points to subsets
#
# To select features, a point has one coordinate per feature, and a feature is kept if its coordinate is above one half.
# BHGSO keeps bits instead. It makes the hunger-games move, then turns each real result into the chance that a bit is
# set (the S version) or flipped (the V version). A subset's fitness is its cross-validated error plus a small price for
# each feature.

# %%
X, y = load_breast_cancer(return_X_y=True)
scorer = KNNScorer(X, y, cv=5)


def fitness(masks):
    return 0.99 * (1 - scorer.accuracy(masks)) + 0.01 * masks.mean(axis=1)


_, (left, right) = plt.subplots(1, 2, figsize=(10, 3.2), layout="constrained")
for method in ("bhgso-v", "bhgso-s", "bgwo"):
    states = []
    result = minimize_binary(fitness, X.shape[1], method, iterations=40, vectorized=True, rng=0, callback=states.append)
    left.plot(result.history, color=colour(method), label=method.upper())
    right.plot([state.population.sum(axis=1).mean() for state in states], color=colour(method))
left.set(xlabel="Iteration", ylabel="Best fitness")
right.set(xlabel="Iteration", ylabel="Features per agent")
_ = left.legend()

# %% [markdown]
# Under the V rule a bit that an agent shares with the best stays off if it is off, and is usually dropped if it is on,
# so BHGSO-V's subsets collapse and its search stalls. That is our main reading of the paper, whose equations we lack.
# Under the S rule every bit is set at least about half of the time, so BHGSO-S stays close to random sampling.
# `docs/ihho.md` and `docs/bhgso.md` map each equation to its code.
