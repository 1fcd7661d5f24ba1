"""Sliders, the pad and the upload in a real browser, on Notebook 6 and ipywidgets 7."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from helpers.data.examples import simulate_photo
from tests.browser.test_handwriting import FOUR, SEVEN, draw, files_in
from tools.lab import PATIENCE, launch_browser, wait_for_server
from tools.lessons import NOTEBOOKS

RunLesson = Callable[[str], Page]

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("content")


@pytest.fixture(scope="module")
def address(folder: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[dict[str, str]]:
    home = tmp_path_factory.mktemp("jupyter")
    private = {f"JUPYTER_{part}_DIR": str(home) for part in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root"]
    with subprocess.Popen(command, cwd=folder, env=os.environ | private) as server:
        try:
            yield wait_for_server(home, server)
        finally:
            server.terminate()


@pytest.fixture
def run_lesson(folder: Path, address: dict[str, str]) -> Iterator[RunLesson]:
    """Upload one lesson, with nothing beside it, and run all its cells."""
    with sync_playwright() as playwright, launch_browser(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE * 1000)

        def run(name: str) -> Page:
            path = Path(shutil.copy(NOTEBOOKS / name, folder))
            # The page first asks the kernel for old widgets, and hides any that come meanwhile.
            with page.expect_console_message(lambda said: "jupyter.widget.control" in said.text):
                page.goto(f"{address['url']}notebooks/{path.name}?token={address['token']}")
            page.evaluate("Jupyter.notebook.execute_all_cells()")
            page.wait_for_function("!document.querySelector('.cell.running')")
            assert page.locator(".output_error, .output_stderr").all_inner_texts() == []
            return page

        yield run
        page.evaluate("new Promise(done => Jupyter.notebook.session.delete(done))")


def drag_to_far_end(slider: Locator) -> None:
    handle, mouse = slider.locator(".ui-slider-handle"), slider.page.mouse
    handle.hover()
    track, start = slider.bounding_box(), handle.bounding_box()
    is_on_the_left = start["x"] < track["x"] + track["width"] / 2
    mouse.down()
    mouse.move(track["x"] + track["width"] * is_on_the_left, start["y"], steps=5)
    mouse.up()


@pytest.mark.parametrize(
    ("name", "label"),
    [("03_holdout.ipynb", "train_size"), ("zh/00_start_here.ipynb", "例题数 examples")],
)
def test_the_picture_and_the_sentence_follow_a_drag(
    run_lesson: RunLesson, name: str, label: str
) -> None:
    explorer = run_lesson(name).locator(".knn-explorer").first
    picture, sentence = explorer.locator("img.widget-image"), explorer.locator(".widget-html")
    expect(picture).to_have_js_property("naturalWidth", 1000)
    shown, said = picture.screenshot(), sentence.inner_text().strip()

    drag_to_far_end(explorer.locator(".widget-slider", has_text=label).locator(".ui-slider"))
    expect(sentence).not_to_have_text(said)
    expect(picture).to_have_js_property("naturalWidth", 1000)
    assert picture.screenshot() != shown


def test_the_pad_reads_and_saves_and_a_photo_arrives(
    run_lesson: RunLesson, folder: Path, tmp_path: Path
) -> None:
    page = run_lesson("zh/12_your_handwriting.ipynb")
    pad, photo = (page.locator(".knn-explorer").nth(at) for at in (0, 1))
    pad.get_by_role("button", name="清空").click()
    expect(pad).to_contain_text("请在手写板上写一个字。")
    draw(pad, SEVEN)
    expect(pad).to_contain_text("识别为“7”")
    pad.get_by_label("标签", exact=True).click()
    page.keyboard.type("7abx\n")  # outside a text field, these letters add and cut cells
    expect(pad.locator("output")).to_contain_text("已保存为")
    assert files_in(folder / "data" / "my-handwriting") == ["7abx", "7abx/0001.png"]

    expect(photo.locator("input")).to_be_hidden()  # Notebook 6 overrides the attribute `hidden`
    (tmp_path / "照片.jpg").write_bytes(simulate_photo(FOUR))
    with page.expect_file_chooser() as chooser:
        photo.get_by_role("button", name="选择照片").click()
    chooser.value.set_files(tmp_path / "照片.jpg")
    expect(photo).to_contain_text("照片.jpg：识别为“4”")
