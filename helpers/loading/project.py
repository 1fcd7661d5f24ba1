"""The data for a project: images or a table, and a test set of the same kind."""

from dataclasses import replace
from typing import Any

import numpy as np

from helpers.data.dataset import Dataset
from helpers.data.patients import simulate_patients
from helpers.data.readers.choice import Choice
from helpers.data.readers.paths import TABLE_SUFFIXES, as_path
from helpers.data.readers.sources import BUILT_IN
from helpers.data.tables.built_in import breast_cancer, wine
from helpers.data.tables.header import as_name
from helpers.data.tables.load import load_table, tables_in
from helpers.data.tables.table import Table, as_names
from helpers.errors import DataError
from helpers.labels import MOST_FRACTIONS, quoted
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
    source: Source,
    classes: Classes,
    test_source: Source | None,
    test_sheet: str | None = None,
    **columns: Any,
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
    are_images = test_source in BUILT_IN or as_path(test_source).is_dir()
    if are_images if isinstance(data, Table) else _is_table(test_source):
        raise DataError(say("DATA and TEST_DATA must both be tables, or both be images."))
    try:
        if isinstance(data, Table) and test_source not in BUILT_IN_TABLES:
            columns |= _test_columns(source, test_source, test_sheet, data, columns)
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


def _test_columns(
    source: Source, test_source: Source, sheet: str | None, data: Table, columns: dict[str, Any]
) -> dict[str, Any]:
    """The test table's own sheet, and the settings for those columns that it has."""
    path, own_sheet, encoding = as_path(test_source), columns.get("sheet"), columns.get("encoding")
    found = tables_in(path, data.label, sheet, encoding)
    headers = {each.name: rows[header] for each, rows, header in found}
    if sheet is None and len(headers) > 1 and path.resolve() == as_path(source).resolve():
        del headers[next(iter(headers)) if own_sheet is None else str(own_sheet)]
    if len(headers) > 1 and own_sheet not in headers:
        raise DataError(say("Set TEST_SHEET to one of its sheets: {names}.", names=quoted(headers)))
    sheet = own_sheet if own_sheet in headers else next(iter(headers))
    has = set(map(as_name, headers[sheet]))  # it may well lack what was recorded afterward
    lists = {key: as_names(columns.get(key)) for key in ("ignore", "keep", "categories")}
    kept = {key: [name for name in names if as_name(name) in has] for key, names in lists.items()}
    return kept | {"label": data.label, "sheet": sheet or None}


def _load_test_set(
    source: Source, data: Dataset | Table, columns: dict[str, Any], classes: Classes
) -> Dataset | Table:
    in_use = set(data.labels.astype(str).tolist())
    if isinstance(data, Dataset):
        return load_dataset(source) if classes is None else load_any_of(source, in_use)
    if len(in_use) > MOST_FRACTIONS:  # some of so many classes could pass for a quantity
        columns = columns | {"categories": [*as_names(columns.get("categories")), data.label]}
    table = _load_table(source, columns)
    wanted = np.isin(table.labels.astype(str), list(in_use))
    return table.subset(wanted) if classes is not None and wanted.any() else table


def _load_table(source: Source, columns: dict[str, Any]) -> Table:
    if source not in BUILT_IN_TABLES:
        return load_table(source, **columns)
    table = BUILT_IN_TABLES[str(source)]()
    return replace(table, keep=tuple(table.X))  # two kinds of wine may differ in one column alone


def _is_table(source: Source) -> bool:
    return _is_table_file(source) or source in BUILT_IN_TABLES


def _is_table_file(source: Source) -> bool:
    path = as_path(source)
    return path.suffix.lower() in TABLE_SUFFIXES and not path.is_dir()
