"""Figures about scores, thresholds and rare events."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike, NDArray

from helpers.evaluation.rare_events import Truth
from helpers.evaluation.roc import auc, precision_and_recall, roc_curve
from helpers.language import say
from helpers.plots.estimates import plot_estimates
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, INK, OTHER, TRUTH, WRONG

MOST_MARKED = 30  # with more points on a curve, their dots would run together
LIMITS = (-0.04, 1.04)  # a little air, so that a curve along the edge can be seen
TICKS = [0, 0.5, 1]


def plot_votes(actual: NDArray, scores: NDArray, k: int) -> Picture:
    """How many negatives and how many positives got each share of the k votes."""
    picture = Picture(say("The scores of the negatives and of the positives"), height=3.8)
    picture.suptitle(picture.description)
    panels = picture.subplots(2, 1, sharex=True)
    classes = [(~actual, say("negatives"), OTHER), (actual, say("positives"), ESTIMATE)]
    for axes, (rows, name, color) in zip(panels, classes, strict=True):
        shares, counts = np.unique(scores[rows], return_counts=True)
        axes.bar_label(axes.bar(shares, counts, width=0.8 / k, color=color), size=13)
        axes.axvline(0.5, color=INK, linestyle=":", linewidth=2)
        axes.set(ylabel=name, yticks=[], ylim=(0, 1.35 * counts.max()))
    panels[0].text(0.51, 0.75, say("a majority →"), transform=panels[0].get_xaxis_transform())
    panels[1].set(xlabel=say("score: the positives' share of the {k} votes", k=k))
    panels[1].set(xlim=(-0.6 / k, 1 + 0.6 / k), xticks=np.arange(11) / 10)
    return picture


def plot_roc(actual: ArrayLike, scores: ArrayLike) -> Picture:
    """The ROC curve of true/false labels and their scores, with the area under it."""
    false_positive_rates, sensitivities, _ = roc_curve(actual, scores)
    picture = Picture(say("ROC curve, with an AUC of {auc:.3f}", auc=auc(actual, scores)))
    axes = picture.subplots()
    marker = "o" if len(sensitivities) <= MOST_MARKED else ""
    axes.plot(
        false_positive_rates, sensitivities, color=ESTIMATE, marker=marker, label=say("the model")
    )
    axes.fill_between(
        false_positive_rates, sensitivities, color=ESTIMATE, alpha=0.12, lw=0, label="AUC"
    )
    set_up_roc(axes)
    axes.set(title=picture.description, aspect="equal")
    axes.legend(loc="center left", bbox_to_anchor=(1.05, 0.5))
    return picture


def plot_curves(actual: NDArray, scores: NDArray, truth: Truth) -> Picture:
    """The ROC and precision-recall curves of a sample, and the true ones if they are known."""
    picture = Picture(say("The ROC curve and the precision–recall curve"), height=3.9)
    left, right = picture.subplots(1, 2)
    left.plot(*roc_curve(actual, scores)[:2], color=ESTIMATE, label=say("cross-validation"))
    right.plot(*precision_steps(actual, scores), color=ESTIMATE, drawstyle="steps-pre")
    if truth.known:
        aside = truth.as_rare_as_sample()
        left.plot(*roc_curve(*aside)[:2], "--", color=TRUTH, label=say("truth"))
        right.plot(*precision_steps(*aside), "--", color=TRUTH, drawstyle="steps-pre")
    set_up_roc(left)
    set_up_precision(right)
    right.axhline(actual.mean(), color=FAINT, linestyle=":", zorder=1)
    picture.legend_below()
    return picture


def plot_costs(costs: Mapping[str, ArrayLike], truth: float | None) -> Picture:
    """One row for each way to estimate the cost, and one dot for each sample."""
    title = say("The cost at the chosen threshold: one dot per sample")
    picture = plot_estimates(costs, truth, title)
    highest = max(np.max(list(costs.values())), truth or 0, 1)
    picture.axes[0].set(xlabel=say("cost per 100 images"), xlim=(-0.03 * highest, 1.08 * highest))
    return picture


def plot_noise_aucs(aucs: Mapping[str, ArrayLike]) -> Picture:
    """AUCs on labels that mean nothing, for which the truth is 0.5."""
    title = say("Oversampling with shuffled labels: one dot per shuffle")
    picture = plot_estimates(aucs, 0.5, title)
    picture.axes[0].set(xlabel="AUC")
    return picture


def precision_steps(actual: NDArray, scores: NDArray) -> tuple[NDArray, NDArray]:
    """Recalls and precisions, starting at a recall of 0, to be drawn as steps."""
    precisions, recalls = precision_and_recall(actual, scores)
    return np.append(0, recalls), np.append(precisions[0], precisions)


def outcome_counts(axes: Axes) -> list[Text]:
    """A confusion matrix of two classes, with an empty text for each count, in reading order."""
    names = [say("found"), say("missed"), say("false\nalarms"), say("rightly\npassed")]
    counts = []
    for (row, column), name in zip(np.ndindex(2, 2), names, strict=True):
        color = ESTIMATE if row == column else WRONG
        axes.bar(column, 1, width=1, bottom=row - 0.5, color=color, alpha=0.3, edgecolor="white")
        axes.text(column, row + 0.2, name, ha="center", va="center", size=13, linespacing=1)
        counts.append(axes.text(column, row - 0.15, "", ha="center", size=18, animated=True))
    axes.set_xticks([0, 1], [say("flagged"), say("not flagged")], size=13)
    axes.set_yticks([0, 1], [say("positive"), say("negative")], size=13, rotation=90, va="center")
    axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
    return counts


def set_up_roc(axes: Axes) -> None:
    axes.plot([0, 1], [0, 1], ":", color=FAINT, label=say("guessing"), zorder=1)
    axes.set(title="ROC", xlabel=say("false positive rate"), ylabel=say("sensitivity"))
    axes.set(xlim=LIMITS, ylim=LIMITS, xticks=TICKS, yticks=TICKS)


def set_up_precision(axes: Axes) -> None:
    axes.set(
        title=say("Precision–recall"), xlabel=say("recall (sensitivity)"), ylabel=say("precision")
    )
    axes.set(xlim=LIMITS, ylim=LIMITS, xticks=TICKS, yticks=TICKS)
