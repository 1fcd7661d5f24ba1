"""The paragraph for a thesis: what was done in this run, and nothing else."""

from collections.abc import Iterator
from importlib.metadata import version

from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.material import Material
from helpers.evaluation.reporting.wording import describe_test, name_of_model, verdict
from helpers.language import say
from helpers.models.knn import KNNClassifier
from helpers.text import joined, sentences


def methods_paragraph(
    experiment: Experiment, found: Findings, test: Findings | None, cautions: dict[str, str]
) -> str:
    material = experiment.material
    return sentences(
        say("The data were {summary}.", summary=material.summary),
        material.features,
        *_model(experiment, found),
        *_splits(experiment, found),
        *_scores(found),
        *_other_splits(experiment),
        *([] if test is None else _test_set(material, test)),
        *(say("{name}: ", name=say(topic)) + text for topic, text in cautions.items()),
        say("The seed of all that is random was {seed}.", seed=experiment.rules.seed),
        say("The software was knn-course {version}.", version=version("knn-course")),
    )


def _model(experiment: Experiment, found: Findings) -> Iterator[str]:
    if experiment.model is not None and type(experiment.model) is not KNNClassifier:
        model = name_of_model(experiment, found)
        yield say("The classifier was {model}, fitted anew in each split.", model=model)
        return
    yield say("The classifier was k-nearest neighbors with Euclidean distance.")
    if experiment.model is not None:
        yield say("In every split, k was {k}.", k=experiment.model.k)
        return
    yield say(
        "In each training set, k was chosen for accuracy from {ks} (as far as the rows allowed) by "
        "an inner cross-validation, with any preparation learned anew in each of its splits. "
        "The values chosen were: {chosen}.",
        ks=joined(experiment.ks),
        chosen=joined(sorted(set(found.trial.ks))),
    )


def _splits(experiment: Experiment, found: Findings) -> Iterator[str]:
    material, n = experiment.material, len(experiment.folds)
    if material.time is None:
        yield say("It was evaluated by stratified {n}-fold cross-validation.", n=n)
    else:
        yield say(
            "It was evaluated on {n} splits, each of which trained only on rows with an earlier "
            "{time!r} than it tested. The earliest {rows} were not tested.",
            n=n,
            time=material.time,
            rows=material.count(len(material.work) - len(found.at)),
        )
    if experiment.rules.together is not None:
        n = len(set(experiment.rules.together))
        yield say("No {unit} (of {n:,}) was on both sides of a split.", unit=material.unit, n=n)
    if found.is_grouped and (experiment.model is None or experiment.has_inner_loops):
        yield say("The inner splits followed the same rules as the outer ones.")


def _scores(found: Findings) -> Iterator[str]:
    yield say(
        "Pooled over the splits, accuracy was {score:.3f} (95% interval {interval}), and balanced "
        "accuracy {balanced:.3f} ({its_interval}).",
        score=found.result.accuracy,
        interval=found.interval,
        balanced=found.balanced,
        its_interval=found.balanced_interval,
    )
    yield say("The baseline is {verdict}", verdict=verdict(found))
    if found.auc is not None:
        yield say(
            "The mean AUC of the {n} splits that tested both classes was {score:.3f}.",
            n=len(found.ranked_folds),
            score=found.auc,
        )
    yield say(
        "The intervals are Wilson's, with the variance multiplied by {factor:.2f} for overlapping "
        "training sets (Nadeau and Bengio).",
        factor=found.factor,
    )
    if found.is_grouped:
        yield say(
            "They were widened to hold a bootstrap over the groups, copies or stretches of time, "
            "and to allow for how few those were."
        )


def _other_splits(experiment: Experiment) -> Iterator[str]:
    if curve := experiment.curve:
        words = {"low": min(curve), "high": max(curve), "unit": experiment.material.unit}
        if experiment.material.time is not None:
            yield say(
                "Holdout trained on the earliest {low:.0%} to {high:.0%} of the rows.", **words
            )
        else:
            yield say(
                "Holdout was run with {low:.0%} to {high:.0%} of the data for training, counted by "
                "{unit}, and {n} seeds at each size.",
                n=len(curve[min(curve)]),
                **words,
            )
    if experiment.loo is not None:
        unit, score = experiment.material.unit, experiment.loo.accuracy
        yield say("Leave-one-out by {unit} gave {score:.3f}.", unit=unit, score=score)


def _test_set(material: Material, test: Findings) -> Iterator[str]:
    train, _ = material.final_training
    yield say("Last, one model was fitted on {rows}.", rows=material.count(len(train)))
    if test.trial.ks:
        yield say("Its k, chosen in the same way, was {k}.", k=test.trial.ks[0])
    yield say("It was scored once, on a test set of {scores}", scores=describe_test(material, test))
