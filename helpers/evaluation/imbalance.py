"""Samples in which one class is rare, and how to tell whether one is."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import as_labels, as_samples, check_count
from helpers.evaluation.truth import Sample, draw_sample
from helpers.language import say

NEARLY_EQUAL = 1.25  # in balanced data, the largest class is at most this many times the smallest


def smallest_class(y: ArrayLike, at_least: int) -> object:
    """The smallest of the classes that have `at_least` rows. Of equals, the last by name.

    >>> smallest_class(list("aaabbbbc"), at_least=3)
    'a'
    """
    classes, sizes = np.unique(as_labels(y), return_counts=True)
    if sizes.max() < at_least:
        raise ValueError(
            say("No class has {n} rows. The largest has {most}.", n=at_least, most=sizes.max())
        )
    return classes[sizes == sizes[sizes >= at_least].min()].tolist()[-1]


def describe_balance(y: ArrayLike) -> str:
    """Whether the classes are about equally common, in words for a title.

    >>> describe_balance(list("aabb")), describe_balance(list("aaab"))
    ('balanced data', 'uneven classes, of 1 to 3 images')
    """
    _, sizes = np.unique(as_labels(y), return_counts=True)
    if len(sizes) == 1:
        return say("a single class")
    if sizes.max() <= NEARLY_EQUAL * sizes.min():
        return say("balanced data")
    return say("uneven classes, of {fewest} to {most} images", fewest=sizes.min(), most=sizes.max())


def draw_imbalanced(
    X: ArrayLike, y: ArrayLike, n: int, *, rare: object, n_rare: int, seed: int = 0
) -> Sample:
    """Draw up to n rows, of which the last `n_rare` are of the class `rare`, and no others are."""
    X, y = as_samples(X, y)
    check_count("n_rare", n_rare)
    check_count("n", n, smallest=n_rare + 1)
    is_rare = y == rare
    if is_rare.all() or not is_rare.any():
        raise ValueError(
            say("rare must be one of two or more classes in y, not {rare!r}.", rare=rare)
        )
    many = draw_sample(X[~is_rare], y[~is_rare], n - n_rare, seed=seed)
    few = draw_sample(X[is_rare], y[is_rare], n_rare, seed=seed)
    return Sample(
        np.concatenate([many.X, few.X]),
        np.concatenate([many.y, few.y]),
        np.concatenate([many.X_aside, few.X_aside]),
        np.concatenate([many.y_aside, few.y_aside]),
    )
