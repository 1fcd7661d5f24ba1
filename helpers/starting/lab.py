"""JupyterLab, set up for the course. The settings and the extension are in lab_settings/."""

import asyncio
import os
import signal

from helpers.starting.files import NOTEBOOKS, PACKAGE, contents
from helpers.starting.working_copy import WorkingCopy

LAST_SAVE = 2  # seconds from Ctrl-C to the stop. The browser saves one second after a change


def open_lab(copy: WorkingCopy, lesson: str) -> None:
    """Serve the student's folder, open on `lesson`, until Ctrl-C."""
    # Jupyter looks in these paths first. So "python3" means this Python, whatever other kernels
    # the user has, and Markdown pages open rendered.
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        paths = [str(PACKAGE / "lab_settings"), os.environ.get(variable)]
        os.environ[variable] = os.pathsep.join(filter(None, paths))

    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    class Server(ServerApp):
        def init_signal(self) -> None:
            super().init_signal()
            signal.signal(signal.SIGINT, self.stop_soon)

        def init_webapp(self) -> None:
            super().init_webapp()
            page = self.web_app.settings.setdefault("page_config_data", {})
            page["workingCopies"] = working_copies(copy)

        def start_app(self) -> None:
            super().start_app()
            if not self.identity_provider.token_generated:  # or Jupyter gives the address itself
                print(self.display_url, flush=True)

        def stop_soon(self, *_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C won't wait
            loop = asyncio.get_event_loop()
            loop.call_soon_threadsafe(lambda: loop.call_later(LAST_SAVE, self.stop))

    print("Opening JupyterLab. Keep this window open; Ctrl-C here stops it.", flush=True)
    LabApp.serverapp_class = Server
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={copy.folder}",
            f"--LabApp.default_url=/lab/tree/{copy.lessons.name}/{lesson}",
            "--ServerApp.allow_root=True",  # in a container, there is often no other user
            "--ServerApp.log_level=ERROR",  # or its log would bury what was said about the lessons
            # Each of these three would otherwise go online.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )


def working_copies(copy: WorkingCopy) -> dict[str, str]:
    """Which notebook to open in place of each of the course's own, where those are in reach."""
    names = [] if copy.lessons.name == NOTEBOOKS else contents(copy.root)
    return {f"{NOTEBOOKS}/{name}": f"{copy.lessons.name}/{name}" for name in names}
