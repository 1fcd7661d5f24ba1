import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers import DataError, KNNClassifier, Table, TunedKNN, load_table, make_report
from helpers.data.tables.built_in import breast_cancer, wine
from helpers.evaluation import table_tuning
from helpers.evaluation.experiment import Experiment
from helpers.splits import rules
from helpers.splits.groups import ten_folds


def noise(n=120, seed=0, **columns):
    """Sorted by class, with nothing to learn from but what `columns` add."""
    frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(n, 4)), columns=list("abcd"))
    return Table(frame.assign(**columns), np.arange(n) * 2 // n)


def lookalikes(seed=0, first=0, n_people=30):
    """Each person's rows are alike, and say nothing about anybody else's label."""
    rng, person = np.random.default_rng(seed), np.repeat(np.arange(n_people), 6)
    X = rng.normal(size=(n_people, 5))[person] + rng.normal(0, 0.05, (len(person), 5))
    return Table(pd.DataFrame(X), person % 2, person + first, group="person")


class Spy:
    seen = []

    def fit(self, X, y):
        self.seen.append(X)
        self.answer = y[0]

    def predict(self, X):
        return [self.answer] * len(X)


@pytest.fixture
def spy():
    Spy.seen.clear()
    return Spy()


def test_the_real_tables(shared_data):
    path = shared_data / "tables"
    voices = make_report(load_table(path / "parkinsons.csv", "status", group="person"))
    assert voices.baseline == 147 / 195 and "no better" in voices.lines["Baseline"]
    assert all(
        0 in fold for fold in np.split(voices.result.actual, voices.result.fold_sizes.cumsum()[:-1])
    )
    with pytest.raises(DataError, match='GROUP = "person"'):
        make_report(load_table(path / "parkinsons.csv", "status"))
    settings = {"group": "Individual ID", "ignore": ["Sample Number", "Date Egg", "studyName"]}
    penguins = make_report(load_table(path / "penguins_raw.csv", "Species", **settings))
    assert penguins.result.accuracy >= 0.98
    for name in ("Sample Number", "Date Egg", "Region"):
        assert name in penguins.lines["Left out"] and name not in penguins.lines["Used"]


def test_wine_is_well_above_its_baseline():
    report = make_report(wine())
    assert report.result.accuracy == pytest.approx(0.96, abs=0.02) and report.baseline == 71 / 178
    assert "no better" not in repr(report) and "AUC" not in report.lines


def test_nested_cv_agrees_with_scikit_learn_on_the_same_folds():
    table = breast_cancer().subset(slice(150))
    report, X, y = make_report(table), table.X.to_numpy(), table.labels
    model = make_pipeline(StandardScaler(), KNNClassifier())
    for (train, test), k in list(zip(ten_folds(y, None), report.found.trial.ks, strict=True))[:2]:
        search = GridSearchCV(
            model,
            {"knnclassifier__k": table_tuning.KS},
            cv=ten_folds(y[train], None),
            scoring=lambda model, X, y: (model.predict(X) == y).sum(),
        ).fit(X[train], y[train])
        assert search.best_params_ == {"knnclassifier__k": k}
        ours = report.result.predictions[np.isin(report.result.tested, test)]
        assert (search.predict(X[test]) == ours).all()


@pytest.mark.parametrize(
    ("model", "method"), [(LogisticRegression(), "predict_proba"), (SVC(), "decision_function")]
)
@pytest.mark.parametrize("rows", [slice(None), slice(120)], ids=["rare last", "rare first"])
def test_any_model_is_scored_as_scikit_learn_scores_it(model, method, rows):
    table = breast_cancer().subset(rows)
    report, y = make_report(table, model=model), table.labels
    theirs = make_pipeline(StandardScaler(), model), table.X, y
    answers = cross_val_predict(*theirs, cv=ten_folds(y, None))
    scores = cross_val_predict(*theirs, cv=ten_folds(y, None), method=method).reshape(len(y), -1)
    assert (report.result.predictions == answers[report.result.tested]).all()
    areas = [metrics.roc_auc_score(y[test], scores[test, -1]) for _, test in ten_folds(y, None)]
    assert report.found.auc == pytest.approx(np.mean(areas))
    assert report.found.balanced == pytest.approx(metrics.balanced_accuracy_score(y, answers))
    assert [row.f1 for row in report.found.by_class] == pytest.approx(
        metrics.f1_score(y, answers, average=None)
    )
    assert not hasattr(model, "classes_"), "the user's own model stays unfitted"


def test_the_preparation_learns_from_each_training_set_alone(spy):
    table = noise()
    table.X.loc[::7, "a"], table.X.loc[3, "b"] = np.nan, 1000
    table.keep = ("b",)
    report = make_report(table, model=spy)
    assert len(spy.seen) == 10 and "unknown" in report.lines["AUC"]
    for X in spy.seen:
        np.testing.assert_allclose([X.mean(axis=0), X.std(axis=0) - 1], 0, atol=1e-12)


def test_features_that_come_with_a_model_reach_it_as_they_are(spy):
    table = noise(e=["x", "y"] * 60)
    assert "as they were" in make_report(table, table.X, model=spy).methods
    pd.testing.assert_frame_equal(spy.seen[0], table.X.iloc[ten_folds(table.labels, None)[0].train])


def test_row_numbers_and_names_do_not_give_the_answer_away():
    plain = make_report(noise())
    report = make_report(noise(n_=np.arange(120), who=[f"n{at}" for at in range(120)]))
    assert (report.result.predictions == plain.result.predictions).all()
    assert report.lines["Left out"] == "Row numbers: n_. Text that seldom repeats: who."


def test_noise_is_seldom_called_better_than_the_baseline():
    verdicts = [make_report(noise(60, seed)).lines["Baseline"] for seed in range(30)]
    assert sum("no better" not in verdict for verdict in verdicts) <= 3


@pytest.mark.parametrize("model", [None, TunedKNN([1, 5, 9])])
def test_groups_stay_whole_in_the_inner_loop(monkeypatch, model):
    inner = []

    def record(y, groups, *settings):
        inner.append((groups, ten_folds(y, groups, *settings)))
        return inner[-1][1]

    monkeypatch.setattr(rules, "ten_folds", record)
    assert make_report(lookalikes(), model=model).result.accuracy < 0.8 and len(inner) == 11
    for groups, folds in inner[1:]:
        assert len(set(groups)) <= 28
        assert all(set(groups[train]).isdisjoint(groups[test]) for train, test in folds)


def test_groups_stay_whole_in_every_split_of_an_experiment():
    """With a person on both sides, k = 1 would score 1."""
    experiments = [Experiment(lookalikes(seed), k=1) for seed in range(10)]
    curves = [list(each.holdout_curve().values()) for each in experiments]
    assert np.shape(curves) == (10, 16, 5) and np.mean(curves, axis=(0, 2)).max() < 0.7
    assert np.mean([each.leave_one_out().accuracy for each in experiments]) < 0.6
    assert len(experiments[0].loo.fold_sizes) == 30


@pytest.mark.parametrize("groups", [None, np.arange(240) // 4])
def test_copied_rows_are_never_tested_against_themselves(groups):
    twice = noise().subset(np.tile(np.arange(120), 2))
    report = make_report(Table(twice.X, twice.labels, groups), model=KNNClassifier(1))
    assert len(report.result.tested) == 240 and report.result.accuracy < 0.7
    assert "120" in report.lines["Copies"]


def test_sorting_by_class_does_not_decide_the_ties():
    rng, y = np.random.default_rng(0), np.arange(600) >= 300
    X = pd.DataFrame(rng.random((600, 3)) < np.where(y, 0.7, 0.3)[:, None])
    assert make_report(Table(X, y)).result.accuracy > 0.72  # the best possible is 0.784


@pytest.mark.parametrize(
    "forms", [("p{}", "P {}"), ("{:03}", "{}"), ("{}.0", "{}"), ("m{}", "M{:02}")]
)
def test_a_group_in_two_spellings_is_one_group(forms):
    table = lookalikes()
    names = [forms[at % 2].format(int(name)) for at, name in enumerate(table.groups)]
    report = make_report(Table(table.X, table.labels, names))
    assert len(report.found.by_group) == 30
    assert f"{names[1]!r} and {names[0]!r}" in report.lines["Spelling"]


def test_how_categories_classes_and_groups_are_spelled_moves_no_prediction():
    rng = np.random.default_rng(0)
    codes = rng.integers(3, size=(300, 4))
    codes[:, 0], reports = np.where(rng.random(300) < 0.6, codes[:, 1], codes[:, 0]), []
    for words in (np.array(["a", "b", "c"]), np.array(["男", "女", "x"])):
        X = pd.DataFrame(words[codes[:, 1:]]).assign(age=np.arange(300) % 7 / 2)
        groups = [f"{words[at % 3]}{at // 6}" for at in range(300)]
        reports += [make_report(Table(X, words[codes[:, 0]], each)) for each in (None, groups)]
    for one, other in zip(reports[:2], reports[2:], strict=True):
        assert one.result.mistakes.tolist() == other.result.mistakes.tolist()
        assert one.interval == pytest.approx(other.interval)


def test_the_seed_sets_the_folds_and_the_report_uses_the_experiments():
    tested = [make_report(noise(), seed=seed).result.tested.tolist() for seed in (0, 0, 1)]
    assert (
        tested[0] == tested[1] != tested[2] == Experiment(noise(), seed=1).k_fold().tested.tolist()
    )
    curves = [Experiment(noise(), k=1, seed=seed).holdout_curve()[0.5].tolist() for seed in (0, 1)]
    assert curves[0] != curves[1]


def test_each_columns_gaps_are_counted():
    table = noise(e=[np.nan, 1.5, 2.5] * 40, f=np.nan)
    assert "Gaps:     40 in e, 120 in f\n" in repr(Experiment(table)) + "\n"


@pytest.mark.parametrize("changed", [{"a": 1000.5}, {"a": np.nan}, {"sex": "male"}, {}])
def test_a_test_set_that_is_measured_otherwise_is_pointed_out(changed):
    test = noise(seed=1, **{"sex": ["m", "f"] * 60} | changed)
    said = make_report(noise(sex=["m", "f"] * 60), test=test).lines.get("Mismatch", "")
    assert [name for name in test.X if repr(name) in said] == list(changed)


def test_a_label_that_occurs_once_is_named_with_its_row():
    table = noise()
    report = make_report(Table(table.X, ["ill"] * 59 + ["il"] + ["well"] * 60))
    assert "'il' (row 59)" in report.lines["Typo?"] and "Typo?" not in make_report(table).lines


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ({"model": SVC}, "with the parentheses"),
        ({"model": "SVC"}, "fit and predict"),
        ({"model": SVC(), "k": 3}, "Set one of them"),
        ({"k": 0}, "at least 1"),
        ({"seed": None}, "seed must be"),
        ({"recipe": "stroke"}, "'strokes'"),
    ],
)
def test_a_wrong_setting_is_told_in_one_line(setting, says):
    with pytest.raises(DataError, match=says):
        Experiment(noise(), **setting)


def yes_or_no(seed, n=150):
    rng = np.random.default_rng(seed)
    return Table(pd.DataFrame(rng.integers(2, size=(n, 10))), rng.integers(2, size=n))


@pytest.mark.parametrize("seed", range(5))
def test_copies_are_found_among_columns_of_few_values(seed):
    table, model = yes_or_no(seed), KNNClassifier(1)
    assert make_report(table.subset(np.tile(range(150), 2)), model=model).result.accuracy < 0.7
    assert make_report(table, model=model, test=table.subset(slice(50))).test_result.accuracy < 0.75
    honest = make_report(yes_or_no(seed, 900), model=model, test=yes_or_no(seed + 9))
    assert "Copies" not in honest.lines and "copies" not in honest.lines["Test set"]


@pytest.mark.parametrize("n_ill", [1, 2, 4, 7])
def test_a_model_with_no_skill_gets_an_auc_of_one_half_or_none(n_ill):
    people = lookalikes(n_people=12)
    for groups in (people.groups, None):
        table = Table(people.X, people.groups.astype(int) < n_ill, groups, keep=range(5))
        assert make_report(table, model=DummyClassifier()).found.auc in (0.5, None)


def test_a_model_that_finds_a_rare_class_is_called_better_than_one_that_finds_none():
    rng, is_rare = np.random.default_rng(0), np.arange(600) < 27
    table = Table(pd.DataFrame(rng.normal(1.5 * is_rare[:, None], size=(600, 3))), is_rare)
    finds = make_report(table, model=LogisticRegression(class_weight="balanced"))
    assert finds.result.accuracy < finds.baseline and "clearly better" in finds.lines["Baseline"]
    assert "no better" not in repr(finds)
    assert "no better" in make_report(table, model=DummyClassifier()).lines["Baseline"]


def test_a_random_model_gives_the_same_report_twice():
    model = DummyClassifier(strategy="uniform")
    first, second = (make_report(noise(), model=model).result.predictions for _ in range(2))
    assert (first == second).all() and model.random_state is None


def test_rows_that_are_equal_by_chance_are_no_copies():
    X = pd.DataFrame(np.random.default_rng(0).choice(["x", "y"], (200, 2)))
    report = make_report(Table(X, X[0] == X[1]))
    assert report.result.accuracy == 1 and "Copies" not in report.lines


def test_labels_that_differ_in_case_stay_distinct_and_are_pointed_out():
    table = noise(sex=["m", "M", "f", "f"] * 30)
    report = make_report(Table(table.X, ["ill", "Ill", "well"] * 40))
    assert len(report.found.by_class) == 3
    assert "'Ill', 'ill' differ only in case" in report.lines["Labels"]
    assert "In 'sex', 'M', 'm' differ" in report.lines["Spelling"]


def test_the_test_set_is_scored_by_one_model_and_changes_no_other_score():
    whole = wine()
    data, test = whole.subset(np.arange(178) % 4 > 0), whole.subset(slice(0, None, 4))
    test.X = test.X.iloc[:, ::-1].assign(extra=1)
    report = make_report(data, model=SVC(), test=test)
    theirs = make_pipeline(StandardScaler(), SVC()).fit(data.X, data.labels)
    assert (report.test_result.predictions == theirs.predict(test.X[list(data.X)])).all()
    assert report.test_result.tested.tolist() == list(range(45))
    alone = make_report(data, model=SVC())
    assert (
        alone.result.predictions == report.result.predictions
    ).all() and alone.test_result is None


def test_what_the_test_set_shares_is_left_out_of_training_and_said_before_the_run(spy, capsys):
    data, test = lookalikes(), lookalikes(1, first=25)
    assert "without 30 rows: it has the same" in " ".join(repr(Experiment(data, test=test)).split())
    make_report(data, model=spy, test=test)
    assert len(spy.seen[-1]) == 25 * 6 and "same person (25, 26" in capsys.readouterr().out
    report = make_report(noise(), model=spy, test=noise().subset(slice(50, 70)))
    assert len(spy.seen[-1]) == 100 and "20 rows: it has copies" in report.lines["Overlap"]
    nameless = make_report(data, test=Table(test.X, test.labels))
    assert "names no person" in nameless.lines["Overlap"]


@pytest.mark.parametrize("first", [0, 10])
def test_shared_groups_that_take_most_of_the_training_data_stop_the_run(spy, first):
    with pytest.raises(DataError, match=f"without {180 - 6 * first} rows.*too little"):
        make_report(lookalikes(), model=spy, test=lookalikes(1, first=first))
    assert spy.seen == []


@pytest.mark.parametrize(
    ("data", "options", "says"),
    [
        (noise().subset(slice(9)), {}, "at least two classes"),
        (Table(pd.DataFrame({"n": range(20)}), [0, 1] * 10), {}, "Row numbers: n.*keep"),
        (noise(e=[1.5, np.inf] * 60), {}, "'e' holds inf in row 1"),
        (noise(e=[1.5, 2] * 60), {"test": noise(seed=1)}, "lacks the columns 'e'"),
        (noise(), {"test": noise(seed=1, a="x")}, "'a' holds numbers in the data, but text"),
        (noise(), {"test": noise()}, "copies of them.*too little"),
    ],
)
def test_what_cannot_be_reported_on_is_explained(data, options, says):
    with pytest.raises(DataError, match=says):
        make_report(data, **options)


@pytest.mark.parametrize("model", [None, DummyClassifier(), LogisticRegression()])
@pytest.mark.parametrize(("rows", "groups"), [([0, 119], None), ([0, 1, 2, 119], [1, 1, 2, 2])])
def test_the_smallest_tables_get_a_report(rows, groups, model, tmp_path):
    small = noise().subset(rows)
    experiment = Experiment(Table(small.X, small.labels, groups), model=model)
    experiment.holdout_curve()
    assert len(experiment.leave_one_out().tested) == len(rows)
    assert "no better" in make_report(small, model=model).save(tmp_path).read_text(encoding="utf-8")


def test_a_slow_leave_one_out_is_skipped_with_a_word(capsys):
    assert Experiment(noise()).leave_one_out(max_minutes=0) is None
    assert "120 fits" in capsys.readouterr().out
