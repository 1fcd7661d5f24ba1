"""Lay a lesson's cells out for someone who reads them and can't run them."""

import base64
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property
from io import BytesIO
from itertools import groupby

import nbformat
from nbformat import NotebookNode
from PIL import Image

from tools.lessons import has_tag
from tools.website.lesson import Lesson, figures_of, is_set_up
from tools.website.markup import code_html, markdown_html
from tools.website.pictures import data_address, webp_address
from tools.website.recording import Recordings
from tools.website.rendering import PARTS

FOLD = "<!-- the answer to a prediction starts here -->"


class LessonHtml:
    def __init__(self, lesson: Lesson, recordings: Recordings) -> None:
        self.lesson, self.recordings = lesson, recordings
        self.download = PARTS.download(lesson.path.name, notebook_address(lesson.notebook))

    def page(self) -> str:
        """All that follows a prediction is folded, since any of it may give the answer away."""
        html = ""
        for block in reversed(list(self.blocks())):
            html = str(PARTS.answer(html)) if block == FOLD else f"{block}\n{html}"
        return html

    def summary(self) -> str:
        figure = self.lesson.key_figure
        if figure is None:
            picture = ""
        elif recording := self.recordings.get(figure.id):
            picture = PARTS.figure(recording.picture, recording.size, recording.sentence)
        else:
            picture = output_html(figures_of(figure)[0])
        question, to_remember = map(markdown_html, [self.lesson.question, self.lesson.to_remember])
        return PARTS.summary(
            self.lesson.title, self.lesson.path.name, question, picture, to_remember
        )

    def blocks(self) -> Iterator[str]:
        for set_up, cells in groupby(self.lesson.cells, is_set_up):
            blocks = (block for cell in cells for block in self.blocks_of(cell))
            yield from [PARTS.set_up("\n".join(blocks))] if set_up else blocks

    def blocks_of(self, cell: NotebookNode) -> Iterator[str]:
        if cell.cell_type == "markdown":
            yield self.prose_html(cell)
            return
        yield code_html(cell.source, "python")
        if cell.id in self.lesson.answer_ids:
            yield FOLD
        if recording := self.recordings.get(cell.id):
            yield PARTS.explorer(recording, cell.id)
        elif has_tag(cell, "answer"):  # its figure is the question, and what it prints the answer
            figures = figures_of(cell)
            yield from map(output_html, figures)
            yield FOLD
            yield from (output_html(output) for output in cell.outputs if output not in figures)
        elif not has_tag(cell, "exercise"):  # whose output only says "Your turn"
            yield from map(output_html, cell.outputs)

    @cached_property
    def notices(self) -> dict[str, str]:
        """The Markdown cells that start a part that needs Python, by id, and what each says."""
        cells, before = self.lesson.cells, self.lesson.prose_before
        ids = [cell.id for cell in cells if has_tag(cell, "needs-python")]
        ids += [before(at).id for at, recording in self.recordings.items() if recording is None]
        notices = dict.fromkeys(ids, PARTS.needs_python(self.download))
        if first := next((cell for cell in cells if has_tag(cell, "exercise")), None):
            notices[before(first.id).id] = PARTS.needs_python(self.download, for_exercises=True)
        return notices

    def prose_html(self, cell: NotebookNode) -> str:
        """A notice stands below the cell's heading, before the cell asks for anything."""
        if cell.id not in self.notices:
            return markdown_html(cell.source)
        _, heading, rest = re.split(r"\A((?:#+ .*)?)", cell.source)
        return "\n".join([markdown_html(heading), self.notices[cell.id], markdown_html(rest)])


def notebook_address(notebook: NotebookNode) -> str:
    """The notebook, not yet run. A link to a file on a disk would show its JSON, not save it."""
    cleared = deepcopy(notebook)
    for cell in cleared.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return data_address(nbformat.writes(cleared).encode(), "application/x-ipynb+json")


def output_html(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        picture = Image.open(BytesIO(base64.b64decode(data["image/png"])))
        return PARTS.figure(webp_address(picture), picture.size, data["text/plain"])
    if "text/markdown" in data:
        return markdown_html(data["text/markdown"])
    return PARTS.printed(output.get("text") or data["text/plain"])
