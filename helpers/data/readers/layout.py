"""Which of the folders above an image is its class, and which its writer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from helpers.data.readers.listing import Listing, Names
from helpers.data.readers.paths import as_typed
from helpers.errors import DataError
from helpers.labels import plain, quoted
from helpers.language import say
from helpers.text import sentences

CLASS, WRITER, ANY = "<class>", "<writer>", "*"

TRAIN = re.compile(r"\b(train|training|trn)(set|data)?\b|训练|訓練")
TEST = re.compile(r"\b(test|testing|tst|val|valid|validation)(set|data)?\b|测试|測試|验证|驗證")


class Place(NamedTuple):
    """The class folder and the writer's folder that an image lies in, as paths from the root."""

    of_class: Names
    of_writer: Names | None


def split_levels(path: Path) -> tuple[Path, Names]:
    """The folder in a path, and what the rest of the path says about the levels inside it.

    >>> split_levels(Path("ours/<class>/<writer>"))[1]
    ('<class>', '<writer>')
    """
    marks = [at for at, part in enumerate(path.parts) if re.fullmatch(r"<.*>|\*", part)]
    if not marks or path.exists():
        return path, ()
    folder, levels = Path(*path.parts[: marks[0]]), path.parts[marks[0] :]
    if sorted(level for level in levels if level != ANY) not in ([CLASS], [CLASS, WRITER]):
        raise DataError(
            say(
                "{levels} doesn't say which level is the class. After the folder, write <class> "
                "once, <writer> at most once, and * for any other level, as in {example}.",
                levels="/".join(levels),
                example=as_typed(folder / CLASS / WRITER),
            )
        )
    return folder, levels


def find_places(listing: Listing, levels: Names) -> dict[Names, Place]:
    """The place of each folder that holds images. Without `levels`, the folders' shape decides."""
    folders = {image.inside for image in listing.images}
    unwrapped = _without_wrappers(folders, keep=len(levels) or 1, keep_inside=len(levels) or 2)
    if levels:
        _check_deep_enough(listing, unwrapped, levels)
    else:
        levels = _guess_levels(listing, unwrapped)
    places = {}
    for folder, paths in unwrapped.items():
        path_of = dict(zip(levels, paths, strict=False))
        places[folder] = Place(path_of[CLASS], path_of.get(WRITER))
    return places


def how_to_say(root: Path) -> str:
    """The paths that say which level is the class, for a message."""
    return say(
        "Say which level is the class, by giving one of these as the path:\n"
        "  {writers_inside}  (the outer folders are classes, the inner writers)\n"
        "  {anything_inside}  (the outer folders are classes, whatever is inside them)\n"
        "  {classes_inside}  (the inner folders are classes after all)",
        writers_inside=as_typed(root / CLASS / WRITER),
        anything_inside=as_typed(root / CLASS),
        classes_inside=as_typed(root / WRITER / CLASS),
    )


def _without_wrappers(folders: set[Names], keep: int, keep_inside: int) -> dict[Names, list[Names]]:
    """For each folder, the paths that lead down to it, less those of folders that only wrap.

    A wrapper, as unzipping adds, holds all the images, or all those of one outer folder.

    >>> _without_wrappers({("zip", "ann", "x", "7"), ("zip", "bo", "4")}, 1, 2)["zip", "bo", "4"]
    [('zip', 'bo'), ('zip', 'bo', '4')]
    """
    top = _count_shared(list(folders), leave=keep)
    by_outer = defaultdict(list)
    for folder in folders:
        by_outer[folder[: top + 1]].append(folder)
    unwrapped = {}
    for outer, members in by_outer.items():
        inner = max(_count_shared(members, leave=max(keep_inside - 1, 1)), len(outer))
        for folder in members:
            below = [folder[: depth + 1] for depth in range(inner, len(folder))]
            unwrapped[folder] = [outer, *below] if folder else []
    return unwrapped


def _count_shared(folders: list[Names], leave: int) -> int:
    """How many names all these paths start with, not counting the last few of each."""
    return len(commonprefix([folder[:-leave] for folder in folders]))


