"""Files as people save them give the same table as a clean one, or a message that names the cause."""

import gzip

import arff
import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from swarmselect.datasets.user import files as user_files
from swarmselect.datasets.user.numbers import NumberReader
from swarmselect.datasets.user.table import load_table

RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "größe": RNG.normal(size=40).round(2),
        "income": RNG.normal(2000, 900, 40).round(1),
        "site": RNG.choice(["north", "south, far"], 40),
        "label": ["yes", "no"] * 20,
    }
)
CLEAN.loc[3, "income"] = np.nan
TEXT = CLEAN.to_csv(index=False)


def workbook(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame([["About", "this file"]]).to_excel(book, sheet_name="Notes")
        CLEAN.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)


def as_arff(path):
    kinds = ["NUMERIC", "NUMERIC", "STRING", ["yes", "no"]]
    rows = CLEAN.astype(object).where(CLEAN.notna(), None).to_numpy().tolist()
    path.write_text(
        arff.dumps({"relation": "r", "attributes": list(zip(CLEAN, kinds, strict=True)), "data": rows}), "utf-8"
    )


SAVED = {
    "semicolons.csv": lambda path: CLEAN.to_csv(path, index=False, sep=";", decimal=",", encoding="cp1252"),
    "unicode.txt": lambda path: CLEAN.to_csv(path, index=False, sep="\t", encoding="utf-16", lineterminator="\r\n"),
    "title.CSV": lambda path: path.write_text(
        "Survey, by label,,\n\n" + TEXT.replace("yes\n", "yes\n,,,\n"), "utf-8-sig"
    ),
    "case.csv": lambda path: path.write_text(
        TEXT.replace("yes", " Yes", 3).replace("north", "NORTH ", 2).replace("north", "ｎorth.", 2), "utf-8"
    ),
    "index.csv": lambda path: CLEAN.assign(patient_id=RNG.permutation(40)).to_csv(path, na_rep="N/A"),
    "money.csv": lambda path: CLEAN.assign(income=CLEAN.income.map("${:,.2f}".format, "ignore")).to_csv(
        path, index=False
    ),
    "units.csv": lambda path: path.write_text(TEXT.replace("\n", "\nm,CHF,,(class)\n", 1), "utf-8"),
    "twice.csv": lambda path: path.write_text(TEXT + TEXT.splitlines()[0] + " \n", "utf-8"),
    "total.csv": lambda path: path.write_text(TEXT + f"{CLEAN.größe.sum()},{CLEAN.income.sum()},,All\n", "utf-8"),
    "footer.csv": lambda path: path.write_text(TEXT + "\n,,Source:,own survey\n", "utf-8"),
    "spaces.txt": lambda path: CLEAN.to_csv(path, index=False, sep=" ", na_rep="NA"),
    "from_r.tsv": lambda path: CLEAN.to_csv(path, sep="\t", index_label=False),
    **{f"a.csv.{kind}": lambda path: CLEAN.to_csv(path, index=False) for kind in ("gz", "bz2", "xz", "zip")},
    "book.xlsx": workbook,
    "table.parquet": CLEAN.to_parquet,
    "table.arff": as_arff,
}


@pytest.mark.parametrize("name", SAVED)
def test_every_form_gives_the_same_values(tmp_path, name):
    SAVED[name](tmp_path / name)
    table = load_table(tmp_path / name, "Label")
    pd.testing.assert_frame_equal(table.X.reset_index(drop=True), CLEAN.drop(columns="label"), check_dtype=False)
    assert table.y.tolist() == CLEAN.label.tolist() and table.classes


