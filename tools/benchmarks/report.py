"""The rows for a report on a simulated table, from its CSV file to the finished text."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import Table, load_table, make_report
from helpers.evaluation.table_tuning import KS
from helpers.splits.groups import ten_folds
from tools.benchmarks.timing import Row, race, timed

# A process of its own, whose peak memory the system reports: in bytes on a Mac, else in kB.
LARGE_REPORT = """
import resource, sys, time
from helpers import load_table, make_report
start = time.perf_counter()
make_report(load_table(sys.argv[1], "label")).save(sys.argv[2])
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def report_rows(quick: bool) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        path = write_table(Path(folder), n=900, n_numbers=8)
        ours = timed(lambda: make_report(load_table(path, "label")))
        theirs = timed(lambda: nested_in_scikit_learn(load_table(path, "label")))
        same = bool((ours.result.result.predictions == theirs.result).all())
        job = "Nested report on a table"
        yield race(job, 900, "GridSearchCV", ours.seconds, theirs.seconds, target=20, same=same)
        if not quick and sys.platform != "win32":
            path = write_table(Path(folder), n=50_000, n_numbers=26)
            command = [sys.executable, "-c", LARGE_REPORT, str(path), folder]
            seconds, megabytes = map(float, subprocess.check_output(command).split())
            cells = [job, "50,000", "", f"{seconds:.1f} s, {megabytes:,.0f} MB", "", "", "1 GB"]
            yield Row(cells, megabytes < 1000, "", None)


def write_table(folder: Path, n: int, n_numbers: int) -> Path:
    """Two classes, numbers in many units with 3% gaps, and four columns of categories."""
    rng = np.random.default_rng(n)
    label = rng.random(n) < 0.4
    numbers = rng.normal(0.5 * label[:, None], size=(n, n_numbers))
    numbers *= 10.0 ** rng.integers(4, size=n_numbers)
    frame = pd.DataFrame(numbers.round(4)).mask(rng.random(numbers.shape) < 0.03).add_prefix("x")
    words = {f"c{size}": rng.choice(list("abcdefgh"[:size]), n) for size in (2, 3, 5, 8)}
    frame.assign(**words, label=np.where(label, "ill", "well")).to_csv(
        folder / "t.csv", index=False
    )
    return folder / "t.csv"


def nested_in_scikit_learn(table: Table) -> NDArray:
    """The same steps on the same folds. The inner score is a count, so that it is pooled too."""
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    model, X, y = make_pipeline(columns, KNeighborsClassifier()), table.X, table.labels
    answers = []
    for train, test in ten_folds(y, None):
        search = GridSearchCV(
            model,
            {"kneighborsclassifier__n_neighbors": KS},
            scoring=lambda model, X, y: (model.predict(X) == y).sum(),
            cv=list(ten_folds(y[train], None)),
            n_jobs=-1,
        )
        answers.append(search.fit(X.iloc[train], y[train]).predict(X.iloc[test]))
    return np.concatenate(answers)
