import numpy as np
import pandas as pd
import pytest

from helpers import Table
from helpers.data.tables.roles import column_roles

N = 120
AT = np.arange(N)
LABELS = np.repeat(["a", "b", "c"], 40)
RNG = np.random.default_rng(0)
WORDS = np.array(["red", "green", "blue"])


def table_with(name, values, **options):
    return Table(pd.DataFrame({name: values}), LABELS, **options)


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("x", AT, "row numbers"),
        ("x", AT[::-1], "row numbers"),
        ("x", RNG.permutation(200)[:N], "row numbers"),
        ("x", np.where(AT == 5, np.nan, AT), "row numbers"),
        ("record", np.append(RNG.permutation(N - 1), 7), "row numbers"),
        ("x", [f"n{at}" for at in AT], "text that seldom repeats"),
        ("x", [f"2026-01-{at % 9 + 1:02}" for at in AT], "dates or times"),
        ("x", [f"{at % 9 + 1}-Mar-26" for at in AT], "dates or times"),
        ("x", pd.to_datetime(AT % 5, unit="D"), "dates or times"),
        ("x", 20260101 + AT % 9, "dates or times"),
        (
            "x",
            [f"Seen on day {at}" if at % 9 == 0 else None for at in AT],
            "text that seldom repeats",
        ),
        ("x", np.ones(N), "the same in every row"),
        ("x", np.full(N, np.nan), "empty"),
    ],
)
def test_what_describes_the_file_is_no_feature_unless_it_is_kept(name, values, reason):
    assert column_roles(table_with(name, values))[name] == (False, reason)
    has_content = reason not in ("empty", "the same in every row")
    assert column_roles(table_with(name, values, keep=(name,)))[name].is_used == has_content


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("age", np.sort(RNG.integers(18, 80, N)), "numbers"),
        ("income", RNG.integers(10**4, 10**6, N), "numbers"),
        ("age", 18 + AT // 4, "numbers"),
        ("depth", np.sort(np.append(RNG.integers(10**5, size=N - 2), [7, 7])), "numbers"),
        ("WBC number", RNG.integers(4000, 12000, N), "numbers"),
        ("Minutes on phone", RNG.integers(90, size=N), "numbers"),
        ("job", np.array(list("abcdefghijkl"))[AT // 40 * 4 + AT % 4], "categories"),
        ("visit", AT % 5 + 1, "numbers"),
        ("body mass index", RNG.normal(25, 3, N), "numbers"),
        ("number of children", RNG.integers(5, size=N), "numbers"),
        ("uric acid", RNG.integers(200, 500, N), "numbers"),
        ("smokes", AT % 3 == 0, "numbers"),
        ("student", np.where(AT % 3, "yes", "no"), "categories"),
        ("ticked", np.where(AT % 3, "x", None), "categories"),
        ("answer", np.where(AT % 3, "Neither agree nor disagree at all", "Agree"), "categories"),
        ("town", [f"t{at}" for at in RNG.integers(15, size=N)], "categories"),
    ],
)
def test_measurements_and_categories_are_features(name, values, reason):
    assert column_roles(table_with(name, values))[name] == (True, reason)


@pytest.mark.parametrize("name", ["x", "PatientID", "学号", "备注", "date", "Unnamed: 0"])
@pytest.mark.parametrize(
    "values", [AT, AT // 4, np.sort(RNG.integers(10**6, size=N)), WORDS[AT % 3]]
)
def test_neither_a_heading_nor_the_order_of_the_rows_decides_a_role(name, values):
    shuffled = table_with("y", RNG.permutation(values))
    assert column_roles(table_with(name, values))[name] == column_roles(shuffled)["y"]


def test_the_columns_of_the_groups_and_the_time_are_no_features():
    assert not column_roles(table_with("x", AT // 4, groups=AT // 4))["x"].is_used
    assert not column_roles(table_with("x", AT // 4, time="x"))["x"].is_used
    table = table_with("x", AT // 4 * 1.0, group="x")
    assert table.groups[4] == "1" and not column_roles(table)["x"].is_used
