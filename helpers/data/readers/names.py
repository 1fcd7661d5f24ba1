"""names.txt gives classes their labels: a line such as `00000 一` for each."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from helpers.data.readers.char_dict import FOLDER_NAME, read_char_dict
from helpers.data.readers.listing import Entry, Listing, Names
from helpers.errors import DataError
from helpers.labels import one_spelling, plain, quoted
from helpers.language import say
from helpers.text import sentences

FILE_NAME = re.compile(r"names(\.txt)+", re.IGNORECASE)  # Notepad may add a second .txt


def label_folders(folders: set[Names], listing: Listing) -> tuple[dict[Names, str], list[str]]:
    """Each class folder's label, and a remark on any names.txt that had nothing to name.

    The nearest names.txt above a folder that has a line for it decides; then CASIA's char_dict;
    then the folder's own name.
    """
    labels: dict[Names, str] = {}
    named_by: dict[str, Entry] = {}
    remarks = []
    for file in sorted(names_files(listing), key=lambda file: -len(file.inside)):
        below = _below(file.inside, folders - labels.keys())
        found = _read_names(Path(file.path), {folder[-1] for folder in below}) if below else {}
        labels |= {folder: found[folder[-1]] for folder in below if folder[-1] in found}
        named_by |= {plain(name): file for name in found}
        if not below:
            remarks.append(unused(file))
    labels |= _from_char_dicts(folders - labels.keys(), listing)
    _check_named_alike(folders, labels, named_by, listing.root)
    labels = {folder: labels.get(folder, folder[-1]) for folder in folders}
    spelled = one_spelling(labels.values())
    return {folder: spelled[label] for folder, label in labels.items()}, remarks


def label_codes(codes: Collection[str], folder: Path) -> dict[str, str]:
    """Each numbered class's label: from the names.txt in the folder, or else its number."""
    paths = sorted(folder.iterdir())
    found = [path for path in paths if FILE_NAME.fullmatch(path.name) and path.is_file()]
    labels = _read_names(found[0], set(codes)) if found else {}
    return {code: labels.get(code, code) for code in codes}


def names_files(listing: Listing) -> list[Entry]:
    return [file for file in listing.others if FILE_NAME.fullmatch(file.name)]


def unused(file: Entry) -> str:
    return say(
        "{path} was not used: there is no class folder below it that still needs a name.",
        path=file.path,
    )


def _below(place: Names, folders: set[Names]) -> list[Names]:
    return [folder for folder in folders if folder[:-1][: len(place)] == place]


def _from_char_dicts(folders: set[Names], listing: Listing) -> dict[Names, str]:
    """The characters of CASIA's numbered folders. Its char_dict may also lie beside the root."""
    numbered = {folder for folder in folders if FOLDER_NAME.fullmatch(folder[-1])}
    paths = {file.inside: Path(file.path) for file in listing.others if file.name == "char_dict"}
    paths.setdefault((), listing.root.resolve().parent / "char_dict")
    labels: dict[Names, str] = {}
    for place, path in sorted(paths.items()):  # the nearest comes last, and so decides
        if (below := _below(place, numbered)) and path.is_file():
            found = read_char_dict(path)
            labels |= {folder: found[folder[-1]] for folder in below if folder[-1] in found}
    return labels


def _check_named_alike(
    folders: set[Names], labels: dict[Names, str], named_by: dict[str, Entry], root: Path
) -> None:
    """If one writer's 0 is called zero and another's is not, one class would become two."""
    given = set(map(plain, labels.values()))
    for folder in sorted(folders - labels.keys()):
        if plain(folder[-1]) in named_by and plain(folder[-1]) not in given:
            raise DataError(
                say(
                    "{path} gives {name} a label, but no names.txt names {folder}. Put one that "
                    "names it in {root}, for all writers.",
                    path=named_by[plain(folder[-1])].path,
                    name=folder[-1],
                    folder=root.joinpath(*folder),
                    root=root,
                )
            )


def _read_names(path: Path, classes: set[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    owners: dict[str, str] = {}
    spare, spellings = [], classes | set(map(plain, classes))
    for number, line in _lines(path):
        name, label = _split(line, spellings)
        if name is None:
            spare.append((number, line))
        elif not label or "\t" in label:
            raise _with_example(
                say(
                    "{path}, line {number} ({line!r}), must give {name} exactly one label.",
                    path=path,
                    number=number,
                    line=line,
                    name=name,
                )
            )
        elif labels.setdefault(name, label) != label:
            raise DataError(
                say(
                    "{path}, line {number} ({line!r}), gives {name} a second label. Keep one of "
                    "its lines.",
                    path=path,
                    number=number,
                    line=line,
                    name=name,
                )
            )
        elif owners.setdefault(label, name) != name:
            raise DataError(
                say(
                    "{path}, line {number} ({line!r}), repeats the label of {owner}. Give each "
                    "its own.",
                    path=path,
                    number=number,
                    line=line,
                    owner=owners[label],
                )
            )
    # Spare lines are harmless, and so are classes with no line. Both at once point to a typo.
    labels = {name: its for name in classes if (its := labels.get(name, labels.get(plain(name))))}
    unnamed = classes - set(labels) - set(owners)
    if spare and unnamed:
        number, line = spare[0]
        raise _with_example(
            say(
                "{path}, line {number} ({line!r}), starts with no class that is there, and no "
                "line names {unnamed}.",
                path=path,
                number=number,
                line=line,
                unnamed=quoted(unnamed),
            )
        )
    return labels


def _with_example(fault: str) -> DataError:
    how = say("Each line is a class as it is stored, a space, and its label, such as: 00000 一")
    return DataError(sentences(fault, how))


def _lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, numbered."""
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise DataError(
            say(
                "{path} is not UTF-8 text. Save it again as UTF-8: in Notepad, choose File, Save "
                "As, and set Encoding to UTF-8.",
                path=path,
            )
        ) from error
    return [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if line.strip()]


def _split(line: str, classes: set[str]) -> tuple[str | None, str]:
    """The class that a line starts with, if any, and the rest. Either may hold spaces."""
    for gap in reversed(list(re.finditer(r"\s+|$", line))):
        if line[: gap.start()] in classes:
            return line[: gap.start()], line[gap.end() :]
    return None, line
