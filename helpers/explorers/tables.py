"""Change the unit of one column, with and without scaling."""

from dataclasses import replace

import numpy as np

from helpers.data.tables.table import Table
from helpers.evaluation.clinics import cv_and_truth, distance_shares
from helpers.explorers.controls import choice_slider, switch
from helpers.explorers.explorer import Explorer
from helpers.language import say, to_say
from helpers.metrics import baseline_of
from helpers.models.classifier import Model
from helpers.models.knn import KNNClassifier
from helpers.models.preparation import Prepared, prepare
from helpers.plots.parts import score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK, TRUTH
from helpers.plots.tables import draw_shares

GRAMS_IN = {
    to_say("mg"): 0.001,
    to_say("g"): 1,
    to_say("ounce"): 28.35,
    to_say("pound"): 453.6,
    to_say("kg"): 1000,
    to_say("tonne"): 1_000_000,
}


def explore_units(clinic: Table, strangers: Table, columns: list[str], k: int) -> Explorer:
    """`columns` hold numbers without gaps, and one of them is "weight_g"."""
    models: list[Model] = [KNNClassifier(k), Prepared(KNNClassifier(k))]
    scores, shares = np.empty((2, len(GRAMS_IN), 2)), np.empty((2, len(GRAMS_IN), len(columns)))
    for at, grams in enumerate(GRAMS_IN.values()):
        known, new = (in_unit(table, columns, grams) for table in (clinic, strangers))
        scores[0, at], scores[1, at] = (cv_and_truth(model, known, new) for model in models)
        shares[:, at] = distance_shares(known.X), distance_shares(prepare(known.X, known.X))
    baseline = baseline_of(clinic.labels)

    picture = Picture(say("Explorer for the unit of weight"))
    left, right = picture.subplots(1, 2, width_ratios=[2, 3])
    bars = draw_shares(left, columns, shares[0, 0])
    for bar in bars:
        bar.set_animated(True)
    left.set_title(say("Who decides the distance"))
    (cv_line,) = right.plot(scores[0, :, 0], "o-", color=ESTIMATE, label=say("CV"), animated=True)
    (truth_line,) = right.plot(
        scores[0, :, 1], "--", color=TRUTH, label=say("truth"), animated=True
    )
    right.axhline(
        baseline, color=INK, linestyle=":", linewidth=1.5, label=say("the clinic's baseline")
    )
    (dot,) = right.plot([], [], "o", color=ESTIMATE, ms=16, mec=INK, animated=True)
    units = {say(unit): unit for unit in GRAMS_IN}
    right.set_xticks(range(len(units)), list(units))
    right.set_title(say("The score in each unit"))
    right.set(xlabel=say("unit of weight"), ylabel=say("accuracy"))
    right.set_ylim(score_limits(scores, baseline))
    picture.legend_below()

    def update(unit: str, scaling: bool) -> str:
        at, way = list(GRAMS_IN).index(unit), int(scaling)
        for bar, share in zip(bars, shares[way, at], strict=True):
            bar.set_width(share)
        cv_line.set_ydata(scores[way, :, 0])
        truth_line.set_ydata(scores[way, :, 1])
        cv, truth = scores[way, at]
        dot.set_data([at], [cv])
        share = shares[way, at, columns.index("weight_g")]
        return say(
            "Weight makes up {share:.1%} of the distance. CV {cv:.3f}, truth {truth:.3f}.",
            share=share,
            cv=cv,
            truth=truth,
        )

    slider = choice_slider(units.items(), start="g")
    return Explorer(picture, update, unit=slider, scaling=switch(False))


def in_unit(table: Table, columns: list[str], grams: float) -> Table:
    """The chosen columns, with the weight in a unit of this many grams."""
    return replace(table, X=table.X[columns].assign(weight_g=table.X["weight_g"] / grams))
