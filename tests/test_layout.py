"""Laying the workflow out in a user's folder: again, after an upgrade, and among other files."""

import pytest

from swarmselect.files import write_text
from swarmselect.studies.lock import lock_folder
from swarmselect.workflow import layout
from swarmselect.workflow.layout import LEDGER, RESERVED, lay_out

FIRST = {"Snakefile": "1", "config/a.yaml": "1", "config/b.yaml": "1", "rules/old.smk": "1", "tables/t.csv": "1"}


def fill(folder, files):
    for name, text in files.items():
        write_text(folder / name, text)
    return folder


def content(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if not name.startswith(".")}


@pytest.fixture
def first(tmp_path):
    return fill(tmp_path / "first", FIRST | {"tables/.hidden.csv": "", "src/code.py": ""})


@pytest.fixture
def folder(first, tmp_path):
    assert lay_out(first, tmp_path / "work") == []
    return tmp_path / "work"


def test_a_second_run_touches_nothing(first, folder):
    assert content(folder) == FIRST
    stamps = [(folder / name).stat().st_mtime_ns for name in FIRST]
    assert lay_out(first, folder) == []
    assert [(folder / name).stat().st_mtime_ns for name in FIRST] == stamps


def test_edits_stay_and_a_deleted_file_comes_back(first, folder):
    edits = {"config/a.yaml": "mine", "config/mine.yaml": "mine", "tables/t.csv": "redrawn"}
    fill(folder, edits)
    (folder / "config/b.yaml").unlink()
    for _ in range(2):
        assert lay_out(first, folder) == ["config/a.yaml"]
        assert content(folder) == FIRST | edits


def test_an_upgrade_replaces_only_what_was_not_edited(folder, tmp_path):
    second = {"Snakefile": "2", "config/a.yaml": "1", "rules/new.smk": "2", "tables/t.csv": "2"}
    edits = {"config/a.yaml": "mine", "config/b.yaml": "mine", "tables/t.csv": "redrawn"}
    fill(folder, edits)
    assert lay_out(fill(tmp_path / "second", second), folder) == ["config/a.yaml"]
    assert content(folder) == second | edits


@pytest.mark.parametrize("name", ["config/a.yaml", "config/new.yaml"])
def test_an_upgrade_that_meets_an_edit_changes_nothing(folder, tmp_path, name):
    second = fill(tmp_path / "second", FIRST | {"Snakefile": "2", name: "2"})
    fill(folder, {name: "mine"})
    with pytest.raises(ValueError, match=f"changes too: {name}"):
        lay_out(second, folder)
    assert content(folder) == FIRST | {name: "mine"}
    (folder / name).unlink()
    lay_out(second, folder)
    assert content(folder) == content(second)


@pytest.mark.parametrize("name", ["Snakefile", "config/a.yaml", "figures/mine.png", "docs/report.html"])
def test_a_folder_whose_files_could_be_overwritten_is_refused(first, tmp_path, name):
    folder = fill(tmp_path / "work", {name: "mine"})
    with pytest.raises(ValueError, match="could be overwritten"):
        lay_out(first, folder)
    assert content(folder) == {name: "mine"} and not (folder / LEDGER).exists()


def test_other_files_and_data_may_be_there(first, tmp_path):
    own = {"notes.txt": "mine", "data/raw/zoo/zoo.data": "mine"}
    lay_out(first, fill(tmp_path / "work", own))
    assert content(tmp_path / "work") == FIRST | own


def test_a_copy_that_was_cut_short_goes_on(first, tmp_path, monkeypatch):
    copies = []

    def copy_two(source, target):
        if len(copies) == 2:
            raise OSError("No space left")
        copies.append(target.write_bytes(source.read_bytes()))

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(layout.shutil, "copyfile", copy_two)
        lay_out(first, tmp_path / "work")
    lay_out(first, tmp_path / "work")
    assert content(tmp_path / "work") == FIRST


def test_files_are_not_changed_under_a_running_workflow(first, folder):
    with lock_folder(folder / ".snakemake"), pytest.raises(ValueError, match="Another run"):
        lay_out(first, folder)


def test_all_of_the_real_layout_is_in_reserved_places(root, tmp_path):
    lay_out(root, tmp_path)
    files = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("[!.]*.*")]
    assert "data/published/provenance.json" in files
    assert [name for name in files if not name.startswith((*RESERVED, "."))] == []
