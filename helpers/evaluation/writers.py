"""Samples of a few writers, held against the truth on everybody else's handwriting."""

import numpy as np
from numpy.typing import NDArray

from helpers.checks import check_count
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import Sample
from helpers.language import say
from helpers.splits.folds import Folds
from helpers.splits.k_fold import group_k_fold, stratified_k_fold

FEWEST_EACH = 10  # a writer with fewer images is never drawn
MOST_EACH = 200  # of a writer with more, a random part is used, to keep the lesson quick
MOST_OTHERS = 1500  # images of the other writers that measure the truth


def usable_writers(writers: NDArray | None) -> NDArray:
    """The writers who have enough images to fill a fold; none, if the data names no writers."""
    names, counts = np.unique([] if writers is None else writers, return_counts=True)
    return names[counts >= FEWEST_EACH]


def draw_writers(
    X: NDArray, y: NDArray, writers: NDArray, n_writers: int, seed: int = 0
) -> tuple[Sample, NDArray]:
    """A sample of n_writers random writers (all, if there are no more), and who wrote each row.

    Only images by other writers are kept aside.
    """
    check_count("n_writers", n_writers)
    name = say("The number of writers with {n} images", n=FEWEST_EACH)
    check_count(name, len(usable_writers(writers)))
    rng = np.random.default_rng(seed)
    chosen = rng.permutation(usable_writers(writers))[:n_writers]
    each = [rng.permutation(np.flatnonzero(writers == name))[:MOST_EACH] for name in chosen]
    rows = np.sort(np.concatenate(each))
    aside = rng.permutation(np.flatnonzero(~np.isin(writers, chosen)))[:MOST_OTHERS]
    return Sample(X[rows], y[rows], X[aside], y[aside]), writers[rows]


def both_folds(y: NDArray, writers: NDArray) -> tuple[Folds, Folds]:
    """Random folds and folds of whole writers. Both number five, or one per writer if fewer."""
    n_folds = min(5, len(np.unique(writers)))
    return stratified_k_fold(y, n_folds), group_k_fold(writers, n_folds)


def writer_scores(
    X: NDArray, y: NDArray, writers: NDArray, n_writers: int, n_draws: int
) -> tuple[NDArray, NDArray, NDArray | None]:
    """For each of many draws of writers: CV on random folds, CV by writer, and the truth."""
    scores, truths = [], []
    for seed in range(n_draws):
        sample, who = draw_writers(X, y, writers, n_writers, seed)
        table = NeighborTable(sample.X, sample.y)
        scores.append([table.cross_validate(f).accuracy for f in both_folds(sample.y, who)])
        truths.append(sample.truth())
    random, grouped = np.transpose(scores)
    return random, grouped, None if None in truths else np.array(truths)
