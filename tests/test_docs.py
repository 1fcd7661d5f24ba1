import doctest
import inspect
import re

import pytest

import helpers
from helpers.language import say, speaking
from helpers.starting.files import course_files
from tools.lessons import NOTEBOOKS, ROOT, lessons_in, read_cells
from tools.pages import PAGES as TRANSLATED

REFERENCE = ROOT / "docs" / "helpers.md"
PAGES = sorted(name for name in course_files(ROOT) if name.endswith((".md", ".ipynb")))


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read_cells(path) if cell.cell_type == "markdown")


def linked_files(path, unless_followed_by="(?!)"):
    link = rf"\]\(([^)\s]+)\)(?!{unless_followed_by})"
    targets = re.findall(link, re.sub(r"`+[^`]*`+", "", prose(path)))
    return [(path.parent / target).resolve() for target in targets if "://" not in target]


def is_chinese(path):
    in_edition = path.parent in (NOTEBOOKS / "zh", ROOT / "docs" / "zh")
    return in_edition or path.name in ("README.zh.md", "glossary.md")


@pytest.mark.parametrize("page", PAGES)
def test_links_and_commands_lead_somewhere(page):
    modules = re.findall(r"python -m (tools\.\w+)", prose(ROOT / page))
    tools = [ROOT / f"{module.replace('.', '/')}.py" for module in modules]
    assert [str(path) for path in linked_files(ROOT / page) + tools if not path.exists()] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("notebooks/zh/")])
def test_a_chinese_lesson_links_only_to_chinese_pages(page):
    for path in linked_files(ROOT / page):
        assert is_chinese(path)


@pytest.mark.parametrize("page", ["README.zh.md", *(p for p in PAGES if p.startswith("docs/zh/"))])
def test_a_chinese_page_marks_its_links_to_english_and_has_none_that_it_could_avoid(page):
    links = set(linked_files(ROOT / page))
    unmarked = set(linked_files(ROOT / page, unless_followed_by="（英文）"))
    allowed = {ROOT / "README.md", *ROOT.glob("docs/images/*")} if page == "README.zh.md" else set()
    assert [path for path in unmarked - allowed if not is_chinese(path)] == []
    assert not links & {*lessons_in(ROOT, ""), *(ROOT / name for name in TRANSLATED)}


@pytest.mark.parametrize("name", TRANSLATED.values())
def test_the_chinese_readme_leads_to_every_chinese_page(name):
    assert ROOT / "docs" / "zh" / name in linked_files(ROOT / "README.zh.md")


def test_the_course_has_one_chinese_title():
    with speaking("zh"):
        title = say("How good is my classifier, really?")
    assert prose(ROOT / "README.zh.md").startswith(f"# {title}\n")
    found = (re.findall(r"我的分类器到底\w+？", prose(ROOT / page)) for page in PAGES)
    assert set().union(*found) == {title}


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_lists_every_lesson(readme):
    assert set(lessons_in(ROOT, "zh" if "zh" in readme else "")) <= set(linked_files(ROOT / readme))


def test_the_reference_example_gives_what_it_says():
    outcome = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert outcome.attempted > 0 and outcome.failed == 0


@pytest.mark.parametrize("name", sorted(set(helpers.__all__) - {"DataError"}))
def test_the_reference_gives_each_public_name_as_it_is_called(name):
    parameters = inspect.signature(getattr(helpers, name)).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert f"`{name}{bare}`".replace("'", '"') in prose(REFERENCE)
