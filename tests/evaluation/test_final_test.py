import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.metrics import f1_score

from helpers import DataError, load_dataset
from helpers.evaluation.final_test import final_report, lock_away, with_test_set
from tools.lesson_runner import run_lesson
from tools.lessons import NOTEBOOKS


def column(*values):
    return np.array(values)[:, None]


def test_a_fifth_of_each_class_is_locked_away():
    parts = lock_away(column(*range(50)), ["a"] * 40 + ["b"] * 10)
    assert parts.y_test.tolist() == ["a"] * 8 + ["b"] * 2
    assert sorted([*parts.X.ravel(), *parts.X_test.ravel()]) == list(range(50))
    assert repr(parts) == "40 images to work with, 10 locked away as test set"


def test_a_locked_row_leaves_no_twin_behind():
    values = np.arange(100) % 50
    parts = lock_away(column(*values), values % 2)
    assert parts.n_copies == 80 - len(parts.y) > 0
    assert not np.isin(parts.X, parts.X_test).any()


def test_numbers_match_folder_names():
    parts = with_test_set(column(0, 1), [7, 8], column(2, 3), ["8", "7"])
    assert parts.y.tolist() == ["7", "8"]
    assert "Classes" not in repr(parts)


def test_a_class_that_was_all_copies_is_reported_as_untaught():
    parts = with_test_set(column(0, 1, 1), list("abb"), column(5, 1), list("ab"))
    assert parts.n_copies == 2
    assert "(always wrong): b" in repr(parts)


def test_a_long_list_of_classes_is_cut():
    parts = with_test_set(column(*range(100)), range(100), column(-1), [0])
    assert repr(parts).endswith("9, 10 and 89 more")


def test_other_columns_are_refused():
    with pytest.raises(ValueError, match="one recipe and size"):
        with_test_set([[0, 1]], ["a"], [[0]], ["a"])


def test_the_report_averages_f1_over_the_tested_classes():
    actual, predicted = np.array(list("aaabbbcc")), np.array(list("aazbbbab"))
    parts = with_test_set(column(-1, -2, -3), list("abz"), column(*range(8)), actual)
    macro = f1_score(actual, predicted, labels=list("abc"), average="macro")
    assert final_report(parts, predicted).splitlines() == [
        "accuracy 0.625 on 8 test images (standard error 0.171)",
        f"macro F1 {macro:.3f} over 3 classes",
        "accuracy 0.833 on the 6 of classes that were trained on",
    ]


@pytest.mark.parametrize(
    ("m", "n_wrong", "says"),
    [
        (51, 0, "no mistakes, but the truth may be as low as 0.930"),
        (51, 51, "none right, but the truth may be as high as 0.070"),
        (5000, 1, "standard error below 0.001"),
    ],
)
def test_the_report_never_gives_a_standard_error_of_zero(m, n_wrong, says):
    parts = with_test_set(column(-1, -2), list("ab"), column(*range(m)), ["a"] * m)
    assert says in final_report(parts, np.repeat(["b", "a"], [n_wrong, m - n_wrong]))


@pytest.fixture
def lesson(tmp_path):
    """Run lesson 07 on 12 each of the digits 0, 1 and 2, with a test folder of chosen digits."""
    digits = load_dataset("digits")

    def folder(name, classes, numbers):
        for label in classes:
            (tmp_path / name / label).mkdir(parents=True)
            for row in np.flatnonzero(digits.labels == label)[numbers]:
                Image.fromarray(digits.images[row]).save(tmp_path / name / label / f"{row}.png")
        return str(tmp_path / name)

    def run(classes, numbers):
        data, test_data = folder("训练 set", "012", range(12)), folder("测试 set", classes, numbers)
        return run_lesson(NOTEBOOKS / "07_choosing_k.ipynb", DATA=data, TEST_DATA=test_data)

    return run


def test_the_lesson_tests_on_a_second_folder(lesson, capsys):
    lesson("012", range(20, 25))
    printed = capsys.readouterr().out
    assert "36 images to work with, 15 locked away" in printed
    assert "chosen by 10-fold CV on 36 images" in printed
    assert "on 15 test images" in printed
    assert "Classes" not in printed
    assert "Copies" not in printed


def test_the_lesson_reports_missing_classes_and_drops_copies(lesson, capsys):
    names = lesson("127", range(10, 20)).variables
    printed = capsys.readouterr().out
    assert "left out of training: 4" in printed
    assert "(always wrong): 7" in printed
    assert "(not scored): 0" in printed
    assert "chosen by 10-fold CV on 32 images" in printed
    parts = names["parts"]
    right = names["model"].predict(parts.X_test) == parts.y_test
    assert right[:20].mean() > 0.7  # matched by position, 1 and 2 would be read as 0 and 1
    assert f"accuracy {right[:20].sum() / 30:.3f} on 30 test images" in printed


def test_the_lesson_refuses_folders_with_no_class_in_common(lesson):
    with pytest.raises(DataError, match="no class in common.*0, 1, 2.*7, 8"):
        lesson("78", range(5))


def test_the_lesson_refuses_to_test_on_its_training_images(lesson):
    with pytest.raises(DataError, match="also in the test set"):
        lesson("012", range(12))


def test_the_lesson_refuses_to_go_on_with_what_a_few_copies_leave(lesson):
    with pytest.raises(DataError, match="at least 20 images.*33 copies.*there are 3"):
        lesson("012", range(11))


def test_a_test_set_with_reordered_columns_is_refused():
    X = pd.DataFrame({"a": [0, 1], "b": [5, 6]})
    with pytest.raises(ValueError, match="same order"):
        with_test_set(X, ["x", "y"], X[["b", "a"]], ["x", "y"])


def test_full_width_labels_in_the_test_set_are_the_same_classes():
    parts = with_test_set([[0], [1]], ["7", "8"], [[2], [3]], ["７", "8 "])
    assert parts.y_test.tolist() == ["7", "8"]
