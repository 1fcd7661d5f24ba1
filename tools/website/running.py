"""Run the lessons, several at a time, and record their explorers."""

from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import chdir, redirect_stdout
from io import StringIO
from multiprocessing import active_children, get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib import cpu_count
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from helpers.explorers.explorer import Explorer
from helpers.language import ENGLISH, speaking
from tools.lesson_runner import run_cells
from tools.website.lesson import Lesson, figures_of
from tools.website.positions import controls_of, thinned
from tools.website.recording import Recordings, record

MOST_WORKERS = 6  # each needs up to 1 GB, and more would only wait for the longest lesson
PROGRESS = "Recording the explorers: {n} of {total} lessons |{bar:20}| {elapsed}"


def record_lessons(lessons: list[Lesson]) -> dict[Path, Recordings]:
    lessons = [lesson for lesson in lessons if any(map(figures_of, lesson.cells))]
    with ProcessPoolExecutor(min(cpu_count(), MOST_WORKERS), get_context("spawn")) as pool:
        try:
            jobs = {pool.submit(record_lesson, lesson): lesson.path for lesson in lessons}
            done = tqdm(as_completed(jobs), total=len(jobs), bar_format=PROGRESS, ascii=" #")
            return {jobs[job]: job.result() for job in done}
        except BaseException:  # such as Ctrl-C. Left alone, the pool would finish its queue first
            for worker in active_children():
                worker.terminate()
            raise


def record_lesson(lesson: Lesson) -> Recordings:
    recordings: Recordings = {}
    with (  # A lesson may save files, print, and set the language. None of that outlasts it.
        TemporaryDirectory() as folder,
        chdir(folder),
        redirect_stdout(StringIO()),
        speaking(ENGLISH),
        threadpool_limits(1),
    ):
        for cell_id, shown in run_cells(lesson.cells).shown.items():
            if isinstance(shown, Explorer):
                controls = thinned(controls_of(shown), lesson.prose_before(cell_id).source)
                recordings[cell_id] = record(shown, controls) if controls else None
    return recordings
