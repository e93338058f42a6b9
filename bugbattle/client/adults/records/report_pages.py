"""The report as a PDF: an overview of the class, and then pages for each child that name no other child."""

import datetime
from collections.abc import Sequence

from bugbattle.cards.learning.memory import LEARNED
from bugbattle.client.adults.records.summary import ChildSummary, FactSummary
from bugbattle.client.common.dates import full_date, short_day
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, NOTICE, PLUM, QUIET, SUN_LIP, TINTS, Weight
from bugbattle.client.printing.leaflet import heading
from bugbattle.client.printing.pdf_writer import SHEET, UNIT, PdfWriter, blank
from bugbattle.client.printing.print_job import ensure_display
from bugbattle.engine.messages import Text, figure, joined, msg, msg_in, plural
from bugbattle.session.table.seats import shown_as

_NONE = "–"
_CHILD_ROW, _FACT_ROW = 38, 23
_MOST_TO_PRACTICE = 8
_LEARNED, _RIGHT = msg("Facts learned"), msg("Right answers")
_SPEED, _DAYS, _LAST = msg("Seconds per answer"), msg("Days played"), msg("Last played")
# Each column's title and its share of the width.
_CLASS_COLUMNS = (
    *((msg("Name"), 24), (msg("Level"), 22), (_LEARNED, 17)),
    *((_RIGHT, 9), (_SPEED, 10), (_DAYS, 8), (_LAST, 12)),
)
_FACT_COLUMNS = (
    *((msg("Fact"), 27), (msg("Stars"), 12), (msg_in("answers", "Right"), 9), (msg("Wrong"), 10)),
    *((msg_in("tries that earn no star", "Practice"), 12), (msg("Seconds"), 12)),
    *((msg("Last day"), 13), (msg("Next review"), 13)),
)
_KEY = msg(
    "A star is a day with more right answers than wrong ones. Three such days in a row make a fact learned, "
    "shown in green. Red went wrong last time. Practice is right tries out of all tries where the card’s "
    "picture gave the number away; it earns no star. Seconds are for a right answer."
)


def pdf(children: Sequence[ChildSummary], paper: str, today: datetime.date) -> bytes:
    ensure_display()
    writer = PdfWriter(paper, msg("Bug Battle report"), to_cut=False)
    _class_pages(writer, children, today)
    for child in children:
        _child_pages(writer, child, today)
    return writer.finish()


