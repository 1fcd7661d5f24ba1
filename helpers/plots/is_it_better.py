"""Figures about tests: shuffled labels, intervals for a difference, and many tries."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.evaluation.comparison import LEVEL, Comparison
from helpers.evaluation.intervals import Interval
from helpers.evaluation.permutation import PermutationTest
from helpers.language import say
from helpers.plots.how_sure import set_segments
from helpers.plots.parts import draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, INK, TRUTH, WRONG


def plot_shuffles(test: PermutationTest, truth: float | None) -> Picture:
    """How often the shuffled labels gave each score, and where the real score lies."""
    title = say("The scores of {n} shuffles of the labels", n=len(test.scores))
    picture = Picture(title, height=3.2)
    axes = picture.subplots()
    scores, counts = np.unique(test.scores, return_counts=True)
    width = 0.85 * np.diff(scores).min(initial=0.04)
    axes.bar(scores, counts, width, color=FAINT, label=say("shuffled labels"))
    axes.axvline(test.score, color=ESTIMATE, label=say("real labels"))
    draw_truth(axes, truth, vertical=True)
    axes.set(title=title, xlabel=say("CV score"), ylabel=say("shuffles"), xlim=(-0.03, 1.03))
    picture.legend_below()
    return picture


class GapChart:
    """One upright line for each client's interval, from the lowest difference to the highest."""

    def __init__(self, axes: Axes, color: str, *, animated: bool = False) -> None:
        self.lines = {
            significant: axes.plot([], [], c=shade, lw=3, label=label, animated=animated)[0]
            for significant, shade, label in [
                (True, color, say("significant")),
                (False, FAINT, say("not significant")),
            ]
        }
        for line in self.lines.values():
            line.set_solid_capstyle("butt")
        axes.axhline(0, color=INK, linewidth=1)
        self.truth = axes.axhline(0, c=TRUTH, ls="--", label=say("true gap"), animated=animated)
        axes.set(xlabel=say("the clients, by their difference"), ylabel=say("A minus B"), xticks=[])

    def show(self, comparisons: Sequence[Comparison], true_gap: float) -> None:
        ranked = sorted(comparisons, key=lambda each: each.difference)
        low, high = np.array([each.interval for each in ranked]).T
        for significant, line in self.lines.items():
            places = np.flatnonzero([each.significant == significant for each in ranked])
            set_segments(line, (places, low[places]), (places, high[places]))
        self.truth.set_ydata([true_gap, true_gap])


def gap_limits(comparisons: Sequence[Comparison]) -> tuple[float, float]:
    """Axis limits that hold 0 and all the intervals."""
    ends = np.array([each.interval for each in comparisons])
    return ends.min(initial=0) - 0.01, ends.max(initial=0) + 0.01


def plot_false_alarms(comparisons: Sequence[Comparison]) -> Picture:
    """The intervals for the difference between two equal models."""
    title = say("Two equal models: the 95% intervals of {n} clients", n=len(comparisons))
    picture = Picture(title, height=3.6)
    axes = picture.subplots()
    GapChart(axes, WRONG).show(comparisons, true_gap=0)
    axes.set(title=title, xlim=(-1, len(comparisons)), ylim=gap_limits(comparisons))
    picture.legend_below()
    return picture


def plot_pairing(
    intervals: Mapping[str, Interval],
    estimates: Sequence[float],
    truths: Sequence[float | None],
    paired: Comparison,
) -> Picture:
    """Two models' own intervals, beside the interval for their difference, on the same scale."""
    picture = Picture(say("Two intervals, and the interval for the difference"), height=3.0)
    left, right = picture.subplots(1, 2)
    for row, model in enumerate(zip(intervals.values(), estimates, truths, strict=True)):
        draw_interval(left, row, *model)
    left.set_yticks([0, 1], list(intervals))
    left.set(title=say("Each on its own"), xlabel=say("accuracy"), ylim=(1.6, -0.6))
    first, second = truths
    true_gap = None if first is None or second is None else first - second
    draw_interval(right, 0, paired.interval, paired.difference, true_gap)
    right.axvline(0, color=INK, linewidth=1)
    a, b = intervals
    right.set(title=say("Paired"), xlabel=say("{a} minus {b}", a=a, b=b), yticks=[])
    right.spines["left"].set_visible(False)
    low, high = score_limits(*intervals.values(), *truths)
    gaps = [0, *paired.interval, true_gap or 0]
    span, middle = max(high - low, 1.2 * np.ptp(gaps)), (min(gaps) + max(gaps)) / 2
    left.set_xlim(high - span, high)
    right.set_xlim(middle - span / 2, middle + span / 2)
    for axes in (left, right):
        axes.locator_params(axis="x", nbins=5)
    handles, labels = right.get_legend_handles_labels()
    picture.legend(handles, labels, loc="outside lower center", ncols=3)
    return picture


def draw_interval(
    axes: Axes, row: int, interval: Interval, estimate: float, truth: float | None
) -> None:
    label = say("corrected interval")
    axes.plot(interval, [row, row], "|-", c=ESTIMATE, ms=16, mew=2.5, label=label)
    if truth is not None:
        axes.plot(truth, row, "o", color=TRUTH, ms=12, mec="white", label=say("truth"))
    axes.plot(estimate, row, "D", color=ESTIMATE, ms=8, mec="white", label=say("estimate"))
    if np.isclose(*interval):
        remark = say("no width: all folds scored alike")
        axes.text(0.03, row + 0.38, remark, size=13, transform=axes.get_yaxis_transform())


def plot_tries(p_values: ArrayLike) -> Picture:
    """One column of p-values for each team. The array is (teams, tries)."""
    p_values = np.asarray(p_values)
    n_teams, n_tries = p_values.shape
    title = say("{teams} teams try {tries} useless ideas each", teams=n_teams, tries=n_tries)
    picture = Picture(title, height=3.6)
    axes = picture.subplots()
    teams = np.broadcast_to(1 + np.arange(n_teams)[:, None], p_values.shape)
    alarm, strict = p_values <= LEVEL, LEVEL / n_tries
    axes.plot(teams[~alarm], p_values[~alarm], "o", color=FAINT, ms=5, label=say("one try"))
    axes.plot(teams[alarm], p_values[alarm], "o", color=WRONG, ms=8, label=say("false alarm"))
    axes.axhline(LEVEL, color=INK, linewidth=1.5, label=f"{LEVEL}")
    axes.axhline(strict, color=ESTIMATE, linestyle=":", label=f"{LEVEL} / {n_tries}")
    axes.set(title=title, xlabel=say("team"), ylabel=say("p-value"), yscale="log")
    axes.set_yticks([0.001, 0.01, 0.1, 1], ["0.001", "0.01", "0.1", "1"])
    picture.legend_below()
    return picture
