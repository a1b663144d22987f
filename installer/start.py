"""Set PCA Studio up in .venv if need be, then start it.

python installer/start.py [ARGUMENTS]          the window, or any pcastudio command
python installer/start.py --test [ARGUMENTS]   the tests; the arguments go to pytest
"""

# This file must parse on old Pythons too, so that it can tell their users what to do.
import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parents[1]
LOCKS = ROOT / "installer" / "locks"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
_CHECK_QT = """
import sys
from pcastudio.core.errors import Error
from pcastudio.gui.system_libraries import require_qt
try:
    require_qt()
except Error as error:
    sys.exit(str(error))
"""


def set_up(lock: str) -> None:
    """Install the packages of one lock file, unless this very list is installed for this very folder."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("PCA Studio needs Python 3.11 or newer, from https://www.python.org/downloads/.")
    requirements, stamp = LOCKS / f"{lock}.txt", VENV / f"{lock}.installed"
    state = hashlib.sha256(requirements.read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == state:
        return
    print("Setting up PCA Studio. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        remedy = "On Debian and Ubuntu, first run: sudo apt-get install python3-venv"
        _step([sys.executable, "-m", "venv", "--clear", VENV], f"The folder .venv could not be made. {remedy}")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    _step(
        [*install, "--require-hashes", "--prefer-binary", "-r", requirements],
        "The packages could not be installed. Check the internet connection and the free disk space, and try again.",
    )
    _step([*install, "--no-build-isolation", "--editable", ROOT], "PCA Studio could not be installed into .venv.")
    # Without bytecode, every start is two to three times slower.
    _step([PYTHON, "-m", "compileall", "-q", ROOT / "pcastudio"], "The source of PCA Studio is damaged.")
    stamp.write_text(state)


def _step(command: list, failure: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(failure)


def main(arguments: list) -> int:
    if arguments[:1] == ["--test"]:
        set_up("development")
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
        commands = (["-c", _CHECK_QT], ["-m", "pytest", "-n", "2", *arguments[1:]])
        statuses = (subprocess.call([PYTHON, *command], cwd=ROOT, env=environment) for command in commands)
        return next(filter(None, statuses), 0)
    set_up("application")
    # -P: a file such as numpy.py in the user's folder must not be imported.
    command = [str(PYTHON), "-P", "-m", "pcastudio", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
