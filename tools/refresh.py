"""Run the lessons, publish them with their outputs, and rebuild their other editions."""

import ast
import re
import time
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.data.readers.sources import BUILT_IN
from helpers.starting.fingerprints import STYLE_KEY
from tools.lessons import chosen_lessons, has_tag, publish, read_notebook
from tools.outputs import fill_in_outputs
from tools.slide_style import SLIDE_STYLE
from tools.translate import translate

METADATA = {
    STYLE_KEY: SLIDE_STYLE,
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """Run one lesson and publish it. If a cell fails or warns, the file stays as it was."""
    notebook = read_notebook(path)
    fill_in_outputs(notebook, path.name)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        check_not_worked_in(cell, f"{path.name}, cell {cell.id}")
    publish(notebook, path)


def check_not_worked_in(cell: NotebookNode, place: str) -> None:
    """What is published goes to every student, so it holds no answer and nobody's own data."""
    hands_in = cell.cell_type == "code" and re.search(r"exercises\.check_\w+\([^)]", cell.source)
    if hands_in and "Your turn." not in str(cell.outputs):
        raise SystemExit(f"{place} holds an answer. Put the `...` back.")
    for line in ast.parse(cell.source).body if has_tag(cell, "parameters") else []:
        name, _, value = ast.unparse(line).partition(" = ")
        if name.endswith("DATA") and value not in map(repr, [*BUILT_IN, None]):
            raise SystemExit(f"{place} sets {name} to {value}. Set it back to built-in data.")


def main() -> None:
    lessons = chosen_lessons(__doc__)
    for path in lessons:
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s")
    if problems := translate(lessons):
        raise SystemExit("\n\n".join(problems))


if __name__ == "__main__":
    main()
