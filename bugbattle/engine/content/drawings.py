"""Turns a player's picture file into a bug's picture. A drawing on white paper is cut out of it."""

from pathlib import Path
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from bugbattle.engine.content import pictures
from bugbattle.engine.content.picture_files import read_limited
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import msg

Mask = NDArray[np.bool_]

_WORKING_SIDE = 1000  # pixels; a drawing may fill only a part of its photo
_SMALLEST_SIDE = 32  # pixels; anything smaller is left as it is
_COARSE_SIDE = 256  # pixels, at which the light on the paper is measured
_WIDEST_STROKE = 49  # of those pixels; a gray patch that is wider counts as a shadow
_LEAST_PAPER = 0.25  # the share of a picture that must be paper, for it to count as a drawing
_PAPER_TINGE = 0.3  # how far from gray a lamp may turn white paper
_PURE_WHITE = 252  # paper is lighter than this in a scan or a painted file, and not in a photo
_INK = 0.84  # in some channel, a stroke is darker than this share of the paper around it
_SPECK = 0.04  # marks with less than this share of the largest one's area are left out


class Treatment(NamedTuple):
    cut_out: bool = True
    turns: int = 0  # quarters, clockwise
    mirrored: bool = False


def from_file(path: Path, treatment: Treatment) -> str:
    """Takes about a second for a photo, so a screen calls it in a worker. Raises FileError."""
    image = read_limited(path, _WORKING_SIDE)
    if image.getchannel("A").getextrema()[0] == 255:
        image = (treatment.cut_out and _cut_out(image)) or _with_round_corners(image)
    if not (bounds := image.getbbox()):
        raise FileError(path, msg("the picture is empty"))
    image = image.crop(bounds).rotate(-90 * treatment.turns, expand=True)
    return pictures.embed(ImageOps.mirror(image) if treatment.mirrored else image)


def _with_round_corners(image: Image.Image) -> Image.Image:
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *image.size), min(image.size) // 6, 255)
    image.putalpha(mask)
    return image


def _cut_out(image: Image.Image) -> Image.Image | None:
    """The drawing, with all that its lines enclose. None if this is no drawing on white paper."""
    colors = np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(0.7)), np.float32) + 1
    lightness = colors.max(axis=2)
    pale = colors.min(axis=2) > (1 - _PAPER_TINGE) * lightness
    pale &= lightness > max(90, 0.55 * np.percentile(lightness, 95))
    if pale.mean() < _LEAST_PAPER or min(image.size) < _SMALLEST_SIDE:
        return None
    white = np.median(colors[pale], axis=0)
    balanced = colors / white
    ink = balanced.min(axis=2) < _INK * _light_on_paper(balanced.max(axis=2))
    paper, side, drawing = pale & ~ink, max(image.size), image.convert("RGB")
    if white.min() < _PURE_WHITE:  # a photo, in which a table may lie around the sheet
        sheet = shapely.convex_hull(shapely.MultiPolygon(_outlines(paper)))
        ink &= np.asarray(_filled(image.size, [sheet.buffer(-side / 80)])) > 0
        drawing = _whitened(drawing, paper, white)
    spread = Image.fromarray(ink).convert("L").filter(ImageFilter.GaussianBlur(side / 250))
    if not (marks := _outlines(np.asarray(spread) > 20)):  # spreading closes the gaps in a crayon's line
        return None
    drawing.putalpha(_filled(image.size, marks).filter(ImageFilter.GaussianBlur(1)))
    return drawing


def _whitened(photo: Image.Image, paper: Mask, white: NDArray[np.float32]) -> Image.Image:
    """Without the lamp's tinge and the shadows, and with darker strokes."""

    def smoothed(levels: NDArray[np.floating]) -> NDArray[np.float32]:
        small = Image.fromarray(levels.astype(np.float32)).resize((12, 12), Image.Resampling.BILINEAR)
        return np.asarray(small.resize(photo.size, Image.Resampling.BILINEAR)).clip(0.001, None)

    balanced = np.asarray(photo) / white
    light = smoothed(balanced.max(axis=2) * paper) / smoothed(paper * 1.0)
    return Image.fromarray((255 * (1.05 * balanced / light[..., None]).clip(0, 1) ** 1.3).astype(np.uint8))


def _light_on_paper(lightness: NDArray[np.float32]) -> NDArray[np.float32]:
    """How light bare paper would be at each pixel, where 1 is usual. Shadows are wider than strokes."""
    whole = Image.fromarray(lightness.astype(np.float32))
    coarse = whole.reduce(max(1, round(max(whole.size) / _COARSE_SIDE)))
    levels = np.asarray(coarse)
    for extreme in (
        np.max,
        np.min,
    ):  # a morphological closing; Pillow's rank filters take seconds at this size
        for axis in (0, 1):
            padded = np.pad(levels, [(_WIDEST_STROKE // 2 * (each == axis),) * 2 for each in (0, 1)], "edge")
            levels = extreme(np.lib.stride_tricks.sliding_window_view(padded, _WIDEST_STROKE, axis), axis=-1)
    return np.asarray(Image.fromarray(levels).resize(whole.size, Image.Resampling.BILINEAR)).clip(0.55, None)


def _outlines(mask: Mask) -> list[shapely.Polygon]:
    """Of the mask's patches and of their holes, without the specks."""
    rings = contourpy.contour_generator(z=np.pad(mask, 1), line_type="Separate").lines(0.5)
    shapes = [shapely.Polygon(np.asarray(ring) - 1) for ring in rings if len(ring) > 20]
    largest = max((shape.area for shape in shapes), default=0)
    return [shape for shape in shapes if shape.area >= _SPECK * largest]


def _filled(size: tuple[int, int], shapes: list[shapely.Polygon]) -> Image.Image:
    mask = Image.new("L", size)
    for shape in shapes:
        if not shape.is_empty:
            ImageDraw.Draw(mask).polygon(list(shape.exterior.coords), 255)
    return mask
