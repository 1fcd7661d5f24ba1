"""One model on one data set, of images or a table, under each kind of split."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.checks import check_count
from helpers.data.dataset import Dataset
from helpers.data.tables.table import Table
from helpers.errors import DataError
from helpers.evaluation.holdout_curves import TRAIN_SIZES
from helpers.evaluation.loop import collect
from helpers.evaluation.reporting.any_model import (
    check_settings,
    has_part,
    scores_of,
    seeded,
)
from helpers.evaluation.reporting.images import from_images
from helpers.evaluation.reporting.inner_loops import give_rules
from helpers.evaluation.reporting.material import Material, as_text
from helpers.evaluation.reporting.tables import from_table
from helpers.evaluation.result import Result, as_answers
from helpers.evaluation.selection import TunedKNN
from helpers.evaluation.table import NeighborTable
from helpers.evaluation.table_tuning import KS, best_k_for_table, in_random_order
from helpers.labels import numbered
from helpers.language import say
from helpers.models.classifier import Model, fresh_copy
from helpers.models.knn import DEFAULT_K, KNNClassifier
from helpers.models.preparation import Cells, prepare
from helpers.progress import progress
from helpers.splits.folds import Folds, Split
from helpers.splits.rules import Rules, choose_folds

LONG_SEARCH = 20_000  # rows. With more, K-fold goes fold by fold, which can show its progress


@dataclass(eq=False)
class Trial:
    """The predictions on some splits, and what the models had to say besides."""

    result: Result
    scores: NDArray | None = None  # for two classes: how much each test row seems the rarer one
    ks: list[int] = field(default_factory=list)  # the k that each split chose, if it chose
    seconds_per_fit: float = 0.0


class Experiment:
    """Everything that learns does so inside each split, and every split follows `rules`.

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
        seed: int = 0,
    ) -> None:
        check_settings(model, k, recipe, seed)
        self.material = material = _material(data, X, test, recipe, model)
        work, self.y = material.work, material.work.y
        self.rules = Rules(numbered(self.y), work.together, work.times, seed)
        self.folds, self.name_of_folds = _splits(self.rules, material.unit)
        # Made now, so that a test set which leaves too little to learn from stops the run here.
        self.summary = as_text(material.describe() | material.cautions)
        self.is_table = isinstance(material.X, Cells)
        has_rules = work.together is not None or work.times is not None
        self.ks: Sequence[int] = KS
        if isinstance(model, TunedKNN) and (self.is_table or (has_rules and material.are_images)):
            self.ks, model = model.ks, None  # its own inner loop knows no rules
        elif model is None and (k is not None or not self.is_table):
            model = KNNClassifier(k or choose_k(self.y, self.folds))
        self.model = seeded(model, seed)  # None for KNN with k chosen from `ks`
        self.has_inner_loops = has_rules and give_rules(self.model, self.rules)

        classes, sizes = np.unique(self.y, return_counts=True)
        self.rare_class = classes[int(sizes[1] <= sizes[0])] if len(classes) == 2 else None
        self.curve: dict[float, NDArray] = {}
        self.loo: Result | None = None
        self._neighbors = None
        if type(model) is KNNClassifier and isinstance(material.X, np.ndarray):
            self._neighbors = NeighborTable(material.X[: len(self.y)], self.y)

    def holdout_curve(self, n_seeds: int = 5) -> dict[float, NDArray]:
        """Each seed's score at each train_size. Sizes too small to learn from are skipped."""
        check_count("n_seeds", n_seeds)
        by_size = {float(size): self.rules.holdouts(size, n_seeds) for size in TRAIN_SIZES}
        sizes = [size for size, splits in by_size.items() if self._can_learn(splits)]
        if splits := [split for size in sizes for split in by_size[size]]:
            scores = self._run(splits, say("Holdout")).result.fold_scores
            self.curve = dict(zip(sizes, scores.reshape(len(sizes), -1), strict=True))
        return self.curve

    def k_fold(self) -> Result:
        return self.on_folds.result

    def leave_one_out(self, max_minutes: float = 2) -> Result | None:
        """Leave out one row, or one group, at a time. None if that is skipped."""
        if self.rules.times is not None:
            print(say("Leave-one-out would train on the future, so it was skipped."))
            return None
        folds = Folds(self.rules.units)
        minutes = len(folds) * self.on_folds.seconds_per_fit / 60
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

    @cached_property
    def on_folds(self) -> Trial:
        """The predictions on the folds, with scores if there are two classes."""
        one_by_one = self.rare_class is not None or len(self.y) > LONG_SEARCH
        return (self._refit if one_by_one else self._run)(self.folds, say("Cross-validating"))

    @cached_property
    def on_test_set(self) -> Trial | None:
        """One model's predictions for the test set, if there is one."""
        if self.material.test is None:
            return None
        test = len(self.y) + np.arange(len(self.material.test))
        return self._refit([Split(self.material.final_training[0], test)], say("Testing"))

    def __repr__(self) -> str:
        return self.summary

    def _can_learn(self, splits: list[Split]) -> bool:
        # Other models need rows too, as for neighbors or an inner loop, but don't say how many.
        is_knn = self.model is None or isinstance(self.model, KNNClassifier)
        fewest = getattr(self.model, "k", 1) if is_knn else 10
        return min((len(split.train) for split in splits), default=0) >= fewest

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
        X, model = self.material.X, fresh_copy(self.model)
        if np.ptp(self.rules.classes[train]) == 0:  # many models refuse a single class
            return KNNClassifier(1).fit([[0]], self.y[train[:1]]), np.zeros((len(test), 1))
        if model is None:
            model = KNNClassifier(best_k_for_table(X[train], self.rules.of(train), self.ks))
        if self.is_table or self.has_inner_loops:
            train = in_random_order(train, self.rules.seed)
        if self.has_inner_loops:
            give_rules(model, self.rules.of(train))
        X_train, X_test = (
            prepare(X[train], X[r]) if self.is_table else X[r] for r in (train, test)
        )
        try:
            model.fit(X_train, self.y[train])
        except Exception as error:
            if not self.material.are_images:
                error.add_note(
                    say(
                        "A model gets only the columns under “Used”: as they are if it holds a "
                        "ColumnTransformer, and else as a filled, standardized and encoded array. "
                        "To pass them as they are, call make_report(data, data.X, model=…)."
                    )
                )
            raise
        return model, X_test


