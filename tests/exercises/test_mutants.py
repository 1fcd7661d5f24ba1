"""Wrong answers that nobody wrote by hand: each solution, with one small thing changed."""

import functools

import pytest

from tests.exercises.course import EXERCISES, declared
from tests.exercises.mutants import guarded, mutants_of
from tests.exercises.oracle import (
    ARGUMENTS,
    DOES_ITS_JOB,
    answers_of,
    behaves_alike,
    can_judge,
    same_results,
)

pytestmark = pytest.mark.filterwarnings("ignore")


@functools.cache
def verdicts_on_mutants(exercise):
    """Leaves out the mutants that stop the cell before it reaches its check."""
    verdicts = {}
    for code in map(guarded, mutants_of(exercise.solution)):
        run = exercise.start()
        try:
            run.execute(code)
        except Exception:
            continue
        verdicts[code] = run.execute(exercise.check)
    return verdicts


@pytest.mark.parametrize("number", EXERCISES)
def test_a_mutant_passes_if_and_only_if_it_behaves_like_the_solution(number):
    exercise = EXERCISES[number]
    verdicts = verdicts_on_mutants(exercise)
    assert any(verdict.status == "wrong" for verdict in verdicts.values())
    if not can_judge(exercise):
        pytest.skip("Some mutants are refused. To judge each one, add this exercise to oracle.py.")
    assert behaves_alike(exercise, exercise.solution)
    for code, verdict in verdicts.items():
        assert (verdict.status == "correct") == behaves_alike(exercise, code), f"{code}\n{verdict}"


@pytest.mark.parametrize("number", sorted(set(ARGUMENTS) - set(DOES_ITS_JOB)))
def test_a_mutant_that_is_told_of_a_mistake_makes_it_on_other_inputs_too(number):
    exercise = EXERCISES[number]
    [declaration] = declared(exercise)[1].values()
    for code, verdict in verdicts_on_mutants(exercise).items():
        if named := [wrong for wrong, cause in declaration["mistakes"] if cause == verdict.remark]:
            [mutant] = answers_of(exercise, code)
            assert any(same_results(exercise, mutant, wrong) for wrong in named), (
                f"{code}\n{verdict}"
            )
