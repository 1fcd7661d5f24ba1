"""Draw or upload a character, and follow it through every step to the vote."""

from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from helpers.checks import check_same_length
from helpers.data.dataset import Dataset
from helpers.data.examples import example_strokes, simulate_photo
from helpers.errors import DataError
from helpers.evaluation.experiment import choose_k
from helpers.explorers.explorer import Explorer
from helpers.explorers.pad import Pad
from helpers.explorers.upload import NamedFile, Upload
from helpers.images.pen import Strokes, rasterize
from helpers.images.read import read_image
from helpers.language import say
from helpers.models.knn import vote
from helpers.models.search import nearest
from helpers.plots.recognition import RecognitionView
from helpers.starting.files import MY_LESSONS, NOTEBOOKS
from helpers.text import sentences
from helpers.vectors.ink import find_ink
from helpers.vectors.recipes import vectorize
from helpers.vectors.strokes import direction_planes, fine_grid, pool


class Reader:
    """KNN on a data set and its "strokes" vectors X, with a picture of how it reads an image."""

    def __init__(self, dataset: Dataset, X: NDArray) -> None:
        check_same_length(dataset=dataset, X=X)
        self.dataset, self.X, self.k = dataset, X, choose_k(dataset.labels)
        self.view = RecognitionView(self.k, dataset.labels)

    def read(self, image: NDArray) -> str:
        """Redraw the picture for this image, and give the verdict."""
        ink = find_ink(image)
        grid = fine_grid(ink)
        planes = direction_planes(grid)
        self.view.show_steps(image, ink, grid, planes, pool(planes))
        if not ink.any():
            self.view.show_neighbors([], [], [])
            return say("No ink found, so there is no label. Write larger or darker.")

        vector = vectorize([image], "strokes")
        (rows,) = nearest(self.X, vector, self.k)
        labels, distances = self.dataset.labels[rows], np.linalg.norm(self.X[rows] - vector, axis=1)
        self.view.show_neighbors([self.dataset.images[row] for row in rows], labels, distances)
        (winner,) = vote(labels[None])
        votes = np.count_nonzero(labels == winner)
        tied = np.count_nonzero(np.unique(labels, return_counts=True)[1] == votes) > 1
        return sentences(
            say("Read as {label}. Votes: {votes} of {k}.", label=winner, votes=votes, k=self.k),
            say("That is a tie, which goes to the nearer neighbor.") if tied else None,
        )


def data_folder() -> Path:
    """The course's data folder, as a path from the notebook, in either edition.

    For a notebook that is not among the lessons, it is a folder named data beside it.
    """
    here = Path.cwd().parts
    if here[-2:] in [(NOTEBOOKS, "zh"), (MY_LESSONS, "zh")]:
        return Path("../../data")
    return Path("../data" if here[-1] in (NOTEBOOKS, MY_LESSONS) else "data")


def explore_drawing(dataset: Dataset, X: NDArray, folder: str | PathLike[str]) -> Explorer:
    """A pad to draw on. Nothing is written to `folder` until you press Save."""
    reader = Reader(dataset, X)

    def update(drawing: Strokes) -> str:
        verdict = reader.read(rasterize(drawing))
        return verdict if drawing else say("Draw one character on the pad.")

    strokes, _ = example_strokes(dataset.labels)
    return Explorer(reader.view.picture, update, drawing=Pad(strokes, folder))


def explore_photo(dataset: Dataset, X: NDArray) -> Explorer:
    """A button to choose a photo with. It starts with a simulated one."""
    reader = Reader(dataset, X)

    def update(photo: NamedFile) -> str:
        if photo.problem:
            raise DataError(sentences(say("{name} was not read.", name=photo.name), photo.problem))
        return say("{name}: {verdict}", name=photo.name, verdict=reader.read(read_image(photo)))

    _, strokes = example_strokes(dataset.labels)
    example = NamedFile(say("A simulated photo"), simulate_photo(strokes))
    return Explorer(reader.view.picture, update, photo=Upload(example))
