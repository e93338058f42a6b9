"""Lines in any script, which HarfBuzz shapes and draws. They are laid out in ems, once for all sizes."""

import functools
import io
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
import uharfbuzz as hb
from PIL import Image
from pygame import Surface

from bugbattle.client.kit.text import direction, fonts
from bugbattle.client.kit.text.fonts import EM
from bugbattle.client.kit.theme import Weight
from bugbattle.engine.letters import boundaries, letters


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float
    y: float  # above the baseline


class Cell(NamedTuple):
    """The part of the line that one letter takes."""

    start: int  # its indexes in the text
    end: int
    left: float
    right: float
    leftward: bool


class Line(NamedTuple):
    glyphs: list[Glyph]
    cells: list[Cell]  # from left to right
    width: float

    def caret(self, index: int) -> float:
        """After the letter that ends at this index, or else before the one that starts there."""
        after = (cell.left if cell.leftward else cell.right for cell in self.cells if cell.end == index)
        before = (cell.right if cell.leftward else cell.left for cell in self.cells if cell.start == index)
        return next(itertools.chain(after, before), 0)

    def stretches(self, start: int, end: int) -> list[tuple[float, float]]:
        groups = itertools.groupby(self.cells, key=lambda cell: start <= cell.start < end)
        rows = [list(cells) for inside, cells in groups if inside]
        return [(row[0].left, row[-1].right) for row in rows]

    def draw(self, surface: Surface, baseline: int, size: int, color: str) -> None:
        for glyph in self.glyphs:
            _draw_glyph(surface, glyph, baseline, size, pygame.Color(color))


class _Letter(NamedTuple):
    text: str  # a question mark, if no font has the letter
    script: str | None
    font: hb.Font


@functools.lru_cache(maxsize=512)
def lay_out(text: str, weight: Weight) -> Line:
    written, stops = letters(text), boundaries(text)
    drawn = _choose_fonts(written, fonts.nunito(weight))
    glyphs, cells, x = [], [], 0.0
    runs = itertools.groupby(
        direction.visual_order(written), key=lambda at: (at[1], drawn[at[0]].script, drawn[at[0]].font)
    )
    for (level, _, font), members in runs:
        run, leftward = [index for index, _ in members], level % 2 == 1
        for cluster, shapes in _shape(drawn, min(run), max(run) + 1, leftward):
            left = x
            for glyph_id, at in shapes:
                glyphs.append(Glyph(font, glyph_id, x + at.x_offset / EM, at.y_offset / EM))
                x += at.x_advance / EM
            share = (x - left) / len(cluster)  # the letters of a ligature share its width
            for index in reversed(cluster) if leftward else cluster:
                cells.append(Cell(stops[index], stops[index + 1], left, left + share, leftward))
                left += share
    return Line(glyphs, cells, x)


def _choose_fonts(written: Sequence[str], nunito: hb.Font) -> list[_Letter]:
    """One font for all letters of a script if there is one, since letters join only within a font."""
    scripts = list(map(_script, written))
    by_script = defaultdict[str | None, set[str]](set)
    for letter, script in zip(written, scripts, strict=True):
        by_script[script].update(letter)
    shared: dict[str | None, hb.Font | None] = {
        script: _font_with("".join(sorted(chars)), nunito)
        for script, chars in by_script.items()
        if script not in (None, "Latn")
    }
    chosen = []
    for letter, script in zip(written, scripts, strict=True):
        if font := shared.get(script) or _font_with(letter, nunito):
            chosen.append(_Letter(letter, script, font))
        elif font := _font_with(letter[0], nunito):
            chosen.append(_Letter(letter[0], script, font))
        else:
            chosen.append(_Letter("?", None, nunito))
    return chosen


def _font_with(text: str, nunito: hb.Font) -> hb.Font | None:
    return nunito if fonts.has(nunito, text) and not fonts.is_emoji(text) else fonts.installed_with(text)


@functools.lru_cache(maxsize=4096)
def _script(letter: str) -> str | None:
    """None for what all scripts share, such as digits, punctuation and emoji."""
    if letter == "\u0640":  # the stroke that lengthens a word must join the letters around it
        return "Arab"
    buffer = hb.Buffer()
    buffer.add_str(letter)
    buffer.guess_segment_properties()
    return buffer.script or None


def _shape(
    line: Sequence[_Letter], start: int, end: int, leftward: bool
) -> Iterator[tuple[range, list[tuple[int, hb.GlyphPosition]]]]:
    """A run's clusters from left to right: the indexes of their letters, and their glyphs."""
    owners = [index for index in range(start, end) for _ in line[index].text]
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(char) for letter in line[start:end] for char in letter.text])
    buffer.direction = "rtl" if leftward else "ltr"
    buffer.guess_segment_properties()
    hb.shape(line[start].font, buffer)
    clusters = defaultdict[int, list[tuple[int, hb.GlyphPosition]]](list)
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        clusters[owners[info.cluster]].append((info.codepoint, position))
    ends = dict(itertools.pairwise([*sorted(clusters), end]))
    return ((range(first, ends[first]), shapes) for first, shapes in clusters.items())


def _draw_glyph(surface: Surface, glyph: Glyph, baseline: int, size: int, color: pygame.Color) -> None:
    ink, scale = glyph.font.get_glyph_extents(glyph.id), size / EM
    if not (ink and ink.width and ink.height):
        return
    x, y = glyph.x * size, glyph.y * size
    left, top = math.floor(x + ink.x_bearing * scale), math.ceil(y + ink.y_bearing * scale)
    w, h = math.ceil(ink.width * scale), math.ceil(-ink.height * scale)
    if png := glyph.font.get_glyph_color_png(glyph.id).data:
        image = Image.open(io.BytesIO(png)).convert("RGBA").resize((w, h), Image.Resampling.LANCZOS)
    else:
        w, h = w + 1, h + 1
        painter = hb.RasterPaint()
        painter.foreground = hb.Color(*color)
        painter.transform = scale, 0, 0, scale, x, y
        painter.extents = hb.RasterExtents(left, top - h, w, h, 0)
        painter.paint_glyph(glyph.font, glyph.id)
        # HarfBuzz's pixels are premultiplied, and its rows run upward.
        image = Image.frombytes("RGBA", (w, h), painter.render().buffer, "raw", "BGRa", 0, -1)
    surface.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGBA"), (left, baseline - top))
