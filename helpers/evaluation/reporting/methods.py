"""The paragraph for a thesis: what was done in this run, and nothing else."""

from collections.abc import Iterator
from importlib.metadata import version

from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.any_model import has_inner_loop
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.material import Material
from helpers.evaluation.reporting.wording import name_of_model
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.text import joined, sentences


def methods_paragraph(experiment: Experiment, found: Findings, test: Findings | None) -> str:
    material = experiment.material
    return sentences(
        say("The data were {summary}.", summary=material.summary),
        material.features,
        *_model(experiment, found),
        *_splits(material, found),
        *_scores(found),
        *_other_splits(experiment),
        *([] if test is None else _test_set(material, test)),
        say("The software was knn-course {version}.", version=version("knn-course")),
    )


def _model(experiment: Experiment, found: Findings) -> Iterator[str]:
    if experiment.model is not None and type(experiment.model) is not KNNClassifier:
        model = name_of_model(experiment, found)
        yield say("The classifier was {model}, fitted anew in each split.", model=model)
        if experiment.together is not None and has_inner_loop(experiment.model):
            yield say("The inner folds kept the same rows together as the outer ones.")
        return
    yield say("The classifier was k-nearest neighbors with Euclidean distance.")
    if experiment.model is not None:
        yield say("In every split, k was {k}.", k=experiment.model.k)
        return
    yield say(
        "In each training set, k was chosen for accuracy from {ks} (as far as the rows allowed) by "
        "an inner cross-validation of up to 10 folds, with the preparation learned anew in each. "
        "The values chosen were: {chosen}.",
        ks=joined(experiment.ks),
        chosen=joined(sorted(set(found.trial.ks))),
    )
    if experiment.together is not None:
        yield say("The inner folds kept the same rows together as the outer ones.")


def _splits(material: Material, found: Findings) -> Iterator[str]:
    if (n_folds := len(found.result.fold_sizes)) == len(found.at):
        yield say("It was evaluated by leave-one-out cross-validation.")
    else:
        yield say(
            "It was evaluated by stratified {n}-fold cross-validation (seed 0), and the "
            "predictions of all folds were pooled.",
            n=n_folds,
        )
    if material.has_groups:
        yield say(
            "The data were grouped by {group}, and each of the {n:,} groups lay in one fold.",
            group=material.group,
            n=len(found.by_group),
        )


def _scores(found: Findings) -> Iterator[str]:
    yield say(
        "Accuracy was {score:.3f} (95% interval {interval}), against {baseline:.3f} for always "
        "answering the most common class; balanced accuracy was {balanced:.3f}.",
        score=found.result.accuracy,
        interval=found.interval,
        baseline=found.most_common[1],
        balanced=found.balanced,
    )
    if found.auc is not None:
        yield say("The AUC of the pooled scores was {score:.3f}.", score=found.auc)
    if found.is_grouped:
        yield say("The interval is Korn and Graubard's for clustered data.")
    else:
        yield say("The interval is Wilson's.")
    yield say("Under cross-validation it is only approximate.")


def _other_splits(experiment: Experiment) -> Iterator[str]:
    if curve := experiment.curve:
        yield say(
            "Holdout was run with {low:.0%} to {high:.0%} of the data for training, counted by "
            "{unit}, and {n} seeds at each size.",
            low=min(curve),
            high=max(curve),
            unit=experiment.material.unit,
            n=len(curve[min(curve)]),
        )
    if experiment.loo is not None:
        unit, score = experiment.material.unit, experiment.loo.accuracy
        yield say("Leave-one-out by {unit} gave {score:.3f}.", unit=unit, score=score)


def _test_set(material: Material, test: Findings) -> Iterator[str]:
    train, left_out = material.final_training_rows()
    yield say("Last, one model was fitted on {rows}.", rows=material.count(len(train)))
    if test.trial.ks:
        yield say("Its k, chosen in the same way, was {k}.", k=test.trial.ks[0])
    yield left_out
    yield say(
        "On a separate test set of {rows}, its accuracy was {score:.3f} (95% interval {interval}), "
        "and its macro F1 {f1:.3f}.",
        rows=material.count(len(test.at)),
        score=test.result.accuracy,
        interval=test.interval,
        f1=test.macro_f1,
    )
