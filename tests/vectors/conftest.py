import zipfile

import pytest

from helpers.loading.load import load_dataset


@pytest.fixture(scope="session")
def scans(shared_data, tmp_path_factory):
    """CASIA's 2,390 real scans of ten characters."""
    folder = tmp_path_factory.mktemp("hwdb")
    with zipfile.ZipFile(shared_data / "hwdb10-train.zip") as archive:
        archive.extractall(folder)
    return load_dataset(folder / "train")
