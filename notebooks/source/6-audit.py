# %% [markdown]
# # The audit
#
# Both papers test in ways that can flatter a method: optima at the centre of the box, equal iterations in place of
# equal evaluations, and accuracy on the rows that the search optimised. The audit asks what is left without those. Its
# budgets are smaller than the papers'; `docs/audit.md` gives them.

# %%
from swarmselect.analysis.results import published_results
from swarmselect.papers.audit import figures, tables
from swarmselect.papers.audit.evidence import Audit
from swarmselect.papers.audit.findings import findings

audit = Audit(published_results())
findings(audit)

# %% [markdown]
# ## 1. Bias to the centre and the diagonal
#
# Moving a function's optimum makes it no harder, so a fair optimiser should do about as well afterwards. We move it in
# two ways. An equal shift in every coordinate leaves it on the box's diagonal, which a move that adds one number to all
# coordinates can still follow. An alternating shift does not. Differential evolution (DE) and random search are the
# controls. A large ratio says that the unshifted result was flattered; the ranks say who is best afterwards.

# %%
figures.figure_01(audit)

# %%
tables.table_01(audit)

# %% [markdown]
# ## 2. Which of IHHO's strategies matter?
#
# We run all eight combinations on the same budget, so the neighbourhood search pays for its evaluations.

# %%
figures.figure_02(audit)

# %%
tables.table_03(audit)

# %% [markdown]
# ## 3. Accuracy on rows that the search never saw
#
# Each selection runs inside an outer cross-validation. The controls are no selection at all, random subsets, forward
# selection and a univariate filter. Sift, our own method, was designed on half of the data sets and fixed before it met
# the other half. The next figure and table show only that other half, so they are its fair test.

# %%
figures.figure_04(audit)

# %%
tables.table_05(audit)

# %% [markdown]
# Across all the data sets, the bars below join the methods that the tests cannot tell apart. With this many pairs the
# correction is strict, so a bar means too little evidence, not equality.

# %%
figures.figure_03(audit)

# %% [markdown]
# ## 4. Does BHGSO-V keep searching?
#
# Under the main reading its subsets collapse within a few iterations. Here it stands beside random search, on the same
# splits and with as many evaluations. Random subsets keep half of the features.

# %%
tables.table_09(audit)

# %% [markdown]
# ## 5. A harder suite
#
# CEC 2022's functions are shifted and rotated, so no place in the box is favoured. CMA-ES and L-SHADE are the baselines
# that a referee would ask for, and every algorithm gets the same number of evaluations.

# %%
tables.table_10(audit)
