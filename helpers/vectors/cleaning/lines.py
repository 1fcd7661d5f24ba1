"""Find the printed lines in a (height, width) uint8 array of ink: measure them, follow them."""

from typing import NamedTuple

import numpy as np

N_STRIPS = 16

STRIP = 4  # Columns. A line may slant or bend by one row in as many.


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


def page_lines(ink: np.ndarray, sheet: np.ndarray, ruling: Ruling | None) -> np.ndarray:
    """How dark the lines are at each pixel of a whole page, which no stroke would cross."""
    beyond = _strips(~sheet)
    whole = _as_page(_follow(_strips(ink), beyond), ink)

    # Grain and a shadow's edge break lines up, and lines may stop short of the edges.
    is_thin = _is_thin(ink, ruling.thickness + 2 if ruling else max(ink.shape) // 100 + 3)
    strips, beyond = _bridged(_strips(ink * is_thin)), _bridged(beyond)
    broken = _follow(strips, beyond)
    if ruling:
        beyond[: ruling.columns.start // STRIP] = beyond[ruling.columns.stop // STRIP :] = True
        broken = np.maximum(broken, np.minimum(_follow(strips, beyond), int(ruling.shade)))
    return np.maximum(whole, _as_page(broken, ink) * is_thin)


def crop_lines(ink: np.ndarray) -> np.ndarray:
    """How dark the lines are at each pixel of what may be a tight crop."""
    if ink.shape[1] < 4 * STRIP or not (ink[:, :STRIP].any() and ink[:, -STRIP:].any()):
        return np.zeros_like(ink)
    strips = _strips(ink)
    lines = _follow(strips, np.zeros(strips.shape, bool))
    return _as_page(lines, ink) if _is_ruling(lines, ink) else np.zeros_like(ink)


def _is_ruling(lines: np.ndarray, ink: np.ndarray) -> bool:
    """Whether lines, given strip by strip, are ruling: the strokes of a tight 王 cross it too.

    Ruling is thin and much fainter than the pen, or very thin and repeated.
    """
    shade = np.median(lines.max(axis=1))
    on_line = lines > shade / 2
    n_lines = np.median((on_line[:, 1:] > on_line[:, :-1]).sum(axis=1) + on_line[:, 0])
    if shade == 0 or n_lines == 0:
        return False
    thickness, side = np.quantile(on_line.sum(axis=1), 0.25) / n_lines, max(ink.shape)
    darker = np.count_nonzero(ink > np.float32(1.7 * shade))
    if ink[0].any() and ink[-1].any():
        n_lines -= 1  # This may be a tight crop, where one line could well be a stroke.
    is_faint = darker > side / 2 and thickness < max(side / 20 if n_lines >= 1 else 0, 2.5)
    if not (is_faint or (n_lines >= 2 and thickness < max(side / 40, 2.5))):
        return False
    # A thin path can also wind through thick strokes.
    on_path = _as_page(on_line, ink) & (ink > shade / 2)
    return bool(is_faint or _is_thin(ink, side // 20 + 3)[on_path].mean() > 0.5)


def _is_thin(ink: np.ndarray, rows: int) -> np.ndarray:
    """Which pixels belong to a mark that is no more than `rows` high."""
    from scipy.ndimage import grey_opening

    return np.asarray(grey_opening(ink, (rows + 1, 1)) <= ink // 2)


def _strips(ink: np.ndarray) -> np.ndarray:
    """(width / STRIP, height): the darkest pixel in each row of each upright strip."""
    return np.maximum.reduceat(ink, np.arange(0, ink.shape[1], STRIP), axis=1).T


def _as_page(strips: np.ndarray, page: np.ndarray) -> np.ndarray:
    return strips.T.repeat(STRIP, axis=1)[:, : page.shape[1]]


def _bridged(strips: np.ndarray) -> np.ndarray:
    """Each mark drawn out by a sixteenth of the page to the left and to the right."""
    from scipy.ndimage import maximum_filter

    return np.asarray(maximum_filter(strips, (len(strips) // 16 * 2 + 1, 3)))


def _follow(strips: np.ndarray, beyond: np.ndarray) -> np.ndarray:
    """The darkness of the paths from one side to the other. `beyond` the page, they run free."""
    passable = np.where(beyond, 255, strips)
    passable[:, [0, -1]] = 255  # A slanted line may also end at the top or the bottom.
    forward, backward = _darkest_paths(passable), _darkest_paths(passable[::-1])[::-1]
    return np.minimum(np.minimum(forward, backward), strips)


def _darkest_paths(strips: np.ndarray) -> np.ndarray:
    """For each pixel, the faintest point on the darkest path that reaches it from the edge."""
    paths = np.full((len(strips) + 1, strips.shape[1] + 2), 255, dtype=np.uint8)
    for before, now, strip in zip(paths, paths[1:], strips, strict=False):
        best = np.maximum(np.maximum(before[:-2], before[2:]), before[1:-1])
        np.minimum(best, strip, out=now[1:-1])
    return paths[1:, 1:-1]
