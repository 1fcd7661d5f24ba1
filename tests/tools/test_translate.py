import ast
import re
from collections import Counter

import pytest
from babel.messages import Catalog
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import v4

from helpers.language import languages
from tools.catalog import read_catalog
from tools.cell_text import FIELD, pieces, reworded
from tools.drift import fingerprint, numbers_in
from tools.lessons import LESSONS, ROOT, read_cells, write_notebook
from tools.pages import PAGES, page_problems, twin_of
from tools.translate import OutOfDate, choice_of, edition_path, text_path, translated

CATALOGS = {language: read_catalog(language) for language in languages()[1:]}
each_language = pytest.mark.parametrize("language", CATALOGS)
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def pairs(lesson, language, kind):
    cells = zip(read_cells(lesson), read_cells(edition_path(lesson, language)), strict=True)
    return [pair for pair in cells if pair[0].cell_type == kind]


def program(source):
    """The code without its words. A sentence may put its values in another order."""

    class Wordless(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            return ast.Constant(str(sorted(set(FIELD.findall(ast.unparse(node))))))

    return ast.dump(Wordless().visit(ast.parse(source)))


def printed(cell):
    return "\n".join(each.get("text") or each.data.get("text/plain", "") for each in cell.outputs)


@each_language
@each_lesson
def test_the_edition_is_current(lesson, language):
    fresh, saved = (
        translated(lesson, language, CATALOGS[language]).cells,
        read_cells(edition_path(lesson, language)),
    )
    for cell in [*fresh, *saved]:
        cell.pop("outputs", None)  # nbval checks these
    assert saved == fresh, "run python -m tools.translate"


@each_language
@each_lesson
def test_it_is_the_same_program_and_prints_the_same_numbers(lesson, language):
    for english, other in pairs(lesson, language, "code"):
        assert program(other.source.removeprefix(choice_of(language))) == program(english.source)
        ours, theirs = (Counter(numbers_in(printed(cell))) for cell in (english, other))
        added = [number for number in theirs - ours if "." in number]  # "ten" may become 10
        assert (list(ours - theirs), added) == ([], []), english.id


@each_language
@each_lesson
def test_the_prose_keeps_its_form_and_its_code(lesson, language):
    for english, other in pairs(lesson, language, "markdown"):
        for kept in (r"</?details>|</?summary>", r"\$\$", r"(?m)^#+ "):
            assert re.findall(kept, english.source) == re.findall(kept, other.source), english.id
        ours, theirs = (re.findall(r"(?s)```python\n(.*?)```", c.source) for c in (english, other))
        ours, theirs = (map(TransformerManager().transform_cell, each) for each in (ours, theirs))
        assert list(map(program, ours)) == list(map(program, theirs)), english.id


@each_lesson
def test_all_the_chinese_prose_is_chinese(lesson):
    for english, chinese in pairs(lesson, "zh", "markdown"):
        assert re.search("[一-鿿]", chinese.source), english.id
        assert not re.search(r"(?m)\S  # [ -~]+$", chinese.source), f"{english.id}: a comment"


@each_language
@pytest.mark.parametrize("page", PAGES)
def test_the_pages_are_current(page, language):
    assert list(page_problems(ROOT, page, language)) == []


def test_a_changed_section_or_number_in_a_page_is_named(tmp_path):
    page = "docs/teaching.md"
    twin_of(tmp_path, page, "zh").parent.mkdir(parents=True)
    (tmp_path / page).write_text(
        "# Teaching\n\n90 minutes.\n\n## Plans\n\nNew.\n", encoding="utf-8"
    )
    marks = fingerprint("# Teaching\n\n90 minutes."), fingerprint("## Plans\n\nOld.")
    text = "<!-- {} -->\n# 教学\n\n45 分钟。\n\n<!-- {} -->\n## 计划\n".format(*marks)
    twin_of(tmp_path, page, "zh").write_text(text, encoding="utf-8")
    number, changed, outdated = page_problems(tmp_path, page, "zh")
    assert "['90']" in number and "“## Plans”" in changed and marks[1] in outdated


def test_only_comments_and_strings_are_reworded():
    source = """x = "七" + load("digits")  # the data\n"""
    source += """print(f"got {d['k']:.{n}f} {{a}}\\n" "more", "-")"""
    found = ["the data", "got {d['k']:.{n}f} {{a}}\nmore"]
    assert [piece.text for piece in pieces(source)] == found
    other = reworded(source, lambda piece: f'“{piece.text}"')
    assert program(other) == program(source) and other.count("“") == 2


@pytest.fixture
def translate(tmp_path):
    """Translates a one-cell lesson, given a translation of the words "Old 0.5."."""

    def make(cell, chinese="旧的 0.5。"):
        path = tmp_path / "03_lesson.ipynb"
        write_notebook(v4.new_notebook(cells=[cell]), path)
        text_path(path, "zh").parent.mkdir(parents=True)
        text = f"<!-- intro {fingerprint('Old 0.5.')} -->\n{chinese}\n\n" if chinese else ""
        text_path(path, "zh").write_text(text, encoding="utf-8-sig", newline="\r\n")  # as Notepad
        return translated(path, "zh", Catalog()).cells[0].source

    return make


def test_a_current_block_replaces_its_cell(translate):
    assert translate(v4.new_markdown_cell("Old 0.5.", id="intro")) == "旧的 0.5。"


@pytest.mark.parametrize(
    ("cell", "chinese", "says"),
    [
        (
            v4.new_markdown_cell("New.", id="intro"),
            "旧。",
            f"intro {fingerprint('New.')} -->\nNew.",
        ),
        (v4.new_markdown_cell("Old 0.5.", id="renamed"), "旧。", "Remove the block intro"),
        (v4.new_markdown_cell("Old 0.5.", id="intro"), "旧的 0.6。", "intro differs.*0.5.*0.6"),
        (v4.new_code_cell('print("Hello")'), "", "03_lesson.ipynb: translate 'Hello'"),
    ],
)
def test_what_is_outdated_is_named(translate, cell, chinese, says):
    with pytest.raises(OutOfDate, match=says):
        translate(cell, chinese)
