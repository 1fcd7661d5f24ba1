"""Answers that version 0.1.0 passed though wrong, refused though right, or blamed wrongly."""

import pytest

from tests.exercises.course import EXERCISES

RIGHT = "✓ Correct."

SHUFFLED = """def my_holdout(n, train_size, seed):
    train = np.random.default_rng(seed).permutation(n)[: round(n * train_size)]
    is_train = np.isin(range(n), train)
    return """

FILLS_AN_ARRAY = """def loo_1nn(neighbors, labels):
    predicted = np.empty(len(labels), dtype=str)
    for row in range(len(labels)):
        predicted[row] = labels[neighbors[row, 1]]
    return predicted"""

NESTED = EXERCISES["07.3"].solution


def rounded(number, name):
    return f"{EXERCISES[number].solution}{name} = round({name}, 2)"


ANSWERS = [
    ("02.2", "nearest_label = lambda X, y, x: knn_predict(X, y, [x])[0]", "vote of 4"),
    ("03.2", SHUFFLED + "train, set(range(n)) - set(train)", RIGHT),
    ("03.2", SHUFFLED + "is_train, ~is_train", RIGHT),
    ("03.3", rounded("03.3", "luck"), RIGHT),
    ("04.1", "precision_of_seven, recall_of_seven = 75, 60", "right, but in percent"),
    ("04.3", "macro_f1 = lambda a, p: round(f1(a, p, 'macro'), 2)", RIGHT),
    ("05.2", "pooled = lambda s, n: np.sum(s * n) / np.sum(s)", "the sum of the scores"),
    ("06.2", FILLS_AN_ARRAY, RIGHT),
    ("07.3", NESTED.replace("return right", "return 100 * right"), "right, but in percent"),
    ("07.3", NESTED.replace("    return", "        return"), "differs from what was expected"),
    ("08.1", rounded("08.1", "error"), RIGHT),
    ("09.1", "steps = 'b, d and e'", RIGHT),
    (
        "09.2",
        "leaked_share = lambda g, train, test: np.isin(g[test], g[train]).sum() / len(g)",
        "divides by all the rows",
    ),
    (
        "09.3",
        "center = lambda a, b: (a - b.mean(axis=0), b - b.mean(axis=0))",
        "learned from the test rows, which is the leak",
    ),
    ("10.3", "chosen = press_curve(X_top, y_ink, 'pls', 20).argmin()", "differs from what"),
    (
        "10.3",
        "chosen = where_it_stops_falling(press_curve(X_top, y_ink, 'pcr', 20))",
        "what leave-one-out gives",
    ),
    ("11.2", "score = cross_val_score(KNeighborsClassifier(1), X_iris, y_iris).mean()", "differs"),
    ("11.2", "score = cross_val_score(KNeighborsClassifier(1), X_rough, y_iris).mean()", "5 folds"),
    ("11.3", "model = SVC(kernel='linear')", "That is not a pipeline."),
    (
        "12.1",
        "count_edges = lambda grid: [np.abs(np.diff(grid, axis=1)).sum()] * 2",
        "Both counts go along the rows",
    ),
    (
        "12.2",
        "score = NeighborTable(X_few, y_few).cross_validate(leave_one_out(y_few), k=1).accuracy",
        "the score with directions",
    ),
]


@pytest.mark.parametrize(("number", "code", "says"), ANSWERS, ids=[each[0] for each in ANSWERS])
def test_it_gets_its_verdict(number, code, says):
    verdict = EXERCISES[number].verdict(code)
    assert says in repr(verdict)
    assert verdict.status == ("correct" if says == RIGHT else "wrong")
