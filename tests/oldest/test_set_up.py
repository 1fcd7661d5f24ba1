"""Lesson 00's set-up cell, in a Python that has Colab's versions and not yet the course."""

import re
import subprocess
import sys
from importlib.metadata import distributions, version
from pathlib import Path

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from packaging.requirements import Requirement

from tools.lessons import LESSONS, ROOT, read_cells, read_notebook

# Colab's own package can't be installed elsewhere. The cell uses one function of it.
STAND_IN = """
import sys, types
drive = types.SimpleNamespace(mount=lambda folder: None)
sys.modules["google.colab"] = types.SimpleNamespace(drive=drive)
"""


def set_up_cell(lesson: Path) -> str:
    [text] = [cell.source for cell in read_cells(lesson) if cell.id == "hosted"]
    [code] = re.findall(r"(?s)```python\n(.*?)```", text)
    return code


def unmet_pins() -> list[str]:
    lines = (ROOT / ".ci" / "oldest-versions.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    pins = [pin for pin in pins if pin.marker is None or pin.marker.evaluate()]
    return [
        f"{pin}, not {version(pin.name)}" for pin in pins if version(pin.name) not in pin.specifier
    ]


def test_it_is_the_same_in_both_languages_and_in_the_manual() -> None:
    code = set_up_cell(LESSONS[0])
    assert set_up_cell(ROOT / "notebooks" / "zh" / LESSONS[0].name) == code
    for page in ("docs/hosted.md", "docs/zh/hosted.md"):
        assert f"```python\n{code}```" in (ROOT / page).read_text(encoding="utf-8")


def test_it_changes_no_version_and_a_lesson_then_saves_to_the_drive(tmp_path: Path) -> None:
    assert "knn-course" not in [package.name for package in distributions()], "Run .ci/oldest"
    folder = tmp_path / "drive" / "MyDrive" / "knn-course"
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT]
    subprocess.run(build, check=True)

    lesson = read_notebook(ROOT / "notebooks" / "16_your_project.ipynb")
    set_up = set_up_cell(LESSONS[0]).replace("/content", tmp_path.as_posix())
    lesson.cells[:0] = map(new_code_cell, [STAND_IN, set_up])
    NotebookClient(lesson).execute(cwd=tmp_path)  # one kernel, with no restart

    assert unmet_pins() == []
    assert (folder / "reports" / "report.html").is_file()
