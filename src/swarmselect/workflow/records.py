"""The steps that gather, compare and publish records."""

import hashlib
import json
import shutil
import subprocess
from datetime import date
from pathlib import Path
from typing import Any

from swarmselect.files import replacing
from swarmselect.studies.published import PROVENANCE, PUBLISHED
from swarmselect.studies.records import KEY, gather, read_table


def collect(problems: list[str], algorithms: list[str], runs: int, paths: list[str], output: str) -> None:
    gather(problems, algorithms, runs, map(Path, paths), Path(output))


def compare_with_published(paths: list[str], output: str) -> None:
    lines = []
    for path in (Path(path) for path in paths if (PUBLISHED / Path(path).name).exists()):
        ours = read_table(path).to_pandas()
        both = ours.merge(
            read_table(PUBLISHED / path.name).to_pandas(), on=[*KEY, "settings"], suffixes=("", "_published")
        )
        same = (both.best == both.best_published) & (both.evaluations == both.evaluations_published)
        if len(both):
            lines.append(f"{path.stem}: {same.sum():,} of {len(both):,} runs end exactly as the published ones do.")
        if not same.all():
            lines.append(
                "  Processors differ in last digits. `git diff tables/claims.md` shows whether a verdict moved."
            )
    Path(output).write_text(
        "\n".join(lines or ["No study was rerun at the published settings, so none is compared with them."])
    )


def publish(records: dict[str, str], keys: dict[str, Any]) -> None:
    files = {}
    for path in map(Path, records.values()):
        with replacing(PUBLISHED / path.name) as partial:
            shutil.copyfile(path, partial)
        runs = read_table(path).to_pandas()
        files[path.name] = {
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "runs": len(runs),
            "keys": keys[path.stem],
            "cpu_seconds": round(runs.seconds.sum()),
            "environments": [json.loads(environment) for environment in runs.environment.unique()],
        }
    commit = subprocess.run(["git", "describe", "--always", "--dirty"], capture_output=True, text=True).stdout.strip()
    provenance = {"published": date.today().isoformat(), "from_commit": commit, "files": files}
    (PUBLISHED / PROVENANCE).write_text(json.dumps(provenance, indent=2) + "\n")
