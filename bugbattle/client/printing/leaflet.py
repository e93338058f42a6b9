"""The parts of a printed rule sheet."""

from collections.abc import Iterable

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import EDGE, PLUM, QUIET, SUN, Weight
from bugbattle.client.printing.pdf_writer import SHEET, UNIT, blank

BODY = 18  # 10 points


def headed(title: str, about: str) -> tuple[Canvas, Box]:
    """A sheet, and the room under its title."""
    canvas = blank(SHEET, UNIT)
    top, room = canvas.box.inset(10, 0).cut_top(104, gap=8)
    canvas.title(title, top.at(0.5, 0.33), 56, SUN)
    canvas.text(about, top.cut_bottom(26)[0], 18, QUIET, align="center")
    return canvas, room


def heading(canvas: Canvas, words: str, room: Box) -> Box:
    """Returns the room that is left, as `passages` does."""
    line, room = room.cut_top(32, gap=7)
    canvas.text(words, line, 22, PLUM, Weight.BLACK)
    canvas.rounded(line.cut_bottom(1.5)[0], EDGE, 0)
    return room


def passages(canvas: Canvas, sections: Iterable[tuple[str, Iterable[str]]], room: Box) -> Box:
    for title, paragraphs in sections:
        room = heading(canvas, title, room)
        for words in paragraphs:
            room = room.cut_top(canvas.paragraph(words, room, BODY).h, gap=5)[1]
        room = room.cut_top(5)[1]
    return room
