"""Whether some code does what an exercise's solution does. This uses nothing from the checks."""

import functools
from numbers import Real

import numpy as np
from sklearn.datasets import load_wine

from helpers import Folds, NeighborTable, load_dataset, vectorize

N_TRIALS = 200
FEWER_TRIALS = {"07.3": 10, "10.2": 10}  # these fit many models


def letters(rng, n, n_classes=3):
    return rng.choice(list("pqrstuvw"[:n_classes]), n)


def table(rng):
    return rng.normal(size=rng.integers(2, 6, size=2))


def pixels(rng, *shape):
    """Few shades, so that ties occur."""
    return rng.choice([0, 1, 60, 100, 101, 200, 255], shape).astype(np.uint8)


def page(rng):
    ink, paper = [(4, 251), (12, 105), (165, 235)][rng.integers(3)]
    shades = np.where(np.arange(100) < 20, ink, paper) + rng.integers(-4, 5, 100)
    return [shades.astype(np.uint8).reshape(10, 10)]  # its first two rows are the ink


def found_in_each_class(rng):
    return [np.r_[list("pqr"), letters(rng, 9)] for _ in range(2)]


def neighbor_table(rng):
    labels = letters(rng, 8)
    return NeighborTable(rng.normal(size=(8, 2)), labels).neighbors, labels


def intervals(rng):
    low = rng.integers(5, size=9)
    return low / 8, (low + rng.integers(4, size=9)) / 8, rng.integers(8) / 8


def nested_task(rng):
    folds = Folds(rng.permutation(np.arange(26) % 3))
    return rng.normal(size=(26, 2)), letters(rng, 26, 2), folds, range(1, 10)


def with_gaps(rng, n):
    return np.where(rng.permutation(n) < 2, np.nan, rng.normal(size=n))


def without_a_tie(rng):
    return rng.permutation(np.repeat(list("pqr"), rng.permutation(6)[:3] + 1))


def scored_rows(rng):
    """Both classes, and few distinct scores, so that ties occur."""
    actual = rng.permutation(np.arange(14) < rng.integers(2, 9))
    return actual, rng.integers(9, size=14) / 8


# For the exercises that ask for a function: random arguments.
ARGUMENTS = {
    "00.1": lambda rng: [table(rng)],
    "00.2": lambda rng: (rng.normal(size=(9, 3)), letters(rng, 9), letters(rng, 1)[0]),
    "00.3": lambda rng: (letters(rng, 11), letters(rng, 11)),
    "01.2": lambda rng: (pixels(rng, 3, 4), rng.choice([100, 101, 150])),
    "01.3": page,
    "02.2": lambda rng: (pixels(rng, 9, 3), letters(rng, 9, 8), pixels(rng, 3)),
    "02.3": lambda rng: [letters(rng, rng.integers(1, 9)).tolist()],
    "03.2": lambda rng: (int(rng.integers(40, 80)), rng.uniform(0.2, 0.8), int(rng.integers(99))),
    "04.2": lambda rng: [rng.permutation(np.repeat(list("pqr"), 5 * rng.integers(1, 9, size=3)))],
    "04.3": found_in_each_class,
    "05.2": lambda rng: (rng.random(4), rng.integers(1, 20, size=4)),
    "05.3": lambda rng: (letters(rng, rng.integers(10, 30)), int(rng.integers(2, 6))),
    "06.2": neighbor_table,
    "07.2": lambda rng: (np.arange(1, 18, 2), rng.uniform(0.6, 0.9, 9), rng.uniform(0, 0.1)),
    "07.3": nested_task,
    "08.2": intervals,
    "08.3": lambda rng: [rng.integers(7, size=7)],
    "09.2": lambda rng: (letters(rng, 12, 6), *np.split(rng.permutation(12), [7])),
    "09.3": lambda rng: (rng.normal(size=(5, 3)), rng.normal(size=(rng.integers(1, 6), 3))),
    "10.2": lambda rng: (rng.normal(size=(8, 2)), rng.normal(size=8)),
    "12.1": lambda rng: [rng.integers(2, size=rng.integers(2, 7, size=2))],
    "14.2": lambda rng: (rng.integers(8) / 8, rng.integers(8, size=rng.integers(1, 12)) / 8),
    "14.3": lambda rng: [0.05 / rng.uniform(0.5, 9, size=rng.integers(1, 8)).round(1)],
    "13.2": lambda rng: (with_gaps(rng, rng.integers(5, 9)), with_gaps(rng, 5)),
    "13.3": lambda rng: (without_a_tie(rng), letters(rng, 11)),
    "15.2": lambda rng: (*scored_rows(rng), rng.integers(1, 8) / 8),
    "15.3": scored_rows,
}


def separates(function, image):
    threshold = float(function(image.copy()))
    return image[:2].max() < threshold <= image[2:].min()


