"""Change the folds, and watch the diagram and the estimate."""

import numpy as np
from ipywidgets import RadioButtons
from matplotlib.axes import Axes

from helpers.evaluation.k_curves import truth_by_k
from helpers.evaluation.result import Result
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.truth import Sample, describe_truth
from helpers.explorers.controls import choice_slider, int_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say, to_say
from helpers.models.knn import DEFAULT_K
from helpers.plots.k_fold import FoldDiagram
from helpers.plots.parts import draw_truth, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, TEST
from helpers.splits.folds import Folds
from helpers.splits.k_fold import k_fold, leave_one_out, stratified_k_fold
from helpers.text import sentences

LARGEST_K = 15


class FoldsView:
    """What both explorers show: the folds on the left, and the truth for each k on the right."""

    def __init__(self, sample: Sample, title: str) -> None:
        self.table = NeighborTable(sample.X, sample.y)
        self.ks = range(1, min(LARGEST_K, len(sample.y) // 2) + 1)
        truths = truth_by_k(sample, self.ks)
        self.truths = {k: None if truths is None else truths[k - 1] for k in self.ks}
        self.picture = Picture(title)
        left, right = self.picture.subplots(1, 2, width_ratios=[1.2, 1])
        self.axes: Axes = right
        self.diagram = FoldDiagram(left, sample.y, animated=True)
        self.diagram.crosses.set_label(say("mistake"))
        left.set_title(say("The folds"))
        right.set(title=title, ylabel=say("accuracy"))
        self.truth_line = draw_truth(right, self.truths[1], animated=True)

    def show(self, folds: Folds, k: int) -> tuple[Result, str]:
        """Cross-validate, draw the folds and the truth, and say what came out."""
        result, truth = self.table.cross_validate(folds, k), self.truths[k]
        self.diagram.show(folds, result.mistakes)
        if self.truth_line is not None and truth is not None:
            self.truth_line.set_ydata([truth, truth])
        n_train = len(result.tested) - result.fold_sizes
        models = (
            to_say("{n} models, each trained on {most} images.")
            if n_train.min() == n_train.max()
            else to_say("{n} models, each trained on {fewest} or {most} images.")
        )
        return result, sentences(
            say(models, n=len(folds), fewest=n_train.min(), most=n_train.max()),
            say(
                "Pooled accuracy {accuracy:.3f}, truth {truth}.",
                accuracy=result.accuracy,
                truth=describe_truth(truth),
            ),
        )


def explore_k_fold(sample: Sample) -> Explorer:
    view = FoldsView(sample, say("The score of each fold"))
    view.axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xlabel=say("fold"))
    view.axes.set_xticks([0, 1], [say("first"), say("last")])
    (dots,) = view.axes.plot([], [], "o", color=TEST, markersize=10, animated=True)
    pooled = view.axes.axhline(0, color=ESTIMATE, label=say("pooled"), animated=True)
    view.picture.legend_below()

    def update(n_folds: int, k: int, order: str) -> str:
        splitter = stratified_k_fold if order == "stratified" else k_fold
        result, summary = view.show(splitter(sample.y, n_folds, shuffle=order != "unshuffled"), k)
        dots.set_data(np.linspace(0, 1, n_folds), result.fold_scores)
        pooled.set_ydata([result.accuracy] * 2)
        return summary

    most = min(20, len(sample.y))
    return Explorer(
        view.picture,
        update,
        n_folds=int_slider(2, most, start=5),
        k=int_slider(1, view.ks[-1], start=DEFAULT_K),
        order=RadioButtons(
            options=[
                (say("unshuffled"), "unshuffled"),
                (say("shuffled"), "shuffled"),
                (say("stratified folds"), "stratified"),
            ],
            value="shuffled",
            orientation="horizontal",
            layout={"width": "auto"},
        ),
    )


def explore_leave_one_out(sample: Sample) -> Explorer:
    n = len(sample.y)
    steps = [count for count in (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100) if count < n] + [n]
    partitions = {count: k_fold(sample.y, count) for count in steps[:-1]}
    partitions[n] = leave_one_out(sample.y)
    view = FoldsView(sample, say("From 2 folds to one for each image"))
    scores = np.array([view.table.accuracy_by_k(folds, view.ks) for folds in partitions.values()])

    ticks = [count for count in (2, 5, 10, 20, 50) if count < n / 2]
    view.axes.set(xscale="log", xlim=(1.7, 1.2 * n), xlabel=say("n_folds"))
    view.axes.set_xticks([*ticks, n], [*map(str, ticks), say("LOO")])
    view.axes.minorticks_off()
    view.axes.set_ylim(score_limits(scores, *view.truths.values()))
    (curve,) = view.axes.plot([], [], "o-", color=ESTIMATE, label=say("estimate"), animated=True)
    (dot,) = view.axes.plot([], [], "o", color=ESTIMATE, ms=16, mec="white", animated=True)
    view.picture.legend_below()

    def update(n_folds: int, k: int) -> str:
        result, summary = view.show(partitions[n_folds], k)
        curve.set_data(steps, scores[:, k - 1])
        dot.set_data([n_folds], [result.accuracy])
        return summary

    return Explorer(
        view.picture,
        update,
        n_folds=choice_slider(steps, start=n),
        k=int_slider(1, view.ks[-1], start=DEFAULT_K),
    )
