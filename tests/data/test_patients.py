import numpy as np
import pytest

from helpers.data.patients import simulate_patients
from helpers.data.tables.roles import column_roles


def test_a_seed_gives_the_same_patients_and_another_gives_strangers():
    first, again, other = (simulate_patients(seed=seed) for seed in (0, 0, 1))
    assert first.X.equals(again.X)
    assert not first.X.head().equals(other.X.head())
    assert not set(first.groups) & set(other.groups)


@pytest.mark.parametrize("n_patients", [10, 100, 1000])
def test_each_patient_has_several_visits_and_one_diagnosis(n_patients):
    table = simulate_patients(n_patients)
    _, first, n_visits = np.unique(table.groups, return_index=True, return_counts=True)
    assert len(set(zip(table.groups, table.labels, strict=True))) == len(first) == n_patients
    assert set(n_visits) <= {2, 3, 4, 5, 6}
    assert np.mean(table.labels[first] == "ill") == 0.3


def test_only_hemoglobin_has_gaps_and_every_column_is_a_feature():
    for seed in range(10):
        table = simulate_patients(seed=seed)
        assert list(table.X.columns[table.X.isna().any()]) == ["hemoglobin"]
        assert [name for name, role in column_roles(table).items() if role.is_used] == list(table.X)


@pytest.mark.parametrize("n_patients", [0, -1, 2.5])
def test_the_number_of_patients_must_be_a_count(n_patients):
    with pytest.raises((TypeError, ValueError), match="n_patients"):
        simulate_patients(n_patients)
