"""The exported course, opened from disk in a real browser that may fetch nothing else."""

import base64
import math
import os
import random
import re
import shutil
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import numpy as np
import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from helpers.explorers.explorer import Explorer
from tools.editions import EDITIONS
from tools.export_html import main
from tools.lab import NoBrowser, launch_browser
from tools.lesson_runner import run_lesson
from tools.lessons import NOTEBOOKS, ROOT, has_exercises, has_tag, read_cells

PHONE = {"width": 360, "height": 740}
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
FACTS = """() => {
    const all = selector => [...document.querySelectorAll(selector)]
    const prose = document.body.cloneNode(true)
    prose.querySelectorAll('pre, code, script').forEach(each => each.remove())
    return {
        prose: prose.textContent,
        links: all('a[href]').map(a => a.href).filter(href => href.startsWith('file:')),
        ids: all('[id]').map(each => each.id),
        badImages: all('img').filter(img => !img.naturalWidth || !img.alt).length,
        undrawn: all('math').filter(math => !math.getBoundingClientRect().width).length,
        cutOff: all('pre').filter(pre => pre.scrollWidth > pre.clientWidth).length,
        overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    }
}"""
PICTURE = "view => view.toDataURL?.() ?? view.src"
HOLDOUT = "notebooks/03_holdout.html"
SAMPLES = 6

each_lesson = pytest.mark.parametrize(
    ("edition", "lesson"),
    [
        pytest.param(edition, lesson, id=f"{edition.language}-{lesson.stem}")
        for edition in EDITIONS
        for lesson in edition.lessons(ROOT)
    ],
)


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
    with browser.new_context(viewport=PHONE, offline=True, has_touch=True) as context:
        yield context


@pytest.fixture
def page(phone):
    """A phone's screen. A request for anything but a file is blocked, and fails the test."""
    with phone.new_page() as page:
        page.requested, errors = [], []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert page.requested
    assert [url for url in page.requested if not url.startswith(("file:", "data:"))] == []
    assert errors == []


def path_of(url):
    return Path(url2pathname(urlsplit(url).path))


def read_through(page, path):
    page.goto(path.as_uri())
    for fold in page.locator(".answer > summary").all():
        fold.tap()


def shown(form):
    """An explorer's pixels and sentence, once it has them."""
    expect(form).not_to_have_attribute("aria-busy", "true")
    content = base64.b64decode(form.locator(".view > *").evaluate(PICTURE).partition(",")[2])
    return Image.open(BytesIO(content)).convert("RGBA"), form.locator(".sentence").text_content()


def count_pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def swipe(page, points):
    touch = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(points):
        kind = "touchMove" if at else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def choose_at_random(form, control, rng):
    """Set the page's twin of a control, found by its label, and return the value that it reads."""
    twin = form.get_by_label(control.description, exact=True)
    if isinstance(control.value, bool):
        twin.set_checked(rng.random() < 0.5)
        return twin.is_checked()
    if twin.get_attribute("type") == "range":
        twin.fill(str(rng.randint(0, int(twin.get_attribute("max")))))
        text = twin.get_attribute("aria-valuetext")
        assert twin.locator("..").locator("output").inner_text() == text
    else:
        text = rng.choice(twin.locator("label, option").all_text_contents()).strip()
        is_menu = twin.locator("option").count()
        twin.select_option(label=text) if is_menu else twin.get_by_label(text, exact=True).tap()
    if not hasattr(control, "options"):
        return type(control.value)(text)
    pairs = (each if isinstance(each, tuple) else (str(each), each) for each in control.options)
    return dict(pairs)[text]


def test_every_page_is_whole_and_every_link_arrives(site, page):
    pages = {}
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        pages[unquote(page.url)] = facts = page.evaluate(FACTS)
        faults = ("badImages", "undrawn", "cutOff", "overflow")
        assert [fault for fault in faults if facts[fault]] == [], path
        # Leftovers of TeX, or of Markdown's bold type.
        assert not re.findall(r".{0,20}(?:\$|\\[a-z]+|[_^]\{|\*\*).{0,20}", facts["prose"]), path
    for url, facts in pages.items():
        assert facts["links"]
        for link in facts["links"]:
            target, _, place = link.partition("#")
            assert path_of(target).is_file(), (url, link)
            assert not place or unquote(place) in pages[unquote(target)]["ids"], (url, link)


def test_the_site_is_at_most_80_mb(site):
    assert sum(path.stat().st_size for path in site.rglob("*.*")) <= 80e6


