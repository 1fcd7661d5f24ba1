"""What an experiment asks of a model that the user brings."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.checks import check_count
from helpers.errors import DataError
from helpers.language import say
from helpers.models.classifier import Model, fresh_copy
from helpers.splits.groups import stratified_group_k_fold
from helpers.vectors.recipes import vectorize


def check_settings(model: Any, k: int | None, recipe: str) -> None:
    """These are typed into lesson 16, so a fault is told without a traceback."""
    try:
        vectorize([], recipe)
        check_count("k", 1 if k is None else k)
        fresh_copy(model)
    except ValueError as error:
        raise DataError(str(error)) from error
    if model is not None and k is not None:
        raise DataError(say("k is for KNN, and `model` replaces KNN. Set one of them to None."))
    if model is not None and not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise DataError(
            say("A model has fit and predict, as SVC() does, but {model!r} doesn't.", model=model)
        )


def seeded(model: Any) -> Model | None:
    """A scikit-learn model that draws random numbers gets a seed, so that the report repeats."""
    settings = model.get_params() if hasattr(model, "__sklearn_clone__") else {}
    seeds = {
        name: 0
        for name, value in settings.items()
        if name.endswith("random_state") and value is None
    }
    return model.__sklearn_clone__().set_params(**seeds) if seeds else model


def scores_of(model: Any, X: Any, y_train: NDArray, rare_class: object) -> NDArray | None:
    """How strongly the model leans to the rare class, if it can say."""
    is_rare = np.asarray(getattr(model, "classes_", np.unique(y_train))) == rare_class
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X))[:, is_rare].sum(axis=1)
    if hasattr(model, "decision_function"):
        return np.ravel(model.decision_function(X)) * (1 if is_rare[1] else -1)
    return None


def has_inner_loop(model: Any) -> bool:
    """As `GridSearchCV` has. Folds that the user has listed are left alone."""
    cv = getattr(model, "cv", "")
    return cv is None or isinstance(cv, int) or hasattr(cv, "get_n_splits")


def keep_groups_inside(model: Any, y: NDArray, groups: NDArray) -> None:
    """Give its inner loop as many folds as it asks for, but with whole groups."""
    asked = model.cv if isinstance(model.cv, int) else getattr(model.cv, "n_splits", 5)
    if (n_folds := min(asked, len(np.unique(groups)))) > 1:
        model.cv = list(stratified_group_k_fold(y, groups, n_folds))
