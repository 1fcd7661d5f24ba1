"""Simulated Chinese handwriting: writers with habits of their own copy out ten characters."""

from dataclasses import dataclass

import numpy as np

from helpers.checks import check_count
from helpers.data.dataset import Dataset

STEP = 2.0  # how far the pen moves between two dabs of ink, in a skeleton's box of side 100
MARGIN = 3  # pixels of paper around the pen's path

# The ten characters as pen strokes, in the order and direction in which they are written.
# A stroke is a list of (x, y) points in a box of side 100, with y running down the page.
SKELETONS = {
    "一": [
        [(12, 50), (50, 50), (88, 50)],
    ],
    "丁": [
        [(12, 10), (50, 10), (88, 10)],
        [(52, 16), (54, 55), (52, 100), (26, 86)],
    ],
    "七": [
        [(4, 50), (40, 44), (78, 38)],
        [(38, 6), (36, 48), (36, 88), (64, 90), (92, 88), (90, 72)],
    ],
    "万": [
        [(10, 14), (50, 14), (90, 14)],
        [(48, 18), (35, 52), (10, 86)],
        [(42, 44), (76, 45), (72, 72), (62, 98), (44, 86)],
    ],
    "丈": [
        [(16, 33), (48, 32), (80, 30)],
        [(52, -3), (51, 46), (40, 76), (10, 94)],
        [(24, 50), (54, 78), (94, 96)],
    ],
    "三": [
        [(24, 18), (50, 18), (76, 18)],
        [(27, 48), (48, 48), (70, 48)],
        [(8, 81), (50, 80), (92, 81)],
    ],
    "上": [
        [(44, 6), (44, 46), (43, 84)],
        [(50, 46), (63, 45), (76, 44)],
        [(6, 87), (50, 86), (94, 87)],
    ],
    "下": [
        [(10, 12), (50, 12), (90, 12)],
        [(47, 15), (47, 56), (46, 100)],
        [(53, 40), (66, 48), (78, 60)],
    ],
    "不": [
        [(14, 12), (50, 12), (84, 12)],
        [(62, 17), (38, 46), (6, 74)],
        [(49, 38), (49, 68), (48, 100)],
        [(62, 50), (78, 61), (92, 74)],
    ],
    "与": [
        [(38, 0), (34, 24), (28, 46), (56, 45), (83, 45), (80, 76), (70, 104), (52, 92)],
        [(40, 21), (58, 20), (78, 19)],
        [(6, 73), (34, 72), (62, 71)],
    ],
}


@dataclass(frozen=True)
class Style:
    """What stays the same in everything that one person writes."""

    size: float  # pixels for each unit of the skeleton
    posture: np.ndarray  # (4,): how tall, slanted, uphill and turned the writing is
    haste: float  # from 0 to 1: a hasty writer rounds corners and joins strokes
    unsteadiness: float  # how much one copy differs from the next
    nib: float  # the pen's radius in pixels
    darkness: float  # of the ink, from 0 to 255


def simulate_characters(n_writers: int = 30, per_writer: int = 9, seed: int = 0) -> Dataset:
    """Each writer writes each of 一丁七万丈三上下不与 `per_writer` times. Sorted by label.

    The defaults give load_dataset("characters"); another seed gives other writers.

    >>> simulate_characters(n_writers=3, per_writer=2, seed=1)
    Dataset(60 images, 3 writers, 10 classes: 一, 丁, 七, 万, 丈, 三, 上, 下, 不, 与)
    """
    check_count("n_writers", n_writers)
    check_count("per_writer", per_writer)
    check_count("seed", seed, smallest=0)
    rngs = np.random.default_rng(seed).spawn(n_writers)
    styles = [random_style(rng) for rng in rngs]
    images, labels, writers = [], [], []
    for label, strokes in SKELETONS.items():
        for number, (style, rng) in enumerate(zip(styles, rngs, strict=True), start=1):
            images += write(strokes, style, per_writer, rng)
            labels += [label] * per_writer
            writers += [f"w{number:02}"] * per_writer
    return Dataset(images, np.array(labels), np.array(writers))


def random_style(rng: np.random.Generator) -> Style:
    """A new writer."""
    return Style(
        size=rng.uniform(0.5, 0.78),
        posture=rng.normal([0.06, 0.05, 0.14, 0], [0.1, 0.15, 0.1, 0.04]),
        haste=rng.uniform(0, 1),
        unsteadiness=rng.uniform(0.8, 1.4),
        nib=rng.uniform(1.1, 1.7),
        darkness=rng.uniform(170, 255),
    )


