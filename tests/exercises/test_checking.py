"""The rules that all checks share, on a small exercise of their own."""

import sys
from decimal import Decimal

import numpy as np
import pytest

from helpers.exercises.checking import exercise, expect_function, expect_number
from helpers.exercises.how_sure import check_corrected_error
from helpers.exercises.start import check_setup
from helpers.exercises.verdicts import Verdict
from helpers.language import speaking
from helpers.text import width_of


@exercise
def check_inverse(inverse):
    cases = [{"n": 2}, {"n": 3}, {"n": 8}]
    expect_function(inverse, lambda n: 1 / n, cases, [(lambda n: 1 - 1 / n, "That is the rest.")])
    return "Well done."


@exercise
def check_number(answer, right, mistakes=()):
    expect_number(answer, right, mistakes)
    return "Well done."


def test_a_mistake_is_named_only_if_it_explains_every_case():
    assert check_inverse(lambda n: (n - 1) / n).remark == "That is the rest."
    assert repr(check_inverse(lambda n: min(1 - 1 / n, 0.7))).splitlines() == [
        "✗ Not yet. That differs from what was expected.",
        "n:           3",
        "expected:    0.3333333",
        "your result: 0.6666667",
    ]


def test_a_wrong_number_is_shown_beside_the_right_one_unless_its_mistake_is_named():
    assert check_number(7, 5, [(6, "Six.")]).shown == {"your answer": 7, "expected": 5}
    assert check_number(6, 5, [(6, "Six.")]).message == "Six.\nyour answer: 6"


def test_neither_of_two_mistakes_with_one_value_is_named():
    assert "expected" in check_number(6, 5, [(6, "One."), (6, "Another.")]).shown


def test_a_right_answer_passes_even_if_a_mistake_gives_it_too():
    assert check_number(0.33, 1 / 3, [(1 / 3, "By chance.")]).status == "correct"


def test_an_error_is_shown_with_its_input_unless_a_smaller_case_failed_first():
    message = check_inverse(lambda n: {2: 0.5}[n]).message
    assert message.splitlines()[1:] == ["n:     3", "error: KeyError: 3"]
    assert check_inverse(lambda n: {2: 0.4}[n]).shown == {
        "n": 2,
        "expected": 0.5,
        "your result": 0.4,
    }


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (..., "Your turn."),
        (lambda n: ..., "Your turn."),
        (lambda n: (1, [...]), "Your turn."),
        (lambda n: np.array(...), "Your turn."),
        (lambda n: ... / n, "Your turn."),
        (lambda n: np.arange(3)[0.5], "IndexError"),  # whose message speaks of an ellipsis
        (lambda n: print(1 / n), "returned nothing"),
        (lambda n: sys.exit(), "SystemExit"),
        (lambda: 0.5, "TypeError"),
        (lambda n: iter(int, 1), "far too many"),
        (lambda n: 100 / n, "right, but in percent"),
        (0.5, "without calling it"),
    ],
)
def test_an_unfinished_function_gets_a_sensible_verdict(answer, says):
    assert says in repr(check_inverse(answer))
    assert "`" not in repr(check_inverse(answer))


def test_a_function_that_changes_its_argument_is_shown_the_input_that_it_got():
    @exercise
    def check_size(size):
        expect_function(size, len, [{"items": [1, 2]}], [])

    assert check_size(lambda items: items.append(3) or len(items)).shown["items"] == [1, 2]


@pytest.mark.parametrize(
    ("right", "passing", "refused"),
    [
        (2 / 3, [0.67, 0.667, np.float32(2 / 3), Decimal("0.6667"), "⅔"], [0.7, 0.66, 0.6666, 1]),
        (5 / 8, [0.62, 0.63, "62.5 %", "5 / 8"], [0.6, 0.624, "5/0", "5 8", "not 0.625"]),
        (0.00123, [0.0012, 0.001, "1.2e-3"], [0, 0.0013]),
        (1234.5, [1200, 1230, "1,234.5"], [1000, 1233, 123450]),
        (253, [253.0, [253], "２５３"], [250, 253.01]),
    ],
)
def test_what_counts_as_the_same_number(right, passing, refused):
    assert [each for each in passing if check_number(each, right).status != "correct"] == []
    assert [each for each in refused if check_number(each, right).status != "wrong"] == []


def test_html_has_code_spans_and_keeps_the_students_text_inert():
    html = Verdict("wrong", "Use `a < b`.", {"yours": "<img src=x> $x$ `y`"})._repr_html_()
    assert "<code>a &lt; b</code>" in html
    assert html.endswith("yours: &#x27;&lt;img src=x&gt; $x$ `y`&#x27;</pre></div>")


def test_each_status_has_its_own_color_and_opening():
    boxes = [Verdict(status, "")._repr_html_() for status in ("correct", "wrong", "unattempted")]
    colors, openings = zip(*(box.split("<b>") for box in boxes), strict=True)
    assert len(set(colors)) == len(set(openings)) == 3


def test_the_set_up_check_names_a_missing_package(monkeypatch):
    assert check_setup().status == "correct"
    monkeypatch.setitem(sys.modules, "sklearn", None)
    assert check_setup().status == "wrong"
    assert "scikit-learn" in check_setup().message


def test_a_rounding_that_a_mistake_gives_too_is_neither_passed_nor_blamed():
    verdict = check_corrected_error(0.03)  # for s = 0.06, the answer is 0.033
    assert verdict.status == "wrong" and "Give more decimals" in verdict.message


def test_a_verdict_in_chinese_has_its_values_in_one_column():
    with speaking("zh"):
        assert check_number(7, 5, []).shown == {"你的答案": 7, "正确结果": 5}
        first, *lines = repr(check_inverse(lambda n: 7)).splitlines()
    assert first == "✗ 还不对。和正确结果不一样。"
    starts = [line.removesuffix(line.split()[-1]) for line in lines]
    assert len(lines) == 3 and len({(len(start), width_of(start)) for start in starts}) == 1


def test_pythons_own_error_is_quoted_as_it_is_in_chinese():
    with speaking("zh"):
        message = check_inverse(lambda n: n / 0).message
    assert "你的函数" in message and "ZeroDivisionError: division by zero" in message
