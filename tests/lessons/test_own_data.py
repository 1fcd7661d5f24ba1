import numpy as np
import pytest
from PIL import Image

from helpers import load_dataset
from tests.lessons.running import WITH_DATA, check_run, check_verdicts_ignore_the_data, name_of
from tools.lesson_runner import run_lesson

# A glyph that no font has is a UserWarning.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

AWKWARD_NAMES = ["一", r"$\oops{$", "<b>bold", "_a rather long name for a class"]


@pytest.fixture(scope="module")
def small_folder(tmp_path_factory):
    """Fifty images in uneven classes with awkward names: too few to leave any aside."""
    folder = tmp_path_factory.mktemp("own") / "我的 handwriting"
    digits = load_dataset("digits")
    for digit, count in enumerate([17, 14, 12, 7]):
        (folder / str(digit)).mkdir(parents=True)
        for row in np.flatnonzero(digits.labels == str(digit))[:count]:
            Image.fromarray(digits.images[row]).save(folder / str(digit) / f"{row}.png")
    names = "".join(f"{digit} {name}\n" for digit, name in enumerate(AWKWARD_NAMES))
    (folder / "names.txt").write_text(names, encoding="utf-8")
    return folder


@pytest.mark.parametrize("path", WITH_DATA, ids=name_of)
def test_lesson_runs_on_a_small_folder(path, small_folder):
    run = run_lesson(path, DATA=str(small_folder))
    check_run(path, run)
    check_verdicts_ignore_the_data(path, run)


@pytest.mark.parametrize("source", ["train", "data"], ids=["scans", "chinese_mnist"])
@pytest.mark.parametrize("path", WITH_DATA, ids=name_of)
def test_lesson_runs_on_real_handwriting(path, source, unpacked):
    check_run(path, run_lesson(path, DATA=str(unpacked / source)))