def splits_at_random(function, n, train_size, seed):
    first, again, other = (function(n, train_size, each) for each in (seed, seed, seed + 1))
    whole = sorted([*first[0], *first[1]]) == list(range(n))
    seeded = set(first[0]) == set(again[0]) != set(other[0])
    return whole and seeded and abs(len(first[0]) - n * train_size) <= 0.5


def takes_fifths(function, labels):
    rows = function(labels)
    distinct = len(set(rows)) == len(rows)
    return distinct and sorted(labels[list(rows)].tolist() * 5) == sorted(labels)


def deals_evenly(function, labels, n_folds):
    is_in = np.array(function(labels, n_folds))[:, None] == np.arange(n_folds)
    groups = [is_in, *(is_in[labels == label] for label in set(labels))]
    return is_in.any(axis=1).all() and all(np.ptp(group.sum(axis=0)) <= 1 for group in groups)


# For those with many right results: whether a function does its job on some arguments.
DOES_ITS_JOB = {
    "01.3": separates,
    "03.2": splits_at_random,
    "04.2": takes_fifths,
    "05.3": deals_evenly,
}


def digits(n, seed, recipe="pixels"):
    drawn, _ = load_dataset("digits").sample(n, seed=seed)
    return vectorize(drawn.images, recipe), drawn.labels


def regression(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 50)) * 0.9 ** np.arange(50)
    return X, X @ rng.normal(size=50) + rng.normal(size=40)


def wines(seed):
    X, y = load_wine(return_X_y=True)
    rows = np.random.default_rng(seed).permutation(len(y))[:30]
    return X[rows], y[rows]


# For the exercises that come with data: the data's names, and other data to put there.
OTHER_DATA = {
    "03.3": (["X_few", "y_few"], lambda seed: digits(70, seed)),
    "10.3": (["X_top", "y_ink"], regression),
    "11.2": (["X_rough", "y_iris"], wines),
    "12.2": (["X_few", "y_few"], lambda seed: digits(100, seed, "strokes")),
}


# Values with many right forms, which `same` knows.
TEXTS_AND_OBJECTS = {"09.1", "11.1", "11.3"}


def can_judge(exercise):
    """Numbers need no entry in this file. For functions, it takes ARGUMENTS to try them on."""
    if exercise.number in ARGUMENTS or exercise.number in TEXTS_AND_OBJECTS:
        return True
    return all(isinstance(answer, Real) for answer in answers_of(exercise, exercise.solution))


def behaves_alike(exercise, code):
    try:
        if exercise.number in ARGUMENTS:
            return functions_agree(exercise, code)
        return values_agree(exercise, code)
    except Exception:
        return False


def answers_of(exercise, code, **data):
    run = exercise.start()
    run.variables.update(data)
    run.execute(code)
    return [run.variables[name] for name in exercise.answer_names]


def trials(exercise):
    """Random arguments for the exercise's function: the same ones, made anew, each time."""
    for seed in range(100, 100 + FEWER_TRIALS.get(exercise.number, N_TRIALS)):
        yield ARGUMENTS[exercise.number](np.random.default_rng(seed))


def functions_agree(exercise, code):
    [right], [function] = answers_of(exercise, exercise.solution), answers_of(exercise, code)
    if exercise.number in DOES_ITS_JOB:
        return all(DOES_ITS_JOB[exercise.number](function, *each) for each in trials(exercise))
    return same_results(exercise, function, right)


def same_results(exercise, function, other):
    pairs = zip(trials(exercise), trials(exercise), strict=True)
    return all(same(function(*one), other(*twin)) for one, twin in pairs)


def values_agree(exercise, code):
    return all(
        all(map(same, answers_of(exercise, code, **data), right))
        for data, right in solved_on_each_data_set(exercise)
    )


@functools.cache
def solved_on_each_data_set(exercise):
    data_sets = [{}]  # the exercise's own
    if exercise.number in OTHER_DATA:
        names, make = OTHER_DATA[exercise.number]
        data_sets += [dict(zip(names, make(seed), strict=True)) for seed in range(100, 106)]
    return [(data, answers_of(exercise, exercise.solution, **data)) for data in data_sets]


def same(given, right):
    if isinstance(right, tuple):
        return len(given) == len(right) and all(map(same, given, right))
    if isinstance(right, str):
        return isinstance(given, str) and set(given) == set(right)
    if hasattr(right, "get_n_splits"):  # any seed will do
        settings = vars(given) | {"random_state": right.random_state}
        return type(given) is type(right) and settings == vars(right) and given.random_state >= 0
    if hasattr(right, "steps"):
        return repr(given) == repr(right)
    if isinstance(right, set):
        return set(given) == right
    given, right = np.asarray(given), np.asarray(right)
    if right.size == 1:
        given, right = given.ravel(), right.ravel()
    alike = np.array_equal if right.dtype.kind == "U" else np.allclose
    return given.shape == right.shape and alike(given, right)
