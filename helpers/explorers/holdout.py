"""Move the cut and the seed, and watch the split and the score."""

from helpers.evaluation.holdout_curves import TRAIN_SIZES, holdout_curves
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import Sample, describe_truth
from helpers.explorers.controls import fraction_slider, int_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.plots.holdout import draw_curves
from helpers.plots.parts import SplitGrid
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE
from helpers.splits.holdout import holdout

N_SEEDS = 30


def explore_holdout(sample: Sample) -> Explorer:
    table, truth = NeighborTable(sample.X, sample.y), sample.truth()
    curves = holdout_curves(sample.X, sample.y, N_SEEDS)

    picture = Picture(say("Holdout explorer"))
    left, right = picture.subplots(1, 2)
    grid = SplitGrid(left, len(sample.y), animated=True)
    left.set_title(say("The split: one square per image"))
    draw_curves(right, curves, truth)
    right.set_title(say("The score that it gives"))
    (curve,) = right.plot([], [], color=ESTIMATE, label=say("this seed"), animated=True)
    (dot,) = right.plot([], [], "o", color=ESTIMATE, ms=15, mec="white", animated=True)
    picture.legend_below(columns=6)

    def update(train_size: float, seed: int) -> str:
        split = holdout(sample.y, train_size, seed=seed)
        result = table.cross_validate(split)
        grid.show(split, result.mistakes)
        curve.set_data(TRAIN_SIZES, curves[seed])
        dot.set_data([train_size], [result.accuracy])
        return say(
            "Trained on {n_train}; {right} of {n_test} test images right. "
            "Score {score:.3f}, truth {truth}.",
            n_train=len(split.train),
            right=result.correct.sum(),
            n_test=len(split.test),
            score=result.accuracy,
            truth=describe_truth(truth),
        )

    return Explorer(
        picture,
        update,
        train_size=fraction_slider(TRAIN_SIZES[0], TRAIN_SIZES[-1], start=0.7),
        seed=int_slider(0, N_SEEDS - 1, start=0),
    )
