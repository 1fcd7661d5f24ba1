"""Figures on data so small or so easy that a value is zero, or nearly so."""

import timeit

import numpy as np
from matplotlib.colors import to_rgb

from helpers import Split
from helpers.evaluation.study import Study
from helpers.plots.how_sure import plot_intervals
from helpers.plots.stratification import plot_class_cuts
from helpers.plots.style import WRONG
from helpers.plots.timing import plot_times


def test_a_quick_job_does_not_take_zero_time(monkeypatch):
    monkeypatch.setattr(timeit, "repeat", lambda job, **_: [job()])
    (axes,) = plot_times({"quick": lambda: 0.0003, "slow": lambda: 1.25}, "Two jobs").axes
    assert [label.get_text() for label in axes.texts] == ["0.3 ms", "1,250.0 ms"]


def test_counts_stay_below_the_title_when_the_tallest_class_is_not_tested():
    split = Split(np.array([0, 1]), np.array([2]))
    picture = plot_class_cuts(np.array(list("abc")), {"plain": split, "stratified": split})
    picture.png()
    for axes in picture.axes:
        assert [label.get_text() for label in axes.texts] == ["0", "0", "1"]
        assert max(label.get_window_extent().y1 for label in axes.texts) < axes.bbox.y1
        assert all(tick == round(tick) for tick in axes.get_yticks())


def test_an_interval_of_no_width_still_shows_as_a_miss():
    ones = np.ones((3, 10))
    study = Study(100, np.full(3, 0.9), {"10×10": ones[:, 0]}, {"naive": ones[:, :2]}, ones)
    picture = plot_intervals(study, "naive")
    picture.png()
    pixels = np.asarray(picture.canvas.buffer_rgba())[::-1, :, :3] / 255
    for x, y in picture.axes[0].transData.transform([(0, 1), (1, 1), (2, 1)]).astype(int):
        nearby = pixels[y - 2 : y + 3, x]
        assert np.abs(nearby - to_rgb(WRONG)).max(axis=1).min() < 0.05
