"""The confusion matrix as a picture."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.language import say, to_say
from helpers.metrics import classes_in, confusion_matrix
from helpers.plots.names import short_names
from helpers.plots.parts import name_columns
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK, NAME_SIZE, WRONG

MOST_ROWS = 15  # more would not be readable

MOST_CONFUSED = to_say(
    "Confusion matrix: all {mistakes:,} mistakes, and the {n} most confused of {total:,} classes"
)
SOME_CLASSES = to_say(
    "Confusion matrix: all {mistakes:,} mistakes, and {n} of the {total:,} classes"
)


def plot_confusion(actual: ArrayLike, predicted: ArrayLike, *, keep: object = None) -> Picture:
    """Counts by actual and predicted class.

    Of many classes, the most confused are named, and the class `keep`. The others share a last
    row and a last column, so that every mistake is counted somewhere.
    """
    classes, counts = classes_in(actual, predicted), confusion_matrix(actual, predicted)
    short = short_names(classes, room=float(np.clip(7 / len(classes), 1.0, 2.0)))
    names = [short[str(label)] for label in classes]
    right = np.eye(min(len(classes), MOST_ROWS), dtype=bool)
    title, xlabel = say("Confusion matrix: mistakes lie off the diagonal"), say("predicted class")
    if len(classes) > MOST_ROWS:
        named, counts = with_others_merged(counts, classes == keep)
        names = [*(names[at] for at in named), say("{n:,} others", n=len(classes) - len(named))]
        right[-1, -1] = False
        title = say(
            MOST_CONFUSED if keep is None else SOME_CLASSES,
            mistakes=counts[~right].sum(),
            n=len(named),
            total=len(classes),
        )
        xlabel = say("predicted class (the bottom right corner counts only mistakes)")

    picture = Picture(title, height=4.4)
    axes = picture.subplots()
    most_wrong = max(counts[~right].max(initial=0), 1)
    for row, column in np.argwhere((counts > 0) | right):
        count = counts[row, column]
        color = ESTIMATE if right[row, column] else WRONG
        alpha = 0.3 if right[row, column] else 0.15 + 0.55 * count / most_wrong
        axes.bar(column, 1, width=1, bottom=row - 0.5, color=color, alpha=alpha, edgecolor="white")
        axes.text(column, row, str(count), ha="center", va="center_baseline", color=INK, size=13)
    name_columns(axes, names, width=8.0)
    axes.set_yticks(range(len(names)), names, size=NAME_SIZE)
    axes.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    axes.set(xlabel=xlabel, ylabel=say("actual class"))
    picture.suptitle(title, size=15)
    return picture


def with_others_merged(matrix: NDArray, kept: NDArray) -> tuple[NDArray, NDArray]:
    """The numbers of the most confused classes, and their counts with one row and column more.

    That row and column hold the mistakes of all the other classes, and no right answers.
    A class for which `kept` is true counts as the most confused.
    """
    mistakes = matrix - np.diag(matrix.diagonal())
    confused = np.where(kept, np.inf, mistakes.sum(axis=0) + mistakes.sum(axis=1))
    named = np.sort(np.argsort(-confused, kind="stable")[: MOST_ROWS - 1])
    place = np.full(len(matrix), len(named))
    place[named] = np.arange(len(named))
    counts = np.diag([*matrix.diagonal()[named], 0])
    rows, columns = np.nonzero(mistakes)
    np.add.at(counts, (place[rows], place[columns]), mistakes[rows, columns])
    return named, counts
