"""Run a lesson's code in this process, so that its variables and explorers can be examined."""

import ast
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from helpers.explorers.explorer import Explorer
from helpers.plots.picture import Picture
from tools.lessons import has_tag, read_cells


@dataclass
class Run:
    """A lesson's variables, and what each cell's last line gave, by cell id."""

    variables: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    shown: dict[str, Any] = field(default_factory=dict)

    @property
    def explorers(self) -> list[Explorer]:
        return [value for value in self.shown.values() if isinstance(value, Explorer)]

    def execute(self, source: str) -> Any:
        """Run code as a cell, and return the value of its last line."""
        module = ast.parse(source)
        last = module.body[-1]
        if not isinstance(last, ast.Expr):
            return exec(source, self.variables)
        module.body.pop()
        exec(compile(module, "<cell>", "exec"), self.variables)
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.variables)


def run_lesson(path: Path, **parameters: object) -> Run:
    return run_cells(read_cells(path), **parameters)


def run_cells(cells: list[NotebookNode], **parameters: object) -> Run:
    """Run every cell and draw every figure. `parameters` replace those that the lesson sets."""
    run = Run()
    for cell in cells:
        if cell.cell_type == "code":
            run.shown[cell.id] = value = run.execute(cell.source)
            if isinstance(value, Picture):
                value.canvas.draw()
            if has_tag(cell, "parameters"):
                run.variables.update(parameters)
    return run
