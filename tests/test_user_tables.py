"""Files as people save them give the same table as a clean one, or a message that names the cause."""

import arff
import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from swarmselect.datasets.user import files as user_files
from swarmselect.datasets.user.numbers import decimal_marks, parse_numbers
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
    "index.csv": lambda path: CLEAN.assign(patient_id=RNG.permutation(900)[:40]).to_csv(path, na_rep="N/A"),
    "money.csv": lambda path: CLEAN.assign(income=CLEAN.income.map("${:,.2f}".format, "ignore")).to_csv(
        path, index=False
    ),
    "book.xlsx": workbook,
    "table.parquet": CLEAN.to_parquet,
    "table.arff": as_arff,
}


@pytest.mark.parametrize("name", SAVED)
def test_every_form_gives_the_same_values(tmp_path, name):
    SAVED[name](tmp_path / name)
    table = load_table(tmp_path / name, "Label")
    pd.testing.assert_frame_equal(table.X, CLEAN.drop(columns="label"), check_dtype=False)
    assert table.y.tolist() == CLEAN.label.tolist() and table.classes


def test_matlab_files(tmp_path):
    X = RNG.integers(256, size=(30, 2), dtype=np.uint8)
    savemat(tmp_path / "a.mat", {"X": X, "Y": np.arange(30)[:, None] % 2})
    assert load_table(tmp_path / "a.mat", "Y").X.to_dict("list") == {"X1": X[:, 0].tolist(), "X2": X[:, 1].tolist()}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,5", "987", "1.000"], [1234.5, 987, 1000]),
        (["1,234.5", "−2", "(3)", "1e-3"], [1234.5, -2, -3, 0.001]),
        (["0,125", "1,250", "1 000,5", "1,5E+03"], [0.125, 1.25, 1000.5, 1500]),
        (["1,5-", "2"], [-1.5, 2]),
        (["50%", "0.25"], [0.5, 0.25]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    assert parse_numbers("a", cells, range(len(cells)), decimal_marks(cells)).tolist() == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("label", "lable"), "Did you mean 'lable'"),
        (TEXT.replace("yes", "no"), "only one class"),
        ("".join(TEXT.splitlines(True)[:9]), "Too few rows: 8"),
        (TEXT + "inf,1,north,no\n", "Row 42 of 'größe' is infinite"),
        (TEXT + "tall,1,north,no\n", "row 42 has 'tall'"),
        (TEXT + "1,5,1,north,no\n", "Row 42 has more cells"),
        (TEXT.replace("income", "site"), "More than one column is named 'site'"),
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
    assert table.X.day.tolist() == days.strftime(form).str.casefold().tolist()


def test_a_title_that_names_the_target_is_not_the_header(tmp_path):
    (tmp_path / "a.csv").write_text("Survey,of,label\n" + TEXT, "utf-8")
    assert list(load_table(tmp_path / "a.csv", "label").X) == ["größe", "income", "site"]


PATIENTS = np.arange(40) % 4 + 7


@pytest.mark.parametrize("name", ["patient_id", "PATIENTID", "id_patient", "subject", "Participant No."])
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
def test_a_few_patients_are_groups_however_they_are_typed(tmp_path, name, ids, suffix):
    table = load_table(saved(tmp_path, CLEAN.assign(**{name: ids}), suffix), "label")
    assert name not in table.X and pd.factorize(table.groups)[0].tolist() == (PATIENTS - 7).tolist()


def test_a_coded_category_and_an_amount_stay_features(tmp_path):
    table = load_table(saved(tmp_path, CLEAN.assign(colour_id=PATIENTS, drain_id=np.arange(40) % 20 / 8)), "label")
    assert table.groups is None and {"colour_id", "drain_id"} < set(table.X)


def test_an_id_written_once_per_block_of_rows_is_refused(tmp_path):
    path = saved(tmp_path, CLEAN.assign(patient=["" if row % 4 else row for row in range(40)]))
    with pytest.raises(ValueError, match="'patient' is empty in many rows"):
        load_table(path, "label")
