"""Figures and tables about intervals, the bootstrap, and all the methods side by side."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from helpers.evaluation.study import Study
from helpers.language import say
from helpers.plots.estimates import plot_estimates
from helpers.plots.parts import score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, INK, TEST, TRAIN, TRUTH, WRONG
from helpers.splits.folds import Split
from helpers.text import aligned


class IntervalChart:
    """One upright line for each sample's interval, and a dot for the truth that it should hold."""

    def __init__(self, study: Study, kinds: Iterable[str], *, animated: bool = False) -> None:
        self.study = study
        self.places = study.estimates["10×10"].argsort(kind="stable").argsort()
        title = say(
            "The 95% intervals from {count} samples of {n} images",
            count=len(study.truths),
            n=study.n,
        )
        self.picture = Picture(title, height=3.8)
        axes = self.picture.subplots()
        style: dict[str, Any] = {"solid_capstyle": "butt", "animated": animated}
        (self.hits,) = axes.plot(
            [], [], c=ESTIMATE, lw=1.8, label=say("contains its truth"), **style
        )
        (self.misses,) = axes.plot([], [], c=WRONG, lw=4, label=say("misses it"), **style)
        for line in (self.hits, self.misses):  # a mark at each end, as an interval may be 0 wide
            line.set(marker="_", markersize=line.get_linewidth(), markeredgewidth=1.5)
        (dots,) = axes.plot(
            self.places, study.truths, "o", c=TRUTH, label=say("that sample's truth")
        )
        dots.set(markeredgecolor="white", markersize=7, animated=animated)
        axes.set(title=title, ylabel=say("accuracy"), xticks=[], xlim=(-1, len(study.truths)))
        axes.set_xlabel(say("the samples, from the lowest 10×10 score to the highest"))
        axes.set_ylim(score_limits(study.truths, *(study.intervals[kind] for kind in kinds)))
        self.picture.legend_below()

    def show(self, kind: str) -> None:
        held = self.study.covers(kind, self.study.truths)
        for line, rows in ((self.hits, held), (self.misses, ~held)):
            low, high = self.study.intervals[kind][rows].T
            set_segments(line, (self.places[rows], low), (self.places[rows], high))


def set_segments(line: Line2D, starts: Sequence[NDArray], ends: Sequence[NDArray]) -> None:
    """Make one line show many separate strokes. `starts` and `ends` are each (xs, ys)."""
    gaps = np.full(np.shape(starts), np.nan)
    line.set_data(*np.stack([starts, ends, gaps], axis=-1).reshape(2, -1))


def plot_intervals(study: Study, kind: str) -> Picture:
    """One kind of interval, on every sample of the study."""
    chart = IntervalChart(study, [kind])
    chart.show(kind)
    return chart.picture


def plot_repeats(study: Study) -> Picture:
    """The ten runs of 10-fold CV, on each of the first eight samples."""
    runs = {
        say("sample {number}", number=seed): scores
        for seed, scores in enumerate(study.repeat_scores[:8])
    }
    return plot_estimates(runs, None, say("Ten runs of 10-fold CV on each of eight samples"))


def plot_two_truths(study: Study) -> Picture:
    """Each sample's 10×10 score against the truth of the model that was trained on it."""
    picture = Picture(say("Does a higher score mean a better model?"), height=3.8)
    axes = picture.subplots()
    scores = study.estimates["10×10"]
    limits = score_limits(scores, study.truths)
    axes.plot(limits, limits, color=FAINT, label=say("score = own truth"))
    axes.plot(scores, study.truths, "o", color=ESTIMATE, alpha=0.6, mew=0, label=say("one sample"))
    axes.axhline(study.average_truth, color=TRUTH, linestyle="--", label=say("average truth"))
    axes.set(title=picture.description, xlabel=say("10×10 score"), ylabel=say("own truth"))
    axes.set(xlim=limits, ylim=limits)
    picture.legend_below()
    return picture


