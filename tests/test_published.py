"""The code and the published records cannot drift apart."""

import hashlib
import json
import shutil

import pandas as pd
import pytest
from swarmselect.analysis.audit import Audit, standings
from swarmselect.report.findings import findings
from swarmselect.report.verdicts import claims_table
from swarmselect.studies.config import PAPER_STUDIES
from swarmselect.studies.settings import Settings
from typer.testing import CliRunner

from swarmselect.analysis.results import published_results
from swarmselect.cli import app
from swarmselect.studies.runs import run_once
from swarmselect.studies.verify import DIFFERENT, DIVERGED, IDENTICAL, repeat


@pytest.fixture(scope="module")
def published(root):
    return published_results(root / "data/published")


def verify(folder, tmp_path, *options):
    arguments = ["verify", "--records", str(folder), "--data", str(tmp_path / "raw"), *options]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_every_run_is_there_in_under_25_mb(published, root):
    assert [len(published[name].searching().records) for name in PAPER_STUDIES] == [1380, 600, 3840]
    assert sum(path.stat().st_size for path in (root / "data/published").iterdir()) < 25e6


def test_a_sample_of_runs_repeats(root, tmp_path):
    result = verify(root / "data/published", tmp_path, "--sample", "1")
    assert result.exit_code == 0 and "repeat   ihho-functions" in result.stdout, result.stdout


def test_the_committed_verdicts_and_findings_follow_from_the_records(published, root):
    assert (
        claims_table({name: published[name] for name in PAPER_STUDIES}).csv()
        == (root / "tables/claims.csv").read_text()
    )
    assert findings(Audit(published)) == (root / "tables/audit/findings.md").read_text()


def test_the_standings_that_the_docs_describe(published):
    unseen = standings(Audit(published).unseen)
    assert unseen.accuracy.idxmax() == "sift" != unseen["rank"].idxmin()
    verdicts = claims_table({name: published[name] for name in PAPER_STUDIES}).frame().set_index("id").verdict
    assert verdicts[["I10", "B6", "I11", "B2"]].tolist() == ["reproduced"] * 2 + ["not reproduced"] * 2


@pytest.mark.parametrize("mend_checksum", [False, True])
def test_verify_fails_on_tampered_records(root, tmp_path, mend_checksum):
    name = "ihho-functions.parquet"
    shutil.copy(root / "data/published" / name, tmp_path)
    checksum = hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()
    records = pd.read_parquet(tmp_path / name).query("problem == 'f21'")
    records.assign(best=records.best - 0.01).to_parquet(tmp_path / name)
    checksum = hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() if mend_checksum else checksum
    (tmp_path / "provenance.json").write_text(json.dumps({"files": {name: {"sha256": checksum}}}))
    result = verify(tmp_path, tmp_path, "--sample", "1")
    assert result.exit_code == 1 and "false record" in result.stdout and ("checksum" in result.stdout) != mend_checksum


def test_another_path_is_told_apart_from_a_changed_algorithm():
    def record(**options):
        return run_once("test", "f5", "pso", 0, Settings("function", "pso", 0, "test", 20, 60, options=options))

    true, elsewhere = record(), {"environment": json.dumps({"processor": "another"})}
    nudged, changed = (record(c2=c2) | {"settings": true["settings"]} for c2 in (2 + 4e-16, 0.3))
    outcomes = [
        repeat(case, None).outcome for case in (true | elsewhere, nudged | elsewhere, nudged, changed | elsewhere)
    ]
    assert outcomes == [IDENTICAL, DIVERGED, DIFFERENT, DIFFERENT]


def test_one_claim_can_be_shown(root, tmp_path):
    row = pd.read_csv(root / "tables/claims.csv").set_index("id").loc["I11"]
    shown = verify(root / "data/published", tmp_path, "--claim", "i11").stdout
    assert f"Ours: {row.ours}.\nVerdict: {row.verdict}." in shown and "Rule: " in shown and "seed" in shown
