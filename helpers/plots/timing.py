"""Time a few jobs on the reader's own machine."""

import timeit
from collections.abc import Callable, Mapping

from helpers.language import say
from helpers.plots.picture import Picture
from helpers.plots.style import ESTIMATE


def plot_times(jobs: Mapping[str, Callable[[], object]], title: str) -> Picture:
    """Run each job, and draw the better of two times as a bar."""
    milliseconds = [1000 * min(timeit.repeat(job, number=1, repeat=2)) for job in jobs.values()]
    picture = Picture(title, height=3.0)
    axes = picture.subplots()
    bars = axes.barh(list(jobs), milliseconds, color=ESTIMATE)
    axes.bar_label(bars, [say("{time:,.1f} ms", time=time) for time in milliseconds], padding=6)
    axes.set(title=title, xlabel=say("milliseconds, on the computer that ran the code"))
    axes.margins(x=0.18)
    axes.invert_yaxis()
    return picture