def _class_pages(writer: PdfWriter, children: Sequence[ChildSummary], today: datetime.date) -> None:
    about = plural("{n} child", "{n} children", len(children))
    while True:
        canvas, room = _sheet(msg("Class overview"), about, today)
        titles, room = room.cut_top(44)
        _draw_titles(canvas, titles, _CLASS_COLUMNS, 15, left=2)
        rows = room.rows(int(room.h // _CHILD_ROW), height=_CHILD_ROW)
        for child, row in zip(children, rows, strict=False):
            name, level, learned, *figures = _cells(canvas, row, _CLASS_COLUMNS)
            canvas.text(shown_as(child.name), name, 18, weight=Weight.BLACK)
            canvas.text(child.level or _NONE, level, 16, weight=Weight.BOLD)
            meter, count = learned.cut_left(56, gap=8)
            canvas.meter(meter.place(meter.w, 9), child.learned / max(len(child.facts), 1), GOOD)
            last = full_date(child.days[-1]) if child.days else _NONE
            for words, cell in zip((*_figures(child), last), (count, *figures), strict=True):
                canvas.text(words, cell, 16, weight=Weight.BOLD, align="center")
        writer.text_sheet(canvas)
        if not (children := children[len(rows) :]):
            return


def _child_pages(writer: PdfWriter, child: ChildSummary, today: datetime.date) -> None:
    level = msg("Level: {level}", level=child.level) if child.level else msg("No level yet")
    facts = child.facts
    while True:
        canvas, room = _sheet(shown_as(child.name), level, today, child.avatar, child.color)
        if facts is child.facts:
            room = _draw_summary(canvas, child, room)
        if facts:
            key, room = heading(canvas, msg("Every fact"), room).cut_bottom(60, gap=6)
            canvas.paragraph(_KEY, key, 14, QUIET, down=1)
            facts = _draw_facts(canvas, facts, room, today)
        writer.text_sheet(canvas)
        if not facts:
            return


def _sheet(
    title: Text, about: Text, today: datetime.date, avatar: str = "", color: str = ""
) -> tuple[Canvas, Box]:
    canvas = blank(SHEET, UNIT)
    top, room = canvas.box.inset(6, 0).cut_top(96, gap=16)
    picture, words = top.cut_left(96, gap=18)
    canvas.avatar(avatar or "ladybug", TINTS.get(color, TINTS["red"]), picture.center, 92)
    source, words = words.cut_right(190, gap=10)
    first, second = words.cut_top(60)
    canvas.text(title, first, 42, weight=Weight.BLACK)
    canvas.text(about, second, 22, PLUM)
    lines = joined("\n", [msg("Bug Battle report"), full_date(today)])
    canvas.paragraph(lines, source, 17, QUIET, align="right", down=0.5)
    return canvas, room


def _figures(child: ChildSummary) -> tuple[Text, ...]:
    share = child.share_right
    return (
        msg("{count} of {total}", count=child.learned, total=len(child.facts)) if child.facts else _NONE,
        _NONE if share is None else msg("{percent}%", percent=round(100 * share)),
        _seconds(child.seconds),
        str(len(child.days)),
    )


def _draw_summary(canvas: Canvas, child: ChildSummary, room: Box) -> Box:
    if not child.facts:
        canvas.paragraph(msg("No answers have been recorded yet."), room, 20, QUIET)
        return room
    tiles, room = room.cut_top(96, gap=16)
    labels = _LEARNED, _RIGHT, _SPEED, _DAYS
    for label, value, tile in zip(labels, _figures(child), tiles.columns(len(labels), 12), strict=True):
        canvas.rounded(tile, CREAM, 14, EDGE, 1.5)
        number, caption = tile.inset(8, 10).cut_top(48)
        canvas.text(value, number, 34, weight=Weight.BLACK, align="center")
        canvas.text(label, caption, 17, QUIET, align="center")
    if hardest := child.hardest[:_MOST_TO_PRACTICE]:
        strip, room = heading(canvas, msg("To practice together"), room).cut_top(84, gap=14)
        for fact, cell in zip(hardest, strip.grid(_MOST_TO_PRACTICE // 2, 2, 8), strict=False):
            canvas.rounded(cell, None, 10, EDGE, 1.5)
            canvas.text(fact.label, cell.inset(8, 0), 20, weight=Weight.BLACK, align="center")
    return room


def _draw_facts(
    canvas: Canvas, facts: list[FactSummary], room: Box, today: datetime.date
) -> list[FactSummary]:
    """Returns those for which there was no room."""
    for column in room.columns(2, 20):
        titles, column = column.cut_top(34)
        if facts:
            _draw_titles(canvas, titles, _FACT_COLUMNS, 12, left=1)
        while facts and (height := _row_height(canvas, facts[0], column)) <= column.h:
            row, column = column.cut_top(height)
            _draw_fact(canvas, facts[0], row, today)
            facts = facts[1:]
    return facts


def _row_height(canvas: Canvas, fact: FactSummary, column: Box) -> float:
    """A homemade deck's species may need several lines."""
    label = column.shared_out([share for _, share in _FACT_COLUMNS])[0].inset(2, 0)
    return max(_FACT_ROW, min(canvas.height(fact.label, label.w, 15) + 3, 5 * _FACT_ROW))


def _draw_fact(canvas: Canvas, fact: FactSummary, row: Box, today: datetime.date) -> None:
    standing, practice = fact.standing, fact.practice_right + fact.practice_wrong
    label, stars, *cells = _cells(canvas, row, _FACT_COLUMNS)
    color = NOTICE if fact.missed else GOOD if standing.learned else INK
    canvas.paragraph(fact.label, label, 15, color, down=0.5)
    for star in stars.columns(LEARNED)[: standing.stars]:
        canvas.icon("star", star.center, 15, GOOD if standing.learned else SUN_LIP)
    figures = (
        *(str(standing.right), str(standing.wrong)),
        f"{fact.practice_right}/{practice}" if practice else _NONE,
        _seconds(standing.seconds),
        short_day(fact.last_day) if fact.last_day else _NONE,
        _NONE if not standing.due else msg("Now") if standing.due <= today else short_day(standing.due),
    )
    for words, cell in zip(figures, cells, strict=True):
        canvas.text(words, cell, 14, weight=Weight.BOLD, align="center")


def _draw_titles(
    canvas: Canvas, row: Box, columns: Sequence[tuple[Text, int]], size: float, left: int
) -> None:
    """The first `left` of them are not centered."""
    for index, ((title, _), cell) in enumerate(zip(columns, _cells(canvas, row, columns), strict=True)):
        canvas.paragraph(title, cell, size, QUIET, align="left" if index < left else "center", down=1)


def _cells(canvas: Canvas, row: Box, columns: Sequence[tuple[Text, int]]) -> list[Box]:
    """Draws the line under a row, and returns its cells."""
    canvas.rounded(row.cut_bottom(0.7)[0], EDGE, 0)
    return [cell.inset(2, 0) for cell in row.shared_out([share for _, share in columns])]


def _seconds(seconds: float | None) -> str:
    return str(figure(seconds, 1)) if seconds else _NONE
