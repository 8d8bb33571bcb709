"""The step that writes the experiments section of a user's own study."""

import shutil
from pathlib import Path

from swarmselect.analysis.evidence import Evidence
from swarmselect.analysis.results import load_results
from swarmselect.report.section.files import SECTION_FILES, write_section


def section(evidence: Evidence, folder: str) -> None:
    [study], [results] = evidence.values(), load_results(evidence).values()
    for pattern in SECTION_FILES:
        for stale in Path(folder).glob(pattern):
            stale.unlink()
    write_section(results, Path(folder))
    shutil.copyfile(study["file"], Path(folder, "records.parquet"))
