"""Worksheets on paper. An answer page is the same page, filled in."""

import datetime
import math
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from bugbattle.cards.deck import Card
from bugbattle.cards.sums import SUM_REASONS, Sum
from bugbattle.cards.wording import MATCH_RULES
from bugbattle.cards.worksheets import Follows, Gap, Worksheet
from bugbattle.client.cards import faces
from bugbattle.client.common.dates import full_date
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import EDGE, FOCUS, INK, PLUM, QUIET, TINTS, Weight
from bugbattle.client.printing import leaflet, outlines
from bugbattle.client.printing.pdf_writer import SHEET, UNIT, PdfWriter, blank
from bugbattle.engine.messages import Text, joined, msg, sign
from bugbattle.session.table.seats import shown_as

T = TypeVar("T")

_DIGITS = 28
_BLANK = (66, 48)  # 13 by 10 mm, for a child's handwriting


def lay_out(pdf: PdfWriter, sheets: Mapping[str, Worksheet], today: datetime.date) -> None:
    """The answers come last, so that the pages before them can be handed out."""
    for answers in (False, True):
        for name, sheet in sheets.items():
            pdf.text_sheet(page(shown_as(name), sheet, today, answers=answers), check_line=False)


def page(name: Text, sheet: Worksheet, today: datetime.date, *, answers: bool) -> Canvas:
    paper = _Page(answers)
    top, paper.room = paper.room.cut_top(76, gap=4)
    about, title = top.cut_right(330, gap=20)
    heading = msg("Answers for {name}", name=name) if answers else name
    paper.canvas.text(heading, title, 40, FOCUS if answers else INK, Weight.BLACK)
    lines = joined("\n", [sheet.level.title, full_date(today)])
    paper.canvas.paragraph(lines, about, 19, QUIET, align="right", down=0.5)
    paper.section(msg("How many bugs?"), sheet.counts, 4, 200, paper.count)
    letters = joined("  ", sorted(card.species[0] for card in sheet.names))
    paper.section(msg("Write the first letter:  {letters}", letters=letters), sheet.names, 4, 250, paper.name)
    paper.section(msg("Work it out"), sheet.results, 3, 58, paper.gap)
    paper.section(msg("Find the missing number"), sheet.gaps, 3, 58, paper.gap)
    paper.section(
        msg("How many rows, how many in each row, and how many bugs?"), sheet.arrays, 3, 286, paper.array
    )
    paper.section(msg("Which card follows? Draw a ring around it"), sheet.follows, 2, 186, paper.follows)
    return paper.canvas


class _Page:
    def __init__(self, answers: bool) -> None:
        self.canvas, self._answers = blank(SHEET, UNIT), answers
        self.room = self.canvas.box.inset(10, 0)

    def section(
        self, title: Text, items: Sequence[T], columns: int, height: float, draw: Callable[[T, Box], None]
    ) -> None:
        if items:
            rows = math.ceil(len(items) / columns)
            grid, self.room = leaflet.heading(self.canvas, title, self.room).cut_top(rows * height, gap=4)
            for item, cell in zip(items, grid.grid(columns, rows), strict=False):
                draw(item, cell)

    def gap(self, gap: Gap, box: Box) -> None:
        self._equation(gap.sum, [gap.hidden], box)

    def array(self, product: Sum, box: Box) -> None:
        line, picture = self._framed(box).cut_bottom(52, gap=2)
        size = min(48, picture.w / product.right, picture.h / product.left)
        block = picture.place(size * product.right, size * product.left)
        self._bugs(block.grid(product.right, product.left))
        self._equation(product, ["left", "right", "result"], line)

    def count(self, count: int, box: Box) -> None:
        line, picture = self._framed(box).cut_bottom(64)
        self._bugs(picture.place(200, 88).grid(5, 2)[:count])
        self._blank(str(count), line.place(*_BLANK))

    def name(self, card: Card, box: Box) -> None:
        line, picture = box.inset(0, 10).cut_bottom(58)
        bug = outlines.bug(faces.picture_of(card), self.canvas.px(160), TINTS[card.color])
        self.canvas.stamp(bug, picture.center)
        line = line.place(48 + self.canvas.measure(card.species[1:], _DIGITS), _BLANK[1])
        first, rest = line.cut_left(42, gap=4)
        self._blank(card.species[0], first)
        self.canvas.text(card.species[1:], rest, _DIGITS)

    def follows(self, exercise: Follows, box: Box) -> None:
        rule, cards = self._framed(box).cut_top(22, gap=1)
        self.canvas.text(_rule(exercise.reason), rule.inset(6, 0), 18, PLUM)
        top, choices = cards.cut_left(102, gap=30)
        # With a shaft, or between two numbers it would read as "greater than".
        self.canvas.rounded(Box.around((top.right + 13, top.center[1]), 20, 3), INK, 1.5)
        self.canvas.icon("right", (top.right + 20, top.center[1]), 20)
        cells = [top, *choices.columns(len(exercise.choices))]
        for card, cell in zip((exercise.top, *exercise.choices), cells, strict=True):
            self.canvas.stamp(outlines.face(card, self.canvas.px(98)), cell.center)
        if self._answers:
            ringed = cells[1 + exercise.choices.index(exercise.answer)]
            self.canvas.rounded(ringed.place(106, 150), None, 20, FOCUS, 5)

    def _framed(self, box: Box) -> Box:
        self.canvas.rounded(box.inset(5, 3), None, 12, EDGE, 1)
        return box.inset(12, 7)

    def _bugs(self, cells: Sequence[Box]) -> None:
        bug = outlines.bug("species/ladybug", self.canvas.px(min(cells[0].w, cells[0].h) * 0.9), TINTS["red"])
        for cell in cells:
            self.canvas.stamp(bug, cell.center)

    def _equation(self, sum_: Sum, hidden: Sequence[str], box: Box) -> None:
        left, operator, right, result = map(str, sum_)
        parts = {
            "left": left,
            "operator": str(sign(operator)),
            "right": right,
            "equals": "=",
            "result": result,
        }
        widths = [
            _BLANK[0] if part in hidden else self.canvas.measure(parts[part], _DIGITS) for part in parts
        ]
        rest = box.place(sum(widths) + 8 * (len(parts) - 1), _BLANK[1], 0.5 if len(hidden) > 1 else 0.2)
        for (part, words), width in zip(parts.items(), widths, strict=True):
            cell, rest = rest.cut_left(width, gap=8)
            if part in hidden:
                self._blank(words, cell)
            else:
                self.canvas.text(words, cell, _DIGITS)

    def _blank(self, answer: str, box: Box) -> None:
        self.canvas.rounded(box, None, 8, EDGE, 2)
        if self._answers:
            self.canvas.text(answer, box, _DIGITS, FOCUS, Weight.BLACK, "center")


def _rule(reason: str) -> Text:
    if reason == "same-number":
        return msg("Equal value")
    if reason in MATCH_RULES:
        return MATCH_RULES[reason][0]
    return msg("Next in the {number} times table", number=SUM_REASONS[reason][1])
