"""The test set that is locked away at the start, and scored once at the end."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import Columns, as_samples
from helpers.errors import DataError
from helpers.evaluation.duplicates import first_copy
from helpers.evaluation.intervals import wilson_interval
from helpers.labels import listed, one_spelling
from helpers.language import say, say_n
from helpers.metrics import accuracy, classes_in, f1
from helpers.splits.holdout import stratified_holdout

FEWEST_TO_WORK_WITH = 20  # so that 10 folds fit inside 10 folds, on a part of these rows


@dataclass(frozen=True, eq=False, repr=False)
class Parts:
    """The rows to work with (X, y), and the final test set."""

    X: NDArray
    y: NDArray
    X_test: NDArray
    y_test: NDArray
    n_copies: int = 0  # rows taken out of X because the test set holds them too

    def check_enough_left(self) -> None:
        """Refuse to go on if leaving out the copies has left too little to choose k on."""
        if len(self.y) < FEWEST_TO_WORK_WITH:
            raise DataError(
                say(
                    "Choosing k needs at least {fewest} images outside the test set. "
                    "Without the {n_copies} copies of test images, there are {n}. "
                    "Add images that are not copies.",
                    fewest=FEWEST_TO_WORK_WITH,
                    n_copies=self.n_copies,
                    n=len(self.y),
                )
            )

    def __repr__(self) -> str:
        n, m = len(self.y), len(self.y_test)
        lines = [say("{n} images to work with, {m} locked away as test set", n=n, m=m)]
        if self.n_copies:
            lines.append(say("Copies of test images, left out of training: {n}", n=self.n_copies))
        if len(untaught := np.setdiff1d(self.y_test, self.y)):
            lines.append(
                say("Classes only in the test set (always wrong): {names}", names=listed(untaught))
            )
        if len(untested := np.setdiff1d(self.y, self.y_test)):
            lines.append(
                say(
                    "Classes missing from the test set (not scored): {names}",
                    names=listed(untested),
                )
            )
        return "\n".join(lines)


def lock_away(X: ArrayLike, y: ArrayLike) -> Parts:
    """Take a fifth of each class as the test set, and drop its copies from the rest."""
    X, y = as_samples(X, y)
    work, test = stratified_holdout(y, 0.8)
    return with_test_set(X[work], y[work], X[test], y[test])


def with_test_set(X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike) -> Parts:
    """Pair the rows with a test set. Its classes are matched by name, and it stays whole.

    Exact copies of test rows are taken out of X, since a model must not train on its test.

    >>> with_test_set([[0], [1], [2]], ["a", "a", "b"], [[1], [7]], ["a", "c"])
    2 images to work with, 2 locked away as test set
    Copies of test images, left out of training: 1
    Classes only in the test set (always wrong): c
    Classes missing from the test set (not scored): b
    """
    (table, y), columns = as_samples(X, y), Columns(X)
    X, (X_test, y_test) = table, as_samples(columns.check(X_test), y_test)
    y, y_test = spelled_alike(y, y_test)
    copied = first_copy(np.vstack([X_test, X]))[len(X_test) :] < len(X_test)
    if not np.isin(y[~copied], y_test).any():
        raise DataError(
            say(
                "Every training image of the tested classes is also in the test set, so nothing is "
                "left to learn from. Test on images that are not copies of the training images."
            )
        )
    return Parts(X[~copied], y[~copied], X_test, y_test, int(copied.sum()))


def spelled_alike(y: NDArray, y_test: NDArray) -> tuple[NDArray, NDArray]:
    """The labels of both sets, such that a class has one name. They must share a class."""
    if y.dtype.kind != y_test.dtype.kind:
        y, y_test = y.astype(str), y_test.astype(str)  # the class 7 is the folder "7"
    if y.dtype.kind == "U":
        spelled = one_spelling([*y.tolist(), *y_test.tolist()])  # and so is the folder "７"
        y, y_test = (np.array([spelled[label] for label in side]) for side in (y, y_test))
    if not np.isin(y_test, y).any():
        raise DataError(
            say(
                "The two sets have no class in common. The training classes are {training}; "
                "the test classes are {test}. Classes are matched by name, so rename those of "
                "one set. For class folders, a names.txt does that, with lines such as: 00000 一",
                training=listed(y),
                test=listed(y_test),
            )
        )
    return y, y_test


def describe_error(score: float, m: int) -> str:
    """How far off a score from m test images may be.

    With all right or all wrong, the standard error would be 0, as if the score were certain.

    >>> describe_error(0.9, 100)
    'standard error 0.030'
    >>> describe_error(1.0, 51)
    'no mistakes, but the truth may be as low as 0.930'
    """
    if score == 1:
        low = wilson_interval(m, m).low
        return say("no mistakes, but the truth may be as low as {low:.3f}", low=low)
    if score == 0:
        high = wilson_interval(0, m).high
        return say("none right, but the truth may be as high as {high:.3f}", high=high)
    error = np.sqrt(score * (1 - score) / m)
    if error < 0.001:
        return say("standard error below 0.001")
    return say("standard error {error:.3f}", error=error)


def final_report(parts: Parts, predicted: NDArray) -> str:
    """Accuracy with its standard error, and the mean F1 of the classes in the test set."""
    actual, m = parts.y_test, len(parts.y_test)
    score = accuracy(actual, predicted)
    tested = np.isin(classes_in(actual, predicted), actual)
    lines = [
        say_n(
            "accuracy {score:.3f} on {n} test image ({error})",
            "accuracy {score:.3f} on {n} test images ({error})",
            m,
            score=score,
            error=describe_error(score, m),
        ),
        say_n(
            "macro F1 {score:.3f} over {n} class",
            "macro F1 {score:.3f} over {n} classes",
            tested.sum(),
            score=np.mean(f1(actual, predicted), where=tested),
        ),
    ]
    if not (taught := np.isin(actual, parts.y)).all():
        known = accuracy(actual[taught], predicted[taught])
        lines.append(
            say(
                "accuracy {score:.3f} on the {n} of classes that were trained on",
                score=known,
                n=taught.sum(),
            )
        )
    return "\n".join(lines)
