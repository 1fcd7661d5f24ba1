"""What must hold for any run of a lesson, whatever its data."""

import itertools
import re

import ipywidgets

from helpers.exercises.verdicts import Verdict
from tests.exercises.answers import RIGHT, WRONG, as_code
from tests.exercises.course import exercises_in
from tools.lesson_runner import Run
from tools.lessons import LESSONS, has_tag, read_cells


def saved_data(path):
    """The built-in images that a lesson is saved with, or None if it has no such choice."""
    cells = [cell.source for cell in read_cells(path) if has_tag(cell, "parameters")]
    found = re.match(r'DATA = "(digits|characters)"', "".join(cells))
    return found and found[1]


[PROJECT] = (path for path in LESSONS if path.stem == "16_your_project")  # it has no exercises
WITH_DATA = [path for path in LESSONS if saved_data(path)]


def name_of(path):
    return path.stem


def ends(control):
    """The two extreme values of a slider, switch or menu; for other controls, the present one."""
    if isinstance(control, ipywidgets.Checkbox):
        return [False, True]
    if hasattr(control, "options"):
        values = [each[1] if isinstance(each, tuple) else each for each in control.options]
        return [values[0], values[-1]]
    return [control.min, control.max] if hasattr(control, "max") else [control.value]


def check_controls(run):
    """Every corner of the controls gives numbers, and every control changes the picture."""
    for explorer in run.explorers:
        ranges = {name: ends(control) for name, control in explorer.controls.items()}
        ranges = {name: values for name, values in ranges.items() if values[0] != values[-1]}
        pictures = {}
        for corner in itertools.product(*ranges.values()):
            summary = explorer.move(**dict(zip(ranges, corner, strict=True)))
            assert explorer.error is None, f"{explorer.values}: {summary}"
            assert not re.search(r"\b(nan|None|inf)\b|\d\.\d{7}", summary), summary
            pictures[corner] = bytes(explorer.image.value)
        for at, (name, (low, high)) in enumerate(ranges.items()):
            pairs = [(c, (*c[:at], high, *c[at + 1 :])) for c in pictures if c[at] == low]
            assert any(pictures[a] != pictures[b] for a, b in pairs), f"{name} changes nothing"


def check_solutions(path, run):
    """Each exercise waits for an answer, and accepts the solution printed under it."""
    cells = read_cells(path)
    for at, cell in enumerate(cells):
        if has_tag(cell, "exercise"):
            assert run.shown[cell.id].status == "unattempted", cell.id
            solution = re.search(r"```python\n(.*?)```", cells[at + 2].source, re.DOTALL)[1]
            check = cell.source[cell.source.rindex("exercises.check_") :]
            verdict = run.execute(solution + check)
            assert isinstance(verdict, Verdict), cell.id
            assert verdict.status == "correct", f"{cell.id}: {verdict}"


def check_verdicts_ignore_the_data(path, run):
    """Right and wrong answers are told the same as when the lesson has loaded no data at all."""
    for exercise in exercises_in(path):
        wrong = [answer for answer, _ in WRONG.get(exercise.number, [])]
        answers = [*RIGHT.get(exercise.number, []), *wrong]
        for code in [exercise.solution, *(as_code(exercise, answer) for answer in answers)]:
            here = Run(dict(run.variables)).execute(f"{exercise.cell}\n{code}\n{exercise.check}")
            elsewhere = exercise.verdict(code)
            assert (here.status, here.remark) == (elsewhere.status, elsewhere.remark), code


def check_run(path, run):
    check_controls(run)
    check_solutions(path, run)
