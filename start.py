"""Set up the course in .venv if needed, and open it. `python start.py --help` has the commands."""

# Python 2.7 must be able to parse this file to print the message below. Hence the type comments,
# and no f-strings.
from __future__ import print_function

import gettext
import os
import sys

LOCALES = os.path.join(os.path.dirname(__file__), "helpers", "locale")


def language_in(word):
    # type: (str) -> str | None
    """The language that an argument such as zh or --zh names, if any."""
    code = (word[2:] if word.startswith("--") else word).lower()
    has_folder = code.isalpha() and os.path.isdir(os.path.join(LOCALES, code))
    return code if has_folder or code == "zh" else None  # zh starts even without its catalog


def say(message, **values):
    # type: (str, object) -> str
    """As in helpers/language.py, which can't be imported before the install."""
    arguments = [] if sys.argv[1:2] == ["test"] else sys.argv[1:]
    codes = list(filter(None, map(language_in, arguments)))
    catalog = gettext.translation("course", LOCALES, codes[-1:], fallback=True)
    text = getattr(catalog, "ugettext", catalog.gettext)(message)  # the first is Python 2's
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:  # this terminal can't show the language
        text = message
    return text.format(**values)


def to_say(message):
    # type: (str) -> str
    return message


MINIMUM_PYTHON = (3, 11)
if sys.version_info < MINIMUM_PYTHON:
    sys.exit(
        say(
            "This course needs Python {needed} or newer, and this is Python {found}.\n"
            "Install a newer one from https://www.python.org/downloads/ and run start.py with it.",
            needed="%d.%d" % MINIMUM_PYTHON,
            found="%d.%d" % sys.version_info[:2],
        )
    )

import ast
import hashlib
import json
import re
import shutil
import signal
import subprocess
import sysconfig
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROJECT = ROOT / "pyproject.toml"
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
RECEIPT = VENV / "installed.json"  # what was installed, and for which folder
UNFINISHED = VENV / "install-unfinished"  # exists while packages are being installed
# These two must outlast the emptying of .venv.
LOCK = ROOT / ".install_cache" / "lock"
DOWNLOADS = ROOT / ".install_cache" / "downloads"  # kept until an install succeeds
INSTALLERS = DOWNLOADS / "installers"  # pip and uv

COURSE, WITH_TESTS = ".", ".[test]"  # what there is to install
UV = "uv>=0.14,<0.15"  # the installer. Its options may change with the second number
# pip's settings for reaching the packages, and what uv calls them. No others are used.
CONNECTION = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "extra-index-url": ["UV_INDEX"],
    "find-links": ["UV_FIND_LINKS"],
    "no-index": [],
    "trusted-host": ["UV_INSECURE_HOST"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "timeout": ["UV_HTTP_TIMEOUT"],
}

USAGE = to_say("""\
Set up the course in .venv if needed, and then:

python start.py                  open your own copy of the lessons, in my-lessons
python start.py zh               the same, in Chinese
python start.py [zh] --fresh 03  get lesson 03 back as it came; your work is kept beside it
python start.py test [ARGS]      add the test packages, and run every test; ARGS go to pytest""")

NOT_UNPACKED = to_say(
    "start.py needs the rest of the course beside it. Unpack the whole download first."
)

VENV_FAILED = to_say("""\
Python couldn't create the .venv folder. Things to try:
- Close any JupyterLab that runs from it, delete .venv, and start again.
- Move the course to a folder that you can write to.
- On Debian or Ubuntu: sudo apt install python3-venv""")

INSTALL_FAILED = to_say("""\
The install failed; the reason is above. Try one of these, then run the same command again.
- Slow or no connection: the first start needs the internet. To use a nearby package mirror:
      python -m pip config set global.index-url MIRROR_ADDRESS
- An address that no longer answers: find it with `python -m pip config debug`, and remove it.
- "No solution found" or "no usable wheels": use a 64-bit Python that docs/installing.md lists.
- A path that is too long for Windows: move the course to a short one, such as C:\\course.
- Anything else: check that the disk isn't full, and delete the .venv folder.""")


def give_up(advice, reason=""):
    # type: (str, str) -> None
    sys.exit(reason + "\n" + say(advice))


def run(command, environment=None):
    # type: (list[str], dict[str, str] | None) -> int
    """Run a command in the course folder, and return its exit status."""
    # close_fds: an installer shares the lock, in case it outlives this process.
    with subprocess.Popen(command, cwd=ROOT, env=environment, close_fds=False) as child:
        previous = signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        try:
            return child.wait()
        except KeyboardInterrupt:
            child.wait()  # it got the Ctrl-C too: let it tidy up
            raise
        finally:
            signal.signal(signal.SIGTERM, previous)


