"""Students keep the notebooks that they worked in, so released lessons run on today's helpers."""

import re
import subprocess
import zipfile
from io import BytesIO

import pytest

from tests.lessons.running import check_run
from tools.lesson_runner import run_lesson
from tools.lessons import NOTEBOOKS, read_cells

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

VERSION_0_1_0 = "010cec0"
DECIMAL = re.compile(r"\d+\.\d+")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The notebooks folder as it was released."""
    if not (NOTEBOOKS.parent / ".git").exists():
        pytest.skip("a download has no Git history to take the released lessons from")
    command = ["git", "archive", "--format=zip", f"{VERSION_0_1_0}:notebooks"]
    result = subprocess.run(command, cwd=NOTEBOOKS.parent, capture_output=True)
    assert result.returncode == 0, "The history is incomplete. Run: git fetch --unshallow"
    folder = tmp_path_factory.mktemp("released")
    zipfile.ZipFile(BytesIO(result.stdout)).extractall(folder)
    return folder


@pytest.mark.parametrize("number", range(13))
def test_a_lesson_of_0_1_0_prints_its_scores_and_accepts_its_solutions(released, number, capsys):
    [path] = released.glob(f"{number:02}_*.ipynb")
    run = run_lesson(path)
    outputs = [output for cell in read_cells(path) for output in cell.get("outputs", [])]
    saved = "".join(output.text for output in outputs if output.output_type == "stream")
    assert DECIMAL.findall(capsys.readouterr().out) == DECIMAL.findall(saved)
    check_run(path, run)
