"""Each mistake that a check declares is named as itself, so the data tells them all apart."""

import pytest

from tests.exercises.course import declared, exercises_in
from tools.lessons import LESSONS


def changed(answer, change):
    """The number with a change made to it, or the function with that change to its results."""
    return (lambda *case: change(answer(*case))) if callable(answer) else change(answer)


def results(answer, declaration):
    if callable(answer):
        return [answer(*case.values()) for case in declaration["cases"]]
    return [answer]


def are_floats(values, low=-1e9, high=1e9):
    return all(isinstance(value, float) and low <= value <= high for value in values)


def parts_of(exercise):
    run, declarations = declared(exercise)

    def judge_of(name):
        return lambda answer: eval(exercise.check, run.variables | {name: answer})

    # A check by rule states what is wrong with the answer, and need not declare mistakes.
    return [
        (each, judge_of(name))
        for name, each in declarations.items()
        if "right" in each or "mistakes" in each
    ]


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem, scope="module")
def parts(request):
    """For each part of a lesson's exercises: its declaration, and a judge of other answers."""
    return [part for exercise in exercises_in(request.param) for part in parts_of(exercise)]


@pytest.mark.filterwarnings("ignore:overflow")
def test_each_mistake_is_named_as_it_is_and_rounded_and_in_percent(parts):
    for declaration, judge in parts:
        assert declaration["mistakes"]
        right = results(declaration["right"], declaration) if "right" in declaration else [None]
        for wrong, cause in declaration["mistakes"]:
            forms, values = [wrong], results(wrong, declaration)
            if "right" in declaration and are_floats(values) and max(map(abs, values)) > 0.005:
                forms.append(changed(wrong, lambda value: round(value, 2)))
            if are_floats(right, 0, 1) and are_floats(values, 0, 1):
                forms.append(changed(wrong, lambda value: 100 * value))
            for form in forms:
                verdict = judge(form)
                assert verdict.status == "wrong", cause
                assert verdict.remark.endswith(cause)


def test_the_right_answer_may_be_rounded_but_not_merely_near(parts):
    for declaration, judge in parts:
        right = declaration.get("right")
        if right is not None and are_floats(values := results(right, declaration)):
            for places in (2, 4):
                rounded = changed(right, lambda value, places=places: round(value, places))
                assert judge(rounded).status == "correct"
            assert judge(changed(right, lambda value: value + 0.0007)).status == "wrong"
            if are_floats(values, 0, 1):
                assert "right, but in percent" in judge(changed(right, lambda v: 100 * v)).message
