import re
import shutil
from contextlib import contextmanager

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from noto_cjk_sans_otc import FONT_PATH
from playwright.sync_api import expect

from tests.browser.decks import count_explorers, expect_step, presenting, run_all, slide_type, steps
from tools.lab import NOTEBOOK, go_to_cell
from tools.lessons import LESSONS, read_cells, read_notebook, write_notebook

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)

# Shows the slide that ends with a cell, unfolds it, and names whatever can't be seen whole.
FAULTS = """async id => {
    const notebook = NOTEBOOK.content
    notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id)
    const shown = notebook.widgets.filter(cell => cell.hasClass("jp-deck-mod-visible"))
    const all = selector => shown.flatMap(cell => [...cell.node.querySelectorAll(selector)])
    await Promise.all(shown.map(cell => cell.ready))
    for (const answer of all("details")) answer.open = true
    await Promise.all(all("img").map(image => image.decode()))
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))

    const buttons = [...document.querySelectorAll(".jp-Deck-Remote, .jp-Deck-DesignTools button")]
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
    const faults = shown.at(-1)?.model.id === id ? [] : [`${id}: not shown`]
    for (const cell of shown) {
        const box = cell.node.getBoundingClientRect()
        const parts = cell.node.querySelectorAll(
            ".jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller, .widget-box")
        const checks = {
            "too tall": box.top < 0 || box.bottom > innerHeight,
            "too wide": [...parts].some(part => part.scrollWidth > part.clientWidth + 2),
            "under a button": buttons.some(each => overlap(box, each.getBoundingClientRect())),
        }
        for (const fault in checks) if (checks[fault]) faults.push(`${cell.model.id}: ${fault}`)
    }
    return faults
}""".replace("NOTEBOOK", NOTEBOOK)

# Of the slide that is shown: can the room read the questions, and use the explorer?
EXPLORER_FAULTS = """() => {
    const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-visible")]
    const explorer = cells.at(-1).querySelector(".knn-explorer")
    const questions = [...(cells.at(-2)?.querySelectorAll(".jp-RenderedMarkdown ol > li") ?? [])]
    const isLarge = part => parseFloat(getComputedStyle(part).fontSize) >= 18
    const isSeen = part => {
        const box = part.getBoundingClientRect()
        return part.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 4))
    }
    const picture = explorer.querySelector("img"), controls = [...explorer.firstChild.children]
    const checks = {
        "no questions": questions.length === 0,
        "hidden part": ![...questions, ...controls, picture].every(isSeen),
        "small type": !questions.every(isLarge),
        "small picture": picture.width < 0.85 * picture.naturalWidth,
        "no room for a longer sentence": explorer.getBoundingClientRect().bottom > innerHeight - 26,
    }
    return Object.keys(checks).filter(fault => checks[fault])
}"""

SET_PROSE = """prose => {
    for (const cell of NOTEBOOK.content.widgets) {
        if (cell.model.id in prose) cell.model.sharedModel.setSource(prose[cell.model.id])
    }
}""".replace("NOTEBOOK", NOTEBOOK)

# Without a Chinese font, a browser draws narrow boxes, and too much would fit.
CHINESE_FONTS = "Chinese, system-ui, sans-serif"
LOAD_CHINESE_FONT = """async () => {
    const font = new FontFace("Chinese", "url(/files/zh.ttc)", {unicodeRange: "U+2E80-FFEF"})
    document.fonts.add(await font.load())
}"""


def slide_ends(path):
    cells = steps(path)
    pairs = zip(cells, cells[1:], strict=False)
    return [cell.id for cell, after in pairs if slide_type(after) == "slide"] + [cells[-1].id]


def faults(page, path):
    return [fault for end in slide_ends(path) for fault in page.evaluate(FAULTS, end)]


def explorer_faults(page, path):
    explorers = [cell.id for cell in steps(path) if cell.id.endswith("explorer")]
    assert bool(explorers) == bool(count_explorers(path))
    return [
        (cell_id, fault)
        for cell_id in explorers
        for fault in page.evaluate(FAULTS, cell_id) + page.evaluate(EXPLORER_FAULTS)
    ]


