"""Stand-ins for a child's drawings, as a phone would photograph them."""

from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageDraw

_PENCIL = "#35302e"


def snail(page: ImageDraw.ImageDraw) -> None:
    page.line([(110, 270), (370, 272), (395, 190)], "#e8c030", 34, "curve")
    page.ellipse((150, 110, 320, 265), "#d8452f", _PENCIL, 4)
    for inset in (25, 50):
        page.arc((150 + inset, 110 + inset, 320 - inset, 265 - inset), inset * 4, inset * 4 + 290, _PENCIL, 4)
    for x in (375, 420):
        page.line([(395, 190), (x, 135)], _PENCIL, 4)
        page.ellipse((x - 11, 115, x + 11, 137), None, _PENCIL, 4)


def mayfly(page: ImageDraw.ImageDraw) -> None:
    for x in (190, 265):
        page.ellipse((x, 70, x + 70, 215), None, "#3f7fd0", 4)
    page.ellipse((160, 205, 365, 245), "#7a55a8")
    page.ellipse((350, 190, 405, 245), None, _PENCIL, 4)
    page.ellipse((380, 205, 390, 215), _PENCIL)
    for step in range(3):
        page.line([(165, 225), (90, 185 + 35 * step)], _PENCIL, 3)
        page.line([(240 + 40 * step, 240), (225 + 45 * step, 295)], _PENCIL, 3)


def newt(page: ImageDraw.ImageDraw) -> None:
    page.polygon([(70, 150), (200, 190), (200, 245), (120, 220)], "#4c9a48")
    page.ellipse((160, 175, 370, 255), "#4c9a48", _PENCIL, 3)
    page.ellipse((340, 150, 435, 220), "#4c9a48", _PENCIL, 3)
    page.ellipse((390, 162, 412, 184), "white", _PENCIL, 5)
    for x in (205, 260, 315):
        page.ellipse((x, 195, x + 20, 215), "#f08a24")
        page.line([(x, 245), (x - 10, 295), (x + 16, 297)], "#4c9a48", 11)


DRAWINGS = {"snail": snail, "mayfly": mayfly, "newt": newt}


def photograph(name: str, path: Path) -> Path:
    """The page lies askew on a table, in a lamp's light and the phone's shadow. The file is on its side."""
    page = Image.new("RGB", (500, 370), "white")
    DRAWINGS[name](ImageDraw.Draw(page))
    photo = Image.new("RGB", (600, 450), "#8a5a34")
    photo.paste(page.rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor="#8a5a34"), (40, 22))
    y, x = np.mgrid[:450, :600]
    light = (0.92 - x / 4000) * (1 - 0.25 * np.clip((y + x / 3 - 400) / 25, 0, 1))
    lit = np.asarray(photo) * light[..., None] * (1, 0.95, 0.85)
    grainy = lit + np.random.default_rng(0).normal(0, 3, lit.shape)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Ann's phone"
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).rotate(90, expand=True).save(path, exif=exif)
    return path
