# %% [markdown]
# # IHHO, beside its claims
#
# Zhang, Li, Zhan and Chen (2024, doi:10.32604/cmc.2024.053892) add three strategies to Harris Hawks Optimization. They
# test it against five rivals on 23 functions, then use it to select features on ten data sets. We have the paper's
# prose but neither its tables nor its code, so we can check what it says, not its digits. The prose leaves choices
# open, and a *reading* is one way to settle them all. Each verdict below comes from every reading, as
# `docs/verdicts.md` explains. The tables and figures after it show the main reading.

# %%
from swarmselect.analysis.results import published_results
from swarmselect.papers.claims import judge
from swarmselect.papers.curves import specification_curve
from swarmselect.papers.ihho import exhibits as ihho
from swarmselect.papers.ihho.claims import CLAIMS
from swarmselect.papers.verdicts import verdict_table

studies = published_results()
functions, selection = studies["ihho-functions"], studies["ihho-selection"]
claims = judge(studies, CLAIMS)
verdict_table(claims)

# %% [markdown]
# ## The escape energy (I1)
#
# A hawk explores when the energy is outside the grey band. IHHO's schedule keeps the limit high for longer, but in both
# methods nothing explores in the second half of a run.

# %%
ihho.figure_01(functions)

# %% [markdown]
# ## The benchmark functions (I2 to I9, I13)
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
# Whether IHHO improves on HHO does not depend on how the other rivals were written. This specification curve sorts the
# readings by their result, above the choices that make up each.

# %%
specification_curve(claims["I13"]) if claims["I13"].grid else None

# %% [markdown]
# ## Feature selection (I10 to I12, I14)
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
# available to us, and `tables/readings/reported.md` shows that our rivals are not the authors'.
# The paper also speaks of both eight and ten data sets,
# and gives HHO three first places in all but two by group.
