"""Write the course, in every language, as web pages that read offline.

Each page holds its own pictures and formulas. Pages from an earlier export are replaced; no other
file is changed.
"""

import argparse
import base64
import mimetypes
import os
import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from tools.editions import EDITIONS, ENGLISH, Edition, lesson_title
from tools.export_command import run_export
from tools.html_parts import CODE_STYLE, cell_html, code_html, markdown_html
from tools.lessons import ROOT, read_published

STYLE = Path(__file__).with_name("export.css").read_text(encoding="utf-8") + CODE_STYLE
SIGNATURE = '<meta name="generator" content="knn-course">'
PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{signature}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
INDEX = Path("index.html")
PROSE = (".ipynb", ".md")
CODE = ("", ".py", ".toml", ".txt", ".yml")
PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg")


class Site:
    """The pages for the course in `root`: an index, and all that links lead to from there."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.dead_links: list[str] = []
        self.sources: list[Path] = []
        lessons = (path for edition in EDITIONS for path in edition.lessons(self.root))
        self.lessons = {path: read_published(path, self.root).cells for path in lessons}
        self.pages = {INDEX: self.page(self.root / INDEX, self.index_html())}
        for source in self.sources:  # the list grows as each page's links are followed
            body = f"{self.navigation(source)}\n<main>\n{self.content_html(source)}\n</main>"
            self.pages[self.page_name(source)] = self.page(source, body)

    def page_name(self, source: Path) -> Path:
        name = source.relative_to(self.root)
        if name == INDEX or name.suffix in PROSE:
            return name.with_suffix(".html")
        return name.with_name(f"{name.name}.html")

    def has_page(self, source: Path) -> bool:
        is_text_or_picture = source.is_file() and source.suffix in (".md", *CODE, *PICTURES)
        return source in self.lessons or is_text_or_picture

    def content_html(self, source: Path) -> str:
        if source in self.lessons:
            return "\n".join(map(cell_html, self.lessons[source]))
        return file_html(source)

    def edition_of(self, source: Path) -> Edition:
        name = source.relative_to(self.root)
        marks = (*name.parts, name.stem.split(".")[-1])  # as in docs/zh/ and README.zh.md
        return next((edition for edition in EDITIONS if edition.folder in marks), ENGLISH)

    def index_html(self) -> str:
        index, sections = self.root / INDEX, []
        editions = [edition for edition in EDITIONS if edition.lessons(self.root)]
        for edition in editions:
            links = {path: lesson_title(self.lessons[path]) for path in edition.lessons(self.root)}
            if (self.root / edition.readme).exists():
                links[self.root / edition.readme] = edition.about
            items = "".join(f"<li>{link(index, path, text)}</li>" for path, text in links.items())
            sections.append(
                f'<section id="{edition.language}" lang="{edition.language}">'
                f"<h1>{edition.course_title}</h1><p>{edition.reading_note}</p>"
                f'<ul class="lessons">{items}</ul></section>'
            )
        jumps = "".join(f'<a href="#{each.language}">{each.name}</a>' for each in editions)
        return f"<nav>{jumps}</nav><main>{''.join(sections)}</main>"

    def navigation(self, source: Path) -> str:
        """Links to the contents, and to the same lesson in the other language."""
        edition = self.edition_of(source)
        place = f"#{edition.language}" if edition.lessons(self.root) else ""
        links = [link(source, self.root / INDEX, edition.contents, place)]
        for other in EDITIONS:
            twin = self.root / "notebooks" / other.folder / source.name
            if other != edition and twin in other.lessons(self.root):
                links.append(link(source, twin, other.name))
        return f"<nav>{''.join(links)}</nav>"

    def page(self, source: Path, body: str) -> str:
        soup = BeautifulSoup(body, "html.parser")
        name_headings(soup)
        for image in soup.select("img[src]"):
            self.embed(image, source)
        for anchor in soup.select("a[href]"):
            self.redirect(anchor, source)
        return PAGE.format(
            language=self.edition_of(source).language,
            signature=SIGNATURE,
            title=escape(soup.h1.get_text() if soup.h1 else source.name),
            style=STYLE,
            body=soup,
        )

    def find(self, address: str, source: Path) -> Path | None:
        """What a relative address stands for, if that is part of the course."""
        target = (source.parent / unquote(urlsplit(address).path)).resolve()
        if target == self.root / INDEX or target.is_relative_to(self.root) and target.exists():
            return target
        self.dead_links.append(f"{source.relative_to(self.root).as_posix()}: {unquote(address)}")
        return None

    def embed(self, image: Tag, source: Path) -> None:
        """Put a picture inside the page. One from the web leaves only its description."""
        address = str(image["src"])
        if address.startswith("data:"):
            return
        if not is_external(address) and (target := self.find(address, source)):
            image["src"] = data_address(target)
        else:
            image.replace_with(str(image.get("alt", "")))

    def redirect(self, anchor: Tag, source: Path) -> None:
        """Point a link at its target's page. If there can be none, only the link's text stays."""
        address = str(anchor["href"])
        if is_external(address) or address.startswith("#"):
            return
        target = self.find(address, source)
        if target in [self.root / "notebooks" / edition.folder for edition in EDITIONS]:
            target = self.root / INDEX
        if target != self.root / INDEX:
            if not (target and self.has_page(target)):
                anchor.unwrap()
                return
            if target not in self.sources:
                self.sources.append(target)
        _, sign, place = address.partition("#")
        anchor["href"] = relative_address(source, self.root / self.page_name(target)) + sign + place


def is_external(address: str) -> bool:
    parts = urlsplit(address)
    return bool(parts.scheme or parts.netloc)


def relative_address(source: Path, target: Path) -> str:
    return quote(Path(os.path.relpath(target, source.parent)).as_posix())


def link(source: Path, target: Path, text: str, place: str = "") -> str:
    return f'<a href="{relative_address(source, target)}{place}">{escape(text)}</a>'


def data_address(picture: Path) -> str:
    content = base64.b64encode(picture.read_bytes()).decode("ascii")
    return f"data:{mimetypes.guess_type(picture.name)[0]};base64,{content}"


def file_html(source: Path) -> str:
    if source.suffix in PICTURES:
        return f'<img alt="{escape(source.name)}" src="{data_address(source)}">'
    text = source.read_text(encoding="utf-8-sig")
    if source.suffix == ".md":
        return markdown_html(text)
    return f"<h1>{escape(source.name)}</h1>\n{code_html(text, source.suffix[1:])}"


def name_headings(soup: BeautifulSoup) -> None:
    """Give each heading the id that GitHub gives it, so that links to headings keep working."""
    seen: Counter[str] = Counter()
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        name = re.sub(r"[^\w -]", "", heading.get_text().lower()).replace(" ", "-")
        heading["id"] = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def is_exported(path: Path) -> bool:
    return path.is_file() and SIGNATURE.encode("ascii") in path.read_bytes()


def export_html(root: Path, folder: Path) -> str:
    """Write the pages. If someone else's file is in the way of one, write nothing."""
    site = Site(root)
    files = {folder / name: page for name, page in site.pages.items()}
    if foreign := [path for path in files if os.path.lexists(path) and not is_exported(path)]:
        raise FileExistsError(
            "nothing was written, because these files are not from an earlier export. "
            "Move them away, or name another folder." + "".join(f"\n  {path}" for path in foreign)
        )
    for path, page in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(page, encoding="utf-8", newline="\n")
    notes = [f"Not in the course, so left as plain text: {each}" for each in site.dead_links]
    return "\n".join([*notes, f"{len(files)} pages written. Open {folder / INDEX}"])


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.export_html", description=__doc__)
    run_export(parser, export_html, ROOT / "build" / "html", argv)


if __name__ == "__main__":
    main()
