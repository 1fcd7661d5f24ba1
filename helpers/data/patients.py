"""Simulated patients: babies who visit a clinic several times, and are healthy or ill.

All the numbers are made up for the course, and say nothing about real medicine.
"""

import numpy as np

from helpers.checks import check_count
from helpers.data.tables.table import Table
from helpers.language import to_say

ILL_SHARE = 0.3  # of the patients
FEWEST_VISITS, MOST_VISITS = 2, 6
VISIT_NOISE = 0.2  # one patient's visits differ this much, where different patients differ by 1
GAP_SHARE = 0.15  # of the visits, at which no blood is taken

# Mean of the healthy, standard deviation between patients, what illness adds, decimals written.
MEASUREMENTS = {
    "weight_g": (6500, 900, -200, -1),
    "length_cm": (63, 3, 0, 1),
    "temperature_c": (36.9, 0.3, 0.4, 1),
    "pulse": (125, 10, 14, 0),
    "hemoglobin": (12, 1, -1.2, 1),
}
MEASUREMENT_NAMES = {  # in figures
    "weight_g": to_say("weight"),  # Translators: of a baby
    "length_cm": to_say("length"),  # Translators: of a baby
    "temperature_c": to_say("temperature"),  # Translators: of a baby
    "pulse": to_say("pulse"),
    "hemoglobin": to_say("hemoglobin"),
}
FEEDING = ["bottle", "breast", "mixed"]
FEEDING_SHARES = {"healthy": [0.3, 0.45, 0.25], "ill": [0.4, 0.3, 0.3]}


def simulate_patients(n_patients: int = 100, seed: int = 0) -> Table:
    """One row for each visit. A patient's rows are a group, and all have the same diagnosis.

    Each seed gives other patients, so a second call supplies as many strangers as you like.
    """
    import pandas as pd

    check_count("n_patients", n_patients)
    rng = np.random.default_rng(seed)
    is_ill = rng.permutation(n_patients) < round(ILL_SHARE * n_patients)
    diagnoses = np.where(is_ill, "ill", "healthy")
    n_visits = rng.integers(FEWEST_VISITS, MOST_VISITS + 1, n_patients)
    patient_of = np.repeat(np.arange(n_patients), n_visits)  # for each row

    columns = {}
    for name, (mean, deviation, illness, decimals) in MEASUREMENTS.items():
        usual = rng.normal(mean + illness * is_ill, deviation)  # each patient's own level
        columns[name] = rng.normal(usual[patient_of], VISIT_NOISE * deviation).round(decimals)
    columns["hemoglobin"][rng.random(len(patient_of)) < GAP_SHARE] = np.nan
    feeding = [rng.choice(FEEDING, p=FEEDING_SHARES[diagnosis]) for diagnosis in diagnoses]
    columns["feeding"] = np.array(feeding)[patient_of]

    names = np.array([f"P{seed}-{number:03}" for number in range(1, n_patients + 1)])
    X = pd.DataFrame(columns)
    return Table(X, diagnoses[patient_of], names[patient_of], label="diagnosis", group="patient")
