import pytest

from tests.exercises.answers import RIGHT, WRONG, as_code
from tests.exercises.course import EXERCISES

NO_ANSWERS = [
    "None",
    "float('nan')",
    "10**5000",
    "1j",
    "[]",
    "{'a': 1}",
    "'<b>$1 or $2</b>'",
    "[[1, 2], [3]]",
    "[[1, 2], 'ab']",
    "[np.zeros((2, 2)), np.zeros((2, 3))]",
    "np.zeros((3000, 3000), dtype=bool)",
    "np.arange(15_000)",
    "range(10**15)",
    "iter(int, 1)",  # never ends
    "(1 / 0 for _ in 'a')",
    "np.ndarray",
    "object()",
]


@pytest.mark.parametrize("number", RIGHT)
def test_right_answers_pass_however_they_are_written(number):
    for answer in RIGHT[number]:
        verdict = EXERCISES[number].verdict(as_code(EXERCISES[number], answer))
        assert verdict.status == "correct", f"{answer}\n{verdict}"


@pytest.mark.parametrize("number", WRONG)
def test_wrong_answers_are_told_the_truth(number):
    for answer, says in WRONG[number]:
        verdict = EXERCISES[number].verdict(as_code(EXERCISES[number], answer))
        assert verdict.status == "wrong", answer
        assert says in repr(verdict), answer


@pytest.mark.parametrize("number", EXERCISES)
def test_nonsense_gets_a_short_verdict(number):
    exercise = EXERCISES[number]
    start = "lambda *case: " if exercise.asks_for_function else ""
    for answer in NO_ANSWERS:
        verdict = exercise.verdict(" = ".join([*exercise.answer_names, start + answer]))
        assert verdict.status == "wrong", answer
        assert len(repr(verdict).splitlines()) < 40, answer
        assert len(verdict._repr_html_()) < 3000, answer
        assert "`" not in repr(verdict) + verdict._repr_html_(), answer
