"""Every prediction of a report, as a CSV file for a spreadsheet."""

import csv
from collections.abc import Iterator
from io import StringIO

import numpy as np

from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.material import Material
from helpers.language import say

STARTS_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def predictions_csv(material: Material, found: Findings, test: Findings | None) -> bytes:
    """In UTF-8 with a byte order mark, without which Excel garbles Chinese."""
    text = StringIO()
    rows = [*_rows(material, found, is_test=False)]
    rows += _rows(material, test, is_test=True) if test else []
    names = list(dict.fromkeys(name for row in (rows[0], rows[-1]) for name in row))
    writer = csv.DictWriter(text, names)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def as_cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front.

    >>> as_cell("=1+1"), as_cell(-1)
    ("'=1+1", -1)
    """
    is_formula = isinstance(value, str) and value.lstrip().startswith(STARTS_FORMULA)
    return f"'{value}" if is_formula else value


def _rows(material: Material, found: Findings, is_test: bool) -> Iterator[dict[str, object]]:
    result, rows = found.result, found.rows
    fold = np.repeat(np.arange(len(result.fold_sizes)) + 1, result.fold_sizes)
    columns = {
        material.noun: rows.names[found.at],
        say("fold"): np.full(len(fold), say("test set")) if is_test else fold,
        say("group"): None if rows.groups is None else rows.groups[found.at],
        say("actual class"): result.actual,
        say("predicted class"): result.predictions,
        say("is right"): result.correct.astype(int),
        say("score for {name}", name=found.rare_class): found.trial.scores,
    }
    order = np.argsort(found.at, kind="stable")
    filled = {name: its[order].tolist() for name, its in columns.items() if its is not None}
    for values in zip(*filled.values(), strict=True):
        yield dict(zip(filled, map(as_cell, values), strict=True))
