"""Students keep the notebooks that they worked in, so released lessons run on today's helpers."""

import re

import pytest

from tests.lessons.running import check_run
from tools.lesson_runner import run_lesson
from tools.lessons import read_cells

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

N_LESSONS = {"0.1.0": 13, "0.2.0": 17}
DECIMAL = re.compile(r"\d+\.\d+")


@pytest.mark.parametrize(
    ("version", "number"), [(version, at) for version, n in N_LESSONS.items() for at in range(n)]
)
def test_a_released_lesson_prints_its_scores_and_accepts_its_solutions(
    released, version, number, capsys
):
    [path] = released(version).glob(f"notebooks/{number:02}_*.ipynb")
    run = run_lesson(path)
    outputs = [output for cell in read_cells(path) for output in cell.get("outputs", [])]
    saved = "".join(output.text for output in outputs if output.output_type == "stream")
    assert DECIMAL.findall(capsys.readouterr().out) == DECIMAL.findall(saved)
    check_run(path, run)