def plot_bootstrap(rounds: Sequence[Split]) -> Picture:
    """A few rounds on a few rows: one square for each time that a row was drawn."""
    picture = Picture(say("{n} bootstrap rounds", n=len(rounds)), height=3.2)
    panels = picture.subplots(1, len(rounds), sharey=True, squeeze=False)[0]
    for number, (axes, (train, test)) in enumerate(zip(panels, rounds, strict=True), 1):
        copy = 1 + np.arange(len(train)) - np.searchsorted(train, train)
        axes.plot(train, copy, "s", color=TRAIN, ms=17, label=say("drawn: training"))
        axes.plot(test, np.zeros(len(test)), "s", color=TEST, ms=17, label=say("out-of-bag: test"))
        axes.set(
            title=say("round {number}", number=number), xlabel=say("row"), xticks=range(len(train))
        )
        axes.set_xlim(-0.8, len(train) - 0.2)
    most = max(np.bincount(train).max() for train, _ in rounds)
    panels[0].set(ylabel=say("times drawn"), yticks=range(most + 1), ylim=(-0.6, most + 0.6))
    picture.legend(handles=panels[0].lines, loc="outside lower center", ncols=2)
    return picture


class MethodChart:
    """One row per method: its errors on the left, and their typical size on the right."""

    def __init__(self, studies: Sequence[Study]) -> None:
        self.methods = list(studies[0].estimates)
        self.rows = np.arange(len(self.methods))
        self.picture = Picture(say("Every method against the truth"), height=4.4)
        left, right = self.picture.subplots(1, 2, sharey=True, width_ratios=[3, 1])
        self.dots = moving(
            left, "o", color=ESTIMATE, ms=4, mew=0, alpha=0.4, label=say("one sample")
        )
        self.means = moving(left, "D", color=INK, ms=8, mec="white", label=say("mean"), zorder=4)
        self.spreads = moving(left, "-", color=INK, label=say("± 1 standard deviation"), zorder=3)
        self.bars = moving(right, "-", color=ESTIMATE, linewidth=12, solid_capstyle="butt")
        left.axvline(0, color=TRUTH, linestyle="--", label=say("average truth"))
        left.set_yticks(self.rows, [say(method) for method in self.methods])
        left.set(title=self.picture.description, xlabel=say("estimate minus average truth"))
        right.set(title=say("Typical miss"), xlabel=say("shorter is better"))
        right.tick_params(axis="y", length=0)
        right.locator_params(axis="x", nbins=3)
        # The axes hold every study, and stand still, so that the errors are seen to shrink.
        pairs = [(study, method) for study in studies for method in self.methods]
        errors = np.concatenate([study.errors(method) for study, method in pairs])
        left.set(xlim=(errors.min() - 0.02, errors.max() + 0.02), ylim=(len(self.rows) - 0.4, -0.6))
        right.set_xlim(0, 0.01 + max(study.typical_miss(method) for study, method in pairs))
        self.picture.legend_below()

    def show(self, study: Study) -> None:
        errors = np.array([study.errors(method) for method in self.methods])
        bias, spread = errors.mean(axis=1), errors.std(axis=1)
        scatter = np.random.default_rng(0).uniform(-0.33, 0.33, errors.shape)
        self.dots.set_data(errors.ravel(), (self.rows[:, None] + scatter).ravel())
        self.means.set_data(bias, self.rows)
        set_segments(self.spreads, (bias - spread, self.rows), (bias + spread, self.rows))
        misses = np.array([study.typical_miss(method) for method in self.methods])
        set_segments(self.bars, (0 * self.rows, self.rows), (misses, self.rows))


def print_table(headings: Sequence[str], rows: Mapping[str, Sequence[str]]) -> None:
    """One line for each of a study's methods or kinds of interval, with its numbers in columns.

    >>> print_table(["method", "bias"], {"LOO": ["+0.001"]})
    method     bias
    LOO      +0.001
    """
    lines = [headings, *([say(name), *cells] for name, cells in rows.items())]
    columns = zip(*lines, strict=True)
    for name, *cells in zip(*(aligned(column) for column in columns), strict=True):
        flush_right = (cell[len(cell.rstrip()) :] + cell.rstrip() for cell in cells)
        print(name, *flush_right, sep="   ")


def moving(axes: Axes, shape: str, **style: Any) -> Line2D:
    return axes.plot([], [], shape, animated=True, **style)[0]
