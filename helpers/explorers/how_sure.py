"""Look through finished studies: the kinds of interval, and the methods at each sample size."""

from collections.abc import Sequence

import numpy as np
from ipywidgets import Dropdown

from helpers.evaluation.study import Study
from helpers.explorers.controls import choice_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.plots.how_sure import IntervalChart, MethodChart
from helpers.text import joined


def explore_intervals(study: Study) -> Explorer:
    chart = IntervalChart(study, study.intervals, animated=True)

    def update(interval: str) -> str:
        chart.show(interval)
        held, width = (
            study.covers(interval, study.truths),
            np.ptp(study.intervals[interval], axis=1),
        )
        return say(
            "{held} of the {n} intervals contain their own truth. "
            "On average they are {width:.3f} wide.",
            held=held.sum(),
            n=len(held),
            width=width.mean(),
        )

    options = [(say(kind), kind) for kind in study.intervals]
    menu = Dropdown(options=options, value="corrected, 10×10")
    return Explorer(chart.picture, update, interval=menu)


def explore_methods(studies: Sequence[Study]) -> Explorer:
    """The slider starts at the first study's sample size."""
    chart = MethodChart(studies)
    by_size = {study.n: study for study in studies}

    def update(n: int) -> str:
        study = by_size[n]
        chart.show(study)
        names = ("holdout", "10-fold", "10×10", "LOO")
        misses = joined(f"{say(name)} {study.typical_miss(name):.3f}" for name in names)
        return say(
            "Average truth {truth:.3f}. Typical miss: {misses}.",
            truth=study.average_truth,
            misses=misses,
        )

    return Explorer(chart.picture, update, n=choice_slider(sorted(by_size), start=studies[0].n))
