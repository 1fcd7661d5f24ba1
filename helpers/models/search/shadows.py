"""Short stand-ins for long rows. Two shadows are never farther apart than their rows.

A row's shadow is its coordinates along a few axes, and the length of what those leave out.
Images vary mostly along a few axes, so a product of shadows, at a sixth of the cost, already rules
out nearly every row. Badly chosen axes rule out fewer, but never a wrong one.
"""

import numpy as np
from numpy.typing import NDArray

from helpers.models.search.copies import spread_sample
from helpers.models.search.cores import blocks, cached_blocks, for_each
from helpers.models.search.lists import limit_for, rows_within, sort_lists
from helpers.models.search.product import Points, Product
from helpers.models.search.ranking import Answer

N_AXES = 64  # on handwriting, they leave out 6% to 20% of the distance between near rows
SAMPLE = 4 * N_AXES  # rows looked at to choose the axes


class Shadows:
    """The training rows' shadows, cast once enough queries have come to repay that."""

    def __init__(self, product: Product) -> None:
        self.product, self.n_queries = product, 0
        # Padding the rest and trimming |x|² by this share outweighs all the rounding.
        self.error = (N_AXES**0.5 + 2) * product.rounding
        self.axes, self.left_out = np.empty((0, 0)), 0.06  # at best, until it is measured
        self.train = np.empty((0, 0), dtype=np.float32)

    def length(self, k: int) -> int:
        """How many rows to measure, to prove 19 answers in 20: fitted to digits and scans."""
        return k + 1 + int(self.left_out * (10 * k + 45 + len(self.product.X) / 150))

    def pay(self, k: int) -> bool:
        """In multiplications. Choosing axes is like 1,500 rows; a lone pair costs 20 times more."""
        (n, d), m = self.product.X.shape, self.n_queries
        cost = (n + m + 1500) * N_AXES * d + m * n * N_AXES + 20 * m * self.length(k) * d
        is_possible = n >= 2 * SAMPLE and self.product.train.are_usable
        return is_possible and self.left_out < 0.25 and 1.1 * cost < m * n * d

    def get_ready(self, m: int, k: int, threads: int) -> bool:
        """Prepare for m more queries, and say whether shadows are the way to answer them."""
        self.n_queries += max(m, 8)  # reading all the rows for one query takes as long as for 8
        if self.pay(k) and not self.axes.size:
            self.axes, self.left_out = main_axes(self.product.train)
        if self.pay(k) and not self.train.size:
            rows, lengths, *_ = self.product.train
            train = np.empty((N_AXES + 2, len(rows)), dtype=np.float32)

            def fill(part: slice) -> None:
                train[:, part] = self.cast(rows[part], lengths[part])

            for_each(fill, blocks(len(rows), 4096, threads), threads)
            self.train = train
        return self.pay(k)

    def cast(self, rows: NDArray, lengths: NDArray) -> NDArray:
        """The coordinates, the length of the rest, and the row's own |x|²: a column for each."""
        along = self.axes @ rows.T
        rest = (1 + self.error) * lengths - np.einsum("ij,ij->j", along, along)
        return np.vstack([along, np.sqrt(np.maximum(rest, 0)), (1 - self.error) * lengths])

    def search(self, length: int, queries: NDArray, k: int) -> Answer:
        product, test = self.product, self.product.prepare(queries)
        if not test.are_usable:
            return product.search(queries, k)
        factors = -2 * self.cast(test.rows, test.lengths)
        factors[-1] = 1  # which brings each training row's |x|² into the product
        scores = factors.T @ self.train
        near, rows = rows_within(scores, limit_for(scores, length + 1))
        bounds, rows = sort_lists(near + (1 - self.error) * test.lengths[:, None], rows)
        rows = rows[:, :length]
        distances, rows = sort_lists(measure(product.train, rows, test), rows)
        # No other row is nearer than the first bound that was not measured.
        is_proved = bounds[:, length] > product.reach(distances[:, k - 1 : k], test)[:, 0]
        return product.first(queries, test, distances, rows, k), is_proved


def measure(train: Points, rows: NDArray, test: Points) -> NDArray:
    """The distances from each query to its own few rows, (m, length)."""
    products = np.empty((*rows.shape, 1), dtype=np.float32)
    for part in cached_blocks(len(rows), 4 * rows.shape[1] * test.rows.shape[1]):
        products[part] = train.rows.take(rows[part], axis=0) @ test.rows[part, :, None]
    return train.lengths[rows] - 2 * products[..., 0] + test.lengths[:, None]


def main_axes(points: Points) -> tuple[NDArray, float]:
    """(N_AXES, d) axes, and the share of the distance between near rows that they leave out.

    One step of power iteration on a sample. All that the bound needs is that no row's shadow is
    longer than the row, which orthonormal axes ensure, and slightly shrunken ones too.
    """
    scale = 1 / np.sqrt(points.lengths.max() + 1e-30)  # so that the cubes below can't overflow
    sample = spread_sample(points.rows, SAMPLE) * scale
    start = spread_sample(sample, N_AXES) - sample.mean(axis=0)
    axes = ((start @ sample.T) @ sample).astype(np.float64)
    gram = axes @ axes.T
    gram += (1e-10 * gram.trace() + 1e-30) * np.eye(N_AXES)
    axes = (np.linalg.inv(np.linalg.cholesky(gram)) @ axes).astype(np.float32)

    half_step = len(points.rows) // (2 * SAMPLE)
    unseen = spread_sample(points.rows[half_step:], 32) * scale
    gaps = unseen - sample[(np.vecdot(sample, sample) - 2 * unseen @ sample.T).argmin(axis=1)]
    whole, spanned = np.square(gaps).sum(), np.square(gaps @ axes.T).sum()
    return axes, float(np.clip(1 - spanned / (whole + 1e-30), 0, 1))
