"""Random labels score at chance however the rows depend on each other, and real signals and features survive."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes, load_iris, make_classification, make_friedman1
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, minmax_scale

from swarmselect import SwarmSelector
from swarmselect.datasets.dependence import plan_folds
from swarmselect.datasets.splits import shuffled_folds
from swarmselect.datasets.user.table import load_table


@pytest.fixture
def load(tmp_path):
    def through_a_file(frame, **options):
        frame.to_csv(tmp_path / "a.csv", index=False)
        return load_table(tmp_path / "a.csv", "y", **options)

    return through_a_file


def noise(rng, rows, columns=8):
    return pd.DataFrame(rng.normal(size=(rows, columns)).round(3)).add_prefix("x")


def held_out(table, columns, groups):
    """scikit-learn's KNN, with no selection."""
    model = make_pipeline(StandardScaler(), (KNeighborsClassifier if table.classes else KNeighborsRegressor)(3))
    folds = shuffled_folds(5, table.y, table.classes, groups, np.random.default_rng(0))
    return cross_val_score(model, table.X[columns].to_numpy(), table.y, cv=folds).mean()


def subjects(rng, classes):
    """Unequal numbers of rows per subject, who shows in only some of the columns and has a random label."""
    count, telling = rng.integers(70, 100), rng.integers(4, 9)
    who = np.repeat(np.arange(count), rng.integers(2, 9, count))
    frame = noise(rng, len(who), telling + rng.integers(0, 8))
    frame.iloc[:, :telling] = rng.normal(size=(count, telling))[who] + frame.iloc[:, :telling] * rng.uniform(0.05, 0.2)
    labels = rng.permutation(count) % 2 if classes else rng.normal(size=count)
    return frame.assign(y=labels[who]), who, list(frame.columns[:telling])


IDS = {
    "number": lambda who, rng: who + 101,
    "code": lambda who, rng: rng.choice(10**6, who.max() + 1, replace=False)[who],
    "text": lambda who, rng: [f"S{number}" for number in who],
    "suffix": lambda who, rng: [f"{number}_{row}" for row, number in enumerate(who)],
    "none": None,
}
ORDERS = {
    "runs": lambda frame, rng: frame,
    "by target": lambda frame, rng: frame.sort_values("y", kind="stable"),
    "shuffled": lambda frame, rng: frame.sample(frac=1, random_state=rng),
}


@pytest.mark.parametrize("classes", [True, False])
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("kind", IDS)
def test_random_labels_of_subjects_score_at_chance(load, kind, order, classes):
    rng = np.random.default_rng([list(IDS).index(kind), list(ORDERS).index(order), classes])
    frame, who, telling = subjects(rng, classes)
    table = load(ORDERS[order](frame.assign(k=IDS[kind](who, rng)) if IDS[kind] else frame, rng))
    assert list(table.X) == list(frame.columns.drop("y"))
    assert table.group == ("k" if kind in ("number", "code", "text") else None)
    assert held_out(table, telling, None) > (0.8 if classes else 0.6)
    assert held_out(table, telling, table.groups) < (0.7 if classes else 0.1)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("classes", [True, False])
def test_a_real_signal_survives_beside_a_leak(load, order, classes):
    rng = np.random.default_rng(1)
    frame, _, telling = subjects(rng, classes)
    table = load(ORDERS[order](frame.assign(signal=frame.y + rng.normal(0, 0.1, len(frame))), rng))
    assert held_out(table, telling, table.groups) < (0.7 if classes else 0.1)
    assert held_out(table, ["signal"], table.groups) > 0.85


@pytest.mark.parametrize("kind", ["twice", "oversampled", "jittered", "ratings"])
def test_copies_of_a_row_stay_together(load, kind):
    rng = np.random.default_rng(2)
    frame = noise(rng, 300).assign(y=np.arange(300) < 30)
    if kind == "ratings":
        frame = frame.round().clip(-2, 2)
    source = np.tile(np.arange(300), 2) if kind == "twice" else np.r_[:300, rng.integers(30, size=240)]
    source = rng.permutation(source)
    copies = frame.iloc[source].reset_index(drop=True)
    if kind == "jittered":
        copies.iloc[:, :8] += noise(rng, len(source)) / 50
    table = load(copies.reset_index())
    assert pd.Series(table.groups).groupby(source).nunique().max() == 1 and len(set(table.groups)) > 150


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shuffled", [False, True])
def test_random_walks_predict_nothing(load, seed, shuffled):
    rng = np.random.default_rng(seed)
    walks = noise(rng, 400).cumsum().rename(columns={"x0": "y"})
    walks["day"] = pd.date_range("2020-01-01", periods=400).strftime("%d/%m/%Y")
    table = load(walks.sample(frac=1, random_state=rng) if shuffled else walks)
    assert held_out(table, list(table.X), None) > 0.8 and held_out(table, list(table.X), table.groups) < 0


