"""Turn images into vectors, by one of three recipes."""

import warnings
from collections.abc import Iterable, Sequence

import numpy as np

from helpers.checks import check_count
from helpers.labels import listed
from helpers.language import say
from helpers.text import joined
from helpers.vectors.batches import as_images, batches
from helpers.vectors.binary import binarize, flatten, resize
from helpers.vectors.ink import find_all_ink
from helpers.vectors.pixels import blur, center_and_scale, unit_length
from helpers.vectors.strokes import direction_planes, fine_grid, pool

MAX_SIZE = 256


def binary_recipe(images: Sequence[np.ndarray], size: int) -> np.ndarray:
    """The classic baseline: (n, size * size) zeros and ones. It reads gray paper as ink."""
    return np.array([flatten(binarize(resize(image, size))) for image in images])


def pixels_recipe(images: Sequence[np.ndarray], size: int) -> np.ndarray:
    """Where the ink is: (n, size * size)."""
    ink = find_all_ink(images)
    grids = blur(center_and_scale(ink, size))
    return unit_length(flatten(grids))


def strokes_recipe(images: Sequence[np.ndarray], size: int) -> np.ndarray:
    """Which way the strokes run, zone by zone: (n, 8 * 7 * 7) at any size."""
    ink = find_all_ink(images)
    grids = fine_grid(ink, size)
    zones = pool(direction_planes(grids))
    return unit_length(zones.reshape(len(images), -1))


RECIPES = {"binary": binary_recipe, "pixels": pixels_recipe, "strokes": strokes_recipe}


def vectorize(images: Iterable[np.ndarray], recipe: str = "pixels", size: int = 20) -> np.ndarray:
    """An (n, d) float32 array of whole numbers from 0 to 255, one row per image.

    A row depends on its own image alone, so vectorizing before a split leaks nothing.
    A blank image gives a row of zeros, and a warning.
    """
    _check_settings(recipe, size)
    images = as_images(images)
    n_features = RECIPES[recipe]([np.full((1, 1), 255, np.uint8)], size).shape[1]
    X = np.empty((len(images), n_features), dtype=np.float32)
    for rows in batches(images, grid_cells=size * size):
        X[rows] = RECIPES[recipe]([images[row] for row in rows], size)
    _warn_of_blanks(X)
    return X


def _check_settings(recipe: str, size: int) -> None:
    if not isinstance(recipe, str) or recipe not in RECIPES:
        raise ValueError(
            say(
                "recipe must be one of {recipes}, not {recipe!r}.",
                recipes=joined(map(repr, RECIPES)),
                recipe=recipe,
            )
        )
    check_count("size", size, smallest=2)
    if size > MAX_SIZE:
        raise ValueError(
            say(
                "size must be at most {max_size}, not {size}. The usual size is 20.",
                max_size=MAX_SIZE,
                size=size,
            )
        )


def _warn_of_blanks(X: np.ndarray) -> None:
    blank = np.flatnonzero(~X.any(axis=1))
    if len(blank):
        warnings.warn(
            say(
                "No ink found in {n_blank} of {n_images} images, at position {positions} "
                "(counting from 0). A blank image's row is all zeros, and any label predicted for "
                "it is meaningless. Remove or replace it.",
                n_blank=len(blank),
                n_images=len(X),
                positions=listed(blank),
            ),
            stacklevel=3,
        )
