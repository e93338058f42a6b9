"""Bugs as side-view figures, and the cards on which they stand.

A figure's file marks its moving parts with a class and a pivot, and has one face for each mood.
"""

import functools
import re
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import CREAM, INK, SHADOW, Tint, mix
from bugbattle.engine.content.pictures import is_embedded
from bugbattle.engine.palette import tinted_art
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.projection import Projection
from bugbattle.war.model.races import Kind

Mood = Literal["calm", "fierce", "dizzy"]

FEET = 0.9  # how far down its square picture a figure stands

_MOVING_PART = re.compile(r'<g class="([\w-]+)" data-pivot="([^"]+)"')
_FACE = re.compile(r'<g class="face-(\w+)"')
_AROUND = [pygame.Vector2(1, 0).rotate(30 * step) for step in range(12)]


class Pose(NamedTuple):
    """Each part's angle, in degrees."""

    legs: float = 0
    wings: float = 0
    feelers: float = 0
    weapon: float = 0
    mood: Mood = "calm"


RESTING = Pose()
STIRRING = (RESTING, Pose(wings=7, feelers=7, weapon=-5), RESTING, Pose(wings=-6, feelers=-6))
WALKING = (Pose(14, feelers=5), RESTING, Pose(-14, feelers=-5), RESTING)
FLYING = (Pose(9, 22), Pose(9, -22))
LEAPING = Pose(14, 14, -8)
WINDING_UP = Pose(-10, 18, -8, -20, "fierce")
STRIKING = Pose(14, -18, 8, 15, "fierce")
BEATEN = Pose(12, 12, 8, mood="dizzy")


def width_of(kind: Kind) -> float:
    """Of its square picture, in millimeters. A figure overhangs its card, so that it can be made out."""
    return 40 + 0.9 * max(kind.size)


@cached_picture(megabytes=48)
def figure(
    species: str, tint: Tint, size: int, pose: Pose = RESTING, *, left: bool = False, rim: str = CREAM
) -> Surface:
    """A square picture with a thin rim, which sets the figure off from any ground."""
    name = art.species(species)
    body = _rocked(name, tint, size, pose) if is_embedded(name) else _posed(name, tint, size, pose)
    width = max(1, size / (90 if rim == CREAM else 36))
    facing_right = outlined(body, rim, width)
    return pygame.transform.flip(facing_right, True, False) if left else facing_right


def _rocked(picture: str, tint: Tint, size: int, pose: Pose) -> Surface:
    """A player's own picture has no moving parts, so it leans as a whole."""
    upright = art.picture(picture, (round(size * 0.86), round(size * 0.78)), tint)
    lean = (pose.legs + pose.feelers + pose.weapon) / 4 + pose.wings / 8
    leaning = art.turned(upright, lean) if lean else upright
    body = Surface((size, size), pygame.SRCALPHA)
    body.blit(leaning, leaning.get_rect(center=(size / 2, size * (FEET + 0.02) - upright.height / 2)))
    return body


def _posed(name: str, tint: Tint, size: int, pose: Pose) -> Surface:
    angles = {
        "leg-a": pose.legs,
        "leg-b": -pose.legs,
        "wing": pose.wings,
        "feeler": pose.feelers,
        "weapon": pose.weapon,
    }
    svg = _MOVING_PART.sub(
        lambda part: f'<g transform="rotate({angles[part[1]]} {part[2]})"', _source(name, tint)
    )
    svg = _FACE.sub(lambda face: "<g" if face[1] == pose.mood else '<g display="none"', svg)
    return art.rasterize(svg, (size, size))


@functools.lru_cache(maxsize=256)
def _source(name: str, tint: Tint) -> str:
    return tinted_art(name.replace("species/", "figures/"), tint)


def outlined(picture: Surface, color: str, width: float) -> Surface:
    result, shape = Surface(picture.size, pygame.SRCALPHA), in_one_color(picture, color)
    result.fblits([(shape, round(way * width)) for way in _AROUND])
    result.blit(picture)
    return result


def in_one_color(picture: Surface, color: str) -> Surface:
    shape = picture.copy()
    shape.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shape.fill((*pygame.Color(color)[:3], 0), special_flags=pygame.BLEND_RGBA_ADD)
    return shape


@cached_picture(megabytes=16)
def footprint(
    size: tuple[int, int],
    tint: Tint,
    scale: float,
    view: Projection,
    *,
    glow: str | None = None,
    dashed: bool = False,
    wall: Vertex | None = None,
) -> Surface:
    """A card at its true size, in the middle of the picture. It lies flat, or on a `wall` that faces so."""
    w, h = size
    card = f'x="{-w / 2}" y="{-h / 2}" width="{w}" height="{h}" rx="{min(6, w / 6)}"'
    body = f'<rect {card} fill="none" stroke="{glow}" stroke-width="15" opacity="0.4"/>' * bool(glow)
    body += f'<rect {card} fill="none" stroke="{glow}" stroke-width="8"/>' * bool(glow)
    if dashed:
        body += f'<rect {card} fill="{tint.light}" fill-opacity="0.4" stroke="{CREAM}" stroke-width="3.6"/>'
        body += f'<rect {card} fill="none" stroke="{tint.dark}" stroke-width="2" stroke-dasharray="6 5"/>'
    else:
        inner = f'x="{4.5 - w / 2}" y="{4.5 - h / 2}" width="{max(w - 9, 1)}" height="{max(h - 9, 1)}" rx="3"'
        body += f'<rect {card} transform="translate(2.5 4)" fill="{SHADOW}" opacity="0.35"/>'
        body += f'<rect {card} fill="{tint.main}" stroke="{INK}" stroke-width="1.8"/>'
        body += f'<rect {inner} fill="{mix(CREAM, tint.light, 0.45)}"/>'
    if wall and view.rise:
        across, down = view.to_plane(wall[1], -wall[0])
        body = f'<g transform="matrix({across} {down} 0 {view.rise} 0 0)">{body}</g>'
    else:
        body = view.lying_at(0, body)
    half = round((w / 2 + view.shear * h / 2 + 12) * scale), round((h / 2 + 14) * scale)
    return art.shapes(
        f'<g transform="translate({half[0]} {half[1]}) scale({scale})">{body}</g>', (2 * half[0], 2 * half[1])
    )


@cached_picture(megabytes=2)
def blob_shadow(width: int) -> Surface:
    """Under a figure's feet."""
    rings = "".join(
        f'<ellipse cx="{width / 2}" cy="{width / 4}" rx="{width * share / 2}" ry="{width * share / 5.4}"/>'
        for share in (1, 0.85, 0.7, 0.55)
    )
    return art.shapes(f'<g fill="{SHADOW}" fill-opacity="0.1">{rings}</g>', (width, width // 2))
