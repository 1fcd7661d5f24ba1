"""The keyboard during a presentation, and a slider inside and outside of one."""

import re
import string

import pytest
from playwright.sync_api import expect

from tests.browser.decks import expect_step, presenting, run_all, steps
from tools.lab import NOTEBOOK, go_to_cell
from tools.lessons import LESSONS

LESSON = LESSONS[3]
IDS = [cell.id for cell in steps(LESSON)]
EXERCISE = next(cell.id for cell in steps(LESSON) if "exercise" in cell.metadata.get("tags", []))
HINT, SOLUTION, AFTER_SOLUTION = IDS[IDS.index(EXERCISE) + 1 :][:3]

STATE = f"""() => {{
    const notebook = {NOTEBOOK}.content
    const unrendered = notebook.widgets.filter(cell => cell.rendered === false).length
    return [notebook.model.toJSON().cells, notebook.activeCellIndex, notebook.mode, unrendered]
}}"""
RECORD_COMMANDS = """() => {
    window.ran = []
    jupyterapp.commands.commandExecuted.connect((_, command) => window.ran.push(command.id))
}"""


@pytest.fixture(scope="module")
def page(lab):
    with lab.open(LESSON.name) as page:
        expect(go_to_cell(page, "explorer").locator(".jp-RenderedImage img")).to_be_visible()
        run_all(page, LESSON)
        yield page


@pytest.fixture
def deck(page):
    go_to_cell(page, "title").locator("p").first.click()
    with presenting(page):
        yield page


@pytest.fixture
def slider(page):
    """The explorer's cell. The slider goes back to where it started."""
    yield go_to_cell(page, "explorer")
    cell = go_to_cell(page, "explorer")
    cell.locator(".widget-readout").first.fill("0.7")
    page.keyboard.press("Enter")
    expect(cell).to_contain_text("Trained on 140;")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def editing_shortcuts(page):
    """The keys of each shortcut that this JupyterLab has, save those that a deck uses."""
    bindings = page.evaluate("jupyterapp.commands.keyBindings.map(binding => binding.keys)")
    used = re.compile(r"(Shift )?(Arrow\w+|Page\w+|Space)|(Ctrl|Cmd|Meta) (.* )?(Enter|S)|.*Tab")
    chords = sorted({tuple(keys) for keys in bindings if keys and not used.fullmatch(keys[0])})
    names = {"Ctrl": "Control", "Cmd": "Meta"} | {c: f"Key{c}" for c in string.ascii_uppercase}
    return [
        "+".join(names.get(part, part) for part in key.split()) for keys in chords for key in keys
    ]


def test_keys_turn_the_slides_and_stop_at_both_ends(deck):
    keys = ["ArrowUp", "ArrowRight", "Space", "PageDown", "ArrowDown", "ArrowLeft", "PageUp"]
    for key, step in zip([*keys, "Shift+Space"], [0, 1, 2, 3, 4, 3, 2, 1], strict=True):
        press(deck, key)
        expect_step(deck, IDS[step])
    go_to_cell(deck, IDS[-1])
    before = deck.evaluate(STATE)
    press(deck, "ArrowDown", "ArrowDown", "Space", "Enter")  # below lies "Click to add a cell"
    assert deck.evaluate(STATE) == before


@pytest.mark.parametrize("focus", ["text", "code", "picture", "nothing"])
def test_no_shortcut_of_jupyterlab_is_live(deck, focus):
    cell = go_to_cell(deck, {"text": "title", "code": EXERCISE}.get(focus, "explorer"))
    if focus == "picture":
        cell.locator("img.widget-image").click()
    elif focus == "nothing":
        deck.evaluate("document.activeElement.blur()")
    else:
        cell.focus()
    keys = editing_shortcuts(deck)
    assert {"KeyB", "KeyD", "Shift+KeyM", "Shift+Enter", "Escape"} <= set(keys)
    before = deck.evaluate(STATE)
    deck.evaluate(RECORD_COMMANDS)
    press(deck, ".", *keys)
    deck.wait_for_timeout(200)  # JupyterLab runs a shortcut a moment after its key
    assert deck.evaluate("window.ran") == []
    assert deck.evaluate(STATE) == before


def test_f5_does_not_reload_a_deck_and_all_keys_are_back_after_it(page):
    f5_reloads = """() => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key: "F5", bubbles: true, cancelable: true}))"""
    count = f"{NOTEBOOK}.content.widgets.length"
    with presenting(page):
        assert not page.evaluate(f5_reloads)
    go_to_cell(page, "title").locator("p").first.click()
    assert page.evaluate(f5_reloads)
    before = page.evaluate(count)
    press(page, "b")
    page.wait_for_function(f"{count} === {before + 1}")
    press(page, "z")
    page.wait_for_function(f"{count} === {before}")


def test_space_after_opening_a_solution_goes_on_and_leaves_it_open(deck):
    go_to_cell(deck, SOLUTION).locator("summary").click()
    press(deck, "Space")
    expect_step(deck, AFTER_SOLUTION)
    expect(go_to_cell(deck, SOLUTION).locator("details")).to_have_attribute("open", "")


def test_an_exercise_is_typed_and_run_without_leaving_its_cell(deck):
    cell = go_to_cell(deck, EXERCISE)
    n_cells = len(deck.evaluate(STATE)[0])
    for factor, run in enumerate(["Control+Enter", "Shift+Enter", "Alt+Enter"], 1):
        cell.locator(".cm-content").click()
        press(deck, "ControlOrMeta+a")
        deck.keyboard.type(f"b = {factor}\nb * 1234")
        press(deck, "ArrowDown", "ArrowUp", "ArrowUp", "Control+Shift+-", "End", "0", run)
        expect(cell.locator(".jp-OutputArea")).to_contain_text(str(factor * 12340))
        expect_step(deck, EXERCISE)
    cell.locator(".cm-content").click()
    press(deck, "PageDown")
    expect_step(deck, HINT)
    cells, _, mode, unrendered = deck.evaluate(STATE)
    assert (len(cells), mode, unrendered) == (n_cells, "command", 0)


def test_a_slider_keeps_the_arrows_but_not_the_clicker(slider, deck):
    cell = go_to_cell(deck, "explorer")
    cell.locator(".noUi-handle").first.click()
    for key, trained in [("ArrowRight", 150), ("ArrowUp", 160), ("ArrowLeft", 150)]:
        press(deck, key)
        expect(cell).to_contain_text(f"Trained on {trained};")
        expect_step(deck, "explorer")
    press(deck, "PageDown")
    expect_step(deck, "explorer-answers")
    answers = deck.locator(".jp-deck-mod-visible details")
    answers.locator("summary").click()  # on the first line, where the toolbar was
    expect(answers).to_have_attribute("open", "")
    press(deck, "ArrowLeft")
    expect(go_to_cell(deck, "explorer")).to_contain_text("Trained on 150;")


def test_a_slider_changes_the_picture_and_a_quick_drag_ends_on_the_last_position(page, slider):
    picture, handle = slider.locator("img.widget-image"), slider.locator(".noUi-handle").first
    expect(slider).to_contain_text("Trained on 140;")
    before = picture.screenshot()

    handle.press("ArrowRight")
    expect(slider).to_contain_text("Trained on 150;")
    assert picture.screenshot() != before

    handle.hover()
    page.mouse.down()
    for x in (1200, 0, 1200, 0):
        page.mouse.move(x, handle.bounding_box()["y"], steps=40)
    page.mouse.up()
    expect(slider).to_contain_text("Trained on 40;")
