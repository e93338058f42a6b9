"""The near player's hand: a row of cards, or a grid of tiles once there are too many to read that way."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from bugbattle.cards.deck import COLORS, Card
from bugbattle.client.cardtable import faces
from bugbattle.client.cardtable.layout import Pose
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.controls import Control
from bugbattle.client.kit.theme import GLOW
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import SCROLLBAR, Ui

_NO_NUMBER = 1000
ORDERS: dict[str, Callable[[Card], tuple[int | str, ...]]] = {
    "color": lambda card: (COLORS.index(card.color), card.number or _NO_NUMBER, card.species),
    "number": lambda card: (card.number or _NO_NUMBER, COLORS.index(card.color), card.species),
    "name": lambda card: (card.species, COLORS.index(card.color)),
}

_NARROWEST = 112  # below this a card's name is hard to read
_TIGHTEST = 0.93  # cards may overlap by their borders, which hides no letter
_TILE_WIDTH, _TILE_HEIGHTS, _TILE_GAP = 98, (47, 124), 5
_RISE, _HOVER_RISE, _HOVER_ZOOM = 28, 44, 1.14


class Holding(NamedTuple):
    """A card in the hand, and how it is to be offered."""

    card: Card
    playable: bool | None = None  # None: neither raised nor dimmed
    refusal: str | None = None
    tip: Tip | None = None
    arriving: bool = False  # its place is kept while it is in the air


# Registers a card's control, and says whether it is being pointed at.
_Offer = Callable[[int, Holding, Box], tuple[Control, bool]]


class Hand:
    def __init__(self, play: Callable[[Card, Pose], object]) -> None:
        self.order = "color"
        self.poses: dict[int, Pose] = {}  # as last drawn, by index in the hand as given
        self._play = play

    def sort_next_way(self) -> None:
        orders = list(ORDERS)
        self.order = orders[(orders.index(self.order) + 1) % len(orders)]

    def first(self, cards: Iterable[Card]) -> Card | None:
        return min(cards, key=ORDERS[self.order], default=None)

    def draw(
        self, ui: Ui, area: Box, hand: Sequence[Holding], naming: faces.Naming, default: Card | None
    ) -> None:
        """`default` is the card that the keyboard starts on."""
        self.poses = {}
        order = sorted(range(len(hand)), key=lambda index: ORDERS[self.order](hand[index].card))
        widest = (area.h - _HOVER_RISE) / faces.ASPECT
        width = min(widest, area.w / (1 + (len(hand) - 1) * _TIGHTEST)) if len(hand) > 1 else widest
        offer = partial(self._offer, ui, area, default)
        if width >= _NARROWEST:
            self._draw_row(ui, area, [(index, hand[index]) for index in order], width // 4 * 4, naming, offer)
        else:
            self._draw_tiles(ui, area, [(index, hand[index]) for index in order], naming, offer)
        if ui.controls.dragging:
            held = next(
                (h.card for h in hand if h.card.name == (ui.controls.held or "").partition(" #")[0]), None
            )
            if held:
                faces.draw_card(ui, held, ui.controls.pointer, widest // 4 * 4, 4, naming)

    def draw_backs(self, ui: Ui, area: Box, count: int) -> None:
        self.poses = {}
        pitch = min(90, (area.w - 140) / max(1, count - 1))
        for index in range(count):
            center = area.center[0] + (index - (count - 1) / 2) * pitch, area.bottom - 100
            self.poses[index] = Pose(center, 128)
            ui.stamp(faces.lying(faces.back(ui.px(128))), center)

    def _draw_row(
        self,
        ui: Ui,
        area: Box,
        hand: list[tuple[int, Holding]],
        width: float,
        naming: faces.Naming,
        offer: _Offer,
    ) -> None:
        pitch = min(width + 8, (area.w - width) / max(1, len(hand) - 1))
        height, lifted = width * faces.ASPECT, None
        fanned = ui.px(width) >= faces.SHARP_WHEN_TURNED
        for slot, (index, held) in enumerate(hand):
            x = area.center[0] + (slot - (len(hand) - 1) / 2) * pitch
            side = (x - area.center[0]) / area.w * 2 if fanned else 0
            resting = Box.around((x, area.bottom - height / 2), pitch, height)
            rise = _RISE if held.playable else 0
            reach = resting._replace(y=resting.y - _HOVER_RISE - 10, h=height + _HOVER_RISE + 10)
            control, active = offer(index, held, reach)
            x = ui.glide((control.label, "x"), x)
            y = resting.center[1] - ui.glide((control.label, "rise"), _HOVER_RISE - 12 if active else rise)
            resting_pose = Pose((x, y + 8 * side**2 - 3), width, round(side * 3))
            pose = self.poses[index] = Pose((x, y), round(width * _HOVER_ZOOM)) if active else resting_pose
            if held.arriving or (active and ui.controls.dragging):
                continue
            if active:
                lifted = held, pose, control
            else:
                self._draw_card(ui, held, pose, naming, dimmed=held.playable is False)
        if lifted:
            held, pose, control = lifted
            self._draw_card(ui, held, pose, naming, dimmed=False)
            ui.focus_ring(control, 13, pose.box)

    def _draw_card(self, ui: Ui, held: Holding, pose: Pose, naming: faces.Naming, *, dimmed: bool) -> None:
        face = faces.face(held.card, ui.px(pose.width), naming)
        light: faces.Light = "glow" if held.playable else "dim" if dimmed else "plain"
        ui.stamp(faces.lying(face, pose.degrees, light), pose.center)

    def _draw_tiles(
        self, ui: Ui, area: Box, hand: list[tuple[int, Holding]], naming: faces.Naming, offer: _Offer
    ) -> None:
        most = int((area.w - SCROLLBAR + _TILE_GAP) / (_TILE_WIDTH + _TILE_GAP))
        rows = max(2, math.ceil(len(hand) / most))
        columns = math.ceil(len(hand) / rows)
        w = min(124, int((area.w - SCROLLBAR + _TILE_GAP) / columns) - _TILE_GAP)
        h = max(_TILE_HEIGHTS[0], min(int((area.h + _TILE_GAP) / rows) - _TILE_GAP, _TILE_HEIGHTS[1]))
        size = columns * (w + _TILE_GAP) - _TILE_GAP, rows * (h + _TILE_GAP) - _TILE_GAP
        with ui.scrolling("Hand", area, max(size[1], area.h)) as content:
            cells = content.place(*size, down=1).grid(columns, rows, _TILE_GAP)
            for (index, held), cell in zip(hand, cells, strict=False):
                control, active = offer(index, held, cell)
                self.poses[index] = Pose(cell.center, 70)
                if not held.arriving:
                    tile = faces.tile(held.card, w, h, ui.scale, naming)
                    dimmed = held.playable is False and not active
                    ui.stamp(faces.lying(tile, 0, "dim") if dimmed else tile, cell.center)
                if held.playable:
                    ui.rounded(cell.inset(-2), None, 11, GLOW, 4)
                ui.focus_ring(control, 7, cell.inset(2))

    def _offer(
        self, ui: Ui, area: Box, default: Card | None, index: int, held: Holding, box: Box
    ) -> tuple[Control, bool]:
        def drop(at: Point) -> None:
            if at[1] > area.y and not box.holds(at):  # put back; but a wobbly click is still a click
                return
            if held.refusal:
                ui.controls.refuse(control.label)
            else:
                self._play(held.card, Pose(at, 140))

        def press() -> None:
            self._play(held.card, self.poses[index])

        control = Control(
            held.card.name,
            box,
            press,
            held.refusal,
            held.tip,
            drop=drop,
            default=held.card == default,
            sound=None,
        )
        return control, ui.add(control)
