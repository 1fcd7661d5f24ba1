"""Images filed in class folders, with or without folders for their writers."""

from collections import defaultdict

import numpy as np

from helpers.data.dataset import Dataset, lone_labels, writers_by_label
from helpers.data.readers.choice import Choice
from helpers.data.readers.layout import Place, how_to_say
from helpers.data.readers.listing import Entry, Listing, Names
from helpers.data.readers.names import label_folders
from helpers.errors import DataError
from helpers.images.read import read_image
from helpers.labels import one_spelling, plain, quoted
from helpers.language import say
from helpers.progress import progress
from helpers.text import sentences


def read_class_folders(
    listing: Listing, places: dict[Names, Place], choice: Choice
) -> tuple[Dataset, list[str]]:
    """The images, sorted by class folder, then writer, then file name; and any remarks."""
    filled = {place.of_class for place in places.values()}
    writer_folders = {place.of_writer for place in places.values() if place.of_writer}
    empty = _empty_beside(filled, listing)
    label_of, remarks = label_folders(filled | empty, listing)
    choice.accept_other_names((folder[-1], label) for folder, label in sorted(label_of.items()))
    kept = {folder for folder, label in label_of.items() if choice.keeps(label)}
    _check_classes_are_inside(choice, writer_folders, listing)
    choice.check_all_found(listing.root)
    _check_class_folders(kept, {label_of[folder] for folder in filled}, label_of, listing)

    # A class may have several folders: one for each writer, and perhaps spelled in several ways.
    first_name = {label_of[f]: f[-1] for f in sorted(kept, key=lambda f: f[-1], reverse=True)}
    files = [file for file in listing.images if places[file.inside].of_class in kept]
    files.sort(key=lambda file: first_name[label_of[places[file.inside].of_class]])
    labels = np.array([label_of[places[file.inside].of_class] for file in files])
    writer_of = one_spelling((f[-1] for f in writer_folders), lambda name: plain(name).casefold())
    writers = [writer_of[path[-1]] for file in files if (path := places[file.inside].of_writer)]
    data = Dataset(read_images(files), labels, np.array(writers) if writers else None)
    remarks += _on_idle_writers(writer_folders, listing)
    return data, remarks + _on_lone_labels(data) + _on_two_camps(data)


def read_images(files: list[Entry]) -> list[np.ndarray]:
    """Read the files in order, with a progress bar if that takes long."""
    with progress(files, say("Loading"), say("image")) as bar:
        return [read_image(file.path) for file in bar]


def _empty_beside(filled: set[Names], listing: Listing) -> set[Names]:
    """The folders that lie beside these, and hold no image at any depth."""
    parents = {folder[:-1] for folder in filled}
    holders = {image.inside for image in listing.images}
    used = {folder[: depth + 1] for folder in holders for depth in range(len(folder))}
    return {folder.parts for folder in listing.folders if folder.inside in parents} - used


def _on_idle_writers(writer_folders: set[Names], listing: Listing) -> list[str]:
    if idle := _empty_beside(writer_folders, listing):
        return [
            say(
                "No images in these folders of {root}: {folders}.",
                root=listing.root,
                folders=quoted(map("/".join, idle)),
            )
        ]
    return []


def _on_lone_labels(data: Dataset) -> list[str]:
    """One writer's A, beside everyone else's a, may be a slip or a class of its own."""
    labels_of = defaultdict(list)
    for label, writer in lone_labels(data).items():
        labels_of[writer].append(label)
    return [
        say(
            "Only the writer {writer!r} has the label {labels}. If that is another name for a "
            "class that others have, rename the folder.",
            writer=writer,
            labels=quoted(labels),
        )
        for writer, labels in sorted(labels_of.items())
    ]


def _on_two_camps(data: Dataset) -> list[str]:
    """Some writers call a class 7 and the others 07, so that nobody has both."""
    labels_of = defaultdict(list)
    for label, writers in writers_by_label(data).items():
        if len(writers) > 1:
            labels_of[writers].append(label)
    n_writers = len(set().union(*labels_of))
    for few in (writers for writers in labels_of if 2 * len(writers) <= n_writers):
        if others := next(filter(few.isdisjoint, labels_of), None):
            return [
                say(
                    "The writers {writers} have the labels {labels}, where others have {others}. "
                    "If they mean the same, rename the folders.",
                    writers=quoted(few),
                    labels=quoted(labels_of[few]),
                    others=quoted(labels_of[others]),
                )
            ]
    return []


def _check_classes_are_inside(choice: Choice, writer_folders: set[Names], listing: Listing) -> None:
    """Classes that are asked for by the names of the outer folders show that those are classes."""
    outer = {plain(folder[-1]) for folder in writer_folders}
    if choice.missing and choice.missing == choice.wanted and choice.missing <= outer:
        finding = say(
            "In {root}, {missing} would be writers, and the classes {offered}.",
            root=listing.root,
            missing=quoted(choice.missing),
            offered=quoted(choice.offered),
        )
        raise DataError(sentences(finding, how_to_say(listing.root)))


def _check_class_folders(
    folders: set[Names], filled: set[str], label_of: dict[Names, str], listing: Listing
) -> None:
    for folder in listing.folders:
        if folder.parts not in folders:
            continue
        if "\N{REPLACEMENT CHARACTER}" in "".join(folder.parts[-2:]):
            raise DataError(
                say(
                    "The name of {path!r} is garbled, as happens when a zip made in one language "
                    "is unpacked in another. Rename it.",
                    path=folder.path,
                )
            )
        if label_of[folder.parts] not in filled:
            raise DataError(
                say(
                    "The class folder {path} is empty of images. Add some, or remove it.",
                    path=folder.path,
                )
            )
