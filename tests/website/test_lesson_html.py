import base64
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers.plots.picture import Picture
from tools.editions import ENGLISH
from tools.lessons import ROOT
from tools.website.lesson import Lesson
from tools.website.lesson_html import LessonHtml
from tools.website.running import record_lesson
from tools.website.site import read_lessons

PNG = base64.b64encode(Picture("empty", height=0.2).png()).decode()
SKIPPED = {"slideshow": {"slide_type": "skip"}}
AWKWARD = '"></script><b>$x$ *一*'
NEW_EXPLORER = f"""
from helpers.explorers.controls import int_slider
from helpers.explorers.explorer import Explorer
from helpers.plots.picture import Picture

def update(k):
    return {AWKWARD!r} + str(6 // (k - BROKEN_AT))

Explorer(Picture("new", height=1), update, k=int_slider(1, 3, start=1))
"""


def printing(text, **cell):
    return new_code_cell(f"code_of_{text}", outputs=[new_output("stream", text=text)], **cell)


def lesson_of(*cells):
    return Lesson(Path("00_a.ipynb"), ENGLISH, new_notebook(cells=list(cells)), list(cells))


def page_of(lesson, recordings=None):
    return BeautifulSoup(LessonHtml(lesson, recordings or {}).page(), "html.parser")


def unfolded(part):
    """The words that show in a page or an opened fold."""
    for fold in part.select("details, summary"):
        fold.extract()
    return part.get_text().split()


def test_printed_text_stays_text():
    outputs = [
        new_output("stream", text=AWKWARD),
        new_output("display_data", {"image/png": PNG, "text/plain": AWKWARD}),
    ]
    page = page_of(lesson_of(new_code_cell("import a", outputs=outputs)))
    assert page.select_one(".output").get_text() == page.img["alt"] == AWKWARD
    assert page.select_one(".code .kn").get_text() == "import"


def test_all_from_the_answer_on_is_folded_but_not_the_code_that_gives_it():
    ask, ask_again = (new_markdown_cell("**Predict first.**") for _ in range(2))
    cells = [printing("a"), ask, printing("data", metadata=SKIPPED), printing("b")]
    page = page_of(lesson_of(*cells, new_markdown_cell("why"), ask_again, printing("c")))
    first, second = page.select(".answer")
    assert unfolded(second) == ["c"]
    assert unfolded(first) == ["b", "why", "Predict", "first.", "code_of_c"]
    assert unfolded(page) == ["code_of_a", "a", "Predict", "first.", "code_of_b"]


def test_the_key_figure_follows_the_prediction_unless_one_is_tagged():
    outputs = [new_output("display_data", {"image/png": PNG, "text/plain": "a figure"})]
    early, surprise, late = (new_code_cell(outputs=outputs) for _ in range(3))
    lesson = lesson_of(
        early, new_markdown_cell("**Predict first.**"), printing("a"), surprise, late
    )
    assert lesson.key_figure.id == surprise.id
    lesson.cells[-1].metadata.tags = ["key-figure"]
    assert lesson.key_figure.id == late.id


def test_set_up_cells_in_a_row_share_one_fold():
    about = new_markdown_cell("kernels", metadata={"tags": ["set-up"]})
    page = page_of(lesson_of(about, printing("a", metadata=SKIPPED), printing("b")))
    [fold] = page.select(".set-up")
    assert unfolded(fold) == ["kernels", "code_of_a", "a"]
    assert unfolded(page) == ["code_of_b", "b"]


def test_a_question_by_hand_shows_its_figure_and_folds_what_it_prints():
    cell = printing("result", metadata={"tags": ["answer"]})
    cell.outputs.append(new_output("display_data", {"image/png": PNG, "text/plain": "question"}))
    page = page_of(lesson_of(cell, new_markdown_cell("why")))
    assert unfolded(page.select_one(".answer")) == ["result", "why"]
    assert page.select("figure") and not page.select(".answer figure")


@pytest.mark.parametrize(
    ("prose_tags", "code_tags", "recordings"),
    [(["needs-python"], [], {}), ([], ["exercise"], {}), ([], [], {"code": None})],
)
def test_what_needs_python_says_so_below_its_heading(prose_tags, code_tags, recordings):
    prose = new_markdown_cell("## Try\n\nDraw.", metadata={"tags": prose_tags})
    code = printing("shown", id="code", metadata={"tags": code_tags})
    page = page_of(lesson_of(new_markdown_cell("## Read"), prose, code), recordings)
    [notice] = page.select(".needs-python")
    assert [notice.find_previous_sibling().text, notice.find_next_sibling().text] == [
        "Try",
        "Draw.",
    ]
    assert notice.a["download"] == "00_a.ipynb"
    assert bool(page.select(".output")) == (code_tags != ["exercise"])


def test_a_new_explorer_goes_live_and_its_sentence_stays_text():
    lesson = lesson_of(new_markdown_cell("Try."), new_code_cell(f"BROKEN_AT = 0\n{NEW_EXPLORER}"))
    page = page_of(lesson, record_lesson(lesson))
    assert page.select_one(".sentence").get_text() == f"{AWKWARD}6"
    assert page.select_one("input[type=range][name=k]")["max"] == "2"
    assert not page.b


def test_an_explorer_that_fails_somewhere_stops_the_export():
    lesson = lesson_of(new_markdown_cell("Try."), new_code_cell(f"BROKEN_AT = 3\n{NEW_EXPLORER}"))
    with pytest.raises(RuntimeError, match="'k': 3"):
        record_lesson(lesson)


@pytest.mark.parametrize(
    "lesson", read_lessons(ROOT), ids=lambda each: f"{each.edition.code}-{each.path.stem}"
)
def test_a_summary_has_the_question_a_figure_and_every_point(lesson):
    page = BeautifulSoup(LessonHtml(lesson, {}).summary(), "html.parser")
    assert any(mark in page.select_one(".question").get_text() for mark in "?？")
    assert len(page.select("figure img")) == 1
    assert len(page.select("h2 + ul li")) == lesson.cells[-1].source.count("\n- ") >= 3
