"""A progress bar for long work."""

from collections.abc import Iterable

from tqdm import tqdm

PATIENCE = 2.0  # seconds


def progress(steps: Iterable, title: str, unit: str) -> tqdm:
    """A bar that stays out of sight unless there is something to wait for. Use it in `with`."""
    return tqdm(steps, desc=title, unit=unit, delay=PATIENCE)
