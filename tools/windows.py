"""Tries the game on Windows' CPython under Wine, and with its oldest libraries. Linux on x86-64 only.

    python -m tools.windows test [ARGUMENTS OF pytest]    the tests
    python -m tools.windows lan                           both games between Windows and Linux
    python -m tools.windows stand-alone [--out FOLDER]    the build for guests
    python -m tools.windows python [ARGUMENTS]            python.exe itself
    python -m tools.windows oldest [ARGUMENTS OF pytest]  the tests on Linux, at every declared lower bound

Each job first installs what it lacks, and then runs in a network namespace that has only a loopback.
It needs wine, micromamba, binutils, iproute2, util-linux and: pip install -e ".[windows]"
docs/developers/testing.md has more.
"""

import argparse
import os
import shutil
import subprocess
import sys
from importlib import util
from pathlib import Path

import filelock
import platformdirs

from tools.platforms import mixed_lan, oldest
from tools.platforms.wine import ROOT, Wine

_PYTHON_ARGUMENTS = {"test": ["-m", "pytest"], "stand-alone": ["tools/stand_alone.py"], "python": []}
_INSIDE = "BUGBATTLE_WINDOWS_INSIDE"


def install(job: str, folder: Path) -> None:
    programs = ["unshare", "ip"] + ([] if job == "oldest" else ["wine", "wineserver", "micromamba", "ld"])
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"These programs are missing: {', '.join(missing)}")
    if not util.find_spec("uv"):
        sys.exit('uv is missing. Install it with: pip install -e ".[windows]"')
    if job == "oldest":
        oldest.install(folder)
    else:
        Wine(folder).install()


def start_again_in_namespace() -> int:
    as_root = ["--map-root-user"] if os.geteuid() else []
    command = ["unshare", *as_root, "--net", sys.executable, *sys.orig_argv[1:]]
    return subprocess.call(command, env=os.environ | {_INSIDE: "1"})


def run(job: str, arguments: list[str], folder: Path) -> int:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    if job == "oldest":
        return subprocess.call([oldest.python(folder), "-m", "pytest", *arguments], cwd=ROOT)
    wine = Wine(folder)
    with wine.running():
        if job == "lan":
            return 0 if mixed_lan.all_agree(wine.python) else 1
        return subprocess.call([*wine.python, *_PYTHON_ARGUMENTS[job], *arguments], cwd=ROOT)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    cache = platformdirs.user_cache_path("bugbattle") / "windows"
    parser.add_argument(
        "--folder", type=Path, default=cache, help="for all it installs; default: %(default)s"
    )
    parser.add_argument("job", choices=[*_PYTHON_ARGUMENTS, "lan", "oldest"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    folder = args.folder.resolve()
    try:
        if _INSIDE in os.environ:
            return run(args.job, args.arguments, folder)
        folder.mkdir(parents=True, exist_ok=True)
        # A second run would share the first one's Wine server, and so its network.
        with filelock.FileLock(folder / "lock", timeout=0):
            install(args.job, folder)
            return start_again_in_namespace()
    except filelock.Timeout:
        sys.exit(f"Another run is using {folder}. Wait for it, or give another --folder.")
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    sys.exit(main())