def test_matlab_files(tmp_path):
    X = RNG.integers(256, size=(30, 2), dtype=np.uint8)
    savemat(tmp_path / "a.mat", {"X": X, "Y": np.arange(30)[:, None] % 2, "names": ["a", "b"], "k": 3})
    assert load_table(tmp_path / "a.mat", "Y").X.to_dict("list") == {"X1": X[:, 0].tolist(), "X2": X[:, 1].tolist()}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,5", "987", "1.000"], [1234.5, 987, 1000]),
        (["1,234.5", "−2", "(3)", "1e-3"], [1234.5, -2, -3, 0.001]),
        (["0,125", "1,250", "1 000,5", "1,5E+03"], [0.125, 1.25, 1000.5, 1500]),
        (["1,5-", "2"], [-1.5, 2]),
        (["50%", "0.25"], [0.5, 0.25]),
        (["CHF 1'200.50", "CHF 7"], [1200.5, 7]),
        (["1,5 µg/m3", "< 0,2 µg/m3", "12µg/m3"], [1.5, 0.2, 12]),
        (["<0.35", "0.4", "7", ">100"], [0.35, 0.4, 7, 100]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert NumberReader().read("a", np.array(cells, object), np.arange(len(cells))).values.tolist() == values


@pytest.mark.parametrize("cells", [["400_1", "400_2"], ["1st", "2nd"], ["Q1", "Q2"], ["<50", ">50"], ["1", "2", "U"]])
def test_codes_are_not_numbers(cells):
    assert NumberReader(frozenset(".")).read("a", np.array(cells, object), np.arange(len(cells))) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("label", "lable"), "Did you mean 'lable'"),
        (TEXT.replace("yes", "no"), "only one class"),
        ("".join(TEXT.splitlines(True)[:9]), "Too few rows: 8"),
        (TEXT + "inf,1,north,no\n", "Row 42 of 'größe' is infinite"),
        (TEXT + "tall,1,north,no\n", "row 42 has 'tall'"),
        (TEXT + "1,5,1,north,no\n", "Row 42 has more cells"),
        (TEXT.replace("income", "label"), "More than one column is named 'label'"),
        (TEXT.replace(",north,", ',"north,', 1).replace('"south, far"', "south"), r"Row \d opens a quotation mark"),
        ("a\tlabel\n" + "950\tx\n57.616\ty\n" * 15, "Row 3 of 'a' has '57.616', which reads in two ways"),
        ("a,label\n" + "".join(f"{n}.5 {'kg' if n else 'g'},{n % 2}\n" for n in range(30)), "'a' mixes units"),
        (TEXT.replace("yes", "NA"), "Give --keep-class 'NA'"),
        (TEXT.replace("yes", "Aa").replace(",no\n", ",aa\n"), "Give --keep-class '[Aa]a'"),
        ("gene,s1,s2,s3,s4\nlabel,x,y,x,y\n" + "g,1,2,3,4\n" * 30, "Samples must be rows"),
        ("0.1,0.2,label\n" * 2 + "0.3,0.4,other\n0.5,0.1,label\n" * 15, "Add a header row"),
        ("a;label\n" + "1.234;x\n987;y\n" * 15, "Row 2 of 'a' has '1.234', which reads in two ways"),
        ("", "no table"),
        ("0.1,0.2,R\n" * 30, "Add a header row"),
    ],
)
def test_bad_files_get_one_clear_message(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=message):
        load_table(tmp_path / "a.csv", "label")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(user_files.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="the limit is"):
        load_table(tmp_path / "a.csv", "label")


@pytest.mark.parametrize(
    ("target", "classes"), [(np.arange(40) % 3, True), (np.arange(40) ** 2, False), (RNG.random(40), False)]
)
def test_the_task_follows_the_target(tmp_path, target, classes):
    CLEAN.assign(label=target).to_csv(tmp_path / "a.csv")
    assert load_table(tmp_path / "a.csv", "label").classes == classes


def saved(tmp_path, frame, suffix=".csv", **options):
    path = tmp_path / f"a{suffix}"
    frame.to_excel(path, index=False) if suffix == ".xlsx" else frame.to_csv(path, index=False, **options)
    return path


