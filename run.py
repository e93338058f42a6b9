"""Sets Bug Battle up in a virtual environment of its own, then plays it or tests it.

    python run.py [ARGUMENTS OF bugbattle]
    python run.py test [ARGUMENTS OF pytest]

It needs only the standard library. BUGBATTLE_VENV moves the environment.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("BUGBATTLE_VENV") or ROOT / ".venv").resolve()
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def set_up(extras: str) -> None:
    """Install the project, unless this very pyproject.toml is installed from here already."""
    stamp, wanted = ENVIRONMENT / f"installed{extras}", bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up in {ENVIRONMENT}. This takes a minute, and happens once.", file=sys.stderr, flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    subprocess.run([PYTHON, "-m", "pip", *install], cwd=ROOT, stdout=sys.stderr, check=True)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        sys.exit("Bug Battle needs Python 3.11 or newer, and this is {}.{}.".format(*sys.version_info))
    testing = arguments[:1] == ["test"]
    try:
        set_up("[dev]" if testing else "")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up failed: {error}\nThe first run needs the internet, and Python's venv module.")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "bugbattle", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that a signal to this process reaches the game
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
