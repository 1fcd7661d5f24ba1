"""All that the helpers say goes through the catalog, and every catalog is whole and current."""

import ast
import re
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo

from helpers import KNNClassifier, set_language
from helpers.language import languages, say, say_n, speaking
from helpers.text import aligned, sentences, width_of, wrap
from tools.catalog import compiled, po_path, problems, read_catalog, update
from tools.lessons import ROOT
from tools.messages import SOURCES, all_messages, said_in

SENTENCE = re.compile(
    r"(?<![\w-])[A-Za-z][a-z']+,? [a-z]{2,}\b(?![=:-])|\b[a-z]{3,} \{\}|\{\} [a-z]{3,}"
)


def texts_in(node):
    """Each string outside `say` and its kind. An f-string counts as one, with {} for its values."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if isinstance(node, ast.keyword) and node.arg in ("loc", "textcoords"):
        return  # matplotlib's own words
    if isinstance(node, ast.JoinedStr):
        yield node, "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node, node.value
    elif not (isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re.")):
        said = said_in(node) if isinstance(node, ast.Call) else []
        for child in ast.iter_child_nodes(node):
            yield from () if child in said else texts_in(child)


def unsaid(source):
    """The lines with English that no catalog can translate, unless they are marked as meant so."""
    lines = source.splitlines()
    return [
        f"{node.lineno}: {text[:50]}"
        for node, text in texts_in(ast.parse(source))
        if SENTENCE.search(text)
        and "# not said" not in "".join(lines[node.lineno - 1 : node.end_lineno])
    ]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_no_sentence_bypasses_the_catalog(path):
    assert unsaid(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "code", ['print("Too few.")', 'x = f"{n} images"', 'say(f"Got {n} rows.")']
)
def test_a_sentence_that_bypasses_it_is_found(code):
    assert unsaid(code) and not unsaid('say("Too few: {n} rows.", n=3)')


@pytest.mark.parametrize("language", languages()[1:])
def test_the_catalog_is_whole_current_and_compiled(language):
    catalog = read_catalog(language)
    assert list(problems(catalog, all_messages())) == []
    files = po_path(language).with_suffix(".mo").read_bytes(), compiled(catalog)
    saved, fresh = ([(m.id, m.string) for m in read_mo(BytesIO(file)) if m.id] for file in files)
    assert saved == fresh, "run python -m tools.catalog"


def test_the_chinese_catalog_holds_no_english_sentence():
    for message in (message for message in read_catalog("zh") if message.id):
        text = message.string[0] if message.pluralizable else message.string
        assert re.search("[一-鿿]", text) or not SENTENCE.search(re.sub(r"\{.*?\}", "", text)), text


@pytest.mark.parametrize(
    ("english", "chinese", "says"),
    [
        ("Got {n} of 30.", "得到 30 个中的 {n} 个。", None),
        ("Got {n} of 30.", "", "has no translation"),
        ("Got {n} of 30.", "得到 30 个中的 {m} 个。", "placeholders"),
        ("Got {n} of 30.", "得到 40 个中的 {n} 个。", "numbers ['30']"),
        ("Got {n} of 300.", "得到 30 个中的 {n} 个。", "has changed"),
    ],
)
def test_a_fault_in_a_catalog_is_named_with_its_place(english, chinese, says):
    catalog, template = Catalog("zh_CN"), Catalog()
    catalog.add("Got {n} of 30.", chinese)
    template.add(english, locations=[("helpers/a.py", 0)])
    update(catalog, template)
    found = list(problems(catalog, template))
    assert [each.startswith("helpers/a.py") and says in each for each in found] == [True] * bool(
        says
    )


def test_the_language_can_be_chosen_and_english_is_the_default():
    with speaking("zh"), pytest.raises(ValueError, match="训练"):
        KNNClassifier(3).fit([[0]], ["a"])
    with pytest.raises(ValueError, match="training samples"):
        KNNClassifier(3).fit([[0]], ["a"])
    with pytest.raises(ValueError, match="'en', 'zh'"):
        set_language("../zh")


def test_braces_in_users_text_stay_text():
    assert say("Not {a} {0}") == "Not {a} {0}" and say("") == ""
    assert say_n("{n} {what}", "{n} {what}s", 1, what="{n}") == "1 {n}"


@pytest.mark.parametrize("width", [14, 21, 40])
def test_wrapping_keeps_the_text_its_numbers_and_its_punctuation(width):
    text = "准确率为 0.987（4,936 张正确），基线是“健康”。The rest is English, with words."
    lines = wrap(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(
        width_of(line) <= width and line[0] not in "，。）”" and line[-1] not in "（“"
        for line in lines
    )
    assert all(any(word in line for line in lines) for word in ("0.987", "4,936", "English,"))


def test_a_no_break_space_holds():
    assert wrap("一二 三\xa0k\xa0=\xa0关", 11) == ["一二", "三\xa0k\xa0=\xa0关"]


def test_aligned_names_have_as_many_wide_and_narrow_characters():
    names = aligned(["你的结果", "k", "AUC 值"])
    assert len({(len(name), width_of(name)) for name in names}) == 1
    assert sentences("对。", "It is.", "好。") == "对。It is. 好。"
