"""Windows' own CPython with the game's Windows libraries, run by Wine."""

import contextlib
import filecmp
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON_VERSION = "3.11"  # later ones ask Windows for WMI, which aborts Wine 8

# numpy calls functions that Wine 8's C runtime lacks, so Microsoft's comes first. The parts that are switched
# off would wait for a click, or add entries to the desktop's menu.
_DLL_OVERRIDES = "ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
# Wine 8 cannot give Python a plain file as a standard stream, so all three are pipes.
# Only the program is waited for, since a process that it leaves behind holds the pipes until Wine ends.
_THROUGH_PIPES = ': | wine "$@" > >(cat) 2> >(cat >&2); status=$?; sleep 0.5; exit $status'
# Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. Ours calls an older function.
_RANDOM_DLL = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Wine:
    def __init__(self, folder: Path) -> None:
        self._python = folder / "python"
        self._prefix = folder / "prefix"
        settings = {
            "WINEPREFIX": self._prefix,
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _DLL_OVERRIDES,
            "WINEPATH": windows_path(self._python / "Library" / "bin"),  # PyInstaller looks for DLLs there
            "LC_ALL": "C.UTF-8",
        }
        self._env = ["env", *(f"{name}={value}" for name, value in settings.items())]

    @property
    def python(self) -> list[str]:
        """The command that starts python.exe. It works while the server is `running`."""
        return [*self._env, "bash", "-c", _THROUGH_PIPES, "wine", str(self._python / "python.exe")]

    def install(self) -> None:
        """Fetch Python once, and bring the libraries up to pyproject.toml. This step needs the network."""
        if not (self._python / "python.exe").exists():
            create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(self._python)]
            wanted = ["--platform=win-64", "--override-channels", "--channel=conda-forge"]
            subprocess.run([*create, *wanted, f"python={PYTHON_VERSION}"], check=True)
        shutil.rmtree(self._python / "lib", ignore_errors=True)  # Wine would take it for Lib
        # pip would choose a package's dependencies for Linux, even with --platform.
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
        wanted = ["--python-platform=windows", f"--python-version={PYTHON_VERSION}"]
        target = f"--target={self._python / 'Lib' / 'site-packages'}"
        subprocess.run([*install, *wanted, target, "pip", "-e", f"{ROOT}[dev,stand-alone]"], check=True)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Wine's server makes every socket, so programs have the network of whoever starts it."""
        self._prefix.mkdir(exist_ok=True)
        self._run("wineserver", "--persistent")
        try:
            self._run("wine", "winecfg", "-v", "win10")
            self._complete_system()
            yield
        finally:
            self._run("wineserver", "--kill")
            self._run("wineserver", "--wait")

    def _complete_system(self) -> None:
        system = self._prefix / "drive_c" / "windows" / "system32"
        if not filecmp.cmp(self._python / "ucrtbase.dll", system / "ucrtbase.dll"):
            shutil.copy2(self._python / "ucrtbase.dll", system)  # a stand-alone build looks only there
        if not (dll := system / "bcryptprimitives.dll").exists():
            exports = self._prefix / "exports.def"
            exports.write_text(_RANDOM_DLL)
            subprocess.run(["ld", "-m", "i386pep", "--shared", "--entry=0", exports, "-o", dll], check=True)

    def _run(self, *command: str) -> None:
        quiet = subprocess.DEVNULL
        subprocess.run([*self._env, *command], stdin=quiet, stdout=quiet, stderr=quiet, check=True)


def windows_path(path: Path) -> str:
    return f"Z:{path}"
