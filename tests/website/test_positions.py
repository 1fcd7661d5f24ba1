import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Dropdown, RadioButtons, Text

from helpers.explorers.controls import choice_slider, fraction_slider, int_slider, switch
from helpers.explorers.explorer import Explorer
from helpers.plots.picture import Picture
from tools.website.positions import MOST_POSITIONS, Control, controls_of, thinned


def controls(**widgets):
    return controls_of(Explorer(Picture("empty"), lambda **_: "", **widgets))


def slider(name, values, start):
    return Control(name, name, "slider", {value: str(value) for value in values}, start)


def kept(controls, questions):
    return {each.name: list(each.choices) for each in thinned(controls, questions)}


def test_each_kind_of_control_lists_its_values_as_it_shows_them():
    found = controls(
        share=fraction_slider(0.2, 0.35, start=0.3),
        k=int_slider(1, 3, start=2),
        n=choice_slider([50, 400], 400),
        on=switch(True),
        menu=Dropdown(options=[("甲", "a"), ("乙", "b")]),
        order=RadioButtons(options=["up", "down"], value="down"),
    )
    assert [(each.label, each.kind, each.choices, each.start) for each in found] == [
        ("share", "slider", {0.2: "0.20", 0.25: "0.25", 0.3: "0.30", 0.35: "0.35"}, 0.3),
        ("k", "slider", {1: "1", 2: "2", 3: "3"}, 2),
        ("n", "slider", {50: "50", 400: "400"}, 400),
        ("on", "switch", {False: "", True: ""}, True),
        ("menu", "menu", {"a": "甲", "b": "乙"}, "a"),
        ("order", "buttons", {"up": "up", "down": "down"}, "down"),
    ]


def test_an_explorer_with_a_free_control_has_no_positions():
    assert controls(k=int_slider(1, 3, start=2), name=Text()) == []


def test_few_enough_positions_all_stay():
    few = [slider("a", range(40), 0), slider("b", range(25), 0)]
    assert thinned(few, "") == few


def test_a_slider_that_the_questions_name_is_thinned_last():
    many = [slider("a", range(100), 0), slider("b", range(33), 0)]
    assert kept(many, "Raise `a`.") == {
        "a": [*range(100)],
        "b": [0, 2, 4, 8, 12, 16, 20, 24, 28, 32],
    }


@pytest.mark.parametrize(
    ("values", "questions", "value"),
    [
        (range(5000), "Go to 1,234.", 1234),
        ([at / 2000 for at in range(2000)], "1. Set it to 0.1230, and look.", 0.123),
        ([f"unit {at}" for at in range(5000)], "Choose `unit 1234`.", "unit 1234"),
    ],
)
def test_a_value_stays_because_a_question_names_it(values, questions, value):
    many = [slider("a", values, values[0]), slider("b", range(40), 0)]
    assert value in kept(many, f"`b` {questions}")["a"]
    assert value not in kept(many, "`b`")["a"]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(2, 60), min_size=1, max_size=4), st.data())
def test_the_ends_the_start_and_named_numbers_stay_within_the_limit(sizes, data):
    starts = [data.draw(st.integers(0, size - 1)) for size in sizes]
    named = data.draw(st.integers(0, 59))
    many = [slider(f"s{'x' * at}", range(size), starts[at]) for at, size in enumerate(sizes)]
    after = thinned(many, f"Set it to {named}.")
    assert math.prod(len(each.choices) for each in after) <= MOST_POSITIONS
    for each, size, start in zip(after, sizes, starts, strict=True):
        assert {0, size - 1, start, min(named, size - 1)} <= set(each.choices)
        assert list(each.choices) == sorted(each.choices)
        assert each.is_thinned == (len(each.choices) < size)
