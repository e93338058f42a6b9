"""Errors: what makes a map unplayable."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import shapely

from bugbattle.engine.game import MIN_SEATS
from bugbattle.engine.messages import Message, Text, all_of, capitalized, joined, msg
from bugbattle.war.geometry.cells import BARE, Footing
from bugbattle.war.geometry.outlines import site_area
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.model.maps import SITE, Map, Part, Point, points_of
from bugbattle.war.model.state import Site

_NEGLIGIBLE_AREA = 1e-3  # square millimeters


class Problem(NamedTuple):
    text: Message  # a whole sentence
    parts: tuple[Part, ...] = ()
    error: bool = True  # False for a warning
    entry: tuple[str, int] | None = None  # of a mission's goals, triggers or sides, if it is about one

    @property
    def message(self) -> Message:
        """The text, after the entries to look at in the map's file."""
        if not self.parts:
            return self.text
        entries: list[Text] = [str(part) for part in self.parts]
        where = functools.reduce(lambda first, second: all_of([first, second]), entries)
        return joined(": ", [where, self.text])

    def __str__(self) -> str:
        return str(self.message)


def errors(map_: Map) -> list[Message]:
    return [problem.message for problem in faults(map_)]


def outline_errors(map_: Map) -> Iterator[Message]:
    """The broken outlines. No geometry can be computed on a map that has one."""
    return (problem.message for problem in _outline_problems(map_))


def faults(map_: Map) -> list[Problem]:
    outlines = list(_outline_problems(map_))
    return [*outlines, *_start_problems(map_), *_site_problems(map_, measurable=not outlines)]


def site_name(map_: Map, part: Part) -> Message:
    if part.group == "starts":
        # Translators: this and the next two name a site inside a sentence about a map's problem.
        return msg("start {number}", number=part.number + 1)
    x, y = map_.places[part.number].at
    if map_.owner(part.number) is None:
        return msg("the place at {x}, {y}", x=x, y=y)
    return msg("the base at {x}, {y}", x=x, y=y)


def sites_of(map_: Map) -> tuple[Site, ...]:
    """The places, then the artefacts, with their levels and first owners."""
    terrain = terrain_for(map_, SITE)
    owners = {base: seat for seat, start in enumerate(map_.starts) for base in start.bases}
    places = [(place.at, place.tier, owners.get(index)) for index, place in enumerate(map_.places)]
    artefacts = [(start.artefact, 0, seat) for seat, start in enumerate(map_.starts)]
    return tuple(Site(*at, terrain.footing(*at).level, tier, owner) for at, tier, owner in places + artefacts)


def _outline_problems(map_: Map) -> Iterator[Problem]:
    for number, obstacle in enumerate(map_.obstacles):
        polygon = shapely.Polygon(obstacle.outline)
        if not polygon.is_valid:
            crossed = polygon.convex_hull.area > 0
            text = msg("An outline crosses itself.") if crossed else msg("An outline encloses nothing.")
            yield Problem(text, (Part("obstacles", number),))


def _start_problems(map_: Map) -> Iterator[Problem]:
    if len(map_.starts) < MIN_SEATS:
        yield Problem(msg("A map needs at least {least} starts.", least=MIN_SEATS))
    given: set[int] = set()
    for seat, start in enumerate(map_.starts):
        for base in start.bases:
            if not 0 <= base < len(map_.places):
                text = msg(
                    "Start {number} has the base {base}, but there is no places[{base}].",
                    number=seat + 1,
                    base=base,
                )
                yield Problem(text, (Part("starts", seat),))
            elif base in given:
                text = msg("A place is given as a starting base more than once.")
                yield Problem(text, (Part("places", base),))
            given.add(base)


def _site_problems(map_: Map, measurable: bool) -> Iterator[Problem]:
    seen: dict[Part, Point] = {}
    for part in map_.parts("places", "starts"):
        ((x, y),), name = points_of(map_[part]), capitalized(site_name(map_, part))
        if not map_.holds(x, y, SITE):
            yield Problem(msg("{site} is not wholly on the table.", site=name), (part,))
        elif measurable and not even_and_stable(map_, x, y):
            yield Problem(msg("{site} is on uneven or unstable ground.", site=name), (part,))
        for other, (ox, oy) in seen.items():
            if abs(x - ox) < SITE[0] and abs(y - oy) < SITE[1]:
                text = msg("{site} overlaps {other}.", site=name, other=site_name(map_, other))
                yield Problem(text, (part, other))
                break
        seen[part] = (x, y)


def even_and_stable(map_: Map, x: int, y: int) -> bool:
    card = site_area((x, y))
    footing = terrain_for(map_, SITE).footing(x, y)
    areas: defaultdict[Footing, float] = defaultdict(float)
    for corners, under in terrain_for(map_, SITE).cells_under(x, y):
        areas[under] += card.intersection(shapely.Polygon(corners)).area
    others = sum(area for under, area in areas.items() if under != footing)
    uncovered = 0 if footing == BARE else card.area - areas[footing]
    return not footing.unstable and others + uncovered < _NEGLIGIBLE_AREA
