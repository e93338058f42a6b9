"""Paints Swarm's scene: the night blanket, the race, the piles, the players and the cards in the air."""

import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import Surface, Vector2

from bugbattle.cards.deck import Card
from bugbattle.cards.wording import COLOR_NAMES
from bugbattle.client.cards import faces
from bugbattle.client.cards.cheers import draw_ribbon
from bugbattle.client.cards.faces import WIND_UP
from bugbattle.client.cards.race import Runner, draw_count, draw_racers, draw_track
from bugbattle.client.cards.table.layout import CardPose
from bugbattle.client.common.backgrounds import draw_prop, stretched_scene
from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import CREAM, GLOW, INK, SUN, TINTS, WHITE, Tint, Weight
from bugbattle.client.kit.tips import draw_bubble
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.swarm.layout import SwarmLayout, lay_out
from bugbattle.client.swarm.scene import CHEER, FLIP, RETURN, Note, Pause, ShownPile, SwarmScene, Throw
from bugbattle.engine.messages import msg
from bugbattle.swarm.model import HAND_SIZE, RUN_LENGTH, Played

_TILTS = (-13, 9)  # of the cards under a pile's top
_THROWN = 56  # the width of a card as it leaves another player
_BASE = 0.46  # of a plate's height
_FRESH = 0.5  # seconds for which a card that has landed glows


