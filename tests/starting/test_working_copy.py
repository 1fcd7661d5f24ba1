"""Work survives every start and update, in a checkout and in a folder of the student's own."""

import shutil
import subprocess

import pytest
from nbformat import v4

from helpers import launch
from helpers.starting.files import course_files, write_new
from helpers.starting.fingerprints import changed_lessons
from tests.starting.course import (
    FIRST,
    HOLDOUT,
    LESSONS,
    PAGES,
    commit_all,
    edit,
    files_in,
    git,
    release,
    solve,
)
from tools.lessons import NOTEBOOKS, ROOT, publish, read_notebook


def start(folder, *options):
    return launch.main([str(folder), "--no-launch", *options])


@pytest.fixture(params=["my-lessons", "notebooks"])
def lessons(request, root):
    """The student's lessons after a first start, by start.py or by knn-course."""
    folder = root if request.param == "my-lessons" else root.parent / "我的 lessons"
    assert start(folder) == 0
    return folder / request.param


def is_current(lessons, root, name):
    return (lessons / name).read_bytes() == (root / "notebooks" / name).read_bytes()


def test_a_folder_of_ones_own_gets_the_course_and_nothing_else(root):
    write_new(root / "notebooks/03_holdout-Copy1.ipynb", b"someone's work")
    start("mine")
    wanted = [*PAGES, *(f"notebooks/{name}" for name in LESSONS)]
    assert files_in(root.parent / "mine") == {name: (root / name).read_bytes() for name in wanted}


def test_a_checkout_gains_only_the_working_copy(root):
    before = files_in(root)
    start(root)
    copies = {f"my-lessons/{name}": before[f"notebooks/{name}"] for name in LESSONS}
    assert files_in(root) == before | copies


def test_git_ignores_the_working_copy():
    assert "/my-lessons/" in (ROOT / ".gitignore").read_text(encoding="utf-8").split()


def only_run(notebook):
    notebook.cells[2].outputs = [v4.new_output("stream", text="Your turn.")]
    notebook.cells[2].metadata.scrolled = True
    notebook.cells.append(v4.new_code_cell())  # Shift+Enter on the last cell
    notebook.metadata.language_info = {"name": "python", "version": "3.13.1"}


WORK = {
    "an answer": lambda notebook: notebook.cells[2].update(source="answer = 1"),
    "a note": lambda notebook: notebook.cells.append(v4.new_markdown_cell("Ask about this")),
    "a deleted cell": lambda notebook: notebook.cells.pop(0),
    "a moved cell": lambda notebook: notebook.cells.reverse(),
    "a slide break": lambda notebook: notebook.cells[2].metadata.update(slideshow={"a": "slide"}),
}


@pytest.mark.parametrize("work", WORK)
def test_an_update_renews_the_untouched_and_keeps_and_names_the_rest(lessons, root, work, capsys):
    worked = edit(lessons / HOLDOUT, WORK[work])
    edit(lessons / FIRST, only_run)
    for edition in ("second", "third"):
        release(root, edition)
        capsys.readouterr()
        start(lessons.parent)
        assert (lessons / HOLDOUT).read_bytes() == worked
        assert all(is_current(lessons, root, name) for name in LESSONS if name != HOLDOUT)
        named = capsys.readouterr().out.partition("Kept with your work")[2].splitlines()[1:]
        assert named == [f"  {(lessons / HOLDOUT).relative_to(lessons.parent)}"]


def test_without_an_update_a_start_changes_nothing(lessons):
    edit(lessons / FIRST, only_run)
    solve(lessons / HOLDOUT)
    before = files_in(lessons.parent)
    start(lessons.parent)
    assert files_in(lessons.parent) == before


def test_pages_are_renewed_but_never_someones_own(root):
    folder = root.parent / "mine"
    write_new(folder / "README.zh.md", b"my own project")
    start(folder)
    release(root, "second")
    start(folder)
    assert (folder / "README.zh.md").read_bytes() == b"my own project"
    assert (folder / "docs/images/a.png").read_bytes().endswith(b"second edition")


@pytest.mark.parametrize("content", [b"", b"\xff\xfe<<<<<<< HEAD", b"[]", b'{"cells": [1]}'])
def test_a_damaged_lesson_is_kept_for_repair(lessons, content):
    (lessons / HOLDOUT).write_bytes(content)
    assert start(lessons.parent) == 0
    assert (lessons / HOLDOUT).read_bytes() == content


def test_a_lost_record_costs_no_work(lessons, root):
    worked = solve(lessons / HOLDOUT)
    (lessons / ".fingerprints").write_bytes(b"\xff\x00")
    release(root, "second")
    assert start(lessons.parent) == 0
    assert (lessons / HOLDOUT).read_bytes() == worked


def test_a_fresh_lesson_comes_back_and_every_attempt_stays(lessons, root):
    attempts = {}
    for number in (1, 2):
        attempts[f"03_holdout-mine-{number}.ipynb"] = solve(lessons / "zh" / HOLDOUT, str(number))
        start(lessons.parent, "zh", "--fresh", "3")
    start(lessons.parent, "zh", "--fresh", "03")  # with no work to put aside
    assert is_current(lessons, root, f"zh/{HOLDOUT}")
    assert {n: c for n, c in files_in(lessons / "zh").items() if "mine" in n} == attempts