def _guess_levels(listing: Listing, unwrapped: dict[Names, list[Names]]) -> Names:
    depths = Counter(len(unwrapped[image.inside]) for image in listing.images)
    if set(depths) == {0}:
        raise DataError(
            say(
                "{root} holds images but no class folders, so the images have no labels. Make one "
                "sub-folder for each class. If this is one class, give the folder above it.",
                root=listing.root,
            )
        )
    usual = next(depth for depth, _ in depths.most_common() if depth > 0)
    example = next(image for image in listing.images if len(unwrapped[image.inside]) == usual)
    if odd := [image for image in listing.images if len(unwrapped[image.inside]) != usual]:
        if len(unwrapped[odd[0].inside]) > usual:
            fault = say(
                "{path} is nested deeper than {usual}, so its class is unclear ({n:,} out of "
                "place in all).",
                path=odd[0].path,
                usual=example.path,
                n=len(odd),
            )
        else:
            fault = say(
                "{path} lies loose, unlike {usual}, so its class is unclear ({n:,} out of place "
                "in all).",
                path=odd[0].path,
                usual=example.path,
                n=len(odd),
            )
        remedy = say(
            "Move it into a class folder, or elsewhere. File every image as class/image.png, or "
            "every image as writer/class/image.png."
        )
        raise DataError(sentences(fault, remedy))
    if usual > 2:
        levels = [WRITER, *[ANY] * (usual - 2), CLASS]
        raise DataError(
            say(
                "{usual} is nested too deep to tell its class. Say what each level of folders is, "
                "with * for one that is neither, as in {example}. Put <writer> and <class> where "
                "yours are.",
                usual=example.path,
                example=as_typed(listing.root.joinpath(*levels)),
            )
        )
    if usual == 2:
        _check_like_writers(listing.root, list(unwrapped))
    return (CLASS,) if usual == 1 else (WRITER, CLASS)


def _check_like_writers(root: Path, folders: list[Names]) -> None:
    writers_of = Counter(plain(folder[-1]) for folder in folders)
    if len(writers_of) == 1 or max(writers_of.values()) == 1:
        finding = say(
            "The folders in {root} hold sub-folders ({names}), but not as writers would, with two "
            "or more classes and some of them in common.",
            root=root,
            names=quoted(writers_of),
        )
        raise DataError(sentences(finding, how_to_say(root)))


def _check_deep_enough(
    listing: Listing, unwrapped: dict[Names, list[Names]], levels: Names
) -> None:
    for image in listing.images:
        if len(unwrapped[image.inside]) < len(levels):
            raise DataError(
                say(
                    "{path} lies loose: it doesn't have the folders {levels} above it. Move it "
                    "into such folders, or elsewhere.",
                    path=image.path,
                    levels="/".join(levels),
                )
            )


def check_not_split(root: Path, with_images: set[Names], with_gnt: Iterable[Names] = ()) -> None:
    """Refuse a training folder beside a test folder: they would pass for classes or writers."""
    children = defaultdict(set)
    for folder in with_images.union(with_gnt):
        for depth, name in enumerate(folder):
            children[folder[:depth]].add(name)
    for parent, names in sorted(children.items()):
        train = [name for name in sorted(names) if TRAIN.search(_words(name))]
        test = [name for name in sorted(names - set(train)) if TEST.search(_words(name))]
        if train and test:
            here = root.joinpath(*parent)
            first, second = as_typed(here / train[0]), as_typed(here / test[0])
            remedy = say(
                "Give the path of one part, {first}, and keep {second} for a final test.",
                first=first,
                second=second,
            )
            if (*parent, train[0]) in with_images:
                remedy = say(
                    "File the images as train/class/image.png and test/class/image.png, and give "
                    "the path of one part."
                )
            finding = say(
                "{here} holds {train} and {test}: two parts of a data set, not two classes or "
                "writers.",
                here=here,
                train=train[0],
                test=test[0],
            )
            raise DataError(sentences(finding, remedy))


def _words(name: str) -> str:
    """
    >>> _words("Gnt1.1TrainPart1").split()
    ['gnt', 'train', 'part']
    """
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]", " ", name).lower()
