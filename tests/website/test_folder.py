from pathlib import Path

import pytest

from tests.starting.course import files_in
from tools.website import folder as module
from tools.website.folder import RECORD, SIGNATURE, write_site

PAGE = SIGNATURE.encode()
FIRST = {"index.html": PAGE + b"1", "frames/a.js": b"a", "course.zip": b"lesson 1"}
SECOND = {"index.html": PAGE + b"2", "frames/b.js": b"b", "course.zip": b"lesson 2"}


def write(folder, files):
    write_site(folder, {Path(name): content for name, content in files.items()})


def site_in(folder):
    return {name: content for name, content in files_in(folder).items() if name != RECORD.name}


def test_the_old_site_goes_and_other_files_stay(tmp_path):
    write(tmp_path, FIRST)
    (tmp_path / "frames/mine.js").write_bytes(b"mine")
    write(tmp_path, SECOND)
    assert site_in(tmp_path) == SECOND | {"frames/mine.js": b"mine"}


@pytest.mark.parametrize("name", ["course.zip", "index.html"])
def test_a_file_that_was_changed_is_neither_replaced_nor_removed(tmp_path, name):
    write(tmp_path, FIRST)
    edited = FIRST[name] + b"my office hours"
    (tmp_path / name).write_bytes(edited)
    before = files_in(tmp_path)
    with pytest.raises(FileExistsError, match=name):
        write(tmp_path, SECOND)
    assert files_in(tmp_path) == before
    write(tmp_path, {"other.html": PAGE})
    assert site_in(tmp_path) == {"other.html": PAGE, name: edited}


def test_with_no_record_pages_and_equal_files_are_replaced(tmp_path):
    write(tmp_path, FIRST)
    (tmp_path / RECORD).unlink()
    write(tmp_path, FIRST | {"index.html": PAGE + b"2"})
    assert site_in(tmp_path) == FIRST | {"index.html": PAGE + b"2"}


@pytest.mark.parametrize("trouble", [PermissionError, KeyboardInterrupt])
@pytest.mark.parametrize(
    ("owner", "name", "at"),
    [*((module, "write_new", at) for at in range(4)), *((Path, "rename", at) for at in range(8))],
)
def test_a_failure_at_any_step_leaves_the_old_site(tmp_path, monkeypatch, trouble, owner, name, at):
    write(tmp_path, FIRST)
    before, real, calls = files_in(tmp_path), getattr(owner, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == at + 1:
            raise trouble
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)
    with pytest.raises(trouble):
        write(tmp_path, SECOND)
    assert files_in(tmp_path) == before
