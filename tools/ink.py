"""Measures the ink in the pictures of PDFs, in fully covered pages of one ink.

python -m tools.ink usual.pdf low-ink.pdf

Gray is counted as black, and the rest of a color as cyan, magenta and yellow. Crop marks and the color
around the backs are no pictures, and are left out.
"""

import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from pypdf import PdfReader


def coverage(image: Image.Image) -> float:
    """0 for white, 1 for black or for one pure ink, and 2 for red."""
    cyan, magenta, yellow = ImageChops.invert(image.convert("RGB")).split()
    black = ImageChops.darker(ImageChops.darker(cyan, magenta), yellow)
    *colors, gray = (ImageStat.Stat(ink).mean[0] / 255 for ink in (cyan, magenta, yellow, black))
    return sum(colors) - 2 * gray


def ink(path: Path) -> float:
    total, known = 0.0, dict[str, float]()
    for page in PdfReader(path).pages:
        contents, share = page.get_contents(), 0.0
        for operands, operator in contents.operations if contents is not None else ():
            if operator == b"cm":
                share = float(operands[0] * operands[3]) / float(page.mediabox.width * page.mediabox.height)
            elif operator == b"Do":
                if (name := operands[0]) not in known and (image := page.images[name].image):
                    known[name] = coverage(image)
                total += share * known[name]
    return total


if __name__ == "__main__":
    for file in sys.argv[1:]:
        print(f"{file}: {ink(Path(file)):.2f}")
