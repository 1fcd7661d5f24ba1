"""A published lesson, and the parts of it that the site treats in their own way."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from nbformat import NotebookNode

from tools.editions import Edition, lesson_title
from tools.lessons import has_tag

PREDICTION = "**Predict first"


@dataclass(frozen=True)
class Lesson:
    path: Path
    edition: Edition
    notebook: NotebookNode
    english: list[NotebookNode]  # its English cells. Rules read these, so that editions agree

    @property
    def cells(self) -> list[NotebookNode]:
        return self.notebook.cells

    @property
    def title(self) -> str:
        return lesson_title(self.cells)

    @property
    def question(self) -> str:
        """The first paragraph in bold type, as Markdown."""
        found = re.search(r"(?m)^\*\*(.+)\*\*$", self.cells[0].source)
        return found[1] if found else ""

    @property
    def to_remember(self) -> str:
        """The last cell, without the paragraph that leads on to the next lesson."""
        return self.cells[-1].source.rpartition("\n\n")[0]

    def prose_before(self, cell_id: str) -> NotebookNode:
        """The nearest Markdown cell above, in English. For an explorer, that is its questions."""
        above = takewhile(lambda cell: cell.id != cell_id, self.english)
        return [cell for cell in above if cell.cell_type == "markdown"][-1]

    @cached_property
    def answer_ids(self) -> list[str]:
        """The cells whose output answers a prediction: the first output after each."""
        ids, is_asked = [], False
        for cell in self.english:
            is_asked |= PREDICTION in cell.source
            if is_asked and cell.get("outputs") and not is_set_up(cell):
                ids.append(cell.id)
                is_asked = False
        return ids

    @property
    def key_figure(self) -> NotebookNode | None:
        """The cell so tagged, or else the first with a figure from the prediction's answer on."""
        ids = [cell.id for cell in self.cells]
        start = ids.index(self.answer_ids[0]) if self.answer_ids else 0
        tagged = [cell for cell in self.cells if has_tag(cell, "key-figure")]
        return next(filter(figures_of, tagged + self.cells[start:]), None)


def is_set_up(cell: NotebookNode) -> bool:
    """What the slides skip, and what is only about running a notebook."""
    return cell.metadata.get("slideshow", {}).get("slide_type") == "skip" or has_tag(cell, "set-up")


def figures_of(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]
