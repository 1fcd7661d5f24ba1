"""The loading row: from files to vectors, against Pillow merely decoding the files."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from helpers import Dataset, load_dataset, vectorize
from helpers.data.readers.listing import list_folder
from tools.benchmarks.timing import Row, race, timed


def loading_rows(source: Path, sample: Dataset, recipe: str) -> Iterator[Row]:
    """Time the source's own image files or, if it has none, the sample saved as PNG files."""
    if source.is_dir() and list_folder(source).images:
        yield loading_row(source, recipe)
        return
    with tempfile.TemporaryDirectory() as folder:
        classes = np.unique(sample.labels, return_inverse=True)[1]
        for number, (image, label) in enumerate(zip(sample.images, classes, strict=True)):
            Path(folder, str(label)).mkdir(exist_ok=True)
            Image.fromarray(image).save(Path(folder, str(label), f"{number}.png"))
        yield loading_row(Path(folder), recipe)


def loading_row(folder: Path, recipe: str) -> Row:
    files = [file.path for file in list_folder(folder).images]
    ours = timed(lambda: vectorize(load_dataset(folder).images, recipe))
    theirs = timed(lambda: decode(files))
    one_by_one = [vectorize([image], recipe)[0] for image in load_dataset(folder).images]
    same = len(ours.result) == len(files) and np.array_equal(ours.result, one_by_one)
    job, against = "load_dataset, vectorize", "Pillow, decoding only"
    return race(job, len(files), against, ours.seconds, theirs.seconds, target=1 / 3, same=same)


def decode(files: list[str]) -> None:
    for file in files:
        with Image.open(file) as image:
            image.load()
