"""Figures about a table's units, its leaking columns and its groups."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from numpy.typing import ArrayLike, NDArray

from helpers.data.patients import MEASUREMENT_NAMES
from helpers.evaluation.clinics import distance_shares
from helpers.language import say
from helpers.plots.parts import score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, INK, TRUTH, WRONG

if TYPE_CHECKING:
    from pandas import DataFrame


def plot_distance_shares(tables: Mapping[str, "DataFrame"]) -> Picture:
    """One panel for each version of a table, with a bar for each column."""
    picture = Picture(say("Each column's share of the squared distances"), height=3.2)
    picture.suptitle(picture.description)
    panels = picture.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for axes, (title, X) in zip(panels, tables.items(), strict=True):
        bars = draw_shares(axes, list(X), distance_shares(X))
        axes.bar_label(bars, fmt="{:.1%}", padding=4)
        axes.set(title=title, xlim=(0, 1.28))
    return picture


def draw_shares(axes: Axes, columns: Sequence[str], shares: NDArray) -> BarContainer:
    """A bar for each column, named without its unit, since the unit may have been changed."""
    names = [say(MEASUREMENT_NAMES[c]) if c in MEASUREMENT_NAMES else c for c in columns]
    bars = axes.barh(names, shares, color=FAINT, edgecolor=INK)
    axes.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
    axes.set(xlabel=say("share"), xlim=(0, 1.05), ylim=(len(names) - 0.4, -0.6))
    return bars


def plot_cv_and_truth(scores: Mapping[str, ArrayLike]) -> Picture:
    """One row for each choice of columns. Its scores are a (CV, truth) pair for each clinic."""
    picture = Picture(say("What CV promises, and what strangers get"), height=3.5)
    axes = picture.subplots()
    for row, pairs in enumerate(scores.values()):
        cvs, truths = np.transpose(pairs)
        heights = row + np.linspace(-0.3, 0.3, len(cvs))
        axes.hlines(heights, cvs, truths, color=FAINT, linewidth=1)
        (cv_dots,) = axes.plot(cvs, heights, "o", color=ESTIMATE)
        (truth_dots,) = axes.plot(truths, heights, "D", color=TRUTH)
    cv_dots.set_label(say("one clinic's CV score"))
    truth_dots.set_label(say("its truth"))
    axes.set_yticks(range(len(scores)), list(scores))
    axes.set(xlim=score_limits(*scores.values()), ylim=(len(scores) - 0.5, -0.5))
    axes.set(title=picture.description, xlabel=say("accuracy"))
    picture.legend_below()
    return picture


def plot_curves_over_k(ks: Sequence[int], curves: NDArray) -> Picture:
    """The means of the (n_clinics, 3, len(ks)) curves that `curves_over_k` gives."""
    title = say("Accuracy for each k: the mean of {n} clinics", n=len(curves))
    picture = Picture(title, height=3.5)
    axes = picture.subplots()
    random, by_patient, truth = curves.mean(axis=0)
    axes.plot(ks, random, "o-", color=WRONG, label=say("random folds"))
    axes.plot(ks, by_patient, "o-", color=ESTIMATE, label=say("folds by patient"))
    axes.plot(ks, truth, "--", color=TRUTH, label=say("truth"))
    axes.set(title=title, xlabel=say("k"), ylabel=say("accuracy"), xticks=ks)
    axes.set_ylim(score_limits(random, by_patient, truth))
    picture.legend_below()
    return picture
