"""SciPy's k-d tree, for many rows of only a few columns."""

import numpy as np
from numpy.typing import NDArray

from helpers.models.search.lists import LOST_BITS
from helpers.models.search.ranking import Answer, settle

LARGEST = 1e150  # the squares of larger numbers may overflow, so they are left to other methods


def tree_pays(n: int, d: int, k: int) -> bool:
    """Fitted to the sizes where tree and product tie, on random rows of up to 10 columns."""
    return d <= 10 and n >= 10 * d**4 + 70 * k * d


class Tree:
    def __init__(self, X: NDArray) -> None:
        from scipy.spatial import KDTree

        self.X = X
        self.tree = KDTree(X.astype(np.float64).clip(-LARGEST, LARGEST), balanced_tree=False)

    def search(self, length: int, queries: NDArray, k: int) -> Answer:
        """The tree adds the columns in its own order and breaks ties as it likes, so check it."""
        points = queries.astype(np.float64)
        found, is_proved = np.zeros((len(points), k), dtype=np.intp), np.zeros(len(points), bool)
        if max(np.abs(side).max() for side in (self.tree.mins, self.tree.maxes, points)) < LARGEST:
            roots, rows = self.tree.query(points, length)
            distances = roots**2
            reach = distances * (1 + LOST_BITS) + 1 / LARGEST**2
            is_proved = distances[:, -1] > reach[:, k - 1]
            reach[~is_proved] = -1  # spares measuring lists that won't be used
            found = settle(self.X, queries, rows, distances, reach, k)
        return found, is_proved
