"""A photo of a real table, as a map's surface."""

import base64
import functools
import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from bugbattle.engine.content.picture_files import UNREADABLE, read_upright
from bugbattle.war.geometry.cells import Vertex

SUFFIXES = (".jpg", ".jpeg", ".png", ".heic")  # that a file browser shows
_STORED_SIDE = 1600  # pixels along the longer side of a photo in a map
_WORKING_SIDE = 2400  # pixels along the longer side while the player marks its corners
_PAPER = "#f3e2bd"  # the background of a transparent picture


def read_photo(path: Path) -> Image.Image:
    """Load a picture upright, at the working size."""
    upright = read_upright(path, _WORKING_SIDE)
    picture = Image.new("RGB", upright.size, _PAPER)
    picture.paste(upright, mask=upright)
    return picture


def straighten(picture: Image.Image, corners: Sequence[Vertex], table: tuple[int, int]) -> Image.Image:
    """The table as if seen from straight above. Its corners are given in pixels, clockwise from top left."""
    width, height = (
        max(1, round(side * min(_STORED_SIDE, max(picture.size)) / max(table))) for side in table
    )
    rows = []
    for (x, y), (u, v) in zip(((0, 0), (width, 0), (width, height), (0, height)), corners, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    perspective = np.linalg.solve(np.array(rows, float), np.array(corners, float).ravel()).tolist()
    return picture.transform(
        (width, height), Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BICUBIC, fillcolor=_PAPER
    )


def encode(picture: Image.Image) -> str:
    """A base64 JPEG without metadata, so that a shared map does not reveal where or when it was taken."""
    bare, data = Image.frombytes("RGB", picture.size, picture.tobytes()), io.BytesIO()
    bare.save(data, "JPEG", quality=82)
    return base64.b64encode(data.getvalue()).decode()


@functools.lru_cache(maxsize=4)
def decode(photo: str) -> Image.Image | None:
    """None for anything but a JPEG of a sensible size: a map may come from anybody."""
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(base64.b64decode(photo)), formats=("JPEG",))
            return file.convert("RGB") if max(file.size) <= 2 * _STORED_SIDE else None
    except UNREADABLE:
        return None
