import os
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from nbval import plugin

from helpers import set_language
from helpers.starting.files import contents
from tools.lessons import NOTEBOOKS, QUIET, ROOT


def pytest_configure(config):
    """Hand the files to the workers in order, which starts with the slow ones in tests/browser."""
    config.option.loadscopereorder = False


def pytest_ignore_collect(collection_path):
    """nbval runs every edition's lessons, but not a copy or a page of notes among them."""
    is_lesson = collection_path in (NOTEBOOKS / name for name in contents(ROOT))
    return True if collection_path.suffix == ".ipynb" and not is_lesson else None


def pytest_runtest_teardown():
    """A lesson of another edition sets its language for the whole process."""
    set_language("en")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval starts each lesson in an empty folder, which takes whatever the lesson saves."""
    start = plugin.RunningKernel

    def start_elsewhere(name, cwd, **options):
        folder = TemporaryDirectory(ignore_cleanup_errors=True)
        item.config.add_cleanup(folder.cleanup)
        with mock.patch.dict(os.environ, QUIET):
            return start(name, cwd=folder.name, **options)

    with mock.patch.object(plugin, "RunningKernel", start_elsewhere):
        return (yield)
