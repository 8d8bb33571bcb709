"""`select --model`, and `apply`."""

import json
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from swarmselect.cli import app
from swarmselect.problems import heldout


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def file(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(100, 5)).round(3), columns=list("abcde"))
    frame["kind"] = rng.choice(["low", "high"], 100)
    frame["y"] = (frame.b + 2 * frame.d + 4 * (frame.kind == "high") + 0.1 * rng.normal(size=100)).round(3)
    frame.loc[::30, "b"] = np.nan
    frame.to_csv(tmp_path / "in.csv", index=False)
    return tmp_path / "in.csv"


def test_auto_says_which_model_and_the_choice_applies_to_new_rows(file, tmp_path):
    result = json.loads(run("select", file, "--target=y", "--keep=A", "--json", "--out", tmp_path / "out"))
    assert result["selected"] == ["a", "b", "d", "kind"] and result["by_importance"][-1] == "b"
    assert result["model"] == "linear" and set(result["fold_models"]) == {"linear"}
    by_model = result["heldout_score_by_model"]
    assert result["heldout_score"] == by_model["linear"] > max(by_model["knn"], by_model["boosting"])
    assert [point["size"] for point in result["tradeoff"]] == [1, 2, 3, 4, 5, 6]
    assert "gradient boosting" in (tmp_path / "out/report.html").read_text()

    (tmp_path / "new.csv").write_text("kind,e,d,B,a\nlow,1,2.50,,007\n")
    run("apply", tmp_path / "out", tmp_path / "new.csv", "--out", tmp_path / "new")
    assert (tmp_path / "new/reduced.csv").read_text() == "kind,d,B,a\nlow,2.50,,007\n"
    with pytest.raises(ValueError, match="holds the result of `select`"):
        run("apply", tmp_path / "out", tmp_path / "new.csv", "--out", tmp_path / "out")
    (tmp_path / "new.csv").write_text("kind,b,a\nlow,1,2\n")
    with pytest.raises(ValueError, match="lacks some of the selected columns: 'd'"):
        run("apply", tmp_path / "out", tmp_path / "new.csv", "--out", tmp_path / "new")


@pytest.mark.parametrize("content", ["[1]", "{", '{"selected": "ab", "target": "y", "group": null}'])
def test_apply_refuses_what_is_no_choice(file, tmp_path, content):
    (tmp_path / "choice.json").write_text(content)
    with pytest.raises(ValueError, match="is not a choice"):
        run("apply", tmp_path, file, "--out", tmp_path / "new")


def test_a_model_gets_text_and_missing_values_encoded_and_the_list_is_short(file, monkeypatch):
    monkeypatch.setattr(import_module("swarmselect.cli.select"), "MOST_LISTED", 2)
    lines = run("select", file, "--target=y", "--model=svm", "--min-features=3", "--max-evaluations=1").splitlines()
    assert "for a support vector machine" in lines[0] and {line.split()[0] for line in lines[1:3]} == {"kind", "d"}
    assert lines[3].startswith("  and ")


def test_ctrl_c_shows_the_subset_without_a_score(file, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(heldout, "_scored", interrupt)
    shown = json.loads(run("select", file, "--target=y", "--model=linear", "--json", "--jobs=1"))
    assert shown == {"selected": ["b", "d", "kind"], "interrupted": True}


@pytest.mark.parametrize("model", ["linear", "svm", "tree", "forest"])
def test_pure_noise_is_at_chance(model, tmp_path):
    """Among so many columns, a choice that had seen the held-out rows would score about as high as the search."""
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 600)).round(3)).add_prefix("x")
    frame.assign(y=np.random.default_rng(1).permutation(["p", "q"] * 30)).to_csv(tmp_path / "in.csv", index=False)
    sizes = "--min-features=6", "--max-features=6"
    result = json.loads(
        run("select", tmp_path / "in.csv", "--target=y", "--model", model, *sizes, "--json", "--jobs=1")
    )
    assert result["heldout_score"] == pytest.approx(0.5, abs=0.15)
    assert result["search_score"] > result["heldout_score"] + 0.1
