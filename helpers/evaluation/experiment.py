"""One model on one data set, of images or a table, under each kind of split."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_count
from helpers.data.dataset import Dataset
from helpers.data.tables.table import Table
from helpers.evaluation.holdout_curves import TRAIN_SIZES
from helpers.evaluation.loop import collect
from helpers.evaluation.reporting.any_model import (
    check_settings,
    has_inner_loop,
    keep_groups_inside,
    scores_of,
    seeded,
)
from helpers.evaluation.reporting.images import from_images
from helpers.evaluation.reporting.material import Material, as_text
from helpers.evaluation.reporting.tables import from_table
from helpers.evaluation.result import Result, as_answers
from helpers.evaluation.selection import TunedKNN
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.table_tuning import KS, best_k_for_table, in_random_order
from helpers.language import say
from helpers.models.classifier import Model, fresh_copy
from helpers.models.knn import DEFAULT_K, KNNClassifier
from helpers.models.preparation import Cells, prepare
from helpers.progress import progress
from helpers.splits.folds import Folds, Split
from helpers.splits.groups import group_holdout, ten_folds
from helpers.splits.k_fold import leave_one_out

LONG_SEARCH = 20_000  # rows. With more, K-fold goes fold by fold, which can show its progress


@dataclass(eq=False)
class Trial:
    """The predictions on some splits, and what the models had to say besides."""

    result: Result
    scores: NDArray | None = None  # for two classes: how much each test row seems the rarer one
    ks: list[int] = field(default_factory=list)  # the k that each split chose, if it chose
    seconds_per_fit: float = 0.0


class Experiment:
    """Everything that learns does so inside each split, and every split keeps groups whole.

    Without `k` or `model`, images get KNN with the usual k, and a table KNN with k chosen by
    nested CV. `curve` and `loo` hold the results of `holdout_curve` and `leave_one_out`.
    """

    def __init__(
        self,
        data: Dataset | Table,
        X: ArrayLike | None = None,
        *,
        model: Model | None = None,
        test: Dataset | Table | None = None,
        recipe: str = "strokes",
        k: int | None = None,
    ) -> None:
        check_settings(model, k, recipe)
        self.material = _material(data, X, test, recipe, has_model=model is not None)
        self.y, self.together = self.material.work.y, self.material.together
        self.folds = ten_folds(self.y, self.together)
        self.is_table = isinstance(self.material.X, Cells)
        self.ks: Sequence[int] = KS
        if self.is_table and isinstance(model, TunedKNN):  # whose own inner loop knows no groups
            self.ks, model = model.ks, None
        elif model is None and (k is not None or not self.is_table):
            model = KNNClassifier(k or choose_k(self.y, self.folds))
        self.model = seeded(model)  # None for KNN with k chosen from `ks`

        classes, self._class_of, sizes = np.unique(self.y, return_inverse=True, return_counts=True)
        self.rare_class = classes[int(sizes[1] <= sizes[0])] if len(classes) == 2 else None
        self.curve: dict[float, NDArray] = {}
        self.loo: Result | None = None
        self._trials: dict[bytes, Trial] = {}
        self._final: Trial | None = None
        self._neighbors = None
        if type(model) is KNNClassifier and isinstance(self.material.X, np.ndarray):
            self._neighbors = NeighborTable(self.material.X[: len(self.y)], self.y)

    @property
    def name_of_folds(self) -> str:
        if self.material.has_groups:
            return say("{n} folds by {group}", n=len(self.folds), group=self.material.group)
        return say("stratified {n}-fold CV", n=len(self.folds))

    def holdout_curve(self, n_seeds: int = 5) -> dict[float, NDArray]:
        """Each seed's score at each train_size. Sizes too small to learn from are skipped."""
        check_count("n_seeds", n_seeds)
        by_size = {float(size): self._holdouts(size, n_seeds) for size in TRAIN_SIZES}
        sizes = [size for size, splits in by_size.items() if splits]
        splits = [split for size in sizes for split in by_size[size]]
        scores = self._run(splits, say("Holdout")).result.fold_scores if splits else np.empty(0)
        self.curve = dict(zip(sizes, scores.reshape(-1, n_seeds), strict=True))
        return self.curve

    def k_fold(self) -> Result:
        return self.on_folds(self.folds).result

    def leave_one_out(self, max_minutes: float = 2) -> Result | None:
        """Leave out one row, or one group, at a time. None if that would take too long."""
        folds = leave_one_out(self.y) if self.together is None else Folds(self.together)
        minutes = len(folds) * self.on_folds(self.folds).seconds_per_fit / 60
        if self._neighbors is None and minutes > max_minutes:
            print(
                say(
                    "Leave-one-out needs {n:,} fits, or about {minutes:,.0f} min, so it was "
                    "skipped. To run it, raise max_minutes.",
                    n=len(folds),
                    minutes=np.ceil(minutes),
                )
            )
            return None
        self.loo = self._run(folds, say("Leave-one-out")).result
        return self.loo

    def on_folds(self, folds: Folds) -> Trial:
        """The predictions on these folds, with scores if there are two classes. Made only once."""
        if (key := folds.fold_of.tobytes()) not in self._trials:
            one_by_one = self.rare_class is not None or len(self.y) > LONG_SEARCH
            run = self._refit if one_by_one else self._run
            self._trials[key] = run(folds, say("Cross-validating"))
        return self._trials[key]

    def on_test_set(self) -> Trial | None:
        """One model's predictions for the test set, if there is one. Made only once."""
        if self.material.test is not None and self._final is None:
            train, _ = self.material.final_training_rows()
            test = len(self.y) + np.arange(len(self.material.test))
            self._final = self._refit([Split(train, test)], say("Testing"))
        return self._final

    def __repr__(self) -> str:
        return as_text(self.material.describe() | self.material.warnings)

    def _holdouts(self, size: float, n_seeds: int) -> list[Split]:
        units = np.arange(len(self.y)) if self.together is None else self.together
        if round(size * len(set(units))) in (0, len(set(units))):
            return []
        first = round(100 * size) * n_seeds  # shared by all sizes, a seed's luck would be a trend
        splits = [group_holdout(units, size, seed=first + seed) for seed in range(n_seeds)]
        # Other models need rows too, as for neighbors or an inner loop, but don't say how many.
        is_knn = self.model is None or isinstance(self.model, KNNClassifier)
        fewest = getattr(self.model, "k", 1) if is_knn else 10
        return splits if min(len(split.train) for split in splits) >= fewest else []

    def _run(self, splits: Sequence[Split], title: str) -> Trial:
        if self._neighbors is None or not isinstance(self.model, KNNClassifier):
            return self._refit(splits, title)
        return Trial(self._neighbors.cross_validate(splits, self.model.k))

    def _refit(self, splits: Sequence[Split], title: str) -> Trial:
        test_set, start = self.material.test, time.perf_counter()
        y = self.y if test_set is None else np.concatenate([self.y, test_set.y])
        tests, answers, scores, ks = [], [], [], []
        with progress(splits, title, say("fit")) as steps:
            for train, test in steps:
                model, X_test = self._fit(train, test)
                tests.append(test)
                answers.append(as_answers(model.predict(X_test), y[test]))
                if self.rare_class is not None:
                    scores.append(scores_of(model, X_test, y[train], self.rare_class))
                if self.model is None:
                    ks.append(model.k)
        has_scores = scores and all(each is not None for each in scores)
        return Trial(
            collect(tests, answers, y),
            np.concatenate(scores) if has_scores else None,  # type: ignore[arg-type]
            ks,
            (time.perf_counter() - start) / len(splits),
        )

    def _fit(self, train: NDArray, test: NDArray) -> tuple[Any, Any]:
        """A model that has seen only the training rows, and the test rows in the form it takes."""
        X, model = self.material.X, self.model
        if model is None:
            together = None if self.together is None else self.together[train]
            model = KNNClassifier(
                best_k_for_table(X[train], self._class_of[train], together, self.ks)
            )
        # Many models refuse a single class, for which there is only one answer.
        model = fresh_copy(model) if np.ptp(self._class_of[train]) else KNNClassifier(1)
        train = in_random_order(train) if self.is_table else train
        if self.together is not None and has_inner_loop(model):
            keep_groups_inside(model, self.y[train], self.together[train])
        if not self.is_table:
            model.fit(X[train], self.y[train])
            return model, X[test]
        try:
            model.fit(prepare(X[train], X[train]), self.y[train])
        except Exception as error:
            error.add_note(
                say(
                    "The model got an array of filled, standardized and one-hot encoded columns. "
                    "To give it the columns as they are, call make_report(data, data.X, model=…)."
                )
            )
            raise
        return model, prepare(X[train], X[test])


def choose_k(y: NDArray, folds: Folds | None = None) -> int:
    """The usual k; or 1, if a typical class has too few training images to fill that vote."""
    training_share = 1 if folds is None else 1 - np.bincount(folds.fold_of).max() / len(y)
    typical_class = np.median(np.unique(y, return_counts=True)[1])
    return DEFAULT_K if typical_class * training_share >= DEFAULT_K else 1


def _material(data: object, X: Any, test: Any, recipe: str, has_model: bool) -> Material:
    if isinstance(data, Dataset) and isinstance(test, Dataset | None):
        return from_images(data, X, test, recipe)
    if isinstance(data, Table) and isinstance(test, Table | None):
        return from_table(data, X, test, as_it_is=X is not None and has_model)
    raise ValueError(
        say(
            "data, and test if there is one, must both come from load_dataset or both "
            "from load_table. For a DataFrame and its labels, pass Table(frame, labels)."
        )
    )
