"""A small stand-in for the course, and what people do to it."""

import subprocess

from nbformat import v4

from helpers.starting.files import write_new
from tools.lessons import publish, read_notebook, write_notebook

FIRST, HOLDOUT = "00_start_here.ipynb", "03_holdout.ipynb"
LESSONS = [FIRST, HOLDOUT, f"zh/{FIRST}", f"zh/{HOLDOUT}"]
PAGES = ["README.zh.md", "docs/images/a.png"]
STRAYS = [
    "notebooks/.ipynb_checkpoints/00_start_here-checkpoint.ipynb",
    "notebooks/zh/text/00.md",
    "data/mine/a/1.png",
    "docs/images/.DS_Store",
    "helpers/launch.py",
    "start.py",
]


def make_course(root):
    write_new(root / "notebooks/contents.json", b"{}")
    for name in PAGES + STRAYS:
        write_new(root / name, name.encode())
    release(root, "first")
    return root


def release(root, edition):
    """Publish another edition of every lesson and page."""
    for name in LESSONS:
        title = v4.new_markdown_cell(f"# {name}, {edition} edition")
        exercise = v4.new_code_cell("answer = ...", metadata={"tags": ["exercise"]})
        cells = [title, v4.new_markdown_cell("### 1. Say"), exercise]
        publish(v4.new_notebook(cells=cells), root / "notebooks" / name, root)
    for name in PAGES:
        (root / name).write_text(f"{name}, {edition} edition", encoding="utf-8")


def edit(path, change):
    notebook = read_notebook(path)
    change(notebook)
    write_notebook(notebook, path)
    return path.read_bytes()


def solve(path, answer="42"):
    def change(notebook):
        cell = next(cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", []))
        cell.source = cell.source.replace("...", answer) + f"  # {answer}"

    return edit(path, change)


def git(root, *arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.check_output(["git", *who, *arguments], cwd=root, text=True)


def commit_all(root):
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Publish"]):
        git(root, *arguments)


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".fingerprints")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
