"""Experiments on a clinic's table, each held against the truth on strangers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.data.tables.table import Table
from helpers.evaluation.k_curves import predict_by_k
from helpers.evaluation.loop import cross_validate
from helpers.evaluation.table_tuning import table_curve
from helpers.language import say
from helpers.metrics import accuracy
from helpers.models.classifier import Model, fresh_copy
from helpers.models.preparation import as_cells, prepare
from helpers.splits.folds import Folds
from helpers.splits.groups import stratified_group_k_fold
from helpers.splits.k_fold import stratified_k_fold


def folds_by_patient(clinic: Table) -> Folds:
    if clinic.groups is None:
        raise ValueError(say("This table has no groups. Name the patients' column in `group`."))
    return stratified_group_k_fold(clinic.labels, clinic.groups)


def cv_and_truth(model: Model, clinic: Table, strangers: Table) -> tuple[float, float]:
    """The accuracy in ten folds by patient, and on the strangers after a fit to all the rows."""
    cv = cross_validate(model, clinic.X, clinic.labels, folds_by_patient(clinic)).accuracy
    final = fresh_copy(model)
    final.fit(clinic.X, clinic.labels)
    return cv, accuracy(strangers.labels, final.predict(strangers.X))


def distance_shares(X: ArrayLike) -> NDArray:
    """Each column's share of the squared distances between all the rows of the (n, d) X.

    A column's mean squared difference is twice its variance, so no pairs need to be formed.

    >>> distance_shares([[0, 0], [1, 3]])
    array([0.1, 0.9])
    """
    variances = np.asarray(X, dtype=float).var(axis=0)
    return variances / variances.sum()


def with_row_numbers(clinic: Table, strangers: Table) -> tuple[Table, Table]:
    """The clinic's rows, sorted by diagnosis and numbered. A stranger gets the next number."""
    in_order = clinic.subset(np.argsort(clinic.labels, kind="stable"))
    return (
        replace(in_order, X=in_order.X.assign(row=np.arange(1, len(clinic) + 1))),
        replace(strangers, X=strangers.X.assign(row=len(clinic) + 1)),
    )


def with_medicine(clinic: Table, strangers: Table) -> tuple[Table, Table]:
    """The clinic's ill patients got medicine. A stranger has no diagnosis yet, and so got none."""
    medicine = np.where(clinic.labels == "ill", "yes", "no")
    return (
        replace(clinic, X=clinic.X.assign(medicine=medicine)),
        replace(strangers, X=strangers.X.assign(medicine="no")),
    )


def curves_over_k(clinic: Table, strangers: Table, ks: Sequence[int]) -> NDArray:
    """A (3, len(ks)) array: the accuracy in random folds, in folds by patient, and the truth."""
    cells, y = as_cells(clinic.X).numbered(), clinic.labels
    kinds = stratified_k_fold(y), folds_by_patient(clinic)
    curves = [table_curve(cells, y, folds, ks) for folds in kinds]
    answers = predict_by_k(prepare(clinic.X, clinic.X), y, prepare(clinic.X, strangers.X), ks)
    return np.array([*curves, (answers == strangers.labels).mean(axis=1)])
