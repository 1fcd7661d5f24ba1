"""Lesson 16 on the kinds of data that only it takes."""

import re
from contextlib import suppress

import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from helpers import DataError, load_dataset, save_drawing
from helpers.data.patients import simulate_patients
from helpers.loading.project import BUILT_IN_TABLES, load_project
from tests.lessons.running import PROJECT
from tools.lesson_runner import run_lesson
from tools.lessons import read_cells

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


def test_the_test_set_may_be_another_sheet_or_have_another_sheet(tmp_path):
    def book(name, **sizes):
        with pd.ExcelWriter(tmp_path / name) as file:
            for seed, (sheet, n) in enumerate(sizes.items()):
                table = simulate_patients(20, seed).subset(slice(n))
                table.X.assign(label=table.labels).to_excel(file, sheet_name=sheet, index=False)
        return tmp_path / name

    def sizes(path, test, **settings):
        return [len(each) for each in load_project(path, None, test, label="label", **settings)]

    two, three = book("two.xlsx", old=30, new=20), book("three.xlsx", a=40, b=30, c=20)
    assert sizes(two, two) == sizes(two, two, sheet="old") == [30, 20]
    assert sizes(two, book("one.xlsx", other=10), sheet="new") == [20, 10]
    assert sizes(three, three, sheet="b", test_sheet="a") == [30, 40]
    with pytest.raises(DataError, match="TEST_SHEET to one of its sheets: 'b', 'c'"):
        sizes(three, three)
    with pytest.raises(DataError, match="In TEST_DATA: There is no file.*Did you mean.*one.xlsx"):
        sizes(two, tmp_path / "one")


def test_the_lines_of_a_question_can_be_pasted_and_a_pipeline_may_name_its_columns(tmp_path):
    settings = {"DATA": saved(simulate_patients(40), tmp_path / "a.xlsx"), "LABEL": "label"}
    with pytest.raises(DataError) as raised:
        run_lesson(PROJECT, **settings)
    exec(re.search("GROUP = .*", str(raised.value))[0], {}, settings)
    words = OneHotEncoder(handle_unknown="ignore")
    columns = make_column_transformer((StandardScaler(), ["pulse"]), (words, ["feeding"]))
    found = run_lesson(PROJECT, **settings, MODEL=make_pipeline(columns, SVC()), SEED=3).variables
    assert "folds by who" in found["report"].lines["Method"] and "was 3" in found["report"].methods
    assert found["k_fold"].tested.tolist() == found["report"].result.tested.tolist()


def test_few_images_get_the_same_folds_in_the_lesson_and_its_report(tmp_path):
    sample = load_dataset("digits", classes=["4", "9"]).sample(60)[0]
    for image, label in zip(sample.images, sample.labels, strict=True):
        save_drawing(image, label, tmp_path / "few")
    found = run_lesson(PROJECT, DATA=str(tmp_path / "few")).variables
    assert found["k_fold"].fold_scores.tolist() == found["report"].result.fold_scores.tolist()


@pytest.mark.parametrize(
    "mistake", ['DATA = "missing.csv"', "MODEL = SVC()", 'DATA = "wine', "K = 0"]
)
def test_a_jupyter_that_runs_on_after_an_error_saves_nothing_stale(tmp_path, mistake):
    run = run_lesson(PROJECT, DATA="wine", K=3)
    for cell in (cell for cell in read_cells(PROJECT) if cell.cell_type == "code"):
        source = cell.source.replace('"digits"', '"wine"')
        with suppress(Exception):
            run.execute(re.sub(f"(?m)^{mistake.split()[0]} = .*", mistake, source))
    assert [path.name for path in tmp_path.glob("reports/*.html")] == ["report.html"]


def test_classes_pick_from_a_table_too():
    report = run_lesson(PROJECT, DATA="wine", CLASSES=["A", "C"], K=3).variables["report"]
    assert len(report.result.tested) == 59 + 48 and "left out: 71" in report.methods


def test_the_classic_experiment_on_real_scans(unpacked):
    found = run_lesson(PROJECT, DATA=str(unpacked / "train"), RECIPE="binary", K=4).variables
    assert found["k_fold"].accuracy == pytest.approx(0.936, abs=0.003)
    assert found["loo"].accuracy == pytest.approx(0.938, abs=0.003)
