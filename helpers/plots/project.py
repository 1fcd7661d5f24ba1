"""Figures about an experiment on one's own data, where the truth is unknown."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.result import Result
from helpers.evaluation.roc import roc_curve
from helpers.language import say
from helpers.metrics import baseline_of
from helpers.plots.parts import score_limits
from helpers.plots.picture import Picture
from helpers.plots.rare_events import set_up_roc
from helpers.plots.style import ESTIMATE, FAINT, INK, WRONG

NEAR = 0.3  # a baseline further below the scores would squeeze them into a corner


def plot_curve(experiment: Experiment) -> Picture:
    """The holdout score of each seed at each training size, after `holdout_curve`."""
    picture = Picture(say("The holdout score at each training size"))
    axes, sizes = picture.subplots(), list(experiment.curve)
    xlabel = (
        say("train_size")
        if experiment.rules.together is None or experiment.rules.times is not None
        else say("train_size (share of the groups)")
    )
    axes.set(title=picture.description, xlabel=xlabel)
    axes.set(ylabel=say("accuracy"), xlim=(0.17, 0.98))
    if not sizes:
        axes.text(0.575, 0.5, say("Too little data for a holdout"), ha="center")
        return picture
    scores = np.array(list(experiment.curve.values()))
    if has_seeds := scores.shape[1] > 1:
        axes.plot(sizes, scores, "o", color=FAINT)[0].set_label(say("one seed"))
    label = say("their mean") if has_seeds else say("one split")
    axes.plot(sizes, scores.mean(axis=1), "o-", color=ESTIMATE, label=label)
    axes.set_ylim(score_limits(scores, _draw_baseline(axes, experiment, scores)))
    picture.legend_below()
    return picture


def plot_folds(experiment: Experiment) -> Picture:
    """The score of each fold, and the pooled score."""
    result = experiment.k_fold()
    scores = result.fold_scores
    picture = Picture(say("The score of each of the {n} folds", n=len(scores)), height=3.6)
    axes, numbers = picture.subplots(), np.arange(len(scores)) + 1
    axes.plot(numbers, scores, "o", color=ESTIMATE, markersize=10, label=say("one fold"))
    axes.axhline(
        result.accuracy, color=INK, lw=2, label=say("pooled: {score:.3f}", score=result.accuracy)
    )
    axes.set(title=picture.description, xlabel=say("fold"), ylabel=say("accuracy"), xticks=numbers)
    axes.set_ylim(score_limits(scores, _draw_baseline(axes, experiment, scores)))
    picture.legend_below()
    return picture


def plot_side_by_side(experiment: Experiment) -> Picture:
    """The estimate of each kind of split that has been run, and the scores that it pools."""
    rows: dict[str, tuple[float, NDArray]] = {}
    if experiment.curve:
        size = min(experiment.curve, key=lambda each: abs(each - 0.7))
        rows[say("holdout at {size:.2f}", size=size)] = (
            experiment.curve[size].mean(),
            experiment.curve[size],
        )
    folds = say("{n}-fold", n=len(experiment.folds))
    rows[folds if experiment.rules.times is None else say("forward in time")] = _pooled_and_parts(
        experiment.k_fold()
    )
    if experiment.loo is not None:
        by_row = experiment.rules.together is None
        name = say("leave-one-out") if by_row else say("leave one group out")
        rows[name] = _pooled_and_parts(experiment.loo)

    picture = Picture(say("The estimates side by side"), height=3.6)
    axes = picture.subplots()
    for row, (estimate, parts) in enumerate(rows.values()):
        heights = row + np.random.default_rng(0).uniform(-0.2, 0.2, len(parts))
        dots = axes.plot(parts, heights, "o", color=ESTIMATE, alpha=0.45, mew=0, markersize=8)
        bar = axes.plot([estimate] * 2, [row - 0.35, row + 0.35], color=INK, lw=3)
    dots[0].set_label(say("one split"))
    bar[0].set_label(say("the estimate"))
    scores = np.concatenate([[estimate, *parts] for estimate, parts in rows.values()])
    axes.set_xlim(score_limits(scores, _draw_baseline(axes, experiment, scores, vertical=True)))
    axes.set_yticks(
        range(len(rows)),
        [say("{name}: ", name=name) + f"{its[0]:.3f}" for name, its in rows.items()],
    )
    axes.set(title=picture.description, xlabel=say("accuracy"), ylim=(len(rows) - 0.5, -0.5))
    picture.legend_below()
    return picture


def plot_fold_rocs(found: Findings) -> Picture:
    """The ROC curve of each fold that tests both classes."""
    several = len(found.ranked_folds) > 1
    title = say("ROC curve, with an AUC of {auc:.3f}", auc=found.auc)
    if several:
        title = say("Each fold's ROC curve, with a mean AUC of {auc:.3f}", auc=found.auc)
    picture = Picture(title)
    axes = picture.subplots()
    for fold in found.ranked_folds:
        axes.plot(*roc_curve(*fold)[:2], color=ESTIMATE, alpha=0.4 if several else 1)
    set_up_roc(axes)
    axes.set(title=picture.description, aspect="equal")
    return picture


def _pooled_and_parts(result: Result) -> tuple[float, NDArray]:
    """A split that tests one row scores 0 or 1, which is not worth a dot."""
    return result.accuracy, result.fold_scores[result.fold_sizes > 1]


def _draw_baseline(
    axes: Axes, experiment: Experiment, scores: NDArray, *, vertical: bool = False
) -> float | None:
    baseline = baseline_of(experiment.k_fold().actual)
    if baseline < scores.min() - NEAR:
        return None
    draw = axes.axvline if vertical else axes.axhline
    draw(
        baseline,
        color=WRONG,
        linestyle=":",
        label=say("baseline: {baseline:.3f}", baseline=baseline),
    )
    return baseline
