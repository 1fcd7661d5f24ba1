import json
import re

import nbformat
import pytest

from tools.editions import EDITIONS, ENGLISH, edition_in
from tools.export_homework import export_homework, main
from tools.lesson_runner import Run
from tools.lessons import LESSONS, ROOT, has_exercises, has_tag, publish, read_cells, read_notebook

EVERY_LESSON = pytest.mark.parametrize(
    ("edition", "lesson"),
    [
        pytest.param(edition, lesson, id=f"{edition.language}-{lesson.stem}")
        for edition in EDITIONS
        for lesson in edition.lessons(ROOT)
        if has_exercises(read_cells(lesson))
    ],
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework") / "第一周 homework"
    main([str(folder)])
    return folder


@pytest.fixture
def small_course(tmp_path):
    """Two lessons, and the first again in place of a translation."""
    notebooks = tmp_path / "course" / "notebooks"
    (notebooks / "zh").mkdir(parents=True)
    (notebooks / "contents.json").write_text("{}", encoding="utf-8")
    for lesson, place in [(LESSONS[0], ""), (LESSONS[3], ""), (LESSONS[0], "zh")]:
        publish(read_notebook(lesson), notebooks / place / lesson.name, notebooks.parent)
    return notebooks.parent


def path_of(folder, edition, lesson):
    return folder / edition.folder / f"{lesson.stem}_homework.ipynb"


def tagged(cells, tag):
    return [cell for cell in cells if has_tag(cell, tag)]


def lines_of(cells):
    return {line.strip() for cell in cells for line in cell.source.splitlines()}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@EVERY_LESSON
def test_questions_checks_and_hints_stay(folder, edition, lesson):
    notebook, original = read_notebook(path_of(folder, edition, lesson)), read_cells(lesson)
    nbformat.validate(notebook)
    cells = notebook.cells
    assert cells[0].source.startswith(f"{original[0].source.splitlines()[0]} · {edition.homework}")
    for tag in ("exercise", "hint"):
        assert [c.source for c in tagged(cells, tag)] == [c.source for c in tagged(original, tag)]
    questions = [cell for cell in cells if cell.source.startswith("### ")]
    assert len(questions) == len(tagged(original, "exercise"))
    assert all(cell.get("outputs", []) == [] and not cell.get("execution_count") for cell in cells)
    assert not any(re.search(r"\b(explore|plot)_\w+\(", cell.source) for cell in cells)
    assert not tagged(cells, "parameters"), "No exercise needs the lesson's DATA."


@EVERY_LESSON
def test_no_solution_or_quiz_answer_stays(folder, edition, lesson):
    path, original = path_of(folder, edition, lesson), read_cells(lesson)
    folded = [cell for cell in original if "<details" in cell.source and not has_tag(cell, "hint")]
    assert len(folded) > len(tagged(original, "solution")) >= 3
    # A solution repeats a few lines that the student is given, such as the `def` line.
    secret = lines_of(folded) - lines_of(tagged(original, "exercise") + tagged(original, "hint"))
    assert secret & lines_of(read_cells(path)) <= {"```", "```python"}
    text = path.read_text(encoding="utf-8")
    hints = "\n".join(cell.source for cell in tagged(original, "hint"))
    for line in secret:
        if len(line) > 20 and line not in hints:
            assert json.dumps(line, ensure_ascii=False)[1:-1] not in text
    assert not re.search(r"\bsolution", text, re.IGNORECASE)


@EVERY_LESSON
def test_it_runs_unattempted_and_accepts_each_solution_alone(folder, edition, lesson):
    run, cells = Run(), read_cells(path_of(folder, edition, lesson))
    for cell in cells:
        if cell.cell_type == "code":
            run.shown[cell.id] = run.execute(cell.source)
    solutions = tagged(read_cells(lesson), "solution")
    for cell, solution in zip(tagged(cells, "exercise"), solutions, strict=True):
        assert run.shown[cell.id].status == "unattempted"
        code = re.search(r"```python\n(.*?)```", solution.source, re.DOTALL)[1]
        check = cell.source[cell.source.rindex("exercises.check_") :]
        verdict = Run(dict(run.variables)).execute(code + check)
        assert verdict.status == "correct", f"{cell.id}: {verdict}"


def test_only_the_tagged_cells_are_set_up_and_links_become_text(small_course, tmp_path):
    lesson = small_course / "notebooks" / LESSONS[0].name
    notebook = read_notebook(lesson)
    needed = nbformat.v4.new_code_cell("quoted = 1", id="needed", metadata={"tags": ["homework"]})
    notebook.cells[1:1] = [needed, nbformat.v4.new_code_cell("unrelated = 2", id="unrelated")]
    question = next(cell for cell in notebook.cells if cell.id == "exercise-2")
    question.source += " Look at `quoted.real`, as in [lesson 03](03_holdout.ipynb)."
    publish(notebook, lesson, small_course)
    export_homework(small_course, tmp_path / "out")
    cells = {cell.id: cell for cell in read_cells(path_of(tmp_path / "out", ENGLISH, lesson))}
    assert cells["needed"].source == "quoted = 1"
    assert "unrelated" not in cells
    assert cells["exercise-2"].source.endswith("as in lesson 03.")


def test_a_file_with_work_in_it_stops_the_export(small_course, tmp_path):
    out = tmp_path / "out"
    export_homework(small_course, out)
    path_of(out, ENGLISH, LESSONS[0]).unlink()
    path_of(out, edition_in("zh"), LESSONS[0]).write_text("my answers", encoding="utf-8")
    before = contents(out)
    with pytest.raises(FileExistsError, match=r"(?s)nothing was written.*zh.00_start_here"):
        export_homework(small_course, out)
    assert contents(out) == before


def test_a_second_export_adds_what_is_missing_and_keeps_the_rest(small_course, tmp_path):
    out = tmp_path / "out"
    export_homework(small_course, out)
    (out / "marks.txt").write_text("A+", encoding="utf-8")
    before = contents(out)
    path_of(out, ENGLISH, LESSONS[3]).unlink()
    assert "1 written, 2 up to date" in export_homework(small_course, out)
    assert contents(out) == before


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match="Can't export: .*taken"):
        main([str(tmp_path / "taken")])
