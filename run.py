"""Sets Bug Battle up in a virtual environment of its own, then plays it or tests it.

    python run.py [ARGUMENTS OF bugbattle]
    python run.py test [ARGUMENTS OF pytest]

It needs only the standard library. BUGBATTLE_VENV moves the environment.
"""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = Path(os.environ.get("BUGBATTLE_VENV") or ROOT / ".venv").resolve()
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_INSTALL = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
OLDEST = (3, 11)


def set_up(extra: str) -> None:
    """Install the project, unless this very pyproject.toml is installed from here already."""
    extras = f"[{extra}]" if extra else ""
    stamp, wanted = ENVIRONMENT / f"installed{extras}", bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up in {ENVIRONMENT}. This takes a minute, and happens once.", file=sys.stderr, flush=True)
    spell_path_in_ascii()  # an earlier set-up may have left an environment that cannot start
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed: {error}\nIt needs Python's venv module, with pip.")
    install = [*PIP_INSTALL, "--prefer-binary", "--editable", f".{extras}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        print("Looking for the cause...", file=sys.stderr, flush=True)
        sys.exit(f"Setting up failed. {why_pip_failed(requirements(extra))}")
    spell_path_in_ascii()
    stamp.write_bytes(wanted)


def spell_path_in_ascii() -> None:
    """pip notes this folder in a .pth file in UTF-8, and Python 3.11 reads that in the system's code page."""
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONMENT)}))
    for file in libraries.glob("*bugbattle.pth"):
        if not file.read_bytes().isascii():
            file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def requirements(extra: str) -> list[str]:
    import tomllib  # not at the top, where an older Python would fail before it is told why

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"][extra] if extra else [])]


def why_pip_failed(needed: list[str]) -> str:
    if not has_wheels("pip"):  # pip's own wheel fits every system
        return "No libraries could be fetched. The first run needs the internet."
    lacking = [requirement for requirement in needed if not has_wheels(requirement)]
    if not lacking:
        return "The cause is in pip's message above."
    system = sysconfig.get_platform()
    advice = (
        "the 64-bit Python for x86 (x64)" if system in ("win-arm64", "win32") else "another Python version"
    )
    return (
        f"There is no ready-made package (wheel) of {', '.join(lacking)} for Python "
        f"{sysconfig.get_python_version()} on {system}, and none could be built here. Try {advice}."
    )


def has_wheels(requirement: str) -> bool:
    trial = [*PIP_INSTALL, "--dry-run", "--ignore-installed", "--only-binary=:all:", "--retries=1"]
    return subprocess.run([*trial, requirement], capture_output=True).returncode == 0


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        sys.exit("Bug Battle needs Python 3.11 or newer, and this is {}.{}.".format(*sys.version_info))
    testing = arguments[:1] == ["test"]
    try:
        set_up("dev" if testing else "")
    except OSError as error:
        sys.exit(f"Setting up failed: {error}")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "bugbattle", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that a signal to this process reaches the game
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