def write(strokes: list, style: Style, n_copies: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Scans of one character, written n_copies times by one writer."""
    points = np.concatenate(strokes) - 50.0  # (m, 2), centered
    stroke_of = np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes])
    habit = distortions(points, stroke_of, 1, rng)  # how this writer always forms this character
    slips = style.unsteadiness * distortions(points, stroke_of, n_copies, rng)
    postures = style.posture + rng.normal(0, [0.06, 0.1, 0.06, 0.05], (n_copies, 4))
    copies = style.size * lean(points + habit + slips, postures)
    blend, progress = pen_route(points, rounding=6 + 12 * style.haste)
    pressure = pen_pressure(stroke_of, progress, style.haste, rng)
    return [scan(path, pressure, style, rng) for path in blend @ copies]


def distortions(
    points: np.ndarray, stroke_of: np.ndarray, n: int, rng: np.random.Generator
) -> np.ndarray:
    """(n, m, 2) random moves of the m points: strokes shift, stretch, turn and bend."""
    n_strokes = stroke_of[-1] + 1
    middles = np.array([points[stroke_of == stroke].mean(axis=0) for stroke in range(n_strokes)])
    x, y = (points - middles[stroke_of]).T
    shift = rng.uniform(-5.5, 5.5, (n, n_strokes, 2))[:, stroke_of]
    stretch = rng.uniform(-0.2, 0.2, (n, n_strokes))[:, stroke_of]
    turn = rng.uniform(-0.13, 0.13, (n, n_strokes))[:, stroke_of]
    bend = rng.uniform(-3.2, 3.2, (n, len(points), 2))
    # The whole character warps too, so that, say, its top is wide and its foot swings left.
    u, v = points.T / 50
    amounts = rng.uniform(-1, 1, (n, 3, 2)) * [[9, 4], [11, 10], [9, 9]]
    warp = np.stack([u * u, u * v, v * v], axis=1) @ amounts
    return shift + np.stack([stretch * x - turn * y, stretch * y + turn * x], axis=2) + bend + warp


def lean(copies: np.ndarray, postures: np.ndarray) -> np.ndarray:
    """Stretch, slant, tilt and turn (n, m, 2) points, each copy by its own (4,) posture."""
    tall, slant, uphill, turn = postures.T[:, :, None]
    x, y = copies[..., 0] * (1 - tall), copies[..., 1] * (1 + tall)
    return np.stack([x - (slant + turn) * y, y - (uphill - turn) * x], axis=2)


def pen_route(points: np.ndarray, rounding: float) -> tuple[np.ndarray, np.ndarray]:
    """A smooth route through m points, in p even steps.

    Returns the (p, m) weights that blend the points into the route, and the (p,) progress
    along it, where 2.5 means halfway from point 2 to point 3.
    """
    reached = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    along = np.arange(0.1, reached[-1], STEP)
    progress = np.interp(along, reached, np.arange(len(points)))
    straight = np.maximum(0, 1 - abs(progress[:, None] - np.arange(len(points))))
    nearby = np.maximum(0, 1 - abs(along[:, None] - along) / rounding)
    return nearby @ straight / nearby.sum(axis=1, keepdims=True), progress


def pen_pressure(
    stroke_of: np.ndarray, progress: np.ndarray, haste: float, rng: np.random.Generator
) -> np.ndarray:
    """How hard the pen presses at each step of its route: (p,), and 0 where it is lifted."""
    stroke_ends = np.diff(stroke_of, append=-1) != 0
    at_points = rng.uniform(0.8, 1.3, len(stroke_of))
    at_points[stroke_ends] *= rng.uniform(0.1, 1, stroke_ends.sum())  # strokes often taper off
    # From one stroke to the next the pen is lifted or, in haste, drags a lighter line.
    drags = (rng.random(len(stroke_of)) < 0.7 * haste**2) * rng.uniform(0.15, 0.7)
    contact = np.where(stroke_ends, drags, 1)[progress.astype(int)]
    return contact * np.interp(progress, np.arange(len(stroke_of)), at_points)


def scan(
    path: np.ndarray, pressure: np.ndarray, style: Style, rng: np.random.Generator
) -> np.ndarray:
    """Dab ink along a (p, 2) path in pixels, and return a gray image cropped close to it."""
    inked = np.flatnonzero(pressure[:-1])
    dabs, moves = path[inked], path[inked + 1] - path[inked]
    dabs += MARGIN + rng.random(2) - dabs.min(axis=0)
    width, height = (dabs.max(axis=0) + MARGIN + 1).astype(int)
    amount = (
        np.hypot(*moves.T) * pressure[inked] * rng.uniform(0.6, 1.4, len(dabs)) / (2 * style.nib)
    )

    # A dab is a bump across times a bump down, so one matrix product adds up all of them.
    across = bump((np.arange(width) - dabs[:, :1]) / style.nib)
    down = bump((np.arange(height) - dabs[:, 1:]) / style.nib)
    ink = (down.T * amount) @ across
    ink *= rng.uniform(0.6, 1.4, ink.shape)  # the grain of the paper
    return (255.5 - style.darkness * ink / (ink + 0.5)).astype(np.uint8)


def bump(distance: np.ndarray) -> np.ndarray:
    """1 at distance 0, falling smoothly to exactly 0 at distance 2."""
    return np.maximum(0, 1 - distance**2 / 4) ** 2