def forget_python_settings():
    # type: () -> None
    """PYTHONPATH, PYTHONHOME and their kind are meant for another Python than the course's."""
    about_text = ("PYTHONUTF8", "PYTHONIOENCODING", "PYTHONUNBUFFERED")
    for name in list(os.environ):
        if name.startswith("PYTHON") and name not in about_text:
            del os.environ[name]
    try:
        str(ROOT).encode("utf-8")
    except UnicodeEncodeError:  # neither venv nor pip can work in a folder that they can't spell
        os.environ["PYTHONUTF8"] = "1"


def unpack_pip():
    # type: () -> None
    """Python comes with pip as a wheel. To unpack it takes a tenth of the time to install it."""
    bundled = Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    folders = [sysconfig.get_config_var("WHEEL_PKG_DIR"), bundled]  # Debian's and Fedora's first
    wheels = [wheel for folder in folders if folder for wheel in Path(folder).glob("pip-*.whl")]
    if not wheels:
        give_up(VENV_FAILED, say("This Python came without pip."))
    shutil.rmtree(INSTALLERS, ignore_errors=True)
    with zipfile.ZipFile(wheels[0]) as wheel:
        wheel.extractall(INSTALLERS)


def pip_settings():
    # type: () -> dict[str, str]
    """The user's settings for `pip install`, from pip's files and variables."""
    # Each of these would shorten the list.
    plain = {"PIP_" + name: "0" for name in ("QUIET", "USER", "GLOBAL", "SITE", "ISOLATED")}
    environment = dict(os.environ, PYTHONPATH=str(INSTALLERS), PYTHONIOENCODING="utf-8", **plain)
    command = [PYTHON, "-m", "pip", "config", "list"]
    listed = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE)
    text = listed.stdout.decode("utf-8")
    if listed.returncode != 0:
        give_up(INSTALL_FAILED, text)
    bundle = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    settings = {"cert": bundle} if bundle else {}
    for section in ("global", "install", ":env:"):  # the later one wins
        for name, quoted in re.findall(r"(?m)^%s\.(?:default-)?([\w-]+)=(.+)" % section, text):
            value = ast.literal_eval(quoted.strip()).strip()
            if value:
                settings[name] = value
    return settings


def as_uv_reads(name, value):
    # type: (str, str) -> str
    if name == "find-links":  # pip passes over a folder that is gone, and uv would stop
        places = map(os.path.expanduser, value.split())
        return ",".join(place for place in places if "://" in place or (ROOT / place).exists())
    if name in ("extra-index-url", "trusted-host"):
        return " ".join(value.split())
    if name == "timeout":
        return value.split(".")[0]
    return os.path.expanduser(value)


def installer_environment():
    # type: () -> dict[str, str]
    """Tell pip and uv how the user reaches the packages, and hide their other settings."""
    # Variables, since an address may hold a password and others can read a command line.
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "UV_"))}
    environment.update(PIP_CONFIG_FILE=os.devnull, PYTHONPATH=str(INSTALLERS))
    environment["UV_CONCURRENT_DOWNLOADS"] = "8"  # its usual 50 can stall for seconds on connecting
    for name, value in pip_settings().items():
        if name in CONNECTION:
            environment["PIP_" + name.upper().replace("-", "_")] = value
            if as_uv_reads(name, value):
                environment.update(dict.fromkeys(CONNECTION[name], as_uv_reads(name, value)))
    return environment


def venv_has(module):
    # type: (str) -> bool
    """Does the environment's Python start, is it new enough, and can it find `module`?"""
    check = "import importlib.util as u, sys; assert sys.version_info >= %r"  # not said
    # With one prefix for both, it would be the computer's own Python.
    check += "; assert u.find_spec(%r) and sys.prefix != sys.base_prefix"  # not said
    command = [PYTHON, "-I", "-c", check % (MINIMUM_PYTHON, module)]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def receipt_for(target):
    # type: (str) -> dict[str, str]
    requirements = hashlib.sha256(PROJECT.read_bytes()).hexdigest()
    return {"folder": ROOT.as_uri(), "requirements": requirements, "target": target}


def read_receipt():
    # type: () -> dict[str, str]
    try:
        return json.loads(RECEIPT.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}


