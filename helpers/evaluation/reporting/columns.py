"""What became of a table's columns, in words."""

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from helpers.data.tables.roles import Role
from helpers.data.tables.table import holds_numbers
from helpers.language import say
from helpers.text import first_few, joined, sentences

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_NAMED = 40  # columns in a line of the report; the methods paragraph names all


def by_reason(roles: dict[str, Role], is_used: bool) -> str:
    names = defaultdict(list)
    for name, role in roles.items():
        if role.is_used == is_used:
            names[say(role.reason).capitalize()].append(str(name))
    lists = {reason: first_few(its, MOST_NAMED) for reason, its in names.items()}
    return sentences(*(say("{reason}: {names}.", reason=r, names=lists[r]) for r in lists))


def count_gaps(X: "DataFrame") -> str:
    gaps = X.isna().sum().items()
    return first_few([say("{n:,} in {name}", n=n, name=name) for name, n in gaps if n], MOST_NAMED)


def describe_features(features: "DataFrame", roles: dict[str, Role], as_it_is: bool) -> str:
    """Sentences for the methods paragraph."""
    names, out = (
        joined(features),
        [
            say("{name} ({reason})", name=name, reason=say(role.reason))
            for name, role in roles.items()
            if not role.is_used
        ],
    )
    left_out = say("Left out were: {names}.", names=joined(out)) if out else ""
    if as_it_is:
        given = say("The model was given these columns as they were: {names}.", names=names)
        return sentences(given, left_out)
    named = sentences(say("The features were: {names}.", names=names), left_out)
    is_number = np.array([holds_numbers(column) for _, column in features.items()])
    has_gaps = features.isna().any().to_numpy()
    steps = {
        say("Gaps among numbers were filled with the column's mean."): has_gaps[is_number].any(),
        say("Numbers were standardized."): is_number.any(),
        say("Categories were one-hot encoded."): not is_number.all(),
        say("A gap among categories counted as a category."): has_gaps[~is_number].any(),
    }
    done = (step for step, was_done in steps.items() if was_done)
    return sentences(named, *done, say("Each split learned this from its training rows alone."))
