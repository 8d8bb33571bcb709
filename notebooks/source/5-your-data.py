# %% [markdown]
# # Your own data
#
# `SwarmSelector` is a scikit-learn transformer. Give it a DataFrame, and it keeps the columns' names, fills gaps and
# handles text columns. We take the wine data and hide its columns among forty of pure noise.

# %%
import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from swarmselect import SwarmSelector

X, y = load_wine(return_X_y=True, as_frame=True)
noise = pd.DataFrame(np.random.default_rng(0).random((len(y), 40))).add_prefix("noise_")
X = X.join(noise)
selector = SwarmSelector(random_state=0).fit(X, y)
selector.selected_

# %% [markdown]
# The columns come by importance, with the share of the search's folds that chose each. The plot shows what more or
# fewer columns would have scored.

# %%
selector.plot_tradeoff()
selector.tradeoff_.round(3).head(8)

# %% [markdown]
# ## Do not report the search's score
#
# The columns were chosen on the very rows that score them, so `search_score_` is too high. For an honest
# figure, put the selector in a pipeline and cross-validate that, so that each selection is judged on rows it never saw.
# The last line below uses the noise columns alone, where nothing can be learnt.

# %%
knn = make_pipeline(MinMaxScaler(), KNeighborsClassifier())
scores = {
    name: {
        "The search's score": SwarmSelector(random_state=0).fit(data, y).search_score_,
        "Held out, selected": cross_val_score(make_pipeline(SwarmSelector(random_state=0), knn), data, y).mean(),
        "Held out, all columns": cross_val_score(knn, data, y).mean(),
    }
    for name, data in {"Wine and noise": X, "Noise alone": noise}.items()
}
pd.DataFrame(scores).T.round(2)

# %% [markdown]
# ## Other methods and models
#
# `estimator` takes a model's name or any scikit-learn model, and `"auto"` takes the best of KNN, a linear model and
# boosting.

# %%
auto = SwarmSelector("auto", random_state=0).fit(X, y)
auto.model_, auto.selected_.index.tolist()

# %% [markdown]
# `method` takes any of the papers' algorithms. They try thousands of subsets, which is quick for KNN, linear models and
# naive Bayes. With another model, give them a budget with `max_evaluations`.

# %%
hawks = SwarmSelector(method="ihho", max_features=5, iterations=40, random_state=0).fit(X, y)
hawks.plot_convergence()
hawks.get_feature_names_out().tolist()

# %% [markdown]
# For a file, `swarmselect select FILE --target COLUMN` does all of this, held-out estimate included.
# `swarmselect compare` sets the algorithms against each other on it. See `docs/your-data.md` and `docs/selector.md`.
