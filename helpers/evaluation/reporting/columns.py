"""What became of a table's columns, in words."""

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from helpers.data.tables.roles import Role, holds_numbers
from helpers.language import say, say_n
from helpers.text import first_few, sentences

if TYPE_CHECKING:
    from pandas import DataFrame, Series

MOST_NAMED = 40  # columns that the printed report names; the saved page names all


def by_reason(roles: dict[str, Role], is_used: bool) -> str:
    names = defaultdict(list)
    for name, role in roles.items():
        if role.is_used == is_used:
            names[say(role.reason).capitalize()].append(str(name))
    lists = {reason: first_few(its, MOST_NAMED) for reason, its in names.items()}
    return sentences(*(say("{reason}: {names}.", reason=r, names=lists[r]) for r in lists))


def fate_of(role: Role, column: "Series | None") -> str:
    if not role.is_used or column is None:
        return say("left out: {reason}", reason=say(role.reason))
    if n_gaps := int(column.isna().sum()):
        kind = say(role.reason)
        return say_n(
            "used as {kind}, with {n} gap", "used as {kind}, with {n:,} gaps", n_gaps, kind=kind
        )
    return say("used as {kind}", kind=say(role.reason))


def describe_features(features: "DataFrame", as_it_is: bool) -> str:
    """Sentences for the methods paragraph."""
    is_number = np.array([holds_numbers(column) for _, column in features.items()])
    has_gaps = features.isna().any().to_numpy()
    counts = say(
        "Of the feature columns, {n_numbers:,} held numbers and {n_categories:,} held categories.",
        n_numbers=is_number.sum(),
        n_categories=(~is_number).sum(),
    )
    if as_it_is:
        return sentences(counts, say("The model got them as the user supplied them."))
    steps = {
        say("Gaps among numbers were filled with the column's mean."): has_gaps[is_number].any(),
        say("Numbers were standardized."): is_number.any(),
        say("Categories were one-hot encoded."): not is_number.all(),
        say("A gap among categories counted as a category."): has_gaps[~is_number].any(),
    }
    done = (step for step, was_done in steps.items() if was_done)
    return sentences(counts, *done, say("Each split learned this from its training rows alone."))
