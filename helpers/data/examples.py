"""What the drawing pad and the photo upload hold before you give them anything."""

from collections.abc import Iterable
from io import BytesIO

import numpy as np
from PIL import Image

from helpers.data.characters import SKELETONS
from helpers.images.pen import Strokes, rasterize

THREE = [
    [(31, 25), (40, 17), (53, 15), (64, 20), (66, 31), (58, 42), (45, 48), (60, 50), (69, 59),
     (69, 72), (60, 82), (45, 85), (30, 79)],
]  # fmt: skip
FIVE = [
    [(38, 17), (36, 32), (33, 47), (46, 42), (59, 44), (67, 54), (67, 69), (59, 80), (45, 85),
     (30, 79)],
    [(38, 18), (55, 17), (71, 14)],
]  # fmt: skip


def example_strokes(labels: Iterable[str]) -> tuple[Strokes, Strokes]:
    """One drawing for the pad and one for the photo: 七 and 万 if those are classes, or 3 and 5."""
    if {"七", "万"} <= set(labels):
        return with_margin(SKELETONS["七"]), with_margin(SKELETONS["万"])
    return THREE, FIVE


def with_margin(strokes: Strokes) -> Strokes:
    return [[(15 + 0.7 * x, 15 + 0.7 * y) for x, y in stroke] for stroke in strokes]


def simulate_photo(strokes: Strokes, seed: int = 0) -> bytes:
    """A JPEG file of the strokes: off center on gray, ruled, grainy paper, under a shadow."""
    pen = np.pad(rasterize(strokes, side=200), [(70, 90), (190, 90)], constant_values=255)
    down, across = np.indices(pen.shape)
    ruling = np.where(down % 60 < 2, 0.85, 1)
    light = np.interp(across + 0.5 * down, [300, 480], [205, 125])
    grain = np.random.default_rng(seed).normal(0, 2, pen.shape)
    photo = light * ruling * (0.25 + 0.75 * pen / 255) + grain
    file = BytesIO()
    Image.fromarray(photo.astype(np.uint8)).save(file, "JPEG", quality=85)
    return file.getvalue()
