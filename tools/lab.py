"""Drive a real JupyterLab in a headless browser, for the tests and the benchmark."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Locator, Page, Playwright, sync_playwright

from helpers.starting.files import MY_LESSONS
from tools.lessons import NOTEBOOKS

PATIENCE = 180  # seconds, for a busy machine
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
# An emulated GPU slows the tests. Sliders are timed with it, since students have one.
NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")
SETTINGS = {"LabApp": {"open_browser": False, "expose_app_in_browser": True}}


class NoBrowser(Exception):
    """No Chromium, Chrome or Edge is installed."""


class Lab:
    """The course's own launcher on a scratch checkout, and a browser to look at it."""

    def __init__(self, scratch: Path, browser: Browser) -> None:
        self.course, self.home, self.browser = scratch / "course", scratch / "jupyter", browser
        self.folder = self.course / MY_LESSONS
        shutil.copytree(NOTEBOOKS, self.course / NOTEBOOKS.name)
        (self.course / "helpers").mkdir()
        (self.course / "start.py").touch()
        self.home.mkdir()
        (self.home / "jupyter_lab_config.json").write_text(json.dumps(SETTINGS), encoding="utf-8")

    def start(self, *arguments: str) -> None:
        """The arguments are the launcher's, such as "zh"."""
        private = {f"JUPYTER_{part}_DIR": str(self.home) for part in ("CONFIG", "DATA", "RUNTIME")}
        self.server = subprocess.Popen(
            [sys.executable, "-m", "helpers.launch", self.course, *arguments],
            env=os.environ | private,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        address = wait_for_server(self.home, self.server)
        self.url, self.token = address["url"], address["token"]

    def stop(self) -> None:
        self.server.terminate()
        self.server.wait()
        for address in self.home.glob("jpserver-*.json"):  # on Windows it gets no time to tidy up
            address.unlink()

    def press_ctrl_c(self) -> None:
        self.server.send_signal(signal.SIGINT)
        self.server.wait(PATIENCE)

    @contextmanager
    def open(self, name: str) -> Iterator[Page]:
        """A 1280 x 720 window on one notebook, with its kernel ready."""
        page = self.browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(PATIENCE * 1000)
        try:
            page.goto(f"{self.url}lab/tree/{MY_LESSONS}/{name}?reset&token={self.token}")
            wait_for_kernel(page)
            yield page
            if self.server.poll() is None:
                page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        finally:
            page.close()


def wait_for_kernel(page: Page) -> None:
    kernel = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")


def command(page: Page, name: str) -> None:
    """Run a JupyterLab command, such as "notebook:run-all-cells", and wait for it to end."""
    page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)


def go_to_cell(page: Page, cell_id: str) -> Locator:
    """Scroll to a cell and select it."""
    page.evaluate(
        f"""async id => {{
            const notebook = {NOTEBOOK}.content
            notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id)
            await notebook.scrollToItem(notebook.activeCellIndex, "start")
        }}""",
        cell_id,
    )
    return page.locator(".jp-Notebook .jp-Cell.jp-mod-active")


def launch_browser(playwright: Playwright, flags: Sequence[str] = NO_GPU) -> Browser:
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return playwright.chromium.launch(executable_path=path, args=flags)
    for channel in ("chrome", "msedge"):
        with suppress(Error):
            return playwright.chromium.launch(channel=channel, args=flags)
    raise NoBrowser("no Chromium, Chrome or Edge was found")


@contextmanager
def running_lab(flags: Sequence[str] = NO_GPU, arguments: Sequence[str] = ()) -> Iterator[Lab]:
    with (
        sync_playwright() as playwright,
        launch_browser(playwright, flags) as browser,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        lab = Lab(Path(scratch), browser)
        try:
            lab.start(*arguments)
            yield lab
        finally:
            lab.stop()


def wait_for_server(home: Path, server: subprocess.Popen) -> dict[str, str]:
    """The address that the server writes down when it is ready, be it JupyterLab or Notebook."""
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(StopIteration, json.JSONDecodeError):
            return json.loads(next(home.glob("*server-*.json")).read_text(encoding="utf-8"))
        time.sleep(0.05)
    raise RuntimeError("Jupyter did not start. Run `jupyter lab` to see why.")
