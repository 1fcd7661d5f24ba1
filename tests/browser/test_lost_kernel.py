"""What explorers show once the Python behind them is gone."""

import sys

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tools.lab import NOTEBOOK, command, go_to_cell
from tools.lessons import LESSONS, read_notebook, write_notebook

SESSION = f"{NOTEBOOK}.sessionContext"
CELLS = {
    "imports": """from helpers import draw_sample, load_dataset, vectorize
from helpers.explorers.handwriting import explore_drawing, explore_photo
from helpers.explorers.holdout import explore_holdout
data, _ = load_dataset("digits").sample(200)
X = vectorize(data.images, "strokes")""",
    "pad": "explore_drawing(data, X, 'drawings')",
    "upload": "explore_photo(data, X)",
    "sliders": "explore_holdout(draw_sample(X, data.labels, 100))",
}
SENTENCES = {"pad": "Read as", "upload": "Read as", "sliders": "Trained on"}
ENDINGS = {
    "restart": f"{SESSION}.restartKernel()",
    "crash": f"{SESSION}.session.kernel.requestExecute({{code: 'import os; os._exit(1)'}})",
    "shutdown": f"{SESSION}.shutdown()",
}

# As when the server has stopped: the connection drops, and each new one is refused.
GO_OFFLINE = """() => {
    const kernel = (window.kernel = SESSION.session.kernel), settings = kernel.serverSettings
    settings.WebSocket = class extends settings.WebSocket {
        constructor(url, protocols) {
            super(window.offline ? url.replace("/channels", "/nothing") : url, protocols)
        }
    }
    window.offline = true
    kernel.reconnect().catch(() => {})
}""".replace("SESSION", SESSION)


@pytest.fixture
def page(lab, tab):
    notebook = read_notebook(LESSONS[0])
    notebook.cells = [new_code_cell(source, id=cell_id) for cell_id, source in CELLS.items()]
    write_notebook(notebook, lab.folder / "explorers.ipynb")
    with tab("explorers.ipynb") as page:
        command(page, "notebook:run-all-cells")
        expect_working(page)
        yield page


def expect_working(page):
    for cell_id, sentence in SENTENCES.items():
        cell = go_to_cell(page, cell_id)
        expect(cell.get_by_text(sentence)).to_be_visible()
        expect(cell.locator(".knn-notice")).to_have_text("")


def expect_notice(page, text):
    for cell_id, sentence in SENTENCES.items():
        cell = go_to_cell(page, cell_id)
        expect(cell.get_by_text(text)).to_be_visible()
        expect(cell.get_by_text(sentence)).to_be_hidden()
        for part in ("img.widget-image", ".knn-explorer > :first-child"):
            expect(cell.locator(part)).to_have_css("opacity", "0.2")


@pytest.mark.parametrize("ending", ["crash", "shutdown"])
def test_every_explorer_says_what_to_do_and_drops_its_old_reading(page, ending):
    page.evaluate(f"async () => {{ await {ENDINGS[ending]} }}")
    expect_notice(page, "Python has restarted or stopped")


def test_after_a_restart_run_all_brings_the_explorers_back(page):
    page.evaluate(f"async () => {{ await {ENDINGS['restart']} }}")
    expect_notice(page, "choose Run → Run All Cells")
    command(page, "notebook:run-all-cells")
    expect_working(page)


def test_a_lost_connection_is_named_until_it_is_back(page):
    page.evaluate(GO_OFFLINE)
    expect_notice(page, "Python can't be reached")
    page.evaluate("async () => { window.offline = false; await kernel.reconnect() }")
    expect_working(page)
    pad = go_to_cell(page, "pad")
    pad.get_by_role("button", name="Clear").click()
    expect(pad).to_contain_text("Draw one character")


# This one comes last, since it leaves no server.
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process")
def test_a_stopped_server_is_named(lab, page):
    lab.press_ctrl_c()
    expect_notice(page, "Run → Run All Cells")
