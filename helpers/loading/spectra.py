"""The spectra of lesson 10: simulated ones, or a table of your own."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.data.readers.paths import as_path
from helpers.data.spectra import WAVELENGTHS, simulate_spectra
from helpers.data.tables.header import UNNAMED
from helpers.data.tables.load import Names, load_table
from helpers.data.tables.roles import column_roles
from helpers.data.tables.table import Table, holds_numbers
from helpers.errors import DataError
from helpers.evaluation.press import typical_error
from helpers.evaluation.truth import FEWEST_ASIDE, MOST_ASIDE
from helpers.labels import listed
from helpers.language import say, to_say
from helpers.models.regression import LinearModel
from helpers.text import sentences

if TYPE_CHECKING:
    from pandas import DataFrame

FEWEST_ROWS, FEWEST_COLUMNS = 10, 2
MOST_ROWS = 200  # leave-one-out refits once for each, and more would keep you waiting
MOST_COMPONENTS = 20
FEWEST_WAVELENGTHS = 10  # so many columns, named alike but for a number, make a spectrum
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


@dataclass(frozen=True, repr=False, eq=False)
class Spectra:
    """The (n, d) spectra X and the (n,) values y to predict, and any rows that are kept aside."""

    X: NDArray
    y: NDArray
    X_aside: NDArray | None
    y_aside: NDArray | None
    wavelengths: NDArray | None  # (d,), or None if the columns are not named by wavelength
    target: str
    file: str | None = None  # None for the simulated spectra
    remarks: tuple[str, ...] = ()

    @property
    def max_components(self) -> int:
        """A fold trains on n - 1 rows, and centering them uses up one more."""
        return min(MOST_COMPONENTS, self.X.shape[1], len(self.y) - 2)

    def truth(self, model: LinearModel) -> NDArray | None:
        """A fitted model's typical error on the rows kept aside; None if there are none."""
        if self.X_aside is None or self.y_aside is None:
            return None
        return typical_error(model.predict(self.X_aside), self.y_aside)

    def __repr__(self) -> str:
        size = say("X has {n:,} rows and {d:,} columns.", n=len(self.y), d=self.X.shape[1])
        source = say("The target is {target!r}, from {file}.", target=self.target, file=self.file)
        first = sentences(size, source if self.file else say("The spectra are simulated."))
        return "\n".join([first, *self.remarks])


def load_spectra(
    path: str | os.PathLike[str] | None, target: str | None, ignore: Names = ()
) -> Spectra:
    """A table's columns of numbers, to predict `target` from. Without a path, 40 simulated rows."""
    if path is None:
        X, y = simulate_spectra(40, seed=0)
        return Spectra(X, y, *simulate_spectra(1000, seed=1), WAVELENGTHS, "amount")
    if target is None:
        raise DataError(say('Set TARGET to the name of the column to predict, such as "octane".'))
    table, file = load_table(path, target, ignore=ignore, quantity=True), as_path(path).name
    wavelengths = wavelengths_in(table.X)
    left_out = reasons_to_leave_out(table, wavelengths)
    features = table.X.drop(columns=list(left_out))
    remarks = [*table.notes, *describe_left_out(left_out)]
    check_size(features, file, remarks)
    check_no_gaps(features)
    if not wavelengths:
        remarks.append(
            say("The columns are not named by wavelength. Make sure that they share a unit.")
        )

    X, y = features.to_numpy(float), table.labels
    order = np.random.default_rng(0).permutation(len(y))
    rows, aside = np.sort(order[:MOST_ROWS]), order[MOST_ROWS:][:MOST_ASIDE]
    if np.ptp(y[rows]) == 0:
        raise DataError(
            say(
                "The column {name!r} is {value:g} in all {n} rows in use, so "
                "there is nothing to predict. Choose another TARGET.",
                name=table.label,
                value=y[rows[0]],
                n=len(rows),
            )
        )
    has_truth = len(aside) >= FEWEST_ASIDE
    if len(aside):
        remarks.append(
            say("To save time, the rows of X are drawn at random from all {n:,}.", n=len(y))
        )
    remarks.append(
        say("Another {n:,} rows are kept aside, to give the truth.", n=len(aside))
        if has_truth
        else say(
            "The truth is unknown. It takes a table of {n} rows or more.",
            n=MOST_ROWS + FEWEST_ASIDE,
        )
    )
    return Spectra(
        X[rows],
        y[rows],
        X[aside] if has_truth else None,
        y[aside] if has_truth else None,
        np.array([wavelengths[name] for name in features]) if wavelengths else None,
        table.label,
        file,
        tuple(remarks),
    )


def wavelengths_in(X: "DataFrame") -> dict[str, float]:
    """The number in each name, if most columns are named alike: "900 nm", "902 nm", and so on."""
    numbers = {
        name: float(found[0].replace(",", "."))
        for name in X
        if len(found := NUMBER.findall(name)) == 1 and not name.startswith(UNNAMED)
    }
    forms = {name: NUMBER.sub("#", name) for name in numbers}
    for form, count in Counter(forms.values()).items():
        if count >= FEWEST_WAVELENGTHS and count > X.shape[1] / 2:
            return {name: number for name, number in numbers.items() if forms[name] == form}
    return {}


def reasons_to_leave_out(table: Table, wavelengths: dict[str, float]) -> dict[str, str]:
    """A wavelength stays even if it looks like a row number, as counts in a sorted file do."""
    reasons, roles = {}, column_roles(table)
    for name, column in table.X.items():
        role = roles[name]
        if not holds_numbers(column):
            reasons[name] = to_say("text")
        elif not role.is_used and (name not in wavelengths or column.isna().all()):
            reasons[name] = role.reason
        elif wavelengths and name not in wavelengths:
            reasons[name] = to_say("not named like the wavelengths")
    return reasons


def describe_left_out(reasons: dict[str, str]) -> list[str]:
    return [
        say(
            "Left out ({reason}): {names}.",
            reason=say(reason),
            names=listed([name for name in reasons if reasons[name] == reason]),
        )
        for reason in dict.fromkeys(reasons.values())
    ]


def check_size(features: "DataFrame", file: str, remarks: list[str]) -> None:
    n_rows, n_columns = features.shape
    if n_rows < FEWEST_ROWS:
        raise DataError(
            say(
                "This lesson needs at least {fewest} rows, one for each spectrum, but {file} "
                "has {n}.",
                fewest=FEWEST_ROWS,
                file=file,
                n=n_rows,
            )
        )
    if n_columns < FEWEST_COLUMNS:
        needs = say(
            "This lesson needs at least {fewest} columns of numbers besides the target, "
            "but {file} has {n}.",
            fewest=FEWEST_COLUMNS,
            file=file,
            n=n_columns,
        )
        raise DataError(sentences(needs, *remarks))


def check_no_gaps(features: "DataFrame") -> None:
    if len(gaps := np.argwhere(features.isna().to_numpy())):
        row, column = gaps[0]
        raise DataError(
            say(
                "Row {row} has a gap in the column {column!r}, and "
                "PCR and PLS need a number in every cell. Gaps in all: {n:,}. Fill them in, "
                "delete their rows, or list their columns in IGNORE.",
                row=features.index[row],
                column=features.columns[column],
                n=len(gaps),
            )
        )