@pytest.fixture(scope="module")
def chinese_font(lab, window):
    shutil.copyfile(FONT_PATH, lab.course / "zh.ttc")
    window.evaluate(LOAD_CHINESE_FONT)


@contextmanager
def in_chinese_font(page):
    style = "document.body.style"
    page.evaluate(f"{style}.setProperty('--jp-content-font-family', {CHINESE_FONTS!r})")
    try:
        yield
    finally:
        page.evaluate(f"{style}.removeProperty('--jp-content-font-family')")


def translate_in_place(lab, page, lesson):
    """Both editions have the same code, so this saves running the lesson again."""
    cells = steps(lab.folder / "zh" / lesson.name)
    pairs = zip(cells, cells[1:], strict=False)
    prose = {cell.id: cell.source for cell, after in pairs if after.id.endswith("explorer")}
    page.evaluate(SET_PROSE, prose)
    for cell_id in prose:
        questions = page.locator(f"[data-jpf-cell-id='{cell_id}'] ol")
        expect(questions).to_contain_text(re.compile("[一-鿿]"))


@every_lesson
def test_each_key_press_shows_one_more_cell_and_each_heading_starts_a_slide(lesson):
    # A cell of any other type is never shown, or appears early and gives an answer away.
    assert {slide_type(cell) for cell in steps(lesson)} == {"slide", "fragment"}
    for cell in read_cells(lesson):
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            assert slide_type(cell) == "slide", cell.id


@every_lesson
def test_every_slide_fits_and_explorers_are_seen_with_their_questions(
    lab, tab, chinese_font, lesson
):
    with tab(lesson.name) as page:
        run_all(page, lesson)
        with presenting(page):
            assert faults(page, lesson) == []
            assert explorer_faults(page, lesson) == []
            with in_chinese_font(page):
                translate_in_place(lab, page, lesson)
                assert explorer_faults(page, lesson) == []


@every_lesson
def test_every_chinese_slide_fits(lab, tab, chinese_font, lesson):
    """With saved outputs, to save time."""
    with tab(f"zh/{lesson.name}", kernel=False) as page, in_chinese_font(page), presenting(page):
        assert faults(page, lab.folder / "zh" / lesson.name) == []


def test_a_slide_that_overflows_is_found(lab, tab):
    notebook, path = read_notebook(LESSONS[0]), lab.folder / "overflowing.ipynb"
    slide = {"slideshow": {"slide_type": "slide"}}
    notebook.cells = [
        new_markdown_cell("It fits.", id="fine", metadata=slide),
        new_markdown_cell("<details>" + "<p>A line.</p>" * 20, id="tall", metadata=slide),
        new_code_cell("x" * 120, id="wide", metadata=slide),
    ]
    write_notebook(notebook, path)
    with tab(path.name, kernel=False) as page, presenting(page):
        assert faults(page, path) == ["tall: too tall", "wide: too wide"]


def test_the_pad_draws_on_a_slide_and_its_label_keeps_the_keys(tab):
    lesson = LESSONS[12]
    with tab(f"zh/{lesson.name}") as page:
        run_all(page, lesson)
        with presenting(page):
            cell = go_to_cell(page, "explorer")
            cell.get_by_role("button", name="清空").click()
            expect(cell).to_contain_text("写一个字")
            pad = cell.locator("canvas")
            top, bottom = {"x": 100, "y": 30}, {"x": 100, "y": 170}
            pad.drag_to(pad, source_position=top, target_position=bottom)
            expect(cell).to_contain_text("识别为“1”")

            cell.get_by_label("标签").click()
            for key in ["a", "Space", "c", "ArrowLeft", "b", "ArrowRight", "ArrowDown", "d"]:
                page.keyboard.press(key)
            expect(cell.get_by_label("标签")).to_have_value("a bcd")
            page.keyboard.press("Enter")
            expect(cell).to_contain_text("已保存")
            expect_step(page, "explorer")
