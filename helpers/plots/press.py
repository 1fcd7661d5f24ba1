"""Figures about regression, PRESS and components."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import LogLocator, NullFormatter
from numpy.typing import ArrayLike, NDArray

from helpers.data.spectra import WAVELENGTHS, pure_spectra
from helpers.language import say
from helpers.loading.spectra import Spectra
from helpers.models.components import METHODS
from helpers.models.regression import LeastSquares, powers
from helpers.plots.names import short_names
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, INK, OTHER, TEST, TRAIN, TRUTH, WRONG
from helpers.splits.k_fold import leave_one_out


def plot_fits(horsepower: NDArray, mpg: NDArray, degrees: Sequence[int]) -> Picture:
    """A curve of each degree through the same cars, with the residuals."""
    picture = Picture(say("Curves of three degrees, fitted to the same cars"), height=3.6)
    n, grid = len(mpg), np.linspace(horsepower.min(), horsepower.max(), 200)
    panels = picture.subplots(1, len(degrees), sharey=True)
    for axes, degree in zip(panels, degrees, strict=True):
        table = powers(np.concatenate([horsepower, grid]), degree)
        fitted = LeastSquares().fit(table[:n], mpg).predict(table)
        axes.plot(horsepower, mpg, "o", color=TRAIN, label=say("a car"))
        axes.plot(grid, fitted[n:], color=INK, linewidth=2, label=say("fitted curve"))
        axes.vlines(horsepower, mpg, fitted[:n], color=WRONG, linewidth=1, label=say("residual"))
        axes.set(
            title=say("degree {degree}", degree=degree),
            xlabel=say("horsepower"),
            ylim=(0, 1.15 * mpg.max()),
        )
    panels[0].set_ylabel(say("miles per gallon"))
    entries = panels[0].get_legend_handles_labels()
    picture.legend(*entries, loc="outside lower center", ncols=3)
    return picture


def plot_press_by_degree(training: ArrayLike, press: ArrayLike) -> Picture:
    """Both sums of squares for degree 1, 2, …, on a scale that leaves room for an explosion."""
    picture = Picture(say("The training error and PRESS at each degree"), height=3.5)
    axes, degrees = picture.subplots(), np.arange(np.size(press)) + 1
    axes.plot(degrees, training, "o-", color=TRAIN, label=say("on the training cars"))
    axes.plot(degrees, press, "o-", color=ESTIMATE, label=say("on cars left out (PRESS)"))
    axes.set(
        title=say("Sum of squared residuals"),
        xlabel=say("degree"),
        ylabel=say("log scale"),
        yscale="log",
    )
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    picture.legend_below()
    return picture


def plot_left_out(x: ArrayLike, y: ArrayLike) -> Picture:
    """One panel per point: the line through the others, and how far it misses."""
    X, y = np.reshape(x, (-1, 1)), np.asarray(y)
    picture = Picture(
        say("Each point is left out in turn, and predicted from the others"), height=3.4
    )
    panels = picture.subplots(1, len(y), sharey=True)
    for axes, (train, test) in zip(panels, leave_one_out(y), strict=True):
        line = LeastSquares().fit(X[train], y[train]).predict(X)
        axes.plot(X, line, color=INK, linewidth=2)
        axes.plot(X[train], y[train], "o", color=TRAIN, ms=13, label=say("training"))
        axes.plot(X[test], y[test], "o", color=TEST, ms=13, label=say("left out"))
        axes.vlines(X[test], y[test], line[test], color=WRONG, zorder=1, label=say("its residual"))
        title = say("residual {residual:.1f}", residual=(y - line)[test].item())
        axes.set(title=title, xlabel="x", xticks=X.ravel())
        axes.margins(0.12)
    panels[0].set_ylabel("y")
    entries = panels[0].get_legend_handles_labels()
    picture.legend(*entries, loc="outside lower center", ncols=3)
    return picture


def plot_spectra(X: NDArray) -> Picture:
    """The pure substances, and the mixtures that the instrument sees."""
    picture = Picture(say("Simulated spectra of four substances and of their mixtures"), height=3.6)
    left, right = picture.subplots(1, 2)
    wanted, *others = pure_spectra()
    left.plot(
        WAVELENGTHS, wanted, color=INK, linewidth=4, zorder=3, label=say("the one to measure")
    )
    left.plot(WAVELENGTHS, np.transpose(others), color=FAINT)[0].set_label(say("the other three"))
    right.plot(WAVELENGTHS, X.T, color=TRAIN, linewidth=1)[0].set_label(say("one row of X"))
    left.set(
        title=say("Four simulated substances"),
        xlabel=say("wavelength (nm)"),
        ylabel=say("light absorbed"),
    )
    right.set(title=say("{n} mixtures of them", n=len(X)), xlabel=say("wavelength (nm)"))
    picture.legend_below()
    return picture


def plot_data(spectra: Spectra) -> Picture:
    """The simulated spectra beside their substances, or a table's rows, colored by the target."""
    if spectra.file is None:
        return plot_spectra(spectra.X)
    picture = Picture(say("The {n} rows of X, one line each", n=len(spectra.y)), height=3.6)
    axes = picture.subplots()
    across, label = spectra.wavelengths, say("the number in the column's name")
    if across is None:
        across, label = np.arange(spectra.X.shape[1]), say("column of X")
        axes.locator_params(axis="x", integer=True)
    points = [np.column_stack([across, row])[across.argsort()] for row in spectra.X]
    lines = LineCollection(points, array=spectra.y, cmap="cividis", linewidth=1)
    axes.add_collection(lines)
    axes.autoscale_view()
    axes.set(title=picture.description, xlabel=label, ylabel=say("value"))
    picture.colorbar(lines, label=short_names([spectra.target], room=2.4)[spectra.target])
    return picture


