"""Add components, and watch the predictions for training rows and left-out rows part ways."""

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.loop import cross_validate
from helpers.evaluation.press import narrowed, typical_error
from helpers.explorers.controls import choice_slider, int_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.models.components import ComponentRegression
from helpers.plots.picture import Picture
from helpers.plots.press import draw_error_curves
from helpers.plots.style import ESTIMATE, FAINT, INK, TRAIN
from helpers.splits.k_fold import leave_one_out


def explore_components(
    X: NDArray,
    y: NDArray,
    X_aside: NDArray | None,
    y_aside: NDArray | None,
    max_components: int = 20,
) -> Explorer:
    """Without rows kept aside, there is no truth to show."""
    narrow = narrowed(X) if len(X) < X.shape[1] else X  # the same predictions, sooner
    predictions, errors = {}, {}
    for method in ("pls", "pcr"):
        model = ComponentRegression(method, max_components)
        left_out = cross_validate(model, narrow, y, leave_one_out(y)).predictions
        predictions[method] = [model.fit(X, y).predict(X), left_out]
        errors[method] = [typical_error(each, y) for each in predictions[method]]
        if X_aside is not None and y_aside is not None:
            errors[method].append(typical_error(model.predict(X_aside), y_aside))

    picture = Picture(say("Components explorer"))
    left, right = picture.subplots(1, 2)
    limits = (y.min() - 0.2 * np.ptp(y), y.max() + 0.2 * np.ptp(y))
    left.plot(limits, limits, color=FAINT, linewidth=1.5)
    left.set_title(say("Each row, predicted twice"))
    left.set(xlabel=say("measured y"), ylabel=say("predicted y"))
    left.set(xlim=limits, ylim=limits)
    left.ticklabel_format(scilimits=(-2, 4))  # longer numbers would overlap
    clouds = [left.plot(y, y, "o", color=c, animated=True)[0] for c in (TRAIN, ESTIMATE)]
    draw_error_curves(right, *errors["pls"], animated=True)
    highest = max(left_out.max() for _, left_out, *_ in errors.values())
    right.set(title=say("How far off they are"), ylim=(0, 1.15 * highest))
    curves = list(right.lines)
    marker = right.axvline(0, color=INK, linewidth=1.5, animated=True)
    picture.legend_below()

    def update(components: int, method: str) -> str:
        for cloud, predicted in zip(clouds, predictions[method], strict=True):
            cloud.set_ydata(predicted[:, components])
        for curve, error in zip(curves, errors[method], strict=True):
            curve.set_ydata(error)
        marker.set_xdata([components, components])
        training, left_out, *truth = (f"{error[components]:.3g}" for error in errors[method])
        if truth:
            return say(
                "Typical error: training {training}, left out {left_out}, truth {truth}.",
                training=training,
                left_out=left_out,
                truth=truth[0],
            )
        return say(
            "Typical error: training {training}, left out {left_out}.",
            training=training,
            left_out=left_out,
        )

    return Explorer(
        picture,
        update,
        components=int_slider(0, max_components, start=max_components // 2),
        method=choice_slider([(say("pls"), "pls"), (say("pcr"), "pcr")], start="pls"),
    )
