"""What every split of one data set respects: groups stay whole, and time runs forward."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from helpers.language import say
from helpers.splits.folds import Folds, Split
from helpers.splits.groups import group_holdout, ten_folds


@dataclass(frozen=True, eq=False)
class Rules:
    """Three (n,) arrays of numbers. Rows that share a number of `together` are never parted."""

    classes: NDArray
    together: NDArray | None = None
    times: NDArray | None = None
    seed: int = 0

    def of(self, rows: NDArray) -> "Rules":
        """The same rules for an inner loop, which has only these rows."""
        together, times = (None if a is None else a[rows] for a in (self.together, self.times))
        return Rules(self.classes[rows], together, times, self.seed)

    @property
    def units(self) -> NDArray:
        return np.arange(len(self.classes)) if self.together is None else self.together

    def splits(self, most: int = 10) -> Sequence[Split]:
        """Folds, or steps forward in time. There are none if the rows can't be parted."""
        if np.ptp(self.units) == 0:
            return []
        if self.times is None:
            return ten_folds(self.classes, self.together, self.seed, most)
        # Where every group goes on through time, testing all at once would leave none to train on.
        n_turns, n_steps = (1, most) if self.together is None else (3, max(most // 2, 2))
        turn_of = 0 if n_turns == 1 else ten_folds(self.classes, self.units, self.seed, 3).fold_of
        block_of = time_blocks(self.times, n_steps + 1)  # the first is never tested
        steps = (
            self._step(block_of < block, (block_of == block) & (turn_of == turn))
            for block in range(1, n_steps + 1)
            for turn in range(n_turns)
        )
        return [step for step in steps if len(step.train) and len(step.test)]

    def holdouts(self, train_size: float, n_seeds: int) -> list[Split]:
        """One for each seed; in time, the only one. There are none if a side would be empty."""
        if self.times is not None:
            is_past = time_blocks(self.times, 100) < round(100 * train_size)
            step = self._step(is_past, ~is_past)
            return [step] if len(step.train) and len(step.test) else []
        n_units = len(np.unique(self.units))
        if round(train_size * n_units) in (0, n_units):
            return []
        # Shared by all sizes, a seed's luck would be a trend.
        first = (100 * self.seed + round(100 * train_size)) * n_seeds
        return [group_holdout(self.units, train_size, seed=first + at) for at in range(n_seeds)]

    def _step(self, is_past: NDArray, is_tested: NDArray) -> Split:
        is_stranger = ~np.isin(self.units, self.units[is_tested])
        return Split(np.flatnonzero(is_past & is_stranger), np.flatnonzero(is_tested))


def time_blocks(times: NDArray, n_blocks: int) -> NDArray:
    """Each row's block, of blocks with about equally many rows. Equal times share a block.

    >>> time_blocks(np.array([9, 1, 5, 5, 7, 2]), 3)
    array([2, 0, 1, 1, 2, 0])
    """
    return np.searchsorted(np.sort(times), times) * n_blocks // len(times)


def choose_folds(
    y: NDArray, groups: NDArray | None, seed: int = 0, group: str | None = None
) -> tuple[Folds, str]:
    """The folds that suit a data set, and their name. For images, the groups are the writers."""
    if groups is not None and len(set(groups)) > 1:
        folds = ten_folds(y, groups, seed)
        return folds, say("{n} folds by {group}", n=len(folds), group=group or say("writer"))
    folds = ten_folds(y, None, seed)
    return folds, say("stratified {n}-fold CV", n=len(folds))
