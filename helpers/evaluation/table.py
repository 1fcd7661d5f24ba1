"""Cross-validation for KNN without refitting.

The distance between two samples is the same in every split. So rank each sample's neighbors once,
and let each split skip the ones that it doesn't train on.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples, check_count, check_k
from helpers.evaluation.result import Result
from helpers.labels import as_classes
from helpers.language import say
from helpers.models.knn import DEFAULT_K, vote
from helpers.models.search import nearest
from helpers.splits.checked import Splits, each_split, partitions
from helpers.splits.folds import Folds, RepeatedFolds, Split

SMALL_TABLE = 600  # up to this many samples, every list is complete
USUAL_DEPTH = 32  # the length of the lists in a larger table, when it is looked at
LONGEST_DEPTH = 256  # past this, searching a split's few training rows is quicker


def first_in_training(neighbors: NDArray, in_training: NDArray, k: int) -> NDArray:
    """Skip the neighbors that are not in the training set, and keep the first k of the rest.

    Both arrays are (m, depth), nearest first, and the result is (m, k). `in_training` holds True
    or False for each neighbor.

    >>> first_in_training(np.array([[5, 2, 7, 1]]), np.array([[False, True, True, True]]), k=2)
    array([[2, 7]])
    """
    found_so_far = in_training.cumsum(axis=1)  # a running count: 0 1 2 3 in the example
    keep = np.logical_and(in_training, found_so_far <= k)
    return neighbors[keep].reshape(-1, k)


class NeighborTable:
    """Each sample's neighbors, ranked once and then used for any splits and any k.

    The results are those of `cross_validate(KNNClassifier(k), X, y, splits)`, only sooner.

    >>> table = NeighborTable([[0], [1], [5], [7]], ["low", "low", "high", "high"])
    >>> table.neighbors[2]
    array([2, 3, 1, 0])
    >>> table.cross_validate(Folds([0, 1, 2, 3]), k=1).accuracy
    1.0
    """

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        self.X, self.y = (array.copy() for array in as_samples(X, as_classes(y)))
        self._classes, codes = np.unique(self.y, return_inverse=True)
        self._codes = codes.astype(np.min_scalar_type(len(self._classes)))  # quick to compare
        self._lists = np.empty((len(self.y), 0), dtype=np.intp)
        self._distances_asked = 0  # a lone holdout asks for too few to be worth a large table

    @property
    def neighbors(self) -> NDArray:
        """Row i lists the samples nearest to sample i, nearest first, i itself included.

        The lists of a small table name all n samples. A large one keeps only their beginnings.
        """
        self._rank(USUAL_DEPTH)
        return self._lists

    def cross_validate(self, splits: Splits, k: int = DEFAULT_K) -> Result:
        """Every prediction that KNN makes on these splits."""
        tested, voters, fold_sizes = self._consult(splits, k)
        return Result(tested, self._classes[vote(voters)], self.y[tested], fold_sizes)

    def accuracy_by_k(self, splits: Splits, ks: Iterable[int]) -> NDArray:
        """The pooled accuracy for each k. The voters for the largest k include all the others."""
        ks = as_ks(ks)
        tested, voters, _ = self._consult(splits, max(ks))
        actual = self._codes[tested]
        return np.array([np.mean(vote(voters[:, :k]) == actual) for k in ks])

    def __repr__(self) -> str:
        return say("<NeighborTable of {n} samples>", n=len(self.y))

    def _rank(self, depth: int) -> NDArray:
        """The first `depth` columns of the table, which is made or lengthened if need be."""
        n = len(self.y)
        if self._lists.shape[1] < min(depth, n):
            # Doubling spares a slider that raises k step by step a new search at every step.
            length = n if n <= SMALL_TABLE else min(n, max(depth, 2 * self._lists.shape[1]))
            self._lists = nearest(self.X, self.X, length)
            self._lists.flags.writeable = False
        return self._lists[:, :depth]

    def _consult(self, splits: Splits, k: int) -> tuple[NDArray, NDArray, NDArray]:
        """The tested rows (m,), their voters' class numbers (m, k), and each split's size."""
        tested, voters, sizes = zip(*self._each_part(splits, k), strict=True)
        return np.concatenate(tested), np.concatenate(voters), np.concatenate(sizes)

    def _each_part(self, splits: Splits, k: int) -> Iterator[tuple[NDArray, NDArray, NDArray]]:
        if isinstance(splits, Folds | RepeatedFolds):
            for folds in partitions(splits, self.y):
                sizes = np.bincount(folds.fold_of)
                check_k_in_each(k, len(self.y) - sizes)
                tested = np.argsort(folds.fold_of, kind="stable")
                voters = self._in_folds(folds, len(self.y) - int(sizes.max()), k)
                yield tested, self._codes[voters[tested]], sizes
        else:
            for split in each_split(splits, self.y):
                check_k(k, len(split.train))
                yield split.test, self._codes[self._in_split(split, k)], np.array([len(split.test)])

    def _in_folds(self, folds: Folds, n_train: int, k: int) -> NDArray:
        """Each sample's k nearest in the other folds: all the splits of a partition at once."""
        lists = self._lists_for(k, n_train, len(self.y))
        voters, ran_out = read_lists(lists, folds.fold_of[lists] != folds.fold_of[:, None], k)
        for fold in np.unique(folds.fold_of[ran_out]):
            rows = ran_out[folds.fold_of[ran_out] == fold]
            voters[rows] = self._search(folds[fold].train, rows, k)
        return voters

    def _in_split(self, split: Split, k: int) -> NDArray:
        """Each test row's k nearest training rows."""
        copies = np.bincount(split.train, minlength=len(self.y))
        lists = self._lists_for(k, int(np.count_nonzero(copies)), len(split.test))[split.test]
        voters, ran_out = read_lists(lists, copies[lists] > 0, k)
        if copies.max() > 1:
            voters = with_repeats(voters, copies)
        if len(ran_out) > 0:
            voters[ran_out] = self._search(split.train, split.test[ran_out], k)
        return voters

    def _lists_for(self, k: int, n_train: int, n_test: int) -> NDArray:
        """Lists that hold k training rows for nearly every sample, if they are worth making."""
        n = len(self.y)
        depth = depth_needed(int(k), n_train, n)
        self._distances_asked += n_train * n_test
        pays = depth <= max(LONGEST_DEPTH, 2 * int(k)) and self._distances_asked > n * n / 4
        return self._rank(depth) if pays or n <= SMALL_TABLE else self._lists[:, :depth]

    def _search(self, train: NDArray, rows: NDArray, k: int) -> NDArray:
        return train[nearest(self.X[train], self.X[rows], k)]


