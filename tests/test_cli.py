import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from typer.testing import CliRunner

from swarmselect.cli import app

COMMAND = str(Path(sys.executable).with_name("swarmselect"))
HOSTILE = ["=cmd|' /C calc'!A0", "{=<script>alert(1)</script>}", "$\\frac{$ \\input{x}"]


def table(path, rows=200, names="abc", informative=True):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, 30)).round(3), columns=[*names, *(f"n{j}" for j in range(27))])
    frame["y"] = np.where(frame.iloc[:, :3].sum(axis=1) > 0 if informative else rng.random(rows) > 0.5, "p", "q")
    frame.to_csv(path, index=False, float_format="%.3f")
    return frame


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def select(path, *options):
    return json.loads(run("select", path, "--target", "y", "--json", "--model", "knn", *options))


def test_planted_columns_are_found_and_written_unchanged(tmp_path):
    table(tmp_path / "in.csv")
    result = select(tmp_path / "in.csv", "--out", tmp_path / "out")
    assert result["selected"][:3] == ["a", "b", "c"] and len(result["selected"]) < 6
    assert (result["rows"], result["features"]) == (200, 30)
    assert result["heldout_score"] > result["heldout_score_all_features"] + 0.1
    original, reduced = (pd.read_csv(tmp_path / name, dtype=str) for name in ("in.csv", "out/reduced.csv"))
    pd.testing.assert_frame_equal(reduced, original[[*result["selected"], "y"]])
    assert select(tmp_path / "in.csv", "--jobs", 1) == result


def test_pure_noise_is_at_chance(tmp_path):
    table(tmp_path / "in.csv", 400, informative=False)
    result = select(tmp_path / "in.csv", "--method", "bgwo")
    assert result["heldout_score"] == pytest.approx(0.5, abs=0.07) and result["search_score"] > 0.58


def test_groups_stay_together(tmp_path):
    frame = table(tmp_path / "in.csv", 60, informative=False)
    pd.concat([frame.assign(person=frame.index)] * 6).to_csv(tmp_path / "in.csv", index=False)
    assert select(tmp_path / "in.csv", "--group", "person")["heldout_score"] < 0.7
    assert select(tmp_path / "in.csv", "--ignore", "person", "--independent")["heldout_score"] > 0.9


def test_an_identifier_that_repeats_is_a_group_without_being_asked(tmp_path):
    frame, path = table(tmp_path / "in.csv", 60, informative=False), tmp_path / "in.csv"
    visits = pd.concat([frame.assign(patient_id=frame.index * 7)] * 6, ignore_index=True)
    visits.assign(patient_id=visits.patient_id.mask(visits.index == 5)).to_csv(path, index=False)
    result = select(path)
    assert result["group"] == "patient_id" and result["heldout_score"] < 0.7
    run("compare", path, "--target", "y", "--out", tmp_path, "--method", "sift,random", "--max-evaluations", 20)
    assert pd.read_parquet(tmp_path / "records.parquet").test_accuracy.mean() < 0.7


def test_the_rarer_class_is_the_positive_one(tmp_path):
    frame = table(tmp_path / "in.csv")
    frame.assign(y=np.where(frame.a > 0.7, "buggy", "clean")).to_csv(tmp_path / "in.csv", index=False)
    result = select(tmp_path / "in.csv", "--scoring", "f1", "--max-evaluations", 12)
    assert result["heldout_score"] > 0.85 and result["heldout_score_constant"] == 0


def test_a_rare_class_does_not_flatter_balanced_accuracy(tmp_path):
    frame, path = table(tmp_path / "in.csv", 100), tmp_path / "in.csv"
    frame.assign(y=frame.index < 3).to_csv(path, index=False)
    result = select(path, "--scoring", "balanced_accuracy")
    assert (result["heldout_score_constant"], result["folds"]) == (0.5, 3)
    shown = run("compare", path, "--target", "y", "--out", tmp_path, "--method", "sift,random", "--max-evaluations", 20)
    records = pd.read_parquet(tmp_path / "records.parquet")
    assert records.test_score.tolist() == records.test_balanced_accuracy.tolist() and records.test_score.max() < 0.6
    assert shown.splitlines()[-1].split() == ["A", "constant", "guess", "0.500"]
    frame.assign(y=frame.y.mask(frame.index == 0, "odd")).to_csv(path, index=False)
    with pytest.raises(ValueError, match="The class 'odd' has too few rows"):
        select(path, "--scoring", "balanced_accuracy")


