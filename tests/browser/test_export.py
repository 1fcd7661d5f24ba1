"""The exported course, opened from disk in a real browser that may fetch nothing else."""

import os
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

from tools.editions import EDITIONS
from tools.export_html import main
from tools.lab import NoBrowser, launch_browser
from tools.lessons import ROOT, has_exercises, has_tag, read_cells

PHONE = {"width": 360, "height": 740}
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
FACTS = """() => {
    const all = selector => [...document.querySelectorAll(selector)]
    const prose = document.body.cloneNode(true)
    prose.querySelectorAll('pre, code').forEach(each => each.remove())
    return {
        prose: prose.textContent,
        links: all('a[href]').map(a => a.href).filter(href => href.startsWith('file:')),
        ids: all('[id]').map(each => each.id),
        badImages: all('img').filter(img => !img.naturalWidth || !img.alt).length,
        undrawn: all('math').filter(math => !math.getBoundingClientRect().width).length,
        overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    }
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "课程 pages"
    main([str(folder)])
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            running = launch_browser(playwright)
        except NoBrowser as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))
        with running:
            yield running


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_context(viewport=PHONE, offline=True) as context:
        yield context.new_page()


@pytest.fixture
def page(phone):
    """A phone's screen. A request for anything but a file is blocked, and fails the test."""
    requests = []

    def record(request):
        requests.append(request.url)

    phone.context.on("request", record)
    yield phone
    phone.context.remove_listener("request", record)
    assert requests
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_every_page_is_whole_and_every_link_arrives(site, page):
    pages = {}
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        pages[unquote(page.url)] = facts = page.evaluate(FACTS)
        assert (facts["badImages"], facts["undrawn"], facts["overflow"]) == (0, 0, 0), path
        # Leftovers of TeX, or of Markdown's bold type.
        assert not re.findall(r".{0,20}(?:\$|\\[a-z]+|[_^]\{|\*\*).{0,20}", facts["prose"]), path
    for url, facts in pages.items():
        assert facts["links"]
        for link in facts["links"]:
            target, _, place = link.partition("#")
            assert unquote(target) in pages, url
            assert not place or unquote(place) in pages[unquote(target)]["ids"], (url, link)


@pytest.mark.parametrize(
    ("edition", "lesson"),
    [
        pytest.param(edition, lesson, id=f"{edition.language}-{lesson.stem}")
        for edition in EDITIONS
        for lesson in edition.lessons(ROOT)
    ],
)
def test_a_lesson_has_its_pictures_and_formulas_and_folds_its_answers(site, page, edition, lesson):
    cells = read_cells(lesson)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    page.goto((site / "index.html").as_uri())
    page.locator(f"#{edition.language} a", has_text=f"{lesson.name[:2]} ·").click()
    page.wait_for_url(f"**/{lesson.stem}.html")

    assert page.locator("html").get_attribute("lang") == edition.language
    assert page.locator("figure img").count() == sum("image/png" in data for data in outputs)
    assert page.locator("math[display=block]").count() == prose.count("$$") // 2
    assert page.locator("details:not([open])").count() == prose.count("<details")
    solutions = page.locator("details:has(.code)")
    assert solutions.count() >= sum(has_tag(cell, "solution") for cell in cells)
    if has_exercises(cells):
        assert not solutions.first.locator("pre").first.is_visible()
        solutions.first.locator("summary").click()
        assert solutions.first.locator("pre").first.is_visible()
    colors = "spans => new Set(spans.map(span => getComputedStyle(span).color)).size"
    assert page.locator(".code span").evaluate_all(colors) > 3
