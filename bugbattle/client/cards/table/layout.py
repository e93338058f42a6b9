"""Where things are on the card table, for a window's size and a number of seats.

The near player is the one at the bottom of the screen, whose hand is shown.
"""

import functools
import math
from typing import NamedTuple

from bugbattle.client.cards.faces import ASPECT
from bugbattle.client.kit.box import Box, Point

PLATE = (244, 70)  # the size of another player's name plate
_MARGIN = 20
_SIDE_PANEL = 184
_HAND_HEIGHT = 258
_TOP_ROW = 98  # the y of the center of a plate along the top
_TRACK_HEIGHT = 124.0
_FAN_HEIGHT = 46  # of the cards that show above a plate
_BELOW_LOG = 260  # the smallest y of the center of a plate at the side

# How the other players sit, by their number: on the left, along the top, on the right.
_SEATING = {1: (0, 1, 0), 2: (1, 0, 1), 3: (1, 1, 1), 4: (1, 2, 1), 5: (2, 1, 2), 6: (2, 2, 2), 7: (3, 1, 3)}


class CardPose(NamedTuple):
    """Where a card is drawn, how wide, and how far it is turned."""

    center: Point
    width: float
    degrees: float = 0

    @property
    def box(self) -> Box:
        return Box.around(self.center, self.width, self.width * ASPECT)


class TableLayout(NamedTuple):
    mat: Box
    pile: CardPose
    discards: CardPose
    hand: Box
    own: Box  # the near player's corner; with no near player, the banner that says whose turn it is
    actions: Box
    log: Box
    tools: Box
    plates: tuple[Box, ...]  # clockwise from the near player, whose plate is the first
    fans: bool  # whether the plates have room for the players' cards above them
    chain: Box
    track: Box | None
    penalty: Box
    shout: Point  # off the discards, so that the card which caused it stays in view


@functools.lru_cache(maxsize=8)
def lay_out(window: Box, seats: int, racing: bool) -> TableLayout:
    """A race has its track where a player would sit at the top."""
    inside = window.inset(_MARGIN, 16)
    near, far = inside.cut_bottom(_HAND_HEIGHT + min(24, max(0, window.h - 800) / 4))
    near = near.place(min(near.w, 1800), near.h)
    own, rest = near.cut_left(_SIDE_PANEL, gap=16)
    actions, hand = rest.cut_right(_SIDE_PANEL, gap=16)

    _, middle = far.cut_top(_TOP_ROW + 30)
    mat = Box.around(middle.center, min(middle.h, 480))
    card = mat.w * 0.355
    discards = CardPose(mat.at(0.69, 0.485), card)
    others = _racers_plates(far, mat, seats - 1) if racing else _other_plates(far, mat, seats - 1)
    fans = not (racing and seats == 8)
    log = inside.place(min(410, window.w / 2 - 296), 170, 0, 0)
    if racing:
        top = _TRACK_HEIGHT + 10
        log = log._replace(y=top, h=min(log.h, min(plate.y for plate in others) - _FAN_HEIGHT * fans - top))
    chain = Box(mat.center[0] - 470, discards.box.bottom + 14, 940, 76)
    if in_the_way := [plate.right for plate in others if plate.x < mat.x and plate.bottom > chain.y - 4]:
        chain = chain.inset(max(0, max(in_the_way) + 32 - chain.x), 0)
    return TableLayout(
        mat,
        CardPose(mat.at(0.305, 0.485), card * 0.94, -4),
        discards,
        hand,
        own,
        actions,
        log,
        inside.place(4 * 52 + 3 * 10, 52, 1, 0),
        (own.place(own.w, 134, down=1).moved(0, -54), *others),
        fans,
        chain,
        window.cut_top(_TRACK_HEIGHT)[0] if racing else None,
        Box.around((mat.right + 40, mat.center[1] - 10), 128),
        mat.at(0.14, 0.42),
    )


@functools.lru_cache(maxsize=8)
def lay_out_big_screen(window: Box, seats: int, racing: bool) -> TableLayout:
    """With no near player, the seats go clockwise from the bottom left, and the top card fills the mat."""
    track, below = window.cut_top(92 if racing else 40)
    foot, table = below.inset(14, 6).cut_bottom(76, gap=2)
    banner, middle = table.cut_top(46, gap=4)
    mat = Box.around(middle.center, min(middle.h, 440, window.w - 2 * PLATE[0] - 80))
    rows, reach = math.ceil(seats / 2), min(window.w / 2 - PLATE[0] / 2 - 30, mat.w / 2 + 190)
    pitch = min(150, (table.h - 8) / rows)
    left, right = (
        [
            Box.around(
                (mat.center[0] + side * reach + 8, table.center[1] + 12 + (row - (count - 1) / 2) * pitch),
                *PLATE,
            )
            for row in range(count)
        ]
        for side, count in ((-1, rows), (1, seats - rows))
    )
    nowhere = window.place(0, 0, down=1)
    return TableLayout(
        mat,
        CardPose(mat.at(0.19, 0.56), mat.w * 0.25, -4),
        CardPose(mat.at(0.62, 0.48), mat.w * 0.52),
        nowhere,
        banner.place(2 * reach - PLATE[0] - 30, banner.h).moved(0, 0 if racing else -14),
        nowhere,
        foot.place(100, 34, 0, 1),
        window.inset(15, 12).place(178, 40, 1, 0),
        (*reversed(left), *right),
        pitch >= PLATE[1] + _FAN_HEIGHT,
        foot.inset(106, 0),
        track if racing else None,
        Box.around(mat.at(0.16, 0.16), 128),
        mat.at(0.02, 0.5),
    )


def _racers_plates(far: Box, mat: Box, others: int) -> list[Box]:
    rows, (x, y) = math.ceil(others / 2), mat.center
    highest, lowest = _TRACK_HEIGHT + (110 if rows == 4 else 150), far.bottom - 38
    pitch = min(150, (lowest - highest) / max(1, rows - 1))
    highest = max(highest, min(y + 50 - pitch * (rows - 1) / 2, lowest - pitch * (rows - 1)))
    heights, reach = [highest + pitch * row for row in range(rows)], _reach(far, mat)
    left, right = [(x - reach, y) for y in reversed(heights)], [(x + reach, y) for y in heights]
    return [Box.around(center, *PLATE) for center in (left + right)[:others]]


def _reach(far: Box, mat: Box) -> float:
    """From the middle to the center of a plate at the side."""
    return min(far.w / 2 - PLATE[0] / 2 - 40, mat.w / 2 + 300)


def _other_plates(far: Box, mat: Box, others: int) -> list[Box]:
    side, top, _ = _SEATING[others]
    x, y = mat.center
    pitch = min(150, (far.bottom - _BELOW_LOG - 40) / 2)
    highest = max(_BELOW_LOG, y + 16 - pitch * (side - 1) / 2)
    heights = [highest + pitch * row for row in range(side)]
    reach = _reach(far, mat)
    centers = [
        *((x - reach, height) for height in reversed(heights)),
        *((x + 14 + (column - (top - 1) / 2) * (PLATE[0] + 30), _TOP_ROW) for column in range(top)),
        *((x + reach, height) for height in heights),
    ]
    return [Box.around(center, *PLATE) for center in centers]
