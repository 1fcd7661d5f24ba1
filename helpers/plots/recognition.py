"""One image's way from pixels to a label, in a picture that can be redrawn quickly."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from matplotlib.image import FigureImage
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray

from helpers.language import say
from helpers.plots.images import as_gray
from helpers.plots.names import short_names
from helpers.plots.parts import framed
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT

# Lengths are in pixels, from the picture's lower left corner.
SIDE, PITCH = 120, 145
STEPS_Y, NEIGHBORS_Y, VOTE_X = 190, 28, 740
PIXELS = IdentityTransform()


class RecognitionView:
    """Above, the steps of the "strokes" recipe. Below, the k neighbors and their vote."""

    def __init__(self, k: int, labels: NDArray) -> None:
        self.k, self.short = k, short_names(labels, room=0.7)
        self.picture = Picture(say("Each step from an image to its label"), height=3.4)
        self.picture.set_layout_engine("none")
        heading_y = NEIGHBORS_Y + SIDE + 16
        self._text(20, heading_y, say("5. nearest neighbors: label (distance)"), ha="left")
        self._text(VOTE_X, heading_y, say("6. the vote"), ha="left")
        titles = {20: say("the image"), 165: say("1. ink"), 310: say("2. centered")}
        titles |= {455: say("3. edges in 8 directions"), 730: say("4. summed in 7 × 7 zones")}
        for x, title in titles.items():
            self._text(x, STEPS_Y + SIDE + 16, title, ha="left")
        self.steps = [self._tile(x, STEPS_Y) for x in titles]

        lefts = [20 + PITCH * place for place in range(k)]
        self.neighbors = [self._tile(x, NEIGHBORS_Y) for x in lefts]
        self.captions = [self._text(x + SIDE / 2, 14, ha="center") for x in lefts]
        bottoms = [NEIGHBORS_Y + SIDE - 28 - 30 * place for place in range(k)]
        self.candidates = [self._text(VOTE_X - 10, y + 12, ha="right") for y in bottoms]
        self.bars = [Rectangle((VOTE_X, y), 0, 24, transform=PIXELS) for y in bottoms]
        for place, bar in enumerate(self.bars):
            self.picture.add_artist(bar).set(animated=True, fc=FAINT if place else ESTIMATE)

    def show_steps(
        self, image: NDArray, ink: NDArray, grid: NDArray, planes: NDArray, zones: NDArray
    ) -> None:
        singles = [framed(each, SIDE) for each in (image, as_gray(ink), as_gray(grid))]
        for tile, pixels in zip(self.steps, [*singles, sheet(planes), sheet(zones)], strict=True):
            tile.set_data(np.asarray(pixels))

    def show_neighbors(
        self,
        images: Sequence[NDArray],
        labels: Sequence[str] | NDArray,
        distances: Sequence[float] | NDArray,
    ) -> None:
        """Nearest first. Without any, the lower half is empty."""
        for place, (tile, caption) in enumerate(zip(self.neighbors, self.captions, strict=True)):
            found = place < len(images)
            image = images[place] if found else np.full((1, 1), 255)
            tile.set_data(np.asarray(framed(image, SIDE)))
            caption.set_text(
                f"{self.short[labels[place]]} ({distances[place]:.0f})" if found else ""
            )
        tally = Counter(labels).most_common()  # equals stay in their order: the nearest first
        for bar, name, entry in zip_longest(self.bars, self.candidates, tally):
            label, votes = entry or ("", 0)
            bar.set_width(230 * votes / self.k)
            name.set_text(f"{self.short[label]}: {votes}/{self.k}" if votes else "")

    def _tile(self, x: int, y: int) -> FigureImage:
        return self.picture.figimage(np.zeros((1, 1)), x, y, origin="upper", animated=True)

    def _text(self, x: float, y: float, fixed: str = "", *, ha: str) -> Text:
        text = self.picture.text(x, y, fixed, ha=ha, va="center", size=13, transform=PIXELS)
        text.set(animated=not fixed, parse_math=False)
        return text


def sheet(planes: NDArray) -> NDArray:
    """Eight planes on one scale of gray, in two rows of four."""
    tiles = [np.asarray(framed(plane, SIDE // 2)) for plane in as_gray(planes)]
    return np.vstack([np.hstack(tiles[:4]), np.hstack(tiles[4:])])
