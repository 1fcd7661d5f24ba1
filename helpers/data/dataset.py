"""Images together with their labels and, where known, their writers."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import check_count
from helpers.labels import as_labels, listed
from helpers.language import say, say_n


@dataclass(repr=False, eq=False)
class Dataset:
    """n images, the label of each and, where the source records it, who wrote each.

    images   a list of n 2-D uint8 arrays of any size, dark ink on light paper
    labels   an (n,) array of str
    writers  an (n,) array of str, or None
    """

    images: list[np.ndarray]
    labels: np.ndarray
    writers: np.ndarray | None = None

    def __post_init__(self) -> None:
        self.images = list(self.images)
        self.labels = _one_name_each(self.labels, "labels", len(self))
        if self.writers is not None:
            self.writers = _one_name_each(self.writers, "writers", len(self))

    def __len__(self) -> int:
        return len(self.images)

    def __repr__(self) -> str:
        images = say_n("{n} image", "{n:,} images", len(self))
        classes = say_n("{n} class", "{n:,} classes", len(set(self.labels)))
        if len(self) > 0:
            classes = say("{classes}: {labels}", classes=classes, labels=listed(self.labels))
        if self.writers is None:
            return say("Dataset({images}, {classes})", images=images, classes=classes)
        writers = say_n("{n} writer", "{n:,} writers", len(set(self.writers)))
        return say(
            "Dataset({images}, {writers}, {classes})",
            images=images,
            writers=writers,
            classes=classes,
        )

    def subset(self, rows: ArrayLike | slice) -> "Dataset":
        """The chosen rows, given as row numbers, a mask of booleans or a slice.

        >>> data = Dataset([np.zeros((2, 2), np.uint8)] * 3, np.array(["a", "b", "a"]))
        >>> data.subset(data.labels == "a")
        Dataset(2 images, 1 class: a)
        """
        numbers = np.arange(len(self))[rows]  # type: ignore[index]
        writers = None if self.writers is None else self.writers[numbers]
        return Dataset([self.images[row] for row in numbers], self.labels[numbers], writers)

    def sample(self, n: int, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Draw n images at random, and return (sample, rest). Both keep the present order."""
        _check_sample_size(n, len(self))
        drawn = np.zeros(len(self), dtype=bool)
        drawn[np.random.default_rng(seed).permutation(len(self))[:n]] = True
        return self.subset(drawn), self.subset(~drawn)


def writers_by_label(data: Dataset) -> dict[str, frozenset[str]]:
    """Who wrote each label. Empty if the writers are unknown."""
    writers_of = defaultdict(set)
    if data.writers is not None:
        for label, writer in zip(data.labels.tolist(), data.writers.tolist(), strict=True):
            writers_of[label].add(writer)
    return {label: frozenset(writers) for label, writers in writers_of.items()}


def lone_labels(data: Dataset) -> dict[str, str]:
    """Where there are several writers: each label that one alone has, and that writer."""
    if data.writers is None or len(set(data.writers)) == 1:
        return {}
    return {label: min(who) for label, who in writers_by_label(data).items() if len(who) == 1}


def _one_name_each(values: ArrayLike, what: str, n_images: int) -> np.ndarray:
    names = np.asarray(as_labels(values, what) if np.size(values) else values, dtype=str)
    if names.shape != (n_images,):
        raise ValueError(
            say(
                "{n_images} images need {n_images} {what}, not shape {shape}.",
                n_images=n_images,
                what=what,
                shape=names.shape,
            )
        )
    return names


def _check_sample_size(n: int, n_images: int) -> None:
    check_count("n", n, smallest=0)
    if n > n_images:
        raise ValueError(
            say(
                "Can't draw n={n} images from {n_images}. Lower n, or add images.",
                n=n,
                n_images=n_images,
            )
        )