@each_lesson
def test_a_lesson_has_its_pictures_and_formulas_and_folds_its_answers(site, page, edition, lesson):
    cells = read_cells(lesson)
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    page.goto((site / "index.html").as_uri())
    if edition.folder:
        page.get_by_role("link", name=edition.name).tap()
    page.get_by_role("link", name=f"{lesson.name[:2]} ·").tap()
    page.wait_for_url(f"**/{lesson.stem}.html")
    english = read_cells(NOTEBOOKS / lesson.name)
    predictions = sum("Predict first" in cell.source or has_tag(cell, "answer") for cell in english)
    assert page.locator(".answer:not([open])").count() == predictions
    assert page.locator("main h2").last.is_visible() == (predictions == 0)
    for fold in page.locator(".answer > summary").all():
        fold.tap()

    assert page.locator("html").get_attribute("lang") == edition.language
    assert page.locator("figure img").count() == sum("image/png" in data for data in outputs)
    assert page.locator("math[display=block]").count() == prose.count("$$") // 2
    assert page.locator("details:not([open], [class])").count() == prose.count("<details")
    assert not page.get_by_text("from helpers import").first.is_visible()
    solutions = page.locator("details:not([class]):has(.code)")
    assert solutions.count() >= sum(has_tag(cell, "solution") for cell in cells)
    if has_exercises(cells):
        assert not solutions.first.locator("pre").first.is_visible()
        solutions.first.locator("summary").click()
        assert solutions.first.locator("pre").first.is_visible()
    colors = "spans => new Set(spans.map(span => getComputedStyle(span).color)).size"
    assert page.locator(".code span").evaluate_all(colors) > 3


@each_lesson
def test_a_lesson_read_to_its_end_loads_at_most_1_5_mb(site, page, edition, lesson):
    read_through(page, site / lesson.relative_to(ROOT).with_suffix(".html"))
    for form in page.locator(".explorer").all():
        with page.expect_request("**/frames/*"):
            form.evaluate("form => form.scrollIntoView()")
    files = {url for url in page.requested if url.startswith("file:")}
    assert len(files) == 1 + page.locator(".explorer").count()
    assert sum(path_of(url).stat().st_size for url in files) <= 1.5e6


