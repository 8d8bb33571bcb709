"""`swarmselect apply`, and the saved choice that it reads."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from swarmselect.cli.console import tell
from swarmselect.datasets.user.files import read_grid
from swarmselect.datasets.user.grid import find_column, listed, plain
from swarmselect.files import replacing
from swarmselect.output import own_files

CHOICE_FILE = "choice.json"
REDUCED_FILES = ("reduced.csv", "reduced.tsv", "reduced.xlsx", "reduced.parquet")


@dataclass
class SavedChoice:
    selected: list[str]
    target: str
    group: str | None

    def write(self, folder: Path) -> None:
        with replacing(folder / CHOICE_FILE) as partial:
            partial.write_text(json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n", "utf-8")

    @classmethod
    def read(cls, path: Path) -> Self:
        path = path / CHOICE_FILE if path.is_dir() else path
        refusal = f"{path} is not a choice that `swarmselect select --out` saved."
        try:
            choice = cls(**json.loads(path.read_text("utf-8")))
        except (TypeError, ValueError) as error:
            raise ValueError(refusal) from error
        if not isinstance(choice.selected, list) or not choice.selected:
            raise ValueError(refusal)
        if not all(isinstance(name, str) for name in (*choice.selected, choice.target, choice.group or "")):
            raise ValueError(refusal)
        return choice


def run(saved: Path, file: Path, encoding: str | None, out: Path) -> None:
    from swarmselect.report.selection import write_reduced

    choice = SavedChoice.read(saved)
    if out.is_dir() and (out / CHOICE_FILE).exists():
        raise ValueError(f"{out} holds the result of `select`, whose table would be replaced. Give another --out.")
    grid = read_grid(file, choice.selected[0], encoding)
    columns = list(grid.cells.columns)
    present = set(map(plain, columns))
    if lacking := [name for name in choice.selected if plain(name) not in present]:
        raise ValueError(f"{file.name} lacks some of the selected columns: {listed(lacking)}.")
    kept = [find_column("selected column", name, columns) for name in choice.selected]
    for name in (choice.target, choice.group):  # new rows need not have them
        if name is not None and plain(name) in present:
            kept.append(find_column("column", name, columns))
    with own_files(out, file, REDUCED_FILES):
        reduced = write_reduced(grid, kept, out)
    tell([*grid.notes, f"Wrote {len(kept)} columns of {len(grid.cells):,} rows to {reduced}."])
