"""A bug's picture, as a deck or a race holds it: the name of a shipped species, or "webp:" and base64.

It is never a path, so a file is complete by itself and cannot make the game read another.
"""

import base64
import functools
import io
import warnings
from typing import Annotated

from msgspec import Meta
from PIL import Image

from bugbattle.engine.content.picture_files import SUFFIXES, UNREADABLE
from bugbattle.engine.content.validation import advice, fold, shown
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system.files import asset

MAX_LENGTH = 32_000  # characters; a spreadsheet's cell holds 32,767
MAX_SIDE = 384  # pixels
MAX_PICTURES = 100  # in a deck, or in all the races of a battle, so that a setup fits one message on the LAN

Picture = Annotated[str, Meta(max_length=MAX_LENGTH)]  # empty if the bug goes by its name

_PREFIX = "webp:"
_QUALITIES = (85, 65, 45)
_NOT_SPECIES = ("generic", "water-strider-striped")


@functools.cache
def shipped_species() -> tuple[str, ...]:
    stems = sorted(path.stem for path in asset("art", "species").glob("*.svg"))
    return tuple(stem.replace("-", " ") for stem in stems if stem not in _NOT_SPECIES)


def is_embedded(picture: str) -> bool:
    return picture.startswith(_PREFIX)


def tidied(picture: str) -> str:
    return picture if is_embedded(picture) else fold(picture)


def embed(image: Image.Image) -> str:
    """As sharp as `MAX_LENGTH` allows. No metadata is kept, so it does not tell where a photo was taken."""
    bare = Image.frombytes("RGBA", image.size, image.convert("RGBA").tobytes())
    side = MAX_SIDE
    while True:
        bare.thumbnail((side, side), Image.Resampling.LANCZOS)
        for quality in _QUALITIES:
            bare.save(data := io.BytesIO(), "WEBP", quality=quality)
            if len(picture := _PREFIX + base64.b64encode(data.getvalue()).decode()) <= MAX_LENGTH:
                return picture
        side = side * 3 // 4


def decode(picture: str) -> Image.Image | None:
    """RGBA, or None for anything but a whole WebP of at most `MAX_SIDE`: it may come from anybody."""
    try:
        data = base64.b64decode(picture.removeprefix(_PREFIX), validate=True)
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=("WEBP",))
            return file.convert("RGBA") if max(file.size) <= MAX_SIDE else None
    except UNREADABLE:
        return None


@functools.lru_cache(maxsize=2 * MAX_PICTURES)
def picture_fault(picture: str) -> Text | None:
    """For files only. A setup is not checked, since a screen shows a beetle for what it cannot draw."""
    if is_embedded(picture):
        broken = msg("the picture is damaged, or larger than {side} × {side} pixels", side=MAX_SIDE)
        return None if decode(picture) else broken
    if not picture or picture in shipped_species():
        return None
    if picture.endswith(SUFFIXES):
        return msg("a picture cannot be a file's name; choose the file in My decks or My races")
    hint = advice(picture, shipped_species())
    # Translators: "picture" is a key in a race's file and a column in a deck's, and stays in English.
    return msg("picture cannot be {given}; {advice}", given=shown(picture), advice=hint)
