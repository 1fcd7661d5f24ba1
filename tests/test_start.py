"""start.py, run as a student runs it. Stand-ins for venv, pip and uv keep it quick and offline."""

import ast
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from helpers.language import LOCALES

START = Path(__file__).parents[1] / "start.py"

# Each stand-in logs its call. PLAN, from the environment, says what goes wrong in which of them.
RECORD = """
import json, os, shutil, signal, subprocess, sys, sysconfig, time
from pathlib import Path

SCRATCH = Path(os.environ["SCRATCH"])

def record(name):
    with open(os.environ["CALLS"], "a", encoding="utf-8") as log:
        print(json.dumps([name, *sys.argv[1:]]), file=log)
    (SCRATCH / f"{name}.json").write_text(json.dumps(dict(os.environ)))
    exec(json.loads(os.environ["PLAN"]).get(name, ""))

def add(package):
    site = sysconfig.get_path("purelib")
    assert Path(site).resolve().is_relative_to(SCRATCH.resolve()), "not the test's own environment"
    shutil.copytree(SCRATCH / "packages" / package, Path(site, package), dirs_exist_ok=True)

def real_pip_config():
    return subprocess.call([sys.executable, "-m", "pip", "config", "list"], cwd=SCRATCH)

def hold():
    (SCRATCH / "held").touch()
    deadline = time.monotonic() + 60
    while not (SCRATCH / "go").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
"""
FOLDER = "我的 course"
STAND_INS = {
    # `python -m` looks in the course folder first. This one goes on to make a real environment.
    f"{FOLDER}/venv/__main__.py": """
record("venv")
del sys.path[0], sys.modules["venv"]
import venv
venv.main()
""",
    f"{FOLDER}/venv/__init__.py": "",
    f"{FOLDER}/pip/__init__.py": "",
    f"{FOLDER}/pip/__main__.py": """
if sys.argv[1] == "config":
    sys.exit(real_pip_config() if (SCRATCH / "pip.conf").exists() else 0)
record("pip")
shutil.copytree(SCRATCH / "packages/uv", Path(sys.argv[sys.argv.index("--target") + 1], "uv"))
""",
    "packages/uv/__main__.py": """
record("uv")
add("helpers")
if sys.argv.count("pip") == 2:
    add("pip")
if ".[test]" in sys.argv:
    add("pytest")
""",
    "packages/pip/__main__.py": "",
    "packages/helpers/launch.py": 'record("launch")',
    "packages/pytest/__main__.py": 'record("pytest")',
}
INSTALL = ["pip", "uv"]
FROM_NOTHING = ["venv", *INSTALL, "launch"]
CTRL_C = "signal.signal(signal.SIGINT, signal.SIG_DFL); os.killpg(0, signal.SIGINT); time.sleep(30)"
KILLED = "os.kill(os.getpid(), signal.SIGKILL)"
posix_only = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


