"""Move k and the share of wrong labels, and watch the voters and the validation curve."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from helpers.evaluation.k_curves import truth_by_k, with_label_noise
from helpers.evaluation.selection import validation_curve
from helpers.evaluation.truth import Sample, describe_truth
from helpers.explorers.controls import choice_slider, fraction_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say, to_say
from helpers.models.search import nearest
from helpers.plots.choosing_k import label_k_axes
from helpers.plots.parts import score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, FAINT, TRAIN, TRUTH, WRONG
from helpers.splits.k_fold import stratified_k_fold
from helpers.text import sentences

NOISES = (0.0, 0.1, 0.2, 0.3, 0.4)
VOTERS = {
    to_say("same class"): (TRAIN, "s"),
    to_say("other class"): (FAINT, "s"),
    to_say("wrong label"): (WRONG, "X"),
}


def explore_k(sample: Sample, ks: Sequence[int]) -> Explorer:
    noisy = {noise: with_label_noise(sample, noise) for noise in NOISES}
    curves = {noise: validation_curve(each.X, each.y, ks) for noise, each in noisy.items()}
    truths = {noise: truth_by_k(each, ks) for noise, each in noisy.items()}
    shown, neighbors = neighbors_of_one_fold(sample, max(ks))
    same_class = sample.y[neighbors] == sample.y[shown, None]

    picture = Picture(say("Explorer for k and label noise"))
    left, right = picture.subplots(1, 2)
    layers = [
        left.plot([], [], marker, color=color, ms=10, mew=0, label=say(label), animated=True)[0]
        for label, (color, marker) in VOTERS.items()
    ]
    veil = left.axvspan(0, max(ks) + 1, color="white", alpha=0.8, zorder=3, animated=True)
    left.set(
        title=say("Who votes: the k nearest"), xlabel=say("neighbor, nearest first"), yticks=[]
    )
    left.set(xlim=(0.2, max(ks) + 0.8), ylabel=say("validation images"))
    left.set_ylim(len(shown) - 0.3, -0.7)
    left.locator_params(axis="x", integer=True)
    left.spines[:].set_visible(False)
    (curve,) = right.plot([], [], color=ESTIMATE, label=say("10-fold CV"), animated=True)
    (truth,) = right.plot([], [], "--", color=TRUTH, animated=True)
    truth.set_label("_unknown" if truths[0] is None else say("truth"))
    (dot,) = right.plot([], [], "o", color=ESTIMATE, ms=15, mec="white", animated=True)
    label_k_axes(
        right, say("The validation curve"), score_limits(*curves.values(), *truths.values())
    )
    right.set_xlim(0, max(ks) + 1)
    picture.legend_below()

    def update(k: int, label_noise: float) -> str:
        wrong = (noisy[label_noise].y != sample.y)[neighbors]
        kinds = [same_class & ~wrong, ~same_class & ~wrong, wrong]
        for layer, kind in zip(layers, kinds, strict=True):
            rows, ranks = np.nonzero(kind)
            layer.set_data(ranks + 1, rows)
        veil.set_x(k + 0.5)
        scores, true_scores, at = curves[label_noise], truths[label_noise], list(ks).index(k)
        curve.set_data(ks, scores)
        dot.set_data([k], [scores[at]])
        best = ""
        if true_scores is not None:
            truth.set_data(ks, true_scores)
            best = say("The best truth is {truth:.3f}.", truth=true_scores.max())
        its_truth = describe_truth(None if true_scores is None else true_scores[at])
        winner = ks[int(scores.argmax())]
        return sentences(
            say("k={k}: CV {score:.3f}, truth {truth}.", k=k, score=scores[at], truth=its_truth),
            say("The winner is k={k}, with CV {score:.3f}.", k=winner, score=scores.max()),
            best,
        )

    return Explorer(
        picture,
        update,
        k=choice_slider(ks, start=ks[len(ks) // 4]),
        label_noise=fraction_slider(NOISES[0], NOISES[-1], start=0.2, step=0.1),
    )


def neighbors_of_one_fold(sample: Sample, depth: int) -> tuple[NDArray, NDArray]:
    """Up to 14 rows of the first fold, and their (rows, depth) neighbors in the other folds."""
    train, validation = stratified_k_fold(sample.y, 10)[0]
    shown = np.random.default_rng(0).permutation(validation)[:14]
    return shown, train[nearest(sample.X[train], sample.X[shown], depth)]
