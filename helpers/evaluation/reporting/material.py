"""Images or a table, in the one form that an experiment works on."""

import textwrap
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.errors import DataError
from helpers.evaluation.reporting.suspects import look_alikes
from helpers.labels import counted, listed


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
    noun: str  # "image" or "row"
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
        return self.group if self.has_groups else self.noun

    @property
    def summary(self) -> str:
        of = f" of {self.label!r}" if self.label else ""
        return f"{self.count(len(self.work))} in {len(np.unique(self.work.y)):,} classes{of}"

    def count(self, n: int) -> str:
        return counted(int(n), self.noun, f"{self.noun}s")

    def describe(self) -> dict[str, str]:
        """The report's first lines."""
        y = self.work.y
        classes = f"{listed(y)}. {alike}" if (alike := look_alikes(y, "classes")) else listed(y)
        return {"Data": self.summary, "Classes": classes} | self.lines

    def final_training_rows(self) -> tuple[NDArray, str]:
        """The rows that may be learned from before the test, and a word on those that may not."""
        assert self.test is not None
        allowed, said = ~self.copied_in_test, []
        if not np.isin(self.work.y[allowed], self.test.y).any():
            raise DataError(
                f"Every training {self.noun} of the tested classes is also in the test set, so "
                f"nothing is left to learn from. Test on {self.noun}s that are not copies."
            )
        if n_copies := self.copied_in_test.sum():
            said.append(f"Left out of training, as copies of test {self.noun}s: {n_copies:,}.")
        if self.work.groups is not None and self.test.groups is not None:
            shared = np.isin(self.work.groups, self.test.groups)
            who = listed(self.work.groups[shared])
            if len(set(self.work.y[allowed & ~shared])) < 2 and shared.any():
                said.append(
                    f"The two sets share their {self.group} ({who}), so this score holds for "
                    f"more {self.noun}s of the same ones, and not for a new {self.group}."
                )
            elif n_shared := (allowed & shared).sum():
                allowed &= ~shared
                said.append(
                    f"Left out of training, since the test set has the same {self.group} ({who}): "
                    f"{self.count(n_shared)}."
                )
        return np.flatnonzero(allowed), " ".join(said)


def as_text(lines: dict[str, str]) -> str:
    """Each topic that has something to say, with its text wrapped beside it."""
    wrapper = textwrap.TextWrapper(90, subsequent_indent=" " * 10, break_on_hyphens=False)
    return "\n".join(
        wrapper.fill(f"{topic + ':':10}{text}") for topic, text in lines.items() if text
    )
