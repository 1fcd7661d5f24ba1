"""Set up the course in .venv if needed, and then:

python start.py                  open your own copy of the lessons, in my-lessons
python start.py zh               the same, in Chinese
python start.py [zh] --fresh 03  get lesson 03 back as it came; your work is kept beside it
python start.py test [ARGS]      run every test; ARGS go to pytest
"""

# Python 2.7 must be able to parse this file to print the message below. Hence the type comments,
# and no f-strings.
from __future__ import print_function

import sys

MINIMUM_PYTHON = (3, 11)
if sys.version_info < MINIMUM_PYTHON:
    sys.exit(
        "This course needs Python %d.%d or newer, and this is Python %d.%d.\n"
        "Install a newer one from https://www.python.org/downloads/ and run start.py with it."
        % (MINIMUM_PYTHON + sys.version_info[:2])
    )

import hashlib
import json
import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
RECEIPT = VENV / "installed.json"  # what was installed, and for which folder
UNFINISHED = VENV / "install-unfinished"  # exists while pip works
REQUIREMENTS = ("pyproject.toml", "requirements.txt")

NOT_UNPACKED = "start.py needs the rest of the course beside it. Unpack the whole download first."

VENV_FAILED = """
Python couldn't create the .venv folder. Things to try:
- Close any JupyterLab that runs from it, delete .venv, and start again.
- Move the course to a folder that you can write to.
- On Debian or Ubuntu: sudo apt install python3-venv"""

INSTALL_FAILED = """
The install failed; pip's reason is above. Try one of these, then run the same command again.
- Slow or no connection: the first start needs the internet. To use a nearby package mirror:
      python -m pip config set global.index-url MIRROR_ADDRESS
- "No matching distribution" or a compiler error: use a 64-bit Python, 3.11 to 3.13.
- A path that is too long for Windows: move the course to a short one, such as C:\\course.
- Anything else: check that the disk isn't full, and delete the .venv folder."""


def run(command):
    # type: (list[str]) -> int
    """Run a command in the course folder, and return its exit status."""
    with subprocess.Popen(command, cwd=ROOT) as child:
        previous = signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        try:
            return child.wait()
        except KeyboardInterrupt:
            child.wait()  # it got the Ctrl-C too: let it tidy up
            raise
        finally:
            signal.signal(signal.SIGTERM, previous)


def venv_has(module):
    # type: (str) -> bool
    """Does the environment's Python start, is it new enough, and can it find `module`?"""
    check = (
        "import importlib.util as u, sys; sys.exit(sys.version_info < %r or not u.find_spec(%r))"
    )
    command = [PYTHON, "-I", "-c", check % (MINIMUM_PYTHON, module)]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def wanted_receipt():
    # type: () -> dict[str, str]
    requirements = b"".join((ROOT / name).read_bytes() for name in REQUIREMENTS)
    return {"folder": ROOT.as_uri(), "requirements": hashlib.sha256(requirements).hexdigest()}


def read_receipt():
    # type: () -> dict[str, str]
    try:
        return json.loads(RECEIPT.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}


def create_venv():
    # type: () -> None
    print("Creating the course's own Python environment in .venv", flush=True)
    # Output is held back, or Ctrl-C would show a traceback.
    command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout)
        sys.exit(VENV_FAILED)


def install():
    # type: () -> None
    print("Installing the packages. This can take a few minutes.", flush=True)
    UNFINISHED.touch()
    status = run([PYTHON, "-m", "pip", "install", "-r", "requirements.txt"])
    if status >= 0:  # pip ended by itself, and wasn't killed halfway through a package
        UNFINISHED.unlink()
    if status != 0:
        sys.exit(INSTALL_FAILED)
    RECEIPT.write_text(json.dumps(wanted_receipt()), encoding="utf-8")


def use_utf8_if_needed():
    # type: () -> None
    """Neither venv nor pip can work in a folder whose name the locale can't spell."""
    try:
        str(ROOT).encode("utf-8")
    except UnicodeEncodeError:
        os.environ["PYTHONUTF8"] = "1"


def set_up():
    # type: () -> None
    """Bring .venv up to date, doing no more than it needs."""
    if not all((ROOT / name).is_file() for name in REQUIREMENTS):
        sys.exit(NOT_UNPACKED)
    use_utf8_if_needed()
    here = ROOT.as_uri()
    moved = read_receipt().get("folder", here) != here  # a venv is full of absolute paths
    if moved or UNFINISHED.exists() or not venv_has("pip.__main__"):
        create_venv()
    if read_receipt() != wanted_receipt() or not venv_has("helpers"):
        install()


def run_tests(arguments):
    # type: (list[str]) -> int
    # One process a core, so one thread each. A notebook's cells must stay in one process.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    return run([PYTHON, "-m", "pytest", "--nbval"] + parallel + arguments)


def main(arguments):
    # type: (list[str]) -> int
    if arguments[:1] == ["test"]:
        set_up()
        return run_tests(arguments[1:])
    options = ["--zh" if word == "zh" else word for word in arguments]
    others = [option for option in options if option != "--zh"]
    if others[:1] in ([], ["--fresh"]):
        set_up()
        return run([PYTHON, "-m", "helpers.launch", str(ROOT)] + options)
    print(__doc__)
    return 0 if arguments in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to start again.")
        sys.exit(130)
