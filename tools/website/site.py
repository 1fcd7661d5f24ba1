"""All the files of the site: contents, lessons, summaries, and what their links lead to."""

from functools import partial
from html import escape
from pathlib import Path

from helpers.language import speaking
from tools.editions import EDITIONS, ENGLISH, Edition
from tools.lessons import read_published
from tools.website.archive import ARCHIVE, course_archive
from tools.website.folder import SIGNATURE
from tools.website.lesson import Lesson
from tools.website.lesson_html import LessonHtml
from tools.website.links import PICTURES, Links, page_name, relative_address
from tools.website.markup import CODE_STYLE, code_html, markdown_html
from tools.website.recording import Recordings
from tools.website.rendering import TEMPLATES


def read_lessons(root: Path) -> list[Lesson]:
    english = {path.name: read_published(path, root).cells for path in ENGLISH.lessons(root)}
    return [
        Lesson(path, edition, read_published(path, root), english[path.name])
        for edition in EDITIONS
        for path in edition.lessons(root)
    ]


class Site:
    """`files` has each file's content. They are laid out as in the course folder, `root`."""

    def __init__(
        self, root: Path, lessons: list[Lesson], recordings: dict[Path, Recordings]
    ) -> None:
        self.root, self.recordings = root, recordings
        self.links = Links(root, [lesson.path for lesson in lessons])
        self.files = {Path(ARCHIVE): course_archive(root)}
        for edition in EDITIONS:
            with speaking(edition.code):
                self.add_edition(edition, [each for each in lessons if each.edition == edition])
        for source in self.links.reached:  # the list grows as each page's links are followed
            edition = self.edition_of(source)
            with speaking(edition.code):
                body = self.links.followed(file_html(source), source)
                self.add_page("page.html", page_name(source), edition, body=body)

    def add(self, path: Path, content: bytes) -> None:
        self.files[path.relative_to(self.root)] = content

    def add_edition(self, edition: Edition, lessons: list[Lesson]) -> None:
        in_a_row = [None, *lessons, None]
        summaries = [
            self.add_lesson(lesson, before=in_a_row[at], after=in_a_row[at + 2])
            for at, lesson in enumerate(lessons)
        ]
        all_summaries = self.root / "notebooks" / edition.folder / "summaries.html"
        self.add_summaries(all_summaries, edition, "".join(summaries))
        self.add_page(
            "contents.html",
            self.links.contents_page(edition),
            edition,
            lessons=[(lesson, markdown_html(lesson.question)) for lesson in lessons],
            summaries=all_summaries,
            about=self.links.page_of(self.root / edition.readme),
            archive=self.root / ARCHIVE,
        )

    def add_lesson(self, lesson: Lesson, before: Lesson | None, after: Lesson | None) -> str:
        """Add its frames and its two pages, and return its summary."""
        recordings = self.recordings.get(lesson.path, {})
        for recording in filter(None, recordings.values()):
            for address, script in recording.packs.items():
                self.add(lesson.path.parent / address, script)
        html, page = LessonHtml(lesson, recordings), page_name(lesson.path)
        summary, summary_page = html.summary(), page.with_stem(f"{page.stem}-summary")
        self.add_summaries(summary_page, lesson.edition, summary)
        self.add_page(
            "lesson.html",
            page,
            lesson.edition,
            twins=self.twins_of(page),
            body=self.links.followed(html.page(), lesson.path),
            before=before,
            after=after,
            summary=summary_page,
            download_link=html.download,
        )
        return summary

    def add_summaries(self, page: Path, edition: Edition, html: str) -> None:
        body = self.links.followed(html, page)
        self.add_page("summaries.html", page, edition, twins=self.twins_of(page), body=body)

    def add_page(self, template: str, page: Path, edition: Edition, **values: object) -> None:
        """The language switch leads to the page's `twins` or, without any, to the contents."""
        html = TEMPLATES.get_template(template).render(
            {"twins": {each: self.links.contents_page(each) for each in EDITIONS}} | values,
            edition=edition,
            contents=self.links.contents_page(edition),
            address=partial(relative_address, page),
            page_name=page_name,
            code_style=CODE_STYLE,
            signature=SIGNATURE,
        )
        self.add(page, html.encode())

    def twins_of(self, page: Path) -> dict[Edition, Path]:
        return {each: self.root / "notebooks" / each.folder / page.name for each in EDITIONS}

    def edition_of(self, source: Path) -> Edition:
        name = source.relative_to(self.root)
        marks = (*name.parts, name.stem.split(".")[-1])  # as in docs/zh/ and README.zh.md
        return next((edition for edition in EDITIONS if edition.folder in marks), ENGLISH)


def file_html(source: Path) -> str:
    if source.suffix == ".md":
        return markdown_html(source.read_text(encoding="utf-8-sig"))
    name = escape(source.name)
    if source.suffix in PICTURES:
        return f'<h1>{name}</h1>\n<img alt="{name}" src="{relative_address(source, source)}">'
    code = code_html(source.read_text(encoding="utf-8-sig"), source.suffix[1:])
    return f"<h1>{name}</h1>\n{code}"
