"""This installation of the game: where it is, and a zip of it for another computer."""

import contextlib
import os
import platform
import sys
import zipfile
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import platformdirs
import psutil

from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.saves import unused_beside
from bugbattle.engine.system.files import asset, home

_STICK_FOLDERS = ("/media/", "/run/media/", "/Volumes/")  # untranslated: where Linux and macOS mount them


class Place(NamedTuple):
    label: Text
    path: Path


def stand_alone_folder() -> Path | None:
    return Path(sys.executable).resolve().parent if getattr(sys, "frozen", False) else None


def source_folder() -> Path | None:
    return folder if ((folder := asset().parent) / "run.py").is_file() else None


def system() -> str:
    return f"{platform.system().replace('Darwin', 'macOS')} ({platform.machine()})"


def places() -> list[Place]:
    """Sticks first, then the usual folders."""
    sticks = [
        Place(Path(part.mountpoint).name or part.mountpoint, Path(part.mountpoint))
        for part in psutil.disk_partitions()
        if "removable" in part.opts or part.mountpoint.startswith(_STICK_FOLDERS)
    ]
    usual = (
        Place(msg("Desktop"), platformdirs.user_desktop_path()),
        Place(msg("Documents"), platformdirs.user_documents_path()),
    )
    return [*sticks, *(place for place in usual if place.path.is_dir()), Place(msg("Home"), Path.home())]


def save_zip(build: Path, typed_folder: str) -> Path:
    """Runs in a worker. Raises UserError. The zip gets its name only once it is whole."""
    folder = Path(typed_folder.strip().strip('"')).expanduser()
    if not (typed_folder.strip() and folder.is_dir()):
        raise UserError(msg("There is no folder called “{folder}”.", folder=typed_folder))
    name = f"bugbattle-{metadata.version('bugbattle')}-{platform.system()}-{platform.machine()}".lower()
    draft, private = folder / f"{name}.part", home().resolve()
    files = [path for path in sorted(build.rglob("*")) if path.is_file() and private not in path.parents]
    try:
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            for path in files:
                if not path.name.startswith(name):  # an earlier copy
                    archive.write(path, "bugbattle" / path.relative_to(build))
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        return draft.replace(unused_beside(draft.with_suffix(".zip")))
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise FileError(folder, error) from None
