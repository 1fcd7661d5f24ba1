"""Move k, and watch who votes and how the two scores change."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from PIL import Image

from helpers.data.dataset import Dataset
from helpers.evaluation.k_curves import predict_by_k
from helpers.explorers.controls import int_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.metrics import accuracy
from helpers.models.search import nearest
from helpers.plots.names import short_names
from helpers.plots.parts import framed, score_limits
from helpers.plots.picture import Picture
from helpers.plots.style import TEST, TRAIN, WRONG
from helpers.text import joined
from helpers.vectors.recipes import vectorize

LARGEST_K = 15
N_IMAGES = 20


class Voters:
    """A new image, and beside it up to 15 neighbors. They are pasted into one sheet, for speed."""

    SIZE, TILE = (520, 300), 68

    def __init__(self, axes: Axes, labels: NDArray) -> None:
        self.short = short_names(labels, room=0.6)
        self.corners = [(130 + 78 * (at % 5), 100 * (at // 5)) for at in range(LARGEST_K)]
        blank = Image.new("RGBA", self.SIZE, "white")
        self.sheet = axes.imshow(blank, interpolation="none", animated=True)
        self.captions = [
            axes.text(x + self.TILE / 2, y + self.TILE + 4, "", ha="center", va="top", size=13)
            for x, y in self.corners
        ]
        for caption in self.captions:
            caption.set(animated=True, parse_math=False)
        axes.text(55, 200, say("new image"), size=13, ha="center", va="top", animated=True)
        axes.set_axis_off()

    def show(self, image: NDArray, label: str, voters: Dataset) -> None:
        sheet = Image.new("RGBA", self.SIZE, "white")
        sheet.paste(framed(image, 110, TEST, width=3), (0, 85))
        for at, caption in enumerate(self.captions):
            caption.set_visible(at < len(voters))
        for at, (voter, its_label) in enumerate(zip(voters.images, voters.labels, strict=True)):
            color = TRAIN if its_label == label else WRONG
            sheet.paste(framed(voter, self.TILE, color, width=3), self.corners[at])
            self.captions[at].set_text(self.short[its_label])
        self.sheet.set_data(np.asarray(sheet))


def explore_neighbors(known: Dataset, new: Dataset) -> Explorer:
    X, X_new = vectorize(known.images), vectorize(new.images)
    ks = range(1, min(LARGEST_K, len(known)) + 1)
    neighbors = nearest(X, X_new, ks[-1])
    on_training = [accuracy(known.labels, row) for row in predict_by_k(X, known.labels, X, ks)]
    answers = predict_by_k(X, known.labels, X_new, ks)  # one row per k
    on_new = [accuracy(new.labels, row) for row in answers]
    changes = (answers[1:] != answers[:-1]).sum(axis=0)
    offered = np.argsort(-changes, kind="stable")[:N_IMAGES]  # where k matters most

    picture = Picture(say("Nearest neighbors explorer"), height=3.8)
    left, right = picture.subplots(1, 2, width_ratios=[1.5, 1])
    voters = Voters(left, np.union1d(known.labels, new.labels))
    left.set_title(say("Who votes, nearest first"))
    right.plot(ks, on_training, color=TRAIN, label=say("training data"))
    right.plot(ks, on_new, color=TEST, label=say("new images"))
    right.set(title=say("The two scores"), xlabel=say("k"), ylabel=say("accuracy"), xticks=ks[::2])
    right.set_ylim(score_limits(on_training, on_new))
    dots = right.scatter([1, 1], [1, 1], 200, [TRAIN, TEST], edgecolors="white", animated=True)
    right.plot(
        [], [], "s", ms=13, mfc="white", mec=WRONG, mew=2, label=say("a voter of another class")
    )
    picture.legend_below()

    def update(k: int, image: int) -> str:
        row = offered[image]
        voters.show(new.images[row], new.labels[row], known.subset(neighbors[row, :k]))
        dots.set_offsets([(k, on_training[k - 1]), (k, on_new[k - 1])])
        tally = Counter(known.labels[neighbors[row, :k]]).most_common()
        votes = joined(say("{n} for “{label}”", n=n, label=label) for label, n in tally)
        return say(
            "Votes: {votes}. Answer “{answer}”, label “{label}”. "
            "Training accuracy {training:.3f}, on new images {new:.3f}.",
            votes=votes,
            answer=answers[k - 1, row],
            label=new.labels[row],
            training=on_training[k - 1],
            new=on_new[k - 1],
        )

    return Explorer(
        picture,
        update,
        k=int_slider(1, len(ks), start=min(7, len(ks))),
        image=int_slider(0, len(offered) - 1, start=0),
    )
