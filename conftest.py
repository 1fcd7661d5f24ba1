from tools.lessons import LESSONS


def pytest_configure(config):
    """Hand the files to the workers in order, which starts with the slow ones in tests/browser."""
    config.option.loadscopereorder = False


def pytest_ignore_collect(collection_path):
    """nbval runs the English lessons, and not a copy or a page of notes that lies among them."""
    return True if collection_path.suffix == ".ipynb" and collection_path not in LESSONS else None
