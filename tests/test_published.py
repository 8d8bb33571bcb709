"""The code, the published records and what is said of them cannot drift apart."""

import hashlib
import json
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from typer.testing import CliRunner

from swarmselect.analysis.results import published_results
from swarmselect.cli import app
from swarmselect.papers.article.text import Article
from swarmselect.papers.audit.evidence import standings
from swarmselect.papers.claims import CLAIMS, judge
from swarmselect.papers.outline import AUDIT_STUDIES, GRIDS, PAPER_STUDIES
from swarmselect.papers.verdicts import claims_table, tally
from swarmselect.problems.data import Shelf
from swarmselect.studies.published import Altered
from swarmselect.studies.study import Study
from swarmselect.studies.verify import DIFFERENT, DIVERGED, IDENTICAL, repeat
from swarmselect.workflow.plan import Plan

pytestmark = pytest.mark.xdist_group("published")
# The files of version 0.1.0, which are in format 1, and the starts of their checksums.
FORMAT_1 = {
    "ihho-functions": "55b1f2305f48",
    "ihho-selection": "cb7287e8c0d9",
    "bhgso": "e71ca13cb448",
    "heldout": "d1b39c49709c",
}


@pytest.fixture(scope="module")
def published(root):
    return published_results(root / "data/published")


@pytest.fixture(scope="module")
def article(published, root):
    return Article(published, root / "data/reported")


@pytest.fixture
def project(root, tmp_path, monkeypatch):
    """A copy to work in."""
    for name in ("data/published", "data/reported", "tables"):
        shutil.copytree(root / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def verify(*options):
    return CliRunner().invoke(app, ["verify", "--sample", "1", *options], catch_exceptions=False)


def tamper(project, study, edit, mend_checksum):
    file, provenance = project / f"data/published/{study}.parquet", project / "data/published/provenance.json"
    edit(pd.read_parquet(file)).to_parquet(file)
    entry = json.loads(provenance.read_text())["files"][file.name]
    if mend_checksum:
        entry["sha256"] = hashlib.sha256(file.read_bytes()).hexdigest()
    provenance.write_text(json.dumps({"files": {file.name: entry}}))


def favour_ihho(records):
    return records.assign(error=records.error.where(records.algorithm != "ihho", -1.0))


def test_every_run_of_the_config_is_published_in_under_30_mb(root):
    plan = Plan({})
    assert all(map(plan.is_as_published, (*PAPER_STUDIES, *AUDIT_STUDIES, *GRIDS)))
    assert sum(path.stat().st_size for path in (root / "data/published").iterdir()) < 30e6


def test_the_released_records_open_and_verify_and_only_a_false_table_fails(published, project):
    for study, checksum in FORMAT_1.items():
        assert hashlib.sha256((project / f"data/published/{study}.parquet").read_bytes()).hexdigest()[:12] == checksum
        assert set(published[study].records["format"]) == {1}
    table = project / "tables/bhgso/table_06.md"
    table.write_text(table.read_text().replace("0.7", "0.9", 1))
    result = verify()
    failures = [line for line in result.stdout.splitlines() if line.startswith(DIFFERENT)]
    assert failures == ["DIFFERENT  tables/bhgso/table_06.md: it does not follow from the records"]
    assert result.exit_code == 1 and "repeat   ihho-functions" in result.stdout


def test_the_article_follows_from_the_records(article, root):
    assert article.left_out == [] and article.text == (root / "docs/article.md").read_text()
    assert 4 <= (root / "docs/article.pdf").read_bytes().count(b"/Type/Page/") <= 10


def test_the_readme_and_the_docs_say_what_was_found(article, root):
    facts, readme = article.facts, " ".join((root / "README.md").read_text().split())
    assert " ".join(tally(facts.claims).markdown().partition("\n\n")[2].split()) in readme
    assert f"{sum(map(len, facts.grids.values()))} readings" in readme
    assert facts.are("reproduced", "I10") and facts.are("partly", "I14") and facts.are("not reproduced", "I5")
    assert len(facts.with_verdict("depends on the reading", "BHGSO")) == 12
    assert facts.holding("B4", "accuracy on private test rows")[0] == 0 < facts.holding("B4")[0]
    unseen = standings(facts.audit.unseen)
    assert unseen.accuracy.idxmax() == "sift" != unseen["rank"].idxmin()


def test_nothing_reads_altered_records(project):
    tamper(project, "ihho-functions", favour_ihho, mend_checksum=False)
    for read in (
        lambda: published_results()["ihho-functions"],
        lambda: Plan({}, ["redraw"]),
        lambda: verify("--claim", "I5"),
    ):
        with pytest.raises(Altered, match=r"ihho-functions\.parquet"):
            read()
    result = verify("--records", "data/published")
    assert result.exit_code == 1 and "its checksum is not the published one" in result.stdout


def test_a_claims_own_runs_are_rescored(project):
    tamper(project, "ihho-functions", favour_ihho, mend_checksum=True)
    result = verify("--claim", "I5", "--records", "data/published")
    assert result.exit_code == 1 and "Main reading: reproduced" in result.stdout and "false record" in result.stdout


def test_one_claim_is_shown_and_checked_against_its_committed_row(project):
    claims = project / "tables/claims.csv"
    row = pd.read_csv(claims).set_index("id").loc["I13"]
    result = verify("--claim", "i13")
    assert (
        result.exit_code == 0 and f"Ours: {row.ours}." in result.stdout and f"Verdict: {row.verdict}." in result.stdout
    )
    claims.write_text(claims.read_text().replace(row.verdict, "reproduced"))
    assert verify("--claim", "i13").exit_code == 1


def test_tables_that_a_rerun_rewrote_are_checked_against_that_rerun(published, project):
    results = published["ihho-functions"]
    rerun = replace(results, records=results.records.assign(seconds=9.0))  # times differ in every rerun
    (project / "tables/claims.csv").write_text(claims_table(judge({"ihho-functions": rerun}, [CLAIMS["I7"]])).csv())
    assert verify("--claim", "I7").exit_code == 1
    (project / "results/records").mkdir(parents=True)
    rerun.records.to_parquet(project / "results/records/ihho-functions.parquet")
    assert verify("--claim", "I7").exit_code == 0


def test_another_path_is_told_apart_from_a_changed_algorithm():
    def record(**options):
        return (
            Study(["pso"], ["f5"], name="test", population=20, iterations=60, options={"pso": options})
            .runs[0]
            .perform("test")
        )

    true, elsewhere = record(), {"environment": json.dumps({"processor": "another"})}
    nudged, changed = (record(c2=c2) | {"settings": true["settings"]} for c2 in (2 + 4e-16, 0.3))
    cases = (true | elsewhere, nudged | elsewhere, nudged, changed | elsewhere)
    assert [repeat(case, Shelf()).outcome for case in cases] == [IDENTICAL, DIVERGED, DIFFERENT, DIFFERENT]


def test_a_long_run_may_take_another_path_before_its_second_recorded_point():
    record = Study(["pso"], ["f5"], name="test", population=5, iterations=1500).runs[0].perform("test")
    first, second, *rest = record["curve"]
    record["environment"] = json.dumps({"processor": "another"})
    assert repeat(record | {"curve": [first, second + 1, *rest]}, Shelf()).outcome == DIVERGED
    assert repeat(record | {"curve": [first + 1, second, *rest]}, Shelf()).outcome == DIFFERENT
