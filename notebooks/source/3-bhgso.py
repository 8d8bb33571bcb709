# %% [markdown]
# # BHGSO, beside its claims
#
# Manjula Devi and colleagues (2022, doi:10.32604/cmc.2022.019611) make Hunger Games Search binary in two ways, and
# compare both with six rivals on sixteen data sets. The prose names six of those. The verdicts rest on these six, and
# ten UCI sets of our choice, marked †, stand in for the rest.

# %%
from swarmselect.analysis.results import published_results
from swarmselect.papers.bhgso import exhibits as bhgso
from swarmselect.papers.bhgso.claims import CLAIMS
from swarmselect.papers.claims import judge
from swarmselect.papers.curves import specification_curve
from swarmselect.papers.verdicts import verdict_table

studies = published_results()
results = studies["bhgso"]
claims = judge(studies, CLAIMS)
verdict_table(claims)

# %% [markdown]
# The prose leaves choices open, and a *reading* is one way to settle them all. Each verdict comes from every reading,
# as `docs/verdicts.md` explains. This specification curve sorts the readings by their result for the claim about
# accuracy, above the choices that make up each. The other tables and figures here show the main reading alone.

# %%
specification_curve(claims["B4"]) if claims["B4"].grid else None

# %% [markdown]
# ## Fitness (B1 to B3, B12)
#
# Fitness is the error on one validation fold, plus a small price for each feature. On a small data set that fold has
# only a dozen rows or so. A search can then reach no errors at all, and from there on only the subset's size counts.
#
# Under the main reading BHGSO-V stalls. A bit that an agent shares with the best subset is cleared with probability
# 0.79 if it is set, and stays clear if it is not, so the subsets collapse and the curve goes flat. The audit's notebook
# sets it beside random search.

# %%
bhgso.figure_04(results)

# %% [markdown]
# ## Accuracy (B4, B5, B7 to B9, B14)
#
# Section 4.1 of the paper can be read as reporting accuracy on a private test fold, or on the rows that the search
# saw, as the usual code for these methods does.
# We record both. The boxes are test accuracy and the crosses validation accuracy, so the
# distance between them is what the search gained by fitting noise.

# %%
bhgso.figure_05(results)

# %%
bhgso.table_06(results)

# %% [markdown]
# ## Subset size (B6, B13)
#
# The same collapse makes BHGSO-V's subsets small. How they compare with those of BEO, BMPA and BSCA depends on how
# those are made binary. The paper says that the versions which it cites use transfer functions. The main reading
# departs from that with a threshold, the only form with code to check against, and the grid tries the others too.

# %%
bhgso.table_08(results)

# %% [markdown]
# The paper names the rank-sum test in one section and the signed-rank test in the next, so our Table 11 gives both. It
# also announces a table of worst fitness that no caption matches; that measure is in our Table 4.
