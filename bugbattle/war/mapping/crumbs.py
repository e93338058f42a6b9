"""Where the crumbs of Cake lie: one in the middle of the starts, and one between every two neighbors."""

import cmath
import math
from collections.abc import Sequence

from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.mapping.map_errors import even_and_stable
from bugbattle.war.model.maps import SITE, Map
from bugbattle.war.model.state import Site

MIDDLE_POINTS = 2
RING_POINTS = 1
INSIDE_STARTS = 300  # millimeters from the circle of the starts to the ring of crumbs
_SMALLEST_RING = 180
_SPACING = 130  # between a crumb and another site, along one axis, so that no bug touches both
_NUDGES = sorted((complex(x, y) for x in range(-200, 201, 20) for y in range(-200, 201, 20)), key=abs)


def with_crumbs(map_: Map, sites: Sequence[Site]) -> tuple[Site, ...]:
    """The map's sites, with crumbs before the artefacts. A crumb that finds no even ground is left out."""
    crumbs: list[Site] = []
    for ideal, points in _ideal_spots(map_):
        spots = ((round((ideal + nudge).real), round((ideal + nudge).imag)) for nudge in _NUDGES)
        if at := next((spot for spot in spots if _is_free(map_, [*sites, *crumbs], *spot)), None):
            crumbs.append(Site(*at, terrain_for(map_, SITE).footing(*at).level, -points))
    return (*sites[: len(map_.places)], *crumbs, *sites[len(map_.places) :])


def _ideal_spots(map_: Map) -> list[tuple[complex, int]]:
    starts = [complex(*start.artefact) for start in map_.starts]
    middle = sum(starts) / len(starts)
    radius = max(sum(abs(start - middle) for start in starts) / len(starts) - INSIDE_STARTS, _SMALLEST_RING)
    angles = sorted(cmath.phase(start - middle) for start in starts)
    between = [(a + b) / 2 for a, b in zip(angles, [*angles[1:], angles[0] + math.tau], strict=True)]
    return [
        (middle, MIDDLE_POINTS),
        *((middle + cmath.rect(radius, angle), RING_POINTS) for angle in between),
    ]


def _is_free(map_: Map, sites: Sequence[Site], x: int, y: int) -> bool:
    clear = all(max(abs(site.x - x), abs(site.y - y)) >= _SPACING for site in sites)
    return clear and map_.holds(x, y, SITE) and even_and_stable(map_, x, y)
