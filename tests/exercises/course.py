"""The lessons' exercises, ready to be answered as a student would answer them."""

import functools
import inspect
import re
from dataclasses import dataclass
from unittest.mock import patch

from helpers.exercises import checking
from tools.export_homework import is_set_up
from tools.lesson_runner import Run
from tools.lessons import LESSONS, has_tag, read_cells


@dataclass(frozen=True)
class Exercise:
    number: str  # "03.2" is lesson 03, exercise 2
    cell: str  # with the `...` in it
    solution: str

    @property
    def check(self):
        return self.cell[self.cell.rindex("exercises.check_") :]

    @property
    def asks_for_function(self):
        return self.cell.startswith("def ")

    @property
    def answer_names(self):
        """The names of the variables, or of the function, that the student fills in."""
        return re.findall(r"^(?:def )?(\w+)(?:\(.*\):| = \.\.\.)$", self.cell, re.MULTILINE)

    @functools.cached_property
    def variables(self):
        run = Run(dict(set_up(self.number[:2])))
        assert run.execute(self.cell).status == "unattempted"
        return run.variables

    def start(self):
        """A fresh run that has reached the end of the exercise's cell."""
        return Run(dict(self.variables))

    def verdict(self, code):
        return self.start().execute(f"{code}\n{self.check}")


def exercises_in(path):
    cells = read_cells(path)
    places = [at for at, cell in enumerate(cells) if has_tag(cell, "exercise")]
    for count, at in enumerate(places, start=1):
        solution = re.search(r"```python\n(.*?)```", cells[at + 2].source, re.DOTALL)[1]
        yield Exercise(f"{path.name[:2]}.{count}", cells[at].source, solution)


@functools.cache
def set_up(lesson_number):
    """What the homework has before its first exercise."""
    [path] = (path for path in LESSONS if path.name.startswith(lesson_number))
    run = Run()
    for cell in filter(is_set_up, read_cells(path)):
        run.execute(cell.source)
    return run.variables


def declared(exercise):
    """A run with the solution in it, and what the check declares for each part of the answer."""
    run = exercise.start()
    run.execute(exercise.solution)
    module, declarations = run.variables["exercises"], []

    def recorder(name):
        signature = inspect.signature(getattr(checking, name))
        return lambda *args, **named: declarations.append(signature.bind(*args, **named).arguments)

    names = {"expect_number", "expect_function", "expect_rule"} & set(vars(module))
    with patch.multiple(module, **{name: recorder(name) for name in names}):
        run.execute(exercise.check)
    names = exercise.answer_names if declarations else []  # some checks are written out in full
    return run, dict(zip(names, declarations, strict=True))


EXERCISES = {exercise.number: exercise for path in LESSONS for exercise in exercises_in(path)}
