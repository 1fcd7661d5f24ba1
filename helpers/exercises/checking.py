"""The three ways to check an exercise: by a number, by the right function, or by a rule.

A check names a mistake only if the answer is what that mistake gives, on every case. If not, it
shows what it compared, and doesn't guess why they differ. It never stops the notebook.

Remarks, and the names of the values shown, have been through `say` by the time they get here.
Only a case's argument names have not: they are code.
"""

import copy
import functools
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from helpers.exercises.comparing import NOT_EXPECTED, equal, find_fault, rounded
from helpers.exercises.reading import is_number, read_as_is, read_number, unpack
from helpers.exercises.verdicts import Mistake, Unattempted, Verdict
from helpers.language import say
from helpers.text import sentences

Function = Callable[..., Any]
Case = dict[str, Any]  # the arguments of one call, by name and in order
Mistakes = Sequence[tuple[Function, str]]  # wrong functions, each with what to say about it


def exercise(check: Callable[..., str]) -> Callable[..., Verdict]:
    """Make a check out of a function that raises `Mistake`, or returns what the answer shows."""

    @functools.wraps(check)
    def judge(*answers: object, **named: object) -> Verdict:
        try:
            if any(answer is ... for answer in (*answers, *named.values())):
                raise Unattempted
            with warnings.catch_warnings(action="ignore"):  # they would bury the verdict
                return Verdict("correct", check(*answers, **named))
        except Unattempted:
            return Verdict("unattempted", say("Replace each `...` and run this cell again."))
        except Mistake as mistake:
            return Verdict("wrong", mistake.remark, mistake.shown)
        except Exception as error:
            return Verdict(
                "wrong", say("The check can't work with that answer."), {say("error"): error}
            )

    return judge


def expect_number(
    answer: object,
    right: float,
    mistakes: Iterable[tuple[float, str]],
    name: str | None = None,
) -> None:
    """Pass if the answer is the right number. A float may be rounded, but an int may not."""
    answer = unpack(answer)
    number, shown = read_number(answer), {name or say("your answer"): answer}
    if not is_number(number):
        raise Mistake(say("The answer should be one number, such as `7`, `0.2` or `1 / 3`."), shown)
    fault = find_fault([number], [unpack(right)], [([unpack(w)], cause) for w, cause in mistakes])
    if fault == say(NOT_EXPECTED):
        shown[say("expected")] = unpack(right)
    if fault:
        raise Mistake(fault, shown)


def expect_function(
    function: Function,
    right: Function,
    cases: Sequence[Case],
    mistakes: Mistakes,
    read: Function = read_as_is,
) -> None:
    """Pass if the function gives what `right` gives, on all the cases. List the smallest first."""
    expected = results_of(right, cases, read)
    returned = []
    failed: list[Case] = []
    for case, value in zip(cases, expected, strict=True):
        try:
            returned.append(call(function, case))
        except Mistake:
            if failed:  # a smaller case has gone wrong already
                raise Mistake(say(NOT_EXPECTED), failed[0]) from None
            raise
        if not rounded(read(returned[-1]), value):
            failed.append(case | {say("expected"): value, say("your result"): returned[-1]})
    wrong = ((results_of(mistake, cases, read), cause) for mistake, cause in mistakes)
    if fault := find_fault([read(result) for result in returned], expected, wrong):
        raise Mistake(fault, failed[0] if failed else cases[0] | {say("your result"): returned[0]})


def expect_rule(
    function: Function,
    rule: Callable[..., str | None],
    cases: Sequence[Case],
    mistakes: Mistakes = (),
    read: Function = read_as_is,
) -> None:
    """For a task with many right results. `rule(result, **case)` says how one breaks the task."""
    for case in cases:
        result = call(function, case)
        if fact := rule(read(result), **case):
            cause = mistake_made(function, mistakes, cases, read)
            raise Mistake(sentences(fact, cause), case | {say("your result"): result})


def mistake_made(
    function: Function, mistakes: Mistakes, cases: Sequence[Case], read: Function
) -> str | None:
    """What to say about the mistake that gives the function's results on every case, if any."""
    try:
        given = results_of(function, cases, read)
    except Mistake:
        return None
    causes = (cause for wrong, cause in mistakes if equal(given, results_of(wrong, cases, read)))
    return next(causes, None)


def results_of(function: Function, cases: Sequence[Case], read: Function) -> list:
    return [read(call(function, case)) for case in cases]


def call(function: Function, case: Case) -> Any:
    """Run a function on copies of the arguments, since it may change them."""
    if not callable(function):
        raise Mistake(say("Hand the check your function itself, without calling it."))
    try:
        result = unpack(function(*copy.deepcopy(list(case.values()))))
    except Unattempted:
        raise
    except Mistake as mistake:
        raise Mistake(mistake.remark, case) from None
    except (Exception, SystemExit) as error:
        if "'ellipsis'" in str(error):  # it computed with a `...`
            raise Unattempted from None
        raise Mistake(
            say("Your function stopped with an error."), case | {say("error"): error}
        ) from None
    if result is None:
        raise Mistake(
            say("Your function returned nothing here. It must `return` its result."), case
        )
    return result
