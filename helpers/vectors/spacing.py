"""Tell whether a photographed page is ruled, by counting thin lines in upright strips of it."""

from typing import NamedTuple

import numpy as np

N_STRIPS = 16


class Ruling(NamedTuple):
    shade: float  # how dark its darkest parts usually are
    thickness: int
    columns: slice  # those that it is sure to cross


def measure_ruling(ink: np.ndarray) -> Ruling | None:
    """The lines across a (height, width) uint8 page, or None if it isn't ruled that way."""
    height, width = ink.shape
    if min(height, width) < 4 * N_STRIPS:
        return None
    starts = np.arange(N_STRIPS) * width // N_STRIPS
    middles = starts + width // N_STRIPS // 2
    # The mean of a few columns from the middle of each strip evens out the grain.
    profiles = ink[:, (middles[:, None] + np.arange(-2, 3)).clip(0, width - 1)].mean(axis=2)
    profiles -= np.median(profiles, axis=0)  # a line that runs down the strip
    peaks = np.quantile(profiles, 0.99, axis=0)
    if not (peaks > 0).any():
        return None
    on_line = profiles > 0.35 * np.quantile(peaks[peaks > 0], 0.25)
    tops = [np.flatnonzero(strip[1:] > strip[:-1]) for strip in on_line.T]
    n_lines = np.array([len(each) for each in tops])
    ruled = np.flatnonzero(n_lines >= 3)
    if len(ruled) < N_STRIPS / 2:
        return None

    thickness = float(np.median(on_line.sum(axis=0)[ruled] / n_lines[ruled]))
    shade = _shade(ink, starts, ruled)
    if np.median(peaks[ruled]) < 0.25 * shade:
        return None  # That is grain, beside lines that run the other way.
    # Three lines could be a 三, unless they cross the whole page or the pen is much darker.
    is_ruling = (
        len(ruled) >= N_STRIPS - 1
        or np.count_nonzero(ink > 1.7 * shade) > max(height, width) / 2
        or _is_regular([tops[strip] for strip in ruled])
    )
    if not is_ruling or thickness >= max(height / 60, width / 60, 3.5):
        return None
    return Ruling(shade, int(np.ceil(thickness)), slice(middles[ruled[1]], middles[ruled[-2]]))


def _shade(ink: np.ndarray, starts: np.ndarray, ruled: np.ndarray) -> float:
    """How dark the ruled strips get in their top, middle and bottom parts, away from the pen."""
    tiles = np.maximum.reduceat(np.maximum.reduceat(ink, np.arange(6) * len(ink) // 6), starts, 1)
    peaks = tiles[:, ruled]
    return float(np.median(peaks[peaks > 0.4 * np.quantile(peaks[peaks > 0], 0.6)]))


def _is_regular(tops: list[np.ndarray]) -> bool:
    """Whether there are five lines or more, mostly at one distance from each other."""
    gaps = np.concatenate([np.diff(each) for each in tops])
    usual = np.median(gaps)
    is_usual = abs(gaps - usual) <= 0.1 * usual + 1
    return bool(is_usual.sum() >= 3.5 * len(tops) and is_usual.mean() > 0.7)
