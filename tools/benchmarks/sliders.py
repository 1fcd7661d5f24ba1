"""Time each lesson's Run All, and each slider from key press to new picture, in JupyterLab."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from nbformat import NotebookNode, v4
from playwright.sync_api import Locator, Page

from tools.benchmarks.timing import Row, race
from tools.lab import Lab, command, go_to_cell, running_lab
from tools.lessons import LESSONS, has_tag, read_notebook, write_notebook

STEPS = 12

# The usual way to put a slider on a figure, for comparison.
INTERACT = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

@interact(k=(1, 25))
def draw(k=4):
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    left.scatter(*np.random.default_rng(k).random((2, 200)))
    right.plot(np.arange(25), np.arange(25) * k)
    plt.show()
"""

# Resolves to the milliseconds from the next key press to the first frame with a new picture,
# or to null if that step leaves the picture as it was.
STOPWATCH = """cell => { window.lap = new Promise(done => {
    let start
    cell.addEventListener("keydown", () => start = performance.now(), {capture: true, once: true})
    const stop = () => requestAnimationFrame(() => done(performance.now() - start))
    cell.addEventListener("load", stop, {capture: true, once: true})
    setTimeout(() => done(null), 3000)
}) }"""


def interact_notebook() -> NotebookNode:
    cell = v4.new_code_cell(INTERACT, id="explorer")
    return v4.new_notebook(cells=[cell], metadata=read_notebook(LESSONS[0]).metadata)


def time_slider(page: Page, cell: Locator, handle: Locator) -> list[float]:
    """Step away from the nearer end, and turn round at the other."""
    laps, key = [], "ArrowRight"
    for _ in range(STEPS):
        now, low, high = (handle.get_attribute(f"aria-value{at}") for at in ("now", "min", "max"))
        key = "ArrowLeft" if now == high else "ArrowRight" if now == low else key
        cell.evaluate(STOPWATCH)
        handle.press(key)
        laps.append(page.evaluate("window.lap"))
        page.wait_for_timeout(100)
    return [lap for lap in laps if lap is not None]


def time_notebook(lab: Lab, name: str, notebook: NotebookNode) -> tuple[float, dict[str, float]]:
    """Seconds for Run All, and for the median step of each slider."""
    write_notebook(notebook, lab.folder / name)
    with lab.open(name) as page:
        start = time.perf_counter()
        command(page, "notebook:run-all-cells")
        run_all, steps = time.perf_counter() - start, {}
        for cell_id in (cell.id for cell in notebook.cells if cell.id.endswith("explorer")):
            cell = go_to_cell(page, cell_id)
            cell.locator(".jupyter-widgets").first.wait_for()
            page.wait_for_timeout(1000)
            for slider in cell.locator(".widget-slider").all():
                laps = time_slider(page, cell, slider.locator(".noUi-handle"))
                steps[slider.locator(".widget-label").inner_text()] = median(laps) / 1000
    return run_all, steps


def with_data(lesson: Path, data: str) -> NotebookNode:
    """The lesson, set to read `data` if that is a path and the lesson takes images."""
    notebook = read_notebook(lesson)
    for cell in notebook.cells:
        if has_tag(cell, "parameters") and "CLASSES" in cell.source and Path(data).exists():
            cell.source += f"\nDATA = {str(Path(data).resolve())!r}"
    return notebook


def slider_rows(data: str) -> Iterator[Row]:
    """The slowest slider of each lesson, and then the slowest Run All."""
    with running_lab(flags=()) as lab:
        theirs, runs = time_notebook(lab, "interact.ipynb", interact_notebook())[1]["k"], {}
        for lesson in LESSONS:
            number = lesson.name[:2]
            runs[number], steps = time_notebook(lab, lesson.name, with_data(lesson, data))
            if steps:
                name = max(steps, key=steps.__getitem__)
                row = race(
                    f"Slider {number}, {name}", None, "interact", steps[name], theirs, target=3
                )
                yield row._replace(met=row.met and steps[name] < 0.1)
    number = max(runs, key=runs.__getitem__)
    cells = [f"Slowest Run All: {number}", "", "", f"{runs[number]:.1f} s", "", "", "15 s"]
    yield Row(cells, runs[number] <= 15, "", None)
