"""What counts as a label: never a gap, and never text and numbers in one list."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from numbers import Number

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.language import say, to_say
from helpers.text import first_few

MOST_FRACTIONS = 20  # room for grades such as 3.5; with more, the numbers are measurements
EXACT = np.float64(2**53)  # a float holds every whole number below this

HOLDS_GAP = to_say("{name} holds NaN, None or infinity, first in row {row}. Fill or drop that row.")
HOLDS_EMPTY_TEXT = to_say("{name} holds empty text, first in row {row}. Fill or drop that row.")

# Unicode's full-width forms follow ASCII's order. NFKC would go further, and make ² and ② into 2.
NARROW = {ord("！") + i: ord("!") + i for i in range(94)} | {ord("\N{IDEOGRAPHIC SPACE}"): ord(" ")}


def as_labels(y: ArrayLike, name: str = "y") -> NDArray:
    """y as a flat array with a value for every sample, all of one kind. One column will do.

    >>> as_labels([["a"], ["b"]])
    array(['a', 'b'], dtype='<U1')
    """
    labels = np.asarray(y)
    if labels.dtype.kind in "UST" and not (isinstance(y, np.ndarray) and y.dtype.kind in "US"):
        labels = np.asarray(y, dtype=object)  # or NumPy would turn 7 into "7", and NaN into "nan"
    elif labels.dtype.kind == "f" and isinstance(y, list | tuple) and (abs(labels) >= EXACT).any():
        labels = np.asarray(y, dtype=object)  # or it would round huge whole numbers
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1 or len(labels) == 0:
        raise ValueError(
            say(
                "{name} must be a flat list, one value per sample, but its shape is {shape}.",
                name=name,
                shape=labels.shape,
            )
        )
    if isinstance(y, np.ma.MaskedArray):
        _check_no_gaps(np.ma.getmaskarray(y), name)
    if labels.dtype == object:
        labels = _of_one_kind(labels, name)
    if labels.dtype.kind in "fcmM":
        _check_no_gaps(~np.isfinite(labels), name)
    if labels.dtype.kind == "U":
        _check_no_gaps(labels == "", name, HOLDS_EMPTY_TEXT)
    return labels


def as_classes(y: ArrayLike, name: str = "y") -> NDArray:
    """The same for a classifier, which has no use for measurements."""
    labels = as_labels(y, name)
    if len(values := fractions_in(labels)) > MOST_FRACTIONS:
        raise ValueError(
            say(
                "{name} holds continuous values, such as {value:g}, and not class labels. A "
                "classifier and its scores need classes; for a quantity, use regression and PRESS.",
                name=name,
                value=values[0],
            )
        )
    return labels


def fractions_in(labels: NDArray) -> NDArray:
    """The distinct numbers that are not whole."""
    return np.unique(labels[labels != np.floor(labels)]) if labels.dtype.kind == "f" else labels[:0]


def kind_of(value_type: type) -> str:
    """Values of two kinds are never equal, and can't be sorted together."""
    if issubclass(value_type, str):
        return to_say("text")
    if issubclass(value_type, bytes):
        return to_say("bytes")
    return to_say("numbers") if issubclass(value_type, Number | np.bool_) else value_type.__name__


def numbered(values: ArrayLike) -> NDArray:
    """A number for each value, in the order of their first appearance, whatever their spelling.

    >>> numbered(["well", "ill", "well"])
    array([0, 1, 0])
    """
    _, first, number_of = np.unique(values, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[number_of]


def listed(labels: ArrayLike, at_most: int = 10) -> str:
    """The distinct labels, as a short line of text.

    >>> listed(range(12))
    '0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 2 more'
    """
    return first_few([str(name) for name in np.unique(labels)], at_most)


def quoted(names: Iterable[str]) -> str:
    """The same in quotes, which show a stray space. Chinese MNIST's 15 classes all fit."""
    return listed([repr(name) for name in names], at_most=15)


def plain(name: str) -> str:
    """The name without outer spaces or full-width forms: a Chinese keyboard types ７ for 7.

    >>> plain(" ７ ")
    '7'
    """
    return name.translate(NARROW).strip()


def loosely(name: str) -> str:
    """The name without case or spaces, which is the same for "P 13" and "p13"."""
    return "".join(name.casefold().split())


def one_spelling(names: Iterable[str], form_of: Callable[[str], str] = plain) -> dict[str, str]:
    """For each name, its plain form if it is spelled in several ways, and otherwise itself.

    >>> one_spelling(["7", "７", "？"])
    {'7': '7', '７': '7', '？': '？'}
    """
    plain_of = {name: form_of(name) for name in names}
    spellings = Counter(plain_of.values())
    return {name: form if spellings[form] > 1 else name for name, form in plain_of.items()}


def _of_one_kind(objects: NDArray, name: str) -> NDArray:
    """Python objects, as pandas hands them over, in an array of their own type."""
    types = set(map(type, objects))
    if types <= {str, np.str_}:
        return objects.astype(str)
    _check_no_gaps(np.array([_is_gap(value) for value in objects]), name)
    kinds = {kind_of(value_type) for value_type in types}
    if len(kinds) > 1:
        first = kind_of(type(objects[0]))
        row = next(row for row, value in enumerate(objects) if kind_of(type(value)) != first)
        one, another = map(say, sorted([first, kind_of(type(objects[row]))]))
        raise ValueError(
            say(
                "{name} mixes {one} and {another}: row 0 is {first!r}, and row {row} is "
                "{other!r}. Make them all one kind, for instance with str().",
                name=name,
                one=one,
                another=another,
                first=objects[0],
                row=row,
                other=objects[row],
            )
        )
    if kinds != {"numbers"}:
        _check_sortable(objects, name)
        return objects
    numbers = np.array(objects.tolist())
    return numbers if numbers.tolist() == objects.tolist() else objects  # floats merge huge IDs


def _check_sortable(objects: NDArray, name: str) -> None:
    with suppress(TypeError):
        if all(first < second for first, second in pairwise(sorted(set(objects)))):
            return
    raise ValueError(
        say(
            "{name} holds labels that have no order, such as {first!r}. Use str().",
            name=name,
            first=objects[0],
        )
    )


def _is_gap(value: object) -> bool:
    """None, or a value that doesn't equal itself: NaN, and pandas' NA and NaT."""
    same = value == value
    return value is None or not (same is True or same is np.True_)


def _check_no_gaps(is_gap: NDArray, name: str, message: str = HOLDS_GAP) -> None:
    if is_gap.any():
        raise ValueError(say(message, name=name, row=is_gap.argmax()))
