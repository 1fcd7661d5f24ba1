"""Find the ink in an image: the first step of the "pixels" and "strokes" recipes."""

from collections.abc import Sequence

import numpy as np

from helpers.images.polarity import dark_on_light
from helpers.images.shapes import bounding_box
from helpers.images.sheet import find_sheet, is_photo
from helpers.vectors.batches import as_image, stack
from helpers.vectors.cleaning.marks import remove_blots, remove_pale_marks, remove_specks
from helpers.vectors.cleaning.paper import FAINTEST_INK, PALE, remove_paper
from helpers.vectors.cleaning.ruling import remove_ruling
from helpers.vectors.cleaning.triage import needs_cleaning


def find_ink(image: np.ndarray) -> np.ndarray:
    """The ink alone, in the image's shape: 0 on the paper, up to 255 on the strokes.

    >>> gray_page = np.full((9, 7), 180, dtype=np.uint8)
    >>> gray_page[2:7, 3] = 60
    >>> find_ink(gray_page)[4]
    array([  0.,   0.,   0., 255.,   0.,   0.,   0.], dtype=float32)
    """
    image = as_image(image)
    return find_all_ink([image])[0]


def is_blank(image: np.ndarray) -> bool:
    """Whether the image shows nothing but paper, with or without shadows, grain or lines."""
    return not find_ink(image).any()


def shows_no_paper(image: np.ndarray) -> bool:
    """Whether no one tone fills much of the image, and much passes for ink, as in a portrait."""
    image = as_image(image)
    in_tone = np.convolve(np.bincount(image.ravel()), np.ones(np.ptp(image) // 8 + 1))
    return bool(in_tone.max() < 0.35 * image.size and (find_ink(image) > 0).mean() > 0.25)


def find_all_ink(images: Sequence[np.ndarray]) -> np.ndarray:
    """The ink of n images as one (n, height, width) stack, the smaller ones padded with 0."""
    ink = 255 - stack(images, fill=255)  # On clean white paper, that is all there is to do.
    for i in np.flatnonzero(needs_cleaning(ink, [image.shape for image in images])).tolist():
        height, width = images[i].shape
        ink[i, :height, :width] = clean_ink(images[i])
    return even_out(ink)


def clean_ink(image: np.ndarray) -> np.ndarray:
    """The ink of a photo or a dirty scan: what is left without the paper, lines and specks."""
    image = dark_on_light(image)
    sheet = find_sheet(image)
    if sheet is None:
        return _ink_on(image, np.ones(image.shape, bool))
    box, ink = bounding_box(sheet), np.zeros_like(image)
    ink[box] = _ink_on(image[box], sheet[box])
    return ink


def _ink_on(image: np.ndarray, sheet: np.ndarray) -> np.ndarray:
    ink = remove_blots(remove_ruling(remove_paper(image, sheet), sheet), sheet)
    return remove_specks(remove_pale_marks(ink) if is_photo(sheet) else ink)


def even_out(ink: np.ndarray) -> np.ndarray:
    """Make a light touch and a heavy hand look alike: all but the faintest ink becomes 255."""
    darkest = ink.max(axis=(-2, -1), keepdims=True)
    darkest[darkest < FAINTEST_INK // 2] = 255
    faint, full = darkest // PALE, darkest // 3
    levels = np.minimum(np.maximum(ink, faint), full) - faint
    return np.rint(levels * (np.float32(255) / (full - faint)))
