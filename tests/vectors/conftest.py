import pytest

from helpers import load_dataset


@pytest.fixture(scope="session")
def scans(unpacked):
    """CASIA's 2,390 real scans of ten characters."""
    return load_dataset(unpacked / "train")
