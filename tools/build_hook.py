"""Put the lessons in the wheel. Hatchling runs this; see pyproject.toml."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # it reads the checkout, and a copy would go stale
        root = Path(self.root)
        # Not imported: that would load the whole package, and the build has no NumPy.
        files = runpy.run_path(str(root / "helpers" / "starting" / "files.py"))
        for name in files["course_files"](root):
            target = f"helpers/{files['BUNDLE']}/{name}"
            build_data["force_include"][str(root / name)] = target
