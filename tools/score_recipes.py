"""Print the table in docs/recognition.md. Rows whose data is not given are left out."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from helpers import (
    Dataset,
    Folds,
    NeighborTable,
    accuracy,
    group_k_fold,
    k_fold,
    knn_predict,
    load_dataset,
    read_image,
    vectorize,
)
from helpers.images.read import IMAGE_SUFFIXES
from helpers.vectors.recipes import RECIPES

CHARACTERS = np.array(list("一丁七万丈三上下不与"))


def cross_validated(data: Dataset, folds: Folds, recipe: str) -> float:
    table = NeighborTable(vectorize(data.images, recipe), data.labels)
    return table.cross_validate(folds).accuracy


def tested(train: Dataset, test: Dataset, recipe: str) -> float:
    X_train, X_test = vectorize(train.images, recipe), vectorize(test.images, recipe)
    return accuracy(test.labels, knn_predict(X_train, train.labels, X_test))


def load_photos(folder: Path) -> Dataset:
    files = sorted(file for file in folder.iterdir() if file.suffix.lower() in IMAGE_SUFFIXES)
    labels = np.array([file.stem.split("_")[0] for file in files])
    return Dataset([read_image(file) for file in files], labels)


def load_scans(folder: Path) -> Dataset:
    """CASIA's ten characters, whose folders may be numbered 00000 to 00009 instead of named."""
    scans = load_dataset(folder)
    labels = [CHARACTERS[int(label)] if label.isdigit() else label for label in scans.labels]
    return Dataset(scans.images, np.array(labels))


def rows(paths: argparse.Namespace) -> Iterator[tuple[str, Dataset, Callable[[str], float]]]:
    """Each row's title, the images that it tests, and its score as a function of the recipe."""
    digits = load_dataset("digits")
    yield '"digits", 10-fold', digits, partial(cross_validated, digits, k_fold(digits.labels))
    if paths.hwdb:
        scans = load_scans(paths.hwdb)
        yield "CASIA scans, 10-fold", scans, partial(cross_validated, scans, k_fold(scans.labels))
        score = partial(tested, load_dataset("characters"), scans)
        yield 'CASIA scans, trained on the simulated "characters"', scans, score
    if paths.chinese_mnist:
        numbers = load_dataset(paths.chinese_mnist)
        if numbers.writers is None:
            raise SystemExit(f"{paths.chinese_mnist} names no writers. Is it Chinese MNIST?")
        score = partial(cross_validated, numbers, group_k_fold(numbers.writers, 10))
        yield "Chinese MNIST, 10 folds by writer", numbers, score
    if paths.photos:
        photos = load_photos(paths.photos)
        yield 'Photos and drawings, trained on "digits"', photos, partial(tested, digits, photos)
    if paths.mnist_test:
        test = load_dataset(paths.mnist_test)
        yield 'MNIST test set, trained on "digits"', test, partial(tested, digits, test)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hwdb", type=Path, help="CASIA's ten characters, one folder per class")
    parser.add_argument("--chinese-mnist", type=Path, help="the unpacked Chinese MNIST folder")
    parser.add_argument("--photos", type=Path, help="a folder of files named <digit>_<anything>")
    parser.add_argument("--mnist-test", type=Path, help="t10k-images-idx3-ubyte.gz; not for tuning")
    paths = parser.parse_args()
    print("| Data | Images |", " | ".join(f'`"{recipe}"`' for recipe in RECIPES), "|")
    print("|---|" + "--:|" * (len(RECIPES) + 1))
    for title, data, score in rows(paths):
        scores = " | ".join(f"{score(recipe):.3f}" for recipe in RECIPES)
        print(f"| {title} | {len(data.labels):,} | {scores} |", flush=True)


if __name__ == "__main__":
    main()
