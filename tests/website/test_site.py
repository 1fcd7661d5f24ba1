from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook
from PIL import Image

from tests.starting.course import files_in
from tools import export_html as command
from tools.export_html import export_html
from tools.lessons import ROOT, publish
from tools.website.site import Site, read_lessons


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
        "helpers/a.py": "",
        "helpers/.ipynb_checkpoints/a-checkpoint.py": "private",
        "helpers/__pycache__/a.pyc": "private",
        "data/mine/a/1.png": "private",
        "my-lessons/00_a.ipynb": "private",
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
    files = Site(course, read_lessons(course), {}).files
    return {name.as_posix(): parse(files[name]) for name in files if name.suffix == ".html"}


def links(page):
    return {anchor.get_text(): anchor["href"] for anchor in page.select("a:not([download])")}


def test_every_link_in_the_course_leads_somewhere():
    assert Site(ROOT, read_lessons(ROOT), {}).links.dead == []


def test_the_lessons_and_what_they_link_to_are_exported_in_their_language(pages):
    assert {name: page.html["lang"] for name, page in pages.items()} == {
        "index.html": "en",
        "index.zh.html": "zh-CN",
        "notebooks/00_a.html": "en",
        "notebooks/00_a-summary.html": "en",
        "notebooks/summaries.html": "en",
        "notebooks/zh/00_a-summary.html": "zh-CN",
        "notebooks/zh/summaries.html": "zh-CN",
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
        "Contents": "../index.html",
        "中文": "zh/00_a.html",
        "help": "../docs/help.html#its-broken",
        "One-page summary, to print": "00_a-summary.html",
        "How to run it": "../index.html#python",
    }
    assert pages["docs/help.html"].h2["id"] == "its-broken"
    assert links(pages["notebooks/zh/00_a.html"])["English"] == "../00_a.html"
    assert links(pages["docs/help.html"])["中文"] == "../index.zh.html"
    assert links(pages["notebooks/00_a-summary.html"])["00 · A <b"] == "00_a.html"
    assert links(pages["README.zh.html"])["课程"] == "index.zh.html"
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


def test_a_second_export_replaces_its_own_pages_and_keeps_other_files(course, tmp_path):
    site = tmp_path / "site"
    export_html(course, site)
    (site / "notes.html").write_text("mine", encoding="utf-8")
    (course / "start.py").write_text("changed", encoding="utf-8")
    export_html(course, site)
    assert "changed" in (site / "start.py.html").read_text(encoding="utf-8")
    assert (site / "notes.html").read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize("name", ["docs/help.html", "knn-course.zip"])
def test_someone_elses_file_stops_the_export_before_any_lesson_runs(
    course, tmp_path, monkeypatch, name
):
    monkeypatch.delattr(command, "record_lessons")
    page = tmp_path / "site" / name
    page.parent.mkdir(parents=True)
    page.write_text("mine", encoding="utf-8")
    with pytest.raises(FileExistsError, match=page.name):
        export_html(course, tmp_path / "site")
    assert files_in(tmp_path / "site") == {name: b"mine"}


def test_the_archive_holds_the_course_and_nobodys_work(course, tmp_path):
    export_html(course, tmp_path / "site")
    lesson = (course / "notebooks/zh/00_a.ipynb").read_bytes()
    with ZipFile(tmp_path / "site/knn-course.zip") as archive:
        files = {
            name.removeprefix("knn-course/"): archive.read(name) for name in archive.namelist()
        }
    assert files["notebooks/zh/00_a.ipynb"] == lesson
    assert {"start.py", "helpers/a.py", "notebooks/contents.json", "docs/help.md"} <= set(files)
    assert b"private" not in files.values()
