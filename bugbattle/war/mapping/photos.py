"""A photo of a real table, as a map's surface."""

import base64
import functools
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.cells import Vertex

_STORED_SIDE = 1600  # pixels along the longer side of a photo in a map
_WORKING_SIDE = 2400  # pixels along the longer side while the player marks its corners
_PAPER = "#f3e2bd"  # the background of a transparent picture
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF")
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError)


def is_photo(path: Path) -> bool:
    """Whether the file begins as a picture does. The rest may be damaged."""
    try:
        with _open(path):
            return True
    except UnidentifiedImageError:
        return False
    except _UNREADABLE as error:
        return not (isinstance(error, OSError) and error.strerror)


def read_photo(path: Path) -> Image.Image:
    """Load a picture, rotate it upright by its EXIF tag, and shrink it to the working size."""
    try:
        with _open(path) as file:
            file.draft(None, (_WORKING_SIDE, _WORKING_SIDE))  # a large JPEG decodes faster at a smaller size
            ImageOps.exif_transpose(file, in_place=True)
            upright = _eight_bit(file).convert("RGBA")
            upright.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    except UnidentifiedImageError:
        raise FileError(path, msg("this is not a JPEG, PNG, WebP or HEIC picture")) from None
    except Image.DecompressionBombError:
        raise FileError(path, msg("the picture has too many pixels")) from None
    except _UNREADABLE as error:
        if isinstance(error, OSError) and error.strerror:
            raise FileError(path, error) from None
        raise FileError(path, msg("the picture is damaged")) from None
    picture = Image.new("RGB", upright.size, _PAPER)
    picture.paste(upright, mask=upright)
    return picture


@contextmanager
def _open(path: Path) -> Iterator[Image.Image]:
    import pi_heif  # loaded only for a photo

    pi_heif.register_heif_opener()
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    # Given a path, Pillow maps the file, and then garbles a TIFF that has to be turned.
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        yield Image.open(file, formats=formats)


def _eight_bit(picture: Image.Image) -> Image.Image:
    """Pillow converts deeper grays by clipping them at 255, which turns most of a picture white."""
    if not picture.mode.startswith(("I", "F")):
        return picture
    levels = np.nan_to_num(np.asarray(picture, np.float32))
    if picture.mode.startswith("I;16"):
        white = 65535.0
    else:  # 32-bit files do not state their range
        white = next((top for top in (1.0, 255.0, 65535.0) if levels.max() <= top), float(levels.max()))
    gray = Image.fromarray((levels * (255 / white)).clip(0, 255).round().astype(np.uint8))
    if "transparency" in picture.info:
        gray.putalpha(Image.fromarray(levels != picture.info["transparency"]))
    return gray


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
    except _UNREADABLE:
        return None
