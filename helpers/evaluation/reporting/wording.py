"""What a report says, topic by topic."""

from collections import Counter, defaultdict

import numpy as np

from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.material import Material
from helpers.labels import counted, listed
from helpers.models.knn import KNNClassifier
from helpers.splits.folds import Folds

MOST_WRITERS = 60  # a large class; the saved page names all
MOST_CLASSES = 15


def describe(
    experiment: Experiment, folds: Folds, splits: str, found: Findings, test: Findings | None
) -> dict[str, str]:
    material = experiment.material
    lines = material.describe() | {
        "Method": f"{name_of_model(experiment, found)}, scored by {splits}",
        "Accuracy": _accuracy(found),
        "Interval": f"{found.interval} ({name_of_interval(material, found)}, 95%), "
        "only a rough guide under CV",
        "Baseline": verdict(found),
        "Balanced": _balanced(found),
        "AUC": _auc(found),
        "Confused": "; ".join(f"{a} → {b} ({n:,}×)" for a, b, n in found.confused),
        "Writers" if material.noun == "image" else "Groups": _groups(material, found),
        "Too few": _untaught(material, folds),
    }
    lines |= {topic: text for topic, text in material.warnings.items() if text}
    if test is not None:
        lines["Test set"] = _test_set(material, test)
    return {topic: text for topic, text in lines.items() if text}


def name_of_model(experiment: Experiment, found: Findings) -> str:
    if experiment.model is None:
        low, high = min(found.trial.ks), max(found.trial.ks)
        chosen = f"it chose {low}" if low == high else f"it chose {low} to {high}"
        return f"KNN with k chosen by nested CV ({chosen})"
    if type(model := experiment.model) is KNNClassifier:
        return f"KNN with k={model.k}"
    has_own_name = type(model).__repr__ is not object.__repr__
    return " ".join(repr(model).split()) if has_own_name else type(model).__name__


def name_of_interval(material: Material, found: Findings) -> str:
    if not found.is_grouped:
        return "Wilson"
    is_by_group = found.rows.groups is not None and len(set(found.rows.groups)) > 1
    return f"by {material.group}" if is_by_group else "allowing for copies"


def verdict(found: Findings) -> str:
    """The baseline, and in plain words whether the model beats it."""
    name, baseline = found.most_common
    if found.result.accuracy <= baseline:
        said = "The model is no better than that."
    elif found.interval.low <= baseline:
        said = "As far as this data can tell, the model is no better: the interval includes that."
    else:
        said = "The whole interval lies above that."
    return f"{baseline:.3f}, by always answering “{name}”. {said}"


def class_table(found: Findings) -> str:
    """The names come last, so that the numbers line up whatever their width."""
    shown, heading = found.by_class, "class"
    if len(shown) > MOST_CLASSES:
        shown = sorted(shown, key=lambda each: each.recall)[:10]
        heading = f"class (the 10 of {len(found.by_class):,} with the lowest recall)"
    rows = [
        f"{size:7,}{recall:8.3f}{precision:11.3f}{f1:7.3f}  {' '.join(name.split())}"
        for name, size, recall, precision, f1 in shown
    ]
    return "\n".join(
        [
            f"{'By class:':10} tested  recall  precision     F1  {heading}",
            *(" " * 10 + row for row in rows),
        ]
    )


def _accuracy(found: Findings) -> str:
    right = f"{found.result.correct.sum():,} right"
    return f"{found.result.accuracy:.3f} ({right}), macro F1 {found.macro_f1:.3f}"


def _balanced(found: Findings) -> str:
    return f"{found.balanced:.3f}, the mean recall. Guessing gives {1 / len(found.by_class):.3f}."


def _auc(found: Findings) -> str:
    if found.rare_class is None:
        return ""
    if found.auc is None:
        return "unknown, since the model has neither predict_proba nor decision_function"
    return f"{found.auc:.3f}. Guessing gives 0.500."


def _groups(material: Material, found: Findings) -> str:
    if not material.has_groups:
        return ""
    groups = found.by_group
    shown = groups[: MOST_WRITERS if material.noun == "image" else 5]
    scores = ", ".join(f"{group.name}\N{NO-BREAK SPACE}{group.accuracy:.3f}" for group in shown)
    more = f" and {len(groups) - len(shown):,} more" if len(shown) < len(groups) else ""
    return (
        f"{len(groups):,}, who score from {groups[0].accuracy:.3f} to {groups[-1].accuracy:.3f}, "
        f"each as a stranger. The lowest first: {scores}{more}"
    )


def _untaught(material: Material, folds: Folds) -> str:
    """A class that lies wholly in one fold is never trained on when it is tested."""
    y, groups = material.work.y, material.work.groups
    folds_met = Counter(label for label, _ in set(zip(y.tolist(), folds.fold_of, strict=True)))
    untaught = sorted(label for label, count in folds_met.items() if count == 1)
    if not untaught:
        return ""
    sources = defaultdict(set)
    if groups is not None and material.has_groups:
        for label, group in zip(y.tolist(), groups.tolist(), strict=True):
            sources[label].add(group)
    names = [
        f"{c} (only by {min(sources[c])})" if len(sources[c]) == 1 else str(c) for c in untaught
    ]
    spread = f", from more than one {material.group}" if material.has_groups else ""
    return (
        f"{listed(names)}. No training set held such a class when it was tested, which explains "
        f"{np.isin(y, untaught).sum():,} of the mistakes. Add {material.noun}s of it{spread}."
    )


def _test_set(material: Material, test: Findings) -> str:
    train, left_out = material.final_training_rows()
    auc = "" if test.auc is None else f", AUC {test.auc:.3f}"
    said = [
        f"{material.count(len(test.at))} in {counted(len(test.by_class), 'class', 'classes')}.",
        f"Accuracy {_accuracy(test)}, balanced {test.balanced:.3f}{auc}.",
        f"Interval {test.interval} ({name_of_interval(material, test)}, 95%).",
        f"Baseline {verdict(test)}",
        left_out,
    ]
    if len(untaught := np.setdiff1d(test.rows.y, material.work.y[train])):
        said.append(f"Classes that were not trained on, and so always wrong: {listed(untaught)}.")
    if len(untested := np.setdiff1d(material.work.y, test.rows.y)):
        said.append(f"Classes missing from the test set: {listed(untested)}.")
    return " ".join(filter(None, said))
