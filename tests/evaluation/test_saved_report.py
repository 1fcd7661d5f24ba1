import csv

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from helpers import (
    DataError,
    Dataset,
    KNNClassifier,
    Table,
    load_dataset,
    load_table,
    make_report,
    vectorize,
)
from helpers.evaluation.experiment import Experiment
from helpers.evaluation.report import Report
from helpers.language import speaking
from tests.lessons.chinese import is_english

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

MARKUP, FORMULA = "<script>alert('七')</script>{{ 7 }}", '=HYPERLINK("x"),$a^{$'


@pytest.fixture(scope="module")
def report():
    rng, at = np.random.default_rng(0), np.arange(60)
    X = pd.DataFrame({"<b>x</b>": at % 2 + rng.normal(size=60)}, index=at + 2)
    groups = [f"@<i>{number}" for number in at // 3]
    table = Table(X, np.array([MARKUP, FORMULA])[at % 2], groups, group="<u>who")
    return make_report(table.subset(at < 48), test=table.subset(at >= 48))


@pytest.fixture(scope="module")
def page(report, tmp_path_factory):
    return report.save(tmp_path_factory.mktemp("saved") / "新的 folder")


@pytest.fixture(scope="module")
def characters():
    data = load_dataset("characters", classes=["一", "丁", "七"])
    return data.subset(np.isin(data.writers, ["w01", "w02", "w03", "w04"]))


def test_the_page_stands_alone_and_users_text_stays_text(page, report):
    soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    assert not soup.select("script, link, a, i, u, td b")
    assert len(soup.select("img")) == 5
    assert all(image["src"].startswith("data:image/png") for image in soup.select("img"))
    cells = {cell.text for cell in soup.select("td")}
    assert {MARKUP, FORMULA, "Numbers: <b>x</b>.", "@<i>0"} <= cells
    assert all(line in soup.text for line in report.lines.values())
    assert report.methods in soup.text


def test_the_csv_holds_every_prediction_and_no_formula(page, report):
    assert (content := page.with_name("predictions.csv").read_bytes()).startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [int(row["row"]) for row in rows] == list(range(2, 62))
    assert [row["fold"] == "test set" for row in rows] == [False] * 48 + [True] * 12
    answers = [
        *report.result.predictions[report.result.tested.argsort()],
        *report.test_result.predictions,
    ]
    assert [row["predicted class"].removeprefix("'") for row in rows] == answers
    assert [row["actual class"] for row in rows[:2]] == [MARKUP, f"'{FORMULA}"]
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())


def test_a_chinese_report_and_its_files_are_chinese(tmp_path):
    rng, at = np.random.default_rng(0), np.arange(90)
    X = pd.DataFrame(
        {
            "序号": at,
            "患者": at // 3,
            "体温": rng.normal(size=90),
            "性别": rng.choice(list("男女"), 90),
        }
    )
    X.assign(诊断=np.where(at // 3 % 2, "患病", "健康")).to_csv(
        tmp_path / "随访.csv", index=False, encoding="gbk"
    )
    with speaking("zh"):
        table = load_table(tmp_path / "随访.csv", "诊断", group="患者")
        experiment = Experiment(table.subset(at < 75), test=table.subset(at >= 70))
        experiment.holdout_curve(n_seeds=1)
        report = Report(experiment)
        soup = BeautifulSoup(report.save(tmp_path).read_text(encoding="utf-8"), "html.parser")
        texts = [
            *repr(report).splitlines(),
            *soup.body.stripped_strings,
            *(image["alt"] for image in soup("img")),
        ]
    texts += (
        (tmp_path / "predictions.csv").read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    )
    assert soup.html["lang"] == "zh-CN" and len(texts) > 60
    assert [text for text in texts if is_english(text.replace('"', ""))] == []


def test_saving_overwrites_nothing(report, tmp_path):
    for name in ("report.html", "predictions-2.csv"):
        (tmp_path / name).write_bytes(b"mine")
    assert report.save(tmp_path) == tmp_path / "report-3.html"
    assert sorted(p.name for p in tmp_path.iterdir() if p.read_bytes() != b"mine") == [
        "predictions-3.csv",
        "report-3.html",
    ]
    with pytest.raises(DataError, match="can't be saved"):
        report.save(tmp_path / "report.html")


def test_the_methods_of_a_table_name_only_what_was_done(report):
    for said in (
        "48 rows",
        "No <u>who (of 16)",
        "The features were: <b>x</b>.",
        "standardized",
        "inner cross-validation",
        "set of 12 rows",
    ):
        assert said in report.methods
    for unsaid in ("gaps", "one-hot", "Holdout", "earlier", "Copies"):
        assert unsaid not in report.methods


def test_the_methods_and_the_verdict_carry_every_caution_and_the_test_score(tmp_path):
    rng, at = np.random.default_rng(0), np.arange(90)
    X = pd.DataFrame({"x": rng.normal(size=90), "sex": rng.choice(["m", "M", "f"], 90)})
    X["y"] = rng.normal(size=90)
    table = Table(X, np.where(at == 5, "il", np.where(at % 2, "ill", "well")), at // 3)
    report = make_report(table.subset([0, *range(75)]), test=table.subset(at >= 70))
    soup = BeautifulSoup(report.save(tmp_path).read_text(encoding="utf-8"), "html.parser")
    assert set(report.cautions) == {"Too few", "Typo?", "Copies", "Spelling", "Overlap"}
    for said in [*report.cautions.values(), report.lines["Baseline"], report.lines["Test set"]]:
        assert said in report.methods and said in soup.select_one(".verdict").text


def test_the_methods_of_images_name_only_what_was_done(characters):
    alone = load_dataset("digits").sample(100)[0]
    experiment = Experiment(alone, recipe="binary", k=3)
    methods = Report(experiment).methods
    for said in ('"binary"', "k was 3", "stratified 10-fold", "Wilson"):
        assert said in methods
    for unsaid in ("standardized", "inner", "Holdout", "test set", "both sides", "copies"):
        assert unsaid not in methods
    experiment.holdout_curve()
    assert "Holdout was run with 20% to 95%" in Report(experiment).methods


def test_test_images_get_the_recipe_that_the_given_vectors_had(characters):
    data, test = (
        characters.subset(side)
        for side in (characters.writers < "w04", characters.writers == "w04")
    )
    X = vectorize(data.images, "binary")
    report = make_report(data, X, test=test)
    expected = KNNClassifier().fit(X, data.labels).predict(vectorize(test.images, "binary"))
    assert (report.test_result.predictions == expected).all() and '"binary"' in report.methods
    assert "by the user" in make_report(data, X[:, :99]).methods
    with pytest.raises(ValueError, match="can't be vectorized to match"):
        make_report(data, X[:, :99], test=test)


def test_it_says_whose_images_were_left_out(characters):
    first = characters.subset(np.flatnonzero(characters.writers == "w01")[:3])
    data = Dataset(
        [*characters.images, *first.images, np.full((9, 9), 255, np.uint8)],
        [*characters.labels, *first.labels, "一"],
        [*characters.writers, "late", "late", "w01", "w02"],
    )
    assert (
        make_report(data)
        .lines["Left out"]
        .endswith("2 of late's (the same as w01's), 1 of w01's (saved twice), 1 of w02's (blank)")
    )
