"""What lesson 13 says, over many simulated clinics."""

from dataclasses import replace

import numpy as np
import pytest

from helpers import (
    DataError,
    KNNClassifier,
    Table,
    cross_validate,
    knn_predict,
    load_table,
    make_report,
    stratified_group_k_fold,
    stratified_k_fold,
)
from helpers.data.patients import simulate_patients
from helpers.data.tables.roles import column_roles
from helpers.evaluation.clinics import (
    curves_over_k,
    cv_and_truth,
    distance_shares,
    folds_by_patient,
    with_medicine,
    with_row_numbers,
)
from helpers.evaluation.table_tuning import KS, best_k_for_table
from helpers.explorers.tables import GRAMS_IN, explore_units, in_unit
from helpers.labels import numbered
from helpers.models.preparation import Prepared, as_cells, prepare
from helpers.models.search import nearest
from helpers.splits.rules import Rules

CLINICS = [simulate_patients(100, seed) for seed in range(20)]
STRANGERS = simulate_patients(1000, seed=200)
COLUMNS = ["weight_g", "length_cm", "temperature_c", "pulse"]
KNN = KNNClassifier(15)
MODEL = Prepared(KNN)


def scores_in(unit, model=KNN, clinics=CLINICS):
    """The CV scores and the truths, with the weight in this unit."""
    strangers = in_unit(STRANGERS, COLUMNS, GRAMS_IN[unit])
    tables = [in_unit(clinic, COLUMNS, GRAMS_IN[unit]) for clinic in clinics]
    return np.transpose([cv_and_truth(model, table, strangers) for table in tables])


@pytest.fixture(scope="module")
def unscaled():
    return {unit: scores_in(unit) for unit in GRAMS_IN}


@pytest.fixture(scope="module")
def fair():
    return np.transpose([cv_and_truth(MODEL, clinic, STRANGERS) for clinic in CLINICS])


@pytest.fixture(scope="module")
def curves():
    return np.array([curves_over_k(clinic, STRANGERS, KS) for clinic in CLINICS])


def test_kilograms_beat_grams_in_cv_and_in_truth(unscaled):
    cv_gain, true_gain = unscaled["kg"] - unscaled["g"]
    assert np.mean(cv_gain > 0.02) >= 0.9
    assert true_gain.min() > 0.04


def test_in_grams_the_model_is_right_two_times_in_three_and_does_not_beat_the_baseline(unscaled):
    baselines = [np.mean(clinic.labels == "healthy") for clinic in CLINICS]
    for cvs, truths in (unscaled["mg"], unscaled["g"]):
        assert cvs.mean() == pytest.approx(2 / 3, abs=0.03)
        assert cvs.mean() < np.mean(baselines)
        assert truths.max() < np.mean(STRANGERS.labels == "healthy") + 0.01


def test_of_the_three_babies_the_nearest_changes_with_the_unit():
    known, new = np.array([[6100, 120], [6400, 138]]), np.array([[6000, 140]])
    for divisors, answer in [([1, 1], "healthy"), ([1000, 1], "ill")]:
        assert knn_predict(known / divisors, ["healthy", "ill"], new / divisors, k=1) == [answer]


def test_a_share_is_that_of_the_squared_distances_between_all_pairs():
    X = in_unit(CLINICS[0], COLUMNS, GRAMS_IN["ounce"]).X.to_numpy()
    squares = ((X[:, None] - X) ** 2).sum(axis=(0, 1))
    np.testing.assert_allclose(distance_shares(X), squares / squares.sum())


@pytest.mark.parametrize(
    ("unit", "decider"),
    [("mg", "weight_g"), ("g", "weight_g"), *((u, "pulse") for u in ("pound", "kg", "tonne"))],
)
def test_one_column_decides_and_it_is_never_the_temperature(unit, decider):
    for clinic in CLINICS:
        shares = distance_shares(in_unit(clinic, COLUMNS, GRAMS_IN[unit]).X)
        assert shares[COLUMNS.index(decider)] > 0.85
        assert shares[COLUMNS.index("temperature_c")] < 0.01


def test_temperature_tells_about_as_much_as_the_pulse_weight_little_and_length_nothing():
    z, is_ill = prepare(STRANGERS.X[COLUMNS], STRANGERS.X[COLUMNS]), STRANGERS.labels == "ill"
    weight, length, temperature, pulse = abs(z[is_ill].mean(axis=0) - z[~is_ill].mean(axis=0))
    assert temperature == pytest.approx(pulse, rel=0.2)
    assert weight < pulse / 3
    assert length < 0.2  # three standard errors


def test_scaling_gives_a_higher_truth_than_any_unit(unscaled):
    best_unit = np.max([truths for _, truths in unscaled.values()], axis=0)
    assert np.mean(scores_in("g", MODEL)[1] > best_unit + 0.01) >= 0.9


def test_after_scaling_no_unit_changes_a_score():
    in_grams = scores_in("g", MODEL, CLINICS[:5])
    np.testing.assert_array_equal(scores_in("tonne", MODEL, CLINICS[:5]), in_grams)
    X = CLINICS[0].X
    in_fahrenheit = X.assign(temperature_c=1.8 * X["temperature_c"] + 32)
    np.testing.assert_allclose(prepare(in_fahrenheit, in_fahrenheit), prepare(X, X), atol=1e-9)


