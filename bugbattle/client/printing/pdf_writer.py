"""Pages of a PDF: cards at their true size between crop marks, and sheets of text. Lengths are in mm."""

import io
import math
from collections.abc import Sequence

import pygame
from fpdf import FPDF
from fpdf.enums import TextMode
from PIL import Image

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import INK, QUIET, WHITE, Weight
from bugbattle.engine.messages import Text, msg

PIXELS_PER_MM = 300 / 25.4
SHEET = (192, 252)  # what is used of a page: the same for both papers, and in reach of any home printer
UNIT = 0.2  # mm to a unit on a sheet of text, so that font sizes match the screen's

Size = tuple[float, float]
Picture = bytes  # as an image file

_MARK, _MARK_GAP = 3, 1
_BLOCK_GAP = 2 * (_MARK + _MARK_GAP) + 1
_BLEED = 2.5  # around backs, since the two sides of a page never meet exactly
_CHECK_LINE = 100


def blank(size: Size, unit: float = 1, color: str = WHITE) -> Canvas:
    """A canvas for something of this size, whose units are `unit` mm."""
    canvas = Canvas.blank(size[0] / unit, size[1] / unit, PIXELS_PER_MM * unit)
    canvas.surface.fill(color)
    return canvas


def picture(canvas: Canvas) -> Picture:
    _image(canvas).save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return file.getvalue()


def _image(canvas: Canvas) -> Image.Image:
    return Image.frombytes("RGB", canvas.size, pygame.image.tobytes(canvas.surface, "RGB"))


class PdfWriter:
    def __init__(self, paper: str, title: Text, *, to_cut: bool = True) -> None:
        """Only pages that are to be cut need the line that checks their size."""
        self._pdf, self._title, self._to_cut = FPDF(format=paper), title, to_cut
        self._pdf.set_title(str(msg("{game}: print and play", game=title) if to_cut else title))
        self._pdf.set_font("helvetica")
        self._sheet = Box(0, 0, self._pdf.w, self._pdf.h).place(*SHEET)
        self._free = self._sheet._replace(h=0)  # what is left of the page
        self._subject: Text = ""

    @property
    def pages(self) -> int:
        return self._pdf.pages_count

    def finish(self) -> bytes:
        return bytes(self._pdf.output())

    def begin(self, subject: Text) -> None:
        """What follows starts on a new page, with this at its foot."""
        self._subject, self._free = subject, self._sheet._replace(h=0)

    def text_sheet(self, canvas: Canvas, *, check_line: bool = True) -> None:
        self._new_page(check_line=check_line)
        self._place_with_text_layer(canvas, self._sheet)
        self._free = self._sheet._replace(h=0)

    def cards(self, pictures: Sequence[Picture], size: Size) -> None:
        """Lay cards edge to edge, so that one cut serves two, on as many pages as they need."""
        columns = int(self._sheet.w // size[0])
        while pictures:
            if self._free.h < size[1]:
                self._new_page()
            count = columns * int(self._free.h // size[1])
            cells = self._block(pictures[:count], size, columns)
            pictures, self._free = (
                pictures[count:],
                self._free.cut_top(cells[-1].bottom - self._free.y, _BLOCK_GAP)[1],
            )

    def two_sided(self, fronts: Sequence[Picture], back: Picture, size: Size, bleed: str) -> None:
        """A page of fronts, then their backs where they fall when the page is turned on its long edge."""
        columns, rows = int(self._sheet.w // size[0]), int(self._sheet.h // size[1])
        for first in range(0, len(fronts), columns * rows):
            self._new_page()
            cells = self._block(fronts[first : first + columns * rows], size, columns)
            self._new_page(check_line=False)
            mirrored = [cell._replace(x=self._pdf.w - cell.right) for cell in cells]
            self._pdf.set_fill_color(bleed)
            for cell in mirrored:
                self._pdf.rect(*cell.inset(-_BLEED), style="F")
            for cell in mirrored:
                self._pdf.image(back, *cell)
        self._free = self._sheet._replace(h=0)

    def _block(self, pictures: Sequence[Picture], size: Size, columns: int) -> list[Box]:
        pdf, rows, columns = self._pdf, math.ceil(len(pictures) / columns), min(columns, len(pictures))
        block = self._free.place(columns * size[0], rows * size[1], down=0)
        cells = block.grid(columns, rows)[: len(pictures)]
        for image, cell in zip(pictures, cells, strict=True):
            pdf.image(image, *cell)
        with pdf.local_context(draw_color="#cdbfa6", line_width=0.08):  # for those who cut with scissors
            for cell in cells:
                pdf.rect(*cell)
        near, far = _MARK_GAP, _MARK_GAP + _MARK
        for x in (block.x + column * size[0] for column in range(columns + 1)):
            pdf.line(x, block.y - far, x, block.y - near)
            pdf.line(x, block.bottom + near, x, block.bottom + far)
        for y in (block.y + row * size[1] for row in range(rows + 1)):
            pdf.line(block.x - far, y, block.x - near, y)
            pdf.line(block.right + near, y, block.right + far, y)
        return cells

    def _new_page(self, *, check_line: bool = True) -> None:
        pdf, self._free = self._pdf, self._sheet
        pdf.add_page()
        pdf.set_auto_page_break(False)
        pdf.set_draw_color(INK)
        pdf.set_line_width(0.15)
        if not (check_line and self._to_cut):
            return
        foot = Box(self._sheet.x, self._sheet.bottom + _MARK_GAP + _MARK + 0.3, self._sheet.w, 3.4)
        canvas = blank((foot.w, foot.h), UNIT)
        advice, subject = canvas.box.cut_right(_CHECK_LINE / UNIT, gap=10)
        caption = msg(
            "{game}, page {page}: {subject}", game=self._title, page=self.pages, subject=self._subject
        )
        canvas.text(caption, subject, 12, QUIET, Weight.BOLD)
        words = msg(
            "This line must measure {length} mm. If not, print at 100% or “actual size”.", length=_CHECK_LINE
        )
        canvas.text(words, advice, 12, QUIET, Weight.BOLD, "center")
        self._place_with_text_layer(canvas, foot)
        pdf.line(foot.right - _CHECK_LINE, foot.bottom, foot.right, foot.bottom)
        for x in (foot.right - _CHECK_LINE, foot.right):
            pdf.line(x, foot.bottom - 2, x, foot.bottom)

    def _place_with_text_layer(self, canvas: Canvas, box: Box) -> None:
        """Place a picture under an invisible copy of its text, for searching and for screen readers."""
        pdf = self._pdf
        pdf.image(_image(canvas), *box)  # lossless: JPEG would speckle the white around the letters
        with pdf.local_context(text_mode=TextMode.INVISIBLE):
            for writing in canvas.writings:
                words = writing.text.replace("’", "'").encode("latin-1", "ignore").decode("latin-1")
                pdf.set_font_size(writing.box.h * UNIT * 72 / 25.4 * 0.9)
                pdf.text(box.x + writing.box.x * UNIT, box.y + writing.box.bottom * UNIT, words)