def plot_first_components() -> Picture:
    """A table of two columns, in which y changes across the cloud's narrow side."""
    along, across = np.random.default_rng(0).normal(size=(2, 150)) * [[2], [0.9]]
    X = np.column_stack([along, across]) @ [[0.94, 0.34], [-0.34, 0.94]]
    X, y = X - X.mean(axis=0), across - across.mean()
    picture = Picture(say("The first component of PCR and of PLS, in a table of two columns"), 3.6)
    titles = {"pcr": say("PCR: where the rows spread most"), "pls": say("PLS: where y changes")}
    panels = picture.subplots(1, 2, sharey=True)
    for axes, (method, title) in zip(panels, titles.items(), strict=True):
        dots = axes.scatter(*X.T, c=y, cmap="cividis")
        (weights,) = METHODS[method](X, y, 1)
        tip = 3.2 * weights / np.linalg.norm(weights) * np.sign(weights[1])
        axes.annotate("", tip, (0, 0), arrowprops={"color": INK, "width": 3})
        axes.set(
            title=title, xlabel=say("column 1"), xlim=(-6, 6), ylim=(-3.6, 3.6), aspect="equal"
        )
    panels[0].set_ylabel(say("column 2"))
    picture.colorbar(dots, ax=panels, label="y", shrink=0.75)
    return picture


def plot_error_curves(
    training: NDArray, left_out: NDArray, truth: NDArray | None, file: str | None = None
) -> Picture:
    """The typical errors for 0, 1, 2, … components, on a file or on the simulated spectra."""
    picture = Picture(say("The typical error of PLS for each number of components"), height=3.5)
    axes = picture.subplots()
    draw_error_curves(axes, training, left_out, truth)
    if file:
        axes.set_title(say("PLS on {file}", file=short_names([file], room=6)[file]))
    else:
        axes.set_title(say("PLS on the simulated spectra"))
    picture.legend_below()
    return picture


def draw_error_curves(
    axes: Axes,
    training: NDArray,
    left_out: NDArray,
    truth: NDArray | None = None,
    *,
    animated: bool = False,
) -> None:
    axes.plot(training, color=TRAIN, label=say("training"), animated=animated)
    axes.plot(
        left_out, "o-", color=ESTIMATE, label=say("left out: √(PRESS / n)"), animated=animated
    )
    if truth is not None:
        axes.plot(truth, "--", color=TRUTH, label=say("truth"), animated=animated)
    axes.set(
        xlabel=say("number of components"),
        ylabel=say("typical error"),
        ylim=(0, 1.15 * left_out.max()),
    )
    axes.locator_params(axis="x", integer=True, steps=[1, 2, 4, 10])


def plot_two_methods(pls: NDArray, pcr: NDArray) -> Picture:
    """Two PRESS curves, each with a ring at its minimum."""
    picture = Picture(say("PRESS of PLS and of PCR on halves of digits"), height=3.4)
    axes = picture.subplots()
    for press, color, label in [(pls, ESTIMATE, "PLS"), (pcr, OTHER, "PCR")]:
        axes.plot(press, color=color, label=label)
        axes.plot(press.argmin(), press.min(), "o", color=color, ms=14, mfc="none", mew=2.5)
    axes.set(
        title=say("PRESS on real digits, each minimum ringed"),
        xlabel=say("number of components"),
        ylabel="PRESS",
    )
    axes.set_ylim(0, 1.2 * pls[0])
    picture.legend_below()
    return picture
