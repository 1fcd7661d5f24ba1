"""Which classes to load."""

import unicodedata
from collections.abc import Iterable

from helpers.errors import DataError
from helpers.labels import plain, quoted
from helpers.language import say


class Choice:
    """The classes that were asked for, or all of them. Remembers what was on offer."""

    def __init__(self, classes: Iterable[object] | None) -> None:
        self.wanted = None if classes is None else _as_names(classes)
        self.offered: set[str] = set()

    @property
    def missing(self) -> set[str]:
        """The classes that were asked for, but not offered."""
        return (self.wanted or set()) - self.offered

    def accept_other_names(self, folders: Iterable[tuple[str, str]]) -> None:
        """Let a class be asked for by its folder's name too. These are (name, label) pairs."""
        pairs = list(folders)
        label_of = {plain(name): label for name, label in pairs}
        label_of |= {plain(label): label for _, label in pairs}  # a label comes before a name
        if self.wanted is not None:
            exact = self.wanted & {label for _, label in pairs}
            self.wanted = exact | {label_of.get(plain(name), name) for name in self.wanted - exact}

    def keeps(self, label: str) -> bool:
        """Whether images with this label are to be loaded."""
        self.offered.add(label)
        return self.wanted is None or label in self.wanted

    def check_all_found(self, source: object) -> None:
        """Refuse a class that was asked for, but never offered."""
        if self.missing:
            raise DataError(
                say(
                    "{source} has no class {missing}. Choose from its {n:,} classes: {offered}.",
                    source=source,
                    missing=quoted(self.missing),
                    n=len(self.offered),
                    offered=quoted(self.offered),
                )
            )


def _as_names(classes: Iterable[object]) -> set[str]:
    is_list = isinstance(classes, Iterable) and not isinstance(classes, str)
    if not (names := {str(name) for name in classes} if is_list else set()):
        raise DataError(
            say(
                'classes must be a list of one or more labels, such as ["4", "9"], not '
                "{classes!r}.",
                classes=classes,
            )
        )
    return {unicodedata.normalize("NFC", name) for name in names}
