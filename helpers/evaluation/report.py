"""An honest report on a data set: a split that suits it, a score, and what the score is worth."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from helpers.data.dataset import Dataset
from helpers.data.readers.paths import as_path
from helpers.data.tables.table import Table
from helpers.errors import DataError, reason_of
from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.interval import CV_FACTOR
from helpers.evaluation.reporting.material import as_text
from helpers.evaluation.reporting.methods import methods_paragraph
from helpers.evaluation.reporting.predictions import predictions_csv
from helpers.evaluation.reporting.wording import cautions_on, class_table, describe
from helpers.evaluation.result import Result
from helpers.language import say
from helpers.models.classifier import Model
from helpers.splits.rules import choose_folds
from helpers.starting.files import write_new

__all__ = ["Report", "choose_folds", "make_report"]


def make_report(
    data: Dataset | Table,
    X: ArrayLike | None = None,
    *,
    model: Model | None = None,
    test: Dataset | Table | None = None,
    seed: int = 0,
) -> "Report":
    """Cross-validate a model on images or a table, and then score it once on `test`.

    X, if given, holds the features. Otherwise images get the "strokes" recipe, and a table's
    columns are filled, scaled and encoded inside each fold. The model is KNN unless you give one.
    If the score depends on what a column means, a `DataError` asks about it first.
    """
    experiment = Experiment(data, X, model=model, test=test, seed=seed)
    if overlap := experiment.material.final_training[1]:
        print(overlap)  # before the wait
    return Report(experiment)


class Report:
    """The predictions of an experiment, and what there is to say about them.

    result       the cross-validated predictions, by the data's own positions
    baseline     the share of the most common class
    interval     the 95% interval of `result.accuracy`
    test_result  the predictions for the test set, or None
    methods      a paragraph that says what was done
    """

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, material = experiment, experiment.material
        trial, rare = experiment.on_folds, experiment.rare_class
        self.found = Findings(trial, material.work, trial.result.tested, rare, CV_FACTOR)
        self.found_in_test = None
        if material.test is not None and (final := experiment.on_test_set):
            rows = material.test
            self.found_in_test = Findings(final, rows, np.arange(len(rows)), rare, factor=1)

        self.result = _by_own_positions(self.found)
        self.test_result = self.found_in_test and _by_own_positions(self.found_in_test)
        self.baseline, self.interval = self.found.most_common[1], self.found.interval
        self.cautions = cautions_on(experiment)
        self.lines = describe(experiment, self.found, self.found_in_test, self.cautions)

    @property
    def methods(self) -> str:
        return methods_paragraph(self.experiment, self.found, self.found_in_test, self.cautions)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write report.html and predictions.csv, and return the page's path.

        Nothing is overwritten: the next pair is report-2.html and predictions-2.csv.
        """
        from helpers.plots.report_page import report_page  # here, since plotting is slow to load

        page = report_page(self).encode("utf-8", "replace")
        predictions = predictions_csv(self.experiment.material, self.found, self.found_in_test)
        try:
            return _write_pair(as_path(folder), page, predictions)
        except OSError as error:
            raise DataError(
                say(
                    "The report can't be saved in {folder}: {reason}. Choose another folder.",
                    folder=folder,
                    reason=reason_of(error),
                )
            ) from error

    def __repr__(self) -> str:
        return as_text(self.lines, class_table(self.found))


def _by_own_positions(found: Findings) -> Result:
    return replace(found.result, tested=found.rows.positions[found.at])


def _write_pair(folder: Path, page: bytes, predictions: bytes) -> Path:
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    pairs = ((folder / f"report{end}.html", folder / f"predictions{end}.csv") for end in endings)
    paths = next(pair for pair in pairs if not any(map(os.path.lexists, pair)))
    for path, content in zip(paths, (page, predictions), strict=True):
        write_new(path, content)
    return paths[0]
