"""Simulated rivals whose true gap is known, to see how often a test judges them rightly.

Each rival is KNN behind a scanner of its own, which adds fresh noise to every image. The scanners
are equally noisy, so the rivals have exactly the same average truth.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples
from helpers.evaluation.result import Result
from helpers.evaluation.study import check_study
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import FEWEST_ASIDE
from helpers.metrics import accuracy
from helpers.models.knn import knn_predict
from helpers.splits.folds import RepeatedFolds
from helpers.splits.resampling import repeated_k_fold

N_FOLDS = N_REPEATS = 10
NO_ANSWER = -1  # the classes are numbered from 0, so this is always wrong


@dataclass(frozen=True, eq=False)
class Client:
    """What rivals A and B scored in 10×10 CV on a sample of n images, and on images kept aside."""

    n: int
    a: Result
    b: Result
    truth_a: float
    truth_b: float


def simulate_clients(X: ArrayLike, y: ArrayLike, n: int, n_clients: int) -> list[Client]:
    """Each client draws n rows, with the seeds 0, 1, 2, …, and tries both rivals on them."""
    X, y = as_samples(X, y)
    check_study(len(y), n, n_clients, FEWEST_ASIDE)
    class_of, noise = np.unique(y, return_inverse=True)[1], float(X.std())
    clients = []
    for seed in range(n_clients):
        rng = np.random.default_rng(seed)
        rows = rng.permutation(len(y))[: n + FEWEST_ASIDE]
        splits = repeated_k_fold(rows[:n], N_FOLDS, N_REPEATS, seed=seed)
        a, truth_a = try_rival(scan(X[rows], noise, rng), class_of[rows], splits)
        b, truth_b = try_rival(scan(X[rows], noise, rng), class_of[rows], splits)
        clients.append(Client(n, a, b, truth_a, truth_b))
    return clients


def scan(X: NDArray, noise: float, rng: np.random.Generator) -> NDArray:
    """The images as one scanner sees them: each number is off by up to `noise`."""
    return X + noise * (2 * rng.random(X.shape, dtype=np.float32) - 1)


def try_rival(X: NDArray, y: NDArray, splits: RepeatedFolds) -> tuple[Result, float]:
    """Cross-validate on the first rows, which `splits` covers. The rest measure the truth."""
    n = splits.n_rows
    truth = accuracy(y[n:], knn_predict(X[:n], y[:n], X[n:]))
    return NeighborTable(X[:n], y[:n]).cross_validate(splits), truth


def widest_gap(clients: Sequence[Client]) -> float:
    """B's average truth, which is all that it has to lose."""
    return float(np.mean([client.truth_b for client in clients]))


def with_gap(clients: Sequence[Client], gap: float) -> list[Client]:
    """Make B worse by `gap` on average: its scanner now jams on some images, and loses them."""
    share = gap / widest_gap(clients) if gap > 0 else 0.0
    rng = np.random.default_rng(0)
    return [jam(client, share, rng) for client in clients]


def jam(client: Client, share: float, rng: np.random.Generator) -> Client:
    """B gives no answer for about this share of the images, the same ones in every repeat."""
    jammed = rng.random(client.n) < share
    predictions = np.where(jammed[client.b.tested], NO_ANSWER, client.b.predictions)
    b = replace(client.b, predictions=predictions)
    return replace(client, b=b, truth_b=(1 - share) * client.truth_b)
