"""Give the model more examples, and watch its mistakes go."""

import numpy as np

from helpers.data.dataset import Dataset
from helpers.explorers.controls import choice_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.metrics import accuracy
from helpers.models.knn import knn_predict
from helpers.plots.gallery import draw_tile
from helpers.plots.picture import Picture
from helpers.plots.style import INK, TEST, WRONG
from helpers.vectors.recipes import vectorize

EXAMPLES = [5, 10, 20, 50, 100, 200, 500, 1000]
ROWS, COLUMNS = 3, 5


def explore_learning(supply: Dataset, questions: Dataset) -> Explorer:
    """Learn from more and more of the supply, and answer the same questions each time."""
    X_asked, answers = vectorize(questions.images), {}
    for n in EXAMPLES:
        taught, _ = supply.sample(n, seed=0)
        answers[n] = knn_predict(vectorize(taught.images), taught.labels, X_asked)
    scores = {n: accuracy(questions.labels, answers[n]) for n in EXAMPLES}
    shown = np.linspace(0, len(questions) - 1, ROWS * COLUMNS, dtype=int)

    picture = Picture(say("Learning explorer"))
    left, right = picture.subplots(1, 2)
    captions = []
    for at, row in enumerate(shown):
        down, across = divmod(at, COLUMNS)
        draw_tile(left, questions.images[row], (across, 1.35 * down), side=0.88)
        captions.append(left.text(across, 1.35 * down + 0.5, "", ha="center", va="top"))
        captions[-1].set(animated=True, parse_math=False)
    left.set(xlim=(-0.5, COLUMNS - 0.5), ylim=(1.35 * ROWS - 0.5, -0.5), aspect="equal")
    left.set_title(say("Its answers to {n} of the questions", n=len(shown)))
    left.set_axis_off()
    right.plot(list(scores.values()), "o-", color=TEST)
    right.set_xticks(range(len(EXAMPLES)), map(str, EXAMPLES))
    right.set(xlabel=say("examples"), ylabel=say("accuracy"), ylim=(0, 1))
    right.set_title(say("Its score on all {n:,}", n=len(questions)))
    (dot,) = right.plot([], [], "o", color=TEST, ms=17, mec=INK, clip_on=False, animated=True)

    def update(examples: int) -> str:
        correct = answers[examples] == questions.labels
        for caption, row in zip(captions, shown, strict=True):
            mark, color = ("", INK) if correct[row] else (" ✗", WRONG)
            caption.set(text=answers[examples][row] + mark, color=color)
        dot.set_data([EXAMPLES.index(examples)], [scores[examples]])
        return say(
            "After {examples:,} examples, the model gets {right} of {n:,} "
            "questions right: accuracy {score:.3f}.",
            examples=examples,
            right=correct.sum(),
            n=len(questions),
            score=scores[examples],
        )

    return Explorer(picture, update, examples=choice_slider(EXAMPLES, start=20))
