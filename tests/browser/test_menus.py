"""JupyterLab's own language follows the start, and the course's additions work in Chinese."""

import json
import re
import time

from playwright.sync_api import expect

from helpers.starting.files import write_new
from tests.browser.decks import expect_step, presenting, steps
from tests.starting.course import files_in
from tools.lab import go_to_cell
from tools.lessons import NOTEBOOKS, ROOT, read_cells

LESSON = "zh/03_holdout.ipynb"
MENU_ITEM = re.compile(r"[“*](文件|编辑|查看|运行|内核|设置) → ([^”*]+)")


def restart(lab, *arguments):
    lab.stop()
    lab.start(*arguments)


def menu(page, name):
    return page.locator(".lm-MenuBar-itemLabel").get_by_text(name, exact=True)


def test_the_menus_follow_each_start_and_no_setting_is_saved(lab):
    settings = lab.home / "lab" / "user-settings"
    own = "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    write_new(settings / own, json.dumps({"stringsPrefix": "mine"}).encode())
    before = files_in(settings)
    for arguments, run in ((["zh"], "运行"), ([], "Run")):
        restart(lab, *arguments)
        with lab.open(LESSON) as page:
            expect(menu(page, run)).to_be_visible()
    assert files_in(settings) == before


def test_saving_and_the_deck_work_in_chinese(lab):
    restart(lab, "zh")
    with lab.open(LESSON) as page:
        go_to_cell(page, "parameters").locator(".cm-line").first.click()
        page.keyboard.press("End")
        page.keyboard.insert_text("我的笔记")
        page.keyboard.press("Escape")
        deadline = time.monotonic() + 60  # JupyterLab's own autosave takes two minutes
        while "我的笔记".encode() not in (lab.folder / LESSON).read_bytes():
            assert time.monotonic() < deadline
            page.wait_for_timeout(100)
        go_to_cell(page, "title").locator("p").first.click()
        with presenting(page):
            for key in ("b", "ArrowRight"):
                page.keyboard.press(key)
            expect_step(page, steps(NOTEBOOKS / LESSON)[1].id)
    assert len(read_cells(lab.folder / LESSON)) == len(read_cells(NOTEBOOKS / LESSON))


def test_the_chinese_edition_names_menu_items_as_they_appear(lab):
    texts = [ROOT / "README.zh.md", *ROOT.glob("docs/zh/*.md"), *NOTEBOOKS.glob("zh/text/*.md")]
    named = [
        (path.name, *item)
        for path in [*texts, *ROOT.glob("helpers/locale/zh/*/*.po")]
        for item in MENU_ITEM.findall(path.read_text(encoding="utf-8").replace('"\n"', ""))
    ]
    restart(lab, "zh")
    shown = {}
    with lab.open(LESSON) as page:
        for name in {name for _, name, _ in named}:
            menu(page, name).click()
            items = page.locator(".lm-Menu-itemLabel")
            expect(items.first).to_be_attached()
            shown[name] = [text.rstrip("…") for text in items.all_inner_texts()]
            page.keyboard.press("Escape")
            expect(items).to_have_count(0)
    assert named
    assert [each for each in named if each[2].rstrip("…") not in shown[each[1]]] == []