@pytest.mark.parametrize("kind", ["trend", "running totals", "several by date", "shuffled seconds"])
def test_other_series_predict_nothing(load, kind):
    rng = np.random.default_rng(11)
    steps, options = noise(rng, 400).rename(columns={"x0": "y"}), {}
    if kind == "several by date":
        land = list("abcde") * 80
        series = steps.groupby(np.array(land)).cumsum().assign(land=land)
    elif kind == "shuffled seconds":
        series = steps.cumsum().assign(t=1_700_000_000 + 3600 * np.arange(400)).sample(frac=1, random_state=rng)
        options = {"ignore": ["t"]}
    else:
        series = (steps + 0.3 if kind == "trend" else steps**4).cumsum()
        options = {"feature": list(steps.columns[1:])}
    table, columns = load(series, **options), list(steps.columns[1:])
    assert held_out(table, columns, None) > 0.8 and held_out(table, columns, table.groups) < 0


def test_subjects_show_in_their_categories_or_in_one_measurement(load):
    rng = np.random.default_rng(12)
    who = rng.permutation(300) % 60
    visits = noise(rng, 300, 2).assign(y=who % 2)
    categories = pd.DataFrame(rng.choice(list("abcd"), (60, 10))[who]).add_prefix("c")
    ages = pd.DataFrame(rng.integers(20, 80, (60, 3))[who]).add_prefix("age")
    for attributes in (categories, ages):
        table = load(visits.join(attributes))
        assert set(attributes) < set(table.X) and pd.Series(table.groups).groupby(who).nunique().max() == 1


def test_interpolated_rows_are_refused(load):
    rng = np.random.default_rng(13)
    frame = noise(rng, 300).assign(y=np.arange(300) < 30)
    ends, share = rng.integers(30, size=240), rng.random((240, 1))
    points = frame.drop(columns="y").to_numpy()
    made = share * points[ends] + (1 - share) * points[(ends + rng.integers(1, 4, 240)) % 30]
    with pytest.raises(ValueError, match="SMOTE"):
        load(pd.concat([frame, pd.DataFrame(made).add_prefix("x").assign(y=True)]))


def independent_tables():
    rng = np.random.default_rng(3)
    X, bits = rng.normal(size=(400, 6)), rng.integers(2, size=(400, 6))
    by_feature = X[np.argsort(X[:, 0])]
    iris, species = load_iris(return_X_y=True)
    diabetes, progress = load_diabetes(return_X_y=True)
    return {
        "xor": (X, X[:, 0] * X[:, 1] > 0, True),
        "few discrete columns": (bits, bits[:, :3].sum(axis=1) % 2, True),
        "one-hot": (np.eye(4)[rng.integers(4, size=(400, 3))].reshape(400, -1), bits[:, 0], True),
        "full factorial": (np.indices([3] * 5).reshape(5, -1).T, np.arange(243) > 100, True),
        "sorted by a feature": (np.c_[by_feature, by_feature[:, 0] + X[:, 5] / 20], by_feature[:, 0] > 0, True),
        "sorted by a quantity": (diabetes[np.argsort(progress)], np.sort(progress), False),
        "sorted by class": (iris[:140], species[:140], True),
        "clusters": (*make_classification(500, n_informative=4, random_state=0), True),
        "friedman": (*make_friedman1(500, random_state=0), False),
    }


@pytest.mark.parametrize("name", independent_tables())
def test_independent_rows_get_random_folds(name):
    assert plan_folds(*independent_tables()[name]).reasons == []


