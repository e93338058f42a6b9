"""The parts of a printed rule sheet."""

from collections.abc import Iterable

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import EDGE, PLUM, QUIET, SUN, Weight
from bugbattle.client.printing.pdf_writer import SHEET, UNIT, blank
from bugbattle.engine.messages import Text

BODY = 18  # 10 points


def headed(title: Text, about: Text) -> tuple[Canvas, Box]:
    """A new sheet with a title, and the room under the title."""
    canvas = blank(SHEET, UNIT)
    top, room = canvas.box.inset(10, 0).cut_top(104, gap=8)
    canvas.title(title, top.at(0.5, 0.33), 56, SUN)
    canvas.text(about, top.cut_bottom(26)[0], 18, QUIET, align="center")
    return canvas, room


def heading(canvas: Canvas, words: Text, room: Box) -> Box:
    """Draws a section's heading, and returns the room under it."""
    line, room = room.cut_top(32, gap=7)
    canvas.text(words, line, 22, PLUM, Weight.BLACK)
    canvas.rounded(line.cut_bottom(1.5)[0], EDGE, 0)
    return room


def passages(canvas: Canvas, sections: Iterable[tuple[Text, Iterable[Text]]], room: Box) -> Box:
    """Draws sections, each a heading and its paragraphs, and returns the room under them."""
    for title, paragraphs in sections:
        room = heading(canvas, title, room)
        for words in paragraphs:
            room = room.cut_top(canvas.paragraph(words, room, BODY).h, gap=5)[1]
        room = room.cut_top(5)[1]
    return room
