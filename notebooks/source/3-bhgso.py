# %% [markdown]
# # BHGSO, beside its claims
#
# Manjula Devi and colleagues (2022, doi:10.32604/cmc.2022.019611) make Hunger Games Search binary in two ways, and
# compare both with six rivals on sixteen data sets. The prose names six of those. The verdicts rest on these six, and
# ten UCI sets of our choice, marked †, stand in for the rest.

# %%
from swarmselect.report.verdicts import claims_table

from swarmselect.analysis.results import published_results
from swarmselect.report import bhgso

results = published_results()["bhgso"]
claims_table({"bhgso": results}, ["id", "claim", "paper", "ours", "verdict", "beside"])

# %% [markdown]
# ## Fitness (B1 to B3, B12)
#
# Fitness is the error on one validation fold, plus a small price for each feature. On a small data set that fold has
# only a dozen rows or so. A search can then reach no errors at all, and from there on only the subset's size counts.

# %%
bhgso.figure_04(results)

# %% [markdown]
# ## Accuracy (B4, B5, B7 to B9, B14)
#
# The paper's prose keeps a test fold private, while the usual code for these methods reports the validation accuracy
# that the search maximised. We record both. The boxes are test accuracy and the crosses validation accuracy, so the
# distance between them is what the search gained by fitting noise.

# %%
bhgso.figure_05(results)

# %%
bhgso.table_06(results)

# %% [markdown]
# ## Subset size (B6, B13)
#
# The V rule drops most of the bits that an agent shares with the best, so BHGSO-V prunes hard. How that compares with
# BEO, BMPA and BSCA depends on how those are made binary, which the paper does not say. We use a threshold, the only
# form with code to check against. The audit tries the other form, a sigmoid.

# %%
bhgso.table_08(results)

# %% [markdown]
# The paper names the rank-sum test in one section and the signed-rank test in the next, so our Table 11 gives both. It
# also announces a table of worst fitness that no caption matches; that measure is in our Table 4.