@pytest.mark.parametrize("order", ORDERS)
def test_names_and_units_change_nothing(load, order):
    rng = np.random.default_rng(4)
    frame, who, _ = subjects(rng, True)
    frame = ORDERS[order](frame.assign(k=who), rng)
    names = {"x0": "patient_id", "x1": "Index", "x2": "subject", "k": "weight"}
    first, second = load(frame), load(frame.assign(x0=frame.x0 * 1e-17, x3=frame.x3 * 1e9).rename(columns=names))
    assert [names.get(name, name) for name in first.X] == list(second.X)
    assert first.groups.tolist() == second.groups.tolist()


ROWS = np.arange(200)
COUNTERS = {
    "with gaps": np.sort(np.random.default_rng(0).choice(260, 200, replace=False)),
    "descending": 900 - ROWS,
    "starting again": np.r_[:80, :120],
    "bare dates": pd.date_range("2023-01-01", periods=200).strftime("%Y%m%d"),
    "days of batches": [f"2023-01-{1 + row // 25:02}" for row in ROWS],
}


@pytest.mark.parametrize("name", COUNTERS)
def test_a_counter_is_no_feature_unless_asked_for(load, name):
    frame = noise(np.random.default_rng(5), 200).assign(k=COUNTERS[name], y=ROWS < 80)
    assert "k" not in load(frame).X and "k" in load(frame, feature=["k"]).X


@pytest.mark.parametrize("values", [7 * ROWS + ROWS % 3, 1.7e9 + 60.5 * ROWS, ROWS // 4, 1990 + ROWS**2 // 1500])
def test_a_serial_number_that_could_be_a_measurement_stops(load, values):
    frame = noise(np.random.default_rng(6), 200).assign(k=values, y=ROWS < 80)
    with pytest.raises(ValueError, match="--feature 'k'"):
        load(frame)
    assert "k" not in load(frame.assign(y=ROWS % 2)).X


@pytest.mark.parametrize("order", ["shuffled", "sorted"])
@pytest.mark.parametrize("kind", ["age", "amount", "count", "category"])
def test_a_deciding_column_is_kept_whatever_its_name(load, kind, order):
    rng = np.random.default_rng(7)
    values = {
        "age": rng.integers(18, 90, 300),
        "amount": rng.normal(size=300).round(3),
        "count": rng.integers(8, size=300),
        "category": rng.choice(["art", "history", "maths", "physics"], 300),
    }[kind]
    frame = noise(rng, 300).assign(patient_id=values, y=values >= np.sort(values)[170])
    table = load(frame.sort_values("patient_id") if order == "sorted" else frame)
    assert "patient_id" in table.X and table.groups is None


def test_a_code_that_only_gives_the_target_away_has_two_readings(load):
    rng = np.random.default_rng(8)
    who = rng.integers(25, size=300)
    frame = noise(rng, 300).assign(k=[f"c{number}" for number in who], y=who % 2)
    with pytest.raises(ValueError, match=r"--group 'k'.*--feature 'k'"):
        load(frame)
    assert "k" in load(frame, feature=["k"]).X and len(set(load(frame, group="k").groups)) == 25


def test_the_selector_plans_its_folds_unless_given_some():
    X, y = load_diabetes(return_X_y=True)
    X, y = X[np.argsort(y)], np.sort(y)
    assert SwarmSelector(max_evaluations=30, random_state=0).fit(X, y).search_score_ > 0.3
    assert SwarmSelector(max_evaluations=30, random_state=0, cv=5).fit(X, y).search_score_ < -5

    frame = subjects(np.random.default_rng(9), True)[0].sample(frac=1, random_state=0)
    selector = SwarmSelector(max_evaluations=30, random_state=0).fit(frame.drop(columns="y"), frame.y)
    assert selector.search_score_ < 0.7 and "nearly equal" in selector.folds_


def test_the_selector_finds_a_rare_class():
    rng = np.random.default_rng(10)
    X, y = rng.normal(size=(1000, 6)), np.arange(1000) < 20
    X[y, :2] += 2.5
    selector = SwarmSelector(max_evaluations=60, random_state=0).fit(X, y)
    folds = shuffled_folds(5, y, True, None, np.random.default_rng(0))
    scaled = minmax_scale(X)[:, selector.support_]
    auc = cross_val_score(KNeighborsClassifier(), scaled, y, cv=folds, scoring="roc_auc").mean()
    assert selector.support_[:2].all() and selector.search_score_ == pytest.approx(auc)
