"""Where the project's own files are: the workflow, its config, and the published records and tables.

The build reads this file too, so it imports nothing from the package.
"""

from pathlib import Path

# What a wheel carries under bundled/, and `swarmselect reproduce` lays out.
PATTERNS = (
    "Snakefile",
    "rules/*.smk",
    "config/*.yaml",
    "profiles/*/config.yaml",
    "envs/environment.yaml",
    "envs/requirements.txt",
    "notebooks/source/*.py",
    "data/README.md",
    "data/published/*.*",
    "data/reported/**/*.*",
    "tables/**/*.*",
    "docs/*.md",
)


def project_files(root: Path) -> list[str]:
    """The project's files under `root`, as relative paths, without the hidden ones that editors leave."""
    found = [path.relative_to(root) for pattern in PATTERNS for path in root.glob(pattern) if path.is_file()]
    return sorted(path.as_posix() for path in found if not any(part.startswith(".") for part in path.parts))


def installed_project() -> Path:
    """The copy that a wheel carries, or the clone behind an editable install."""
    package = Path(__file__).resolve().parent
    bundled = package / "bundled"
    return bundled if bundled.is_dir() else package.parent.parent


def project_with(relative: str | Path) -> Path:
    """The nearest folder at or above the working one that has this file, or else the installed project."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / relative).exists():
            return folder
    return installed_project()
