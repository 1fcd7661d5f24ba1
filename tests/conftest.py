import functools
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import settings

from helpers import load_dataset, vectorize

RELEASES = {"0.1.0": "010cec0", "0.2.0": "c5d4f40"}

settings.register_profile("course", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("course")


@pytest.fixture(scope="session")
def shared_data():
    """Other people's data, which the project may test on but not ship."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real handwriting is not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def unpacked(shared_data, tmp_path_factory):
    """A folder with the real scans in `train`, and Chinese MNIST in `data`."""
    folder = tmp_path_factory.mktemp("real")
    for name in ("hwdb10-train.zip", "chinese-mnist-writers-1-50.zip"):
        with zipfile.ZipFile(shared_data / name) as archive:
            archive.extractall(folder)
    return folder


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Gives the course folder as it was released, for a version's number."""
    root = Path(__file__).parents[1]
    if not (root / ".git").exists():
        pytest.skip("a download has no Git history to take the released course from")

    @functools.cache
    def folder_of(version):
        command = ["git", "archive", "--format=zip", RELEASES[version]]
        result = subprocess.run(command, cwd=root, capture_output=True)
        assert result.returncode == 0, "The history is incomplete. Run: git fetch --unshallow"
        folder = tmp_path_factory.mktemp("released")
        zipfile.ZipFile(BytesIO(result.stdout)).extractall(folder)
        return folder

    return folder_of


@pytest.fixture(scope="session")
def version_0_1_0(released):
    return released("0.1.0")


@pytest.fixture(scope="session")
def digits():
    """(X, y) for all the built-in digits."""
    dataset = load_dataset("digits")
    return vectorize(dataset.images), dataset.labels
