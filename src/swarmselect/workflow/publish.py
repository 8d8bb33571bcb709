"""The steps that compare records with the published ones, and that publish them."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from swarmselect.analysis.evidence import Evidence
from swarmselect.files import write_text
from swarmselect.studies.published import Published, index_of
from swarmselect.studies.records import read_records
from swarmselect.studies.runs import RunKey

_OUTCOME = ("best", "evaluations", "subset", "point")


def compare(evidence: Evidence, published: str, output: str) -> None:
    theirs, lines = Published(Path(published)), []
    for name, study in evidence.items():
        if name not in theirs.studies or Path(study["file"]) == theirs.file(name):
            continue
        ours, before = _outcomes(Path(study["file"])), _outcomes(theirs.file(name))
        shared = [key for key in ours if key in before and ours[key]["seconds"] != before[key]["seconds"]]
        same = sum(all(ours[key].get(field) == before[key].get(field) for field in _OUTCOME) for key in shared)
        if shared:
            lines.append(f"{name}: {same:,} of {len(shared):,} new runs end exactly as the published ones do.")
        if same < len(shared):
            lines.append("  Processors differ in last digits, and a search can then take another path.")
    write_text(Path(output), "".join(f"{line}\n" for line in lines))


def _outcomes(file: Path) -> dict[RunKey, dict[str, Any]]:
    return dict(zip(index_of(file), read_records(file, ["format", *_OUTCOME, "seconds"]), strict=True))


def publish(evidence: Evidence, published: str) -> None:
    target = Published(Path(published))
    commit = ""
    if shutil.which("git"):
        commit = subprocess.run(["git", "describe", "--always", "--dirty"], capture_output=True, text=True).stdout
    for name, study in evidence.items():
        if Path(study["file"]) != target.unchecked_file(name):
            target.add(name, Path(study["file"]), study["keys"], commit.strip())
