"""Present a lesson in the browser."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tools.lab import command
from tools.lessons import read_cells


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def steps(path):
    """The cells that a deck shows, one for each key press."""
    return [cell for cell in read_cells(path) if slide_type(cell) != "skip"]


@contextmanager
def presenting(page):
    page.locator("[title='Toggle Deck']:visible").first.click()
    expect(page.locator(".jp-Deck .jp-InputPrompt").first).to_have_css("display", "none")
    try:
        yield
    finally:  # JupyterLab remembers that it was presenting, so wait until it has forgotten
        with page.expect_response(re.compile("settings/.*jupyterlab-deck")):
            command(page, "deck:stop")


def count_explorers(path):
    return sum(bool(re.search(r"^explore_", cell.source, re.M)) for cell in steps(path))


def run_all(page, path):
    command(page, "notebook:run-all-cells")
    expect(page.locator("img.widget-image[src^='blob:']")).to_have_count(count_explorers(path))


def expect_step(page, cell_id):
    last_shown = page.locator(".jp-deck-mod-visible").last
    expect(last_shown).to_have_attribute("data-jpf-cell-id", cell_id)