@each_lesson
def test_every_explorer_shows_what_the_real_one_does(
    site, page, edition, lesson, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    read_through(page, site / lesson.relative_to(ROOT).with_suffix(".html"))
    real = {id: it for id, it in run_lesson(lesson).shown.items() if isinstance(it, Explorer)}
    stills = [id for id, it in real.items() if {"drawing", "photo"} & set(it.controls)]
    assert page.locator(".needs-python").count() > len(stills)
    assert page.locator(".explorer").count() == len(real) - len(stills)
    rng = random.Random(lesson.name)
    for cell_id in (id for id in real if id not in stills):
        form, explorer, position = page.locator(f"form#{cell_id}"), real[cell_id], {}
        for _ in range(1 + SAMPLES):
            picture, sentence = shown(form)
            assert sentence == explorer.move(**position), position
            assert np.array_equal(picture, explorer.picture.canvas.buffer_rgba()), position
            position = {
                name: choose_at_random(form, control, rng)
                for name, control in explorer.controls.items()
            }


def test_only_lesson_04_is_thinned_and_it_keeps_what_its_questions_need(site, page):
    lessons = sorted(site.glob("notebooks/*.html"))
    [thinned] = [path for path in lessons if b'class="remark"' in path.read_bytes()]
    read_through(page, thinned)
    choices = dict(page.locator(".explorer script").evaluate("it => JSON.parse(it.text).controls"))
    assert choices["n_rare"] == [str(n) for n in range(1, 21)]
    assert {"0.20", "0.70", "0.95"} <= set(choices["train_size"])
    assert math.prod(map(len, choices.values())) <= 1000


def test_a_slider_follows_keys_taps_and_a_finger(site, page):
    read_through(page, site / HOLDOUT)
    form, slider = page.locator(".explorer"), page.get_by_role("slider", name="train_size")
    slider.press("End")
    assert shown(form)[1].startswith("Trained on 190;")
    form.get_by_text("−").first.tap()
    assert shown(form)[1].startswith("Trained on 180;")
    box = slider.bounding_box()
    swipe(page, [(box["x"] + share * box["width"], box["y"] + 20) for share in (0.91, 0.7, 0.3, 0)])
    expect(form.locator(".sentence")).to_contain_text("Trained on 40;")


def test_a_finger_that_scrolls_from_a_slider_leaves_it_alone(site, page):
    read_through(page, site / HOLDOUT)
    form, slider = page.locator(".explorer"), page.get_by_role("slider", name="train_size")
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    before, box = shown(form)[1], slider.bounding_box()
    swipe(page, [(box["x"] + 20, box["y"] + 20 - up) for up in range(0, 200, 20)])
    assert slider.bounding_box()["y"] < box["y"] - 100
    assert (slider.get_attribute("aria-valuetext"), shown(form)[1]) == ("0.70", before)


def test_tab_shows_the_whole_explorer_and_a_clicker_goes_on(site, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    read_through(page, site / HOLDOUT)
    page.locator(".answer > summary").press("Tab")
    slider = page.get_by_label("train_size")
    expect(slider).to_be_focused()
    expect(page.locator(".explorer")).to_be_in_viewport(ratio=0.99)
    top = slider.bounding_box()["y"]
    page.keyboard.press("PageDown")
    assert slider.bounding_box()["y"] < top - 500
    assert slider.get_attribute("aria-valuetext") == "0.70"


def test_a_lesson_prints_whole_and_keeps_its_answer_folded(site, page):
    page.goto((site / HOLDOUT).as_uri())
    folded = count_pages(page.pdf())
    expect(page.locator(".explorer")).to_be_hidden()
    page.locator(".answer > summary").tap()
    assert folded == count_pages(page.pdf()) > 3


def test_a_frame_that_comes_late_never_covers_a_newer_one(site, page):
    read_through(page, site / HOLDOUT)
    form, held = page.locator(".explorer"), []
    page.get_by_label("seed").fill("1")
    newer = shown(form)
    packs = form.locator("script").evaluate("it => JSON.parse(it.text).packs")
    page.route(f"**/{packs[-1]}", lambda route: held.append(route))
    page.reload()
    page.get_by_label("seed").fill("29")
    page.get_by_label("train_size").fill("15")  # this frame is in the last pack
    expect(form.locator(".view")).to_have_css("opacity", "0.3")
    expect(form.get_by_text("Loading the picture")).to_be_visible()
    page.get_by_label("train_size").fill("10")
    page.get_by_label("seed").fill("1")
    assert shown(form) == newer
    held[0].continue_()
    page.wait_for_function(
        "name => document.querySelector(`[src='${name}']`).frames", arg=packs[-1]
    )
    page.wait_for_timeout(200)
    assert shown(form) == newer


def test_a_page_without_its_frames_says_so_and_recovers(site, page, tmp_path):
    read_through(page, Path(shutil.copy(site / HOLDOUT, tmp_path)))
    page.get_by_label("train_size").fill("0")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.locator(".sentence")).to_have_css("opacity", "0.3")
    shutil.copytree(site / "notebooks" / "frames", tmp_path / "frames")
    page.get_by_label("train_size").fill("1")
    assert shown(page.locator(".explorer"))[1].startswith("Trained on 50;")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_tap_enlarges_the_part_of_a_figure_that_it_hit(site, page):
    read_through(page, site / HOLDOUT)
    view = page.locator(".view").first
    view.tap(position={"x": PHONE["width"] - 20, "y": 20})
    box = view.locator("img").bounding_box()
    assert (box["width"], box["x"] + box["width"]) == (800, PHONE["width"])
    page.locator(".zoom").first.press("Enter")
    assert view.locator("img").bounding_box()["width"] == PHONE["width"]


def test_a_link_opens_the_fold_and_it_stays_open(site, page):
    page.goto((site / HOLDOUT).as_uri())
    page.locator(".outline summary").tap()
    page.get_by_role("link", name="Explore").tap()
    expect(page.get_by_role("heading", name="Explore")).to_be_in_viewport()
    page.locator("[rel=next]").tap()
    page.wait_for_url("**/04_*")
    expect(page.locator("[rel=prev]")).to_be_hidden()  # lesson 04 doesn't end at its prediction
    page.get_by_role("link", name="Previous").tap()
    expect(page.locator(".explorer")).to_be_visible()
    page.get_by_role("link", name="中文").tap()
    page.wait_for_url("**/zh/03_*")
    expect(page.locator(".explorer")).to_be_visible()


def downloaded(link):
    with link.page.expect_download() as download:
        link.tap()
    return download.value


def test_the_notebook_downloads_with_every_cell(site, page):
    read_through(page, site / "notebooks/zh/03_holdout.html")
    file = downloaded(page.locator(".needs-python a:visible").first)
    assert file.suggested_filename == "03_holdout.ipynb"
    got, published = (
        [(cell.id, cell.source, cell.metadata) for cell in read_cells(path)]
        for path in (file.path(), NOTEBOOKS / "zh/03_holdout.ipynb")
    )
    assert got == published


def test_the_whole_course_downloads_and_builds(site, page, tmp_path):
    page.goto((site / "index.html").as_uri())
    shutil.unpack_archive(downloaded(page.locator("a[download]")).path(), tmp_path, "zip")
    [wheel] = WheelBuilder(str(tmp_path / "knn-course")).build(versions=["standard"])
    [original] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    assert Path(wheel).read_bytes() == Path(original).read_bytes()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("edition", EDITIONS, ids=lambda edition: edition.code)
def test_each_summary_prints_on_one_page(site, page, edition, paper):
    page.goto((site / "notebooks" / edition.folder / "summaries.html").as_uri())
    printed = page.pdf(format=paper)
    assert count_pages(printed) == len(edition.lessons(ROOT))


@pytest.mark.parametrize(
    ("screen", "room"), [((1280, 720), 0.85), ((1920, 1080), 0.85), ((844, 340), 1)]
)
def test_an_explorer_fits_a_wide_screen_and_fills_most_of_it(site, page, screen, room):
    """A projector also shows the questions. A phone on its side has room for nothing else."""
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    read_through(page, site / "notebooks/04_stratification.html")
    box = page.locator(".explorer").bounding_box()
    assert box["height"] <= room * screen[1]
    assert box["width"] >= 0.65 * screen[0]
