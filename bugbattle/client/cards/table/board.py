"""Paints the scene: the blanket, the piles, the chain, the log and the animations."""

import itertools
import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import Surface

from bugbattle.cards.deck import Card
from bugbattle.cards.model import CARDS_A_TURN
from bugbattle.cards.wording import COLOR_NAMES
from bugbattle.client.cards import faces
from bugbattle.client.cards.cheers import draw_ribbon
from bugbattle.client.cards.race import Runner, draw_finishers, draw_racers, draw_track
from bugbattle.client.cards.table.chain import BIG_CHAIN, chain_box, draw_chain, render_chips
from bugbattle.client.cards.table.layout import CardPose, TableLayout, lay_out, lay_out_big_screen
from bugbattle.client.cards.table.plates import SMALL_CARD, Plates
from bugbattle.client.cards.table.podium import team_totals
from bugbattle.client.cards.table.scene import ComingPlay, Flight, FlightPoint, HandSlot, LogLine, TableScene
from bugbattle.client.common.backgrounds import draw_prop, picnic, table_props
from bugbattle.client.common.decor import Decor
from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.inputs import Input, with_key
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    INK,
    PAPER,
    QUIET,
    SUN,
    TINTS,
    WHITE,
    Tint,
    Weight,
)  # fmt: skip
from bugbattle.client.kit.tips import Tip, draw_bubble
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text, joined, msg, plural

_JUMPER = "grasshopper"  # the species id of the bug that hops to the next player
_TILTS = (3, -7, 10, -2, 7, -10)
_BURST = 340, 270
_COUNTED = 28  # the width of a card in the count of this turn's
_RING = 0.428  # the radius of the mat's red ring, in mat widths


