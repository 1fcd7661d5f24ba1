"""Decide which side of an image is the paper, and make that side light."""

import numpy as np

from helpers.images.shapes import border
from helpers.images.sheet import DEEPEST_SHADOW, LARGEST_SCAN, SMALLEST_SHEET, find_sheet


def dark_on_light(gray: np.ndarray) -> np.ndarray:
    """The (height, width) uint8 image, inverted if it shows light ink on dark paper.

    >>> dark_on_light(np.array([[0, 0, 0], [0, 200, 0], [0, 0, 0]], dtype=np.uint8))[1]
    array([255,  55, 255], dtype=uint8)
    """
    return gray if paper_is_light(gray) else 255 - gray


def corners(gray: np.ndarray) -> list[int]:
    """The shades of the four corner pixels."""
    return [gray.item(0, 0), gray.item(0, -1), gray.item(-1, 0), gray.item(-1, -1)]


def paper_is_light(gray: np.ndarray) -> bool:
    """Try the clues in turn. Counting ink won't do: it fills most of a tight 一."""
    # The paper of a scan or a drawing is one exact shade, which reaches the corners.
    shades = corners(gray)
    if shades.count(255) >= 2 and _share(gray, 255) > 0.5:
        return True
    if shades.count(0) >= 2 and np.count_nonzero(gray > 32) < SMALLEST_SHEET * gray.size:
        return False

    # A light sheet on a desk is the paper, unless it is a bare wall beside a board with chalk.
    if (sheet := find_sheet(gray)) is not None:
        if not (sheet.any(axis=0).all() or sheet.any(axis=1).all()):
            return True
        darker, lighter = _standing_out(gray, max(gray.shape) // 16 + 4)
        return lighter < max(240, 3 * darker)

    lightest, darkest = int(gray.max()), int(gray.min())
    if is_bold(gray):
        board = find_sheet(255 - gray)
        if board is not None and not border(board).any():
            return False  # It hangs on a light wall.
        return _is_mostly_light(gray > (lightest + darkest) // 2)
    enough = 0.1 if max(gray.shape) <= LARGEST_SCAN else 0.35  # A turned photo has black corners.
    if shades.count(0) >= 2 > shades.count(255) and _share(gray, 0) > enough + _share(gray, 255):
        return False
    if lightest in shades and _share(gray, lightest) > 0.1 + _share(gray, darkest):
        return True

    # In a photo, the ink is what stands out from the paper around it, whatever the lighting.
    # A thumbnail or a narrow strip has too little paper around the ink for that.
    if min(gray.shape) >= max(40, max(gray.shape) / 3):
        for side in (max(gray.shape) // 6 + 1, max(gray.shape) // 16 + 4):
            darker, lighter = _standing_out(gray, side)
            if max(darker, lighter) > 1.4 * min(darker, lighter) + 20:
                return darker > lighter

    # Otherwise the border, which is mostly paper, is lighter than the picture as a whole.
    return bool(np.concatenate([border(gray), shades * 8]).mean() >= gray.mean())


def is_bold(gray: np.ndarray) -> bool:
    """Whether ink and paper both fill much of the image, so that neither stands out."""
    lightest, darkest = int(gray.max()), int(gray.min())
    near = (lightest - darkest) // 8
    dark, light = np.mean(gray <= darkest + near), np.mean(gray >= lightest - near)
    is_shadow = darkest + near > DEEPEST_SHADOW * lightest
    return bool(min(dark, light) > 0.1 and dark + light > 0.6 and not is_shadow)


def _is_mostly_light(light: np.ndarray) -> bool:
    """A vote of the corners, the border and the whole. Ink may win one, but seldom the sum."""
    return bool(np.mean(corners(light)) + border(light).mean() + light.mean() >= 1.5)


def _share(gray: np.ndarray, shade: int) -> float:
    return int(np.count_nonzero(gray == shade)) / gray.size


def _standing_out(gray: np.ndarray, side: int) -> tuple[int, int]:
    """How far pixels are darker, and lighter, than the median of every square tile near them."""
    rows, columns = (-(-length // side) for length in gray.shape)
    extra = (0, rows * side - gray.shape[0]), (0, columns * side - gray.shape[1])
    tiles = np.pad(gray, extra, mode="symmetric").reshape(rows, side, columns, side).swapaxes(1, 2)
    tiles = np.sort(tiles.reshape(rows, columns, -1), kind="stable")
    lowest, middle, highest = (tiles[..., at].astype(np.int64) for at in (0, side * side // 2, -1))
    medians = np.pad(middle, 1, mode="edge")
    near = np.lib.stride_tricks.sliding_window_view(medians, (3, 3))
    darker = near.min(axis=(2, 3)) - lowest
    lighter = highest - near.max(axis=(2, 3))
    return _strongest(darker), _strongest(lighter)


def _strongest(tiles: np.ndarray) -> int:
    """The sum over the four best tiles: all tiles would add up the grain, and one could be dust."""
    return int(np.sort(tiles, axis=None)[-4:].clip(0).sum())
