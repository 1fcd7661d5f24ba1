"""Run a notebook in a kernel, and keep the outputs that can be read without one."""

import os
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode

from helpers.explorers.explorer import WIDGET_VIEW
from tools.lessons import QUIET


def fill_in_outputs(notebook: NotebookNode, name: str) -> None:
    """A cell that fails or warns stops the program."""
    metadata = dict(notebook.metadata)
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    with TemporaryDirectory() as folder:  # for what the lesson saves
        client.execute(cwd=folder, env=os.environ | QUIET)
    notebook.metadata = metadata  # without the widgets' state, or this Python's version
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"{name}, cell {cell.id} wrote a warning:\n{output.text}")
            # Without a kernel a widget shows "model not found". Without it, its picture shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)
