"""Cross-validation on many shuffles of the labels, from one search for the neighbors.

A shuffle gives row i the label of row `shuffle[i]`, and that row's place in the splits too.
Folds that stayed behind would be stratified for the real labels alone. That lifts the real score
above the shuffled ones, even when the rows say nothing about the labels.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.table import LONGEST_DEPTH, USUAL_DEPTH, NeighborTable, depth_needed
from helpers.models.knn import vote
from helpers.splits.checked import Splits, each_split, partitions
from helpers.splits.folds import Folds, RepeatedFolds, Split

VOTES_AT_ONCE = 2**19  # a batch of shuffles then takes about 10 MB


class ShuffleTable(NeighborTable):
    """A neighbor table for one set of splits and one k. `score` is that of the real labels."""

    def __init__(self, X: ArrayLike, y: ArrayLike, splits: Splits, k: int) -> None:
        super().__init__(X, y)
        if not isinstance(splits, Folds | RepeatedFolds):
            splits = list(each_split(splits, self.y))  # a generator can be read only once
        self.splits, self.k = splits, k
        self._rank(USUAL_DEPTH)  # deep enough for most shuffles, which spares a second search
        result = self.cross_validate(splits, k)
        self.score, self._n_tests = result.accuracy, len(result.tested)

    def score_each(self, shuffles: Iterable[NDArray]) -> NDArray:
        """The pooled accuracy for each shuffle, which is an ordering of the row numbers."""
        size = max(1, VOTES_AT_ONCE // (len(self.y) * int(self.k)))
        n_right = [self._count_right(batch) for batch in batches(shuffles, size)]
        return np.concatenate(n_right) / self._n_tests

    def _count_right(self, shuffles: NDArray) -> NDArray:
        """For (b, n) shuffles, the (b,) numbers of right answers."""
        if isinstance(self.splits, Folds | RepeatedFolds):
            counts = [self._right_in_folds(f, shuffles) for f in partitions(self.splits, self.y)]
            return np.sum(counts, axis=0)
        return np.array([self._right_in_splits(self.splits, shuffle) for shuffle in shuffles])

    def _right_in_splits(self, splits: Iterable[tuple[NDArray, NDArray]], shuffle: NDArray) -> int:
        """One shuffle, split by split."""
        codes, moved_to = self._codes[shuffle], np.argsort(shuffle)
        moved = (Split(np.sort(moved_to[train]), moved_to[test]) for train, test in splits)
        return sum(
            int(np.sum(vote(codes[self._in_split(split, self.k)]) == codes[split.test]))
            for split in moved
        )

    def _right_in_folds(self, folds: Folds, shuffles: NDArray) -> NDArray:
        """All the shuffles and all the splits of a partition at once."""
        n, k = len(self.y), int(self.k)
        fewest_training = n - int(np.bincount(folds.fold_of).max())
        if depth_needed(k, fewest_training, n) > max(LONGEST_DEPTH, 4 * k):  # too long to keep
            return np.array([self._right_in_splits(folds, shuffle) for shuffle in shuffles])
        source = np.ascontiguousarray(shuffles.T)  # (n, b): a row's shuffles lie side by side
        codes = self._codes[source]
        fold_of = folds.fold_of.astype(np.min_scalar_type(len(folds)))[source]
        predictions = vote(self._voters(codes, fold_of).reshape(k, -1).T)
        return np.sum(predictions.reshape(codes.shape) == codes, axis=0)

    def _voters(self, codes: NDArray, fold_of: NDArray) -> NDArray:
        """The (k, n, b) classes of the k nearest in other folds. Both arguments are (n, b)."""
        voters = np.zeros((self.k, *codes.shape), dtype=codes.dtype)
        found = np.zeros(codes.shape, dtype=np.min_scalar_type(self.k))
        depth = 0
        while (fewest := int(found.min())) < self.k:  # walk down all the lists together
            neighbor = self._rank(depth + 1)[:, depth]
            votes = (fold_of[neighbor] != fold_of) & (found < self.k)
            ballots = codes[neighbor] * votes
            for place in range(fewest, min(int(found.max()) + 1, self.k)):
                voters[place] += ballots * (found == place)
            found += votes
            depth += 1
        return voters


def batches(shuffles: Iterable[NDArray], size: int) -> Iterator[NDArray]:
    """The shuffles, `size` at a time, so that they are never all in memory."""
    remaining = iter(shuffles)
    while batch := list(islice(remaining, size)):
        yield np.array(batch)
