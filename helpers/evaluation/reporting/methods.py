"""The paragraph for a thesis: what was done in this run, and nothing else."""

from importlib.metadata import version

from helpers.evaluation.experiment import Experiment
from helpers.evaluation.reporting.findings import Findings
from helpers.evaluation.reporting.material import Material
from helpers.evaluation.reporting.wording import name_of_model
from helpers.models.knn import KNNClassifier


def methods_paragraph(experiment: Experiment, found: Findings, test: Findings | None) -> str:
    material = experiment.material
    groups = f", and {len(found.by_group):,} groups by {material.group}" * material.has_groups
    sentences = [
        f"The data were {material.summary}{groups}.",
        material.features,
        _model(experiment, found),
        _splits(material, found),
        f"Accuracy was {_score(found)}, against {found.most_common[1]:.3f} for always answering "
        f"the most common class; balanced accuracy was {found.balanced:.3f}.",
        "" if found.auc is None else f"The AUC of the pooled scores was {found.auc:.3f}.",
        _interval(found),
        _other_splits(experiment),
        "" if test is None else _test_set(material, test),
        f"The software was knn-course {version('knn-course')}.",
    ]
    return " ".join(filter(None, sentences))


def _model(experiment: Experiment, found: Findings) -> str:
    knn = "The classifier was k-nearest neighbors with Euclidean distance"
    if experiment.model is None:
        whole = " that kept the same rows together" * (experiment.together is not None)
        ks, chosen = (", ".join(map(str, sorted(set(k)))) for k in (experiment.ks, found.trial.ks))
        return (
            f"{knn}. In each training set, k was chosen for accuracy from {ks} (as far as the rows "
            f"allowed) by an inner cross-validation of up to 10 folds{whole}, with the preparation "
            f"learned anew in each. The values chosen were: {chosen}."
        )
    if type(experiment.model) is KNNClassifier:
        return f"{knn}, and k was {experiment.model.k} in every split."
    return f"The classifier was {name_of_model(experiment, found)}, fitted anew in each split."


def _splits(material: Material, found: Findings) -> str:
    n_folds = len(found.result.fold_sizes)
    how = f"stratified {n_folds}-fold cross-validation (seed 0)"
    if n_folds == len(found.at):
        how = "leave-one-out cross-validation"
    elif material.has_groups:
        how += f", with the {material.noun}s of each {material.group} in one fold"
    return f"It was evaluated by {how}, and the predictions of all folds were pooled."


def _score(found: Findings) -> str:
    return f"{found.result.accuracy:.3f} (95% interval {found.interval})"


def _interval(found: Findings) -> str:
    name = "Korn and Graubard's for clustered data" if found.is_grouped else "Wilson's"
    return f"The interval is {name}, and is only approximate under cross-validation."


def _other_splits(experiment: Experiment) -> str:
    said, unit = [], experiment.material.unit
    if curve := experiment.curve:
        said.append(
            f"Holdout was run with {min(curve):.0%} to {max(curve):.0%} of the data for "
            f"training, counted by {unit}, and {len(curve[min(curve)])} seeds at each size."
        )
    if experiment.loo is not None:
        said.append(f"Leaving out one {unit} at a time gave {experiment.loo.accuracy:.3f}.")
    return " ".join(said)


def _test_set(material: Material, test: Findings) -> str:
    train, left_out = material.final_training_rows()
    k = f", with k = {test.trial.ks[0]} chosen on them in the same way" if test.trial.ks else ""
    return (
        f"Last, one model was fitted on {material.count(len(train))}{k}. On a separate test set of "
        f"{material.count(len(test.at))}, its accuracy was {_score(test)}, and its macro F1 "
        f"{test.macro_f1:.3f}. {left_out}"
    ).strip()
