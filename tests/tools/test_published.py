"""Only what was published is handed out, and nothing with someone's work in it is published."""

import argparse

import pytest
from nbformat import v4

from helpers.starting.files import write_new
from tests.starting.course import HOLDOUT, commit_all, edit, files_in, make_course, solve
from tools import export_command
from tools.export_homework import export_homework
from tools.export_html import export_html
from tools.refresh import check_not_worked_in

each_export = pytest.mark.parametrize("export", [export_homework, export_html])
ERROR = v4.new_output("error", ename="DataError", evalue="", traceback=["C:/Users/private"])
CHANGES = {
    "an answer": solve,
    "a traceback": lambda path: edit(path, lambda lesson: lesson.cells[2].outputs.append(ERROR)),
    "widget state": lambda path: edit(path, lambda lesson: lesson.metadata.update(mine="private")),
    "a conflict": lambda path: path.write_bytes(b"<<<<<<< HEAD"),
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(export_command, "ROOT", make_course(tmp_path / "course"))
    return tmp_path / "course"


def exported(export, root, name):
    export_command.run_export(argparse.ArgumentParser(), export, root / name, [])
    return files_in(root / name)


@each_export
def test_copies_and_notes_among_the_lessons_are_not_lessons(root, export):
    clean = exported(export, root, "before")
    lesson = (root / "notebooks" / HOLDOUT).read_bytes()
    for name in ("03_holdout-Copy1", "03_holdout_homework", "zh/03_holdout (1)"):
        write_new(root / "notebooks" / f"{name}.ipynb", lesson)
    write_new(root / "notebooks" / "04_notes.ipynb", v4.writes(v4.new_notebook()).encode())
    assert exported(export, root, "after") == clean


@each_export
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_lesson_is_exported_as_git_has_it_and_named(root, export, change, capsys):
    commit_all(root)
    clean = exported(export, root, "before")
    CHANGES[change](root / "notebooks" / HOLDOUT)
    assert exported(export, root, "after") == clean
    assert capsys.readouterr().out.endswith(f"without the changes made since:\n  {HOLDOUT}\n")


@each_export
@pytest.mark.parametrize("committed", [False, True])
def test_if_only_the_worked_lesson_is_left_nothing_is_exported(root, export, committed):
    solve(root / "notebooks" / HOLDOUT)
    if committed:
        commit_all(root)
    with pytest.raises(SystemExit, match=f"{HOLDOUT} is not as it was published"):
        exported(export, root, "out")
    assert not (root / "out").exists()


def cell(tag, source="", shown=""):
    output = v4.new_output("execute_result", {"text/plain": shown})
    return v4.new_code_cell(source, metadata={"tags": [tag]}, outputs=[output])


@pytest.mark.parametrize(
    ("worked", "cause"),
    [
        (cell("exercise", "exercises.check_sum(total)", "✓ Correct."), "holds an answer"),
        (cell("scratch", "exercises.check_sum(3)", "✗ Not yet."), "holds an answer"),
        (cell("parameters", 'DATA = r"C:\\mine"'), "sets DATA"),
        (cell("parameters", 'DATA = data_folder() / "class"'), "sets DATA"),
        (cell("parameters", 'DATA = "digits"\nTEST_DATA = "../data/test"'), "sets TEST_DATA"),
    ],
)
def test_refresh_publishes_no_answer_and_nobodys_data(worked, cause):
    with pytest.raises(SystemExit, match=cause):
        check_not_worked_in(worked, "here")
