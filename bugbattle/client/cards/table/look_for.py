"""The line above a learner's hand that says what to look for, with pictures for one who cannot read."""

from collections.abc import Sequence

from bugbattle.cards.learning.turn import LearnersTurn
from bugbattle.cards.wording import short_rule
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import CREAM, EDGE, INK, SUN, TINTS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text

_HEIGHT, _PICTURE, _SIZE, _GAP = 38, 36, 17, 18
_PICTURED = ("color", "species", "first-letter", "last-letter", "same-number")  # the others are signs


def draw_look_for(ui: Ui, turn: LearnersTurn, at: Point, taken: Sequence[Box]) -> None:
    """Where a chain lies in its place, it stands beside that, without the words that have a picture."""
    if not (reasons := turn.to_look_for):
        lane = Box.around(at, ui.measure(turn.advice, _SIZE, Weight.BLACK) + 50, 30)
        if turn.advice and not any(map(lane.overlap, taken)):
            ui.keep_readable(ui.pill(turn.advice, at, _SIZE, CREAM, INK, "search"))
        return
    full = {reason: short_rule(reason) for reason in reasons}
    brief = {reason: "" if reason in _PICTURED else words for reason, words in full.items()}
    middle, small = (Box.around(at, _width(ui, each), _HEIGHT).moved(0, -4) for each in (full, brief))
    places = [(full, middle)]
    for box in filter(middle.overlap, taken):
        places += [(brief, small._replace(x=x)) for x in (box.right + 12, box.x - 12 - small.w)]
    for items, box in places:
        if box == box.kept_in(ui.box) and not any(map(box.overlap, taken)):
            _draw_line(ui, turn, items, box)
            return


def _item_width(ui: Ui, reason: str, words: Text) -> float:
    return _PICTURE * (reason in _PICTURED) + (ui.measure(words, _SIZE, Weight.BLACK) + 6 if words else 0)


def _width(ui: Ui, items: dict[str, Text]) -> float:
    return _HEIGHT + sum(_item_width(ui, *item) + _GAP for item in items.items()) + _GAP / 2


def _draw_line(ui: Ui, turn: LearnersTurn, items: dict[str, Text], box: Box) -> None:
    ui.rounded(box, CREAM, box.h, INK, 2)
    ui.keep_readable(box)
    glass, rest = box.cut_left(_HEIGHT)
    ui.icon("search", glass.at(0.58, 0.5), 22)
    for reason, words in items.items():
        gap, rest = rest.cut_left(_GAP)
        cell, rest = rest.cut_left(_item_width(ui, reason, words))
        ui.rounded(gap.place(2, 22), EDGE, 1)
        if reason in _PICTURED:
            picture, cell = cell.cut_left(_PICTURE)
            _draw_picture(ui, turn, reason, picture.inset(0, 3))
        if words:
            ui.text(words, cell, _SIZE, INK, Weight.BLACK, "right")


def _draw_picture(ui: Ui, turn: LearnersTurn, reason: str, box: Box) -> None:
    """It shows no more than the top card does."""
    top = turn.top
    if reason == "color":
        ui.symbol(TINTS[turn.view.table.color], box.center, 28)
    elif reason == "species":
        ui.art(faces.picture_of(top), box, TINTS[top.color])
    else:
        letters = {"first-letter": f"{top.first_letter.upper()}–", "last-letter": f"–{top.last_letter}"}
        ui.rounded(box.inset(0, 2), SUN, 7)
        ui.text(letters.get(reason, "="), box, 19, INK, Weight.BLACK, "center")
