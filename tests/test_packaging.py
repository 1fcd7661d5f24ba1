"""The wheel, built with the real backend, and the files that describe the install."""

import ast
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.lessons import LESSONS
from tools.pages import PAGES

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FROM_THE_WHEEL = """
import sys
from importlib.machinery import PathFinder
sys.path.insert(0, "site")
sys.meta_path.insert(0, PathFinder)
from helpers import launch
assert launch.course_root().parts[-3:] == ("site", "helpers", "course")
sys.exit(launch.main())
"""


def unpacked_wheel(version, folder):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=[version])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def names(root, pattern):
    return {path.relative_to(root) for path in root.glob(pattern)}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return unpacked_wheel("standard", tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def copy(site):
    """The folder that the wheel's own command fills, far from the checkout."""
    # An editable install would be found first, so the wheel's package is imported by its path.
    command = [sys.executable, "-c", FROM_THE_WHEEL, "--no-launch"]
    subprocess.run(command, cwd=site.parent, check=True)
    return site.parent / "knn-lessons"


def test_the_wheel_holds_all_of_helpers_and_the_command(site):
    wanted = {name for name in names(ROOT, "helpers/**/*.*") if "__pycache__" not in name.parts}
    assert wanted <= names(site, "helpers/**/*.*")
    [entry_points] = site.glob("*.dist-info/entry_points.txt")
    assert "knn-course = helpers.launch:main" in entry_points.read_text(encoding="utf-8")


@pytest.mark.parametrize("edition", ["notebooks", "notebooks/zh"])
def test_the_wheel_delivers_every_lesson(copy, edition):
    lessons = names(copy, f"{edition}/*.ipynb")
    assert sorted(name.name for name in lessons) == [lesson.name for lesson in LESSONS]
    assert all((copy / name).read_bytes() == (ROOT / name).read_bytes() for name in lessons)


def test_the_wheel_delivers_the_chinese_pages(copy):
    assert names(copy, "docs/zh/*.md") == {Path("docs/zh", name) for name in PAGES.values()}


def test_the_lessons_links_work_in_the_copy(copy):
    targets = {
        os.path.normpath(lesson.parent / link)
        for lesson in copy.rglob("*.ipynb")
        for link in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", lesson.read_text(encoding="utf-8"))
    }
    assert targets
    assert [target for target in targets if not Path(target).exists()] == []


def test_an_editable_install_holds_no_copies_and_suits_any_locale(tmp_path):
    site = unpacked_wheel("editable", tmp_path)
    assert not (site / "helpers").exists()
    [path_file] = site.glob("*.pth")
    assert str(ROOT) not in path_file.read_text(encoding="utf-8")


def test_every_dependency_has_a_lower_bound():
    extras = PROJECT["optional-dependencies"].values()
    for line in sum(extras, PROJECT["dependencies"]):
        assert {">=", "=="} & {bound.operator for bound in Requirement(line).specifier}, line


@pytest.mark.parametrize("name", ["requirements.txt", "environment.yml"])
def test_the_other_lists_defer_to_pyproject_and_take_only_wheels(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    assert "-e .[test]\n" in text and "--only-binary=:all:\n" in text


def test_the_font_is_pinned_exactly():
    assert [line for line in PROJECT["dependencies"] if line.startswith("noto-cjk-sans-otc==")]


def imports_of(path):
    """Every dotted name that a file imports, at its top or inside a function."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
            yield node.module


def undeclared(paths, requirements):
    """What these files import, themselves or through tools/, that no requirement provides."""
    files, modules = list(paths), set()
    assert files
    for path in files:  # the list grows
        for name in imports_of(path):
            modules.add(name.partition(".")[0])
            tool = ROOT / f"{name.replace('.', '/')}.py"
            if name.startswith("tools.") and tool.exists() and tool not in files:
                files.append(tool)
    declared = {canonicalize_name(Requirement(line).name) for line in requirements}
    providers = packages_distributions() | {"faiss": ["faiss-cpu"]}  # it may not be installed
    return {
        module
        for module in modules - sys.stdlib_module_names - {"helpers", "tools", "tests"}
        if not declared & {canonicalize_name(name) for name in providers.get(module, [])}
    }


def test_what_helpers_and_the_exports_import_comes_with_the_course():
    paths = [*ROOT.glob("helpers/**/*.py"), *ROOT.glob("tools/export_*.py")]
    assert undeclared(paths, PROJECT["dependencies"]) == set()


def test_what_the_other_tools_and_the_tests_import_is_in_an_extra():
    paths = [*ROOT.glob("tools/**/*.py"), *ROOT.glob("tests/**/*.py")]
    everything = sum(PROJECT["optional-dependencies"].values(), PROJECT["dependencies"])
    assert undeclared(paths, everything) == set()
