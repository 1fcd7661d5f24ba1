"""The course's languages, and the few words that the exports add in each."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from tools.lessons import lessons_in


@dataclass(frozen=True)
class Edition:
    language: str  # as HTML names it
    name: str
    folder: str  # inside notebooks/
    readme: str
    course_title: str
    contents: str
    about: str
    reading_note: str
    homework: str
    homework_note: str

    def lessons(self, root: Path) -> list[Path]:
        return lessons_in(root, self.folder)


ENGLISH = Edition(
    language="en",
    name="English",
    folder="",
    readme="README.md",
    course_title="How good is my classifier, really?",
    contents="Contents",
    about="About the course, and how to install it",
    reading_note="This copy is for reading. To move the sliders and check your answers, "
    "run the notebooks.",
    homework="Homework",
    homework_note="These exercises follow lesson {number}. Open this notebook where you run the "
    "lessons, and run the set-up code below first. Then replace each `...` and run its cell: "
    "the last line checks your answer. If you are stuck, click **Hint**.",
)
CHINESE = Edition(
    language="zh-CN",
    name="中文",
    folder="zh",
    readme="README.zh.md",
    course_title="我的分类器到底有多好？",
    contents="目录",
    about="课程简介与安装方法",
    reading_note="网页版仅供阅读。要拖动滑块、检查答案，请运行笔记本。",
    homework="作业",
    homework_note="这是第 {number} 课的练习。请在运行课程的环境中打开本笔记本，"
    "先运行下面的准备代码，再把每处 `...` 换成你的答案并运行该单元格，最后一行会检查答案。"
    "没有思路时，可以点开**提示**。",
)
EDITIONS = (ENGLISH, CHINESE)


def lesson_title(cells: list[NotebookNode]) -> str:
    """The heading that opens a lesson, such as "03 · Holdout"."""
    return cells[0].source.partition("\n")[0].removeprefix("# ")
