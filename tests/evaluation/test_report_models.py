"""Any scikit-learn model gets whole groups and a seed, however deep in it they are needed."""

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, StackingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import DataError, Dataset, Table, TunedKNN, make_report
from tests.evaluation.test_questions import added, independent, visits

DISTANCES = []


class Witness(KNeighborsClassifier):
    """Notes how near the rows that it is asked about lie to those that it has learned."""

    def predict_proba(self, X):
        DISTANCES.append(self.kneighbors(X, 1)[0].min())
        return super().predict_proba(X)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def search(model=None, cv=3):
    return GridSearchCV(model or Witness(1), {}, cv=cv)


def people():
    table, who = visits(spread=1e-4)
    return Table(table.X, table.labels, who)


MODELS = {
    "search": search(),
    "leave-one-out": search(cv=LeaveOneOut()),
    "in a pipeline": make_pipeline(StandardScaler(), search()),
    "calibrated": CalibratedClassifierCV(Witness(1)),
    "stacked": StackingClassifier([("a", Witness(1))]),
    "stacked search": StackingClassifier([("a", make_pipeline(StandardScaler(), search()))], cv=2),
    "searched stack": search(StackingClassifier([("a", Witness(1))], cv=2)),
    "one against the rest": OneVsRestClassifier(search()),
}


@pytest.mark.parametrize("name", MODELS)
def test_no_inner_loop_parts_a_group(name):
    DISTANCES.clear()
    before, report = repr(MODELS[name]), make_report(people(), model=MODELS[name])
    assert len(DISTANCES) > 30 and min(DISTANCES) > 0.01
    assert "inner splits followed" in report.methods and "LeaveOneOut" not in report.methods
    assert repr(MODELS[name]) == before


def test_nor_a_writer():
    DISTANCES.clear()
    table = people().subset(np.argsort(people().labels, kind="stable"))
    data = Dataset([np.zeros((1, 1), np.uint8)] * len(table), table.labels, table.groups)
    make_report(data, table.X, model=MODELS["stacked search"])
    assert len(DISTANCES) > 30 and min(DISTANCES) > 0.01
    assert "inner splits followed" in make_report(data, table.X, model=TunedKNN([1, 5])).methods


def test_tuned_knn_in_a_pipeline_keeps_groups_whole_too():
    report = make_report(people(), model=make_pipeline(StandardScaler(), TunedKNN([1, 5])))
    assert "GridSearchCV(cv=10" in report.methods and "inner splits followed" in report.methods


def test_without_groups_the_users_own_splitter_stays():
    methods = make_report(independent(), model=search(cv=KFold(4))).methods
    assert "KFold(n_splits=4" in methods and "inner splits" not in methods


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(StandardScaler(), RandomForestClassifier(3)),
        GridSearchCV(Witness(), {"n_neighbors": [1, 3, 5, 9]}, cv=KFold(3, shuffle=True)),
        GridSearchCV(make_pipeline(Witness()), {"witness": [RandomForestClassifier(3)]}, cv=2),
    ],
)
def test_all_that_is_random_gets_the_seed(model):
    first, second = (make_report(independent(), model=model, seed=7) for _ in range(2))
    assert repr(first) == repr(second) and "random_state=7" in first.methods


def test_a_pipeline_that_names_its_columns_gets_the_features_as_they_are():
    columns = make_column_transformer((StandardScaler(), ["a"]), remainder="passthrough")
    table = independent()
    table = added(table, row=np.argsort(np.argsort(table.labels)))
    report = make_report(table, model=make_pipeline(columns, LogisticRegression()))
    assert report.result.accuracy < 0.7 and "as they were" in report.methods


@pytest.mark.parametrize(
    ("model", "says"),
    [
        (FrozenEstimator(Witness()), "frozen"),
        (CalibratedClassifierCV(FrozenEstimator(Witness())), "frozen"),
        (make_pipeline(StandardScaler(), FrozenEstimator(Witness())), "frozen"),
        (BaggingClassifier(search()), "resamples its rows"),
    ],
)
def test_a_model_that_cannot_follow_the_rules_is_refused(model, says):
    with pytest.raises(DataError, match=says):
        make_report(people(), model=model)
