"""Time the export, and a drag on each of the site's sliders against one on `interact`'s."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator

from tools.benchmarks.sliders import interact_notebook
from tools.benchmarks.timing import Row, race
from tools.export_html import export_html
from tools.lab import command, go_to_cell, running_lab
from tools.lessons import LESSONS, ROOT, write_notebook

MOVES = 24

# Resolves to the milliseconds from the next mouse move to the first frame with a new picture, or
# to null if there is none. In JupyterLab a picture loads; the site's explorer stops being busy.
STOPWATCH = """box => { window.lap = new Promise(done => {
    let start
    addEventListener("pointermove", () => start = performance.now(), {capture: true, once: true})
    const stop = () => requestAnimationFrame(() => done(performance.now() - start))
    box.addEventListener("load", stop, {capture: true, once: true})
    new MutationObserver(() => box.ariaBusy === "false" && stop()).observe(box, {attributes: true})
    setTimeout(() => done(null), box.matches(".explorer") ? 150 : 1000)
}) }"""


def time_drag(box: Locator, slider: Locator) -> float:
    """The median move of a drag from one end of a slider to the other, in seconds."""
    page, laps = box.page, []
    slider.scroll_into_view_if_needed()
    track = slider.bounding_box()
    assert track
    middle = track["y"] + track["height"] / 2
    page.mouse.click(track["x"] + 1, middle)  # this brings the handle to the left end
    page.wait_for_timeout(1000)
    page.mouse.down()
    for move in range(1, MOVES + 1):
        box.evaluate(STOPWATCH)
        page.mouse.move(track["x"] + track["width"] * move / MOVES, middle)
        laps.append(page.evaluate("window.lap"))
    page.mouse.up()
    return median(lap for lap in laps if lap is not None) / 1000


def drag_rows(site: Path) -> Iterator[Row]:
    with running_lab(flags=()) as lab:
        write_notebook(interact_notebook(), lab.folder / "interact.ipynb")
        with lab.open("interact.ipynb") as page:
            command(page, "notebook:run-all-cells")
            cell = go_to_cell(page, "explorer")
            cell.locator(".jp-RenderedImage img").wait_for()
            theirs = time_drag(cell, cell.locator(".noUi-base"))
        with lab.browser.new_page() as page:
            for lesson in LESSONS:
                page.goto((site / "notebooks" / f"{lesson.stem}.html").as_uri())
                for fold in page.locator(".answer > summary").all():
                    fold.click()
                times = [
                    time_drag(box, slider)
                    for box in page.locator(".explorer").all()
                    for slider in box.locator("[type=range]").all()
                ]
                if times:
                    job = f"Drag on the site, {lesson.name[:2]}"
                    yield race(job, None, "interact", max(times), theirs, target=5)


def website_rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        export_html(ROOT, Path(folder))
        seconds = f"{time.perf_counter() - start:.0f} s"
        yield Row(["Export the site", "", "", seconds, "", "", ""], True, "", None)
        yield from drag_rows(Path(folder))
