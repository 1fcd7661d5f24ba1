import pytest

from helpers import launch
from tests.starting.course import make_course


@pytest.fixture
def root(tmp_path, monkeypatch):
    """The installed course. The command is run from the folder around it."""
    course = make_course(tmp_path / "课程 source")
    monkeypatch.setattr(launch, "course_root", lambda: course)
    monkeypatch.chdir(tmp_path)
    return course
