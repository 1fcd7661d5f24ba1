"""One look for every figure: large type, and colors that keep their meaning all course long."""

import matplotlib
from cycler import cycler
from matplotlib import font_manager

from helpers.plots.font import FAMILY, chinese_font

# From Okabe and Ito's palette, which color-blind readers can tell apart.
TRAIN = "#56B4E9"  # training rows, and scores measured on them
TEST = "#E69F00"  # test rows
ESTIMATE = "#0072B2"  # a score from holdout, cross-validation or the bootstrap
TRUTH = "#009E73"  # the score on images kept aside
WRONG = "#D55E00"  # mistakes, and methods that mislead
OTHER = "#CC79A7"  # a second estimate to compare with; validation rows
FAINT = "#BBBBBB"  # context: other seeds, other draws
INK = "#222222"

NAME_SIZE = 13  # in points, for captions and the names of classes


def use_course_style() -> None:
    """Set matplotlib's defaults, so that your own figures can show Chinese labels too."""
    font_manager.fontManager.addfont(chinese_font())
    matplotlib.rcParams.update(
        {
            "font.family": ["DejaVu Sans", FAMILY],
            "font.size": 14,
            "axes.titlesize": 15,
            "figure.titlesize": 16,
            "figure.constrained_layout.h_pad": 0.08,
            "figure.constrained_layout.w_pad": 0.1,
            "legend.fontsize": 13,
            "legend.frameon": False,
            "legend.columnspacing": 1.2,
            "legend.handletextpad": 0.4,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": cycler(color=[ESTIMATE, OTHER, TEST, TRUTH, WRONG, TRAIN]),
            "lines.linewidth": 2.5,
        }
    )
