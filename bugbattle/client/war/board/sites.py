"""Pictures of places, bases and artefacts."""

import functools

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, PAPER, SUN, Tint, mix
from bugbattle.engine.files import asset
from bugbattle.war.model.races import DEFAULT_ART

_SIDE = 128  # of the art


@cached_picture(megabytes=16)
def site_picture(tier: int, size: int, tint: Tint | None = None, race_art: str = "") -> Surface:
    """A square `size` pixels wide: with no tint a place, with no tier an artefact, and otherwise a base."""
    canvas = Canvas.blank(_SIDE, _SIDE, max(size, 1) / _SIDE)
    if tint is None:
        canvas.rounded(canvas.box.inset(10), mix(PAPER, CREAM, 0.3), 18)
        canvas.art("sites/place", canvas.box)
        canvas.stamp(_stars(tier, canvas.px(_SIDE)), canvas.box.center)
        return canvas.surface
    canvas.art(f"sites/{_existing_art(race_art)}-{f'base-{tier}' if tier else 'artefact'}", canvas.box, tint)
    badge = Box(0, 0, 44, 44)
    canvas.disc(badge.center, badge.w, tint.main, INK, 3)
    canvas.icon(tint.symbol, badge.center, 29, tint.lettering)
    return canvas.surface


@functools.lru_cache(maxsize=32)
def _existing_art(race_art: str) -> str:
    """A homemade race may name art that does not exist."""
    exists = race_art.isalpha() and asset("art", "sites", f"{race_art}-artefact.svg").exists()
    return race_art if exists else DEFAULT_ART


def _stars(count: int, size: int) -> Surface:
    star = "M0 -15L4.7 -6L14.3 -4.6L7.4 2.4L8.8 12.1L0 7.6L-8.8 12.1L-7.4 2.4L-14.3 -4.6L-4.7 -6Z"
    stars = "".join(
        f'<path d="{star}" transform="translate({64 + 31 * (index - (count - 1) / 2)} 108) scale(1.1)"/>'
        for index in range(count)
    )
    style = f'fill="{SUN}" stroke="{INK}" stroke-width="3"'
    return art.shapes(f'<g transform="scale({size / _SIDE})" {style}>{stars}</g>', (size, size))
