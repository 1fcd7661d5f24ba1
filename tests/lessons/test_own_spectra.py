"""Lesson 10, and its loader, on a table of one's own."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from helpers import DataError, press_curve
from helpers.data.spectra import WAVELENGTHS, simulate_spectra
from helpers.loading.spectra import load_spectra
from tests.lessons.running import check_run, check_verdicts_ignore_the_data
from tools.lesson_runner import run_lesson
from tools.lessons import NOTEBOOKS

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

LESSON = NOTEBOOKS / "10_press.ipynb"
NAMES = [f"{wavelength:g} nm" for wavelength in WAVELENGTHS]


def mixtures(n):
    X, y = simulate_spectra(n, seed=5)
    return pd.DataFrame(X, columns=NAMES).assign(sugar=y)


@pytest.fixture
def saved(tmp_path):
    def save(table):
        table.to_csv(tmp_path / "mixtures.csv", index=False)
        return tmp_path / "mixtures.csv"

    return save


def words_on_spectra(run):
    """All the text in the figures that depend on the data."""
    explorer = run.shown["explorer"]
    pictures = [run.shown["spectra-data"], run.shown["curve"], explorer.picture]
    texts = [text.get_text() for picture in pictures for text in picture.findobj(Text)]
    return " ".join([*texts, *(each.description for each in pictures), explorer.summary]).lower()


def test_gasoline_runs_through_the_lesson_without_a_truth(shared_data, capsys):
    run = run_lesson(LESSON, DATA=str(shared_data / "gasoline.csv"), TARGET="octane")
    assert "60 rows and 401 columns" in capsys.readouterr().out
    assert "octane" in words_on_spectra(run)
    assert "truth" not in words_on_spectra(run)
    check_run(LESSON, run)


def test_the_first_50_gasolines_give_the_errors_in_the_manual_of_rs_pls(shared_data, saved):
    spectra = load_spectra(saved(pd.read_csv(shared_data / "gasoline.csv").head(50)), "octane")
    errors = np.sqrt(press_curve(spectra.X, spectra.y, "pls", 10) / 50)
    manual = [1.545, 1.357, 0.2966, 0.2524, 0.2476, 0.2398, 0.2319, 0.2386, 0.2316, 0.2449, 0.2673]
    np.testing.assert_allclose(errors, manual, rtol=4e-4)


def test_the_lesson_uses_only_the_spectra_and_says_nothing_untrue_of_them(saved, capsys):
    clean = mixtures(30)
    table = clean.assign(sample=range(1, 31), lab="north", fat=clean["sugar"] / 3, batch=2.5)
    run = run_lesson(LESSON, DATA=str(saved(table)), TARGET="sugar", IGNORE=["batch", NAMES[0]])
    np.testing.assert_allclose(
        run.variables["press"], press_curve(clean[NAMES[1:]], clean["sugar"], "pls", 20)
    )
    printed = capsys.readouterr().out
    left_out = " ".join(line for line in printed.splitlines() if line.startswith("Left out"))
    assert all(name in left_out for name in ("sample", "lab", "fat"))
    assert "simulated" not in printed + words_on_spectra(run)
    assert "truth" not in words_on_spectra(run)
    check_run(LESSON, run)
    check_verdicts_ignore_the_data(LESSON, run)


@pytest.mark.parametrize(("n_rows", "n_columns", "most"), [(10, 60, 8), (25, 2, 2)])
def test_a_small_table_gets_fewer_components(saved, n_rows, n_columns, most):
    table = mixtures(n_rows)[[*NAMES[:n_columns], "sugar"]]
    run = run_lesson(LESSON, DATA=str(saved(table)), TARGET="sugar")
    assert run.shown["explorer"].controls["components"].max == most
    check_run(LESSON, run)


@pytest.mark.parametrize(("n_rows", "has_truth"), [(699, False), (700, True)])
def test_a_long_table_is_sampled_and_its_other_rows_give_the_truth(saved, n_rows, has_truth):
    table = mixtures(n_rows).sort_values("sugar")
    spectra = load_spectra(saved(table), "sugar")
    assert len(spectra.y) == 200
    assert spectra.y.mean() == pytest.approx(table["sugar"].mean(), abs=0.6)
    assert f"at random from all {n_rows}" in repr(spectra)
    assert (spectra.X_aside is not None) == has_truth
    if has_truth:
        rows = np.c_[np.r_[spectra.X, spectra.X_aside], np.r_[spectra.y, spectra.y_aside]]
        np.testing.assert_allclose(rows[rows[:, -1].argsort()], table)


def test_counts_that_rise_from_row_to_row_are_still_wavelengths(saved):
    counts = np.outer(np.arange(1, 21), np.arange(100, 160))
    table = pd.DataFrame(counts, columns=NAMES).assign(sugar=np.arange(20) / 2, no=range(20))
    spectra = load_spectra(saved(table), "sugar")
    np.testing.assert_array_equal(spectra.X, counts)
    np.testing.assert_array_equal(spectra.wavelengths, WAVELENGTHS)


def test_columns_with_other_names_are_used_with_a_word_on_units(saved):
    table = mixtures(20).iloc[:, -4:].set_axis(["red", "green", "blue", "sugar"], axis=1)
    spectra = load_spectra(saved(table.assign(sample=range(20))), "sugar")
    assert spectra.X.shape == (20, 3)
    assert spectra.wavelengths is None
    assert "share a unit" in repr(spectra)


def with_a_gap(table):
    table.loc[3, NAMES[2]] = np.nan
    return table


@pytest.mark.parametrize(
    ("table", "target", "message"),
    [
        (mixtures(20), None, "Set TARGET"),
        (mixtures(20), "suger", "Did you mean 'sugar'"),
        (with_a_gap(mixtures(20)), "sugar", "Row 5 has a gap in the column '1020 nm'"),
        (mixtures(9), "sugar", "at least 10 rows.* has 9"),
        (mixtures(20).iloc[:, -2:].assign(lab="a"), "sugar", "at least 2 columns.* has 1.*lab"),
        (mixtures(20).assign(sugar=4.5), "sugar", "nothing to predict"),
        (mixtures(20).assign(sugar="high"), "sugar", "must hold a number"),
    ],
    ids=["no target", "typo", "gap", "few rows", "few columns", "constant", "text"],
)
def test_a_table_that_cannot_be_used_is_told_why(saved, table, target, message):
    with pytest.raises(DataError, match=message):
        load_spectra(saved(table), target)
