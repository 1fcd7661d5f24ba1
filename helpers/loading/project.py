"""The data for a project: images or a table, and a test set of the same kind."""

from typing import Any

import numpy as np

from helpers.data.dataset import Dataset
from helpers.data.patients import simulate_patients
from helpers.data.readers.choice import Choice
from helpers.data.readers.paths import TABLE_SUFFIXES, as_path
from helpers.data.tables.built_in import breast_cancer, wine
from helpers.data.tables.load import as_names, column_names, load_table
from helpers.data.tables.table import Table
from helpers.errors import DataError
from helpers.labels import MOST_FRACTIONS
from helpers.language import say
from helpers.loading.lesson import Classes, Source, load_any_of
from helpers.loading.load import load_dataset
from helpers.text import joined

BUILT_IN_TABLES = {
    "wine": wine,
    "breast cancer": breast_cancer,  # not said
    "patients": simulate_patients,
}


def load_project(
    source: Source, classes: Classes, test_source: Source | None, **columns: Any
) -> tuple[Dataset | Table, Dataset | Table | None]:
    """The given classes of the data, and of the test set. `columns` go to `load_table`."""
    data = _load(source, columns, classes)
    if not _is_table_file(source) and (unused := [name for name in columns if columns[name]]):
        print(
            say(
                "Not used, since DATA is not a table's file: {names}.", names=joined(unused).upper()
            )
        )
    if test_source is None:
        return data, None
    if isinstance(data, Table) != _is_table(test_source):
        raise DataError(say("DATA and TEST_DATA must both be tables, or both be images."))
    try:
        return data, _load_test_set(test_source, data, columns, classes)
    except DataError as error:
        raise DataError(say("In TEST_DATA: {error}", error=error)) from error


def _load(source: Source, columns: dict[str, Any], classes: Classes) -> Dataset | Table:
    if not _is_table(source):
        return load_dataset(source, classes=classes)
    table, choice = _load_table(source, columns), Choice(classes)
    wanted = [choice.keeps(label) for label in table.labels.astype(str).tolist()]
    choice.check_all_found(source)
    if n_others := wanted.count(False):
        table.notes += (
            say(
                "Rows of classes that were not chosen, and so left out: {n_others:,}.",
                n_others=n_others,
            ),
        )
    return table.subset(wanted)


def _load_test_set(
    source: Source, data: Dataset | Table, columns: dict[str, Any], classes: Classes
) -> Dataset | Table:
    in_use = set(data.labels.astype(str).tolist())
    if isinstance(data, Dataset):
        return load_dataset(source) if classes is None else load_any_of(source, in_use)
    if _is_table_file(source):  # it may well lack what was recorded afterward
        has = column_names(source, columns.get("label", ""), columns.get("sheet"))
        columns = columns | {"ignore": [n for n in as_names(columns.get("ignore")) if n in has]}
    if len(in_use) > MOST_FRACTIONS:  # some of so many classes could pass for a quantity
        columns = columns | {"categories": [*as_names(columns.get("categories")), data.label]}
    table = _load_table(source, columns)
    wanted = np.isin(table.labels.astype(str), list(in_use))
    return table.subset(wanted) if classes is not None and wanted.any() else table


def _load_table(source: Source, columns: dict[str, Any]) -> Table:
    return (
        load_table(source, **columns) if _is_table_file(source) else BUILT_IN_TABLES[str(source)]()
    )


def _is_table(source: Source) -> bool:
    return _is_table_file(source) or (isinstance(source, str) and source in BUILT_IN_TABLES)


def _is_table_file(source: Source) -> bool:
    path = as_path(source)
    return path.suffix.lower() in TABLE_SUFFIXES and not path.is_dir()