class Board:
    """One frame's view of a scene, from the side of the `near` seat. With none, it is the big screen's."""

    def __init__(
        self,
        canvas: Canvas,
        scene: TableScene,
        looks: Sequence[Look],
        near: int | None,
        progress: float | None,
        decor: Decor,
    ) -> None:
        """`progress` runs from 0 to 1 through the animation's step. It is None with reduced motion."""
        self.canvas, self.scene, self.looks, self.near, self.progress = canvas, scene, looks, near, progress
        self.decor = decor
        self.layout = (lay_out_big_screen if near is None else lay_out)(
            canvas.box, len(looks), scene.rules.house.is_party
        )
        if scene.solo:
            top = self.layout.discards._replace(center=self.layout.mat.at(0.5, 0.485))
            self.layout = self.layout._replace(discards=top)
        self.plates = Plates(canvas, scene, self.layout, looks, near, decor.back)

    def draw_race(self, ui: Ui) -> None:
        scene, rules = self.scene, self.scene.rules
        if track := self.layout.track:
            later = [seat for seat in (scene.table.finished or ())[1:] if not scene.cards_left(seat)]
            runners = [
                Runner(look, scene.cards_left(seat), seat == self.near and seat in scene.people)
                for seat, look in enumerate(self.looks)
                if seat not in later
            ]
            end, distance = self.layout.tools.x - 12, rules.house.hand_size + max(rules.reserves)
            draw_finishers(ui, track, end, [self.looks[seat] for seat in later])
            draw_racers(ui, track, end, runners, distance)

    # The middle

    def draw_middle(self) -> None:
        canvas, scene, layout = self.canvas, self.scene, self.layout
        canvas.blit(_backdrop(canvas.size, canvas.scale, layout, self.decor.table))
        if not scene.solo:
            self._draw_arrows()
            self._draw_pile()
        discards = scene.table.discards
        for index in range(max(0, len(discards) - 3), len(discards)):
            faces.draw_card(canvas, scene.cards[discards[index]], *self._discarded(index), dots=scene.dots)
        if discards and scene.cards[discards[-1]].color != scene.table.color:
            named = TINTS[scene.table.color]
            # Translators: the color that the next card must have.
            demand = msg("Match {color}", color=COLOR_NAMES[scene.table.color])
            canvas.pill(
                demand,
                layout.discards.box.at(0.5, -0.09),
                22,
                named.main,
                named.lettering,
                named.symbol,
            )
        links = [] if scene.hand_result else scene.chain
        if len(links) > 1:
            draw_chain(canvas, tuple(links), layout.chain)
        if len(links) == 1 or (links and self.near is None):  # a chain's own words are too small for a sofa
            canvas.pill(links[-1].why, self._reason_at, 21, INK, SUN)
        if scene.table.penalty and not scene.hand_result:
            burst = layout.penalty
            canvas.art("scene/burst", burst, TINTS["red"])
            canvas.title(f"+{scene.table.penalty}", burst.at(0.5, 0.47), 46)
            canvas.pill(msg("PENALTY"), burst.at(0.5, 0.92), 15)

    def _draw_pile(self) -> None:
        canvas, scene, pile = self.canvas, self.scene, self.layout.pile
        if not scene.pile:
            canvas.rounded(pile.box, None, 12, CREAM, 3)
        for layer in range(min(4, math.ceil(scene.pile / 12))):
            at = pile.center[0] + 3 - 2 * layer, pile.center[1] + 6 - 3 * layer
            canvas.stamp(faces.lying(faces.back(canvas.px(pile.width), self.decor.back), pile.degrees), at)
        # Translators: the number of cards in the draw pile.
        left = plural("{n} left", "{n} left", scene.pile)
        canvas.pill(left, pile.box.at(0.5, 0), 16)

    @property
    def to_match(self) -> list[Box]:
        """What a player reads to pick a card: the top card with its labels, and any penalty."""
        scene, top = self.scene, self.layout.discards.box
        boxes = [top.inset(-6)]
        if scene.table.discards and scene.cards[scene.table.top].color != scene.table.color:
            boxes.append(Box.around(top.at(0.5, -0.09), 220, 44))
        if len(chain := scene.chain) > 1:
            boxes.append(chain_box(len(chain), self.layout.chain))
        elif chain:
            width = self.canvas.measure(chain[0].why, 21, Weight.BLACK) + 36
            boxes.append(Box.around(self._reason_at, width, 40))
        if scene.table.penalty:
            boxes.append(self.layout.penalty)
        return boxes

    @property
    def _reason_at(self) -> Point:
        return self.layout.mat.center[0], self.layout.discards.box.bottom + 25

    def _discarded(self, index: int) -> CardPose:
        pose, on_top = self.layout.discards, index >= len(self.scene.table.discards) - 1
        return pose._replace(degrees=_tilt(index, self.canvas.px(pose.width), on_top=on_top))

    def _draw_arrows(self) -> None:
        mat, direction = self.layout.mat, self.scene.table.direction
        spin = 180 * ease(self.progress) * direction if self.scene.effects.turning and self.progress else 0
        for degrees in (-21 + spin, 21 + spin, 159 + spin, 201 + spin):
            offset = pygame.Vector2(0, -mat.w * _RING).rotate(degrees)
            arrow = _arrow(self.canvas.px(mat.w * 0.235), round(degrees), direction)
            self.canvas.stamp(arrow, (mat.center[0] + offset.x, mat.center[1] + offset.y))

    def draw_open_hand(self, seat: int) -> None:
        """Another player's cards, big enough to read, over the mat."""
        canvas, hand = self.canvas, self.scene.hands[seat]
        columns = min(len(hand), 5 if len(hand) <= 20 else 8) or 1
        rows = math.ceil(len(hand) / columns) or 1
        h = max(48, min(100, 380 // rows))
        panel = Box.around(self.layout.mat.center, columns * 110 + 22, rows * (h + 6) + 22).kept_in(
            canvas.box
        )
        canvas.panel(panel)
        for name, cell in zip(hand, panel.inset(14).grid(columns, rows, 6), strict=False):
            canvas.stamp(faces.tile(self.scene.cards[name], 104, h, canvas.scale), cell.center)

    # The corners

    def draw_log(self, ui: Ui, show_all: Callback) -> None:
        room, house = max(0, int((self.layout.log.h - 54) / 29)), self.scene.rules.house
        newest_first = (line for _, line in reversed(self.scene.log))
        lines = list(itertools.takewhile(lambda line: line.seat is not None, newest_first))[:room]
        totals = team_totals(self.scene)
        panel = self.layout.log._replace(h=54 + len(lines) * 29)
        tip = Tip(with_key(msg("See all recent plays"), Input.SHOW_LOG))
        control = Control("Recent plays", panel, show_all, tip=tip, hotkey=Input.SHOW_LOG, coverable=True)
        control.label = msg("Recent plays")
        face = ui.pad(control, radius=18)
        ui.keep_readable(panel)
        heading, rows = face.inset(14, 9).cut_top(36)
        title = ui.text(
            msg("Hand {number}", number=self.scene.table.hand_number), heading, 21, weight=Weight.BLACK
        )
        goal = heading.cut_left(title.w, gap=10)[1]
        ui.text(
            joined(" · ", totals)
            if len(totals) == 2 and self.scene.table.hand_number > 1
            else plural("Most points after {n} hand", "Most points after {n} hands", house.hands_to_win)
            if house.places
            else plural("First to win {n} hand", "First to win {n} hands", house.hands_to_win),
            goal,
            16,
            QUIET,
            align="right",
        )
        for line, row in zip(lines, rows.rows(len(lines)), strict=True):
            if line is lines[0]:
                ui.rounded(row.inset(-7, 0), PAPER, 9)
            draw_log_line(ui, line, tuple(look.name for look in self.looks), row, 16)

    def draw_turn_count(self, panel: Box) -> None:
        table = self.scene.table
        played = table.discards[-table.turn.played :] if table.turn.played else []
        cards = tuple(self.scene.cards[name] for name in played)
        _draw_turn_count(self.canvas, panel, table.turn.played, cards, unlimited=table.turn.unlimited)

    # Animations

    def render_ahead(self, ui: Ui) -> None:
        width = ui.px(self.layout.discards.width)
        ui.ahead.want(_render_plays, self.scene.coming, width, ui.scale, dots=self.scene.dots)

    def draw_effects(self, hand: dict[int, CardPose]) -> None:
        """`hand` is where the near player's cards are."""
        canvas, effects, progress = self.canvas, self.scene.effects, self.progress
        if progress is not None:
            for flight in effects.flights:
                self._draw_flight(flight, hand, progress)
        if effects.hop:
            source, target = (self.plates.box(seat).center for seat in effects.hop)
            x, y = _along(source, target, 1 if progress is None else ease(progress))
            height = 0 if progress is None else math.sin(progress * math.pi) * min(150, y - 30)
            canvas.avatar(_JUMPER, TINTS["green"], (x, y - height), 96)
        if effects.shout:
            burst = _burst(effects.shout.words, effects.shout.tint, canvas.scale)
            if progress is not None and progress < 0.2:
                burst = pygame.transform.smoothscale_by(burst, 0.4 + 0.6 * ease(progress / 0.2))
            canvas.stamp(burst, self.layout.shout)
        if self.scene.speech:
            self._draw_speech(*self.scene.speech)
        if effects.cheer:
            draw_ribbon(
                canvas,
                effects.cheer,
                (self.layout.mat.center[0], self.layout.discards.box.y - 46),
                560,
                progress,
            )

    def _draw_speech(self, seat: int, words: Text) -> None:
        """The bubble is placed to keep clear of the mat and the near hand."""
        canvas, plate, mat = self.canvas, self.plates.box(seat), self.layout.mat
        if seat == self.near:
            center, way = (plate.center[0] + 30, plate.y - 84), 1
        elif plate.bottom < mat.y + 10:
            center, way = (plate.center[0], plate.bottom + 28), -1
        else:
            center, way = (plate.center[0], plate.y - 27), 1
        bubble = Box.around(center, canvas.measure(words, 22, Weight.BLACK) + 32, 42).kept_in(
            canvas.box.inset(10)
        )
        draw_bubble(canvas, bubble, center[0] - 30, way > 0, WHITE, INK)
        canvas.text(words, bubble, 22, weight=Weight.BLACK, align="center")

    def _draw_flight(self, flight: Flight, hand: dict[int, CardPose], progress: float) -> None:
        share = ease((progress - flight.delay) / (1 - flight.delay))
        source, target = self._pose(flight.source, hand), self._pose(flight.target, hand)
        full = self.canvas.px(self.layout.discards.width)
        picture = faces.lying(
            faces.face(flight.card, full, dots=self.scene.dots)
            if flight.card
            else faces.back(full, self.decor.back)
        )
        lift = 1 + 0.18 * math.sin(share * math.pi)
        zoom = between(source.width, target.width, share) * lift / self.layout.discards.width
        turned = pygame.transform.rotozoom(picture, -between(source.degrees, target.degrees, share), zoom)
        self.canvas.stamp(turned, _along(source.center, target.center, share))

    def _pose(self, place: FlightPoint, hand: dict[int, CardPose]) -> CardPose:
        match place:
            case "pile":
                return self.layout.pile
            case "discards":
                return self._discarded(len(self.scene.table.discards))
            case HandSlot(seat, index) if seat == self.near:
                return hand.get(index, CardPose(self.layout.hand.center, 120))
            case HandSlot(seat, _):
                return CardPose(self.plates.box(seat).at(0.52, 0), SMALL_CARD)
        return place


@recorded
def draw_log_line(canvas: Canvas, line: LogLine, names: tuple[Text, ...], row: Box, size: float) -> None:
    who, rest = row.cut_left(row.w * 0.22, gap=4)
    if line.seat is not None:
        canvas.text(names[line.seat], who, size, QUIET)
    if line.link:
        chip, rest = rest.cut_left(size * 1.3, gap=5)
        canvas.symbol(TINTS[line.link.card.color], chip.center, chip.w)
    room = (rest.w - 8) / canvas.measure(joined("", [line.what, line.why]), size)
    size *= min(1, room**0.5, room * 1.1)  # a long line shrinks both of its texts
    what = canvas.text(line.what, rest, size)
    canvas.text(line.why, rest.cut_left(what.w, gap=8)[1], size, QUIET, Weight.BOLD, "right")


@recorded
def _draw_turn_count(
    canvas: Canvas, panel: Box, count: int, played: tuple[Card, ...], *, unlimited: bool
) -> None:
    canvas.panel(panel)
    heading, row = panel.inset(14, 10).moved(0, -2).cut_top(26, gap=4)
    canvas.text(msg("No limit!") if unlimited else msg("Cards this turn"), heading, 18, align="center")
    if unlimited and not count:
        canvas.text(msg("Start a chain"), row, 18, QUIET, Weight.BOLD, "center")
        return
    if unlimited:
        big, chain = count >= BIG_CHAIN, plural("Chain of {n}", "Chain of {n}", count)
        canvas.rounded(row, SUN if big else INK, 12, INK)
        canvas.text(chain, row.inset(4, 0), 20, INK if big else SUN, Weight.BLACK, "center", "chain")
        return
    tally, slots = row.cut_right(56, gap=6)
    for index, slot in enumerate(slots.columns(CARDS_A_TURN, 4)):
        if index < len(played):
            canvas.stamp(faces.chip(played[index], canvas.px(_COUNTED)), slot.center)
        else:
            canvas.rounded(slot.place(slot.w, slot.w * 1.4), PAPER, 5, EDGE, 1.6)
    canvas.text(f"{count}/{CARDS_A_TURN}", tally, 28, weight=Weight.BLACK, align="right")


def _render_plays(plays: Sequence[ComingPlay], width: int, scale: float, *, dots: bool) -> Iterator[object]:
    """The pictures of each card's flight and landing, in the order that they are needed."""
    for card, on, shout, index in plays:
        yield from faces.face_in_steps(card, width, dots=dots)
        yield None  # the flight's first frame has enough to do
        yield faces.lying(faces.face(on, width, dots=dots), _tilt(index - 1, width, on_top=False))
        yield faces.lying(faces.face(card, width, dots=dots), _tilt(index, width, on_top=True))
        yield from render_chips((on, card), scale)
        yield faces.chip(card, round(_COUNTED * scale))
        if shout:
            yield art.picture("scene/burst", (round(_BURST[0] * scale), round(_BURST[1] * scale)), shout.tint)
            yield _burst(shout.words, shout.tint, scale)


def _tilt(index: int, width: int, *, on_top: bool) -> float:
    """Of a discard that is this many pixels wide."""
    return 0 if on_top and width < faces.SHARP_WHEN_TURNED else _TILTS[index % len(_TILTS)] / 2


def _along(start: Point, end: Point, share: float) -> Point:
    return between(start[0], end[0], share), between(start[1], end[1], share)


@cached_picture(megabytes=1)  # less than one picture, so only the latest is kept
def _backdrop(size: art.Size, scale: float, layout: TableLayout, design: str) -> Surface:
    canvas = picnic(size, scale, design)
    mat, corner_prop = table_props(design)
    taken = [layout.tools, layout.mat, *(plate.inset(-10, -44) for plate in layout.plates)]
    if layout.track:
        draw_track(
            canvas, layout.track, layout.tools.x - 12, "track-night" if design == "night" else "track-day"
        )
        taken.append(layout.track)
    for prop, center, width in (
        (corner_prop, (canvas.box.right - 250, 180), 176),
        ("scene/lemonade", (canvas.box.right - 150, layout.hand.y - 76), 132),
    ):
        if not any(Box.around(center, width * 0.9).overlap(box) for box in taken):
            draw_prop(canvas, prop, center, width)
    draw_prop(canvas, mat, layout.mat.center, layout.mat.w)
    return canvas.surface


@cached_picture(megabytes=4)
def _arrow(width: int, degrees: int, direction: int) -> Surface:
    arrow = art.picture("scene/arrow", (width, width))
    return art.turned(pygame.transform.flip(arrow, direction < 0, False), degrees)


@cached_picture(megabytes=8)
def _burst(shout: Text, tint: Tint, scale: float) -> Surface:
    words = str(shout)
    canvas = Canvas.blank(*_BURST, scale)
    canvas.art("scene/burst", canvas.box, tint)
    lines = words.split() if len(words) > 8 else [words]
    for line, row in zip(lines, canvas.box.place(_BURST[0], 56 * len(lines)).rows(len(lines)), strict=True):
        canvas.title(line, row.center, 88 if len(words) < 4 else 54, WHITE)
    return art.turned(canvas.surface, -8)
