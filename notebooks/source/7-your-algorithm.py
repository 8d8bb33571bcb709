# %% [markdown]
# # Your own algorithm, up to a paper's experiments section
#
# An algorithm is a generator. It proposes points to `search.evaluate`, and yields its best record and its population
# once per iteration. This one samples around the best point, ever more closely. It also pulls each sample a little
# towards the origin, as some published swarms do. We will see whether the report notices.

# %%
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
from IPython.display import Image, Markdown
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine

from swarmselect import Study
from swarmselect.optimizers.search import Best


def climber(search, *, step: float = 0.2, pull: float = 0.1):
    X = search.uniform()
    best = Best(X[0])
    for t in search.iterations():
        best.update(X, search.evaluate(X))
        yield best, X
        radius = step * (1 - search.progress(t)) ** 3 * (search.high - search.low)
        shrink = 1 - pull * search.rng.random((search.population, 1))
        X = search.clip(shrink * best.x + radius * search.rng.standard_normal(search.shape))


# %% [markdown]
# ## On CEC 2022
#
# The first algorithm is the proposed one. The runs and the budget are small here, so that this takes seconds. The
# competition asks for 30 runs of 200,000 evaluations. The suite and L-SHADE come with the extra `suites`. Without it,
# three classic functions and differential evolution take their places.

# %%
scratch = tempfile.TemporaryDirectory()
out = Path(scratch.name)
if find_spec("minionpy"):
    algorithms, problems = [climber, "hho", "lshade"], ["cec2022"]
else:
    algorithms, problems = [climber, "hho", "de"], ["f5", "f8", "f12"]
results = Study(algorithms, problems, runs=8, max_evaluations=3000).run(out / "cec", progress=False)
Markdown((out / "cec/tables/table_02.md").read_text("utf-8"))

# %%
Image(out / "cec/figures/figure_02.png", width=760)

# %% [markdown]
# `section.tex` has these, with the rank tests, effect sizes, box plots and a critical-difference diagram, and compiles
# with `pdflatex section.tex`. `report.html` has the same.

# %%
sorted(path.name for path in (out / "cec").iterdir() if not path.name.startswith("."))

# %% [markdown]
# ## On the classic functions
#
# Their optima lie at or near the origin. The study repeats the test with the optima moved, without being asked to.

# %%
Study(algorithms, ["f1", "f3", "f10"], runs=8, max_evaluations=20_000).run(out / "classic", progress=False)
Markdown((out / "classic/tables/table_06.md").read_text("utf-8"))

# %% [markdown]
# ## On data
#
# The same function selects features: a coordinate above 0.5 keeps its column. Registered data sets go by name, as in
# `"sonar"`. Here we use files, one of them with a regression target. The scores come from rows that no search saw.

# %%
tables = []
for name, load in {"wine": load_wine, "cancer": load_breast_cancer, "diabetes": load_diabetes}.items():
    load(as_frame=True).frame.to_csv(out / f"{name}.csv", index=False)
    tables.append({"path": out / f"{name}.csv", "target": "target"})
study = Study([climber, "bhgso-v", "ga"], tables, runs=10, population=10, max_evaluations=100)
study.run(out / "data", progress=False)
statistics = pd.read_csv(out / "data/tables/statistics.csv")
held_out = statistics[statistics.measure.str.startswith("test_")]
held_out[["problem", "algorithm", "measure", "mean", "std", "p", "mark"]].round(3)

# %% [markdown]
# From a shell, the same is `swarmselect study study.yaml --out out`, with the algorithm in a file of its own.
# `docs/studies.md` lists the suites, models and protocols.
