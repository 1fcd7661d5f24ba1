"""Tell a tight crop from a page. A stroke that lies along the border is no desk and no shadow."""

import numpy as np

from helpers.images.shapes import border, number_regions, widest_part


def is_tight_crop(gray: np.ndarray) -> bool:
    """Whether a narrow, dark mark on light paper runs from the border into the middle."""
    step = -(-max(gray.shape) // 300)
    small, lightest = gray[::step, ::step], gray.max()
    dark = small < 0.5 * lightest
    if not border(dark).any() or np.mean(small > 0.7 * lightest) < 0.7:
        return False
    regions = number_regions(dark)
    reaching = dark & np.isin(regions, border(regions))
    rows, columns = (slice(length // 4, length - length // 4) for length in dark.shape)
    return bool(reaching[rows, columns].any() and widest_part(reaching) < max(dark.shape) / 12)
