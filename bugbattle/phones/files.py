"""The files that a phone may fetch. A path is looked up in lists, and never joined to a folder."""

import base64
import functools
import hashlib
from pathlib import Path
from typing import NamedTuple

import fontpkg_nunito

from bugbattle.engine.content import pictures
from bugbattle.engine.palette import CREAM, INK, TINTS, WHITE, Tint, tinted_art
from bugbattle.engine.system.files import asset

_TYPES = {
    ".html": "text/html; charset=utf-8",  # untranslated: a header
    ".css": "text/css; charset=utf-8",  # untranslated: a header
    ".js": "text/javascript; charset=utf-8",  # untranslated: a header
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".wav": "audio/wav",
}
_ART_FOLDERS = ("species", "card", "icons", "scene", "sites")
_SOUNDS = ("your-turn", "right", "wrong")
_COLORS: dict[str, Tint | str] = {**TINTS, "ink": INK, "cream": CREAM, "white": WHITE}
_MOST_PICTURES = 4 * pictures.MAX_PICTURES


class File(NamedTuple):
    type: str
    data: bytes


@functools.cache
def _plain_files() -> dict[str, Path]:
    page = asset("phone")
    return {
        **{
            f"/{path.relative_to(page).as_posix()}": path for path in page.rglob("*") if path.suffix in _TYPES
        },
        **{f"/sounds/{name}.wav": asset("sounds", f"{name}.wav") for name in _SOUNDS},
        "/": page / "index.html",
        "/icon.svg": asset("art", "icon.svg"),
        "/nunito.ttf": fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf",
    }


@functools.cache
def _art() -> frozenset[str]:
    return frozenset(
        f"{folder}/{path.stem}" for folder in _ART_FOLDERS for path in asset("art", folder).glob("*.svg")
    )


def art_path(name: str, color: str, fallback: str) -> str:
    """A homemade file may name art that does not exist."""
    return f"/art/{color}/{name if name in _art() else fallback}.svg"


class Files:
    def __init__(self) -> None:
        self._pictures: dict[str, File] = {}  # players' own, under paths that cannot be guessed

    def get(self, path: str) -> File | None:
        if file := _plain_files().get(path):
            return File(_TYPES[file.suffix], file.read_bytes())
        color, _, name = path.removeprefix("/art/").removesuffix(".svg").partition("/")
        if color in _COLORS and name in _art():
            return File(_TYPES[".svg"], tinted_art(name, _COLORS[color]).encode())
        return self._pictures.get(path)

    def picture_of(self, drawing: str, color: str) -> str:
        """The path for a species, or for a player's own picture. Without any, the generic bug."""
        if pictures.is_embedded(drawing) and not pictures.picture_fault(drawing):
            path = f"/pictures/{hashlib.blake2b(drawing.encode(), digest_size=12).hexdigest()}.webp"
            if path not in self._pictures:
                file = File("image/webp", base64.b64decode(drawing.partition(":")[2]))
                self._pictures = dict([*self._pictures.items(), (path, file)][-_MOST_PICTURES:])
            return path
        return art_path(f"species/{drawing.lower().replace(' ', '-')}", color, "species/generic")
