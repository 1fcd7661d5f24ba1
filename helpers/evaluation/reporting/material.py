"""Images or a table, in the one form that an experiment works on."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.errors import DataError
from helpers.evaluation.reporting.suspects import look_alikes
from helpers.labels import listed
from helpers.language import say, say_n, to_say
from helpers.text import beside_names, sentences, wrap


@dataclass(frozen=True, eq=False)
class Rows:
    """What is known about some rows besides their features."""

    y: NDArray
    groups: NDArray | None  # writers, patients and so on, by name
    positions: NDArray  # in the user's data, from 0
    names: NDArray  # what the user calls each row: for a table, its row in the file

    def __len__(self) -> int:
        return len(self.y)


@dataclass(frozen=True, eq=False)
class Material:
    """`X[rows]` picks features: first come the rows of `work`, and then those of `test`."""

    X: Any
    work: Rows
    test: Rows | None
    copied_in_test: NDArray  # True for each row of `work` that the test set holds too
    together: NDArray | None  # rows with the same number stay on one side of every split
    are_images: bool
    group: str  # "writer", or the name of the group's column
    features: str  # sentences for the methods paragraph
    lines: dict[str, str]  # for the report, before the scores
    warnings: dict[str, str]  # and after them
    label: str = ""  # for a table: the name of the label's column
    columns: dict[str, str] = field(default_factory=dict)  # what became of each, and why

    @property
    def has_groups(self) -> bool:
        return self.work.groups is not None and len(set(self.work.groups)) > 1

    @property
    def unit(self) -> str:
        """What the splits keep whole."""
        if self.has_groups:
            return self.group
        return self.noun if self.together is None else say("row with its copies")

    @property
    def noun(self) -> str:
        return say("image") if self.are_images else say("row")

    @property
    def summary(self) -> str:
        rows, n = self.count(len(self.work)), len(np.unique(self.work.y))
        if self.are_images:
            return say("{rows} in {n:,} classes", rows=rows, n=n)
        return say("{rows} in {n:,} classes of {label!r}", rows=rows, n=n, label=self.label)

    def count(self, n: int) -> str:
        if self.are_images:
            return say_n("{n} image", "{n:,} images", n)
        return say_n("{n} row", "{n:,} rows", n)

    def describe(self) -> dict[str, str]:
        """The report's first lines."""
        classes = listed(self.work.y)
        if alike := look_alikes(self.work.y):
            classes = say(
                "{classes}. {alike} differ only in case or spaces, and count as different classes.",
                classes=classes,
                alike=alike,
            )
        return {to_say("Data"): self.summary, to_say("Classes"): classes} | self.lines

    def final_training_rows(self) -> tuple[NDArray, str]:
        """The rows that may be learned from before the test, and a word on those that may not."""
        assert self.test is not None
        allowed, said = ~self.copied_in_test, []
        if not np.isin(self.work.y[allowed], self.test.y).any():
            raise DataError(
                say(
                    "All that could be learned about the tested classes is also in the test set. "
                    "Test on data that is no copy of the training data."
                )
            )
        if n_copies := self.copied_in_test.sum():
            rows = self.count(n_copies)
            said.append(
                say("Left out of training, as copies from the test set: {rows}.", rows=rows)
            )
        if self.work.groups is not None and self.test.groups is not None:
            shared = np.isin(self.work.groups, self.test.groups)
            words = {"group": self.group, "who": listed(self.work.groups[shared])}
            if len(set(self.work.y[allowed & ~shared])) < 2 and shared.any():
                said.append(
                    say(
                        "The two sets share their {group} ({who}), so this score holds for more "
                        "data from the same ones, and not for a new {group}.",
                        **words,
                    )
                )
            elif n_shared := (allowed & shared).sum():
                allowed &= ~shared
                said.append(
                    say(
                        "Left out of training, since the test set has the same {group} ({who}): "
                        "{rows}.",
                        rows=self.count(n_shared),
                        **words,
                    )
                )
        return np.flatnonzero(allowed), sentences(*said)


def as_text(lines: dict[str, str], table: list[str] | None = None) -> str:
    """Each topic that has something to say, with its text wrapped beside it."""
    topics = [(say(topic), wrap(text, 78)) for topic, text in lines.items() if text]
    return "\n".join(beside_names([*topics, (say("By class"), table or [])]))
