"""Checks for lesson 11."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_iris
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers.evaluation.table import NeighborTable
from helpers.exercises.checking import exercise, expect_number
from helpers.exercises.reading import read_list, unpack
from helpers.exercises.verdicts import Mistake
from helpers.language import say
from helpers.splits.folds import SplitSequence
from helpers.splits.k_fold import leave_one_out


@exercise
def check_splitter(splitter: Any) -> str:
    if isinstance(splitter, SplitSequence):
        raise Mistake(say("Those are our folds. Make a splitter from scikit-learn."))
    if isinstance(splitter, Iterator | list):
        raise Mistake(say("Give the splitter itself, and not the splits that it makes."))
    if isinstance(splitter, type) or not hasattr(splitter, "get_n_splits"):
        remark = say("Give a splitter with its settings, in the way that `KFold(3)` is one.")
        raise Mistake(remark, {say("your answer"): splitter})
    sizes = [50, 30, 20]
    y, labels = np.repeat([0, 1, 2], sizes), {say("class sizes, in row order"): sizes}
    tests, again = (sets_to_test(splitter, y) for _ in range(2))
    shown = labels | {say("first test set"): tests[0]}
    if len(tests) != 10:
        raise Mistake(say("That makes {n} splits, and ours makes 10.", n=len(tests)), shown)
    for row, times in enumerate(np.bincount(np.concatenate(tests), minlength=len(y))):
        if times != 1:
            remark = say(
                "Row {row} is tested {n} times. K-fold tests each row once.", row=row, n=times
            )
            raise Mistake(remark, shown)
    for test in tests:
        if (counts := np.bincount(y[test], minlength=3).tolist()) != [5, 3, 2]:
            remark = say(
                "One fold has {counts} rows of the classes. A stratified one has [5, 3, 2].",
                counts=counts,
            )
            raise Mistake(remark, labels | {say("its test set"): test})
    if tests == sets_to_test(StratifiedKFold(10), y):
        raise Mistake(
            say("The rows are not shuffled: each class is cut up in its own order."), shown
        )
    if tests != again:
        remark = say("Two runs gave different folds. A whole number as `random_state` fixes them.")
        raise Mistake(remark, shown | {say("the next time"): again[0]})
    return say("Stratified, shuffled and repeatable: a good `cv=` for most classifiers.")


def sets_to_test(splitter: Any, y: NDArray) -> list[list[int]]:
    return [sorted(test) for test in unpack(test for _, test in splitter.split(y[:, None], y))]


def rough_iris() -> NDArray:
    """X for exercise 2: the irises, measured with errors of about half a centimeter.

    On the exact measurements, 5-fold, 10-fold and leave-one-out all give 0.96.
    """
    X, _ = load_iris(return_X_y=True)
    return X + np.random.default_rng(912).normal(0, 0.5, X.shape)


@exercise
def check_iris_loo(score: object, X: NDArray, y: NDArray) -> str:
    score = read_list(unpack(score))
    if isinstance(score, list) and len(score) > 1:
        remark = say(
            "That is a list of {n} values. The answer is one number, their mean.", n=len(score)
        )
        raise Mistake(remark, {say("your answer"): score})
    table = NeighborTable(X, y)

    def in_folds(n_folds: int, k: int) -> float:
        return table.cross_validate(StratifiedKFold(n_folds).split(X, y), k).accuracy

    right, with_five = table.accuracy_by_k(leave_one_out(y), [1, 5])
    expect_number(
        score,
        right,
        mistakes=[
            (1, say("That is the training accuracy, or one right fold. Average all 150 folds.")),
            (with_five, say("That is what 5 neighbors give, scikit-learn's default. Ask for 1.")),
            (in_folds(5, k=1), say("That is what 5 folds give, the default. Pass another `cv`.")),
            (
                in_folds(10, k=1),
                say("That is what 10 folds give. Leave-one-out has one per flower."),
            ),
        ],
    )
    return say("Our `NeighborTable` gives the same number, without the 150 fits.")


@exercise
def check_no_leak(model: object) -> str:
    if not isinstance(model, Pipeline):
        remark = say(
            "That is not a pipeline. Give one model that holds both the scaler and the SVC."
        )
        raise Mistake(remark, {say("your answer"): model})
    steps = steps_in(model)
    shown = {say("your steps"): steps}
    if any(isinstance(step, list | tuple) for step in steps):
        raise Mistake(say("One step is a list. `make_pipeline` takes the steps one by one."), shown)
    if any(isinstance(step, type) for step in steps):
        raise Mistake(say("One step is a class, not a model. Add its parentheses."), shown)
    if not any(isinstance(step, StandardScaler) for step in steps):
        raise Mistake(say("None of the steps is a `StandardScaler`."), shown)
    if isinstance(steps[-1], StandardScaler):
        raise Mistake(say("The last step is the scaler. It must be the classifier."), shown)
    if not (isinstance(steps[-1], SVC) and steps[-1].kernel == "linear"):
        raise Mistake(
            say('The last step is not an `SVC` with `kernel="linear"`, as `svc` is.'), shown
        )
    if len(steps) != 2:
        raise Mistake(
            say("That has {n} steps. The code with the leak has two.", n=len(steps)), shown
        )
    return say("`cross_val_score` will now fit the scaler on each split's training rows alone.")


def steps_in(model: object) -> list[Any]:
    """The steps in the order in which they run, even if one pipeline stands inside another."""
    if not isinstance(model, Pipeline):
        return [model]
    if not all(isinstance(step, tuple | list) and len(step) == 2 for step in model.steps):
        remark = say(
            "`Pipeline` wants a name for each step. `make_pipeline` makes the names for you."
        )
        raise Mistake(remark, {say("your steps"): model.steps})
    return [inner for _, step in model.steps for inner in steps_in(step)]
