"""The server that the command starts, asked without a browser."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from helpers.starting.files import write_new

LESSON = "notebooks/00_start_here.ipynb"


class Lab:
    """A running JupyterLab, from the file in which it describes itself."""

    def __init__(self, info):
        self.info = info

    def open(self, path, data=None):
        headers = {"Authorization": f"token {self.info['token']}"}
        request = Request(self.info["url"] + path, data, headers)
        return build_opener(ProxyHandler({})).open(request, timeout=60)

    def get(self, path):
        with self.open(path) as response:
            return json.load(response)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The real command, for a user whose own "python3" kernel is another Python."""
    home = tmp_path_factory.mktemp("home")
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    write_new(home / "data/kernels/python3/kernel.json", json.dumps(other).encode())
    config = {"ServerApp": {"open_browser": False, "port": 0}}
    write_new(home / "config/jupyter_server_config.json", json.dumps(config).encode())
    settings = {
        "JUPYTER_PATH": str(home / "data"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
    }
    command = [sys.executable, "-m", "helpers.launch", home / "我的 lessons"]
    with subprocess.Popen(command, env=os.environ | settings) as server:
        try:
            deadline = time.monotonic() + 120
            # This page is written once the server's own description is complete.
            while not any(home.glob("runtime/jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            yield Lab(json.loads(next(home.glob("runtime/jpserver-*.json")).read_bytes()))
        finally:
            server.terminate()


def test_lab_opens_on_the_first_lesson_with_the_docs_in_reach(lab):
    with lab.open("") as response:
        assert response.url.endswith(f"/lab/tree/{LESSON}")
    assert Path(lab.info["root_dir"]).name == "我的 lessons"
    assert lab.get("api/contents/docs/installing.md")["type"] == "file"


def test_lab_uses_this_python_whatever_kernels_the_user_has(lab):
    # Jupyter reads a bare "python" as the one that it runs on.
    assert lab.get("api/kernelspecs/python3")["spec"]["argv"][0] == "python"


def test_lab_opens_markdown_rendered(lab):
    schema = lab.get("lab/api/settings/@jupyterlab/docmanager-extension:plugin")["schema"]
    assert schema["properties"]["defaultViewers"]["default"] == {"markdown": "Markdown Preview"}


def test_lab_has_its_online_features_off(lab):
    with lab.open("lab") as response:
        page = response.read().decode("utf-8")
    assert '"news": {"disabled": true}' in page
    assert '"can_install": false' in page
    schema = lab.get("lab/api/settings/@jupyterlab/apputils-extension:notification")["schema"]
    assert schema["properties"]["checkForUpdates"]["default"] is False
