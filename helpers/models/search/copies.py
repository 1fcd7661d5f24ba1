"""Tables of categories repeat their rows. Each copy would be one more tie to settle."""

import numpy as np
from numpy.typing import NDArray


def has_many_copies(X: NDArray) -> bool:
    """A sample shows it when a table has up to a few thousand different rows."""
    sample = np.sort(as_single_values(spread_sample(X, 256)))
    return int(np.count_nonzero(sample[1:] == sample[:-1])) > 0.03 * len(sample)


def without_spare_copies(X: NDArray, k: int) -> NDArray:
    """The rows that could be among anyone's k nearest: those with fewer than k earlier copies."""
    values = as_single_values(X)
    order = values.argsort(kind="stable")
    spare = order[k:][values[order[k:]] == values[order[:-k]]]
    return np.delete(np.arange(len(X)), spare)


def distinct_rows(X: NDArray) -> tuple[NDArray, NDArray]:
    """The different rows, and which of them each row of X is."""
    _, first, which = np.unique(as_single_values(X), return_index=True, return_inverse=True)
    return X[first], which


def as_single_values(X: NDArray) -> NDArray:
    """Each row's bytes as one value, which NumPy can sort and compare."""
    return np.ascontiguousarray(X).view(f"V{X[0].nbytes}").ravel()


def spread_sample(X: NDArray, size: int) -> NDArray:
    """Up to `size` rows, taken at even steps from first to last."""
    return X if len(X) <= size else X[np.arange(size) * len(X) // size]