def test_a_remark_or_a_month_does_not_set_the_decimal_mark(tmp_path):
    frame = CLEAN[["label"]].assign(income=["1,296", "952"] * 20, note=["1,2", *["fine"] * 39])
    assert load_table(saved(tmp_path, frame), "label").X.income.tolist() == [1296, 952] * 20
    frame = frame.assign(income=["1.742", "952"] * 20, note=["01.2023", "11.2023"] * 20)
    with pytest.raises(ValueError, match="reads in two ways"):
        load_table(saved(tmp_path, frame, sep=";"), "label")


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d.%m.%Y", "%d %m %Y", "%m.%Y", "%b %d, %Y", "%m/%d/%y"])
def test_dates_are_categories_in_any_spelling(tmp_path, form):
    days = pd.to_datetime(["2023-01-05", "2023-02-11", "2023-11-05", "2024-01-05"] * 10)
    table = load_table(saved(tmp_path, CLEAN.assign(day=days.strftime(form))), "label")
    assert table.X.day.tolist() == days.strftime(form).tolist()


def test_a_title_that_names_the_target_is_not_the_header(tmp_path):
    (tmp_path / "a.csv").write_text("Survey,of,label\n" + TEXT, "utf-8")
    assert list(load_table(tmp_path / "a.csv", "label").X) == ["größe", "income", "site"]


PATIENTS = np.arange(40) % 4 + 7


@pytest.mark.parametrize(
    ("ids", "suffix"),
    [
        (PATIENTS, ".csv"),
        (PATIENTS + 0.5, ".csv"),
        ([f"{n:03}" if row < 20 else n for row, n in enumerate(PATIENTS)], ".csv"),
        ([str(n) if row < 20 else n for row, n in enumerate(PATIENTS)], ".xlsx"),
        (["7b" if n == 7 else n for n in PATIENTS], ".csv"),
    ],
)
def test_a_few_patients_are_groups_however_they_are_typed(tmp_path, ids, suffix):
    table = load_table(saved(tmp_path, CLEAN.assign(who=ids), suffix), "label", group="who")
    assert "who" not in table.X and pd.factorize(table.groups)[0].tolist() == (PATIENTS - 7).tolist()


@pytest.mark.parametrize(
    ("ids", "message"),
    [(["" if row % 4 else row for row in range(40)], "empty in many rows"), (range(40), "groups nothing")],
)
def test_a_group_column_that_cannot_group_is_refused(tmp_path, ids, message):
    with pytest.raises(ValueError, match=message):
        load_table(saved(tmp_path, CLEAN.assign(who=ids)), "label", group="who")


def test_a_small_archive_of_too_many_rows_is_refused(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"a,label\n" + b"1,2\n" * 300_000))
    with pytest.raises(ValueError, match="too many rows"):
        load_table(tmp_path / "a.csv.gz", "label")


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "类别"), ("cp1251", "класс")])
def test_other_encodings_need_the_option(tmp_path, encoding, name):
    path = saved(tmp_path, CLEAN[["income", "label"]].rename(columns={"label": name}), encoding=encoding)
    for wrong in (None, "utf-8"):
        with pytest.raises(ValueError, match="--encoding"):
            load_table(path, name, encoding=wrong)
    assert load_table(path, name, encoding=encoding).y.tolist() == CLEAN.label.tolist()


def test_arff_as_weka_defines_it(tmp_path):
    header = """@RELATION\tmy table % a comment
        @attribute\t'a b' integer [1,10]
        @attribute region{1, 2,3}
        @attribute day date "yyyy-MM-dd HH:mm"
        @attribute label {0,1}
        @data
    """
    rows = '1.67\t3\t"2020-01-01 10:00"\t0\n?, 1, ?, 1, {0.5} % heavy\n{0 4, 2 "2020-01-02 10:00"}\n'
    (tmp_path / "a.arff").write_text(header + rows * 10)
    table = load_table(tmp_path / "a.arff", "label")
    assert table.X.fillna(-1).head(3).to_dict("list") == {
        "a b": [1.67, -1, 4],
        "region": ["3", "1", "1"],
        "day": ["2020-01-01 10:00", "", "2020-01-02 10:00"],
    }
    assert table.y[:3].tolist() == ["0", "1", "0"] and "The rows' weights are not used." in table.notes


