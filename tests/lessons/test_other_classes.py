"""The lessons on many classes, on uneven ones and on too little data."""

from functools import cache

import numpy as np
import pytest
from PIL import Image

from helpers import DataError, load_dataset
from helpers.loading.lesson import load_for_lesson, load_for_report, load_with_test_set
from tests.lessons.running import WITH_DATA, check_run, name_of
from tools.lesson_runner import run_lesson
from tools.lessons import LESSONS

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

# Lesson 08's studies are slow, and on small data they always run on the built-in digits.
QUICK = [path for path in WITH_DATA if not path.name.startswith("08")]
HUNDRED = (5,) * 90 + (6,) * 10


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Makes class folders 00, 01, … of these sizes. Each holds the digit that ends its name."""
    digits = load_dataset("digits")

    @cache
    def make(*sizes, skip=0):
        root = tmp_path_factory.mktemp("classes")
        for number, size in enumerate(sizes):
            first = 500 * (number % 10) + 20 * (number // 10) + skip
            (root / f"{number:02}").mkdir()
            for row in range(first, first + size):
                Image.fromarray(digits.images[row]).save(root / f"{number:02}" / f"{row}.png")
        return str(root)

    return make


def classes_of(dataset):
    return np.unique(dataset.labels).tolist()


def test_of_many_classes_the_ten_largest_are_taken_and_named(folder, capsys):
    assert classes_of(load_for_lesson(folder(*HUNDRED))) == [str(n) for n in range(90, 100)]
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("100 classes", "'90'", "'99'", "set CLASSES"))


def test_listed_classes_are_all_used_however_many(folder, capsys):
    wanted = [f"{number:02}" for number in range(12)]
    assert classes_of(load_for_lesson(folder(*HUNDRED), wanted)) == wanted
    assert "With 12 classes" in capsys.readouterr().out


def test_ten_even_classes_need_no_remark(capsys):
    assert len(load_for_lesson("digits")) == 5000
    assert capsys.readouterr().out == ""


def test_uneven_classes_stay_and_are_remarked_on(folder, capsys):
    assert len(load_for_lesson(folder(3, 239, 8, 4, 1))) == 255
    printed = capsys.readouterr().out
    assert "“01” would score 0.937" in printed
    assert "may hold no image" in printed
    assert "both learned and tested: '04'" in printed


def test_a_report_on_uneven_classes_is_told_what_guessing_scores(folder, capsys):
    load_for_report(folder(3, 239, 8, 4, 1))
    assert "“01” would score 0.937" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("sizes", "found"),
    [
        ((15, 14), "15, 14"),
        ((60,), "only one class"),
        ((60, 4, 4), "60, 4, 4"),
        ((2,) * 100, "100 classes"),
    ],
)
def test_too_little_data_is_refused_with_what_is_needed(folder, sizes, found, capsys):
    with pytest.raises(DataError, match=f"at least 30 images.*at least 5 images.*{found}"):
        load_for_lesson(folder(*sizes))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("path", WITH_DATA, ids=name_of)
def test_each_lesson_refuses_one_class_as_it_loads(path, folder):
    with pytest.raises(DataError, match="(This lesson|A report) needs at least"):
        run_lesson(path, DATA=folder(15, 15), CLASSES=["00"])


def test_the_test_set_follows_the_classes_in_use(folder):
    many, fewer = folder(*HUNDRED), folder(*[1] * 95, skip=10)
    assert classes_of(load_with_test_set(many, None, fewer)[1]) == ["90", "91", "92", "93", "94"]
    with pytest.raises(DataError, match="none of the classes in use: '90'"):
        load_with_test_set(many, None, folder(15, 15))


def test_lesson_07_tests_on_the_listed_classes_and_claims_no_certainty(folder, capsys):
    data, test_data = folder(15, 15, 15), folder(5, 5, 5, skip=20)
    run = run_lesson(LESSONS[7], DATA=data, TEST_DATA=test_data, CLASSES=["00", "01"])
    assert run.variables["parts"].y_test.tolist() == ["00"] * 5 + ["01"] * 5
    assert "on 10 test images (no mistakes, but" in capsys.readouterr().out


@pytest.mark.parametrize("path", QUICK, ids=name_of)
def test_lesson_runs_on_the_least_that_it_accepts_and_a_class_of_one(path, folder):
    check_run(path, run_lesson(path, DATA=folder(1, 1, 1, 15, 1, 15), CLASSES=["03", "04", "05"]))


def test_lesson_03_gives_no_standard_error_for_a_perfect_score(capsys):
    run_lesson(LESSONS[3], DATA="characters", CLASSES=["一", "与"])
    assert "test images:   unknown" in capsys.readouterr().out


def test_lesson_04_describes_uneven_classes_as_they_are(folder, capsys):
    run = run_lesson(LESSONS[4], DATA=folder(3, 239, 8, 4, 1))
    check_run(LESSONS[4], run)
    printed = capsys.readouterr().out
    assert "3 of them of the class 00" in printed
    assert "true recall of the rare class: unknown" in printed
    assert "uneven classes" in run.shown["balanced-plot"].description


def test_lesson_04_gives_the_rare_class_a_row_among_many_classes(folder):
    classes = [f"{number:02}" for number in range(30)]
    run = run_lesson(LESSONS[4], DATA=folder(*[12] * 29, 3), CLASSES=classes)
    rows = [label.get_text() for label in run.shown["larger-matrix"].axes[0].get_yticklabels()]
    assert rows[-2:] == ["29", "16 others"]
    assert "14 of the 30 classes" in run.shown["larger-matrix"].description


def test_lesson_05_samples_ten_of_a_hundred_classes(folder):
    run = run_lesson(LESSONS[5], DATA=folder(*HUNDRED))
    assert np.unique(run.variables["y"], return_counts=True)[1].tolist() == [6] * 10


def test_lesson_06_tests_the_small_classes_in_holdout_as_often_as_in_loo(folder):
    # Samples are sorted by class, so one shuffle for all would always pass over the same classes.
    estimates = run_lesson(LESSONS[6], DATA=folder(8, 4, 3, 239)).variables["estimates"]
    assert np.mean(estimates["holdout"]) == pytest.approx(np.mean(estimates["LOO"]), abs=0.012)


def test_lesson_12_samples_ten_classes_and_reports_on_all(folder):
    run = run_lesson(LESSONS[12], DATA=folder(*HUNDRED))
    assert len(set(run.variables["y"])) == 10
    assert len(run.variables["report"].result.tested) == 510


@pytest.mark.parametrize("sizes", [(1, 1), (3, 1), (1,) * 12])
def test_lesson_12_runs_on_the_first_drawings_from_the_pad(folder, sizes):
    check_run(LESSONS[12], run_lesson(LESSONS[12], DATA=folder(*sizes)))
