"""The report asks wherever a column's meaning would change the score, and seldom elsewhere."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import DataError, Table, make_report
from helpers.data.tables.roles import column_roles
from helpers.evaluation.experiment import Experiment
from helpers.language import speaking
from helpers.loading.project import BUILT_IN_TABLES


def visits(sizes=(4,) * 30, spread=0.05, seed=0):
    """Each person's label is a coin, and their rows are alike. Also, whose each row is."""
    rng, who = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    X = rng.normal(size=(len(sizes), 4))[who] + rng.normal(0, spread, (len(who), 4))
    labels = rng.permutation(np.arange(len(sizes)) % 2)[who]
    return Table(pd.DataFrame(X, columns=list("abcd")), labels), who


def independent(n=120, seed=0):
    return visits([1] * n, seed=seed)[0]


def added(table, **columns):
    return replace(table, X=table.X.assign(**columns))


def message(table, test=None):
    try:
        Experiment(table, test=test)
    except DataError as error:
        return str(error)
    return ""


def asked(table, test=None):
    """For each column in question, the settings that are offered for it."""
    found = {}
    for setting, name in re.findall(r'^  (\w+) = .*"(.+?)"\]? +#', message(table, test), re.M):
        found.setdefault(name, []).append(setting)
    return found


IDS = {
    "numbers": lambda who: who + 1,
    "scattered": lambda who: who * 7919 % 1000,
    "long": lambda who: 202401010000000001 + who,
    "words": lambda who: ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in who],
    "two spellings": lambda who: [f"P{n:03}" if at % 2 else f"p{n}" for at, n in enumerate(who)],
    "dates": lambda who: [f"{1950 + n}-03-04" for n in who],
}


@pytest.mark.parametrize("form", IDS)
@pytest.mark.parametrize("sizes", [[2] * 60, [12] * 10, [10] * 120, [60, 30, 10, 5, 5, 3, 3, 2]])
def test_repeated_ids_are_asked_about_under_any_heading(form, sizes):
    table, who = visits(sizes)
    table = added(table, x=IDS[form](who))
    assert "GROUP" in asked(table)["x"]
    for answer in ({"keep": "x"}, {"ignored": "x"}, {"group": "x"}):
        assert "x" not in asked(replace(table, **answer))


def test_ids_that_are_numbered_class_by_class_may_be_answered_as_groups():
    table, who = visits(spread=50)
    assert asked(added(table, x=who + 30 * table.labels))["x"] == ["GROUP", "KEEP", "IGNORE"]


def test_ids_that_are_part_of_a_name_or_stand_only_in_a_first_row_are_asked_about():
    table, who = visits()
    files = [f"M{n:02}_{at % 4}" for at, n in enumerate(who)]
    assert "begin alike" in message(added(table, x=files))
    assert asked(added(independent(), x=files)) == {}
    assert list(asked(added(table, x=files, who=who))) == ["who"]
    firsts = [None if at % 4 else f"P{n}" for at, n in enumerate(who)]
    assert "mostly empty" in message(added(table, patient=firsts))
    assert "one row" in make_report(replace(table, groups=files)).lines["Grouping"]


def test_ids_are_found_among_many_rows():
    table, who = visits([3] * 10_000, spread=0.001)
    assert list(asked(added(table, x=IDS["words"](who)))) == ["x"]


@pytest.mark.parametrize("form", ["scattered", "words"])
def test_ids_are_asked_about_if_only_they_are_alike(form):
    table, who = visits(spread=50)
    assert list(asked(added(table, x=IDS[form](who)))) == ["x"]


def test_the_answer_decides_the_score():
    table, who = visits()
    table = added(table, x=IDS["words"](who))
    assert make_report(replace(table, group="x")).result.accuracy < 0.75
    assert make_report(replace(table, ignored=["x"])).result.accuracy == 1


@pytest.mark.parametrize("heading", ["patient", "PatientID", "mouse_no", "患者编号", "Subject #"])
def test_a_heading_raises_a_question_but_answers_none(heading):
    ids = np.arange(120) // 4
    assert asked(added(independent(), x=ids)) == {}
    assert asked(added(independent(), **{heading: ids})) == {heading: ["GROUP", "KEEP", "IGNORE"]}
    scattered = np.arange(120) ** 3
    assert asked(added(independent(), **{heading: scattered})) == {heading: ["KEEP", "IGNORE"]}
    assert asked(added(independent(), **{heading: np.arange(120)})) == {}


@pytest.mark.parametrize("heading", ["uric acid", "patient age", "患者年龄", "WBC number"])
def test_a_measurements_heading_raises_none(heading):
    assert asked(added(independent(), **{heading: np.arange(120) % 30})) == {}


def test_a_measurement_that_predicts_well_is_no_id():
    rng = np.random.default_rng(0)
    level = np.sort(rng.integers(25, size=300))
    X = pd.DataFrame({"level": level, "b": rng.normal(size=300)})
    assert make_report(Table(X, level + rng.normal(0, 2, 300) > 12)).result.accuracy > 0.85