def test_rows_that_match_some_sums_by_chance_are_no_totals(tmp_path):
    codes = pd.DataFrame(np.random.default_rng(0).choice([-2, 0, 0, 0, 2], (40, 200))).add_prefix("g")
    assert len(load_table(saved(tmp_path, codes.assign(label=CLEAN.label)), "label").y) == 40


def test_a_parquet_index_is_a_column(tmp_path):
    CLEAN.assign(tags=[[1, 2]] * 40).set_index("site").to_parquet(tmp_path / "a.parquet")
    assert load_table(tmp_path / "a.parquet", "label").X.site.tolist() == CLEAN.site.tolist()


def test_columns_of_one_name_are_both_kept(tmp_path):
    table = load_table(saved(tmp_path, CLEAN.set_axis(["a", "a", "a (2)", "label"], axis=1)), "label")
    assert list(table.X) == ["a", "a (3)", "a (2)"]


@pytest.mark.parametrize(
    ("labels", "options", "kept"),
    [
        (["1", "2", "none", "2"], {}, ["1", "2", "none"]),
        (["1", "2", "3", "U"], {}, ["1", "2", "3", "U"]),
        (["EU", "NA", "US", "EU"], {"keep_class": ["NA"]}, ["EU", "NA", "US"]),
        (["EU", "NA", "US", "EU"], {"missing": ["NA"]}, ["EU", "US"]),
        (["AA", "Aa", "aa", "AA"], {"keep_class": ["aa"]}, ["AA", "Aa", "aa"]),
    ],
)
def test_no_class_is_lost_or_merged(tmp_path, labels, options, kept):
    table = load_table(saved(tmp_path, CLEAN.assign(label=labels * 10)), "label", **options)
    assert table.y.tolist() == [label for label in labels * 10 if label in kept]


def test_genotypes_stay_apart_and_a_blank_is_a_value(tmp_path):
    frame = CLEAN.assign(gene=["AA", "Aa", "aa", "aa"] * 10, flag=["1", ""] * 20)
    table = load_table(saved(tmp_path, frame), "label")
    assert table.X.gene.tolist() == frame.gene.tolist()
    assert table.arrays()[0][:, 2].tolist() == [1, 0] * 20


@pytest.mark.parametrize("word", ["n.d.", "-9999"])
def test_the_users_word_for_a_missing_value(tmp_path, word):
    cells = CLEAN.größe.astype(str).mask(CLEAN.index < 9, word.replace("9999", "9999.0"))
    table = load_table(saved(tmp_path, CLEAN.assign(größe=cells)), "label", missing=[word])
    assert table.X.größe.isna().tolist() == [True] * 9 + [False] * 31


def test_a_wild_regression_target_is_refused(tmp_path):
    path = saved(tmp_path, CLEAN.assign(größe=CLEAN.größe.mask(CLEAN.index == 20, -9999)))
    with pytest.raises(ValueError, match="Row 22 of 'größe' has -9999"):
        load_table(path, "größe")
    assert len(load_table(path, "größe", missing=["-9999"]).y) == 39


@pytest.mark.parametrize(
    ("values", "ordered", "classes"), [(50, True, False), (17, True, False), (17, False, True), (7, False, True)]
)
def test_whole_numbers_are_classes_only_if_their_order_means_nothing(tmp_path, values, ordered, classes):
    rng = np.random.default_rng(values)
    y = rng.integers(values, size=400)
    means = np.arange(values)[:, None] if ordered else rng.normal(0, 3, (values, 4))
    path = saved(tmp_path, pd.DataFrame(means[y] + rng.normal(size=(400, 4))).add_prefix("x").assign(y=y))
    assert load_table(path, "y").classes == classes


def test_a_few_ordered_grades_need_the_task(tmp_path):
    y = np.arange(200) % 6 + 1
    path = saved(tmp_path, pd.DataFrame({"x": y + np.random.default_rng(0).normal(0, 0.5, 200), "y": y}))
    with pytest.raises(ValueError, match="could be classes or a quantity"):
        load_table(path, "y")
    assert not load_table(path, "y", task="regression").classes
