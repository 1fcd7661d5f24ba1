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
from helpers.evaluation.reporting.grouping import linked_rows
from helpers.evaluation.reporting.material import Material, Rows
from helpers.evaluation.reporting.near_copies import are_shared, near_copies
from helpers.labels import listed
from helpers.language import say, to_say
from helpers.progress import progress
from helpers.text import joined, sentences
from helpers.vectors.ink import shows_no_paper
from helpers.vectors.recipes import RECIPES, vectorize

BATCH = 5000  # images between two steps of the progress bar
FEW_BLANKS = 3  # or 2% of the images, if that is more
SAMPLE = 100  # images that show whether a set is ink on paper


def from_images(data: Dataset, X: ArrayLike | None, test: Dataset | None, recipe: str) -> Material:
    """Vectorize the images, unless X holds their vectors, and leave out blanks and copies."""
    vectors, y = as_samples(_vectors(data, recipe) if X is None else X, data.labels)
    used = recipe if X is None else _recipe_of(data, vectors)
    strokes = vectors if used == "strokes" else _vectors(data, "strokes")
    if used is not None:
        _check_ink_on_paper(data, strokes)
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
    vectors, y, strokes, images = vectors[rows], y[rows], strokes[rows], data.subset(rows).images
    writers = None if data.writers is None else data.writers[rows]
    several = writers is not None and len(set(writers)) > 1
    if several and are_shared(images, strokes, y, np.asarray(writers)):
        raise DataError(
            say(
                "Most images have a near copy under another writer, so no writer is a stranger. "
                "Remove the copies. If the writers' folders only sort originals from copies, end "
                "the path in /*/<class>."
            )
        )
    n_work, tested = len(y), None
    if test is not None:
        if used is None:
            raise ValueError(
                say(
                    "X was not made by vectorize with one of its recipes, so the test images "
                    "can't be vectorized to match. Leave out X, or leave out test."
                )
            )
        y, images = np.concatenate(spelled_alike(y, test.labels)), images + test.images
        strokes = np.vstack([strokes, _vectors(test, "strokes")])
        vectors = strokes if used == "strokes" else np.vstack([vectors, _vectors(test, used)])
        _check_ink_on_paper(test, strokes[n_work:])
    # A writer's copies stay with that writer in any case.
    near = np.arange(len(y)) if several else near_copies(images, strokes, y, n_work)
    copied = np.isin(near[:n_work], near[n_work:])
    if test is not None:
        first, positions = first_copy(vectors), np.arange(len(test))
        copied |= np.isin(first[:n_work], first[n_work:])
        together = linked_rows(test.writers, near[n_work:])
        tested = Rows(y[n_work:], test.writers, positions, positions, together)

    n = vectors.shape[1]
    features = say("Each image was described by {n:,} numbers, made beforehand by the user.", n=n)
    if used:
        features = say(
            'Each image was described by {n:,} numbers, made by the "{recipe}" recipe from that '
            "image alone.",
            n=n,
            recipe=used,
        )
    if n := len(data) - n_work:
        dropped = say("Blank images and exact copies ({n:,}) were left out first.", n=n)
        features = sentences(features, dropped)
    return Material(
        X=vectors,
        work=Rows(y[:n_work], writers, rows, rows, linked_rows(writers, near[:n_work])),
        test=tested,
        copied_in_test=copied,
        are_images=True,
        group=say("writer"),
        features=features,
        lines={to_say("Left out"): left_out},
        warnings={
            "Writers": "" if several else _describe_one_hand(writers),
            "Copies": _describe_near_copies(n_work - len(np.unique(near[:n_work]))),
        },
    )


def _check_ink_on_paper(data: Dataset, strokes: NDArray) -> None:
    n_blank, sample = (~strokes.any(axis=1)).sum(), data.images[:: len(data) // SAMPLE + 1]
    no_paper = np.mean([shows_no_paper(image) for image in sample])
    if n_blank > max(FEW_BLANKS, len(data) / 50) or no_paper > 0.25:
        raise DataError(
            say(
                "Of these {n:,} images, {n_blank:,} show no ink, and about {share:.0%} no plain "
                "paper. The recipes are for one character in ink on paper, and they drop color. "
                "If some are empty pages, remove them. For other pictures, make a row of numbers "
                "for each, as with a pretrained network, and report on those:",
                n=len(data),
                n_blank=n_blank,
                share=no_paper,
            )
            + "\n  make_report(Table(features, labels))"  # not said
        )


def _describe_near_copies(n: int) -> str:
    if n == 0:
        return ""
    return say(
        "Images that are nearly the same as another, or as a turned one: {n:,}. Each stays in the "
        "fold of its original, so that none is tested against itself.",
        n=n,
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
