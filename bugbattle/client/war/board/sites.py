"""Pictures of places, bases and artefacts."""

import functools

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, GLOW, INK, PAPER, QUIET, SUN, WHITE, Tint, mix
from bugbattle.client.war.board.figures import FEET, footprint, outlined
from bugbattle.engine.system.files import asset
from bugbattle.war.geometry.projection import Projection
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.races import DEFAULT_ART

_SIDE = 128  # of the art
BUILDING = 92  # millimeters across its picture
_STANDING = 110
_STAR = "M0 -15L4.7 -6L14.3 -4.6L7.4 2.4L8.8 12.1L0 7.6L-8.8 12.1L-7.4 2.4L-14.3 -4.6L-4.7 -6Z"


@cached_picture(megabytes=16)
def site_picture(tier: int, size: int, tint: Tint | None = None, race_art: str = "") -> Surface:
    """Its card from above: with no tint a place, with no tier an artefact, and otherwise a base."""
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


@cached_picture(megabytes=16)
def standing_site(tier: int, scale: float, view: Projection, tint: Tint | None = None) -> Surface:
    """A site as the table shows it, with its card in the middle."""
    if tint is None:
        return place_card(tier, scale, view)
    canvas = Canvas.blank(_STANDING, 2 * _STANDING - 40, scale)
    x, y = canvas.box.center
    canvas.stamp(footprint(SITE, tint, scale, view), (x, y))
    lift = (FEET - 0.5) * BUILDING - 8 if view.rise else 6
    canvas.stamp(building(tier, canvas.px(BUILDING), tint), (x, y - lift))
    return canvas.surface


@cached_picture(megabytes=16)
def building(tier: int, size: int, tint: Tint, race_art: str = "") -> Surface:
    """An upright base, or with no tier an artefact."""
    name = f"standing/{_existing_art(race_art)}-{f'base-{tier}' if tier else 'artefact'}"
    return outlined(
        art.picture(name, (size, size), tint), CREAM if tier else GLOW, max(1, size / (90 if tier else 40))
    )


@cached_picture(megabytes=4)
def crumb(points: int, size: int, tint: Tint | None) -> Surface:
    """An upright crumb. Its flag is white until somebody takes it."""
    return outlined(
        art.picture(f"scene/crumb-{points}", (size, size), tint or WHITE), CREAM, max(1, size / 90)
    )


@cached_picture(megabytes=4)
def place_card(tier: int, scale: float, view: Projection) -> Surface:
    w, h = SITE
    card = f'x="{-w / 2}" y="{-h / 2}" width="{w}" height="{h}" rx="7"'
    body = view.lying_at(
        0,
        f'<rect {card} fill="{CREAM}" fill-opacity="0.62" stroke="{CREAM}" stroke-width="4"/>'
        f'<rect {card} fill="none" stroke="{QUIET}" stroke-width="2.2" stroke-dasharray="7 6"/>',
    )
    for index in range(tier):
        place = f"translate({17 * (index - (tier - 1) / 2)} 0) scale(0.62)"
        body += f'<path d="{_STAR}" transform="{place}" fill="{SUN}" stroke="{INK}" stroke-width="2.6"/>'
    side = round(_STANDING * scale)
    return art.shapes(
        f'<g transform="translate({side / 2} {side / 2}) scale({scale})">{body}</g>', (side, side)
    )


@functools.lru_cache(maxsize=32)
def _existing_art(race_art: str) -> str:
    """A homemade race may name art that does not exist."""
    exists = race_art.isalpha() and asset("art", "sites", f"{race_art}-artefact.svg").exists()
    return race_art if exists else DEFAULT_ART


def _stars(count: int, size: int) -> Surface:
    stars = "".join(
        f'<path d="{_STAR}" transform="translate({64 + 31 * (index - (count - 1) / 2)} 108) scale(1.1)"/>'
        for index in range(count)
    )
    style = f'fill="{SUN}" stroke="{INK}" stroke-width="3"'
    return art.shapes(f'<g transform="scale({size / _SIDE})" {style}>{stars}</g>', (size, size))
