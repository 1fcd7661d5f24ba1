"""Whether a column's repeated values name patients or the like, whatever its heading."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from pandas import Series

FEWEST_PAIRS = 20  # of rows that share a value. Fewer can agree by luck


def by_value(value_of: NDArray) -> NDArray:
    """The row numbers in the order of their values, and those of equal values at random."""
    shuffled = np.random.default_rng(0).permutation(len(value_of))
    return shuffled[np.argsort(value_of[shuffled], kind="stable")]


class Repeats:
    """How the rows that share a value go together. The column has no gaps."""

    def __init__(self, column: "Series", labels: NDArray) -> None:
        value_of, values = column.factorize(sort=column.dtype.kind in "buif")
        _, class_of, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        self.n_values, self.n_classes = len(values), len(sizes)
        self._chance = ((sizes / len(labels)) ** 2).sum()  # that any two rows share a label

        order = by_value(value_of)  # each row is compared with the next
        self._same_value, self._same_label = (np.diff(a[order]) == 0 for a in (value_of, class_of))
        self.stand_together = np.count_nonzero(np.diff(value_of)) + 1 == len(values)

    @property
    def agreement(self) -> float:
        """1 if rows with one value always share their label, and 0 if only as chance has it."""
        return (
            self._beyond_chance(self._same_value) if self._same_value.sum() >= FEWEST_PAIRS else 0
        )

    @property
    def is_smooth(self) -> bool:
        """Whether neighboring values share their label too, as those of a measurement do."""
        return self._beyond_chance(~self._same_value) > self.agreement / 2

    def _beyond_chance(self, pairs: NDArray) -> float:
        return float((self._same_label[pairs].mean() - self._chance) / max(1 - self._chance, 1e-9))
