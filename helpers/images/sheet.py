"""Find the sheet of paper in a photo that also shows the desk.

Sharp changes of shade cut the photo into regions. The lightest is paper, and so is any that
continues it in shadow. Their outline is the sheet, if it is shaped like one.
"""

import numpy as np
from PIL import Image

from helpers.images.shapes import (
    border,
    fill_dips,
    hull,
    largest_region,
    number_regions,
    rim,
    tightest_rectangle,
    widest_part,
    window_max,
    window_min,
)

LARGEST_SCAN = 200  # Pixels a side. A larger image is taken for a photo of a page.

# These, and the shares below, were chosen on the photos of tests/vectors/cleaning/desks.py.
SMALLEST_PHOTO = 100  # Pixels on the shorter side. Anything smaller shows the character alone.
THUMBNAIL = 200  # Pixels on the longer side, at most, of the copy that is searched.
RULING_WIDTH = 5  # In pixels of that copy: wider than any printed line.
EDGE = 0.07  # The share of the light that an edge takes within three pixels.
SMALLEST_REGION = 0.015  # of the frame
SMALLEST_SHEET = 0.06  # of the frame
SMALLEST_DESK = 0.002  # of the frame
DEEPEST_SHADOW = 0.4  # The share of the light that a shadow leaves, at least.


def find_sheet(gray: np.ndarray) -> np.ndarray | None:
    """Which pixels of a (height, width) uint8 photo lie on a light sheet; None if it shows none."""
    if min(gray.shape) < max(SMALLEST_PHOTO, max(gray.shape) / 4):
        return None
    factor = -(-max(gray.shape) // THUMBNAIL)
    small = np.asarray(Image.fromarray(gray).reduce(factor))
    bare = fill_dips(small, RULING_WIDTH)
    if border(bare).min() >= (1 - EDGE) * bare.max() or is_tight_crop(gray):
        return None  # Paper all around, or paper and strokes.
    paper = _paper(bare, roughness=fill_dips(small, 3 * RULING_WIDTH) - small)
    if not _is_sheet(paper, bare):
        # Shadows may have cut it to pieces. A desk darker than any shadow still gives it away.
        paper = largest_region(bare >= DEEPEST_SHADOW * bare.max())
        if not _is_sheet(paper, bare) or np.median(bare[~paper]) > 0.3 * bare.max():
            return None
    sheet = _trimmed(hull(paper))
    return sheet.repeat(factor, 0).repeat(factor, 1)[: gray.shape[0], : gray.shape[1]]


def is_photo(sheet: np.ndarray) -> bool:
    """Whether the image in which `sheet` marks the paper shows a page, not the character alone."""
    return max(sheet.shape) > LARGEST_SCAN or not sheet.all()


def _even_regions(bare: np.ndarray) -> list[np.ndarray]:
    """The large regions between the edges, the largest first."""
    framed = np.pad(bare, 1, mode="edge")
    lightest, darkest = window_max(bare, 3)[1:-1, 1:-1], window_min(framed, 3)
    numbers = number_regions(lightest - darkest <= EDGE * lightest + 2)
    areas = np.bincount(numbers.ravel())
    by_size = np.argsort(-areas, kind="stable")
    return [numbers == n for n in by_size if n and areas[n] > SMALLEST_REGION * bare.size]


def _paper(bare: np.ndarray, roughness: np.ndarray) -> np.ndarray:
    """The largest of the lightest regions, and those that continue it."""
    if not (regions := _even_regions(bare)):
        return np.zeros(bare.shape, bool)
    shades = [float(np.quantile(bare[region], 0.9)) for region in regions]
    first = next(i for i, shade in enumerate(shades) if shade >= 0.9 * max(shades))
    paper, smooth = regions[first], np.median(roughness[regions[first]]) + 1
    others = [
        region
        for region, shade in zip(regions, shades, strict=True)
        if shade >= DEEPEST_SHADOW * shades[first] and np.median(roughness[region]) <= smooth
    ]
    even = np.logical_or.reduce(regions)
    for region in 2 * others:  # Twice, since one region may be the bridge to another.
        if not (region & paper).any() and _continues(paper, region, even):
            paper = paper | region
    return paper


def _continues(paper: np.ndarray, region: np.ndarray, even: np.ndarray) -> bool:
    """Whether the two make one convex shape. A desk wraps around the paper, or juts out past it."""
    wrapped = hull(region) & paper
    foreign = hull(paper | region) & ~hull(paper) & even & ~region
    return bool(
        wrapped.sum() < 0.15 * paper.sum() and foreign.sum() < 0.1 * min(region.sum(), paper.sum())
    )


def _is_sheet(paper: np.ndarray, bare: np.ndarray) -> bool:
    """Whether this is a sheet, and neither a thick white stroke nor the gap between dark ones."""
    if not paper.any() or (sheet := hull(paper)).mean() < SMALLEST_SHEET:
        return False
    shade = np.median(bare[paper])
    if not _is_desk(_trimmed(~sheet), bare, shade):
        return False
    dark, edge = sheet & (bare < DEEPEST_SHADOW * shade), rim(_trimmed(sheet))
    if widest_part(sheet & ~dark) < 1.5 * widest_part(dark):
        return False  # Writing is narrower than the paper around it.
    if (edge & dark).sum() > 0.08 * edge.sum():
        return False  # It has bays, as a 3 has.
    width, length = tightest_rectangle(sheet)
    fill, longest = (0.75, 4) if border(sheet).any() else (0.85, 2.4)  # The frame may cut it.
    return bool(sheet.sum() > fill * width * length and length < longest * width)


def _is_desk(outside: np.ndarray, bare: np.ndarray, paper_shade: float) -> bool:
    """A narrow band with more paper beyond it is no desk, but a stroke, as around a tight 国."""
    if outside.mean() < SMALLEST_DESK:
        return False
    desk = outside & (bare < 0.95 * paper_shade)
    if paper_shade == 255:  # a scan or a drawing, most likely
        return bool(desk.sum() > 0.98 * outside.sum())
    return bool(desk.sum() > 0.85 * outside.sum() or widest_part(desk) > max(bare.shape) / 5)


def _trimmed(sheet: np.ndarray) -> np.ndarray:
    """Without its rim, where blur and compression mix paper and desk."""
    return window_min(np.pad(sheet, 2, mode="edge").view(np.uint8), 5).view(bool)


def is_tight_crop(gray: np.ndarray) -> bool:
    """Whether a narrow, dark mark on light paper runs from the border into the middle.

    Such a stroke is no desk and no shadow.
    """
    step = -(-max(gray.shape) // 300)
    small, lightest = gray[::step, ::step], gray.max()
    dark = small < 0.5 * lightest
    if not border(dark).any() or np.mean(small > 0.7 * lightest) < 0.7:
        return False
    regions = number_regions(dark)
    reaching = dark & np.isin(regions, border(regions))
    rows, columns = (slice(length // 4, length - length // 4) for length in dark.shape)
    return bool(reaching[rows, columns].any() and widest_part(reaching) < max(dark.shape) / 12)
