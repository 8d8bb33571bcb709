"""Where the project's own files are: the workflow, its config, and the published records and tables."""

from pathlib import Path

from swarmselect.sources import PACKAGE


def installed_project() -> Path:
    """The copy that a wheel carries, or the clone behind an editable install."""
    bundled = PACKAGE / "bundled"
    return bundled if bundled.is_dir() else PACKAGE.parent.parent


def project_with(relative: str | Path) -> Path:
    """The nearest folder at or above the working one that has this file, or else the installed project."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / relative).exists():
            return folder
    return installed_project()
