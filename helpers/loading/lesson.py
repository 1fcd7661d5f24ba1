"""The data for a lesson: enough of it, in few enough classes for a small sample."""

from collections.abc import Iterable
from os import PathLike

import numpy as np

from helpers.data.dataset import Dataset
from helpers.errors import DataError
from helpers.labels import plain, quoted
from helpers.language import say
from helpers.loading.load import load_dataset
from helpers.text import joined, sentences

Source = str | PathLike[str]
Classes = Iterable[object] | None

MOST_CLASSES = 10  # a sample of 200 then holds about 20 images of each
FEWEST_IN_CLASS = 5  # leave one out, and four are left to fill the vote
FEWEST_IMAGES = 30  # enough for 20 folds, and for 10 folds inside 10 folds
UNEVEN = 3  # a class this many times as large as another is worth a remark
SCARCE = 0.015  # one sample of 200 in twenty misses a class that has this share of the images


def load_for_lesson(source: Source, classes: Classes = None) -> Dataset:
    """The given classes of a data set or, if none are given, up to ten of them.

    Too little data is refused, and whatever would surprise the reader later is printed now.
    """
    return load_with_test_set(source, classes, None)[0]


def load_with_test_set(
    source: Source, classes: Classes, test_source: Source | None
) -> tuple[Dataset, Dataset | None]:
    """The same, and a test set if there is one. Where classes were picked, it follows them."""
    loaded = load_dataset(source, classes=classes)
    _check_enough(loaded)
    dataset = at_most_ten_classes(loaded) if classes is None else loaded
    _remark_on_classes(dataset)
    if test_source is None:
        return dataset, None
    if classes is None and len(dataset) == len(loaded):
        return dataset, load_dataset(test_source)
    return dataset, load_any_of(test_source, set(dataset.labels.tolist()))


def load_for_report(source: Source, classes: Classes = None) -> Dataset:
    """The given classes, or all of them. Two images are enough, if their classes differ."""
    dataset = load_dataset(source, classes=classes)
    if len(set(dataset.labels)) < 2:
        raise DataError(
            say(
                "This lesson needs at least 2 classes, with an image or more in each, but your "
                "data has only {labels}. Add a class. To draw one on the pad, first run the "
                'lesson with DATA = "digits" and CLASSES = None.',
                labels=quoted(dataset.labels.tolist()),
            )
        )
    _remark_if_uneven(dataset)
    return dataset


def at_most_ten_classes(dataset: Dataset) -> Dataset:
    """Of many classes, keep the ten largest, and say so. Of equals, the first by name stay."""
    names, sizes = np.unique(dataset.labels, return_counts=True)
    if len(names) <= MOST_CLASSES:
        return dataset
    kept = names[np.argsort(-sizes, kind="stable")[:MOST_CLASSES]]
    print(
        say(
            "{n:,} classes are too many for a small sample, so we draw from the {most_classes} "
            "largest:\n"
            "{kept}.\n"
            "To pick others, set CLASSES.",
            n=len(names),
            most_classes=MOST_CLASSES,
            kept=quoted(kept.tolist()),
        )
    )
    return dataset.subset(np.isin(dataset.labels, kept))


def _check_enough(dataset: Dataset) -> None:
    sizes = sorted(np.unique(dataset.labels, return_counts=True)[1].tolist(), reverse=True)
    usable = [size for size in sizes if size >= FEWEST_IN_CLASS]
    if len(usable) >= 2 and sum(usable) >= FEWEST_IMAGES:
        return
    first = joined(sizes[:MOST_CLASSES])
    if len(sizes) == 1:
        found = say("Your data has only one class, of size {size}.", size=first)
    elif len(sizes) <= MOST_CLASSES:
        found = say(
            "Your {n:,} classes have these sizes, largest first: {sizes}.",
            n=len(sizes),
            sizes=first,
        )
    else:
        found = say(
            "Your {n:,} classes have these sizes, largest first: {sizes}, and so on.",
            n=len(sizes),
            sizes=first,
        )
    needed = say(
        "This lesson needs at least {total} images, in 2 or more classes of at least {each} "
        "images each.",
        total=FEWEST_IMAGES,
        each=FEWEST_IN_CLASS,
    )
    remedy = say("Add images, or change DATA or CLASSES. Lesson 12 can report on less.")
    raise DataError(sentences(needed, found, remedy))


def _remark_on_classes(dataset: Dataset) -> None:
    names, sizes = np.unique(dataset.labels, return_counts=True)
    if len(names) > MOST_CLASSES:
        print(
            say(
                "With {n:,} classes, a small sample holds few images of each. Expect lower scores "
                "than the text describes.",
                n=len(names),
            )
        )
    _remark_if_uneven(dataset)
    if sizes.min() < SCARCE * len(dataset):
        print(say("A small sample may hold no image at all of the smallest classes."))
    if len(alone := names[sizes == 1]):
        print(
            say(
                "A class of one image can't be both learned and tested: {alone}.",
                alone=quoted(alone.tolist()),
            )
        )


def _remark_if_uneven(dataset: Dataset) -> None:
    names, sizes = np.unique(dataset.labels, return_counts=True)
    if sizes.max() >= UNEVEN * sizes.min():
        largest, share = names[sizes.argmax()], sizes.max() / len(dataset)
        print(
            say(
                "The classes are uneven, from {most:,} images down to {fewest:,}.\n"
                "Always answering “{largest}” would score {share:.3f}.",
                most=sizes.max(),
                fewest=sizes.min(),
                largest=largest,
                share=share,
            )
        )


def load_any_of(source: Source, classes: set[str]) -> Dataset:
    """Those of the classes that the source has."""
    try:
        return load_dataset(source, classes=classes)  # quick, as it reads no other class
    except DataError:  # it may lack one, which is no fault in a test set
        dataset = load_dataset(source)
    wanted = np.isin(list(map(plain, dataset.labels)), list(map(plain, classes)))
    if not wanted.any():
        raise DataError(
            say(
                "{source} has none of the classes in use: {wanted}. Its own are {labels}. Set "
                "CLASSES to classes that both folders have.",
                source=source,
                wanted=quoted(classes),
                labels=quoted(dataset.labels.tolist()),
            )
        )
    return dataset.subset(wanted)
