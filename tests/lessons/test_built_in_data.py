"""Each lesson, run once on each built-in data set."""

import functools
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pytest

from tests.exercises.course import set_up
from tests.lessons.chinese import english_in
from tests.lessons.running import PROJECT, WITH_DATA, check_run, name_of, saved_data
from tools.lesson_runner import Run, run_lesson
from tools.lessons import LESSONS, read_cells
from tools.translate import edition_path

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@functools.cache
def run_once(path, data):
    """The run, and what it printed."""
    with redirect_stdout(StringIO()) as printed:
        run = run_lesson(path, DATA=data) if data else run_lesson(path)
    return run, printed.getvalue()


def check_copy_of(run, path):
    """The solutions set variables, which the other tests must not see."""
    check_run(path, Run(dict(run.variables), run.shown))


@pytest.mark.parametrize("path", LESSONS, ids=name_of)
def test_controls_and_solutions_work_as_saved(path):
    run, _ = run_once(path, saved_data(path))
    explorers = [run.shown[cell.id] for cell in read_cells(path) if cell.id.endswith("explorer")]
    assert set(explorers) <= set(run.explorers)
    check_copy_of(run, path)


@pytest.mark.parametrize("path", LESSONS, ids=name_of)
def test_the_chinese_lesson_runs_on_the_simulated_characters_and_says_nothing_in_english(path):
    run, printed = run_once(edition_path(path, "zh"), "characters" if path in WITH_DATA else None)
    assert english_in(run, printed) == []
    check_copy_of(run, edition_path(path, "zh"))


@pytest.mark.parametrize("path", [path for path in LESSONS if path != PROJECT], ids=name_of)
def test_the_homework_is_set_up_with_the_arrays_of_the_lesson(path):
    run, _ = run_once(path, saved_data(path))
    variables = set_up(path.name[:2])
    assert variables["exercises"] is run.variables["exercises"]
    for name, value in variables.items():
        if isinstance(value, np.ndarray):
            np.testing.assert_array_equal(value, run.variables[name], err_msg=name)


@pytest.mark.parametrize(("data", "falls_back"), [("digits", True), ("characters", False)])
def test_lesson_09_says_when_it_switches_to_simulated_writers(data, falls_back):
    run, printed = run_once(LESSONS[9], data)
    assert ('uses the simulated "characters"' in printed) == falls_back
    assert (run.variables["written"] is not run.variables["dataset"]) == falls_back
