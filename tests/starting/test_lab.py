"""The server that the command starts, asked without a browser."""

import json
import os
import shlex
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from helpers.starting.files import write_new

LESSON = "notebooks/00_start_here.ipynb"
BROWSER = """
import pathlib, sys
note = pathlib.Path(__file__).with_name("note")
note.write_text(sys.argv[1], "utf-8")
note.rename(note.with_name("opened"))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="snaps are for Linux")


class Lab:
    """A running JupyterLab, from its own description and what it gave the browser to open."""

    def __init__(self, info, opened):
        self.info, self.opened = info, opened

    def open(self, path, data=None):
        headers = {"Authorization": f"token {self.info['token']}"}
        request = Request(self.info["url"] + path, data, headers)
        return build_opener(ProxyHandler({})).open(request, timeout=60)

    def get(self, path):
        with self.open(path) as response:
            return json.load(response)


def wait_for(find, server):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert server.poll() is None and time.monotonic() < deadline
        time.sleep(0.1)
    return found


def settings_for_other_work(home):
    """What a user may have in each of Jupyter's files. Any one line could spoil the start."""
    elsewhere, gone = str(home / "data"), str(home / "gone")
    return {
        "jupyter_server_config": {
            "ServerApp": {
                "preferred_dir": elsewhere,
                "default_url": "/tree",
                "file_to_run": str(home / "browser.py"),
                "contents_manager_class": "not_installed.Contents",
                "kernel_spec_manager_class": "not_installed.Kernels",
                "AsyncLargeFileManager": {"root_dir": elsewhere},
            },
            "FileContentsManager": {"root_dir": elsewhere, "preferred_dir": gone},
            "MappingKernelManager": {"default_kernel_name": "other", "root_dir": gone},
            "KernelSpecManager": {"allowed_kernelspecs": ["other"]},
        },
        "jupyter_lab_config": {
            "ServerApp": {"root_dir": gone},
            "LabApp": {"default_url": "/doc", "app_dir": gone},
        },
        "jupyter_notebook_config": {"NotebookApp": {"notebook_dir": gone}},
    }


@contextmanager
def running_lab(home, files):
    """The real command, with these Jupyter settings and a browser that notes its arguments."""
    write_new(home / "browser.py", BROWSER.encode())
    browser = shlex.join([sys.executable, str(home / "browser.py"), "%s"])
    files = files | {"jupyter_config": {"ServerApp": {"browser": browser, "port": 0}}}
    for name, config in files.items():
        write_new(home / f"config/{name}.json", json.dumps(config).encode())
    settings = {
        "HOME": str(home),
        "JUPYTER_PATH": str(home / "data"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_RUNTIME_DIR": str(home / ".hidden"),
        "JUPYTERLAB_DIR": str(home / "gone"),
    }
    command = [sys.executable, "-m", "helpers.launch", home / "我的 lessons"]
    with subprocess.Popen(command, env=os.environ | settings) as server:
        try:
            opened = wait_for(lambda: list(home.glob("opened")), server)[0].read_text("utf-8")
            info = json.loads(next(home.glob(".hidden/jpserver-*.json")).read_bytes())
            yield Lab(info, opened)
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def lab(home):
    """For a user who has set Jupyter up for other work, and whose "python3" is another Python."""
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    write_new(home / "data/kernels/python3/kernel.json", json.dumps(other).encode())
    with running_lab(home, settings_for_other_work(home)) as lab:
        yield lab


def test_lab_opens_on_the_first_lesson_with_the_docs_in_reach(lab):
    with lab.open("") as response:
        assert response.url.endswith(f"/lab/tree/{LESSON}")
    assert Path(lab.info["root_dir"]).name == "我的 lessons"
    assert lab.get("api/contents/docs/installing.md")["type"] == "file"


def test_lab_uses_this_python_whatever_kernels_the_user_has(lab):
    # Jupyter reads a bare "python" as the one that it runs on.
    assert lab.get("api/kernelspecs/python3")["spec"]["argv"][0] == "python"
    assert lab.get("api/kernelspecs")["default"] == "python3"


@linux_only
def test_a_snap_browser_can_read_its_page_and_other_users_get_no_token(lab, home):
    page = home / Path(lab.opened).name
    assert lab.opened == page.as_uri() and not page.name.startswith(".")
    assert f"{LESSON}?token={lab.info['token']}" in page.read_text(encoding="utf-8")
    assert page.stat().st_mode & 0o077 == 0


@linux_only
def test_the_users_port_and_token_hold_and_no_page_is_left_behind(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    left_by_a_crash = tmp_path / f"knn-course-{port}.html"
    left_by_a_crash.touch()
    settings = {"ServerApp": {"port": port}, "IdentityProvider": {"token": "my-own"}}
    with running_lab(tmp_path, {"jupyter_server_config": settings}) as lab:
        assert (lab.info["port"], lab.info["token"]) == (port, "my-own")
        assert lab.opened == left_by_a_crash.as_uri()
        assert lab.get("api/contents")["type"] == "directory"
    assert list(tmp_path.glob("*.html")) == []


def test_lab_opens_markdown_rendered(lab):
    schema = lab.get("lab/api/settings/@jupyterlab/docmanager-extension:plugin")["schema"]
    assert schema["properties"]["defaultViewers"]["default"] == {"markdown": "Markdown Preview"}


def test_an_english_start_does_not_take_the_computers_language(lab):
    schema = lab.get("lab/api/settings/@jupyterlab/translation-extension:plugin")["schema"]
    assert schema["properties"]["locale"]["default"] == "en"


def test_lab_has_its_online_features_off(lab):
    with lab.open("lab") as response:
        page = response.read().decode("utf-8")
    assert '"news": {"disabled": true}' in page
    assert '"can_install": false' in page
    schema = lab.get("lab/api/settings/@jupyterlab/apputils-extension:notification")["schema"]
    assert schema["properties"]["checkForUpdates"]["default"] is False
