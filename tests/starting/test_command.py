"""Which folder and lesson `knn-course` opens."""

import io
import re
import shutil
import sys
from pathlib import Path

import pytest

from helpers import language, launch
from helpers.starting.files import course_root
from tests.starting.course import FIRST, HOLDOUT, solve


@pytest.fixture
def opens(root, monkeypatch):
    """Runs the command in a folder, and gives the path of the lesson that it opens."""
    opened = []
    monkeypatch.setattr(
        launch, "open_lab", lambda copy, name, _: opened.append(copy.lessons / name)
    )

    def run(*words, inside="."):
        monkeypatch.chdir(root.parent / inside)
        assert launch.main(words) == 0
        assert opened[-1].is_file()
        return opened[-1].relative_to(root.parent).as_posix()

    return run


@pytest.mark.parametrize("word", ["zh", "ZH", "--zh"])
def test_the_chinese_edition(opens, word):
    assert opens(word) == f"knn-lessons/notebooks/zh/{FIRST}"
    assert opens("mine", word) == f"mine/notebooks/zh/{FIRST}"
    assert not Path("zh").exists()


def test_the_terminal_speaks_the_editions_language(opens, capsys):
    opens("zh")
    assert "你的课程在" in capsys.readouterr().out
    opens()
    assert "Your lessons are in" in capsys.readouterr().out


@pytest.mark.parametrize("words", [["--help"], ["--fresh"], ["--fresh", "99"], ["a", "b"]])
def test_the_usage_and_its_errors_are_chinese_too(root, capsys, words):
    with pytest.raises(SystemExit):
        launch.main(["zh", *words])
    said = "".join(capsys.readouterr())
    assert said.startswith("用法：") and not re.search(r"[a-z]{2} [a-z]{2}|error|options", said)


@pytest.mark.parametrize(("encoding", "says"), [("gbk", "你的课程在"), ("cp1252", "Your lessons")])
def test_the_menus_are_chinese_whatever_the_terminal_can_show(root, monkeypatch, encoding, says):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding=encoding))
    monkeypatch.setattr(launch, "open_lab", lambda _, *rest: print(*rest, flush=True))
    assert launch.main(["zh"]) == 0
    said = sys.stdout.buffer.getvalue().decode(encoding)
    assert says in said and f"zh/{FIRST} zh_CN" in said


def test_a_new_catalog_is_spoken_and_an_edition_opens_without_one(opens, monkeypatch, capsys):
    shutil.copytree(language.LOCALES / "zh", "locale/xx")
    monkeypatch.setattr(language, "LOCALES", Path("locale").resolve())
    assert opens("xx") == f"knn-lessons/notebooks/{FIRST}"  # it has no lessons yet
    assert "你的课程在" in capsys.readouterr().out
    assert opens("zh") == f"knn-lessons/notebooks/zh/{FIRST}"


def test_lessons_that_are_already_in_a_folder_named_zh_still_open(opens):
    lesson = opens("./zh")
    assert opens("zh") == f"knn-lessons/notebooks/zh/{FIRST}"  # while that one is blank
    solve(Path(lesson))
    assert opens("zh") == lesson
    assert opens("mine", "zh") == f"mine/notebooks/zh/{FIRST}"


def test_a_nested_copy_is_passed_over_unless_it_is_in_use(opens, root):
    outer, inner = opens("mine"), opens("mine/knn-lessons")
    assert opens(inside="mine") == outer
    (root.parent / "mine/knn-lessons/data/my-handwriting").mkdir(parents=True)
    assert opens(inside="mine") == inner


def test_a_course_without_its_notebooks_says_so(root):
    (root / "notebooks").rename(root / "my-lessons")
    with pytest.raises(SystemExit, match="git restore notebooks"):
        launch.main([str(root)])


@pytest.mark.parametrize("folder", ["knn-lessons", "我的 course"])
@pytest.mark.parametrize("inside", ["", "notebooks", "notebooks/zh", "docs"])
def test_from_inside_a_copy_that_copy_opens(opens, folder, inside):
    lesson = opens(folder)
    assert opens(inside=f"{folder}/{inside}") == lesson
    assert opens(folder, inside=f"{folder}/{inside}") == lesson  # the same command, after a cd
    assert opens("zh", inside=f"{folder}/{inside}") == f"{folder}/notebooks/zh/{FIRST}"
    assert opens(".", inside=f"{folder}/notebooks") == lesson


def test_in_a_checkout_it_opens_what_start_py_does(opens, root):
    lesson = f"{root.name}/my-lessons/{FIRST}"
    assert opens(inside=root.name) == opens(".", inside=root.name) == lesson
    assert opens(".", inside=f"{root.name}/my-lessons") == lesson


def test_a_copy_that_was_made_in_a_checkout_on_purpose_keeps_opening(opens, root):
    lesson = f"{root.name}/knn-lessons/notebooks/{FIRST}"
    assert opens("knn-lessons", inside=root.name) == lesson
    assert opens(inside=f"{root.name}/knn-lessons") == lesson
    solve(root.parent / lesson)
    assert opens(inside=root.name) == lesson


def test_fresh_opens_that_lesson_and_knows_the_numbers(opens, capsys):
    assert opens("--fresh", "03") == f"knn-lessons/notebooks/{HOLDOUT}"
    with pytest.raises(SystemExit):
        opens("--fresh", "99")
    assert "invalid choice" in capsys.readouterr().err


def test_a_file_in_the_folders_place_is_a_plain_error(root, capsys):
    Path("taken").write_bytes(b"mine")
    assert launch.main(["taken", "--no-launch"]) == 1
    assert "Choose a folder" in capsys.readouterr().err
    assert Path("taken").read_bytes() == b"mine"


def test_output_that_cannot_hold_the_folders_name_is_no_obstacle(opens, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert opens("我的") == f"我的/notebooks/{FIRST}"


def test_an_editable_install_reads_the_checkout_itself():
    assert course_root() == Path(__file__).resolve().parents[2]
