"""Reading the picture files that phones, scanners and paint programs write."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 70
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".gif", ".bmp")
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF")
UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, Image.DecompressionBombError)


def is_picture(path: Path) -> bool:
    """Whether the file begins as a picture does. The rest may be damaged."""
    try:
        with _open(path):
            return True
    except UnidentifiedImageError:
        return False
    except UNREADABLE as error:
        return not (isinstance(error, OSError) and error.strerror)


def read_limited(path: Path, side: int) -> Image.Image:
    """As `read_upright`, but a file that would take long or fill the memory is refused at once."""
    try:
        if path.stat().st_size > MAX_MEGABYTES << 20:
            raise FileError(path, msg("the file is larger than {megabytes} MB", megabytes=MAX_MEGABYTES))
    except OSError as error:
        raise FileError(path, error) from None
    return read_upright(path, side, MAX_MEGAPIXELS)


def read_upright(path: Path, side: int, megapixels: int | None = None) -> Image.Image:
    """Load a picture as RGBA, turn it upright by its EXIF tag, and shrink it to at most `side` pixels."""
    try:
        with _open(path) as file:
            if megapixels and file.width * file.height > megapixels * 10**6:
                raise FileError(path, msg("the picture has more than {most} million pixels", most=megapixels))
            file.draft(None, (side, side))  # a large JPEG decodes faster at a smaller size
            ImageOps.exif_transpose(file, in_place=True)
            upright = _eight_bit(file).convert("RGBA")
            upright.thumbnail((side, side))
    except UnidentifiedImageError:
        raise FileError(path, msg("this is not a JPEG, PNG, WebP or HEIC picture")) from None
    except Image.DecompressionBombError:
        raise FileError(path, msg("the picture has too many pixels")) from None
    except UNREADABLE as error:
        if isinstance(error, OSError) and error.strerror:
            raise FileError(path, error) from None
        raise FileError(path, msg("the picture is damaged")) from None
    return upright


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
    import numpy as np  # slow to load

    levels = np.nan_to_num(np.asarray(picture, np.float32))
    if picture.mode.startswith("I;16"):
        white = 65535.0
    else:  # 32-bit files do not state their range
        white = next((top for top in (1.0, 255.0, 65535.0) if levels.max() <= top), float(levels.max()))
    gray = Image.fromarray((levels * (255 / white)).clip(0, 255).round().astype(np.uint8))
    if "transparency" in picture.info:
        gray.putalpha(Image.fromarray(levels != picture.info["transparency"]))
    return gray