def depth_needed(k: int, n_train: int, n: int) -> int:
    """How far down a list its kth training row lies at worst, but for rare bad luck."""
    skipped = max(0, 1 - n_train / max(n - 1, 1))  # the share of its other samples
    spare = 4 * np.sqrt(k * skipped) + 4 * np.sqrt(skipped)  # 4 standard deviations, and a margin
    return min(1 + int(np.ceil((k + spare) / (1 - skipped))), k + n - n_train)


def read_lists(lists: NDArray, in_training: NDArray, k: int) -> tuple[NDArray, NDArray]:
    """Each list's first k training rows, and the positions of the lists that hold too few."""
    enough = in_training.sum(axis=1) >= k
    voters = np.zeros((len(lists), k), dtype=np.intp)
    voters[enough] = first_in_training(lists[enough], in_training[enough], k)
    return voters, np.flatnonzero(~enough)


def with_repeats(voters: NDArray, copies: NDArray) -> NDArray:
    """A row that the bootstrap drew several times votes that often, until there are k votes."""
    k = voters.shape[1]
    votes = np.maximum(copies[voters], 1)  # a list that ran out is filled in afterward
    votes_so_far = np.minimum(votes.cumsum(axis=1), k)
    return np.repeat(voters.ravel(), np.diff(votes_so_far, prepend=0).ravel()).reshape(-1, k)


def check_k_in_each(k: int, train_sizes: NDArray) -> None:
    """Refuse k at the first training set that is too small for it, as the refit loop does."""
    check_count("k", k)
    check_k(k, train_sizes[np.argmax(train_sizes < k)])


def as_ks(ks: Iterable[int]) -> list[int]:
    values = list(ks) if isinstance(ks, Iterable) else []
    if not values:
        raise ValueError(
            say("ks must list one k or more, such as range(1, 26), not {ks!r}.", ks=ks)
        )
    for k in values:
        check_count("k", k)
    return values