def test_a_group_that_joins_too_little_is_no_answer():
    table, who = visits()
    table = replace(added(table, x=IDS["words"](who)), groups=np.arange(120), group="file")
    assert list(asked(table)) == ["x"] and "'file' differs in every row" in message(table)
    assert list(asked(replace(table, groups=np.arange(120) // 2))) == ["x"]
    assert asked(replace(added(table, age=20 + who % 17), groups=who)) == {}


@pytest.mark.parametrize("form", ["numbers", "words"])
def test_people_in_both_the_data_and_the_test_set_are_asked_about(form):
    table, who = visits([2] * 300)
    table, at = added(table, x=IDS[form](who)), np.arange(600)
    data = table.subset(at % 2 == 0)
    assert asked(data) == {}
    assert "'x' has values that are in both" in message(data, table.subset(at[1:80:2]))
    assert asked(data, added(independent(40, seed=1), x=IDS[form](np.arange(40)))) == {}


@pytest.mark.parametrize(
    "column", [["no"] * 60 + ["yes"] * 60, np.linspace(0, 1, 120), [np.nan] * 60 + [1.5, 2] * 30]
)
def test_a_column_that_tells_the_label_is_asked_about(column):
    table = Table(independent().X.assign(drug=column), np.arange(120) >= 60)
    assert asked(table) == {"drug": ["KEEP", "IGNORE"]}
    assert make_report(replace(table, keep=["drug"])).result.accuracy > 0.7


@pytest.mark.parametrize("codes", [[888888], [-999], [999.9], [-9999, 9999], [1e9], [17500]])
@pytest.mark.parametrize("n_rows", [1, 35])
def test_a_number_that_wrecks_a_columns_scale_is_asked_about(codes, n_rows):
    height = np.random.default_rng(0).normal(170, 9, 120).round()
    assert asked(added(independent(), height=height)) == {}
    height[: n_rows * len(codes)] = codes * n_rows
    assert f"'height' holds {max(codes, key=abs):.10g}" in message(
        added(independent(), height=height)
    )


def test_a_long_tail_or_a_plausible_99_is_not():
    rng = np.random.default_rng(0)
    assert (
        asked(added(independent(), pay=rng.lognormal(9, 1.2, 120), pulse=[99, 80, 71, 55] * 30))
        == {}
    )


def random_walk(n=600, seed=0):
    prices = pd.DataFrame(np.random.default_rng(seed).normal(size=(n + 20, 4)).cumsum(axis=0))
    return Table(prices[:n].add_prefix("p"), (prices[0].shift(-20) > prices[0])[:n])


DAYS = pd.date_range("2020-01-01", periods=600)
TIMES = {
    "x": DAYS,
    "a1": DAYS.strftime("%d/%m/%Y"),
    "a2": DAYS.strftime("%A, %b %d, %Y"),
    "a3": DAYS.strftime("%Y%m%d").astype(int),
    "day": np.arange(600),
    "交易日期": 43831 + np.arange(600) * 7 // 5,
}


@pytest.mark.parametrize("name", TIMES)
def test_a_time_is_asked_about_where_it_matters(name):
    table = added(random_walk(), **{name: TIMES[name]})
    assert asked(table)[name][0] == "TIME" and asked(replace(table, time=name)) == {}
    assert asked(added(independent(600), **{name: TIMES[name]})) == {}


def test_a_time_that_stands_still_is_not():
    assert asked(added(visits()[0], year=2016)) == {}


def test_all_questions_come_at_once_and_their_lines_keep_earlier_answers():
    table, who = visits()
    name, height = 'the "who"', np.append(-999, np.arange(119) / 9)
    table = added(table, **{name: IDS["words"](who)}, drug=table.labels, height=height)
    lines = re.findall("^  (.*)", message(replace(table, keep=["a"], ignored=["b"])), re.M)
    assert len(lines) == 7
    exec("\n".join([lines[0], lines[4], lines[5]]), {}, pasted := {})
    assert pasted == {"GROUP": name, "IGNORE": ["b", "drug"], "KEEP": ["a", "height"]}
    with speaking("zh"):
        assert re.findall("^  (.*?) +#", message(table), re.M)[0] == lines[0].split("  ")[0]


def test_ones_own_features_do_not_settle_the_other_columns():
    table, who = visits()
    with pytest.raises(DataError, match='GROUP = "x"'):
        make_report(added(table, x=who), table.X.to_numpy())


@pytest.mark.parametrize("name", BUILT_IN_TABLES)
def test_no_built_in_table_gets_a_question(name):
    table = BUILT_IN_TABLES[name]()
    assert table.keep == () and message(table) == ""


def test_few_ordinary_tables_get_a_question():
    def ordinary(seed):
        rng, table = np.random.default_rng(seed), independent(60 + 20 * seed, seed)
        shift = table.labels + rng.normal(size=(6, len(table)))
        scales = {f"n{at}": (at * each).round() for at, each in enumerate(shift[1:], 1)}
        return added(table, **scales, town=(2 * shift[0]).round().astype(str))

    assert sum(bool(message(ordinary(seed))) for seed in range(30)) <= 6


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([8, 15, 40, 400]), st.sampled_from([0.3, 1, 2]))
def test_order_and_spelling_change_no_role_and_no_question(seed, n_people, spread):
    """The tables are full of ties, and near the limits, where a change would show."""
    rng, (table, who) = np.random.default_rng(seed), visits([3] * n_people, spread, seed)
    n, words = len(table), np.array(["m", "f", "x", "yy", "z", "w"])
    X = table.X.round().assign(row=np.arange(n), number=who // 2, who=IDS["words"](who))
    X = X.assign(town=words[(who + table.labels) % 6], sex=words[rng.integers(2, size=n)])
    X["date"] = pd.to_datetime(np.arange(n), unit="D").strftime("%Y-%m-%d")
    table = Table(X, np.where(rng.random(n) < 0.1, 2, table.labels))

    other = table.subset(rng.permutation(n))
    renamed = {name: other.X[name].map(lambda word: f"{word[::-1]}号") for name in ("who", "town")}
    X = other.X.assign(**renamed, sex=other.X["sex"].map({"m": "男", "f": "女"}))
    other = Table(X[rng.permutation(X.columns)], np.array(["c", "a", "b"])[other.labels])
    assert column_roles(other) == column_roles(table)
    assert sorted(message(other).split("\n\n")) == sorted(message(table).split("\n\n"))