def test_a_deleted_lesson_comes_back(lessons, root):
    (lessons / HOLDOUT).unlink()
    start(lessons.parent)
    assert is_current(lessons, root, HOLDOUT)


def test_work_in_the_courses_own_notebooks_is_carried_over_and_outlives_git_restore(root):
    commit_all(root)
    worked = {HOLDOUT: solve(root / "notebooks" / HOLDOUT), "zh/作业.ipynb": b"homework"}
    write_new(root / "notebooks/zh/作业.ipynb", b"homework")
    start(root)
    git(root, "restore", "notebooks")
    release(root, "second")
    start(root)
    assert worked.items() <= files_in(root / "my-lessons").items()


def test_work_done_in_both_places_is_kept_side_by_side_once(root):
    start(root)
    mine, other = solve(root / "my-lessons" / HOLDOUT), solve(root / "notebooks" / HOLDOUT, "7")
    start(root)
    start(root)
    holdouts = {n: c for n, c in files_in(root / "my-lessons").items() if n.startswith("03")}
    assert holdouts == {HOLDOUT: mine, "03_holdout-mine-1.ipynb": other}


def test_work_that_git_stash_pop_left_in_conflict_is_carried_over_readable(root):
    commit_all(root)
    worked = solve(root / "notebooks" / HOLDOUT)
    git(root, "stash")
    lesson = read_notebook(root / "notebooks" / HOLDOUT)
    lesson.cells[2].source = "other = ..."
    publish(lesson, root / "notebooks" / HOLDOUT, root)
    git(root, "commit", "-am", "Update")
    with pytest.raises(subprocess.CalledProcessError):
        git(root, "stash", "pop")
    start(root)
    assert (root / "my-lessons" / HOLDOUT).read_bytes() == worked
    git(root, "checkout", "HEAD", "--", f"notebooks/{HOLDOUT}")  # as the terminal advises
    assert changed_lessons(root) == []


def test_a_fresh_lesson_is_never_a_worked_original(root, capsys):
    fresh = (root / "notebooks" / HOLDOUT).read_bytes()
    commit_all(root)
    worked = solve(root / "notebooks" / HOLDOUT)
    (root / ".git").rename(root / "not-git")
    assert start(root, "--fresh", "03") == 1
    assert "new download" in capsys.readouterr().err
    assert (root / "my-lessons" / HOLDOUT).read_bytes() == worked
    (root / "not-git").rename(root / ".git")
    assert start(root, "--fresh", "03") == 0
    assert (root / "my-lessons" / HOLDOUT).read_bytes() == fresh


def test_a_lesson_that_cannot_be_had_is_named(root, capsys):
    (root / "notebooks" / HOLDOUT).unlink()
    assert start(root) == 0
    assert capsys.readouterr().out.partition("Missing")[2].endswith(f"{HOLDOUT}\n")


def test_windows_line_endings_are_no_change(root):
    lesson = root / "notebooks" / HOLDOUT
    lesson.write_bytes(lesson.read_bytes().replace(b"\n", b"\r\n"))
    assert changed_lessons(root) == []


def test_a_failed_write_leaves_no_stub_to_be_kept(tmp_path):
    with pytest.raises(TypeError):
        write_new(tmp_path / "lesson", None)
    assert files_in(tmp_path) == {}


def test_the_lessons_are_as_published():
    assert changed_lessons(ROOT) == [], "run python -m tools.refresh, or git restore notebooks"


def test_the_lessons_of_0_1_0_renamed_as_the_changelog_says(version_0_1_0, tmp_path):
    for name in ("notebooks", "helpers"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "start.py", tmp_path)
    lessons = shutil.copytree(version_0_1_0 / "notebooks", tmp_path / "my-lessons")
    worked = solve(lessons / "zh" / HOLDOUT)
    start(tmp_path)
    assert (lessons / "zh" / HOLDOUT).read_bytes() == worked
    assert (lessons / HOLDOUT).read_bytes() == (NOTEBOOKS / HOLDOUT).read_bytes()


def test_a_folder_that_0_1_0_filled_is_renewed_around_the_work(version_0_1_0, tmp_path):
    ignore = shutil.ignore_patterns("start.py", "helpers", "tests", "tools")
    folder = shutil.copytree(version_0_1_0, tmp_path / "knn-lessons", ignore=ignore)
    worked = solve(folder / "notebooks" / HOLDOUT)
    write_new(folder / "data/my-handwriting/七/0001.png", b"a drawing")
    start(folder)
    now = files_in(folder)
    assert now["data/my-handwriting/七/0001.png"] == b"a drawing"
    assert now[f"notebooks/{HOLDOUT}"] == worked
    stale = [name for name in course_files(ROOT)[1:] if now[name] != (ROOT / name).read_bytes()]
    assert stale == [f"notebooks/{HOLDOUT}"]
