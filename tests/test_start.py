"""start.py, run as a student runs it. Stand-ins for `venv` and `pip` keep it quick and offline."""

import ast
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[1] / "start.py"

# Each stand-in logs its call. PLAN, from the environment, says what goes wrong in which of them.
RECORD = """
import json, os, shutil, signal, sys, sysconfig, time
from pathlib import Path

def record(name):
    with open(os.environ["CALLS"], "a", encoding="utf-8") as log:
        print(json.dumps([name, *sys.argv[1:]]), file=log)
    exec(json.loads(os.environ["PLAN"]).get(name, ""))
"""
STAND_INS = {
    # A real environment, but with the stand-in for pip.
    "venv/__main__.py": """
record("venv")
sys.path.remove(os.environ["PYTHONPATH"])
del sys.modules["venv"]
import venv
venv.main([*sys.argv[1:], "--without-pip"])
site = sysconfig.get_path("purelib", "venv", {"base": sys.argv[-1]})
shutil.copytree(Path(os.environ["PYTHONPATH"], "packages", "pip"), Path(site, "pip"))
""",
    "venv/__init__.py": "",
    "packages/pip/__main__.py": """
record("pip")
packages = Path(os.environ["PYTHONPATH"], "packages")
shutil.copytree(packages, sysconfig.get_path("purelib"), dirs_exist_ok=True)
""",
    "packages/helpers/launch.py": 'record("launch")',
    "packages/pytest.py": 'record("pytest")',
}
CTRL_C = "signal.signal(signal.SIGINT, signal.SIG_DFL); os.killpg(0, signal.SIGINT); time.sleep(30)"
KILLED = "os.kill(os.getpid(), signal.SIGKILL)"
posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


def hear_ctrl_c():
    """A test run in the background ignores SIGINT, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Course:
    def __init__(self, scratch):
        self.scratch = scratch
        self.folder = scratch / "我的 course"
        self.folder.mkdir()
        for name in ("start.py", "pyproject.toml", "requirements.txt"):
            shutil.copy(START.with_name(name), self.folder)
        for name, code in STAND_INS.items():
            path = scratch / "stand-ins" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(RECORD + code, encoding="utf-8")

    def start(self, *arguments, **plan):
        """Run start.py from another folder. The result also has `.calls` and their `.steps`."""
        log = self.scratch / "calls"
        log.write_bytes(b"")
        settings = {
            "PYTHONPATH": str(self.scratch / "stand-ins"),
            "CALLS": str(log),
            "PLAN": json.dumps(plan),
        }
        result = subprocess.run(
            [sys.executable, self.folder / "start.py", *arguments],
            cwd=self.scratch,
            env=os.environ | settings,
            capture_output=True,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=hear_ctrl_c if os.name == "posix" else None,
            timeout=120,
        )
        result.calls = [json.loads(line) for line in log.read_bytes().splitlines()]
        result.steps = [call[0] for call in result.calls]
        assert "Traceback" not in result.stderr
        return result


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def installed(course):
    assert course.start().steps == ["venv", "pip", "launch"]
    return course


def test_a_second_start_only_launches(installed):
    assert installed.start().calls == [["launch", str(installed.folder)]]
    assert installed.start("zh").calls == [["launch", str(installed.folder), "--zh"]]
    assert installed.start("zh", "--fresh", "03").calls[0][2:] == ["--zh", "--fresh", "03"]


@pytest.mark.parametrize("name", ["pyproject.toml", "requirements.txt"])
def test_changed_requirements_are_installed_once(installed, name):
    (installed.folder / name).write_bytes(b"# changed")
    assert installed.start().steps == ["pip", "launch"]
    assert installed.start().steps == ["launch"]


def test_a_moved_folder_gets_a_new_environment(installed):
    installed.folder = installed.folder.rename(installed.scratch / "elsewhere")
    assert installed.start().steps == ["venv", "pip", "launch"]


def test_an_environment_that_lost_its_python_is_rebuilt(installed):
    for python in installed.folder.glob(".venv/*/python*"):
        if python.is_file():
            python.unlink()
    assert installed.start().steps == ["venv", "pip", "launch"]


def test_a_locale_that_cannot_spell_the_folders_name(course, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONUTF8", "0")
    assert course.start().calls[-1] == ["launch", str(course.folder)]
    monkeypatch.undo()
    assert course.start().steps == ["launch"]


def test_a_half_made_environment_is_rebuilt(course):
    command = [sys.executable, "-m", "venv", "--without-pip", course.folder / ".venv"]
    subprocess.run(command, check=True)
    assert course.start().steps == ["venv", "pip", "launch"]


def test_a_failed_install_says_what_to_try_and_is_tried_again(course):
    result = course.start(pip="sys.exit(1)")
    assert (result.returncode, result.steps) == (1, ["venv", "pip"])
    assert "pip config set global.index-url" in result.stderr
    assert course.start().steps == ["pip", "launch"]


def test_a_failed_venv_shows_the_cause_and_what_to_try(course):
    result = course.start(venv="sys.exit('no ensurepip')")
    assert (result.returncode, result.steps) == (1, ["venv"])
    assert "no ensurepip" in result.stderr
    assert "python3-venv" in result.stderr


@posix_only
@pytest.mark.parametrize("step", ["venv", "pip"])
def test_ctrl_c_is_quiet_and_the_next_start_recovers(course, step):
    result = course.start(**{step: CTRL_C})
    assert (result.returncode, result.stderr) == (130, "")
    assert course.start().steps == ["venv", "pip", "launch"]


@posix_only
def test_a_killed_install_is_not_trusted(course):
    assert course.start(pip=KILLED).returncode == 1
    assert course.start().steps == ["venv", "pip", "launch"]


def test_the_test_command_is_strict_and_passes_on_arguments_and_failure(course):
    result = course.start("test", "-k", "one or two", pytest="sys.exit(3)")
    assert (result.returncode, result.steps) == (3, ["venv", "pip", "pytest"])
    assert "--nbval" in result.calls[-1]
    assert result.calls[-1][-2:] == ["-k", "one or two"]


@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("tset", 2)])
def test_other_arguments_show_the_usage_and_install_nothing(course, argument, status):
    result = course.start(argument)
    assert (result.returncode, result.steps) == (status, [])
    assert "python start.py zh" in result.stdout


def test_start_alone_asks_for_the_rest_of_the_download(course):
    (course.folder / "pyproject.toml").unlink()
    result = course.start()
    assert (result.returncode, result.steps) == (1, [])
    assert "Unpack" in result.stderr


def test_an_old_python_gets_a_plain_message():
    pretend = "import runpy, sys; sys.version_info = (3, 10, 4); runpy.run_path(sys.argv[1])"
    result = subprocess.run([sys.executable, "-c", pretend, START], capture_output=True)
    assert result.returncode == 1
    assert result.stderr.startswith(
        b"This course needs Python 3.11 or newer, and this is Python 3.10"
    )


def test_start_avoids_syntax_that_old_pythons_reject():
    source = START.read_text(encoding="ascii")
    nodes = list(ast.walk(ast.parse(source)))
    too_new = (ast.JoinedStr, ast.AnnAssign, ast.NamedExpr, ast.Starred, ast.Match)
    assert not [node for node in nodes if isinstance(node, too_new)]
    assert not [n for n in nodes if getattr(n, "returns", None) or getattr(n, "annotation", None)]
    assert "from __future__ import print_function" in source
