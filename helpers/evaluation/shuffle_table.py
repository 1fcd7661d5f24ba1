"""Cross-validation on many shuffles of the labels, from one search for the neighbors.

A shuffle gives row i the label of row `shuffle[i]`, that row's place in the splits, and its number
for breaking ties. It is as if X were shuffled, and all else stood still. Less would favor the real
labels: the folds would be stratified for them alone, and if the rows are sorted by class, only
their ties would all go to the first class.
"""

import copy
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.table import LONGEST_DEPTH, USUAL_DEPTH, NeighborTable, depth_needed
from helpers.models.knn import vote
from helpers.models.search.ranking import true_distances
from helpers.splits.checked import Splits, each_split, partitions
from helpers.splits.folds import Folds, RepeatedFolds

NEIGHBORS_AT_ONCE = 2**20  # in a batch of shuffles; larger batches were no quicker


class ShuffleTable(NeighborTable):
    """A neighbor table for one set of splits and one k. `score` is that of the real labels."""

    def __init__(self, X: ArrayLike, y: ArrayLike, splits: Splits, k: int) -> None:
        super().__init__(X, y)
        if not isinstance(splits, Folds | RepeatedFolds):
            splits = list(each_split(splits, self.y))  # a generator can be read only once
        self._rank(USUAL_DEPTH)  # deep enough for most shuffles, which spares a second search
        self.score = self.cross_validate(splits, k).accuracy
        self.splits, self.k = splits, int(k)
        needed = depth_needed(self.k, fewest_training(splits, self.y), len(self.y))
        self._near, steps = self._lists_with_whole_ties(needed)
        self._tied = np.flatnonzero(~steps.all(axis=1))  # the rows whose lists hold a tie
        self._levels = steps[self._tied].cumsum(axis=1)  # equal for neighbors that tie

    def score_each(self, shuffles: Iterable[NDArray]) -> NDArray:
        """The pooled accuracy for each shuffle, which is an ordering of the row numbers."""
        if not isinstance(self.splits, Folds | RepeatedFolds) or self._near.size == 0:
            return np.array([self._score_one(shuffle) for shuffle in shuffles])
        repeats = partitions(self.splits, self.y)
        size = max(1, NEIGHBORS_AT_ONCE // self._near.size)
        return np.concatenate([self._score_batch(b, repeats) for b in batches(shuffles, size)])

    def _lists_with_whole_ties(self, needed: int) -> tuple[NDArray, NDArray]:
        """Lists of `needed` neighbors or more, and True wherever the distance steps up.

        A tie at the end may go on beyond it, so the row itself, which never votes, takes those
        places. If the lists would be too long to keep, they are empty, and each shuffle searches.
        """
        n, depth = len(self.y), 2 * needed
        rows = np.arange(n)[:, None]
        while depth <= max(LONGEST_DEPTH, 8 * self.k):
            lists = self._rank(depth)
            owners = np.repeat(rows, lists.shape[1])
            distances = true_distances(self.X, lists.ravel(), self.X, owners).reshape(lists.shape)
            whole = (distances < distances[:, -1:]) | (depth >= n)
            if whole[:, needed - 1].all():
                steps = np.ones(lists.shape, dtype=bool)
                steps[:, 1:] = distances[:, 1:] > distances[:, :-1]
                return np.where(whole, lists, rows), steps | ~whole
            depth *= 2
        return np.empty((n, 0), dtype=np.intp), np.empty((n, 0), dtype=bool)

    def _ties_settled(self, shuffles: NDArray) -> NDArray:
        """For (b, n) shuffles, the (b, tied rows, depth) lists, in the new row numbers."""
        offsets = self._levels * len(self.y)  # one number sorts by distance, and then by row
        keys = shuffles.take(self._near[self._tied], axis=1)
        keys += offsets
        keys.sort(axis=-1)
        keys -= offsets
        return keys

    def _score_one(self, shuffle: NDArray) -> float:
        """Cross-validate a table of the shuffled X, which searches if its lists run out."""
        lists, order = shuffle[self._near], np.argsort(shuffle)
        lists[self._tied] = self._ties_settled(shuffle[None])[0]
        table = copy.copy(self)
        table.X, table._lists = self.X[order], lists[order]
        return float(table.accuracy_by_k(self.splits, [self.k])[0])

    def _score_batch(self, shuffles: NDArray, repeats: list[Folds]) -> NDArray:
        """The same for (b, n) shuffles, and all the splits of a partition, at once."""
        source = np.ascontiguousarray(shuffles.T)  # (n, b): a row's shuffles lie side by side
        settled = self._ties_settled(shuffles).T
        n_right, ran_out = np.zeros(len(shuffles), dtype=int), np.zeros(len(shuffles), dtype=bool)
        for folds in repeats:
            voters, found = self._voters(folds, source, settled)
            n_right += count_right(voters, self._codes[source])
            ran_out |= found.min(axis=0) < self.k
        scores = n_right / (len(repeats) * len(self.y))
        scores[ran_out] = [self._score_one(shuffle) for shuffle in shuffles[ran_out]]
        return scores

    def _voters(self, folds: Folds, source: NDArray, settled: NDArray) -> tuple[NDArray, NDArray]:
        """The (k, n, b) classes of the k nearest in other folds, and how many were found (n, b)."""
        fold_numbers = folds.fold_of.astype(np.min_scalar_type(len(folds)))
        codes, fold_of = self._codes[source], fold_numbers[source]
        voters = np.zeros((self.k, *source.shape), dtype=codes.dtype)
        found = np.zeros(source.shape, dtype=np.min_scalar_type(self.k))
        for neighbor, tied in zip(self._near.T, settled, strict=True):  # down all lists together
            its_code, its_fold = codes[neighbor], fold_of[neighbor]
            its_code[self._tied], its_fold[self._tied] = self._codes[tied], fold_numbers[tied]
            votes = (its_fold != fold_of) & (found < self.k)
            for place in range(int(found.min()), min(int(found.max()) + 1, self.k)):
                voters[place] += its_code * (votes & (found == place))
            found += votes
            if found.min() == self.k:
                break
        return voters, found


def count_right(voters: NDArray, codes: NDArray) -> NDArray:
    """For (k, n, b) voters and the (n, b) true classes, the (b,) numbers of right answers."""
    hopeful = np.flatnonzero((voters == codes).any(axis=0))  # the rest need no count of the votes
    predictions = vote(voters.reshape(len(voters), -1).T.take(hopeful, axis=0))
    right = hopeful[predictions == codes.take(hopeful)]
    return np.bincount(right % codes.shape[1], minlength=codes.shape[1])


def fewest_training(splits: Splits, y: NDArray) -> int:
    """How many different rows the smallest training set has."""
    if isinstance(splits, Folds | RepeatedFolds):
        return len(y) - max(int(np.bincount(f.fold_of).max()) for f in partitions(splits, y))
    return min(len(np.unique(split.train)) for split in each_split(splits, y))


def batches(shuffles: Iterable[NDArray], size: int) -> Iterator[NDArray]:
    """The shuffles, `size` at a time, so that they are never all in memory."""
    remaining = iter(shuffles)
    while batch := list(islice(remaining, size)):
        yield np.array(batch)
