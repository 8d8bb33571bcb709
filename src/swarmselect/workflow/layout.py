"""A copy of the project's files in a user's folder, kept up to date without touching the user's work."""

import json
import shutil
from pathlib import Path

from swarmselect.files import digest, replacing, write_text
from swarmselect.project import project_files
from swarmselect.studies.lock import lock_folder

LEDGER = ".swarmselect-workflow.json"  # the checksum of each file as it was laid out
# Where the layout or the workflow writes. data/raw is not among them, since a user may fill it beforehand.
RESERVED = (
    *("Snakefile", "rules", "config", "profiles", "envs", "data/published", "data/reported", "data/README.md"),
    *("results", "tables", "figures", "notebooks", "docs"),
)
_REWRITTEN_BY_WORKFLOW = ("tables/", "docs/article.md")


def lay_out(source: Path, folder: Path) -> list[str]:
    """Copy what `folder` lacks or has in another version. Returns the files that stay as the user edited them."""
    if not (folder / LEDGER).exists():
        _claim(folder)
    with lock_folder(folder / ".snakemake"):
        before = json.loads((folder / LEDGER).read_text("utf-8"))
        wanted = {name: _checksum(source / name) for name in project_files(source)}
        present = {name: _checksum(folder / name) for name in before | wanted if (folder / name).exists()}
        changed = [name for name in present if present[name] not in (before.get(name), wanted.get(name))]
        edited = [name for name in changed if name in wanted and not name.startswith(_REWRITTEN_BY_WORKFLOW)]
        if conflicts := [name for name in edited if before.get(name) != wanted[name]]:
            raise ValueError(
                f"In {folder} you have edited files that this version of swarmselect changes too: "
                f"{', '.join(conflicts)}. Move them away and repeat your edits afterwards, or give another folder."
            )

        for name in (before | wanted).keys() - changed:
            if name not in wanted:
                (folder / name).unlink(missing_ok=True)
            elif present.get(name) != wanted[name]:
                with replacing(folder / name) as partial:
                    shutil.copyfile(source / name, partial)
        write_text(folder / LEDGER, json.dumps(wanted, indent=2) + "\n")
    return edited


def _claim(folder: Path) -> None:
    """The ledger comes first, so that a copy that was cut short can go on."""
    if taken := [name for name in RESERVED if (folder / name).exists()]:
        advice = "Run snakemake there, or give" if "Snakefile" in taken else "Give"
        raise ValueError(f"{folder} already holds {taken[0]}, which could be overwritten. {advice} another folder.")
    write_text(folder / LEDGER, "{}\n")


def _checksum(path: Path) -> str:
    return digest(path.read_bytes())
