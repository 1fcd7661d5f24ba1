import numpy as np
import pytest

from helpers.evaluation.comparison import Comparison
from helpers.evaluation.intervals import Interval
from helpers.plots.is_it_better import plot_pairing

OWN = {"a": Interval(0.88, 1.0), "b": Interval(0.8, 0.94)}


@pytest.mark.parametrize("truths", [[0.94, 0.87], [None, None]])
@pytest.mark.parametrize("gap", [Interval(0.05, 0.13), Interval(-0.2, 0.38)])
def test_pairing_draws_both_panels_to_one_scale_and_marks_the_estimates(gap, truths):
    picture = plot_pairing(OWN, [0.96, 0.87], truths, Comparison(0.09, gap, 0.5))
    picture.png()
    left, right = (np.ptp(axes.get_xlim()) / axes.bbox.width for axes in picture.axes)
    assert left == pytest.approx(right, rel=0.01)
    lines = [line for axes in picture.axes for line in axes.lines]
    marked = [line.get_xdata()[0] for line in lines if line.get_label() == "estimate"]
    assert marked == [0.96, 0.87, 0.09]
    for line in lines:
        low, high = line.axes.get_xlim()
        assert all(low < x < high for x in line.get_xdata())


def test_an_interval_without_width_is_explained():
    own, paired = OWN | {"a": Interval(1, 1)}, Comparison(0.13, Interval(0.06, 0.2), 0.01)
    [remark] = plot_pairing(own, [1, 0.87], [None, None], paired).axes[0].texts
    assert "all folds scored alike" in remark.get_text()
