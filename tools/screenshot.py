"""Take each README's picture: lesson 03's explorer, live in JupyterLab.

The browser needs a font for each language.
"""

from pathlib import PurePosixPath

from tools.editions import EDITIONS
from tools.lab import command, go_to_cell, running_lab
from tools.lessons import ROOT


def main() -> None:
    with running_lab() as lab:
        for edition in EDITIONS:
            name = ".".join(filter(None, ["explorer", edition.folder, "png"]))
            with lab.open(str(PurePosixPath(edition.folder, "03_holdout.ipynb"))) as page:
                page.set_viewport_size({"width": 1500, "height": 900})
                command(page, "notebook:run-all-cells")
                explorer = go_to_cell(page, "explorer").locator(".widget-vbox")
                explorer.locator("img").wait_for()
                explorer.screenshot(path=ROOT / "docs" / "images" / name)


if __name__ == "__main__":
    main()
