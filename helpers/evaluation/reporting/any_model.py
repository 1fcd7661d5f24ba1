"""What an experiment asks of a model that the user brings, and what it gives that model."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.checks import check_count
from helpers.errors import DataError
from helpers.language import say
from helpers.models.classifier import fresh_copy
from helpers.vectors.recipes import vectorize


def check_settings(model: Any, k: int | None, recipe: str, seed: int) -> None:
    """These are typed into lesson 16, so a fault is told without a traceback."""
    try:
        vectorize([], recipe)
        check_count("k", 1 if k is None else k)
        check_count("seed", seed, smallest=0)
        fresh_copy(model)
    except ValueError as error:
        raise DataError(str(error)) from error
    if model is None:
        return
    if k is not None:
        raise DataError(say("k is for KNN, and `model` replaces KNN. Set one of them to None."))
    if has_part(model, "FrozenEstimator"):
        raise DataError(
            say(
                "A frozen model learns nothing in the folds, and may have seen the rows that test "
                "it. Pass it without FrozenEstimator."
            )
        )
    if not {"fit", "predict"} <= set(dir(type(model))) | set(dir(model)):
        raise DataError(
            say("A model has fit and predict, as SVC() does, but {model!r} doesn't.", model=model)
        )


def parts_of(model: Any) -> Iterator[Any]:
    """The model and all that it holds: the steps of a pipeline, a search's splitter, and so on."""
    yield model
    if hasattr(model, "get_params") and not isinstance(model, type):
        model = model.get_params(deep=False)
    if isinstance(model, dict | list | tuple):
        for part in model.values() if isinstance(model, dict) else model:
            yield from parts_of(part)


def has_part(model: Any, class_name: str) -> bool:
    """By its name, since importing scikit-learn takes a second."""
    return any(type(part).__name__ == class_name for part in parts_of(model))


def seeded(model: Any, seed: int) -> Any:
    """A copy in which every part that draws random numbers has a seed, so that a report repeats."""
    model = fresh_copy(model)
    for part in parts_of(model):
        if getattr(part, "random_state", 0) is None and not isinstance(part, type):
            part.random_state = seed
    return model


def scores_of(model: Any, X: Any, y_train: NDArray, rare_class: object) -> NDArray | None:
    """How strongly the model leans to the rare class, if it can say."""
    is_rare = np.asarray(getattr(model, "classes_", np.unique(y_train))) == rare_class
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X))[:, is_rare].sum(axis=1)
    if hasattr(model, "decision_function"):
        return np.ravel(model.decision_function(X)) * (1 if is_rare[1] else -1)
    return None
