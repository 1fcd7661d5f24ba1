"""The rows for simulated tables: few columns, many neighbors, and distances that tie."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import KNeighborsClassifier

from helpers import holdout, knn_predict
from tools.benchmarks.brute_force import BruteForce
from tools.benchmarks.timing import Row, at_its_best, race, timed


def table_rows(n: int) -> Iterator[Row]:
    rng = np.random.default_rng(n)
    for n_columns in (2, 5, 12, 30):
        yield from rows_for(f"{n_columns} columns", rng.normal(size=(n, n_columns)), ks=[4, 100])
    for n_columns, n_categories in [(4, 3), (8, 6), (3, 40)]:
        one_hot = np.eye(n_categories)[rng.integers(n_categories, size=(n, n_columns))]
        X, name = one_hot.reshape(n, -1), f"One-hot {n_columns} × {n_categories}"
        yield from rows_for(f"{name}, standardized", (X - X.mean(axis=0)) / X.std(axis=0), ks=[4])
        yield from rows_for(f"{name}, divided by 3", X / 3, ks=[4])


def rows_for(name: str, X: NDArray, ks: list[int]) -> Iterator[Row]:
    y = np.random.default_rng(0).integers(3, size=len(X))
    slow, (train, test) = BruteForce(X, y), holdout(y)
    X_train, y_train, X_test = X[train], y[train], X[test]

    def row(k: int) -> Row:
        ours = timed(lambda: knn_predict(X_train, y_train, X_test, k))
        theirs = at_its_best(
            lambda jobs: KNeighborsClassifier(k, n_jobs=jobs).fit(X_train, y_train).predict(X_test)
        )
        same = slow.agrees(np.isin(np.arange(len(y)), test), k, test, ours.result)
        job = f"{name}, k = {k}"
        return race(job, len(y), "scikit-learn", ours.seconds, theirs, target=2, same=same)

    return map(row, ks)