def is_installed(target):
    # type: (str) -> bool
    enough = (receipt_for(target), receipt_for(WITH_TESTS))
    return read_receipt() in enough and not UNFINISHED.exists() and venv_has("helpers")


def try_lock(descriptor):
    # type: (int) -> bool
    """The system frees this lock when its holder ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.set_inheritable(descriptor, True)
    except (BlockingIOError, PermissionError):
        return False
    return True


def wait_for_lock(descriptor):
    # type: (int) -> None
    if not try_lock(descriptor):
        print(say("Another start.py is installing the course. Waiting for it."), flush=True)
        while not try_lock(descriptor):
            time.sleep(0.2)


def prepare_venv():
    # type: () -> None
    """Keep .venv if it is sound, or else make it anew."""
    if VENV.is_symlink() or VENV.resolve() != VENV:  # the second finds Windows' junctions
        print(say("Replacing the link .venv with a folder. What it pointed to stays as it is."))
        VENV.unlink()
    here = ROOT.as_uri()
    moved = read_receipt().get("folder", here) != here  # a venv is full of absolute paths
    if not moved and not UNFINISHED.exists() and venv_has("pip.__main__"):
        return
    print(say("Creating the course's own Python environment in .venv"), flush=True)
    # Output is held back, or Ctrl-C would show a traceback.
    command = [sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV)]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout)
        give_up(VENV_FAILED)


def run_uv(command, environment):
    # type: (list[str], dict[str, str]) -> int
    """pip passes over an extra index that no longer answers, but uv stops at it."""
    status = run(command, environment)
    if status > 0 and "UV_INDEX" in environment:
        del environment["UV_INDEX"]
        print(say("Trying again without pip's extra-index-url."), flush=True)
        return run(command, environment)
    return status


def install(target):
    # type: (str) -> None
    """pip fetches uv, and uv the rest. Both take only wheels, so nothing needs a compiler."""
    print(say("Installing the packages. On a slow connection this takes some minutes."), flush=True)
    unpack_pip()
    environment = installer_environment()
    pip = [PYTHON, "-m", "pip", "install", "--only-binary=:all:", "--no-cache-dir"]
    pip += ["--disable-pip-version-check", "--quiet", "--target", str(INSTALLERS), UV]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--only-binary=:all:", "--no-config"]
    uv += ["--python", PYTHON, "--cache-dir", str(DOWNLOADS), "--editable", target]
    uv += ["pip"]  # for the student's own `%pip install`
    # As pip does: choose among all indexes, and trust the computer's own certificates too.
    uv += ["--index-strategy=unsafe-best-match", "--tls-ca-store=system,bundled"]
    if environment.get("PIP_NO_INDEX", "").lower() in ("1", "true", "yes", "on"):
        uv.append("--no-index")
    UNFINISHED.touch()
    status = run(pip, environment) or run_uv(uv, environment)
    if status >= 0:  # it ended by itself, and wasn't killed halfway through a package
        UNFINISHED.unlink()
    if status != 0:
        give_up(INSTALL_FAILED)
    RECEIPT.write_text(json.dumps(receipt_for(target)), encoding="utf-8")
    shutil.rmtree(DOWNLOADS, ignore_errors=True)


def set_up(target):
    # type: (str) -> None
    """Bring .venv up to date, doing no more than it needs."""
    if not PROJECT.is_file():
        sys.exit(say(NOT_UNPACKED))
    forget_python_settings()
    if is_installed(target):
        return
    try:
        LOCK.parent.mkdir(exist_ok=True)
        with LOCK.open("ab") as lock:
            wait_for_lock(lock.fileno())
            if not is_installed(target):  # the other start may have done it
                prepare_venv()
                install(target)
    except OSError as error:
        give_up(VENV_FAILED, str(error))


def run_tests(arguments):
    # type: (list[str]) -> int
    # One process a core, so one thread each. A notebook's cells must stay in one process.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    return run([PYTHON, "-m", "pytest", "--nbval"] + parallel + arguments)


def main(arguments):
    # type: (list[str]) -> int
    if arguments[:1] == ["test"]:
        set_up(WITH_TESTS)
        return run_tests(arguments[1:])
    options = ["--%s" % language_in(word) if language_in(word) else word for word in arguments]
    others = [word for word in arguments if not language_in(word)]
    if others[:1] in ([], ["--fresh"]):
        set_up(COURSE)
        return run([PYTHON, "-m", "helpers.launch", str(ROOT)] + options)
    print(say(USAGE))
    return 0 if others in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\n" + say("Stopped. Run the same command to start again."))
        sys.exit(130)
