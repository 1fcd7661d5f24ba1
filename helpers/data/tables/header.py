"""Where in a sheet the table is: under which header, and above which notes."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from helpers.data.tables.files import TOP, Rows
from helpers.errors import DataError
from helpers.labels import plain
from helpers.language import say
from helpers.text import first_few, sentences

SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean|average|median|sd|std|summe|gesamt|mittelwert"
    r"|合计|总计|平均值?|均值|标准差)[:：]?",
    re.IGNORECASE,
)
UNNAMED = "Unnamed: "  # and the column's position from 0, as pandas writes it

Columns = dict[str, Sequence[str]]


def as_name(cell: object) -> str:
    """A column's name on one line, with single spaces."""
    return " ".join(str(cell).split())


def find_header(rows: Rows, label: str) -> int | None:
    """The number of the first row that names the label, and is not half empty, as a title is."""
    top = islice(rows, TOP if label else 0)
    naming = [at for at in top if _plain_name(label) in map(_plain_name, rows[at])]
    fullest = max((_n_filled(rows[at]) for at in naming), default=0)
    header = next((at for at in naming if _n_filled(rows[at]) > fullest / 2), None)
    if header is None or _is_data(rows, header, label):
        return None
    # Of two rows of headings, the upper has cells that are merged across, and so has gaps.
    below = rows.get(header + 1, [])
    is_lower = header + 1 in naming and _n_filled(below) > _n_filled(rows[header])
    return header + 1 if is_lower and not _has_number(below) else header


def _is_data(rows: Rows, at: int, label: str) -> bool:
    """Whether the label is a class, and this the first row of that class."""
    cells = rows[at]
    place = [_plain_name(cell) for cell in cells].index(_plain_name(label))
    recurs = any(other != cells and other[place:][:1] == [cells[place]] for other in rows.values())
    under_names = any(
        _n_filled(rows[above]) >= _n_filled(cells) for above in range(at) if above in rows
    )
    return recurs and (under_names or _has_number(cells))


def likely_names(rows: Rows) -> list[str]:
    """The cells of the first row that is about as full as any."""
    top = list(islice(rows.values(), TOP))
    fullest = max(map(_n_filled, top))
    header = next(cells for cells in top if _n_filled(cells) >= max(fullest - 1, min(fullest, 2)))
    return [as_name(cell) for cell in header if cell]


def named(asked: object, names: Iterable[str]) -> str:
    """The column that was asked for, as the file spells it."""
    names = list(names)
    if asked and (found := [name for name in names if plain(name) == _plain_name(asked)]):
        return as_name(asked) if as_name(asked) in found else found[0]
    by_lower = {name.lower(): name for name in names}
    close = difflib.get_close_matches(as_name(asked).lower(), by_lower, n=1)
    shown = first_few([repr(name[:40]) for name in names], 30)
    raise DataError(
        sentences(
            say("There is no column {name!r}.", name=asked)
            if asked
            else say("No label column was named."),
            say("Did you mean {name}?", name=repr(by_lower[close[0]])) if close else "",
            say("The row above the data names these columns: {names}.", names=shown),
            ""
            if "".join(names).isascii()
            else say('If they look garbled, set `encoding`, say to "cp1252" or "big5".'),
        )
    )


def columns_under(
    rows: Rows, header: int, label: str, is_csv: bool
) -> tuple[Columns, list[int], list[str]]:
    """Each column's cells, the number of each row, and a note on each row that is not data."""
    names = [as_name(cell) for cell in rows[header]]
    body = {at: cells for at, cells in rows.items() if at > header and cells != rows[header]}
    notes = _take_footer(body, len(names), names.index(named(label, names)))
    if not body:
        raise DataError(
            say("There is no data under the column names in row {header}.", header=header)
        )
    if is_csv:
        _check_widths(body, len(names))
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise DataError(
            say(
                "Two columns in row {header} are named {name!r}. Rename one of them.",
                header=header,
                name=twice[0],
            )
        )
    columns = {
        name or f"{UNNAMED}{at}": cells
        for at, (name, *cells) in enumerate(zip_longest(names, *body.values(), fillvalue=""))
        if name or any(cells)
    }
    return dict(columns), list(body), notes


def _take_footer(body: Rows, width: int, label_at: int) -> list[str]:
    """Remove the last rows while they are lone remarks, or totals without a label."""
    labels, notes = Counter("".join(cells[label_at:][:1]) for cells in body.values()), []
    for at in reversed(list(body)):
        (first, *others), label = body[at], "".join(body[at][label_at:][:1])
        is_remark = width > 2 and not any(others) and not first[0].isdigit()
        if (label and labels[label] > 1) or not (is_remark or SUMMARY.fullmatch(first)):
            break
        words = {"at": at, "text": first[:40]}
        if label and not is_remark:
            said = say("Row {at} ({text!r}) looks like a total, but has a label.", **words)
            raise DataError(sentences(said, say("Delete the row, or change its first cell.")))
        notes.append(say("Row {at} ({text!r}) was skipped, as a note or a total.", **words))
        del body[at]
    return notes[::-1]


def _check_widths(body: Rows, width: int) -> None:
    for at, cells in body.items():
        if any(cells[width:]):
            raise DataError(
                say(
                    "Row {at} has {n} cells, but there are {width} column names. If a cell holds "
                    "the separator, as in 3,5, put it in quotes. Otherwise name every column.",
                    at=at,
                    n=len(cells),
                    width=width,
                )
            )


def _plain_name(cell: object) -> str:
    return plain(as_name(cell))


def _has_number(cells: list[str]) -> bool:
    return any(re.fullmatch(r"[-\d.,]+", cell) for cell in cells)


def _n_filled(cells: list[str]) -> int:
    return sum(map(bool, cells))
