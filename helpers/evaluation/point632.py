"""The .632 and .632+ estimates: blends of a score that is too high and one that is too low."""

from numbers import Real

from numpy.typing import ArrayLike

from helpers.language import say
from helpers.metrics import confusion_matrix


def point632(training: float, out_of_bag: float) -> float:
    """A fixed blend of the training accuracy and the bootstrap's out-of-bag accuracy.

    >>> round(point632(training=1.0, out_of_bag=0.5), 3)
    0.684
    """
    check_accuracies(training=training, out_of_bag=out_of_bag)
    return 0.368 * training + 0.632 * out_of_bag


def point632_plus(training: float, out_of_bag: float, chance: float) -> float:
    """The same blend, trusting the training accuracy less the more the model overfits.

    >>> round(point632_plus(training=1.0, out_of_bag=0.5, chance=0.5), 3)
    0.5
    """
    check_accuracies(training=training, out_of_bag=out_of_bag, chance=chance)
    lead = training - chance  # what the model seems to have learned
    lost = training - out_of_bag  # how much of that is gone on new rows
    overfitting = min(lost / lead, 1) if lead > 0 and lost > 0 else 0
    weight = 0.632 / (1 - 0.368 * overfitting)  # from 0.632 up to 1
    return (1 - weight) * training + weight * out_of_bag


def chance_accuracy(actual: ArrayLike, predicted: ArrayLike) -> float:
    """The average accuracy of these predictions, if they were handed to the rows at random.

    >>> chance_accuracy(list("aaab"), list("aaab"))
    0.625
    """
    matrix = confusion_matrix(actual, predicted)
    return float(matrix.sum(axis=1) @ matrix.sum(axis=0) / matrix.sum() ** 2)


def check_accuracies(**named: float) -> None:
    for name, value in named.items():
        if not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise ValueError(
                say(
                    "{name} must be an accuracy from 0 to 1, not {value!r}.", name=name, value=value
                )
            )
