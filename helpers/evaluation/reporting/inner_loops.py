"""Groups and time for the inner loops of a scikit-learn model, however deep they lie in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.errors import DataError
from helpers.evaluation.reporting.any_model import has_part, parts_of
from helpers.evaluation.selection import TunedKNN
from helpers.labels import numbered
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.splits.folds import Split
from helpers.splits.rules import Rules


@dataclass(repr=False, eq=False)
class InnerSplits:
    """Stands in for a `cv`, and splits by the rules of the rows that the model is fitted on."""

    n_splits: int
    rules: Rules
    others: set[int]  # the n_splits of the model's loops, of which one may enclose this one

    def split(self, X: Any, y: Any, groups: Any = None) -> Iterator[Split]:
        return iter(_splits(self._rules_for(numbered(np.ravel(y))), self.n_splits))

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits if y is None else len(list(self.split(X, y)))

    def _rules_for(self, y: np.ndarray) -> Rules:
        """A loop inside another gets only some rows. They are shuffled, so y tells which."""
        known = [self.rules]
        for _ in range(3):
            for rules in (each for each in known if len(each.classes) == len(y)):
                pairs = set(zip(rules.classes, y, strict=True))  # y may join several classes
                if len(pairs) == len(set(rules.classes)):
                    return rules
            known = [r.of(train) for r in known for n in self.others for train, _ in _splits(r, n)]
        raise DataError(say("This model resamples its rows, so its `cv` can't know their groups."))

    def __repr__(self) -> str:
        return str(self.n_splits)


def give_rules(model: Any, rules: Rules) -> bool:
    """Replace each of the model's inner loops by one with as many splits. False if it has none."""
    if rules.times is not None and has_part(model, "StackingClassifier"):
        raise DataError(say("Stacking tests every row, which splits forward in time can't do."))
    for steps in (part.steps for part in parts_of(model) if type(part).__name__ == "Pipeline"):
        if isinstance(tuned := steps[-1][1], TunedKNN):
            from sklearn.model_selection import GridSearchCV

            steps[-1] = steps[-1][0], GridSearchCV(KNNClassifier(), {"k": tuned.ks}, cv=10)
    loops = [part for part in parts_of(model) if _takes_a_splitter(part)]
    sizes = [p.cv if isinstance(p.cv, int) else getattr(p.cv, "n_splits", 5) for p in loops]
    for part, size in zip(loops, sizes, strict=True):
        part.cv = InnerSplits(size, rules, set(sizes))
    return bool(loops)


def _splits(rules: Rules, n_splits: int) -> Sequence[Split]:
    """Within one group or one moment, any split keeps the rules."""
    return rules.splits(n := max(n_splits, 2)) or Rules(rules.classes).splits(n)


def _takes_a_splitter(part: Any) -> bool:
    """Some, such as older versions of TargetEncoder, take only a number as their `cv`."""
    allowed = getattr(part, "_parameter_constraints", {}).get("cv", ["cv_object"])
    return hasattr(part, "fit") and hasattr(part, "cv") and "cv_object" in allowed
