"""JupyterLab, set up for the course. The settings and the extension are in lab_settings/."""

import asyncio
import contextlib
import json
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from helpers.language import say
from helpers.starting.files import NOTEBOOKS, PACKAGE, contents, write_new
from helpers.starting.working_copy import WorkingCopy

LAST_SAVE = 2  # seconds from Ctrl-C to the stop. The browser saves one second after a change

OPTIONS = (
    "--ServerApp.allow_root=True",  # in a container, there is often no other user
    "--ServerApp.log_level=ERROR",  # or its log would bury what was said about the lessons
    "--LabApp.log_level=ERROR",
    # Each of these three would otherwise go online.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)

# Jupyter settings that the user made for other work. They name other folders, pages and kernels,
# or plug-ins that the course's Python lacks. The rest, such as the port or a password, still hold.
IGNORED_SETTINGS = {
    *("root_dir", "notebook_dir", "preferred_dir", "default_url", "file_to_run"),
    *("default_kernel_name", "allowed_kernelspecs", "whitelist", "kernel_dirs"),
    *("contents_manager_class", "checkpoints_class", "session_manager_class"),
    *("kernel_manager_class", "kernel_spec_manager_class"),
}


def open_lab(copy: WorkingCopy, lesson: str, locale: str) -> None:
    """Serve the student's folder, open on `lesson` and with menus in `locale`, until Ctrl-C."""
    # Jupyter looks in these paths first. So "python3" means this Python, whatever other kernels
    # the user has, and Markdown pages open rendered.
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        put_first(PACKAGE / "lab_settings", variable)
    os.environ.pop("JUPYTERLAB_DIR", None)  # the pages of another JupyterLab
    # jsonschema works without this checker of web addresses, whose import is half of a start.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]

    from jupyter_server.serverapp import ServerApp
    from jupyterlab.commands import get_app_dir, get_user_settings_dir
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    leave_deck(Path(get_user_settings_dir()))
    first_page = f"/lab/tree/{copy.lessons.name}/{lesson}"
    places = {
        "ServerApp": {"root_dir": str(copy.folder), "default_url": first_page},
        "LabApp": {"app_dir": get_app_dir(), "default_url": first_page},
    }

    class Server(ServerApp):
        def update_config(self, config: Config) -> None:
            config = Config(without_ignored(config))
            config.merge(Config(places))
            super().update_config(config)

        def write_browser_open_file(self) -> None:
            if sys.platform == "linux" and self.open_browser:
                with contextlib.suppress(OSError):  # a read-only home: keep Jupyter's own place
                    self.browser_open_file = str(page_that_snaps_can_read(self.port))
            super().write_browser_open_file()

        def init_signal(self) -> None:
            super().init_signal()
            signal.signal(signal.SIGINT, self.stop_soon)
            if sys.platform != "win32":  # the terminal's window is closed
                signal.signal(signal.SIGHUP, self.stop_soon)

        def init_webapp(self) -> None:
            super().init_webapp()
            page = self.web_app.settings.setdefault("page_config_data", {})
            page["workingCopies"] = working_copies(copy)

        def start_app(self) -> None:
            address = getattr(self, "connect_url", self.display_url)  # older servers lack it
            # Jupyter gives the address only if it made the token, and only in English.
            self.log.addFilter(lambda record: address not in str(record.msg))
            super().start_app()
            print(say("If no browser opens, copy this address into one:"))
            print("   ", address, flush=True)

        def stop_soon(self, *_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C won't wait
            loop = asyncio.get_event_loop()
            loop.call_soon_threadsafe(lambda: loop.call_later(LAST_SAVE, self.stop))

    print(say("Opening JupyterLab. Keep this window open; Ctrl-C here stops it."), flush=True)
    LabApp.serverapp_class = Server
    with menus_in(locale):
        LabApp.launch_instance(list(OPTIONS))


def put_first(folder: Path, variable: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


@contextlib.contextmanager
def menus_in(locale: str) -> Iterator[None]:
    """Make `locale` JupyterLab's default for this start. What the user has saved is not touched.

    English needs this too, or a Chinese computer would show it with the Chinese menus.
    """
    defaults = json.dumps({"@jupyterlab/translation-extension:plugin": {"locale": locale}})
    with TemporaryDirectory(prefix="knn-course-", ignore_cleanup_errors=True) as folder:
        write_new(Path(folder, "labconfig", "default_setting_overrides.json"), defaults.encode())
        put_first(Path(folder), "JUPYTER_CONFIG_PATH")
        yield


def leave_deck(settings_folder: Path) -> None:
    """JupyterLab remembers a deck that was left open, and would start with its menus hidden."""
    path = settings_folder / "@deathbeds" / "jupyterlab-deck" / "plugin.jupyterlab-settings"
    with contextlib.suppress(OSError):
        if b'"active": true' in (settings := path.read_bytes()):
            path.write_bytes(settings.replace(b'"active": true', b'"active": false'))


def without_ignored(settings: dict[str, Any]) -> dict[str, Any]:
    """Jupyter's settings, less IGNORED_SETTINGS. A capital letter starts a section's name."""
    return {
        name: without_ignored(value) if name[:1].isupper() else value
        for name, value in settings.items()
        if name not in IGNORED_SETTINGS
    }


def page_that_snaps_can_read(port: int) -> Path:
    """An empty, private file for the page that sends the browser to JupyterLab.

    Jupyter puts that page in a hidden folder, which Ubuntu's snap browsers may not read. Giving the
    browser the address itself would show the token to everyone who can list the processes.
    """
    page = Path.home() / f"knn-course-{port}.html"
    page.unlink(missing_ok=True)  # Jupyter removes it when it stops, unless it is killed
    page.touch(mode=0o600, exist_ok=False)
    return page


def working_copies(copy: WorkingCopy) -> dict[str, str]:
    """Which notebook to open in place of each of the course's own, where those are in reach."""
    names = [] if copy.lessons.name == NOTEBOOKS else contents(copy.root)
    return {f"{NOTEBOOKS}/{name}": f"{copy.lessons.name}/{name}" for name in names}
