"""nbval runs the English lessons, and not a copy or a page of notes that lies among them."""

from tools.lessons import LESSONS


def pytest_ignore_collect(collection_path):
    return True if collection_path.suffix == ".ipynb" and collection_path not in LESSONS else None
