"""What a report says, topic by topic."""

from collections import defaultdict

import numpy as np

from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.material import Material
from helpers.labels import listed
from helpers.language import say, to_say
from helpers.models.knn import KNNClassifier
from helpers.text import aligned, first_few, joined, sentences

MOST_WRITERS = 60  # a large class; the saved page names all
MOST_CLASSES = 15


def describe(
    experiment: Experiment, found: Findings, test: Findings | None, cautions: dict[str, str]
) -> dict[str, str]:
    """The topics are in English here, and are translated where they show."""
    material, model = experiment.material, name_of_model(experiment, found)
    lines = material.describe() | {
        to_say("Method"): say(
            "{model}, scored by {splits}", model=model, splits=experiment.name_of_folds
        ),
        to_say("Accuracy"): _accuracy(found),
        to_say("Interval"): say("{interval} (95%, widened for CV)", interval=found.interval),
        to_say("Baseline"): verdict(found),
        to_say("Balanced"): _balanced(found),
        "AUC": _auc(found),
        to_say("Confused"): joined(
            say("{actual} → {predicted} ({n:,}×)", actual=a, predicted=b, n=n)
            for a, b, n in found.confused
        ),
        to_say("Writers") if material.are_images else to_say("Groups"): _groups(material, found),
    }
    lines |= cautions
    if test is not None:
        lines[to_say("Test set")] = describe_test(material, test)
    return {topic: text for topic, text in lines.items() if text}


def cautions_on(experiment: Experiment) -> dict[str, str]:
    untaught = _untaught(experiment)
    return ({to_say("Too few"): untaught} if untaught else {}) | experiment.material.cautions


def name_of_model(experiment: Experiment, found: Findings) -> str:
    if experiment.model is None:
        low, high = min(found.trial.ks), max(found.trial.ks)
        if low == high:
            return say("KNN with k chosen by nested CV (it chose {k})", k=low)
        return say("KNN with k chosen by nested CV (it chose {low} to {high})", low=low, high=high)
    if type(model := experiment.model) is KNNClassifier:
        return say("KNN with k={k}", k=model.k)
    has_own_name = type(model).__repr__ is not object.__repr__
    return " ".join(repr(model).split()) if has_own_name else type(model).__name__


def verdict(found: Findings) -> str:
    """The baseline, and in plain words whether the model beats it."""
    name, baseline = found.most_common
    if found.interval.low > baseline:
        said = say("The whole interval lies above that.")
    elif found.balanced_interval.low > 1 / len(found.by_class):
        said = say(
            "The model's accuracy does not clearly beat that. But its balanced accuracy, "
            "{score:.3f}, is clearly better than guessing.",
            score=found.balanced,
        )
    elif found.result.accuracy <= baseline:
        said = say(
            "The model's accuracy is no better, and its balanced accuracy may be that of guessing."
        )
    else:
        said = say(
            "As far as this data can tell, the model is no better: the interval includes that."
        )
    return sentences(
        say("{score:.3f}, by always answering “{name}”.", score=baseline, name=name), said
    )


def class_table(found: Findings) -> list[str]:
    """The names come last, so that the numbers line up whatever their width."""
    shown, heading = found.by_class, say("class")
    if len(shown) > MOST_CLASSES:
        shown = sorted(shown, key=lambda each: each.recall)[:10]
        heading = say("class (the 10 of {n:,} with the lowest recall)", n=len(found.by_class))
    columns = [
        aligned([say("times tested"), *(f"{each.size:,}" for each in shown)]),
        aligned([say("recall"), *(f"{each.recall:.3f}" for each in shown)]),
        aligned([say("precision"), *(f"{each.precision:.3f}" for each in shown)]),
        aligned(["F1", *(f"{each.f1:.3f}" for each in shown)]),
        [heading, *(" ".join(each.name.split()) for each in shown)],
    ]
    return ["  ".join(row) for row in zip(*columns, strict=True)]


def _accuracy(found: Findings) -> str:
    score, n = found.result.accuracy, found.result.correct.sum()
    return say("{score:.3f} ({n:,} right), macro F1 {f1:.3f}", score=score, n=n, f1=found.macro_f1)


def _balanced(found: Findings) -> str:
    return say(
        "{score:.3f} ({interval}), the mean recall. Guessing gives {chance:.3f}.",
        score=found.balanced,
        interval=found.balanced_interval,
        chance=1 / len(found.by_class),
    )


def _auc(found: Findings) -> str:
    if found.rare_class is None:
        return ""
    if found.trial.scores is None:
        return say("unknown, since the model has neither predict_proba nor decision_function")
    if found.auc is None:
        return say("unknown, since no fold tests both classes")
    return say("{score:.3f}, the mean over the folds. Guessing gives 0.500.", score=found.auc)


def _groups(material: Material, found: Findings) -> str:
    if not material.has_groups:
        return ""
    groups = found.by_group
    scores = [f"{group.name}\N{NO-BREAK SPACE}{group.accuracy:.3f}" for group in groups]
    return say(
        "{n:,}, who score from {low:.3f} to {high:.3f}, each as a stranger. "
        "The lowest first: {scores}",
        n=len(groups),
        low=groups[0].accuracy,
        high=groups[-1].accuracy,
        scores=first_few(scores, MOST_WRITERS if material.are_images else 5),
    )


def _untaught(experiment: Experiment) -> str:
    """A class that lies wholly in one fold is never trained on when it is tested."""
    material, y, classes = experiment.material, experiment.y, experiment.rules.classes
    rows = [test[~np.isin(classes[test], classes[train])] for train, test in experiment.folds]
    missed, groups = y[np.concatenate(rows)], material.work.groups
    untaught = np.unique(missed).tolist()
    if not untaught:
        return ""
    sources, advice = defaultdict(set), say("Add more of it.")
    if groups is not None and material.has_groups:
        advice = say("Add more of it, from another {group}.", group=material.group)
        for label, group in zip(y.tolist(), groups.tolist(), strict=True):
            sources[label].add(group)
    names = [
        say("{name} (only by {who})", name=name, who=min(sources[name]))
        if len(sources[name]) == 1
        else str(name)
        for name in untaught
    ]
    problem = say(
        "{names}. No training set held such a class when it was tested, which explains {n:,} of "
        "the mistakes.",
        names=listed(names),
        n=len(missed),
    )
    return sentences(problem, advice)


def describe_test(material: Material, test: Findings) -> str:
    train, _ = material.final_training
    untaught = np.setdiff1d(test.rows.y, material.work.y[train])
    untested = np.setdiff1d(material.work.y, test.rows.y)
    scores = say(
        "{rows}. Accuracy {accuracy}, 95% interval {interval}; balanced accuracy {balanced:.3f}.",
        rows=material.count(len(test.at)),
        accuracy=_accuracy(test),
        balanced=test.balanced,
        interval=test.interval,
    )
    return sentences(
        scores,
        "" if test.auc is None else say("The AUC is {score:.3f}.", score=test.auc),
        say("The baseline is {verdict}", verdict=verdict(test)),
        say(
            "Classes that were not trained on, and so always wrong: {names}.",
            names=listed(untaught),
        )
        if len(untaught)
        else "",
        say("Classes missing from the test set: {names}.", names=listed(untested))
        if len(untested)
        else "",
    )
