"""The ribbon that celebrates something at a card table."""

import math
import random

import pygame
from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas, Writing
from bugbattle.client.kit.theme import INK, TEAMS, Weight
from bugbattle.client.kit.tweens import ease
from bugbattle.engine.messages import Text

RIBBON = (800, 170)  # the size of its picture
_CONFETTI = 26


def draw_ribbon(
    canvas: Canvas,
    words: Text,
    center: Point,
    width: float,
    progress: float | None,
    ends: tuple[str, str] = (INK, INK),
) -> None:
    """It pops up and throws confetti as `progress` goes from 0 to 1. With None it stands still.

    `ends` are the colors of a sum's first and last number.
    """
    picture = _ribbon(str(words), ends, canvas.scale * width / RIBBON[0])
    if progress is not None:
        _draw_confetti(canvas, center, width, progress)
        if progress < 0.15:
            picture = pygame.transform.smoothscale_by(picture, 0.5 + 0.5 * ease(progress / 0.15))
    canvas.stamp(picture, center)
    canvas.writings.append(Writing(str(words), Box.around(center, width * 0.7, width * 0.1), False, True))


def _draw_confetti(canvas: Canvas, center: Point, width: float, progress: float) -> None:
    scatter = random.Random(0)  # the same pieces in every frame
    flown = 1 - (1 - progress) ** 3
    for piece in range(_CONFETTI if progress < 0.9 else 0):
        angle, reach = scatter.uniform(0, math.tau), scatter.uniform(0.75, 1.15) * flown * width
        x = center[0] + math.cos(angle) * reach * 0.62
        y = center[1] + math.sin(angle) * reach * 0.17 + 40 * progress**2
        tint = TEAMS[piece % 4]
        canvas.icon(tint.symbol, (x, y), 12 + piece % 3 * 4, tint.light)


@cached_picture(megabytes=12)
def _ribbon(words: str, ends: tuple[str, str], scale: float) -> Surface:
    canvas = Canvas.blank(RIBBON[0], RIBBON[1] + 40, scale)
    body = canvas.box.place(*RIBBON)
    canvas.art("scene/ribbon", body)
    for corner, size in (((76, 45), 78), ((728, 42), 86)):
        canvas.art("scene/star", Box.around(corner, size))
    face = Box(body.x + 125, body.y + 22, 550, 100)
    size = int(canvas.size_to_fit(words, face.w, 92, Weight.BLACK))
    line = canvas.text(words, face, size, INK, Weight.BLACK, "center")
    first, *_, last = words.split() * 2
    if first.isdecimal() and last.isdecimal():
        canvas.text(first, line, size, ends[0], Weight.BLACK, "left")
        canvas.text(last, line, size, ends[1], Weight.BLACK, "right")
    return art.turned(canvas.surface, -2)
