import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from tools.export_html import Site, export_html
from tools.html_parts import cell_html, markdown_html
from tools.lessons import ROOT, publish


def parse(html):
    return BeautifulSoup(html, "html.parser")


@pytest.fixture
def course(tmp_path):
    root = tmp_path / "我的 course"
    lessons = {
        "00_a.ipynb": "# 00 · A <b\n\n[help](../docs/help.md#its-broken)",
        "zh/00_a.ipynb": "# 00 · 甲\n\n[说明](../../README.zh.md) [笔记](00_notes.ipynb)",
    }
    files = {
        "notebooks/contents.json": "{}",
        "notebooks/zh/00_notes.ipynb": "private",
        "README.zh.md": "# 说明\n\n[课程](notebooks/zh/) [术语](docs/术语%20表.md)",
        "docs/术语 表.md": "# Terms",
        "docs/unlinked.md": "# Unlinked",
        "docs/help.md": "## It's broken\n\n![flow](flow.png) ![badge](https://example.org/b.svg)\n"
        "[code](../start.py) [web](https://example.org/a.md) [gone](gone.md) [out](../../out.md)",
        "start.py": "print('<b>')",
        "../out.md": "private",
    }
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    for name, text in lessons.items():
        publish(new_notebook(cells=[new_markdown_cell(text)]), root / "notebooks" / name, root)
    Image.new("L", (3, 3)).save(root / "docs" / "flow.png")
    return root


@pytest.fixture
def pages(course):
    return {name.as_posix(): parse(page) for name, page in Site(course).pages.items()}


def links(page):
    return {anchor.get_text(): anchor["href"] for anchor in page.select("a")}


def test_every_link_in_the_course_leads_somewhere():
    assert Site(ROOT).dead_links == []


def test_the_lessons_and_what_they_link_to_are_exported_in_their_language(pages):
    assert {name: page.html["lang"] for name, page in pages.items()} == {
        "index.html": "en",
        "notebooks/00_a.html": "en",
        "notebooks/zh/00_a.html": "zh-CN",
        "README.zh.html": "zh-CN",
        "docs/help.html": "en",
        "docs/术语 表.html": "en",
        "start.py.html": "en",
    }
    assert pages["start.py.html"].pre.get_text() == "print('<b>')\n"


def test_links_lead_to_the_exported_pages(pages):
    assert links(pages["index.html"])["00 · A <b"] == "notebooks/00_a.html"
    assert links(pages["notebooks/00_a.html"]) == {
        "Contents": "../index.html#en",
        "中文": "zh/00_a.html",
        "help": "../docs/help.html#its-broken",
    }
    assert pages["docs/help.html"].h2["id"] == "its-broken"
    assert links(pages["notebooks/zh/00_a.html"])["English"] == "../00_a.html"
    assert links(pages["README.zh.html"])["课程"] == "index.html"
    assert links(pages["docs/help.html"])["web"] == "https://example.org/a.md"


def test_a_link_to_a_missing_or_outside_file_is_reported_and_becomes_text(course, pages, tmp_path):
    assert not {"gone", "out"} & set(links(pages["docs/help.html"]))
    assert "gone out" in pages["docs/help.html"].get_text()
    report = export_html(course, tmp_path / "site")
    assert "docs/help.md: gone.md" in report
    assert "docs/help.md: ../../out.md" in report


def test_a_picture_is_inside_the_page_or_left_out(pages):
    [image] = pages["docs/help.html"].select("img")
    assert image["src"].startswith("data:image/png;base64,")
    assert "badge" in pages["docs/help.html"].get_text()


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$a_1 * b_2$ and $c_3 * d$", ["a1*b2", "c3*d"]),
        ("共有$n$张", ["n"]),
        ("$$\na < b\n$$", ["a<b"]),
        ("<details><summary>Is $n$ large?</summary>\n\nYes: $m$.\n\n</details>", ["n", "m"]),
        ("| a | b |\n|---|---|\n| $|x|$ | 2 |", ["|x|"]),
        ("It costs $5 or $10.", []),
        ("`$a$`, <code>$b$</code> and\n\n```sh\necho $c$d\n```", []),
    ],
)
def test_formulas_become_mathml_and_other_dollars_stay(text, formulas):
    page = parse(markdown_html(text))
    assert [math.get_text().replace("∗", "*") for math in page.select("math")] == formulas
    assert page.get_text().count("$") == (0 if formulas else text.count("$"))


def test_printed_text_stays_text():
    text = '"><b>$x$ *一*'
    outputs = [
        new_output("stream", text=text),
        new_output("display_data", {"image/png": "AAAA\n", "text/plain": text}),
    ]
    page = parse(cell_html(new_code_cell("import a", outputs=outputs)))
    assert page.select_one(".output").get_text() == page.img["alt"] == text
    assert page.select_one(".code .kn").get_text() == "import"


def test_a_second_export_replaces_its_own_pages_and_keeps_other_files(course, tmp_path):
    site = tmp_path / "site"
    export_html(course, site)
    (site / "notes.html").write_text("mine", encoding="utf-8")
    (course / "start.py").write_text("changed", encoding="utf-8")
    export_html(course, site)
    assert "changed" in (site / "start.py.html").read_text(encoding="utf-8")
    assert (site / "notes.html").read_text(encoding="utf-8") == "mine"


def test_someone_elses_page_stops_the_export(course, tmp_path):
    page = tmp_path / "site" / "docs" / "help.html"
    page.parent.mkdir(parents=True)
    page.write_text("mine", encoding="utf-8")
    with pytest.raises(FileExistsError, match="help.html"):
        export_html(course, tmp_path / "site")
    assert page.read_text(encoding="utf-8") == "mine"
    assert list((tmp_path / "site").rglob("*.*")) == [page]
