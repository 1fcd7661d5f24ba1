"""Simulated data that changes over time, scored with random folds and in time order."""

import numpy as np

from helpers.evaluation.loop import cross_validate
from helpers.evaluation.truth import Sample
from helpers.models.knn import KNNClassifier
from helpers.splits.k_fold import stratified_k_fold
from helpers.splits.time_order import forward_splits

N_DAYS = 360
N_SPLITS = 5
N_LATER = N_DAYS // (N_SPLITS + 1)  # the truth looks as far ahead as each forward split does
N_SENSORS = 10
FAULT = 1.5  # how much a fault adds to each reading, whose noise is 1
DAILY_STEP = 0.5  # less than a fault from one day to the next, but typically more in a month


def simulate_drift(seed: int, daily_step: float = DAILY_STEP) -> Sample:
    """A machine's sensor readings, one row a day, and whether it was faulty on that day.

    Each sensor drifts by a random step a day. The days after the sample are kept aside.
    """
    rng = np.random.default_rng(seed)
    shape = (N_DAYS + N_LATER, N_SENSORS)
    faulty = rng.random(shape[0]) < 0.5
    drift = np.cumsum(rng.normal(scale=daily_step, size=shape), axis=0)
    X = FAULT * faulty[:, None] + drift + rng.normal(size=shape)
    return Sample(X[:N_DAYS], faulty[:N_DAYS], X[N_DAYS:], faulty[N_DAYS:])


def drift_scores(sample: Sample) -> tuple[float, float, float]:
    """KNN's accuracy with random folds, with forward splits, and on the days kept aside."""
    X, y, model = sample.X, sample.y, KNNClassifier()
    shuffled = cross_validate(model, X, y, stratified_k_fold(y, N_SPLITS))
    forward = cross_validate(model, X, y, forward_splits(y, N_SPLITS))
    return (
        shuffled.accuracy,
        forward.accuracy,
        model.fit(X, y).score(sample.X_aside, sample.y_aside),
    )
