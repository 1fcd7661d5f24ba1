"""Lead the links in the course's text to the site's pages, and put its pictures inside them."""

import mimetypes
import os
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from tools.editions import EDITIONS, Edition
from tools.website.pictures import data_address

PROSE = (".ipynb", ".md")
CODE = ("", ".py", ".toml", ".txt", ".yml")
PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg")


class Links:
    """Follows links from file to file. `reached` lists the other files that need a page."""

    def __init__(self, root: Path, lessons: Collection[Path]) -> None:
        self.root, self.lessons = root, lessons
        self.reached: list[Path] = []
        self.dead: list[str] = []

    def contents_page(self, edition: Edition) -> Path:
        return self.root / (f"index.{edition.folder}.html" if edition.folder else "index.html")

    def page_of(self, source: Path) -> Path | None:
        """The page that a link to this file or folder leads to, if there can be one."""
        for edition in EDITIONS:
            if source == self.root / "notebooks" / edition.folder:
                return self.contents_page(edition)
        if source not in self.lessons:
            if not (source.is_file() and source.suffix in (".md", *CODE, *PICTURES)):
                return None
            if source not in self.reached:
                self.reached.append(source)
        return page_name(source)

    def followed(self, html: str, source: Path) -> BeautifulSoup:
        soup = BeautifulSoup(html, "html.parser")
        name_headings(soup)
        for image in soup.select("img[src]:not([src^='data:'])"):
            self.embed(image, source)
        for anchor in soup.select("a[href]:not([download], [href^='#'])"):
            self.redirect(anchor, source)
        return soup

    def find(self, address: str, source: Path) -> Path | None:
        """What a relative address stands for, if that is part of the course."""
        target = (source.parent / unquote(urlsplit(address).path)).resolve()
        if target.is_relative_to(self.root) and (target in self.lessons or target.exists()):
            return target
        self.dead.append(f"{source.relative_to(self.root).as_posix()}: {unquote(address)}")
        return None

    def embed(self, image: Tag, source: Path) -> None:
        """Put a picture inside the page. One from the web leaves only its description."""
        address = str(image["src"])
        if not is_external(address) and (target := self.find(address, source)):
            image["src"] = data_address(target.read_bytes(), str(mimetypes.guess_type(target)[0]))
        else:
            image.replace_with(str(image.get("alt", "")))

    def redirect(self, anchor: Tag, source: Path) -> None:
        """Point a link at its target's page. If there can be none, only the link's text stays."""
        address = str(anchor["href"])
        if is_external(address):
            return
        if (target := self.find(address, source)) and (page := self.page_of(target)):
            _, sign, place = address.partition("#")
            anchor["href"] = relative_address(source, page) + sign + place
        else:
            anchor.unwrap()


def page_name(source: Path) -> Path:
    return source.with_name(f"{source.stem if source.suffix in PROSE else source.name}.html")


def is_external(address: str) -> bool:
    parts = urlsplit(address)
    return bool(parts.scheme or parts.netloc)


def relative_address(source: Path, target: Path) -> str:
    return quote(Path(os.path.relpath(target, source.parent)).as_posix())


def name_headings(soup: BeautifulSoup) -> None:
    """Give each heading the id that GitHub gives it, so that links to headings keep working."""
    seen: Counter[str] = Counter()
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        name = re.sub(r"[^\w -]", "", heading.get_text().lower()).replace(" ", "-")
        heading["id"] = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1
