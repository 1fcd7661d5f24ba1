"""Running many cells: nothing runs after an error, however slow the browser is."""

import json
from contextlib import contextmanager

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tools.lab import NOTEBOOK, command, go_to_cell
from tools.lessons import LESSONS, read_notebook, write_notebook

CELLS = f"{NOTEBOOK}.content.widgets.filter(cell => cell.model.type === 'code')"
SESSION = f"{NOTEBOOK}.sessionContext"
MESSAGE = "DataError: There is no"
LATER = {f"later-{number}": "print('later')" for number in range(30)}
ENDLESS = "import time\nprint(1, flush=True)\nwhile True: time.sleep(0.05)"
# Without a traceback to prepare, the kernel is done with it at once, as with a DataError.
FAILING = """class Stop(Exception):
    def _render_traceback_(self): return ["Stopped " + "here"]
raise Stop"""


@contextmanager
def slowed(page):
    """As on an old laptop, where the kernel fails before the browser has sent the later cells."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    try:
        yield
    finally:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        devtools.detach()


@pytest.fixture
def notebook_of(lab, tab):
    """`with notebook_of({id: source}) as page` has a notebook of these cells open."""

    def open_cells(sources, **metadata):
        notebook = read_notebook(LESSONS[0])
        notebook.cells = [
            new_code_cell(source, id=cell_id, metadata=metadata)
            for cell_id, source in sources.items()
        ]
        write_notebook(notebook, lab.folder / "cells.ipynb")
        return tab("cells.ipynb")

    return open_cells


def start(page, name):
    page.evaluate("name => { jupyterapp.commands.execute(name) }", name)


def set_source(page, cell_id, change):
    model = f"{CELLS}.find(cell => cell.model.id === '{cell_id}').model.sharedModel"
    page.evaluate(f"source => {model}.setSource(source)", change(page.evaluate(f"{model}.source")))


def outputs(page):
    """Once no cell is marked as running: the outputs of each cell that has run, or shows any."""
    page.wait_for_function(f"{CELLS}.every(cell => cell.model.executionState === 'idle')")
    # The kernel answers in order, so it is then done with all that was sent before.
    page.evaluate(
        f"async () => {{ await {SESSION}.session.kernel.requestExecute({{code: ''}}).done }}"
    )
    cells = page.evaluate(f"{CELLS}.map(cell => cell.model.toJSON())")
    return {
        cell["id"]: json.dumps(cell["outputs"])
        for cell in cells
        if cell["execution_count"] or cell["outputs"]
    }


def expect_to_stay_in_view(page, text):
    message = page.locator(".jp-OutputArea").get_by_text(text)
    expect(message).to_be_in_viewport(ratio=0.9)
    page.wait_for_timeout(1000)
    expect(message).to_be_in_viewport(ratio=0.9, timeout=1000)


def test_a_missing_file_saves_no_report_until_it_is_mended(lab, tab):
    def reports():
        return set(lab.course.glob("**/reports/*"))

    missing = '\nDATA = "missing.csv"'
    with tab(next(lesson.name for lesson in LESSONS if lesson.name.startswith("16"))) as page:
        command(page, "notebook:run-all-cells")
        first, everything = reports(), list(outputs(page))
        assert first and {"report", "save"} <= set(everything)

        set_source(page, "parameters", lambda source: source + missing)
        with slowed(page):
            for _ in range(3):  # a kernel's first error is slower than the others
                command(page, "notebook:run-all-cells")
                last_shown = list(outputs(page))[-1]
                assert reports() == first and last_shown == "data"
            expect_to_stay_in_view(page, MESSAGE)

        set_source(page, "parameters", lambda source: source.removesuffix(missing))
        command(page, "notebook:run-all-cells")
        assert list(outputs(page)) == everything
        assert reports() > first


def test_a_missing_file_ends_a_lesson_on_its_message(tab):
    with tab("03_holdout.ipynb") as page:
        go_to_cell(page, "imports")
        command(page, "notebook:run-cell")  # slow imports would give the browser a head start
        set_source(page, "parameters", lambda source: source + '\nDATA = "missing"')
        with slowed(page):
            command(page, "notebook:run-all-cells")
            shown = outputs(page)
            assert "NameError" not in str(shown) and list(shown)[-1] == "data"
            expect_to_stay_in_view(page, MESSAGE)


@pytest.mark.parametrize(
    ("selected", "commands"),
    [
        ("later-29", ["run-all-above"]),
        ("first", ["run-all-below"]),
        ("first", ["select-all", "run-cell"]),
        ("first", ["run-cell-and-select-next"] * 5),
    ],
    ids=["above", "below", "selection", "one by one"],
)
def test_every_way_to_run_cells_stops_at_the_error(notebook_of, selected, commands):
    with notebook_of({"first": "1", "failing": FAILING, **LATER}) as page, slowed(page):
        go_to_cell(page, selected)
        page.evaluate(
            "names => names.forEach(name => jupyterapp.commands.execute(`notebook:${name}`))",
            commands,
        )
        assert list(outputs(page)) == ["first", "failing"]
        expect_to_stay_in_view(page, "Stopped here")


def test_restart_and_run_all_stops_at_the_error(notebook_of):
    with notebook_of({"failing": FAILING, **LATER}) as page, slowed(page):
        start(page, "notebook:restart-run-all")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect_to_stay_in_view(page, "Stopped here")
        assert list(outputs(page)) == ["failing"]


def test_a_cell_that_is_run_the_moment_the_error_shows_does_run(notebook_of):
    run_next_on_error = f"""() => {SESSION}.iopubMessage.connect((_, message) => {{
        if (message.header.msg_type !== "error") return
        const notebook = {NOTEBOOK}.content
        notebook.activeCellIndex = 1
        jupyterapp.commands.execute("notebook:run-cell")
    }})"""
    with notebook_of({"failing": FAILING, **LATER}) as page, slowed(page):
        page.evaluate(run_next_on_error)
        command(page, "notebook:run-all-cells")
        page.wait_for_function(f"{CELLS}[1].model.executionCount")
        assert list(outputs(page)) == ["failing", "later-0"]


def test_an_error_that_is_tagged_as_expected_stops_nothing(notebook_of):
    with notebook_of({"failing": FAILING, "next": "1"}, tags=["raises-exception"]) as page:
        command(page, "notebook:run-all-cells")
        assert list(outputs(page)) == ["failing", "next"]


@pytest.mark.parametrize(
    "ending",
    ["jupyterapp.commands.execute('kernelmenu:interrupt')", f"{SESSION}.restartKernel()"],
    ids=["interrupt", "restart"],
)
def test_a_run_that_is_cut_short_leaves_nothing_stuck(notebook_of, ending):
    with notebook_of({"endless": ENDLESS, **LATER}) as page:
        start(page, "notebook:run-all-cells")
        page.wait_for_function(f"{CELLS}[0].model.outputs.length")
        expect(go_to_cell(page, "later-0").locator(".jp-InputPrompt")).to_have_text("[*]:")
        page.evaluate(f"async () => {{ await {ending} }}")
        assert list(outputs(page)) == ["endless"]
        expect(go_to_cell(page, "later-0").locator(".jp-InputPrompt")).to_have_text("[ ]:")

        set_source(page, "endless", lambda _: "1")
        command(page, "notebook:run-all-cells")
        assert list(outputs(page)) == ["endless", *LATER]


def test_an_interrupt_between_two_cells_ends_the_run(notebook_of):
    interrupt_when_first_is_done = f"""() => {CELLS}[0].model.stateChanged.connect((_, change) => {{
        if (change.name !== "executionCount" || !change.newValue) return
        jupyterapp.commands.execute("notebook:interrupt-kernel")
    }})"""
    with notebook_of({"first": "1", **LATER}) as page:
        page.evaluate(interrupt_when_first_is_done)
        command(page, "notebook:run-all-cells")
        assert list(outputs(page)) == ["first"]


@pytest.mark.parametrize("change", ["delete-cell", "move-cell-down"])
def test_a_run_ends_where_a_waiting_cell_was_taken_away(lab, notebook_of, change):
    gate = f"import os, time\nwhile not os.path.exists('{change}'): time.sleep(0.05)"
    with notebook_of({"gate": gate, "taken": "1", "last": "2"}) as page:
        start(page, "notebook:run-all-cells")
        go_to_cell(page, "taken")
        command(page, f"notebook:{change}")
        (lab.folder / change).touch()
        assert list(outputs(page)) == ["gate"]
