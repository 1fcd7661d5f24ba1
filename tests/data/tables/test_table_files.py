"""A file as people save it gives the clean file's table, or a message that names the cause."""

import csv
import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import DataError, load_dataset, load_table
from helpers.data.tables import files
from helpers.data.tables.numbers import as_number

NAMES = ["mass", "length", "color", "kind"]
ROWS = [
    [1250.5, 0.125, "red", "ill"],
    [980.0, None, "dark, red", "well"],
    [3100.25, -1.5, None, "ill"],
    [2000.0, 2.375, "None", "well"],
]


def as_text(rows=ROWS, names=NAMES, separator=",", gap="", number=str, end="\n"):
    text = io.StringIO()
    cells = [
        [gap if v is None else v if isinstance(v, str) else number(v) for v in r] for r in rows
    ]
    csv.writer(text, delimiter=separator, lineterminator=end).writerows([names, *cells])
    return text.getvalue()


def german(value):
    return f"{value:,}".translate(str.maketrans(".,", ",."))


@pytest.fixture
def load(tmp_path):
    def load(content, label="kind", name="表 1.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, label, **options)

    return load


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def check_is_the_clean_table(table):
    assert list(table.X) == NAMES[:3]
    np.testing.assert_array_equal(table.X["mass"], [1250.5, 980, 3100.25, 2000])
    np.testing.assert_array_equal(table.X["length"], [0.125, np.nan, -1.5, 2.375])
    assert table.X["color"].fillna("gap").tolist() == ["red", "dark, red", "gap", "None"]
    assert table.labels.tolist() == ["ill", "well", "ill", "well"]


SAVED = {
    "clean": as_text(),
    "windows": as_text(end="\r\n").encode("utf-8-sig"),
    "old mac": as_text(end="\r"),
    "unicode text": as_text(separator="\t").encode("utf-16"),
    "pipes": as_text(separator="|"),
    "semicolons": as_text(separator=";"),
    "decimal commas": as_text(separator=";", number=german),
    "quoted decimal commas": as_text(number=german),
    "thousands": as_text(number="{:,}".format),
    "currency": as_text(number=lambda v: f"${v:,}" if v > 0 else f"(${-v})"),
    "units": as_text(number="{} kg".format),
    "units with a slash": as_text(number="{}kg/m²".format),
    "typeset": as_text(number=lambda v: f"{v:,}".replace(",", "\u202f").replace("-", "−")),
    "full width": as_text(number=lambda v: str(v).translate(str.maketrans("012.", "０１２．"))),
    "question marks": as_text(gap="?"),
    "NA": as_text(gap="NA"),
    "title": "Survey 2026, by kind\n\nTarget,kind\n" + as_text(),
    "padded title": "kind;;;\n;;;\n" + as_text(separator=";", number=german),
    "separator line": "sep=;\n" + as_text(separator=";"),
    "empty rows": as_text().replace("\n", "\n,,,\n\n"),
    "empty columns": as_text().replace("\n", ",,\n,").join([",", ""]),
    "spaces": as_text(separator="\t").replace("\t", " \t\u00a0"),
    "header twice": as_text(ROWS[:2]) + as_text(ROWS[2:]),
    "footer": as_text() + "Total,1,,\nSource: our lab\n",
    "workbook": workbook(data=[NAMES, *ROWS]),
    "second sheet": workbook(
        notes=[["About"]], data=[["Title"], [], [None, *NAMES]] + [[None, *row] for row in ROWS]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_clean_table(load, form):
    check_is_the_clean_table(load(SAVED[form]))


@pytest.mark.parametrize("n", [4, 600])
@pytest.mark.parametrize(
    ("names", "classes", "encoding"),
    [
        (["身高", "诊断"], ["健康", "患病"], "gbk"),
        (["x", "姓名"], ["朱镕基", "王喆"], "gbk"),
        (["x", "y"], ["是", "否"], "gbk"),
        (["x", "name"], ["朱镕基", "王喆"], "gbk"),
        (["Größe", "Art"], ["Adélie", "groß"], "cp1252"),
        (["µg/l", "°C"], ["sí", "no"], "utf-8"),
        (["身高", "诊断"], ["健康", "患病"], "utf-16"),
    ],
)
def test_excels_encodings(load, names, classes, encoding, n):
    rows = [[at / 7, classes[2 * at // n]] for at in range(n)]
    table = load(as_text(rows, names).encode(encoding), names[1])
    assert list(table.X) == names[:1] and set(table.labels) == set(classes)
    assumed = {"gbk": "gb18030", "cp1252": "cp1252"}.get(encoding)
    assert [assumed in note for note in table.notes[1:]] == [True] * bool(assumed)


@pytest.mark.parametrize(("word", "encoding"), [("Müller", "cp1252"), ("健康", "big5")])
def test_a_wrongly_assumed_encoding_is_named_and_can_be_replaced(load, word, encoding):
    content = as_text([[1, word], [2, "b"]], ["x", "kind"]).encode(encoding)
    assumed, given = load(content), load(content, encoding=encoding)
    assert assumed.labels[0] != word and "assumed to be gb18030" in assumed.notes[1]
    assert given.labels.tolist() == [word, "b"] and len(given.notes) == 1


def test_rows_are_numbered_as_in_a_spreadsheet_and_skipped_ones_are_named(load):
    table = load("Title\n\n" + as_text(end="\n\n") + "Total,1,,\n")
    assert table.X.index.tolist() == [5, 7, 9, 11]
    assert "Row 13 ('Total')" in table.notes[1]


@given(st.floats(-1e12, 1e12).map(lambda value: round(value, 3)))
def test_a_number_survives_both_decimal_marks(value):
    assert as_number(f"{value:,}", ".") == as_number(german(value), ",") == value


@pytest.mark.parametrize(
    ("separator", "cell", "beside", "value"),
    [
        (",", "1.234", "1", 1.234),
        (",", "1,234", "1", 1234),
        (",", "1,234", "1,5", 1.234),
        (";", "1,234", "1", 1.234),
        (";", "1.234", "1,5", 1234),
        (";", "1.234", "1.5", 1.234),
        ("\t", "1,234", "0.5", 1234),
        ("\t", "1.234", "1", 1.234),
    ],
)
def test_the_rest_of_the_file_settles_a_doubtful_mark(load, separator, cell, beside, value):
    table = load(as_text([[cell, beside, "a"]] * 2, ["x", "y", "kind"], separator))
    assert table.X["x"].tolist() == [value] * 2


@pytest.mark.parametrize(("separator", "cell"), [(";", "1.234"), ("\t", "1,234")])
def test_a_mark_that_nothing_settles_is_refused(load, separator, cell):
    with pytest.raises(DataError, match=r"'x'.* can be .*1234"):
        load(as_text([[cell, "a"]] * 2, ["x", "kind"], separator))


def test_so_is_a_point_in_a_workbook_whose_text_has_decimal_commas(load):
    with pytest.raises(DataError, match=r"'5.930' can be 5930 or 5.93"):
        load(workbook(s=[["x", "y", "kind"], ["5.930", "36,2", "a"]]))


@pytest.mark.parametrize("typo", ["1O.5", "3,5", "1.2.3", "about 4", "<0.5", "inf", "4 kg"])
@pytest.mark.parametrize("n_values", [3, 40])
def test_a_typo_among_numbers_is_named(load, typo, n_values):
    rows = [[at % n_values + 0.5, "ab"[at % 2]] for at in range(40)]
    rows[7][0] = typo
    with pytest.raises(DataError, match=f"'x' holds numbers .* row 9 has '{typo}'"):
        load(as_text(rows, ["x", "kind"]))
    assert "x" not in load(as_text(rows, ["x", "kind"]), ignore="x").X
    assert typo in load(as_text(rows, ["x", "kind"]), categories=["x"]).X["x"].tolist()


@pytest.mark.parametrize(
    "units",
    [
        ("%", ""),
        ("", "%"),
        (" g", " mg"),
        ("$", "€"),
        ("", "↑"),
        ("K", ""),
        ("万", ""),
        ("K", "M"),
        ("$", ""),
    ],
)
def test_a_second_unit_is_named(load, units):
    rows = [[f"{at + 0.5}{units[at % 3 == 1]}", "ab"[at % 2]] for at in range(60)]
    with pytest.raises(DataError, match=f"row 3 has '1.5{units[1]}'"):
        load(as_text(rows, ["x", "kind"]))


def test_a_list_of_answers_is_no_decimal(load):
    assert load('x,ticked,kind\n0.5,"1,2",a\n1.5,"1,3",b\n').X["ticked"].tolist() == ["1,2", "1,3"]


@pytest.mark.parametrize("heading", ["subject", "x"])
def test_a_letter_among_ids_is_asked_about_under_any_heading(load, heading):
    content = f"{heading},kind\n1,a\n2,a\n2b,b\n"
    with pytest.raises(DataError, match="row 4 has '2b'.*`group`"):
        load(content)
    assert load(content, group=heading).groups.tolist() == ["1", "2", "2b"]


def test_long_ids_keep_every_digit(load):
    ids = [str(202401010000000001 + at) for at in range(3)]
    content = as_text([[each, "a"] for each in ids], ["who", "kind"])
    assert load(content).X["who"].tolist() == load(content, group="who").groups.tolist() == ids
    assert load(workbook(s=[["who", "kind"], [7, "a"]]), group="who").groups.tolist() == ["7"]
    with pytest.raises(DataError, match="lost digits, as in 2.02401E.17"):
        load("who,kind\n2.02401E+17,a\n", group="who")


@pytest.mark.parametrize(
    "quotes", [{20: '"lean'}, {20: '"lean', 21: '5"'}, {20: '"', 60: '"'}, {20: '"a', 60: '"b'}]
)
@pytest.mark.parametrize(("place", "end"), [(0, "\n"), (2, "\r\n"), (2, "\r")])
def test_stray_quotes_lose_no_rows(load, quotes, place, end):
    rows = [["ok", f"{at}.5", "ok", "ab"[at % 2]] for at in range(120)]
    for at, text in quotes.items():
        rows[at][place] = text
    with pytest.raises(DataError, match="Row 22 .*opens a quote"):
        load(end.join(map(",".join, [["n", "x", "m", "kind"], *rows])))


@pytest.mark.parametrize(
    "note", ["seen\ntall, old, bare", 'a "b"\n\nc', "doses\n1, 2, 3 and 4, or 5"]
)
def test_a_cell_may_have_several_lines(load, note):
    table = load(as_text([[1, note, "a"], [2, "ok", "b"]], ["x", "note", "kind"]))
    assert table.X["note"].tolist() == [note, "ok"]


def test_a_last_row_with_a_label_and_data_is_never_dropped(load):
    content = "state,x,kind\nCA,1,0\nNY,2,1\nTX,3,1\n"
    assert len(load(content + "SD,4,0\n")) == 4 and len(load(content + "SD,4,\n")) == 3
    with pytest.raises(DataError, match="Row 5 .*looks like a total, but has a label"):
        load(content + "Total,6,2\n")


def test_merged_cells_hold_their_value_in_each_row(load):
    book = openpyxl.Workbook()
    rows = [["kind"], ["who", "blood", None, "kind"], [None, "a", "b"]]
    for row in rows + [["p1", 1, 2, "ill"], [None, 3, 4], ["p2", 5, 6, "well"], [None, 7, None]]:
        book.active.append(row)
    for cells in ["A1:D1", "A2:A3", "B2:C2", "D2:D3", "A4:A5", "D4:D5", "A6:A7", "D6:D7", "C6:C9"]:
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    table = load(file.getvalue(), group="who")
    assert table.X.to_dict("list") == {"a": [1, 3, 5, 7], "b": [2, 4, 6, 6]}
    assert table.groups.tolist() == ["p1", "p1", "p2", "p2"]
    assert table.labels.tolist() == ["ill", "ill", "well", "well"]


def test_a_formula_with_no_saved_value_is_named_as_a_cause_of_gaps(load):
    table = load(workbook(s=[["x", "y", "kind"], [1, "=A2*2", "a"], [2, 4, "b"]]))
    assert table.X["y"].isna().tolist() == [True, False] and "formula" in table.notes[1]
    assert len(load(workbook(s=[["x", "kind"], [1, "a"]])).notes) == 1


@pytest.mark.parametrize("cell", ["Z900000", "XFD1048576"])
def test_a_stray_cell_far_from_the_table_is_named_as_a_cause(load, cell):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[cell] = "kind", 1
    book.save(file := io.BytesIO())
    with pytest.raises(DataError, match="too large.*stray cells"):
        load(file.getvalue())


def test_a_first_label_that_is_the_columns_name_is_data(load):
    table = load(",age,relapse\n0,71,relapse\n1,50,none\n", "relapse")
    assert table.X["age"].tolist() == [71, 50]


def test_an_unknown_word_for_a_gap_is_a_typo_however_often_it_stands(load):
    rows = [["refused" if at % 3 else at + 0.5, "ab"[at % 2]] for at in range(60)]
    with pytest.raises(DataError, match="row 3 has 'refused'"):
        load(as_text(rows, ["x", "kind"]))


def test_levels_and_codes_may_mix_digits_and_letters(load):
    rows = [[["0", "1", "2", "3+"][n % 4], f"{'PC ' * (n % 4 == 0)}{n}", "a"] for n in range(80)]
    table = load(as_text(rows, ["children", "ticket", "kind"]))
    assert set(table.X["children"]) == {"0", "1", "2", "3+"} and "PC 4" in set(table.X["ticket"])


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["0", "1", "1.0"], [0, 1, 1]),
        (["(1)", "$2", "$2"], ["(1)", "$2", "$2"]),
        (["07", "7", "7"], ["07", "7", "7"]),
        (["ill", "Ill", " ill "], ["ill", "Ill", "ill"]),
        (["+", "-", "None"], ["+", "-", "None"]),
        (["A", "Ａ", "B"], ["A", "A", "B"]),
        ([str(n) for n in range(1, 27)] * 3, list(range(1, 27)) * 3),
    ],
)
def test_labels_stay_as_distinct_as_they_were_meant(load, cells, labels):
    assert load(as_text([[1, cell] for cell in cells], ["x", "kind"])).labels.tolist() == labels


def test_groups_are_text_and_no_feature(load):
    table = load("who,x,kind\n007,1,a\n7,2,b\n", group="who")
    assert table.groups.tolist() == ["007", "7"] and list(table.X) == ["x"]


MEASURED = as_text([[1, 18 + at * 7 % 60] for at in range(600)], ["x", "kind"])


@pytest.mark.parametrize(
    ("content", "options", "says"),
    [
        (as_text().replace("well", "", 1), {}, "Row 3 has no label.*'kind'"),
        (as_text().replace("well", "NA", 1), {}, "Row 3 has no label.*'NA'"),
        (as_text(), {"group": "color"}, "Row 4 has no group"),
        (as_text(), {"label": "Kind"}, "no column 'Kind'. Did you mean 'kind'"),
        (as_text(), {"label": None}, "No label column.*'mass', 'length'"),
        (as_text(), {"ignore": ["colour"]}, "no column 'colour'. Did you mean 'color'"),
        (as_text(), {"group": "kind"}, "is the label, and can't be"),
        (as_text(), {"time": "kind"}, "is the label, and can't be"),
        (as_text(), {"encoding": "gkb"}, "can't be read as 'gkb'"),
        ("x,kind\n1,病".encode("gbk"), {"encoding": "utf-8"}, "can't be read as 'utf-8'"),
        (as_text(), {"sheet": "a"}, "Only a workbook"),
        (as_text(), {"quantity": True}, "row 2 has 'ill'"),
        (as_text(names=["x", "x", "y", "kind"]), {}, "Two columns in row 1 are named 'x'"),
        (as_text() + "1,2,5,red,ill\n", {}, "Row 6 has 5 cells"),
        (as_text(ROWS[:1]) + '1,2,"red,ill\n' + "1,2,red,ill\n" * 3, {}, "Row 3 .*opens a quote"),
        (as_text(), {"label": "well"}, "no column 'well'"),
        ("1,2,ill\n3,4,ill\n5,6,well\n", {"label": "ill"}, "'ill' is a value"),
        (as_text([]), {}, "no data under"),
        ("\n\n", {}, "is empty"),
        (MEASURED, {}, "'kind' has 60 different values.*a quantity"),
        (as_text([[1, at / 4] for at in range(9)], ["x", "kind"]), {}, "a quantity"),
        (as_text([[1, f"n{at}"] for at in range(30)], ["x", "kind"]), {}, "names, and not classes"),
        (as_text([[1, "a" * 999]], ["x", "kind"]), {}, "Row 2 has 999 characters"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), {}, "can't be read as a table"),
        (SAVED["workbook"][:900], {}, "can't be read as a table"),
        (SAVED["workbook"], {"sheet": "Data"}, "Its sheets are 'data'"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_bad_input_gets_a_message_that_names_the_cause(load, content, options, says):
    with pytest.raises(DataError, match=says):
        load(content, **options)


def test_numbers_can_be_declared_a_quantity_or_classes(load):
    assert load(MEASURED, quantity=True).labels[:2].tolist() == [18.0, 25.0]
    assert load(MEASURED, categories="kind").labels[:2].tolist() == ["18", "25"]


def test_a_workbooks_cells_keep_their_meaning(load):
    rows = [[900, "on", "when", "kind"], [1.234, True, datetime.datetime(2026, 1, 2), 1]]
    content = workbook(first=[*rows, ["#DIV/0!", False, None, 0]], second=[*rows, rows[1]])
    table = load(content)
    expected = {"900": [1.234, np.nan], "on": ["TRUE", "FALSE"], "when": ["2026-01-02", np.nan]}
    pd.testing.assert_frame_equal(
        table.X.reset_index(drop=True), pd.DataFrame(expected), check_dtype=False
    )
    assert "sheet 'first'" in table.notes[0]
    assert load(content, sheet="second").labels.tolist() == [1, 1]


@pytest.mark.parametrize(("limit", "value"), [("MOST_CELLS", 19), ("MOST_MEGABYTES", 1e-5)])
@pytest.mark.parametrize("form", ["clean", "workbook"])
def test_a_table_past_a_limit_is_refused(load, monkeypatch, limit, value, form):
    monkeypatch.setattr(files, limit, value)
    with pytest.raises(DataError, match="too large"):
        load(SAVED[form])


def test_the_row_limit_is_exact(load):
    assert len(load("x,kind\n" + "1,a\n" * files.MOST_ROWS)) == files.MOST_ROWS
    with pytest.raises(DataError, match="100,000 rows"):
        load("x,kind\n" + "1,a\n" * (files.MOST_ROWS + 1))


def test_a_workbook_that_unpacks_to_too_much_is_refused(load, monkeypatch):
    monkeypatch.setattr(files, "MOST_UNPACKED", 1)
    file = io.BytesIO(SAVED["workbook"])
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filler", bytes(2 * 10**6))
    with pytest.raises(DataError, match="too large"):
        load(file.getvalue())


@pytest.mark.parametrize("typed", ["visits", "visits.csv", "Visits.xlsx", "vists.csv.txt"])
def test_a_missing_file_is_called_missing_and_its_likely_name_is_offered(tmp_path, typed):
    (tmp_path / "visits.csv.txt").touch()
    for loader in (load_dataset, lambda path: load_table(path, "kind")):
        with pytest.raises(DataError, match='There is no .*Did you mean ".*/visits.csv.txt"'):
            loader(tmp_path / typed)


def test_a_wrong_path_or_the_wrong_loader_is_explained(tmp_path):
    with pytest.raises(DataError, match="There is no file"):
        load_table(tmp_path / "no.csv", "kind")
    with pytest.raises(DataError, match="is a folder"):
        load_table(tmp_path, "kind")
    (tmp_path / "a.csv").write_text(as_text(), encoding="utf-8")
    with pytest.raises(DataError, match="Lesson 16"):
        load_dataset(tmp_path / "a.csv")
