"""With `time`, no model learns from a row that is not earlier than all that it is tested on."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import GridSearchCV

from helpers import DataError, Table, load_table, make_report
from helpers.data.tables.dates import as_times
from helpers.evaluation import table_tuning
from helpers.evaluation.experiment import Experiment
from helpers.evaluation.report import Report
from tests.evaluation.test_questions import DAYS, added, random_walk

SEEN = []


class Witness(ClassifierMixin, BaseEstimator):
    """Notes the rows of each fit, beside those that it is then tested on."""

    def fit(self, X, y):
        self.rows_, self.classes_ = X, np.unique(y)
        return self

    def predict(self, X):
        SEEN.append((self.rows_, X))
        return np.full(len(X), self.classes_[0])


def panel(n_people=12, n_days=40, grouped=False):
    rng = np.random.default_rng(0)
    day, who = np.divmod(rng.permutation(n_people * n_days), n_people)
    X = pd.DataFrame({"day": day, "who": who, "x": rng.normal(size=len(day))})
    return Table(X, rng.integers(2, size=len(day)), who if grouped else None, time="day")


@pytest.mark.parametrize("grouped", [False, True])
def test_every_split_goes_forward_the_inner_ones_too(grouped, capsys, tmp_path):
    SEEN.clear()
    table = panel(grouped=grouped)
    experiment = Experiment(table, table.X, model=GridSearchCV(Witness(), {}, cv=3))
    assert len(experiment.holdout_curve()) == (0 if grouped else 16)
    assert experiment.leave_one_out() is None and "future" in capsys.readouterr().out
    report = Report(experiment)
    assert len(SEEN) > 3 * len(experiment.folds) >= 30
    for train, test in SEEN:
        assert train.day.max() < test.day.min()
        assert not grouped or set(train.who).isdisjoint(test.who)
    assert len(set(report.result.tested)) == len(report.result.tested) > 0.8 * len(table)
    assert "earlier 'day'" in report.methods and "stratified" not in report.methods
    assert "forward in time" in report.save(tmp_path).read_text(encoding="utf-8")


def test_k_is_chosen_forward_in_time(monkeypatch):
    table, curve, inner = panel(), table_tuning.table_curve, []
    table.keep = ("day", "who")

    def record(cells, y, splits, *settings):
        inner.extend((cells.numbers[train, 0], cells.numbers[test, 0]) for train, test in splits)
        return curve(cells, y, splits, *settings)

    monkeypatch.setattr(table_tuning, "table_curve", record)
    make_report(table)
    assert len(inner) > 50 and all(train.max() < test.min() for train, test in inner)


def test_a_random_walk_is_not_predicted_in_whatever_order_its_file_is(tmp_path):
    table = added(random_walk(), date=DAYS.strftime("%d.%m.%Y"))
    table.X.assign(up=table.labels).sample(frac=1, random_state=0).to_csv(tmp_path / "t.csv")
    forward = make_report(load_table(tmp_path / "t.csv", "up", time="date"))
    at_random = make_report(load_table(tmp_path / "t.csv", "up", ignore="date"))
    assert forward.interval.low < forward.baseline < 0.8 < at_random.result.accuracy


@pytest.mark.parametrize(("form", "n_parts"), [("{}.{}", 12), ("{}Q{}", 4), ("{}年{}月", 12)])
def test_months_and_quarters_in_a_file_are_not_read_as_numbers(tmp_path, form, n_parts):
    times = [form.format(year, part + 1) for year in range(2000, 2020) for part in range(n_parts)]
    pd.DataFrame({"t": times, "y": "a"}).to_csv(tmp_path / "t.csv", index=False)
    table = load_table(tmp_path / "t.csv", "y", time="t")
    assert (np.diff(as_times(table.X["t"])) == 1).all()


def test_the_test_set_is_predicted_from_its_past():
    SEEN.clear()
    table = panel()
    data, test = table.subset(table.X.day != 30), table.subset(table.X.day == 30)
    report = make_report(data, data.X, model=Witness(), test=test)
    assert SEEN[-1][0].day.max() == 29 and "108 rows: they are no earlier" in repr(report.lines)
    with pytest.raises(DataError, match="no earlier.*too little"):
        make_report(table.subset(table.X.day > 5), test=table.subset(table.X.day <= 5))


def test_one_moment_cannot_be_split():
    with pytest.raises(DataError, match="No row has an earlier one"):
        make_report(panel(n_people=30, n_days=1))


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y/%m/%d %H:%M", "%d.%m.%Y", "%m/%d/%Y %I:%M %p", "%d-%b-%y", "%B %d, %Y"]
    + ["%Y%m%d", "%Y-%m-%dT%H:%M:%S+08:00"],
)
def test_dates_are_ordered_as_dates(form):
    dates = pd.Series(pd.date_range("2019-11-01 09:30", periods=90, freq="31h")).sample(frac=1)
    assert as_times(dates.dt.strftime(form)).tolist() == dates.rank().tolist()


@pytest.mark.parametrize(
    "words",
    [
        ["2019年9月30日", "2019年10月1日", "2020年1月2日"],
        ["2020-01-02", "2020-01-02 09:00:00", "2020-01-02 10:00:00"],
        ["Dec-19", "Jan-20", "Feb-20"],
        ["2019Q4", "2020 Q1", "2020-Q2"],
        ["2020年1月9日 星期四", "2020年1月10日 星期五", "2020年2月1日 星期六"],
        ["1/1/2020", "2/2/2020", "1/1/2021"],
    ],
)
def test_other_ways_to_write_a_time(words):
    assert as_times(pd.Series(words[::-1])).tolist() == [3, 2, 1]


@pytest.mark.parametrize(
    ("cells", "says"),
    [
        (["1/2/2020", "2/1/2020"], "which part of '1/2/2020' is the day"),
        ([*DAYS[:9].astype(str), "2020-02-30"], "row 9 has '2020-02-30'"),
        ([1, np.nan], "row 1"),
        (["23:00", "1:00"], "row 0 has '23:00'"),
        (["12/30/68", "12/30/69"], "row 0 has '12/30/68'"),
        (["spring", "fall"], "row 0 has 'spring'"),
    ],
)
def test_a_time_that_is_missing_or_in_doubt_is_refused(cells, says):
    with pytest.raises(DataError, match=says):
        as_times(pd.Series(cells))
