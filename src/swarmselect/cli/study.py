"""`swarmselect study`."""

import contextlib
from pathlib import Path
from typing import Any

import yaml

from swarmselect.cli.console import printable, tell
from swarmselect.experiments import Study
from swarmselect.report.section.outline import headlines


def run(file: Path, out: Path, jobs: int) -> None:
    arguments = _read(file)
    folder = out.absolute()
    with contextlib.chdir(file.parent):  # the file's paths start from its own folder
        study = Study(**arguments)
        tell(f"{name}: {note}" for name, notes in study.presentation["notes"].items() for note in notes)
        results = study.run(folder, jobs)

    print("\n".join(map(printable, headlines(results))))
    engine = "xelatex" if (out / "section.tex").read_text("utf-8").startswith("% !TEX") else "pdflatex"
    tell([f"Wrote {out / 'report.html'} and {out / 'section.tex'}. For a PDF, run `{engine} section.tex` in {out}."])


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            arguments = yaml.safe_load(stream)
    except yaml.YAMLError as error:
        raise ValueError(f"{file} is not valid YAML: {error}") from None
    if not isinstance(arguments, dict):
        raise ValueError(f"{file} must hold keys and values, beginning with algorithms and problems.")
    for required in ("algorithms", "problems"):
        if required not in arguments:
            raise ValueError(f"{file} has no {required}. Its keys are: {', '.join(map(str, arguments))}.")
    return {str(key): value for key, value in arguments.items()}