def choose_k(y: NDArray, splits: Sequence[Split] = ()) -> int:
    """The usual k; or 1, if a typical class has too few training images to fill that vote."""
    training_share = min((len(split.train) / len(y) for split in splits), default=1)
    typical_class = np.median(np.unique(y, return_counts=True)[1])
    return DEFAULT_K if typical_class * training_share >= DEFAULT_K else 1


def _splits(rules: Rules, unit: str) -> tuple[Sequence[Split], str]:
    if rules.times is None:
        return choose_folds(rules.classes, rules.together, rules.seed, unit)
    if not (splits := rules.splits()):
        raise DataError(say("No row has an earlier one to learn from, outside its own group."))
    tested = sum(len(split.test) for split in splits)
    return splits, say("splits forward in time, on the last {n:,} rows", n=tested)


def _material(data: object, X: Any, test: Any, recipe: str, model: Any) -> Material:
    if isinstance(data, Dataset) and isinstance(test, Dataset | None):
        return from_images(data, X, test, recipe)
    if isinstance(data, Table) and isinstance(test, Table | None):
        picks_columns = has_part(model, "ColumnTransformer")
        return from_table(data, X, test, picks_columns or (X is not None and model is not None))
    raise ValueError(
        say(
            "data, and test if there is one, must both come from load_dataset or both "
            "from load_table. For a DataFrame and its labels, pass Table(frame, labels)."
        )
    )
