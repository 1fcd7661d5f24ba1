"""The saved notebooks, read without running them."""

import re

import pytest

from tests.lessons.running import PROJECT, WITH_DATA, name_of
from tools.lessons import LESSONS, has_tag, read_cells

pytestmark = pytest.mark.parametrize("path", LESSONS, ids=name_of)


def test_each_exercise_has_a_hint_and_a_solution(path):
    cells = read_cells(path)
    exercises = [at for at, cell in enumerate(cells) if has_tag(cell, "exercise")]
    assert len(exercises) >= 3 or path == PROJECT
    for at in exercises:
        assert has_tag(cells[at + 1], "hint")
        assert has_tag(cells[at + 2], "solution")


def test_one_cell_chooses_the_data(path):
    code = [cell for cell in read_cells(path) if cell.cell_type == "code"]
    tagged = [cell for cell in code if has_tag(cell, "parameters")]
    assert [cell for cell in code if re.search("^DATA =", cell.source, re.M)] == tagged
    assert len(tagged) <= 1
    if any(re.search(r"load_(for_\w+|with_test_set|project)\(DATA", cell.source) for cell in code):
        assert path in WITH_DATA
        assert tagged[0].source.splitlines()[1].startswith("CLASSES = None")


def test_it_was_saved_by_one_run_from_the_top(path):
    counts = [cell.execution_count for cell in read_cells(path) if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


def test_nothing_needs_a_kernel_to_show_or_escapes_nbval(path):
    text = path.read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in text
    assert "nbval-" not in text.lower().replace("_", "-")
    assert "sys.path" not in text
