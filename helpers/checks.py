"""Argument checks, kept here so that they don't bury the ideas elsewhere."""

from collections.abc import Sized
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.labels import as_classes, as_labels, fractions_in, kind_of
from helpers.language import say
from helpers.text import joined


def check_count(name: str, value: object, smallest: int = 1) -> None:
    """Refuse anything but a whole number of at least `smallest`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < smallest:
        raise ValueError(
            say(
                "{name} must be a whole number of at least {smallest}, not {value!r}.",
                name=name,
                smallest=smallest,
                value=value,
            )
        )


def check_k(k: int, n_train: int) -> None:
    """Refuse a number of neighbors that the training set can't supply."""
    check_count("k", k)
    if k > n_train:
        raise ValueError(
            say(
                "k={k} is more than the {n_train} training samples. Lower k, or train on more.",
                k=k,
                n_train=n_train,
            )
        )


def check_same_length(**named: Sized) -> None:
    """Refuse arguments that should have one entry per sample, but differ in length."""
    if len({len(values) for values in named.values()}) > 1:
        lengths = joined(
            say("{name} has {length}", name=name, length=len(values))
            for name, values in named.items()
        )
        raise ValueError(
            say("The lengths must match, one entry for each sample: {lengths}.", lengths=lengths)
        )


def as_table(X: ArrayLike, name: str = "X") -> NDArray:
    """X as an (n, d) array of finite numbers."""
    check_dense(X, name)
    try:
        table = np.asarray(X)
        if table.dtype.kind not in "buif":  # text and objects may spell numbers
            table = table.astype(float, casting="unsafe" if table.dtype.kind in "OUS" else "safe")
    except (TypeError, ValueError) as error:
        raise ValueError(
            say(
                "{name} must hold only numbers, in rows of equal length. Images go through "
                "vectorize() first.",
                name=name,
            )
        ) from error
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(
            say(
                "{name} must be a table with one row per sample, but its shape is {shape}. Write "
                "one sample as [row]; images go through vectorize() first.",
                name=name,
                shape=table.shape,
            )
        )
    if table.dtype.kind == "f" and not np.isfinite(table).all():
        row = np.flatnonzero(~np.isfinite(table).all(axis=1))[0]
        raise ValueError(
            say(
                "{name} holds NaN or infinity, first in row {row}. Fill or drop it.",
                name=name,
                row=row,
            )
        )
    return table


def check_dense(X: object, name: str = "X") -> None:
    if hasattr(type(X), "toarray"):
        raise ValueError(
            say("{name} is a sparse matrix. Pass {name}.toarray() instead.", name=name)
        )


def as_samples(X: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray]:
    """A table and its labels, checked against each other."""
    table, labels = as_table(X), as_labels(y)
    check_same_length(X=table, y=labels)
    return table, labels


class Columns:
    """The columns of a training table: how many, and for a DataFrame, their names."""

    def __init__(self, X: ArrayLike) -> None:
        self.names = column_names(X)
        self.count = len(self.names) or np.asarray(X).shape[1]

    def check(self, X: ArrayLike) -> NDArray:
        """New rows as a table, refused unless they were measured like the training rows."""
        table, names = as_table(X, "X_test"), column_names(X)
        if table.shape[1] != self.count:
            raise ValueError(
                say(
                    "The training rows have {n_train} columns, but the test rows have {n_test}. "
                    "Give both the same columns; for images, one recipe and size.",
                    n_train=self.count,
                    n_test=table.shape[1],
                )
            )
        for trained_on, given in zip(self.names, names, strict=False):
            if trained_on != given:
                raise ValueError(
                    say(
                        "The test rows have the column {given!r} where the training rows have "
                        "{trained_on!r}. Give both the same columns in the same order, as in "
                        "X_test[X_train.columns].",
                        given=given,
                        trained_on=trained_on,
                    )
                )
        return table


def column_names(X: object) -> list[object]:
    """The column names of a DataFrame, or of a list of its rows. An array has none."""
    if isinstance(X, list | tuple) and X and hasattr(X[0], "iloc"):
        return list(X[0].index)
    return list(getattr(X, "columns", []))


def as_pairs(actual: ArrayLike, predicted: ArrayLike) -> tuple[NDArray, NDArray]:
    """Labels and predictions that can be compared one by one."""
    actual, predicted = as_classes(actual, "actual"), as_classes(predicted, "predicted")
    check_same_length(actual=actual, predicted=predicted)
    check_same_kind(actual, predicted)
    if len(fractions := fractions_in(predicted)) and not len(fractions_in(actual)):
        raise ValueError(
            say(
                "The labels are whole numbers, but a prediction is {value:g}. Turn scores or "
                "probabilities into labels first.",
                value=fractions[0],
            )
        )
    return actual, predicted


def check_same_kind(actual: NDArray, predicted: NDArray) -> None:
    """Refuse answers that could never equal a label, as "7" never equals 7."""
    kinds = {kind_of(type(side.flat[0])) for side in (actual, predicted)}
    if len(kinds) > 1:
        other, one = map(say, sorted(kinds))
        raise ValueError(
            say(
                "One side holds {one} and the other {other}, so they are never equal: a label is "
                "{label!r}, and a prediction is {prediction!r}. Write the predictions as the "
                "labels are written.",
                one=one,
                other=other,
                label=actual.item(0),
                prediction=predicted.item(0),
            )
        )
