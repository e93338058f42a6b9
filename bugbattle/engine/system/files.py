"""Where files live, and writing them safely."""

import os
from pathlib import Path

import platformdirs

from bugbattle.engine.system import disk_thread

_PACKAGE = Path(__file__).resolve().parents[2]


def asset(*parts: str) -> Path:
    """A shipped file: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / "assets"
    return (installed if installed.is_dir() else _PACKAGE.parent / "assets").joinpath(*parts)


def home() -> Path:
    """The folder of the player's settings, saves, maps, decks and races. It may not exist yet."""
    return Path(os.environ.get("BUGBATTLE_HOME") or platformdirs.user_data_dir("bugbattle", appauthor=False))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step: after a crash, a power cut or an OSError, the old one is still whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        disk_thread.sync_name_soon(path)
    finally:
        draft.unlink(missing_ok=True)


def delete_file(path: Path) -> None:
    """Remove a file that the game wrote, if it is there. Raises OSError."""
    with disk_thread.between_syncs:
        path.unlink(missing_ok=True)
