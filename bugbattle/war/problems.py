"""What makes a map unplayable."""

from collections import defaultdict
from collections.abc import Iterator

import shapely

from bugbattle.engine.game import MIN_SEATS
from bugbattle.war.ground import BARE, Footing
from bugbattle.war.maps import SITE, Map, Point
from bugbattle.war.model import Site
from bugbattle.war.terrain import terrain_for

_SPECK = 1e-3  # square millimeters


def outline_errors(map_: Map) -> Iterator[str]:
    """Until these are mended, nothing can be measured on the map."""
    for index, obstacle in enumerate(map_.obstacles):
        if not shapely.Polygon(obstacle.outline).is_valid:
            yield f"the outline of obstacles[{index}] crosses itself, or encloses nothing"


def errors(map_: Map) -> list[str]:
    return list(outline_errors(map_)) or [*_start_errors(map_), *_site_errors(map_)]


def sites_of(map_: Map) -> tuple[Site, ...]:
    """The places, then the artefacts, with their levels and first owners."""
    terrain = terrain_for(map_, SITE)
    owners = {base: seat for seat, start in enumerate(map_.starts) for base in start.bases}
    places = [(place.at, place.tier, owners.get(index)) for index, place in enumerate(map_.places)]
    artefacts = [(start.artefact, 0, seat) for seat, start in enumerate(map_.starts)]
    return tuple(Site(*at, terrain.footing(*at).level, tier, owner) for at, tier, owner in places + artefacts)


def _start_errors(map_: Map) -> Iterator[str]:
    if len(map_.starts) < MIN_SEATS:
        yield f"a map needs at least {MIN_SEATS} starts"
    bases = [base for start in map_.starts for base in start.bases]
    for base in dict.fromkeys(bases):
        if not 0 <= base < len(map_.places):
            yield f"a start has the base {base}, but there is no places[{base}]"
        elif bases.count(base) > 1:
            yield f"places[{base}] is given as a starting base more than once"


def _site_errors(map_: Map) -> Iterator[str]:
    sites = {f"places[{index}]": place.at for index, place in enumerate(map_.places)}
    sites |= {f"starts[{index}]": start.artefact for index, start in enumerate(map_.starts)}
    seen: dict[str, Point] = {}
    for name, (x, y) in sites.items():
        if not map_.holds(x, y, SITE):
            yield f"{name} at {x}, {y} is not wholly on the table"
        elif not _even_and_stable(map_, x, y):
            yield f"{name} at {x}, {y} is on uneven or unstable ground"
        for other, (ox, oy) in seen.items():
            if abs(x - ox) < SITE[0] and abs(y - oy) < SITE[1]:
                yield f"{name} overlaps {other}"
        seen[name] = (x, y)


def _even_and_stable(map_: Map, x: int, y: int) -> bool:
    card = shapely.box(x - SITE[0] / 2, y - SITE[1] / 2, x + SITE[0] / 2, y + SITE[1] / 2)
    footing = terrain_for(map_, SITE).footing(x, y)
    areas: defaultdict[Footing, float] = defaultdict(float)
    for corners, under in terrain_for(map_, SITE).cells_under(x, y):
        areas[under] += card.intersection(shapely.Polygon(corners)).area
    others = sum(area for under, area in areas.items() if under != footing)
    uncovered = 0 if footing == BARE else card.area - areas[footing]
    return not footing.unstable and others + uncovered < _SPECK
