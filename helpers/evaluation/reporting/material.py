"""Images or a table, in the one form that an experiment works on."""

from dataclasses import dataclass
from functools import cached_property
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
    together: NDArray | None  # a number that rows share through a group, or as copies
    times: NDArray | None = None  # larger for a later row

    def __len__(self) -> int:
        return len(self.y)


@dataclass(frozen=True, eq=False)
class Material:
    """`X[rows]` picks features: first come the rows of `work`, and then those of `test`."""

    X: Any
    work: Rows
    test: Rows | None
    copied_in_test: NDArray  # True for each row of `work` that the test set holds too
    are_images: bool
    group: str  # "writer", or the name of the group's column
    features: str  # sentences for the methods paragraph
    lines: dict[str, str]  # for the report, before the scores
    warnings: dict[str, str]  # and after them
    label: str = ""  # for a table: the names of these two columns
    time: str | None = None

    @property
    def has_groups(self) -> bool:
        return self.work.groups is not None and len(set(self.work.groups)) > 1

    @property
    def unit(self) -> str:
        """What the splits keep whole."""
        if self.has_groups:
            return self.group
        return self.noun if self.work.together is None else say("set of copies")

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
        return {to_say("Data"): self.summary, to_say("Classes"): listed(self.work.y)} | self.lines

    @property
    def cautions(self) -> dict[str, str]:
        """All that qualifies a score and is known before the run."""
        alike = look_alikes(self.work.y)
        said = say("{alike} differ only in case or spaces, and are different classes.", alike=alike)
        found = {to_say("Labels"): alike and said, to_say("Overlap"): self.final_training[1]}
        return {topic: text for topic, text in (self.warnings | found).items() if text}

    @cached_property
    def final_training(self) -> tuple[NDArray, str]:
        """The rows that may be learned from before the test, and a word on those that may not."""
        work, test, allowed, said = self.work, self.test, np.ones(len(self.work), bool), []
        if test is None:
            return np.flatnonzero(allowed), ""
        barred = {say("it has copies of them"): self.copied_in_test}
        if work.times is not None and test.times is not None:
            barred[say("they are no earlier than its first row")] = work.times >= test.times.min()
        if self.has_groups and test.groups is None:
            said.append(
                say("The test set names no {group}, so it may share some.", group=self.group)
            )
        if work.groups is not None and test.groups is not None:
            shared = np.isin(work.groups, test.groups)
            words = {"group": self.group, "who": listed(work.groups[shared])}
            if self.are_images and shared.any() and len(set(work.y[~shared])) < 2:
                said.append(
                    say(
                        "The two sets share their {group} ({who}), so the test score holds for "
                        "more data from the same ones, and not for a new {group}.",
                        **words,
                    )
                )
            else:
                barred[say("it has the same {group} ({who})", **words)] = shared
        for why, rows in barred.items():
            if n := (allowed & rows).sum():
                words = {"rows": self.count(n), "why": why}
                said.append(
                    say("The model for the test set learns without {rows}: {why}.", **words)
                )
            allowed &= ~rows
        is_much = allowed.mean() < 0.5 and not self.are_images
        if is_much or not np.isin(work.y[allowed], test.y).any():
            said.append(say("That leaves too little to learn from. Test on data that is new."))
            advice = say(
                "If the same groups or times will come again, `ignore` their column instead."
            )
            raise DataError(sentences(*said, "" if self.are_images else advice))
        return np.flatnonzero(allowed), sentences(*said)


def as_text(lines: dict[str, str], table: list[str] | None = None) -> str:
    """Each topic that has something to say, with its text wrapped beside it."""
    topics = [(say(topic), wrap(text, 78)) for topic, text in lines.items() if text]
    return "\n".join(beside_names([*topics, (say("By class"), table or [])]))
