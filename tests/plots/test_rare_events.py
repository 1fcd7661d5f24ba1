import numpy as np

from helpers.explorers.rare_events import explore_threshold
from helpers.plots.rare_events import plot_roc

ACTUAL, SCORES = np.arange(6) < 2, np.array([0.8, 0.4, 0.6, 0.4, 0.2, 0.2])


def test_the_roc_picture_draws_the_curve_and_names_its_area():
    picture = plot_roc(ACTUAL.tolist(), SCORES.tolist())
    points = [[0, 0], [0, 0.5], [0.25, 0.5], [0.5, 1], [1, 1]]
    assert picture.axes[0].lines[0].get_xydata().tolist() == points
    assert "AUC of 0.812" in picture.description


def test_the_explorer_writes_each_count_above_its_name():
    explorer = explore_threshold(ACTUAL, SCORES)
    summary = explorer.move(threshold=0.6, prevalence=0.2)
    texts = [text.get_text() for text in explorer.picture.axes[0].texts]
    assert dict(zip(texts[::2], texts[1::2], strict=True)) == {
        "found": "1,000",
        "missed": "1,000",
        "false\nalarms": "2,000",
        "rightly\npassed": "6,000",
    }
    assert "sensitivity 0.500 and specificity 0.750. Precision is 0.333." in summary
    assert "Nothing is flagged." in explorer.move(threshold=0.85)
