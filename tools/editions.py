"""The course's languages, and the few words that the homework adds in each."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from helpers import language
from helpers.language import languages, locale_name, say, speaking, to_say
from tools.lessons import lessons_in

CHOICE_OF_LANGUAGE = to_say("the language of figures, checks and errors")


@dataclass(frozen=True)
class Edition:
    code: str  # as `set_language` takes it
    language: str  # as HTML names it
    name: str
    folder: str  # inside notebooks/
    readme: str
    homework: str
    homework_note: str

    def lessons(self, root: Path) -> list[Path]:
        return lessons_in(root, self.folder)


def edition_in(code: str) -> Edition:
    folder = "" if code == language.ENGLISH else code
    with speaking(code):
        return Edition(
            code=code,
            language=locale_name().replace("_", "-"),
            name=say("English"),  # Translators: the name of your own language
            folder=folder,
            readme=f"README.{folder}.md" if folder else "README.md",
            homework=say("Homework"),
            homework_note=say(
                "These exercises follow lesson {number}. Open this notebook where you run the "
                "lessons, and run the set-up code below first. Then replace each `...` and run its "
                "cell: the last line checks your answer. If you are stuck, click **Hint**."
            ),
        )


EDITIONS = [edition_in(code) for code in languages()]
ENGLISH = EDITIONS[0]


def lesson_title(cells: list[NotebookNode]) -> str:
    """The heading that opens a lesson, such as "03 · Holdout"."""
    return cells[0].source.partition("\n")[0].removeprefix("# ")
