"""The list of a race's bugs, and the form for the chosen one."""

import math
from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, PAPER, SUN, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.input.shop import draw_offer
from bugbattle.client.war.board import pieces
from bugbattle.client.war.board.figures import figure
from bugbattle.client.war.race_editor.document import RaceDocument
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.model.races import MAX_AMOUNT, MAX_BUG_SIDE, MAX_BUGS, MAX_NAME, MIN_BUG_SIDE
from bugbattle.war.race_making.prices import suggested_price
from bugbattle.war.wording.talents import FLIES, JUMPS

_ROW = 44


def bug_id(index: int) -> str:
    return f"Bug {index + 1}"  # untranslated: an id


def draw_list(ui: Ui, box: Box, document: RaceDocument) -> None:
    ui.panel(box)
    buttons, rows = box.inset(14).cut_bottom(48, gap=12)
    bugs = document.draft.race.bugs
    for index, row in ui.listing("Bugs", rows, len(bugs), 62, 8):
        chosen = index == document.chosen
        control = Control(bug_id(index), row, partial(document.choose, index), default=chosen)
        face = ui.pad(control, *((SUN, SUN_LIP) if chosen else (CREAM, EDGE)), radius=12)
        price, face = face.inset(6, 2).cut_right(58)
        draw_offer(ui, bugs[index], TEAMS[0], face)
        ui.text(str(bugs[index].price), price, 21, INK, Weight.BLACK, "right", "coin")

    def add_bug() -> None:
        document.add_bug()
        ui.controls.scrolls["Bugs"].offset = math.inf  # the next frame moves it back to the end

    add, remove = buttons.columns(2, 10)
    full = msg("A race has at most {most} bugs.", most=MAX_BUGS) if len(bugs) >= MAX_BUGS else None
    last = msg("A race needs at least one bug.") if len(bugs) == 1 else None
    ui.button(msg("Add a bug"), add, add_bug, icon="plus", refusal=full, size=18)
    ui.button(
        msg_in("a bug from a race", "Remove"), remove, document.remove_bug, icon="bin", refusal=last, size=18
    )


def draw_form(ui: Ui, box: Box, document: RaceDocument, choose_picture: Callback) -> None:
    ui.panel(box)
    kind = document.bug
    top, rest = box.inset(16).cut_top(196, gap=14)
    view, side = top.cut_left(200, gap=16)
    ui.rounded(view, PAPER, 14)
    ui.stamp(figure(kind.drawn_as, TEAMS[0], ui.px(186)), view.center)
    name, picture, width, height = side.rows(4, 6)
    ui.field(msg("Bug’s name"), name, kind.name, partial(document.change_bug, "name"), limit=MAX_NAME)
    ui.button(msg("Picture…"), picture, choose_picture, icon="pencil", size=19)
    resize, (w, h), sides = partial(document.change_bug, "size"), kind.size, (MIN_BUG_SIDE, MAX_BUG_SIDE)
    _number(ui, msg("Width in mm"), width, w, sides, lambda value: resize((value, h)))
    _number(ui, msg("Length in mm"), height, h, sides, lambda value: resize((w, value)))
    price, rest = rest.cut_bottom(64, gap=8)
    numbers, gaits = rest.columns(2, 12)
    least = {"move": 0, "attack": 0, "defence": 1}
    for field, label, row in zip(least, pieces.STAT_LABELS, numbers.rows(3, 6, _ROW), strict=True):
        change = partial(document.change_bug, field)
        _number(ui, label, row, getattr(kind, field), (least[field], MAX_AMOUNT), change)
    _draw_gaits(ui, gaits, document)
    _draw_army(ui, rest.cut_bottom(_ROW)[0], document)
    _draw_price(ui, price, document)


def _draw_gaits(ui: Ui, box: Box, document: RaceDocument) -> None:
    gaits = {
        "fly": (FLIES.label, FLIES.explanation),
        "jump": (JUMPS.label, JUMPS.explanation),
        "climb": (msg_in("bug card", "Climbs"), msg("Without this, it passes no step over 5 mm.")),
    }
    for (field, (label, tip)), row in zip(gaits.items(), box.rows(3, 6, _ROW), strict=True):
        change = partial(document.change_bug, field, merge=False)
        ui.toggle(label, row, getattr(document.bug, field), change, tip=tip)


def _draw_army(ui: Ui, row: Box, document: RaceDocument) -> None:
    draft, index = document.draft, document.chosen
    ui.toggle(
        msg("In the ready-made army"),
        row,
        index in draft.army,
        lambda wanted: document.commit(draft.with_in_army(index, wanted)),
        refusal=msg("The army needs at least one bug.") if set(draft.army) == {index} else None,
    )


def _draw_price(ui: Ui, box: Box, document: RaceDocument) -> None:
    ui.rounded(box, None, 14, EDGE, 1.5)
    stepper, advice = box.inset(0, 10).columns(2, 12)
    price, suggested = document.bug.price, suggested_price(document.bug)
    _number(ui, msg("Price"), stepper, price, (1, MAX_AMOUNT), partial(document.change_bug, "price"))
    if price == suggested:
        ui.text(msg("As suggested"), advice, 18, GOOD, align="center", icon="check")
        return
    ui.button(
        msg("Suggested: {price}", price=suggested),
        advice.inset(10, 0),
        partial(document.change_bug, "price", suggested, merge=False),
        id="Suggested price",
        icon="coin",
        tip=msg("What such a bug would cost in one of the game’s own races. Click to take this price."),
        size=18,
    )


def _number(
    ui: Ui, label: Text, row: Box, value: int, limits: tuple[int, int], change: Callable[[int], object]
) -> None:
    def step(to: int) -> None:
        if abs(to - value) == 1:  # a choice goes round from its last value to its first
            change(to)

    ui.choice(
        label, row, value, {each: str(each) for each in range(limits[0], limits[1] + 1)}, step, width=122
    )
