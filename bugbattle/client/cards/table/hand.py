"""The near player's hand: a row of cards, or a grid of tiles once there are too many to read that way."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.turn import Offer
from bugbattle.cards.order import ORDERS
from bugbattle.client.cards import faces
from bugbattle.client.cards.speech import card_label
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Control, Tap
from bugbattle.client.kit.theme import GLOW
from bugbattle.client.kit.tips import SILENT, Tip
from bugbattle.client.kit.ui import SCROLLBAR, Ui
from bugbattle.engine.messages import Text, in_turn, msg

ORDER_LABELS = {
    "color": msg("Sorted by color"),
    "number": msg("Sorted by number"),
    "name": msg("Sorted by name"),
}

_MIN_WIDTH = 112  # below this a card's name is hard to read
_MIN_PITCH = 0.93  # in card widths: cards may overlap by their borders, which hides no letter
_DRAGGED_WIDTH = 140
_TILE_SIZES = (98, 47), (124, 124)  # the smallest and the largest
_TILE_GAP = 5
_RISE, _HOVER_RISE, _HOVER_ZOOM = 28, 32, 1.14


class HandCard(NamedTuple):
    """A card in the hand, and how it is shown and reacts to the player."""

    card: Card
    playable: bool | None = None  # None: neither raised nor dimmed
    refusal: Text | None = None
    tip: Tip | None = None
    arriving: bool = False  # it is still flying to the hand, so its place is left empty

    @classmethod
    def of(cls, card: Card, offer: Offer, *, arriving: bool) -> "HandCard":
        """A refusal is shown without a title: a taller tip would hide the top card that it refers to."""
        hidden = Tip(offer.about) if offer.about else SILENT
        tip = hidden if offer.glows is None else Tip(offer.about, offer.why, True) if offer.why else None
        return cls(card, offer.glows, offer.refusal, tip, arriving)


class _Slot(NamedTuple):
    held: HandCard
    received: int  # its index in the hand as given
    control: Control
    active: bool


class Hand:
    def __init__(self, play: Callable[[Card, CardPose], object]) -> None:
        self.order: str | None = "color"  # None keeps the order of the deal
        self.naming: faces.Naming = "full"
        self.dots = False
        self.default: Card | None = None  # has the keyboard focus at first
        self.poses: dict[int, CardPose] = {}  # as last drawn, by index in the hand as given
        self._play = play

    def sort_next_way(self) -> None:
        orders = list(ORDERS)
        self.order = orders[(orders.index(self.order or "color") + 1) % len(orders)]

    def _rank(self, card: Card) -> tuple[int | str, ...]:
        return ORDERS[self.order](card) if self.order else ()

    def first(self, cards: Iterable[Card]) -> Card | None:
        return min(cards, key=self._rank, default=None)

    def draw(self, ui: Ui, area: Box, hand: Sequence[HandCard]) -> None:
        self.poses = {}
        widest = (area.h - _HOVER_RISE - 12) / faces.ASPECT
        # In steps of 4, so that a hand which grows or shrinks finds its pictures in the cache.
        width = min(widest, area.w / (1 + (len(hand) - 1) * _MIN_PITCH)) // 4 * 4
        slots = (
            self._draw_row(ui, area, hand, width) if width >= _MIN_WIDTH else self._draw_tiles(ui, area, hand)
        )
        for slot in slots:
            if slot.active and ui.controls.dragging:
                faces.draw_card(ui, slot.held.card, ui.controls.pointer, _DRAGGED_WIDTH, 4, self.naming)

    def draw_backs(self, ui: Ui, area: Box, count: int, design: str) -> None:
        self.poses = {}
        pitch = min(90, (area.w - 140) / max(1, count - 1))
        for index in range(count):
            center = area.center[0] + (index - (count - 1) / 2) * pitch, area.bottom - 100
            self.poses[index] = CardPose(center, 128)
            ui.stamp(faces.lying(faces.back(ui.px(128), design)), center)

    def _draw_row(self, ui: Ui, area: Box, hand: Sequence[HandCard], width: float) -> list[_Slot]:
        pitch = min(width + 8, (area.w - width) / max(1, len(hand) - 1))
        height = width * faces.ASPECT
        # A card's control covers all the places that it can rise to, so that hovering does not flicker.
        row = area.place(pitch * len(hand), height + _HOVER_RISE + 22, down=1)
        ui.keep_clear(row)
        slots = self._add_controls(ui, area, hand, row.columns(len(hand)))
        pointed_at = next((slot.control.box.x for slot in slots if slot.active), None)
        for slot in sorted(slots, key=lambda slot: slot.active):
            id_, box = slot.control.id, slot.control.box
            # The others make room for the card that is pointed at.
            way = 0 if pointed_at is None else (box.x > pointed_at) - (box.x < pointed_at)
            x = ui.tween((id_, "x"), box.center[0] + way * min(14, width * (_HOVER_ZOOM + 1) / 2 - pitch))
            rise = ui.tween((id_, "rise"), _HOVER_RISE if slot.active else _RISE if slot.held.playable else 0)
            y = area.bottom - height / 2 - rise
            side = (
                (box.center[0] - area.center[0]) / area.w * 2
                if ui.px(width) >= faces.SHARP_WHEN_TURNED
                else 0
            )
            fanned = CardPose((x, y + 8 * side**2 - 3), width, round(side * 3))
            pose = self.poses[slot.received] = (
                CardPose((x, y), round(width * _HOVER_ZOOM)) if slot.active else fanned
            )
            if slot.held.arriving:
                ui.ahead.want(faces.face_in_steps, slot.held.card, ui.px(width), self.naming, dots=self.dots)
            elif not (slot.active and ui.controls.dragging):
                face = faces.face(slot.held.card, ui.px(pose.width), self.naming, dots=self.dots)
                ui.stamp(faces.lying(face, pose.degrees, _light(slot)), pose.center)
                ui.focus_ring(slot.control, 13, pose.box)
        lit = tuple(slot.held.card for slot in slots if slot.held.playable)
        ui.ahead.want(_render_pointed_at, lit, ui.px(round(width * _HOVER_ZOOM)), self.naming, dots=self.dots)
        return slots

    def _draw_tiles(self, ui: Ui, area: Box, hand: Sequence[HandCard]) -> list[_Slot]:
        across, down = area.w - SCROLLBAR + _TILE_GAP, area.h + _TILE_GAP
        rows = max(2, math.ceil(len(hand) / (across // (_TILE_SIZES[0][0] + _TILE_GAP))))
        columns = math.ceil(len(hand) / rows)
        w, h = (
            max(least, min(int(room) - _TILE_GAP, most))
            for room, least, most in zip((across / columns, down / rows), *_TILE_SIZES, strict=True)
        )
        size = columns * (w + _TILE_GAP) - _TILE_GAP, rows * (h + _TILE_GAP) - _TILE_GAP
        ui.keep_clear(area)
        with ui.scrolling("Hand", area, max(size[1], area.h)) as content:
            slots = self._add_controls(
                ui, area, hand, content.place(*size, down=1).grid(columns, rows, _TILE_GAP)
            )
            for slot in slots:
                cell = slot.control.box
                self.poses[slot.received] = CardPose(cell.center, 70)
                if not slot.held.arriving:
                    tile = faces.tile(slot.held.card, w, h, ui.scale, self.naming)
                    ui.stamp(faces.lying(tile, 0, "dim") if _light(slot) == "dim" else tile, cell.center)
                if slot.held.playable:
                    ui.rounded(cell.inset(-2), None, 11, GLOW, 4)
                ui.focus_ring(slot.control, 7, cell.inset(2))
        return slots

    def _add_controls(self, ui: Ui, area: Box, hand: Sequence[HandCard], boxes: Sequence[Box]) -> list[_Slot]:
        """Register a control for each card, in sorted order."""

        def press(received: int) -> None:
            self._play(hand[received].card, self.poses[received])

        def drop(control: Control, card: Card, at: Point) -> None:
            if at[1] > area.y and not control.box.holds(
                at
            ):  # put back. A drop on the card itself is a click.
                return
            if control.refusal:
                ui.controls.refuse(control.id)
            else:
                self._play(card, CardPose(at, _DRAGGED_WIDTH))

        slots = []
        ordered = sorted(enumerate(hand), key=lambda entry: self._rank(entry[1].card))
        for (received, held), box in zip(ordered, boxes, strict=False):
            tip = SILENT if held.arriving else held.tip
            control = Control(held.card.name, box, partial(press, received), held.refusal, tip, sound=None)
            control.default, control.drop = held.card == self.default, partial(drop, control, held.card)
            control.tap = Tap.PREVIEWS
            why = held.tip.title if held.tip and held.playable else ""
            control.label = in_turn(card_label(held.card, self.naming), why)
            # Under a resting pointer, a raised card would look playable.
            active = ui.add(control) and bool(held.playable or ui.controls.pointing or ui.controls.held)
            slots.append(_Slot(held, received, control, active))
        return slots


def _render_pointed_at(
    cards: Sequence[Card], width: int, naming: faces.Naming, *, dots: bool
) -> Iterator[object]:
    for card in cards:
        yield from faces.face_in_steps(card, width, naming, "glow", dots=dots)


def _light(slot: _Slot) -> faces.Light:
    if slot.held.playable:
        return "glow"
    return "dim" if slot.held.playable is False and not slot.active else "plain"
