"""Make one class rarer, and see whether a split still tests it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.holdout_curves import TRAIN_SIZES
from helpers.evaluation.imbalance import draw_imbalanced
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import describe_truth
from helpers.explorers.controls import fraction_slider, int_slider, switch
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.plots.parts import SplitGrid, draw_truth
from helpers.plots.picture import Picture
from helpers.plots.stratification import rare_rings
from helpers.plots.style import ESTIMATE, FAINT, WRONG
from helpers.splits.folds import Split
from helpers.splits.holdout import holdout, stratified_holdout

N_SEEDS = 30
NOT_TESTED = -0.25  # where a seed is drawn if it gives no recall at all


def explore_stratification(X_all: NDArray, y_all: NDArray, rare: object) -> Explorer:
    most = int(min(20, np.sum(y_all == rare)))
    sizes = range(1, most + 1)
    samples = {n: draw_imbalanced(X_all, y_all, 200, rare=rare, n_rare=n) for n in sizes}
    truths = {n: sample.true_recall(rare) for n, sample in samples.items()}

    @cache
    def run(train_size: float, n_rare: int, stratified: bool) -> list[tuple[Split, NDArray]]:
        """Each seed's split, and whether each of its test rows was right."""
        sample = samples[n_rare]
        splitter = stratified_holdout if stratified else holdout
        splits = [splitter(sample.y, train_size, seed=seed) for seed in range(N_SEEDS)]
        result = NeighborTable(sample.X, sample.y).cross_validate(splits)
        return list(zip(splits, result.correct.reshape(N_SEEDS, -1), strict=True))

    picture = Picture(say("Stratification explorer"))
    left, right = picture.subplots(1, 2, width_ratios=[1.1, 1])
    grid = SplitGrid(left, len(samples[most].y), animated=True)
    rings = rare_rings(grid)
    left.set_title(say("The split: one square per image"))
    right.axhspan(-0.38, -0.12, color=WRONG, alpha=0.15, linewidth=0)
    right.set_yticks([NOT_TESTED, 0, 0.5, 1], [say("not\ntested"), "0", "0.5", "1"])
    right.set(title=say("The rare class's recall"), xlabel=say("seed"))
    right.set(xlim=(-1.5, N_SEEDS + 0.5), ylim=(-0.38, 1.1))
    (dots,) = right.plot([], [], "o", color=FAINT, markersize=8, animated=True)
    (dot,) = right.plot([], [], "o", color=ESTIMATE, ms=14, label=say("this seed"), animated=True)
    known = [truth for truth in truths.values() if truth is not None]
    line = draw_truth(right, known[0] if known else None, animated=True)
    picture.legend_below(columns=6)

    def update(train_size: float, n_rare: int, seed: int, stratified: bool) -> str:
        is_rare, truth = samples[n_rare].y == rare, truths[n_rare]
        runs = run(train_size, n_rare, stratified)
        found = [correct[is_rare[split.test]] for split, correct in runs]
        recalls = [each.mean() if len(each) else NOT_TESTED for each in found]
        split, correct = runs[seed]
        grid.show(split, split.test[~correct])
        grid.place(rings, np.flatnonzero(is_rare))
        dots.set_data(range(N_SEEDS), recalls)
        dot.set_data([seed], [recalls[seed]])
        if line is not None:
            line.set_ydata([np.nan if truth is None else truth] * 2)
        return say(
            "Accuracy {accuracy:.3f}. Rare images: {tested} tested, {found} found; "
            "true recall {truth}. {untested} of {n_seeds} seeds test none.",
            accuracy=correct.mean(),
            tested=len(found[seed]),
            found=found[seed].sum(),
            truth=describe_truth(truth),
            untested=recalls.count(NOT_TESTED),
            n_seeds=N_SEEDS,
        )

    train_sizes = TRAIN_SIZES[TRAIN_SIZES * len(samples[1].y) >= 4]  # four voters must train
    return Explorer(
        picture,
        update,
        train_size=fraction_slider(train_sizes[0], train_sizes[-1], start=0.7),
        n_rare=int_slider(1, most, start=min(3, most)),
        seed=int_slider(0, N_SEEDS - 1, start=0),
        stratified=switch(False),
    )
