"""Change what scikit-learn gets as `cv=`, and watch the folds and the score."""

from ipywidgets import Dropdown
from numpy.typing import NDArray
from sklearn.model_selection import KFold, StratifiedKFold

from helpers.evaluation.loop import cross_validate
from helpers.explorers.controls import int_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say, to_say
from helpers.models.classifier import Model
from helpers.plots.k_fold import FoldDiagram
from helpers.plots.picture import Picture
from helpers.plots.scikit_learn import ROWS_LABEL, as_folds
from helpers.plots.style import ESTIMATE, FAINT

N_FOLDS = range(2, 11)
SPLITTERS = {
    "KFold(n_folds)": KFold,
    to_say("KFold, shuffled"): lambda n_folds: KFold(n_folds, shuffle=True, random_state=0),
    "n_folds": StratifiedKFold,  # what a plain number stands for, given a classifier
}


def explore_cv(model: Model, X: NDArray, y: NDArray) -> Explorer:
    """Every setting is tried on iris first, so that the controls only look up the results."""
    folds = {
        (cv, n_folds): as_folds(splitter(n_folds).split(X, y), len(y))
        for cv, splitter in SPLITTERS.items()
        for n_folds in N_FOLDS
    }
    results = {setting: cross_validate(model, X, y, each) for setting, each in folds.items()}
    curves = {cv: [results[cv, count].fold_scores.mean() for count in N_FOLDS] for cv in SPLITTERS}

    picture = Picture(say("Splitter explorer"))
    left, right = picture.subplots(1, 2, width_ratios=[1.2, 1])
    diagram = FoldDiagram(left, y, animated=True)
    diagram.crosses.set_label(say("mistake"))
    left.set(title=say("The folds"), xlabel=say(ROWS_LABEL))
    for scores in curves.values():
        (faint,) = right.plot(N_FOLDS, scores, color=FAINT, linewidth=1.5)
    (curve,) = right.plot([], [], "o-", color=ESTIMATE, label=say("this cv"), animated=True)
    (dot,) = right.plot([], [], "o", color=ESTIMATE, ms=15, mec="white", animated=True)
    faint.set_label(say("the others"))
    right.set(
        title=say("The mean of the fold scores"), xlabel=say("n_folds"), ylabel=say("accuracy")
    )
    right.set(xticks=N_FOLDS, ylim=(-0.07, 1.07))
    picture.legend_below()

    def update(n_folds: int, cv: str) -> str:
        result = results[cv, n_folds]
        scores = result.fold_scores
        diagram.show(folds[cv, n_folds], result.mistakes)
        curve.set_data(N_FOLDS, curves[cv])
        dot.set_data([n_folds], [scores.mean()])
        return say(
            "Mean score {mean:.3f}; the worst of {n_folds} folds has {worst:.3f}.",
            mean=scores.mean(),
            n_folds=n_folds,
            worst=scores.min(),
        )

    return Explorer(
        picture,
        update,
        n_folds=int_slider(N_FOLDS[0], N_FOLDS[-1], start=4),
        cv=Dropdown(options=[(say(cv), cv) for cv in SPLITTERS]),
    )
