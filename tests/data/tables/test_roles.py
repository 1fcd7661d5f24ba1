import numpy as np
import pandas as pd
import pytest

from helpers import Table
from helpers.data.tables.roles import column_roles, likely_group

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
        ("x", AT % 40 + 1, "row numbers"),
        ("x", AT // 4 + 1, "row numbers"),
        ("x", np.cumsum(RNG.integers(1, 900, N)), "row numbers"),
        ("x", RNG.permutation(200)[:N], "row numbers"),
        ("x", np.where(AT == 5, np.nan, AT), "row numbers"),
        ("record", np.append(RNG.permutation(N - 1), 7), "row numbers"),
        ("sampleid", RNG.integers(10**6, size=N), "row numbers"),
        ("PatientID", RNG.integers(10**6, size=N), "names or ids"),
        ("学号", RNG.integers(10**9, size=N), "names or ids"),
        ("subject#", RNG.integers(30, size=N), "names or ids"),
        ("x", [f"n{at}" for at in AT], "text that seldom repeats"),
        ("x", [f"p{at // 8}" for at in AT], "names or ids"),
        ("Unnamed: 0", RNG.normal(size=N), "no column name"),
        ("x", [f"2026-01-{at % 9 + 1:02}" for at in AT], "dates or times"),
        ("x", [f"{at % 9 + 1}-Mar-26" for at in AT], "dates or times"),
        ("x", pd.to_datetime(AT % 5, unit="D"), "dates or times"),
        ("Date seen", 46000 + AT % 9, "dates or times"),
        (
            "x",
            [f"It was seen again on day {at}" if at % 9 == 0 else None for at in AT],
            "free text",
        ),
        ("备注", WORDS[AT % 3], "free text"),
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


@pytest.mark.parametrize(
    ("name", "values", "is_group"),
    [
        ("x", [f"p{at // 8}" for at in AT], True),
        ("x", AT // 4 + 1, True),
        ("patient", AT % 12, True),
        ("patient", AT, False),
        ("name", LABELS, False),  # one to each class: no class could be both learned and tested
        ("ID", RNG.integers(30, size=N), True),
        ("Maus", 1001 + 3 * (AT // 4), True),
        ("VP", RNG.permutation(900)[AT // 4], True),
        ("age", (AT // 3 + RNG.integers(3, size=N))[AT ^ 1], False),
        ("subject", WORDS[AT % 3], False),
        ("pressure", [f"{at}/80" for at in RNG.integers(60, size=N)], False),
    ],
)
def test_repeated_names_may_be_groups(name, values, is_group):
    table = table_with(name, values)
    table.X["other"] = AT % 7 + AT / 1000
    assert likely_group(table, column_roles(table)) == (name if is_group else None)
