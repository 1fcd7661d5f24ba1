import os
from tempfile import TemporaryDirectory
from unittest import mock

import pytest
from nbval import plugin

from tools.lessons import LESSONS, QUIET


def pytest_configure(config):
    """Hand the files to the workers in order, which starts with the slow ones in tests/browser."""
    config.option.loadscopereorder = False


def pytest_ignore_collect(collection_path):
    """nbval runs the English lessons, and not a copy or a page of notes that lies among them."""
    return True if collection_path.suffix == ".ipynb" and collection_path not in LESSONS else None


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
