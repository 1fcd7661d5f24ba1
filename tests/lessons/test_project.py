"""Lesson 16 on the kinds of data that only it takes."""

import pytest
from sklearn.svm import SVC

from helpers import DataError
from helpers.data.patients import simulate_patients
from helpers.loading.project import BUILT_IN_TABLES, load_project
from tests.lessons.running import PROJECT
from tools.lesson_runner import run_lesson

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def saved(table, path):
    table.X.assign(label=table.labels, who=table.groups).to_excel(path, index=False)
    return str(path)


@pytest.mark.parametrize("name", BUILT_IN_TABLES)
def test_it_runs_on_each_built_in_table(name):
    found = run_lesson(PROJECT, DATA=name, K=5).variables
    assert found["report"].interval.low > found["report"].baseline or name == "patients"
    assert len(found["curve"]) == 16 and found["page"].is_file()


def test_it_takes_two_workbooks_and_a_model(tmp_path):
    table = simulate_patients(40)
    is_test = table.groups >= sorted(set(table.groups))[30]
    settings = {
        "DATA": saved(table.subset(~is_test), tmp_path / "a.xlsx"),
        "TEST_DATA": saved(table.subset(is_test), tmp_path / "b.xlsx"),
        "LABEL": "label",
        "GROUP": "who",
    }
    found = run_lesson(PROJECT, **settings, MODEL=SVC()).variables
    assert len(found["loo"].fold_sizes) == 30
    assert found["report"].test_result.actual.tolist() == table.labels[is_test].tolist()
    assert "SVC(random_state=0)" in found["report"].methods
    for wrong, says in [
        ({"LABEL": None}, "No label column was named"),
        ({"TEST_DATA": "digits"}, "both be tables"),
        ({"TEST_DATA": "none.csv"}, "In TEST_DATA: There is no file"),
        ({"CLASSES": ["cat"]}, "has no class 'cat'"),
    ]:
        with pytest.raises(DataError, match=says):
            run_lesson(PROJECT, **settings | wrong)


def test_the_test_set_may_lack_an_ignored_column(tmp_path):
    data = simulate_patients(20)
    data.X["later"] = 1
    paths = saved(data, tmp_path / "a.xlsx"), saved(simulate_patients(9, 1), tmp_path / "b.xlsx")
    _, test = load_project(paths[0], None, paths[1], label="label", ignore=["later", "pulse"])
    assert test.ignored == ("pulse",)


def test_classes_pick_from_a_table_too():
    report = run_lesson(PROJECT, DATA="wine", CLASSES=["A", "C"], K=3).variables["report"]
    assert len(report.result.tested) == 59 + 48 and "left out: 71" in report.methods


def test_the_classic_experiment_on_real_scans(unpacked):
    found = run_lesson(PROJECT, DATA=str(unpacked / "train"), RECIPE="binary", K=4).variables
    assert found["k_fold"].accuracy == pytest.approx(0.936, abs=0.003)
    assert found["loo"].accuracy == pytest.approx(0.938, abs=0.003)
