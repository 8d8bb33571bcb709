# %% [markdown]
# # IHHO, beside its claims
#
# Zhang, Li, Zhan and Chen (2024, doi:10.32604/cmc.2024.053892) add three strategies to Harris Hawks Optimization. They
# test it against five rivals on 23 functions, then use it to select features on ten data sets. We have the paper's
# prose but neither its tables nor its code, so we can check what it says, not its digits. `docs/assumptions.md` lists
# what we had to assume.

# %%
from swarmselect.report.verdicts import claims_table

from swarmselect.analysis.results import published_results
from swarmselect.report import ihho

studies = {name: results for name, results in published_results().items() if name.startswith("ihho")}
functions, selection = studies["ihho-functions"], studies["ihho-selection"]
claims_table(studies, ["id", "claim", "paper", "ours", "verdict"])

# %% [markdown]
# ## The escape energy (I1)
#
# A hawk explores when the energy is outside the grey band. IHHO's schedule keeps the limit high for longer, but in both
# methods nothing explores in the second half of a run.

# %%
ihho.figure_01(functions)

# %% [markdown]
# ## The benchmark functions (I2 to I9)
#
# The paper counts first places by mean error, and tests IHHO against each rival over the functions. Several algorithms
# reach an error of exactly 0 on the easier functions, so ties are common, and the test drops them.

# %%
ihho.table_03(functions)

# %% [markdown]
# The curves show how each result comes about. A curve that drops below the dotted line has reached exactly 0 in every
# run. Most optima of f1 to f13 are at or near the centre of the box; the audit notebook shows what happens when they
# are not.

# %%
ihho.figure_04(functions)

# %% [markdown]
# ## Feature selection (I10 to I12)
#
# As in the paper, accuracy is measured on the same folds that the search optimised. Any search will beat all features
# by that measure, because it is allowed to fit the folds' noise. The comparison among the algorithms says which is the
# better optimiser, not which subset predicts better on new rows.

# %%
ihho.table_05(selection)

# %%
ihho.figure_06(selection)

# %% [markdown]
# Where a verdict differs from the paper, the rivals are the first place to look: the paper's parameter table was not
# available, and ours follow their authors' programs or papers. The paper also speaks of both eight and ten data sets,
# and gives HHO three first places in all but two by group.
