"""Keep one model's scores, and change the threshold and how common the positives are."""

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.rare_events import TEST_SIZE, at_prevalence
from helpers.evaluation.roc import auc, average_precision, roc_curve
from helpers.explorers.controls import choice_slider, fraction_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.metrics import confusion_matrix
from helpers.plots.picture import Picture
from helpers.plots.rare_events import outcome_counts, precision_steps, set_up_precision, set_up_roc
from helpers.plots.style import ESTIMATE, FAINT, INK
from helpers.text import sentences

PREVALENCES = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5]


def explore_threshold(all_actual: NDArray, all_scores: NDArray) -> Explorer:
    picture = Picture(say("Threshold and prevalence explorer"), height=3.9)
    left, middle, right = picture.subplots(1, 3, width_ratios=[1.1, 1, 1])
    texts = outcome_counts(left)
    left.set_title(say("A test set of {n:,}", n=TEST_SIZE))
    set_up_roc(middle)
    set_up_precision(right)
    (roc,) = middle.plot([], [], color=ESTIMATE, label=say("all thresholds"), animated=True)
    (steps,) = right.plot([], [], color=ESTIMATE, drawstyle="steps-pre", animated=True)
    guessing = right.axhline(0, color=FAINT, linestyle=":", zorder=1, animated=True)
    (roc_dot,) = middle.plot([], [], "o", c=INK, ms=11, label=say("this threshold"), animated=True)
    (precision_dot,) = right.plot([], [], "o", c=INK, ms=11, animated=True)
    picture.legend_below()

    def update(threshold: float, prevalence: float) -> str:
        actual, scores = at_prevalence(all_actual, all_scores, prevalence)
        flagged = scores >= threshold
        (passed, false_alarms), (missed, found) = confusion_matrix(actual, flagged)
        sensitivity, specificity = found / (found + missed), passed / (passed + false_alarms)
        precision = found / flagged.sum() if flagged.any() else np.nan  # NaN draws no dot
        for text, count in zip(texts, (found, missed, false_alarms, passed), strict=True):
            text.set_text(f"{count:,}")
        roc.set_data(*roc_curve(actual, scores)[:2])
        steps.set_data(*precision_steps(actual, scores))
        guessing.set_ydata([prevalence] * 2)
        roc_dot.set_data([1 - specificity], [sensitivity])
        precision_dot.set_data([sensitivity], [precision])
        return sentences(
            say(
                "Accuracy is {accuracy:.3f}, sensitivity {sensitivity:.3f} "
                "and specificity {specificity:.3f}.",
                accuracy=np.mean(flagged == actual),
                sensitivity=sensitivity,
                specificity=specificity,
            ),
            say("Precision is {precision:.3f}.", precision=precision)
            if flagged.any()
            else say("Nothing is flagged."),
            say(
                "The AUC is {auc:.2f}, and the average precision {average:.2f}.",
                auc=auc(actual, scores),
                average=average_precision(actual, scores),
            ),
        )

    return Explorer(
        picture,
        update,
        threshold=fraction_slider(0, 1, start=0.1),
        prevalence=choice_slider(PREVALENCES, start=0.02),
    )