def hear_ctrl_c():
    """A test run in the background ignores SIGINT, and would pass that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Course:
    def __init__(self, scratch):
        self.scratch = scratch
        self.folder = scratch / FOLDER
        for name, code in STAND_INS.items():
            path = scratch / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(RECORD + code, encoding="utf-8")
        for name in ("start.py", "pyproject.toml"):
            shutil.copy(START.with_name(name), self.folder)

    def begin(self, *arguments, **plan):
        """Run start.py from another folder, without waiting for it."""
        log = self.scratch / f"calls-{uuid.uuid4()}"
        log.touch()
        settings = {
            "SCRATCH": str(self.scratch),
            "REAL_PYTHON": sys.executable,
            "CALLS": str(log),
            "PLAN": json.dumps(plan),
        }
        process = subprocess.Popen(
            [sys.executable, self.folder / "start.py", *arguments],
            cwd=self.scratch,
            env=os.environ | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            preexec_fn=hear_ctrl_c if os.name == "posix" else None,
        )
        process.log = log
        return process

    def start(self, *arguments, **plan):
        return finish(self.begin(*arguments, **plan))

    def begin_and_hold(self):
        """A start that stays in the middle of its install until `release`."""
        process = self.begin(uv="hold()")
        while not (self.scratch / "held").exists():
            assert process.poll() is None
            time.sleep(0.02)
        return process

    def add_chinese(self, code="zh"):
        shutil.copytree(LOCALES / "zh", self.folder / "helpers" / "locale" / code)

    def release(self):
        (self.scratch / "go").touch()

    def environment_of(self, step):
        return json.loads((self.scratch / f"{step}.json").read_bytes())


def finish(process):
    """The result of a start, which also has `.calls` and their `.steps`."""
    output = process.communicate(timeout=120)
    result = subprocess.CompletedProcess(process.args, process.returncode, *output)
    result.calls = [json.loads(line) for line in process.log.read_bytes().splitlines()]
    result.steps = [call[0] for call in result.calls]
    assert "Traceback" not in result.stderr
    return result


def link(path, target):
    if os.name == "nt":  # a junction, which needs no privilege
        subprocess.run(["cmd", "/c", "mklink", "/J", path, target], check=True)
    else:
        path.symlink_to(target)


def files_in(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture
def pip_config(tmp_path, monkeypatch):
    """The user's pip.conf. The real pip reads it."""
    for name in list(os.environ):
        if name.startswith("PIP_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    return tmp_path / "pip.conf"


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture
def installed(course):
    assert course.start().steps == FROM_NOTHING
    return course


def test_a_second_start_only_launches(installed):
    assert installed.start().calls == [["launch", str(installed.folder)]]
    assert installed.start("zh").calls == [["launch", str(installed.folder), "--zh"]]
    assert installed.start("zh", "--fresh", "03").calls[0][2:] == ["--zh", "--fresh", "03"]


def test_changed_requirements_are_installed_once(installed):
    (installed.folder / "pyproject.toml").write_bytes(b"# changed")
    assert installed.start().steps == [*INSTALL, "launch"]
    assert installed.start().steps == ["launch"]


def test_a_moved_folder_gets_a_new_environment(installed):
    installed.folder = installed.folder.rename(installed.scratch / "elsewhere")
    assert installed.start().steps == FROM_NOTHING


def test_an_environment_that_lost_its_python_is_rebuilt(installed):
    for python in installed.folder.glob(".venv/*/python*"):
        if python.is_file():
            python.unlink()
    assert installed.start().steps == FROM_NOTHING


def test_a_locale_that_cannot_spell_the_folders_name(course, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("PYTHONUTF8", "0")
    assert course.start().calls[-1] == ["launch", str(course.folder)]
    monkeypatch.undo()
    assert course.start().steps == ["launch"]


def test_a_half_made_environment_is_rebuilt(course):
    command = [sys.executable, "-m", "venv", "--without-pip", course.folder / ".venv"]
    subprocess.run(command, check=True)
    assert course.start().steps == FROM_NOTHING


@pytest.mark.parametrize("step", INSTALL)
def test_a_failed_install_says_what_to_try_and_is_tried_again(course, step):
    result = course.start(**{step: "sys.exit(1)"})
    assert (result.returncode, result.steps[-1]) == (1, step)
    assert "pip config set global.index-url" in result.stderr
    assert course.start().steps == FROM_NOTHING


def test_a_failed_update_keeps_the_environment(installed):
    assert installed.start("test", uv="sys.exit(1)").steps == INSTALL
    assert installed.start().steps == ["launch"]
    assert installed.start("test").steps == [*INSTALL, "pytest"]


def test_the_computers_own_python_is_never_taken_for_the_environment(installed):
    (installed.folder / ".venv/pyvenv.cfg").unlink()
    assert installed.start().steps == FROM_NOTHING


def test_a_python_without_pip_gets_advice(course):
    pretend = (
        "import runpy, sysconfig; sysconfig.get_path = sysconfig.get_config_var = lambda _: 'gone';"
        "runpy.run_path('start.py', run_name='__main__')"
    )
    shutil.rmtree(course.folder / "venv")
    result = subprocess.run([sys.executable, "-c", pretend], cwd=course.folder, capture_output=True)
    assert result.returncode == 1
    assert b"without pip" in result.stderr and b"python3-venv" in result.stderr


def test_a_failed_venv_shows_the_cause_and_what_to_try(course):
    result = course.start(venv="sys.exit('no ensurepip')")
    assert (result.returncode, result.steps) == (1, ["venv"])
    assert "no ensurepip" in result.stderr
    assert "python3-venv" in result.stderr


@posix_only
@pytest.mark.parametrize("step", ["venv", *INSTALL])
def test_ctrl_c_is_quiet_and_the_next_start_recovers(course, step):
    result = course.start(**{step: CTRL_C})
    assert (result.returncode, result.stderr) == (130, "")
    assert course.start().steps == FROM_NOTHING


@posix_only
def test_a_killed_install_is_not_trusted(course):
    assert course.start(uv=KILLED).returncode == 1
    assert course.start().steps == FROM_NOTHING


def test_only_wheels_are_installed(course):
    _, pip, uv, _ = course.start().calls
    assert "--only-binary=:all:" in pip and "--only-binary=:all:" in uv


def test_downloads_are_kept_until_the_install_succeeds(course):
    download = 'Path(sys.argv[sys.argv.index("--cache-dir") + 1], "a.whl").touch()'
    course.start(uv=download + "; sys.exit(1)")
    [wheel] = course.folder.rglob("a.whl")
    shutil.rmtree(course.folder / ".venv")
    assert course.start(uv=f"assert Path({str(wheel)!r}).exists()").steps == FROM_NOTHING
    assert not wheel.exists()


def test_the_test_packages_come_with_the_first_test_and_stay(installed):
    assert not list(installed.folder.rglob("pytest"))
    assert installed.start("test").steps == [*INSTALL, "pytest"]
    assert installed.start().steps == ["launch"]
    assert installed.start("test").steps == ["pytest"]


def test_the_first_releases_environment_is_upgraded_in_place(installed):
    receipt = {"folder": installed.folder.as_uri(), "requirements": "0" * 64}
    (installed.folder / ".venv/installed.json").write_text(json.dumps(receipt), encoding="utf-8")
    assert installed.start().steps == [*INSTALL, "launch"]


def test_pips_way_to_the_packages_reaches_both_installers(course, pip_config):
    pip_config.write_text(
        """
        [global]
        index-url = https://overruled.invalid/simple
        extra-index-url = https://a.invalid/simple
                          https://b.invalid/simple
        trusted-host = a.invalid b.invalid
        proxy = http://proxy.invalid:3128
        cert = ~/school.pem
        find-links = gone venv https://c.invalid/
        timeout = 7.5
        # These two change what `pip config list` shows.
        quiet = 1
        user = true
        [install]
        index-url = https://me:secret@mirror.invalid/simple
        """.replace("\n        ", "\n"),
        encoding="utf-8",
    )
    result = course.start()
    pip, uv = map(course.environment_of, INSTALL)
    assert pip["PIP_INDEX_URL"] == "https://me:secret@mirror.invalid/simple"
    assert uv["UV_DEFAULT_INDEX"] == pip["PIP_INDEX_URL"]
    assert uv["UV_INDEX"] == "https://a.invalid/simple https://b.invalid/simple"
    assert uv["UV_INSECURE_HOST"] == pip["PIP_TRUSTED_HOST"] == "a.invalid b.invalid"
    assert uv["HTTPS_PROXY"] == pip["PIP_PROXY"] == "http://proxy.invalid:3128"
    assert Path(uv["SSL_CERT_FILE"]) == Path.home() / "school.pem"
    assert uv["UV_FIND_LINKS"] == "venv,https://c.invalid/"
    assert uv["UV_HTTP_TIMEOUT"] == "7"
    assert "secret" not in str(result.calls)
    assert "--no-index" not in result.calls[2]


def test_an_extra_index_that_no_longer_answers_is_passed_over(course, pip_config):
    pip_config.write_text("[global]\nextra-index-url = https://gone.invalid", encoding="utf-8")
    result = course.start(uv="if 'UV_INDEX' in os.environ: sys.exit(2)")
    assert result.steps == ["venv", "pip", "uv", "uv", "launch"]


def test_pips_variables_overrule_its_files(course, pip_config, monkeypatch):
    pip_config.write_text("[install]\nindex-url = https://overruled.invalid", encoding="utf-8")
    monkeypatch.setenv("PIP_INDEX_URL", "https://mirror.invalid/simple")
    monkeypatch.setenv("PIP_NO_INDEX", "yes")
    assert "--no-index" in course.start().calls[2]
    assert course.environment_of("uv")["UV_DEFAULT_INDEX"] == "https://mirror.invalid/simple"


def test_other_settings_of_pip_and_uv_are_hidden_from_them(course, pip_config, monkeypatch):
    settings = "[install]\nuser = true\ntarget = a\nprefix = b\nrequire-virtualenv = true"
    pip_config.write_text(settings + "\nindex-url = https://mirror.invalid", encoding="utf-8")
    monkeypatch.setenv("PIP_ROOT", "elsewhere")
    monkeypatch.setenv("UV_OFFLINE", "1")
    result = course.start(pip="real_pip_config()")
    seen = set(re.findall(r"(?m)^\S+\.([\w-]+)='", result.stdout))
    assert seen - {"cert"} == {"config-file", "index-url"}
    assert "UV_OFFLINE" not in course.environment_of("uv")
    assert "--no-config" in result.calls[2]


def test_a_broken_pip_config_is_named(course, pip_config):
    pip_config.write_text("index-url = no section", encoding="utf-8")
    result = course.start()
    assert (result.returncode, result.steps) == (1, ["venv"])
    assert "pip.conf" in result.stderr


def test_settings_for_another_python_do_not_reach_the_courses(course, monkeypatch):
    (course.scratch / "helpers.py").write_text("raise SystemExit('not ours')", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(course.scratch))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    assert course.start().steps == FROM_NOTHING
    for step in FROM_NOTHING:
        assert course.environment_of(step).get("PYTHONPATH") != str(course.scratch)
        assert "PYTHONDONTWRITEBYTECODE" not in course.environment_of(step)


def test_a_second_start_waits_for_the_first_ones_install(course):
    first = course.begin_and_hold()
    second = course.begin()
    said = second.stdout.readline()
    course.release()
    assert "Waiting" in said
    assert (finish(first).steps, finish(second).steps) == (FROM_NOTHING, ["launch"])


def test_an_open_course_holds_up_no_install(course):
    second = "subprocess.run([os.environ['REAL_PYTHON'], 'start.py', 'test'], timeout=60)"
    assert course.start(launch=second).steps == [*FROM_NOTHING, *INSTALL, "pytest"]


@posix_only
def test_a_crash_leaves_no_lock(course):
    first = course.begin_and_hold()
    os.killpg(first.pid, signal.SIGKILL)
    finish(first)
    assert course.start().steps == FROM_NOTHING


@posix_only
def test_an_installer_that_outlives_its_start_is_waited_for(course):
    first = course.begin_and_hold()
    first.kill()
    first.wait()
    second = course.begin()
    said = second.stdout.readline()
    course.release()
    finish(first)
    assert "Waiting" in said
    assert finish(second).steps == FROM_NOTHING


def test_a_linked_folder_is_left_as_it_is(course):
    before = files_in(course.scratch / "packages")
    link(course.folder / ".venv", course.scratch / "packages")
    result = course.start()
    assert result.steps == FROM_NOTHING and "link" in result.stdout
    assert files_in(course.scratch / "packages") == before


def test_a_linked_environment_is_used_but_never_changed(installed):
    elsewhere = (installed.folder / ".venv").rename(installed.scratch / "elsewhere")
    link(installed.folder / ".venv", elsewhere)
    assert installed.start().steps == ["launch"]
    before = files_in(elsewhere)
    (installed.folder / "pyproject.toml").write_bytes(b"# changed")
    assert installed.start().steps == FROM_NOTHING
    assert files_in(elsewhere) == before


def test_a_link_to_nothing_is_replaced(course):
    link(course.folder / ".venv", course.scratch / "gone")
    assert course.start().steps == FROM_NOTHING


def test_a_folder_that_cannot_hold_the_lock_gets_advice(course):
    (course.folder / ".install_cache").touch()
    result = course.start()
    assert (result.returncode, result.steps) == (1, [])
    assert "a folder that you can write to" in result.stderr


def test_the_test_command_is_strict_and_passes_on_arguments_and_failure(course):
    result = course.start("test", "-k", "one or two", pytest="sys.exit(3)")
    assert (result.returncode, result.steps) == (3, ["venv", *INSTALL, "pytest"])
    assert "--nbval" in result.calls[-1]
    assert result.calls[-1][-2:] == ["-k", "one or two"]


@pytest.mark.parametrize(("argument", "status"), [("--help", 0), ("tset", 2)])
def test_other_arguments_show_the_usage_and_install_nothing(course, argument, status):
    result = course.start(argument)
    assert (result.returncode, result.steps) == (status, [])
    assert "python start.py zh" in result.stdout


@pytest.mark.parametrize(
    ("code", "word"), [("zh", "zh"), ("zh", "--zh"), ("zh", "ZH"), ("xx", "xx")]
)
def test_it_speaks_any_language_that_has_a_catalog(course, monkeypatch, code, word):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    course.add_chinese(code)
    usage = course.start(word, "--help")
    assert (usage.returncode, usage.steps) == (0, []) and "恢复原样" in usage.stdout
    assert "安装失败" in course.start(word, uv="sys.exit(1)").stderr
    result = course.start(word)
    assert "正在安装" in result.stdout and result.calls[-1][2:] == [f"--{code}"]


def test_it_speaks_english_unless_asked(course, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh")
    course.add_chinese()
    assert "the same, in Chinese" in course.start("--help").stdout
    assert "Installing" in course.start("test", "-k", "zh").stdout


@pytest.mark.parametrize("lacking", ["catalog", "letters"])
def test_the_chinese_edition_starts_where_chinese_cannot_be_said(course, monkeypatch, lacking):
    if lacking == "letters":
        course.add_chinese()
        monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = course.start("zh")
    assert "Installing" in result.stdout and result.calls[-1][2:] == ["--zh"]


def test_an_old_python_is_told_in_chinese(course, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "gbk")
    course.add_chinese()
    pretend = "import runpy, sys; sys.version_info = (3, 10, 4); runpy.run_path('start.py')"
    command = [sys.executable, "-c", pretend, "zh"]
    result = subprocess.run(command, cwd=course.folder, capture_output=True)
    assert result.stderr.decode("gbk").startswith("本课程需要 Python 3.11")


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
