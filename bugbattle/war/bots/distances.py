"""What bots know of the ground: how far it is to each site, and where one move takes a bug.

Sites never move, so one search inward to a site serves every bug of a gait for the whole battle. Cards never
block each other, so what is worked out for a spot holds for every bug of that gait that ever stands there.
"""

import functools
import math
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from bugbattle.war.analysis.steering import follow
from bugbattle.war.geometry.contact import GAP, LEVEL_GAP, Card
from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.geometry.walk import Mobility
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.state import Battle, Bug, Move, Site
from bugbattle.war.routing.astar import START, Links, Paths, price
from bugbattle.war.routing.contours import LINK, contours_for
from bugbattle.war.routing.routes import Route, routes_for
from bugbattle.war.rules.rules import WarRules

BRUSH = 95  # a route that stays this far from an enemy's center does not bump it
PERCH = 30  # ground this much higher is worth climbing to get out of reach

_EMPTY = Battle([], [], ())


class SiteDistances:
    """The ways on from one spot, for one gait."""

    def __init__(self, terrain: Terrain, mobility: Mobility, spot: tuple[int, int, int, int | None]) -> None:
        self._terrain, self._gait, self._contours = terrain, mobility, contours_for(terrain)
        self._bug = Bug(-1, -1, -1, mobility.size, *spot)
        self._first_legs = routes_for(terrain, mobility, self._bug).first_legs
        self._ways: dict[tuple[int, int], tuple[float, int]] = {}
        self._moves: dict[object, Move | None] = {}

    def cost(self, site: Site) -> float:
        """Of coming up to a site; infinite if there is no way."""
        return self._way(site)[0]

    def toward(self, rules: WarRules, bug: Bug, card: Card, share: float = 1) -> Move | None:
        """This turn's part of the way to a card, or to a site a share of that part."""
        key = card.x, card.y, card.level, card.size, share
        return self._move(rules, bug, key, lambda: self._route(card, share))

    def upward(self, rules: WarRules, bug: Bug) -> Move | None:
        """To the highest ground that is one leg away."""
        return self._move(rules, bug, "up", self._route_up)

    def _move(self, rules: WarRules, bug: Bug, key: object, find: Callable[[], Route | None]) -> Move | None:
        """Measured on an empty table, so that it can be kept: `bumped` adds the enemies."""
        if key not in self._moves:
            move = follow(rules, _EMPTY, bug, route).now.move if (route := find()) else None
            stuck = move and route and route.cost > 1 and (move.end.along, move.end.level) == (0, bug.level)
            self._moves[key] = None if stuck else move
        move = self._moves[key]
        return move and replace(move, bug=bug.id)

    def _way(self, site: Site) -> tuple[float, int]:
        """Its cost, and its first turning point."""
        if (key := (site.x, site.y)) not in self._ways:
            bug, straight = self._bug, math.inf
            half_x, half_y = _touching_within(self._gait)
            spot = (
                min(max(bug.x, site.x - half_x), site.x + half_x),
                min(max(bug.y, site.y - half_y), site.y + half_y),
            )
            if math.dist(spot, (bug.x, bug.y)) <= max(LINK, self._gait.reach):
                spot = spot if _beside(self._terrain, spot, site.level) else key
                straight = routes_for(self._terrain, self._gait, bug).straight(spot, site.level)
            paths = _paths_to(self._terrain, self._gait, site.x, site.y, site.level)
            self._ways[key] = paths.cheapest((bug.x, bug.y), self._first_legs, straight)
        return self._ways[key]

    def _route(self, card: Card, share: float) -> Route | None:
        routes, reach = routes_for(self._terrain, self._gait, self._bug), self._gait.reach
        if isinstance(card, Bug):
            return routes.to_touch(card)
        cost, point = self._way(card)
        if math.isinf(cost):
            return None
        paths = _paths_to(self._terrain, self._gait, card.x, card.y, card.level)
        while point != START and cost - paths.costs[point] < reach:
            point = int(paths.before[point])
        route = routes.to_touch(card) if point == START else routes.to(*self._contours.points[point])
        if route is None or share == 1:
            return route
        here, there = complex(self._bug.x, self._bug.y), complex(route.legs[0].x, route.legs[0].y)
        short = here + (there - here) * min(1, share * reach / max(abs(there - here), 1))
        return routes.to(short.real, short.imag)

    def _route_up(self) -> Route | None:
        points, prices, _ = self._first_legs
        rise = np.where(prices < self._gait.reach, self._contours.levels[points] - self._bug.level, 0)
        if rise.max(initial=0) < PERCH:
            return None
        highest = points[(rise - prices / 1000).argmax()]
        return routes_for(self._terrain, self._gait, self._bug).to(*self._contours.points[highest])


def bearings(rules: WarRules, bug: Bug) -> SiteDistances:
    return _bearings(rules.terrain(bug.kind), rules.mobilities[bug.kind], (bug.x, bug.y, bug.level, bug.foot))


def gap(bug: Bug, card: Card) -> float:
    """How far a bug must go to touch a card, as the crow flies."""
    dx = abs(bug.x - card.x) - (bug.size[0] + card.size[0]) / 2 - GAP
    dy = abs(bug.y - card.y) - (bug.size[1] + card.size[1]) / 2 - GAP
    return math.hypot(dx if dx > 0 else 0, dy if dy > 0 else 0)


def bumped(rules: WarRules, battle: Battle, bug: Bug, move: Move) -> Move:
    """A kept move with its bumps, for planning. It is measured again only if it passes near an enemy."""
    start, end, length = (bug.x, bug.y), (move.end.x, move.end.y), move.end.along + 2 * BRUSH
    spots = ((other.x, other.y) for other in battle.bugs if other.owner != bug.owner)
    near = any(math.dist(start, spot) + math.dist(spot, end) <= length for spot in spots)
    return rules.measure(battle, bug, move.route).move if near else move


_bearings = functools.lru_cache(maxsize=6000)(SiteDistances)


@functools.lru_cache(maxsize=512)
def _paths_to(terrain: Terrain, mobility: Mobility, x: int, y: int, level: int) -> Paths:
    contours, (half_x, half_y), origins = contours_for(terrain), _touching_within(mobility), []
    for spot in ((x + dx, y + dy) for dx in (-half_x, 0, half_x) for dy in (-half_y, 0, half_y)):
        if _beside(terrain, spot, level):
            near, lines = contours.around(spot)
            origins.append(
                Links(near, price(mobility, lines, contours.levels[near], level)[0], lines.slippery)
            )
    return Paths(contours, mobility, origins, inward=True)


def _touching_within(mobility: Mobility) -> tuple[int, int]:
    """How far a bug's center can be from a site's, along each axis, and touch it."""
    return (mobility.size[0] + SITE[0]) // 2 + GAP, (mobility.size[1] + SITE[1]) // 2 + GAP


def _beside(terrain: Terrain, spot: tuple[int, int], level: int) -> bool:
    ground = terrain.stands(*spot)
    return ground is not None and abs(ground - level) <= LEVEL_GAP
