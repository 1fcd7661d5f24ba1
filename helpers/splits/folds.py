"""What the splitters return: one `Split`, or the `Folds` of a partition."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_same_length
from helpers.labels import as_labels
from helpers.language import say


class TwoSides(NamedTuple):
    train: NDArray
    test: NDArray


class Split(TwoSides):
    """Row numbers to train on and row numbers to test on, each in rising order."""

    n_rows: int | None = None  # unknown for a split made by hand, which may leave rows out

    def made_for(self, n_rows: int) -> Self:
        """Note how many rows were split, so that data of another length can be refused."""
        self.n_rows = n_rows
        return self


class SplitSequence(Sequence[Split]):
    """Splits that are worked out when asked for. They index like a list, and serve as `cv=`."""

    n_rows: int

    @abstractmethod
    def split_number(self, number: int) -> Split: ...

    def __getitem__(self, index: int | slice) -> Any:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self.split_number(number) for number in chosen]
        return self.split_number(chosen)

    # scikit-learn calls these two.
    def split(self, X: ArrayLike, y: object = None, groups: object = None) -> Iterator[Split]:
        self.check_number_of_rows(X)
        return iter(self)

    def get_n_splits(self, X: object = None, y: object = None, groups: object = None) -> int:
        return len(self)

    def check_number_of_rows(self, X: ArrayLike) -> None:
        rows = range(np.shape(X)[0])  # a sparse matrix has a shape, but no length
        check_same_length(X=rows, folds=range(self.n_rows))


class Folds(SplitSequence):
    """A partition: each fold takes one turn as the test set, while the others train.

    `fold_of` holds one fold number per row, and that is all there is to store.

    >>> Folds([0, 1, 0, 1, 2])[1]
    Split(train=array([0, 2, 4]), test=array([1, 3]))
    """

    def __init__(self, fold_of: ArrayLike) -> None:
        numbers, self.fold_of = np.unique(as_labels(fold_of, "fold_of"), return_inverse=True)
        self.n_folds, self.n_rows = len(numbers), len(self.fold_of)
        if self.n_folds < 2:
            raise ValueError(say("It takes at least 2 folds: one to test on, and one to train on."))

    def __len__(self) -> int:
        return self.n_folds

    def split_number(self, number: int) -> Split:
        in_fold = self.fold_of == number
        train, test = np.flatnonzero(~in_fold), np.flatnonzero(in_fold)
        return Split(train, test).made_for(self.n_rows)

    def __repr__(self) -> str:
        return say(
            "<{n_folds} folds of {n_rows} samples>", n_folds=self.n_folds, n_rows=self.n_rows
        )


class RepeatedFolds(SplitSequence):
    """Several partitions into the same number of folds, read one after the other."""

    def __init__(self, repeats: Iterable[Folds]) -> None:
        self.repeats = list(repeats)
        self.n_rows = self.repeats[0].n_rows

    def __len__(self) -> int:
        return len(self.repeats) * len(self.repeats[0])

    def split_number(self, number: int) -> Split:
        repeat, fold = divmod(number, len(self.repeats[0]))
        return self.repeats[repeat][fold]

    def __repr__(self) -> str:
        return say(
            "<{n_repeats} repeats of {n_folds} folds>",
            n_repeats=len(self.repeats),
            n_folds=len(self.repeats[0]),
        )
