"""The KNN rows: cross-validation and prediction against scikit-learn and faiss."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from helpers import (
    Dataset,
    KNNClassifier,
    NeighborTable,
    holdout,
    k_fold,
    knn_predict,
    leave_one_out,
    vectorize,
)
from helpers.evaluation.result import Result
from helpers.models.knn import vote
from tools.benchmarks.brute_force import BruteForce
from tools.benchmarks.timing import Row, at_its_best, race, timed

K = 4
KS = range(1, 26)


def knn_rows(data: Dataset, recipe: str, with_refits: bool) -> Iterator[Row]:
    """`with_refits` adds the rows in which scikit-learn fits hundreds or thousands of models."""
    X, y = as_arrays(data, recipe)
    slow, product, n = BruteForce(X, y), product_time(X, X), len(y)
    row = partial(race, product=product)
    model, folds = KNeighborsClassifier(K), k_fold(y)

    ours = timed(lambda: NeighborTable(X, y).cross_validate(k_fold(y), K))
    theirs = at_its_best(lambda jobs: cross_val_score(model, X, y, cv=folds, n_jobs=jobs))
    same = slow.agrees(folds.fold_of, K, ours.result.tested, ours.result.predictions)
    yield row("10-fold", n, "cross_val_score", ours.seconds, theirs, target=3, same=same)

    if with_refits:
        ours = timed(lambda: NeighborTable(X, y).accuracy_by_k(k_fold(y), KS))
        grid = partial(GridSearchCV, model, {"n_neighbors": KS}, cv=folds, refit=False)
        theirs = at_its_best(lambda jobs: grid(n_jobs=jobs).fit(X, y))
        same = ours.result.tolist() == [np.mean(slow.predict(folds.fold_of, k) == y) for k in KS]
        yield row(
            "k = 1-25, 10-fold", n, "GridSearchCV", ours.seconds, theirs, target=60, same=same
        )

    ours = timed(lambda: loo(X, y))
    same = slow.agrees(np.arange(n), K, ours.result.tested, ours.result.predictions)
    if with_refits:
        theirs = at_its_best(
            lambda jobs: cross_val_score(model, X, y, cv=LeaveOneOut(), n_jobs=jobs)
        )
        yield row("LOO", n, "cross_val_score", ours.seconds, theirs, target=200, same=same)
    theirs = timed(lambda: model.fit(X, y).predict(None)).seconds
    yield row("LOO", n, "predict(None)", ours.seconds, theirs, target=2, same=same)

    yield from prediction_rows(X, y, slow)


def prediction_rows(X: NDArray, y: NDArray, slow: BruteForce) -> Iterator[Row]:
    train, test = holdout(y)
    task = X_train, y_train, X_test = X[train], y[train], X[test]
    is_tested = np.isin(np.arange(len(y)), test)
    ours = timed(lambda: knn_predict(*task, K))
    same = slow.agrees(is_tested, K, test, ours.result)
    peers = {"scikit-learn": lambda: KNeighborsClassifier(K).fit(X_train, y_train).predict(X_test)}
    if find_spec("faiss"):
        peers["faiss"] = lambda: faiss_predict(*task)
    row = partial(race, target=2, same=same, product=product_time(X_train, X_test))
    for name, peer in peers.items():
        yield row("knn_predict", len(y), name, ours.seconds, timed(peer).seconds)

    query = X[:1] + 1
    model, other = KNNClassifier(K).fit(X, y), KNeighborsClassifier(K).fit(X, y)
    ours, theirs = (timed(partial(fitted.predict, query)) for fitted in (model, other))
    nearest = ((X.astype(float) - query) ** 2).sum(axis=1).argsort(kind="stable")[:K]
    same = bool(ours.result == vote(y[None, nearest]))
    job = "One query, once fitted"
    yield race(job, len(y), "scikit-learn", ours.seconds, theirs.seconds, target=2, same=same)


def memory_row(data: Dataset, recipe: str) -> Row:
    """The most that leave-one-out holds at once, counting the images and their vectors."""
    X, y = as_arrays(data, recipe)
    ours = timed(lambda: loo(X, y))
    tracemalloc.start()
    loo(X, y)
    peak = tracemalloc.get_traced_memory()[1] + X.nbytes + sum(i.nbytes for i in data.images)
    tracemalloc.stop()
    same = BruteForce(X, y).agrees(
        np.arange(len(y)), K, ours.result.tested, ours.result.predictions
    )
    measured = f"{peak / 1e6:,.0f} MB, {ours.seconds:.1f} s"
    return Row(
        ["LOO, peak memory", f"{len(y):,}", "", measured, "", "", "1 GB"], peak < 1e9, "", same
    )


def loo(X: NDArray, y: NDArray) -> Result:
    return NeighborTable(X, y).cross_validate(leave_one_out(y), K)


def faiss_predict(X_train: NDArray, y_train: NDArray, X_test: NDArray) -> NDArray:
    import faiss

    index = faiss.IndexFlatL2(X_train.shape[1])
    index.add(X_train)
    return vote(y_train[index.search(X_test, K)[1]])


def as_arrays(data: Dataset, recipe: str) -> tuple[NDArray, NDArray]:
    """float32 rows and whole-number labels, on which the peers are quickest."""
    return vectorize(data.images, recipe), np.unique(data.labels, return_inverse=True)[1]


def product_time(X_train: NDArray, X_test: NDArray) -> float:
    """Every test row times every training row, in blocks, with nothing allocated or selected."""
    blocks = np.array_split(X_test.copy(), len(X_test) // 2500 + 1)
    out = np.zeros((len(blocks[0]), len(X_train)), dtype=np.float32)
    return timed(lambda: [np.matmul(b, X_train.T, out=out[: len(b)]) for b in blocks]).seconds
