"""Widen the true gap between two models, and see how many clients' tests find it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from helpers.evaluation.comparison import Comparison, compare, naive_compare
from helpers.evaluation.rivals import N_FOLDS, Client, widest_gap, with_gap
from helpers.explorers.controls import choice_slider
from helpers.explorers.explorer import Explorer
from helpers.language import say
from helpers.plots.how_sure import moving
from helpers.plots.is_it_better import GapChart, gap_limits
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE, INK, WRONG

GAPS = (0.0, 0.02, 0.04, 0.06, 0.08, 0.1)


class Verdicts(NamedTuple):
    """What the two tests tell the clients, at one gap and one sample size."""

    corrected: list[Comparison]
    n_corrected: int  # how many of them are significant
    n_naive: int


def judge(clients: Sequence[Client]) -> Verdicts:
    corrected = [compare(client.a, client.b, N_FOLDS) for client in clients]
    n_naive = sum(naive_compare(client.a, client.b).significant for client in clients)
    return Verdicts(corrected, sum(each.significant for each in corrected), n_naive)


def explore_gap(studies: Sequence[Sequence[Client]]) -> Explorer:
    """Each study has as many clients as the first, at whose sample size the slider starts."""
    gaps = [gap for gap in GAPS if gap <= min(map(widest_gap, studies))]
    by_size = {study[0].n: [judge(with_gap(study, gap)) for gap in gaps] for study in studies}
    n_clients = len(studies[0])
    everything = [each for row in by_size.values() for at in row for each in at.corrected]

    picture = Picture(say("Explorer for the true gap and the sample size"), height=3.8)
    left, right = picture.subplots(1, 2)
    chart = GapChart(left, ESTIMATE, animated=True)
    left.set_title(say("The corrected intervals"))
    left.set(xlim=(-1, n_clients), ylim=gap_limits(everything))
    naive = moving(right, "s:", color=WRONG, label=say("naive test"))
    corrected = moving(right, "o-", color=ESTIMATE, label=say("corrected test"))
    dot = moving(right, "o", color=ESTIMATE, ms=16, mec=INK)
    right.set(title=say("Significant results"), xlabel=say("true gap"), ylabel=say("clients"))
    right.set_xticks(GAPS)
    right.set(xlim=(-0.007, GAPS[-1] + 0.007), ylim=(-0.07 * n_clients, 1.07 * n_clients))
    picture.legend_below()

    def update(true_gap: float, n: int) -> str:
        row = by_size[n]
        now = row[gaps.index(true_gap)]
        chart.show(now.corrected, true_gap)
        naive.set_data(gaps, [each.n_naive for each in row])
        corrected.set_data(gaps, [each.n_corrected for each in row])
        dot.set_data([true_gap], [now.n_corrected])
        width = np.mean([np.ptp(each.interval) for each in now.corrected])
        return say(
            "The corrected test finds a gap for {found} of {clients} clients. "
            "Its intervals are about {width:.2f} wide.",
            found=now.n_corrected,
            clients=n_clients,
            width=width,
        )

    sizes = choice_slider(sorted(by_size), start=studies[0][0].n)
    slider = choice_slider(gaps, start=min(0.04, gaps[-1]))
    return Explorer(picture, update, true_gap=slider, n=sizes)
