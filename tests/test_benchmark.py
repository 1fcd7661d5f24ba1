import numpy as np
import pytest

from helpers import load_dataset
from helpers.models.search import Index
from tools.benchmarks import press, timing
from tools.benchmarks.images import fill_up
from tools.benchmarks.knn import knn_rows, memory_row
from tools.benchmarks.loading import loading_rows
from tools.benchmarks.tables import table_rows


@pytest.fixture(autouse=True)
def single_runs(monkeypatch):
    monkeypatch.setattr(timing, "MOST_RUNS", 1)
    monkeypatch.setattr(timing, "REST", 0)
    for module in ("knn", "tables"):
        monkeypatch.setattr(f"tools.benchmarks.{module}.at_its_best", lambda job: 1.0)
    monkeypatch.setattr("tools.benchmarks.knn.find_spec", lambda name: None)


@pytest.fixture(scope="module")
def sample():
    return load_dataset("digits").sample(80)[0]


def test_the_knn_checks_pass_and_notice_wrong_neighbors(monkeypatch, sample):
    def verdicts():
        rows = [*knn_rows(sample, "pixels", with_refits=True), memory_row(sample, "pixels")]
        return [row.same for row in [*rows, *table_rows(300)]]

    assert verdicts() == [True] * 21
    nearest = Index.nearest
    monkeypatch.setattr(
        Index, "nearest", lambda self, *task: len(self.X) - 1 - nearest(self, *task)
    )
    assert verdicts() == [False] * 21


def test_the_other_checks_pass(monkeypatch, sample, tmp_path):
    monkeypatch.setattr(press, "GASOLINE_SHAPE", (12, 30))
    monkeypatch.setattr(press, "COMPONENTS", 2)
    rows = [*loading_rows(tmp_path / "digits", sample, "pixels"), *press.press_rows(None)]
    assert [row.same for row in rows] == [True] * 3


def test_a_row_fits_the_header_and_shows_a_missed_target():
    row = timing.race("job", 2400, "peer", 0.002, 0.003, target=2, same=True, product=0.004)
    assert str(row) == "| job | 2,400 | peer | 2.0 ms | 3.0 ms | 1.50x | 2x | NO | 0.50 | yes |"
    assert str(row).count("|") == timing.HEADER.splitlines()[0].count("|")


def test_filling_up_repeats_no_image(sample):
    data = fill_up(sample, 200)
    assert len({image.tobytes() for image in data.images}) == len(data) == 200
    assert np.array_equal(data.labels[:80], sample.labels)
