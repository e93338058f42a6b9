"""Where things are in Swarm, for a window's size and a number of seats and piles."""

import functools
import math
from typing import NamedTuple

from bugbattle.client.cards.faces import ASPECT
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit.box import Box, Point
from bugbattle.swarm.model import HAND_SIZE

_HAND_CARD, _HAND_PITCH = 136, 146
_BOTTOM = 250  # the height of the hand and the plates beside it
_PLATE = (190, 136)  # the largest
_TRAY_CARD, _TRAY = 112, (720, 228)  # a narrower card's name is hard to read
_SHARED_TRACK = 132


class HandLayout(NamedTuple):
    box: Box
    cards: Box
    slots: tuple[CardPose, ...]
    rise: float  # of the picked card
    heading: Box | None = None  # of a tray, at a screen that people share


class SwarmLayout(NamedTuple):
    track: Box
    tools: Box
    ribbon: Point
    piles: tuple[CardPose, ...]
    targets: tuple[Box, ...]  # by pile: where a click counts for it
    hands: dict[int, HandLayout]  # by seat
    plates: tuple[Box, ...]  # by seat; at a shared screen, only where its cards and notes come from
    clock: Box  # for a player who is alone
    side: Box  # the room to the left of the piles
    missed_sum: Box  # there too if it fits, or else over the plates on the right


@functools.lru_cache(maxsize=8)
def lay_out(window: Box, seats: int, piles: int, people: tuple[int, ...]) -> SwarmLayout:
    """`people` are the seats whose hands are shown. With none, the plates take the hand's place."""
    if len(people) > 1:
        return _shared(window, seats, piles, people)
    near = next(iter(people), None)
    track, below = window.cut_top(150 + min(40, (window.h - 800) / 4))
    bottom, middle = below.cut_bottom(_BOTTOM if near is not None else 170)
    ribbon, middle = middle.cut_top(78)
    pitch = min(window.w / piles - 12, middle.h * (0.86 if piles == 2 else 1.05))
    width = min(pitch * 0.56, (middle.h - 84) / ASPECT, 230) // 2 * 2
    targets = middle.place(pitch * piles, middle.h).columns(piles)
    hand = bottom.place(_HAND_PITCH * HAND_SIZE, bottom.h)
    low = hand.bottom - 22 - _HAND_CARD * ASPECT / 2
    left, right = (bottom.inset(10, 6).place(min(400, hand.x - 18), bottom.h - 12, side) for side in (0, 1))
    side = Box(20, track.bottom + 24, targets[0].x - 24, middle.h)
    slots = tuple(CardPose((cell.center[0], low), _HAND_CARD) for cell in hand.columns(HAND_SIZE))
    return SwarmLayout(
        track,
        _tools(window),
        ribbon.at(0.5, 0.5),
        tuple(CardPose(target.at(0.5, 0.46), width) for target in targets),
        tuple(targets),
        {seat: HandLayout(hand, hand, slots, rise=26) for seat in people},
        _in_a_row(bottom.inset(10, 8), seats) if near is None else _beside_hand(left, right, seats, near),
        right.place(min(right.w, 230), 130),
        side,
        side.place(min(side.w, 340), min(side.h, 320), 0) if side.w >= right.w else right,
    )


def _shared(window: Box, seats: int, piles: int, people: tuple[int, ...]) -> SwarmLayout:
    """Two trays in a row. There is no room for plates, so bots are seen only on the track."""
    rows = [people[start : start + 2] for start in range(0, len(people), 2)]
    track, below = window.cut_top(_SHARED_TRACK if len(rows) > 1 else 150)
    bottom, middle = below.cut_bottom(len(rows) * _TRAY[1] + 2)
    hands, width = {}, min(_TRAY[0], window.w / 2 - 4)
    for row, room in zip(rows, bottom.rows(len(rows)), strict=True):
        for seat, cell in zip(row, room.place(width * len(row), room.h).columns(len(row)), strict=True):
            hands[seat] = _tray(cell.inset(4, 3))
    targets = middle.place(min(window.w, 300 * piles), middle.h).columns(piles)
    card = min((middle.h - 42) / ASPECT, 170) // 2 * 2
    above = track.inset(160, 30).columns(seats)
    return SwarmLayout(
        track,
        _tools(window),
        track.at(0.5, 0.62),
        tuple(CardPose((target.center[0], target.center[1] - 13), card) for target in targets),
        tuple(targets),
        hands,
        tuple((hands[seat].heading if seat in hands else None) or above[seat] for seat in range(seats)),
        middle,
        middle,
        middle,
    )


def _tray(box: Box) -> HandLayout:
    heading, cards = box.inset(7, 6).cut_top(38)
    low = cards.bottom - 3 - _TRAY_CARD * ASPECT / 2
    slots = tuple(CardPose((cell.center[0], low), _TRAY_CARD) for cell in cards.columns(HAND_SIZE))
    return HandLayout(box, cards, slots, 4, heading)


def _tools(window: Box) -> Box:
    return window.inset(20, 16).place(2 * 52 + 10, 52, 1, 0)


def _in_a_row(room: Box, seats: int) -> tuple[Box, ...]:
    return tuple(map(_plate_in, room.place(min(room.w, seats * 220), room.h).columns(seats, 8)))


def _beside_hand(left: Box, right: Box, seats: int, near: int) -> tuple[Box, ...]:
    """The near seat is next to its hand, on the left."""
    on_left = math.ceil(seats / 2)
    columns, rows = (2 if on_left > 2 else 1), min(2, on_left)
    mirrored = [cell for row in left.rows(rows, 4) for cell in reversed(row.columns(columns, 6))]
    cells = mirrored[:on_left] + right.grid(columns, rows, 5)
    return tuple(_plate_in(cells[(seat - near) % seats]) for seat in range(seats))


def _plate_in(cell: Box) -> Box:
    return cell.place(min(cell.w, _PLATE[0]), min(cell.h, _PLATE[1]))