def test_regression(tmp_path):
    table(tmp_path / "in.csv").eval("y = 100 * a + 80 * b").to_csv(tmp_path / "in.csv", index=False)
    result = select(tmp_path / "in.csv", "--max-evaluations", 40)
    assert (result["selected"], result["scoring"]) == (["a", "b"], "r2") and result["heldout_score"] > 0.9


@pytest.mark.parametrize("kind", ["tiny unit", "wild values", "blank or 1"])
def test_the_deciding_column_is_found_however_it_is_written(tmp_path, kind):
    frame = table(tmp_path / "in.csv").iloc[:, :6]
    y = frame.a > 0
    written = {
        "tiny unit": frame.a * 1e-17,
        "wild values": frame.a.mask(frame.index < 3, -9999),
        "blank or 1": y.map({True: 1}),
    }
    frame.assign(a=written[kind], y=y).to_csv(tmp_path / "in.csv", index=False)
    result = select(tmp_path / "in.csv", "--model", "knn")
    assert "a" in result["selected"] and result["heldout_score"] > 0.93


def test_hostile_names_stay_text(tmp_path):
    table(tmp_path / "in.csv", names=HOSTILE)
    run("select", tmp_path / "in.csv", "--target", "y", "--out", tmp_path)
    header = next(openpyxl.load_workbook(tmp_path / "reduced.xlsx").active.rows)
    assert [(cell.value, cell.data_type) for cell in header[:3]] == [(name, "s") for name in HOSTILE]
    page = (tmp_path / "report.html").read_text()
    assert "<script" not in page and "&lt;script&gt;alert(1)" in page and "$\\frac{$ \\input{x}" in page


def test_out_replaces_its_own_files_and_no_others(tmp_path):
    out, options = tmp_path / "out", ("--max-evaluations", 10, "--out", tmp_path / "out")
    table(tmp_path / "in.csv").to_parquet(tmp_path / "in.parquet")
    select(tmp_path / "in.csv", *options)
    (out / "reduced.R").write_text("mine")
    select(tmp_path / "in.parquet", *options)
    assert {path.name for path in out.glob("re*")} == {"reduced.R", "reduced.parquet", "report.html"}
    for name in ("report.html", "reduced.csv"):  # one edited, one never ours
        (out / name).write_text("mine")
        with pytest.raises(ValueError, match=f"{name} was not written by swarmselect"):
            select(tmp_path / "in.csv", *options)
        assert (out / name).read_text() == "mine"
        (out / name).unlink()


def test_compare_uses_equal_budgets_and_keeps_a_hostile_file_name_as_text(tmp_path):
    path = tmp_path / "=$\\x{$<i>.csv"
    table(path)
    options = "--method", "hho,bgwo", "--runs", 3, "--max-evaluations", 55
    run("compare", path, "--target", "y", "--out", tmp_path, *options)
    records = pd.read_parquet(tmp_path / "records.parquet")
    assert records.groupby("algorithm").evaluations.mean().to_dict() == {"hho": 55, "bgwo": 55, "all-features": 1}
    means = pd.read_csv(tmp_path / "tables/table_01.csv").iloc[0]
    assert pytest.approx(records.query("algorithm == 'hho'").test_accuracy.mean()) == means.HHO
    assert means["Data set"].startswith("'=") and "<i>" not in (tmp_path / "report.html").read_text()
    assert "\\x{" not in (tmp_path / "tables/table_01.tex").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv", "--target", "y"], "There is no file absent.csv."),
        (["reduced.csv", "--target", "y", "--out", "."], "would overwrite the input"),
        (["reduced.csv", "--target", "y", "--scoring", "acuracy"], "Did you mean 'accuracy'?"),
        (["reduced.csv", "--target", "y", "--ignore", "y"], "The target cannot"),
    ],
)
def test_errors_are_one_line(tmp_path, arguments, message):
    table(tmp_path / "reduced.csv")
    done = subprocess.run([COMMAND, "select", *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and message in done.stderr and len(done.stderr.splitlines()) == 1


def test_ctrl_c_stops_a_search_without_a_traceback(tmp_path):
    table(tmp_path / "in.csv", 3000)
    arguments = [COMMAND, "select", tmp_path / "in.csv", "--target=y", "--method=pso", "--max-evaluations=1000000"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=30)[1] and process.returncode == -signal.SIGINT
