"""A data set of images, made ready for an experiment."""

import warnings
from collections import Counter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import as_samples
from helpers.data.dataset import Dataset
from helpers.errors import DataError
from helpers.evaluation.duplicates import first_copy, usable_rows
from helpers.evaluation.final_test import spelled_alike
from helpers.evaluation.reporting.material import Material, Rows
from helpers.labels import listed
from helpers.language import say, to_say
from helpers.progress import progress
from helpers.text import joined, sentences
from helpers.vectors.recipes import RECIPES, vectorize

BATCH = 5000  # images between two steps of the progress bar


def from_images(data: Dataset, X: ArrayLike | None, test: Dataset | None, recipe: str) -> Material:
    """Vectorize the images, unless X holds their vectors, and leave out blanks and copies."""
    vectors, y = as_samples(_vectors(data, recipe) if X is None else X, data.labels)
    used = recipe if X is None else _recipe_of(data, vectors)
    rows = usable_rows(vectors, y)
    if len(set(y[rows])) < 2:
        raise DataError(
            say(
                "A report needs at least two classes, but without blanks and copies this is "
                "{data}. Add images under another label.",
                data=data.subset(rows),
            )
        )
    left_out = _describe_left_out(data, vectors, rows)
    vectors, y, tested, copied = vectors[rows], y[rows], None, np.zeros(len(rows), dtype=bool)
    if test is not None:
        if used is None:
            raise ValueError(
                say(
                    "X was not made by vectorize with one of its recipes, so the test images "
                    "can't be vectorized to match. Leave out X, or leave out test."
                )
            )
        y, y_test = spelled_alike(y, test.labels)
        tested = Rows(y_test, test.writers, np.arange(len(test)), np.arange(len(test)))
        vectors = np.vstack([vectors, _vectors(test, used)])
        first = first_copy(vectors)
        copied = np.isin(first[: len(y)], first[len(y) :])

    writers = None if data.writers is None else data.writers[rows]
    several = writers is not None and len(set(writers)) > 1
    n = vectors.shape[1]
    features = say("Each image was described by {n:,} numbers, made beforehand by the user.", n=n)
    if used:
        features = say(
            'Each image was described by {n:,} numbers, made by the "{recipe}" recipe from that '
            "image alone.",
            n=n,
            recipe=used,
        )
    if n := len(data) - len(y):
        dropped = say("Blank images and exact copies ({n:,}) were left out first.", n=n)
        features = sentences(features, dropped)
    return Material(
        X=vectors,
        work=Rows(y, writers, rows, rows),
        test=tested,
        copied_in_test=copied,
        together=np.unique(np.asarray(writers), return_inverse=True)[1] if several else None,
        are_images=True,
        group=say("writer"),
        features=features,
        lines={to_say("Left out"): left_out},
        warnings={"Writers": "" if several else _describe_one_hand(writers)},
    )


def _vectors(data: Dataset, recipe: str) -> NDArray:
    bar = progress(range(0, max(len(data), 1), BATCH), say("Vectorizing"), say("batch"))
    with bar as starts, warnings.catch_warnings():
        warnings.filterwarnings("ignore", category=UserWarning)  # about blanks, which we count
        return np.vstack([vectorize(data.images[at : at + BATCH], recipe) for at in starts])


def _recipe_of(data: Dataset, X: NDArray) -> str | None:
    """The recipe that gives these vectors, as tried on up to 20 images spread over the data."""
    rows = np.arange(0, len(data), len(data) // 20 + 1)
    for recipe in RECIPES:
        made = _vectors(data.subset(rows), recipe)
        if made.shape == X[rows].shape and np.allclose(made, X[rows]):
            return recipe
    return None


def _describe_left_out(data: Dataset, X: NDArray, rows: NDArray) -> str:
    dropped = np.setdiff1d(np.arange(len(data)), rows)
    if len(dropped) == 0:
        return ""
    text = say("{n:,} more, each blank or a copy of another", n=len(dropped))
    if data.writers is None:
        return text
    whose = data.writers.tolist()
    original_of = {X[row].tobytes(): whose[row] for row in rows[::-1]}  # the first of equals wins
    found = Counter((whose[row], original_of.get(X[row].tobytes(), "")) for row in dropped)
    parts = []
    for (writer, other), n in sorted(found.items()):
        part = say("{n:,} of {writer}'s (the same as {other}'s)", n=n, writer=writer, other=other)
        if other == writer:
            part = say("{n:,} of {writer}'s (saved twice)", n=n, writer=writer)
        parts.append(part if other else say("{n:,} of {writer}'s (blank)", n=n, writer=writer))
    return say("{name}: ", name=text) + joined(parts)


def _describe_one_hand(writers: NDArray | None) -> str:
    who = say("not recorded.") if writers is None else say("only one ({who}).", who=listed(writers))
    return sentences(who, say("The score applies to this handwriting; others may do worse."))
