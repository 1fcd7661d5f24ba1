"""Widen and narrow two leaks: the number of features kept, and the number of writers."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.selection_leak import outside_and_inside, pure_noise
from helpers.evaluation.truth import describe_truth
from helpers.evaluation.writers import both_folds, draw_writers, usable_writers, writer_scores
from helpers.explorers.controls import choice_slider, switch
from helpers.explorers.explorer import Explorer
from helpers.language import say, to_say
from helpers.plots.parts import SplitGrid, draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK, TEST, TRAIN, TRUTH, WRONG

FEATURE_COUNTS = (1, 5, 20, 100, 1000, 4000, 5000)
WRITER_COUNTS = (2, 3, 5, 10, 20)
N_DRAWS = 4  # the curves are means over this many tables of noise, or draws of writers
CHOICES = (
    to_say("The best {n} of {total} features, chosen outside the folds: CV {cv:.3f}, truth 0.500."),
    to_say("The best {n} of {total} features, chosen inside the folds: CV {cv:.3f}, truth 0.500."),
)


def explore_features() -> Explorer:
    tables = [pure_noise(seed) for seed in range(N_DRAWS)]
    results = [[outside_and_inside(X, y, count) for X, y in tables] for count in FEATURE_COUNTS]
    means = np.mean([[[way.accuracy for way in pair] for pair in row] for row in results], axis=1)
    n_rows = len(tables[0][1])

    picture = Picture(say("Explorer for feature selection on pure noise"))
    left, right = picture.subplots(1, 2)
    grid = SplitGrid(left, N_DRAWS * n_rows, animated=True)
    grid.place(grid.layers[1], np.arange(N_DRAWS * n_rows))
    grid.layers[0].remove()  # every row takes its turn as a test row
    left.set_title(say("Every test in {n} tables of noise", n=N_DRAWS))
    ways = [say("chosen outside"), say("chosen inside")]  # Translators: features, and the folds
    dot = draw_two_ways(right, FEATURE_COUNTS, dict(zip(ways, means.T, strict=True)))
    draw_truth(right, 0.5)
    right.set(xlabel=say("features kept"), ylim=score_limits(means, 0.5))
    picture.legend_below()

    def update(features: int, inside_the_folds: bool) -> str:
        at, way = FEATURE_COUNTS.index(features), int(inside_the_folds)
        mistakes = [draw * n_rows + pair[way].mistakes for draw, pair in enumerate(results[at])]
        grid.place(grid.layers[2], np.concatenate(mistakes))
        dot.set(data=([at], [means[at, way]]), color=[WRONG, ESTIMATE][way])
        return say(CHOICES[way], n=features, total=FEATURE_COUNTS[-1], cv=means[at, way])

    features = choice_slider(FEATURE_COUNTS, start=20)
    return Explorer(picture, update, features=features, inside_the_folds=switch(False))


def explore_writers(X: NDArray, y: NDArray, writers: NDArray) -> Explorer:
    counts = sorted({min(count, len(usable_writers(writers))) for count in WRITER_COUNTS})
    scores = [writer_scores(X, y, writers, count, N_DRAWS) for count in counts]
    means = np.array([[random.mean(), grouped.mean()] for random, grouped, _ in scores])
    truths = [None if each is None else each.mean() for *_, each in scores]
    maps = [split_maps(X, y, writers, count) for count in counts]

    picture = Picture(say("Explorer for the number of writers"))
    left, right = picture.subplots(1, 2)
    image = left.imshow(maps[0][0], aspect="auto", extent=(0, 1, 0, 1), interpolation="none")
    image.set_animated(True)
    left.set(title=say("One of the splits"), xticks=[], yticks=[])
    left.set(xlabel=say("the writer's images"), ylabel=say("one band per writer"))
    left.spines[:].set_visible(False)
    for color, label in [(TRAIN, say("training")), (TEST, say("test"))]:
        left.plot([], [], "s", color=color, markersize=11, label=label)
    ways = [say("random folds"), say("folds by writer")]
    dot = draw_two_ways(right, counts, dict(zip(ways, means.T, strict=True)))
    if any(truth is not None for truth in truths):
        right.plot(
            np.array(truths, dtype=float), "o--", color=TRUTH, markersize=4, label=say("truth")
        )
    right.set(xlabel=say("writers in the sample"), ylim=score_limits(means, *truths))
    picture.legend_below()

    def update(writers: int, by_writer: bool) -> str:
        at, way = counts.index(writers), int(by_writer)
        image.set_data(maps[at][way])
        dot.set(data=([at], [means[at, way]]), color=[WRONG, ESTIMATE][way])
        return say(
            "{n} writers, {folds}: CV {cv:.3f}, truth {truth} (means of {n_draws} draws).",
            n=writers,
            folds=ways[way],
            cv=means[at, way],
            truth=describe_truth(truths[at]),
            n_draws=N_DRAWS,
        )

    slider = choice_slider(counts, start=counts[len(counts) // 2])
    return Explorer(picture, update, writers=slider, by_writer=switch(False))


def draw_two_ways(axes: Axes, counts: Sequence[int], curves: Mapping[str, ArrayLike]) -> Line2D:
    """The leaky curve and the repaired one. Returns a dot to move along them."""
    for (label, curve), color in zip(curves.items(), [WRONG, ESTIMATE], strict=True):
        axes.plot(curve, "o-", color=color, label=label)
    axes.set_xticks(range(len(counts)), map(str, counts))
    axes.set(title=say("The CV score"), ylabel=say("accuracy"))
    return axes.plot([], [], "o", ms=16, mec=INK, clip_on=False, animated=True)[0]


def split_maps(X: NDArray, y: NDArray, writers: NDArray, n_writers: int) -> list[NDArray]:
    """For both kinds of folds, the first split as an image with one stripe per writer."""
    sample, who = draw_writers(X, y, writers, n_writers)
    names, sizes = np.unique(who, return_counts=True)
    maps = []
    for folds in both_folds(sample.y, who):
        colors = np.where(folds.fold_of[:, None] == 0, to_rgb(TEST), to_rgb(TRAIN))
        stripes = np.ones((len(names), 6, sizes.max(), 3))  # white, to leave gaps between them
        for stripe, name, size in zip(stripes, names, sizes, strict=True):
            stripe[:5, :size] = colors[who == name]
        maps.append((255 * np.vstack(list(stripes))).astype(np.uint8))
    return maps