def test_the_explorer_reports_the_experiment_that_its_controls_name(unscaled):
    explorer = explore_units(CLINICS[0], STRANGERS, COLUMNS, k=15)
    scaled = "25.0% of the distance. CV {:.3f}, truth {:.3f}.".format(
        *scores_in("g", MODEL, CLINICS[:1])[:, 0]
    )
    for unit, (cvs, truths) in unscaled.items():
        assert f"CV {cvs[0]:.3f}, truth {truths[0]:.3f}." in explorer.move(unit=unit, scaling=False)
        assert explorer.move(scaling=True).endswith(scaled)


def test_cv_by_patient_is_right_on_average_and_noisy_for_one_clinic(fair):
    cvs, truths = fair
    assert cvs.mean() == pytest.approx(truths.mean(), abs=0.025)
    assert np.std(cvs - truths) > 0.02


def test_preparing_outside_the_folds_leaks_too_little_to_see(fair):
    outside = [
        cross_validate(KNN, prepare(each.X, each.X), each.labels, folds_by_patient(each)).accuracy
        for each in CLINICS
    ]
    assert abs(np.mean(outside - fair[0])) < 0.005


@pytest.mark.parametrize("add", [with_row_numbers, with_medicine])
def test_a_column_that_gives_the_answer_away_lifts_cv_and_lowers_the_truth(add, fair):
    leaky = np.transpose([cv_and_truth(MODEL, *add(clinic, STRANGERS)) for clinic in CLINICS])
    cv_change, true_change = leaky - fair
    assert cv_change.min() > 0.02
    assert np.mean(true_change < -0.01) >= 0.9


def test_a_rows_nearest_neighbor_is_usually_the_same_patient():
    for clinic in CLINICS:
        X = prepare(clinic.X, clinic.X)
        assert np.mean(clinic.groups[nearest(X, X, 2)[:, 1]] == clinic.groups) > 0.8


def test_random_folds_choose_one_neighbor_and_so_a_worse_model(curves):
    random, by_patient, truth = curves.transpose(1, 0, 2)
    assert np.mean(random.argmax(axis=1) == KS.index(1)) >= 0.9
    assert random[:, 0].min() > 0.95
    picked = [truth[np.arange(len(truth)), way.argmax(axis=1)] for way in (random, by_patient)]
    assert np.mean(picked[1] - picked[0]) > 0.025
    np.testing.assert_allclose(by_patient.mean(axis=0), truth.mean(axis=0), atol=0.025)


def test_the_curves_are_those_of_the_model_and_of_the_reports_inner_loop(curves, fair):
    np.testing.assert_allclose(curves[:, 1:, KS.index(15)].T, fair)
    for clinic, (random, by_patient, _) in zip(CLINICS[:5], curves, strict=False):
        for groups, curve in [(None, random), (clinic.groups, by_patient)]:
            if groups is not None or clinic.labels[0] == "healthy":  # else dealt in another order
                rules = Rules(clinic.labels, None if groups is None else numbered(groups))
                assert best_k_for_table(as_cells(clinic.X), rules) == KS[curve.argmax()]


def test_real_voices_score_high_in_random_folds_and_about_the_baseline_by_person(shared_data):
    table = load_table(shared_data / "tables" / "parkinsons.csv", "status", group="person")
    assert (len(table), len(set(table.groups))) == (195, 32)
    X, y = table.X.select_dtypes("number"), table.labels
    one_nn = Prepared(KNNClassifier(1))
    assert round(np.mean(y == 1), 2) == 0.75
    for seed in range(10):
        by_person = stratified_group_k_fold(y, table.groups, seed=seed)
        assert cross_validate(one_nn, X, y, stratified_k_fold(y, seed=seed)).accuracy > 0.9
        assert cross_validate(one_nn, X, y, by_person).accuracy == pytest.approx(0.75, abs=0.05)


def test_the_report_drops_the_row_number_and_asks_about_the_patients_and_the_medicine():
    for clinic in CLINICS:
        messy, _ = with_medicine(*with_row_numbers(clinic, STRANGERS))
        assert not column_roles(messy)["row"].is_used
        with pytest.raises(DataError) as raised:
            make_report(Table(messy.X.assign(patient=messy.groups), messy.labels))
        assert "'medicine' tells nearly every label" in str(raised.value)
        assert "'patient' has 100 values, and rows that share one give" in str(raised.value)


def test_a_column_that_gives_only_part_of_the_answer_away_raises_no_question():
    clinic = CLINICS[0]
    medicine = (clinic.labels == "ill") & (np.arange(len(clinic)) % 3 > 0)
    report = make_report(replace(clinic, X=clinic.X.assign(medicine=medicine)))
    assert "medicine" in report.lines["Used"]


def test_the_lessons_own_clinic_is_a_lucky_one():
    report = make_report(CLINICS[0], test=STRANGERS)
    assert report.result.accuracy > report.test_result.accuracy + 0.03


def test_folds_by_patient_need_patients():
    with pytest.raises(ValueError, match="no groups"):
        folds_by_patient(replace(CLINICS[0], groups=None))
