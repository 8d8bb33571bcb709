"""Puts the workflow and the published results into a distribution. src/swarmselect/project.py lists them."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleProject(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # which reads the clone's own files, so that no copy can go stale
            return
        root = Path(self.root)
        project_files = runpy.run_path(str(root / "src/swarmselect/project.py"))["project_files"]
        folder = "swarmselect/bundled/" if self.target_name == "wheel" else ""
        build_data["force_include"] |= {str(root / name): folder + name for name in project_files(root)}
