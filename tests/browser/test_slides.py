import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from noto_cjk_sans_otc import FONT_PATH
from playwright.sync_api import expect

from tests.browser.decks import expect_step, presenting, run_all, slide_type, steps
from tools.lab import NOTEBOOK, go_to_cell
from tools.lessons import LESSONS, read_cells, read_notebook, write_notebook

expect.set_options(timeout=60_000)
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

# Without a Chinese font, a browser draws narrow boxes, and too much would fit.
CHINESE_FONT = """async () => {
    const font = new FontFace("Chinese", "url(/files/zh.ttc)", {unicodeRange: "U+2E80-FFEF"})
    document.fonts.add(await font.load())
    document.body.style.setProperty("--jp-content-font-family", "Chinese, system-ui, sans-serif")
}"""

OPEN_WITHOUT_KERNEL = """async path => {
    const kernelPreference = {shouldStart: false}
    const panel = await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference})
    await panel.revealed
    panel.content.node.focus()
}"""


def slide_ends(path):
    cells = steps(path)
    pairs = zip(cells, cells[1:], strict=False)
    return [cell.id for cell, after in pairs if slide_type(after) == "slide"] + [cells[-1].id]


def faults(page, path):
    return [fault for end in slide_ends(path) for fault in page.evaluate(FAULTS, end)]


@every_lesson
def test_each_key_press_shows_one_more_cell_and_each_heading_starts_a_slide(lesson):
    # A cell of any other type is never shown, or appears early and gives an answer away.
    assert {slide_type(cell) for cell in steps(lesson)} == {"slide", "fragment"}
    for cell in read_cells(lesson):
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            assert slide_type(cell) == "slide", cell.id


@every_lesson
def test_every_slide_fits_after_run_all(lab, lesson):
    with lab.open(lesson.name) as page:
        run_all(page, lesson)
        with presenting(page):
            assert faults(page, lesson) == []


def test_every_chinese_slide_fits(lab):
    """With saved outputs, and in one window, to save time."""
    shutil.copyfile(FONT_PATH, lab.course / "zh.ttc")
    found = {}
    with lab.open(LESSONS[0].name) as page:
        page.evaluate(CHINESE_FONT)
        for lesson in LESSONS:
            page.evaluate(OPEN_WITHOUT_KERNEL, f"{lab.folder.name}/zh/{lesson.name}")
            with presenting(page):
                found[lesson.name] = faults(page, lab.folder / "zh" / lesson.name)
            page.evaluate(f"{NOTEBOOK}.dispose()")
    assert found == {lesson.name: [] for lesson in LESSONS}


def test_a_slide_that_overflows_is_found(lab):
    notebook, path = read_notebook(LESSONS[0]), lab.folder / "overflowing.ipynb"
    slide = {"slideshow": {"slide_type": "slide"}}
    notebook.cells = [
        new_markdown_cell("It fits.", id="fine", metadata=slide),
        new_markdown_cell("<details>" + "<p>A line.</p>" * 20, id="tall", metadata=slide),
        new_code_cell("x" * 120, id="wide", metadata=slide),
    ]
    write_notebook(notebook, path)
    with lab.open(path.name) as page, presenting(page):
        assert faults(page, path) == ["tall: too tall", "wide: too wide"]


def test_the_pad_draws_on_a_slide_and_its_label_keeps_the_keys(lab):
    lesson = LESSONS[12]
    with lab.open(f"zh/{lesson.name}") as page:
        run_all(page, lesson)
        with presenting(page):
            cell = go_to_cell(page, "explorer")
            cell.get_by_role("button", name="Clear").click()
            expect(cell).to_contain_text("Draw one character")
            pad = cell.locator("canvas")
            top, bottom = {"x": 100, "y": 30}, {"x": 100, "y": 170}
            pad.drag_to(pad, source_position=top, target_position=bottom)
            expect(cell).to_contain_text("Read as 1.")

            cell.get_by_label("Label").click()
            for key in ["a", "Space", "c", "ArrowLeft", "b", "ArrowRight", "ArrowDown", "d"]:
                page.keyboard.press(key)
            expect(cell.get_by_label("Label")).to_have_value("a bcd")
            page.keyboard.press("Enter")
            expect(cell).to_contain_text("Saved as")
            expect_step(page, "explorer")
