"""A student's work, through saves, stops and restarts of the real JupyterLab."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from helpers.starting.fingerprints import changed_lessons, work_fingerprint
from tests.starting.course import edit, files_in
from tools.export_homework import export_homework
from tools.lab import NOTEBOOK, command, go_to_cell
from tools.lessons import NOTEBOOKS, ROOT, read_cells

LESSON = "03_holdout.ipynb"
sends_a_signal = pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")


@pytest.fixture(autouse=True)
def fresh_lesson(lab):
    shutil.copyfile(NOTEBOOKS / LESSON, lab.folder / LESSON)


def retype_first_line(page, cell_id, line):
    cell = go_to_cell(page, cell_id)
    cell.locator(".cm-line").first.click()
    for key in ("End", "Shift+Home"):
        page.keyboard.press(key)
    page.keyboard.insert_text(line)
    return cell


def saved_cell(lab, cell_id):
    return next(cell for cell in read_cells(lab.folder / LESSON) if cell.id == cell_id)


@sends_a_signal
def test_work_stop_restart_export(lab, tmp_path):
    with lab.open(LESSON) as page:
        retype_first_line(page, "parameters", 'DATA = "characters"  # private')
        command(page, "notebook:run-all-cells")
        expect(go_to_cell(page, "explorer").locator(".noUi-handle").first).to_be_visible()
        cell = retype_first_line(page, "exercise-1-answer", "drop = 2 / 50")
        page.keyboard.press("Control+Enter")
        expect(cell).to_contain_text("Correct")
        lab.press_ctrl_c()
    assert "widget-view" in str(saved_cell(lab, "explorer").outputs)

    lab.start()
    with lab.open(LESSON) as page:
        cell = go_to_cell(page, "exercise-1-answer")
        expect(cell).to_contain_text("drop = 2 / 50")
        expect(cell).to_contain_text("Correct")
        explorer = go_to_cell(page, "explorer")
        expect(explorer.locator(".jp-RenderedImage img")).to_be_visible()
        expect(explorer).not_to_contain_text("model not found")

    assert changed_lessons(lab.course) == []
    export_homework(lab.course, tmp_path / "after")
    export_homework(ROOT, tmp_path / "clean")
    assert files_in(tmp_path / "after") == files_in(tmp_path / "clean")


def test_a_lesson_that_was_only_run_and_presented_is_untouched_and_stays_live_on_reload(lab):
    with lab.open(LESSON) as page:
        for name in ("notebook:run-all-cells", "deck:start", "deck:stop"):
            command(page, name)
        # Three saves at once, as when Ctrl+S meets the automatic one.
        page.evaluate(f"Promise.all([1, 2, 3].map(() => {NOTEBOOK}.context.save()))")
        expect(page.locator(".jp-Dialog")).to_have_count(0)
        page.wait_for_timeout(3000)
        last_save = (lab.folder / LESSON).stat().st_mtime_ns
        page.wait_for_timeout(2500)
        assert (lab.folder / LESSON).stat().st_mtime_ns == last_save, "it saves without a change"
        saved, original = ((folder / LESSON).read_bytes() for folder in (lab.folder, NOTEBOOKS))
        assert saved != original and work_fingerprint(saved) == work_fingerprint(original)

        page.goto(f"{lab.url}lab/tree/my-lessons/{LESSON}")
        page.wait_for_function(f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'")
        explorer = go_to_cell(page, "explorer")
        explorer.locator(".noUi-handle").first.press("ArrowRight")
        expect(explorer).to_contain_text("Trained on 150;")


def test_what_another_tab_saved_is_taken_up_or_kept_beside(lab):
    def solve_elsewhere(answer):
        edit(lab.folder / LESSON, lambda notebook: notebook.cells[-1].update(source=answer))

    with lab.open(LESSON) as page:
        page.wait_for_timeout(2500)  # opening it is a change too
        solve_elsewhere("first answer")
        page.evaluate("window.dispatchEvent(new Event('focus'))")
        page.wait_for_function(f"{NOTEBOOK}.model.toString().includes('first answer')")
        page.wait_for_timeout(2500)

        solve_elsewhere("second answer")
        retype_first_line(page, "exercise-1-answer", "drop = 123")
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and LESSON in reply.url
        ):
            page.get_by_role("button", name="Overwrite").click()
    assert saved_cell(lab, "exercise-1-answer").source.startswith("drop = 123")
    assert read_cells(lab.folder / "03_holdout-Copy1.ipynb")[-1].source == "second answer"


@sends_a_signal
def test_a_deck_that_was_left_open_does_not_hide_the_menus_after_a_restart(lab):
    with lab.open(LESSON) as page, page.expect_response(re.compile("settings/.*jupyterlab-deck")):
        command(page, "deck:start")
    lab.press_ctrl_c()
    lab.start()
    with lab.open(LESSON) as page:
        page.wait_for_timeout(1000)
        expect(page.locator("#jp-MainMenu")).to_be_visible(timeout=5000)


def test_run_all_ends_on_a_data_errors_message(lab):
    with lab.open(LESSON) as page:
        retype_first_line(page, "parameters", 'DATA = "digit"')
        command(page, "notebook:run-all-cells")
        error = page.get_by_text("DataError: There is no")
        expect(error).to_be_in_viewport(ratio=1)
        page.wait_for_timeout(1000)  # and the view stays there
        expect(error).to_be_in_viewport(ratio=1, timeout=1)
        assert error.inner_text().startswith("DataError: ") and '"digits"' in error.inner_text()
        assert "Traceback" not in error.inner_text()


def test_a_link_to_one_of_the_courses_own_lessons_opens_the_students_copy(lab):
    shutil.copyfile(ROOT / "README.md", lab.course / "README.md")
    with lab.open("00_start_here.ipynb") as page:
        page.evaluate("void jupyterapp.commands.execute('docmanager:open', {path: 'README.md'})")
        page.get_by_role("link", name="03 · Holdout").last.click()
        page.wait_for_function(f"{NOTEBOOK}?.context?.path === 'my-lessons/{LESSON}'")
        expect(page.locator(".lm-TabBar-tabLabel", has_text=LESSON)).to_have_count(1)
    assert changed_lessons(lab.course) == []
