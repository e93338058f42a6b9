"""Thrown dice cards. pymunk slides and spins them; the rules have chosen their sides."""

import functools
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import pygame
import pymunk
from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, EDGE, INK, PAPER, PLUM, TINTS
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.war.battlefield.effects import Tumble
from bugbattle.client.war.battlefield.path import toward
from bugbattle.client.war.board.figures import blob_shadow

_CARD = (66, 90)
_TRAY = (620, 330)  # units of the table within which the cards stay
_STEPS = 48
_LANDED, _GATHERED = 0.58, 0.84  # shares of the throw's time


class Flight(NamedTuple):
    """One card's way, a point for each step, from the tray's middle."""

    points: list[Point]
    angles: list[float]  # degrees
    half_turns: int


@functools.lru_cache(maxsize=4)
def flights(count: int, seed: int) -> list[Flight]:
    scatter, space = random.Random(seed), pymunk.Space()
    space.damping = 0.012
    corners = [(x * _TRAY[0] / 2, y * _TRAY[1] / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        space.add(wall := pymunk.Segment(space.static_body, start, end, 12))
        wall.elasticity = 0.9
    cards = []
    for index in range(count):
        body = pymunk.Body(1, pymunk.moment_for_box(1, _CARD))
        body.position = _TRAY[0] / 2 - 60 - 76 * (index // 3 % 6), 100 * (index % 3 - 1)
        body.velocity = -scatter.uniform(700, 1900), scatter.uniform(-420, 420)
        body.angular_velocity = scatter.uniform(-16, 16)
        space.add(body, shape := pymunk.Poly.create_box(body, _CARD, 3))
        shape.elasticity = 0.5
        cards.append((body, Flight([], [], scatter.randint(3, 6))))
    for _ in range(_STEPS + 1):
        for body, flight in cards:
            flight.points.append((body.position.x, body.position.y))
            flight.angles.append(math.degrees(body.angle))
        for _ in range(3):
            space.step(1 / 3 / _STEPS)
    return [flight for _, flight in cards]


def draw_throw(canvas: Canvas, middle: Point, throw: Tumble, slots: Sequence[Box], progress: float) -> None:
    """The cards bounce, lie still for a moment, and go to their `slots`."""
    rolled, gathered = min(1, progress / _LANDED), ease((progress - _GATHERED) / (1 - _GATHERED))
    size = canvas.rect(Box(0, 0, *_CARD)).size
    for up, flight, slot in zip(throw.dice, flights(len(throw.dice), throw.number), slots, strict=True):
        (x, y), angle = flight.points[round(rolled * _STEPS)], flight.angles[round(rolled * _STEPS)]
        at = toward((middle[0] + x, middle[1] + 0.8 * y), slot.center, gathered)
        height = 130 * (1 - rolled) ** 2 * abs(math.cos(2.5 * math.pi * rolled))
        flip = math.cos(math.pi * flight.half_turns * (1 - rolled) ** 2)  # 1 on the side that was thrown
        picture = pygame.transform.smoothscale_by(
            dice_card(size, up == (flip > 0)), (max(0.08, abs(flip)), 1)
        )
        if not gathered:
            canvas.stamp(blob_shadow(2 * size[0]), (at[0] + 6 + height / 4, at[1] + 22))
        turn, zoom = (
            math.remainder(angle, 360) * (1 - gathered),
            between(1 + height / 400, slot.h / _CARD[1], gathered),
        )
        canvas.stamp(art.turned(picture, turn, zoom), (at[0], at[1] - height))


@cached_picture(megabytes=2)
def dice_card(size: art.Size, bug_side: bool) -> Surface:
    canvas = Canvas(Surface(size, pygame.SRCALPHA), size[1] / 56)
    across = min(canvas.box.w - 8, 32)
    if bug_side:
        canvas.rounded(canvas.box, PLUM, 7, INK, 2)
        canvas.disc(canvas.box.center, across, CREAM)
        canvas.art("species/ladybug", canvas.box.place(across * 0.84, across * 0.84), TINTS["red"])
    else:
        canvas.rounded(canvas.box, PAPER, 7, EDGE, 2)
        canvas.icon("leaf", canvas.box.center, across * 0.6, EDGE)
    return canvas.surface