class SwarmBoard:
    """One frame's view of a scene."""

    def __init__(self, ui: Ui, scene: SwarmScene, looks: Sequence[Look], *, still: bool) -> None:
        """With `still`, for reduced motion, nothing flies."""
        self.ui, self.scene, self.looks, self.still = ui, scene, looks, still
        self._shape = len(looks), len(scene.piles), scene.people
        self.layout: SwarmLayout = lay_out(ui.box, *self._shape)

    def draw_table(self, back: str, *, face_down: bool) -> None:
        ui, layout, racers = self.ui, self.layout, self.scene.view.table.racers
        ui.blit(_backdrop(ui.size, ui.scale, *self._shape))
        runners = [
            Runner(look, racers[seat].cards_left, seat == self.scene.near)
            for seat, look in enumerate(self.looks)
        ]
        draw_racers(
            ui, layout.track, layout.tools.x - 8, runners, HAND_SIZE + max(self.scene.rules.setup.reserves)
        )
        ui.keep_readable(layout.track, *layout.plates)
        for pile, pose in zip(self.scene.piles, layout.piles, strict=True):
            if face_down:
                ui.stamp(faces.lying(faces.back(ui.px(pose.width), back)), pose.center)
                ui.ahead.want(faces.face_in_steps, self.scene.rules.cards[pile.cards[-1]], ui.px(pose.width))
            else:
                self._draw_pile(pile, pose)
            ui.keep_clear(pose.box)
        for seat, plate in enumerate(() if self.scene.shared else layout.plates):
            racer, pause = racers[seat], self.scene.pauses.get(seat)
            _draw_plate(
                ui,
                plate,
                self.looks[seat],
                racer.cards_left,
                stars=racer.run % RUN_LENGTH,
                own=seat == self.scene.near,
                from_afar=self.scene.near is None,
            )
            self._draw_state(_avatar_on(plate), pause, jumping=racer.jumping)

    def _draw_pile(self, pile: ShownPile, pose: CardPose) -> None:
        ui, cards, age = self.ui, self.scene.rules.cards, self.scene.now - pile.changed
        *under, top = (cards[name] for name in pile.cards)
        for card, tilt in zip(under, _TILTS[-len(under) :], strict=False):
            faces.draw_card(ui, card, pose.center, pose.width, tilt)
        fresh = age < _FRESH and pile.by is not None
        picture = faces.lying(faces.face(top, ui.px(pose.width)), 0, "glow" if fresh else "plain")
        if pile.flipped and age < FLIP and not self.still:
            picture = pygame.transform.smoothscale_by(picture, (0.1 + 0.9 * ease(age / FLIP), 1))
        ui.stamp(picture, pose.center)
        size: float = 18 if self.scene.people else 25  # with no hand, the screen is read from afar
        below = pose.center[0], pose.box.bottom + size * 0.78
        if top.color != pile.color:
            tint = TINTS[pile.color]
            ui.pill(
                msg("Match {color}", color=COLOR_NAMES[pile.color]),
                below,
                size + 1,
                tint.main,
                tint.lettering,
                tint.symbol,
            )
        elif pile.reason and pile.by is not None:
            room = self.layout.targets[0].w - 90
            size = max(18, ui.size_to_fit(pile.reason, room, size, Weight.BLACK))
            pill = ui.pill(pile.reason, below, size, INK, SUN)
            draw_avatar(ui, self.looks[pile.by], (pill.x - 12, below[1]), size * 2.1)

    def _draw_state(self, avatar: Box, pause: Pause | None, *, jumping: bool) -> None:
        ui = self.ui
        if jumping:
            ui.disc(avatar.at(0.06, 0.2), 28, INK, CREAM, 1.6)
            ui.icon("jump", avatar.at(0.06, 0.2), 18, CREAM)
        if pause and pause.frozen:
            ui.art("scene/ice", avatar.inset(-avatar.w * 0.1))
        elif pause:
            ui.art("scene/dizzy", Box.around(avatar.at(0.5, 0.08), avatar.w * 1.15))

    def draw_effects(self) -> None:
        ui, scene = self.ui, self.scene
        if scene.cheer:
            words, since, colors, pile = scene.cheer
            first, last = [_on_cream(TINTS[color]) for color in colors] or (INK, INK)
            progress = None if self.still else (scene.now - since) / CHEER
            x, y = self.layout.ribbon
            x = x if pile is None else max(200, min(self.layout.piles[pile].center[0], ui.box.w - 200))
            draw_ribbon(ui, words, (x, y), 520 if pile is None else 400, progress, (first, last))
        for throw in scene.throws:
            self._draw_throw(throw)
        for note in scene.notes:
            self._draw_note(note)

    def _draw_throw(self, throw: Throw) -> None:
        ui, look, own = self.ui, self.looks[throw.seat], throw.seat in self.scene.people
        home = (
            self.layout.hands[throw.seat].slots[throw.play.slot]
            if own
            else CardPose(self.layout.plates[throw.seat].center, _THROWN)
        )
        pile = self.layout.piles[throw.play.pile]
        cards = self.scene.rules.cards
        under = tuple(cards[name] for name in self.scene.piles[throw.play.pile].cards)
        ui.ahead.want(_render_ahead, cards[throw.play.card], ui.px(pile.width), under)
        if not own and throw.age < WIND_UP:
            return
        # A card that may come back stops at the pile's corner, where it hides nothing that others need.
        certain = isinstance(throw.verdict, Played)
        target = pile if certain else CardPose(pile.box.at(0.98, 0.8), pile.width * 0.7, 16)
        if throw.bounced is None:
            source, share = throw.source or home, min(1, throw.age / throw.seconds)
        else:
            source, target, share = target, home, min(1, (throw.age - throw.bounced) / RETURN)
        if self.still and (certain or throw.bounced is not None):
            return
        share = 1 if self.still else ease(share)
        path = [_on_curve(source, target, share * step / 8) for step in range(9)]
        if throw.bounced is None and not self.still:
            self._draw_trail(path, look.tint)
        width, degrees = (
            between(source.width, target.width, share),
            between(source.degrees, target.degrees, share),
        )
        face = faces.lying(faces.face(cards[throw.play.card], ui.px(pile.width)))
        ui.stamp(
            pygame.transform.rotozoom(face, -degrees - 14 * math.sin(share * math.pi), width / pile.width),
            (*path[-1],),
        )
        if throw.seat != self.scene.near:
            draw_avatar(ui, look, (path[-1].x + width * 0.42, path[-1].y - width * 0.62), 44)

    def _draw_trail(self, path: Sequence[Vector2], tint: Tint) -> None:
        """A streak in the player's color, which widens toward the card."""
        if path[0].distance_to(path[-1]) < 40:
            return
        across = (path[-1] - path[0]).normalize().rotate(90)

        def streak(width: float) -> list[Point]:
            spans = [across * width * (step / len(path)) ** 1.3 for step in range(len(path))]
            left, right = (
                [at + span * side for at, span in zip(path, spans, strict=True)] for side in (1, -1)
            )
            return [(x, y) for x, y in (*left, *reversed(right))]

        self.ui.polygons([(tint.main, streak(30)), (tint.light, streak(18)), (WHITE, streak(5))])
        for step in (3, 5, 7):
            self.ui.art(
                "scene/sparkle",
                Box.around((*(path[step] + across * (-1) ** (step // 2) * step * 5),), 10 + step * 2),
            )

    def _draw_note(self, note: Note) -> None:
        ui, size = self.ui, 30 if self.scene.near in (None, note.seat) else 20
        fill = SUN if note.seat == self.scene.near else CREAM
        if note.pile is None:  # no wider than its plate, since a hand or another note may be beside it
            plate = self.layout.plates[note.seat]
            size = int(ui.size_to_fit(note.words, plate.w - 20, size, Weight.BLACK))
            w, h = max(64, ui.measure(note.words, size, Weight.BLACK) + 20), max(34, size * 1.8)
            x = min(plate.at(0.72, 0)[0], plate.right - w / 2)
            bubble = Box.around((x, plate.y + 31 - h / 2), w, h).kept_in(ui.box.inset(6))
            draw_bubble(ui, bubble, plate.at(0.77, 0)[0], True, fill, INK)
        else:  # on the card's picture, which leaves its number, color and name in view
            w, h = max(72, ui.measure(note.words, size, Weight.BLACK) + 28), size * 1.8
            bubble = Box.around(self.layout.piles[note.pile].box.at(0.5, 0.52), w, h).moved(14, 0)
            ui.panel(bubble, fill, h / 2)
            draw_avatar(ui, self.looks[note.seat], (bubble.x - h / 2 + 6, bubble.center[1]), h + 6)
        ui.text(note.words, bubble.moved(0, -2), size, weight=Weight.BLACK, align="center")


@recorded
def _draw_plate(
    canvas: Canvas, plate: Box, look: Look, cards_left: int, *, stars: int, own: bool, from_afar: bool
) -> None:
    """The stars count the sums toward the next reward."""
    base, avatar = plate.cut_bottom(plate.h * _BASE)[0], _avatar_on(plate)
    size = avatar.w
    if own:
        canvas.glow(base, 16, GLOW, 4)
    canvas.panel(base, look.tint.main, 16, look.tint.dark)
    name = base.inset(5, 8).cut_bottom(base.h * 0.52)[0]
    canvas.rounded(name, CREAM, 11)
    lettering = 24 if from_afar else 22 if plate.w > 150 else 17
    canvas.text(look.name, name.inset(3, 0), lettering, weight=Weight.BLACK, align="center")
    draw_count(canvas, cards_left, look.tint, (plate.at(0.77, 0)[0], base.y - size * 0.16), size * 0.5)
    draw_avatar(canvas, look, avatar.center, size)
    for star in range(stars):
        canvas.art("scene/star", Box.around((plate.at(0.68, 0)[0] + star * 22, base.y - size * 0.64), 24))


def _avatar_on(plate: Box) -> Box:
    base, size = plate.cut_bottom(plate.h * _BASE)[0], min(plate.w * 0.56, plate.h * 0.66)
    return Box.around((plate.at(0.33, 0)[0], base.y - size * 0.24), size)


def _render_ahead(card: Card, width: int, under: Sequence[Card]) -> Iterator[object]:
    """The pictures of a card's flight, and of its pile once it has landed."""
    yield from faces.face_in_steps(card, width)
    for covered, tilt in zip(reversed(under), reversed(_TILTS), strict=False):
        yield faces.lying(faces.face(covered, width), tilt)
    yield faces.lying(faces.face(card, width), 0, "glow")


def _on_cream(tint: Tint) -> str:
    """A shade that can be read on the ribbon."""
    return tint.dark if tint.lettering == INK else tint.main


def _on_curve(source: CardPose, target: CardPose, share: float) -> Vector2:
    """A thrown card first rises, and then swings toward its pile."""
    start, end = Vector2(source.center), Vector2(target.center)
    bend = Vector2(between(start.x, end.x, 0.25), between(start.y, end.y, 0.8))
    return start.lerp(bend, share).lerp(bend.lerp(end, share), share)


@cached_picture(megabytes=1)  # less than one picture, so only the latest is kept
def _backdrop(size: art.Size, scale: float, seats: int, piles: int, people: tuple[int, ...]) -> Surface:
    canvas = Canvas(Surface(size), scale)
    canvas.blit(stretched_scene("scene/night-blanket", size))
    layout = lay_out(canvas.box, seats, piles, people)
    canvas.art(
        "scene/rays", Box.around((canvas.box.center[0], layout.piles[0].center[1]), 900), "#9cf5d8", 0.22
    )
    draw_track(canvas, layout.track, layout.tools.x - 8, "track-night")
    for pose, target in zip(layout.piles, layout.targets, strict=True):
        draw_prop(canvas, "scene/mat", pose.center, min(target.w - 14, pose.width * 1.75, target.h * 1.2))
    return canvas.surface
