"""Data flows one way through helpers/, and the algorithms stand on their own."""

import ast
import subprocess
import sys
from pathlib import Path

import helpers

STAGES = [
    {"errors", "labels", "checks", "metrics", "progress", "language", "text", "starting"},
    {"images"},
    {"data"},
    {"vectors"},
    {"models", "splits"},
    {"evaluation"},
    {"loading"},
    {"plots"},
    {"explorers", "exercises"},
]
STAGE_OF = {name: stage for stage, names in enumerate(STAGES) for name in names}
SAVING = ("report.py", "helpers.plots.report_page")  # a report draws itself only when it is saved


def test_a_module_imports_only_from_its_left():
    package = Path(helpers.__file__).parent
    for path in package.glob("*/**/*.py"):
        stage = STAGE_OF[path.relative_to(package).parts[0]]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("helpers"):
                is_left = STAGE_OF[node.module.split(".")[1]] <= stage
                assert is_left or (path.name, node.module) == SAVING, f"{path}: {node.module}"


def test_the_algorithms_load_no_plotting_widgets_or_scikit_learn():
    code = "import sys, helpers; helpers.load_dataset(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "numpy" in loaded
    assert loaded.isdisjoint({"matplotlib", "ipywidgets", "sklearn", "scipy", "pandas"})
