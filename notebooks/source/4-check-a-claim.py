# %% [markdown]
# # Checking one claim from the raw runs
#
# Claim I11 says that IHHO has the best accuracy and fitness on 8 of 10 data sets. Here we recompute its result
# under the main reading with pandas alone, and then compare with the package. Its verdict applies the same rule to
# every reading. Each row of the records is one run.

# %%
from swarmselect.analysis.results import published_results
from swarmselect.papers.claims import CLAIMS

results = published_results()["ihho-selection"].named()
runs = results.records  # the same as pandas.read_parquet("data/published/ihho-selection.parquet")
runs.query("algorithm == 'ihho'")[["problem", "run", "seed", "accuracy", "selected", "features", "best"]].head()

# %% [markdown]
# First, is each recorded fitness what the paper's Eq. 5 gives for that run's accuracy and subset size?

# %%
by_equation = 0.98 * (1 - runs.accuracy) + 0.02 * runs.selected / runs.features
bool(((by_equation - runs.best).abs() < 1e-12).all())

# %% [markdown]
# Next, the means over the runs, and who is best. Means within 1e-12 of each other differ only by rounding, and tie.

# %%
means = runs.pivot_table(index="problem", columns="algorithm", values=["accuracy", "best"], sort=False)
most_accurate = means.accuracy.ge(means.accuracy.max(axis=1) - 1e-12, axis=0)
fittest = means.best.le(means.best.min(axis=1) + 1e-12, axis=0)
(most_accurate & fittest).sum().to_frame("Data sets on which it is best by both")

# %% [markdown]
# The rule was fixed before the runs: reproduced at 80% of the paper's share of data sets, and partly at half of it.

# %%
share = (most_accurate & fittest).ihho.mean()
papers_share = 1 - means.index.isin(["aeeem-jdt", "ionosphere"]).mean() or 0.8
if share >= 0.8 * papers_share:
    recomputed = "reproduced"
elif share >= papers_share / 2:
    recomputed = "partly"
else:
    recomputed = "not reproduced"
finding = CLAIMS["I11"].finding(results.sample)
assert recomputed == finding.verdict
print(f"Recomputed: {recomputed}. By the package: {finding.verdict}, {finding.ours}.")

# %% [markdown]
# A count of first places hides how close the contest is. Here is IHHO's distance from the best mean fitness, beside
# the spread of its own runs.

# %%
spread = runs.query("algorithm == 'ihho'").groupby("problem").best.std()
(means.best.ihho - means.best.min(axis=1)).to_frame("Behind the best").assign(Std=spread).round(4)

# %% [markdown]
# That checks the arithmetic. To check the runs themselves, `swarmselect verify` repeats a sample from their seeds and
# re-scores their subsets with a plain KNN. `swarmselect verify --claim B4` does that for one claim's own runs.
