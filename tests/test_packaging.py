"""The wheel, built with the real backend, and the files that describe the install."""

import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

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
    assert sorted(name.name[:2] for name in lessons) == [f"{number:02}" for number in range(13)]
    assert all((copy / name).read_bytes() == (ROOT / name).read_bytes() for name in lessons)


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
        assert ">=" in {bound.operator for bound in Requirement(line).specifier}, line


@pytest.mark.parametrize("name", ["requirements.txt", "environment.yml"])
def test_the_other_lists_defer_to_pyproject(name):
    assert "-e .[test]\n" in (ROOT / name).read_text(encoding="utf-8")
