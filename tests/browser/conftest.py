import os
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tools.lab import NOTEBOOK, PATIENCE, NoBrowser, running_lab, wait_for_kernel

expect.set_options(timeout=60_000)

OPEN = """async ([path, shouldStart]) => {
    const kernelPreference = {shouldStart}
    const panel = await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference})
    await panel.revealed
    panel.content.node.focus()
}"""
CLOSE = f"""async () => {{
    const panel = {NOTEBOOK}
    await panel.sessionContext.shutdown()
    // Closing in the middle of an automatic save opens a dialog, which would keep the focus.
    const lastSave = panel.context.save()
    panel.context.save = async () => {{}}
    await lastSave
    panel.dispose()
}}"""


@pytest.fixture(scope="module")
def lab():
    """JupyterLab in a real browser. Without a browser the test skips, except in CI."""
    with ExitStack() as stack:
        try:
            running = stack.enter_context(running_lab())
        except NoBrowser as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))
        yield running


@pytest.fixture(scope="module")
def window(lab):
    """JupyterLab with no notebook open. It takes seconds to load, so a file's tests share it."""
    with lab.browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{lab.url}lab/workspaces/shared?reset&token={lab.token}")
        page.wait_for_function("window.jupyterapp")
        page.evaluate("async () => { await jupyterapp.restored }")
        yield page


@pytest.fixture(scope="module")
def tab(lab, window):
    """`with tab(name) as page` has that notebook open in the window, with a new kernel."""

    @contextmanager
    def open_in_tab(name, *, kernel=True):
        window.evaluate(OPEN, [f"{lab.folder.name}/{name}", kernel])
        try:
            if kernel:
                wait_for_kernel(window)
            yield window
        finally:
            if lab.server.poll() is None:
                window.evaluate(CLOSE)
                for button in window.locator(".jp-Dialog .jp-mod-accept").all():
                    button.click()  # such as "Kernel Restarting", which would keep the focus

    return open_in_tab
