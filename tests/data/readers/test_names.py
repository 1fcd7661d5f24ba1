import pytest

from helpers.loading.load import load_dataset


@pytest.fixture(autouse=True)
def two_classes(build):
    build.images("set/00000/1.png", "set/00001/1.png")


@pytest.mark.parametrize(
    "text",
    [
        "00000 一\n00001 丁\n",
        "\ufeff00000 一\r\n00001 丁",
        "00000\t一\t\r00001\t丁\t\r",
        "\n  00001   丁  \n\n \n00000\u3000一\n\n",
        "folder name\n00000 一\n00001\u00a0丁\n00002 七\n00000 一\n",
    ],
)
def test_names_as_people_save_them(build, text):
    build.file("set/names.txt", text.encode())
    assert load_dataset(build.root / "set").labels.tolist() == ["一", "丁"]


@pytest.mark.parametrize("name", ["names.txt", "set/Names.TXT", "set/names.txt.txt"])
def test_it_is_found_in_or_above_a_wrapper(build, name):
    build.file(name, b"00000 one\n")
    assert load_dataset(build.root).labels.tolist() == ["one", "00001"]


def test_spaces_in_folders_and_labels(build):
    build.images("set/00000 b/1.png")
    build.file("names.txt", b"00000 b capital B\n00000 capital A\n")
    assert load_dataset(build.root).labels.tolist() == ["capital A", "capital B", "00001"]


def test_classes_are_picked_by_label(build):
    build.file("names.txt", "00000 一\n00001 丁\n".encode())
    assert build.numbers(load_dataset(build.root, classes=["丁"])) == [1]


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16"])
def test_another_encoding_is_told_how_to_save(build, encoding):
    path = build.file("names.txt", "00000 一\n00001 丁\n".encode(encoding))
    assert f"{path} is not UTF-8 text. Save it again as UTF-8" in build.refusal()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("0 一\n1 丁", 1, "no line names '00000', '00001'"),
        ("一 00000\n丁 00001", 1, "starts with no class"),
        ("00000 一\n00001,丁", 2, "no line names '00001'"),
        ("00000 一\n\n00001", 3, "exactly one label"),
        ("00000\t一\tone", 1, "exactly one label"),
        ("00000 一\n00000 丁", 2, "a second label"),
        ("00000 一\n00001 一", 2, "repeats the label of 00000"),
    ],
)
def test_a_mistake_is_named_by_line(build, text, line, cause):
    path = build.file("names.txt", text.encode())
    message = build.refusal()
    assert f"{path}, line {line} " in message and cause in message
