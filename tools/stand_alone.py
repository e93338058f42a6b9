"""Builds a folder that plays both games on a computer with no Python.

docs/developers/stand-alone.md has more.

    pip install -e ".[stand-alone]"
    python tools/stand_alone.py [--out dist]

The folder is for the system that it is built on. It is tried out before it is packed.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata, util
from pathlib import Path

from tools.guest_build import licenses

ROOT = Path(__file__).resolve().parent.parent
NAME = "bugbattle"

# Compiled parts of these import others, where PyInstaller cannot see it.
_WHOLE_PACKAGES = ("chardet", "msgspec", "zeroconf")
# Libraries import these only if they happen to be installed.
_UNUSED = ("tkinter", "matplotlib", "pytest", "hypothesis", "mypy", "setuptools", "pkg_resources")
# The game has no prompt, and this module would bring a library under the GPL.
_UNWANTED = ("readline",)

_DECK = "species,number,colors,copies\n" + "".join(
    f"{species},{number},red blue green,4\n"
    for number, species in enumerate(["жук", "муха", "пчела", "бабочка"], 1)
)

_NOTE = """Bug Battle

Start the program called bugbattle in this folder, and keep the folder together.
To join a party, be on the same network as the host and choose "LAN play".
If the firewall asks, allow the game on private networks.

The folder called licenses has the licenses of Python and the libraries, and says where their source is.
"""


def build(out: Path, scratch: Path) -> Path:
    arguments = [
        ROOT / "bugbattle" / "__main__.py",
        f"--name={NAME}",
        f"--distpath={out}",
        f"--workpath={scratch}",
        f"--specpath={scratch}",
        f"--paths={ROOT}",
        f"--add-data={ROOT / 'assets'}:bugbattle/assets",
        "--collect-data=fontpkg_nunito",
        f"--recursive-copy-metadata={NAME}",  # for --version, and for libraries that look themselves up
        *(f"--collect-submodules={package}" for package in _WHOLE_PACKAGES),
        *(f"--exclude-module={module}" for module in _UNUSED + _UNWANTED),
        *["--hide-console=hide-early"] * (sys.platform == "win32"),  # unless it was started from one
        "--noconfirm",
        "--log-level=WARN",
    ]
    subprocess.run([sys.executable, "-m", "PyInstaller", *map(str, arguments)], check=True)
    folder = out / NAME
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    licenses.write(NAME, folder)
    (folder / "READ ME.txt").write_text(_NOTE, encoding="utf-8")
    return folder


def try_out(folder: Path, scratch: Path) -> None:
    """Play and print both games away from the checkout, so that nothing can be borrowed from it."""
    environment = os.environ | {"BUGBATTLE_HOME": str(scratch / "home")}

    def run(*arguments: str) -> dict[str, object]:
        done = subprocess.run(
            [folder / NAME, *arguments], cwd=scratch, env=environment, check=True, stdout=subprocess.PIPE
        )
        last_line: dict[str, object] = json.loads(done.stdout.splitlines()[-1])
        return last_line

    for game, short in (("cards", "hands_to_win=1"), ("war", "round_limit=5")):
        played = run("play", game, "--headless", "--seed", "1", "--rule", short)
        printed = run("print", game, "--out", f"{game}.pdf")
        print(f"{game}: played {played['entries']} moves and printed {printed['pages']} pages")
    # A homemade deck in a code page needs libraries that nothing above has loaded.
    (scratch / "deck.csv").write_text(_DECK, encoding="cp1251")
    printed = run("print", "cards", "--deck", "deck.csv", "--out", "deck.pdf", "--language", "de")
    print(f"a homemade deck, in German: printed {printed['pages']} pages")


def pack(folder: Path) -> str:
    """One file to hand around. A zip would lose the links, and the right to run, that other systems need."""
    name = f"{NAME}-{metadata.version(NAME)}-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    return shutil.make_archive(str(folder.with_name(name)), kind, folder.parent, folder.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="default: dist")
    out = parser.parse_args().out.resolve()
    if not util.find_spec("PyInstaller"):
        sys.exit('PyInstaller is missing. Install it with: pip install -e ".[stand-alone]"')
    if (out / NAME).exists() and not (out / NAME / "_internal").is_dir():  # PyInstaller would delete it
        sys.exit(f"{out / NAME} is in the way, and is not an earlier build. Give another --out.")
    with tempfile.TemporaryDirectory() as scratch:
        try:
            folder = build(out, Path(scratch))
            try_out(folder, Path(scratch))
        except subprocess.CalledProcessError as error:
            sys.exit(f"The build failed: {error}")
    print(f"The game is in {folder}, and packed in {pack(folder)}")


if __name__ == "__main__":
    main()
