"""Cached distances and routes for bots: how far each site is from a spot, and where one move leads.

Sites never move, so one search inward to a site serves every bug of the same mobility for the whole battle.
Cards never block each other, so the results for a spot are valid for every such bug that ever stands there.
"""

import functools
import math
from collections.abc import Callable, Hashable

import numpy as np
from msgspec.structs import replace

from bugbattle.war.analysis.steering import follow
from bugbattle.war.analysis.walls import EMPTY_TABLE, WallMoves
from bugbattle.war.geometry.contact import GAP, LEVEL_GAP, Card, meets
from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.geometry.walk import Mobility
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.state import Battle, Bug, Leg, Move, Site, placed
from bugbattle.war.routing.astar import START, LegCosts, PathSearch, leg_costs
from bugbattle.war.routing.contours import MAX_LINK, contours_for
from bugbattle.war.routing.routes import Route, routes_for
from bugbattle.war.rules.rules import WarRules

BUMP_DISTANCE = 95  # a route that stays this far from an enemy's center does not bump it
MIN_SAFE_RISE = 30  # ground this much higher is worth climbing to get out of reach
MIN_DROP = 50  # a lower fall saves too little reach to be worth looking for


class SiteDistances:
    """Distances and moves from one spot, for bugs of one mobility."""

    def __init__(self, terrain: Terrain, mobility: Mobility, spot: tuple[int, int, int, int | None]) -> None:
        self._terrain, self._mobility, self._contours = terrain, mobility, contours_for(terrain)
        self._bug = Bug(-1, -1, -1, mobility.size, *spot)
        self._first_legs = routes_for(terrain, mobility, self._bug).first_legs
        self._paths: dict[tuple[int, int], tuple[float, int]] = {}
        self._moves: dict[object, Move | None] = {}
        self._walls = WallMoves(terrain, mobility, self._bug)
        self._drops: dict[object, Move | None] = {}

    def cost(self, site: Site) -> float:
        """The reach that it takes to touch a site; infinite if there is no route."""
        cost, reach = self._path(site)[0], self._mobility.reach
        return reach if cost > reach and self.drop_onto(site) else cost

    def drop_onto(self, card: Card) -> Move | None:
        """The move that touches a card far below by falling, if there is one."""
        if self._bug.level - card.level < MIN_DROP or gap(self._bug, card) > self._mobility.reach:
            return None
        if (key := (card.x, card.y, card.level, card.size)) not in self._drops:
            self._drops[key] = self._walls.drop_onto(card)
        return self._drops[key]

    def toward(self, rules: WarRules, bug: Bug, card: Card, fraction: float = 1) -> Move | None:
        """This turn's move toward a card. Toward a site, it can be limited to a fraction of the reach."""
        key = card.x, card.y, card.level, card.size, fraction
        return self._cached_move(bug, key, lambda: self._move_toward(rules, bug, card, fraction))

    def onto(self, rules: WarRules, bug: Bug, site: Site) -> Move | None:
        """This turn's move toward a site's very center."""
        routes = routes_for(self._terrain, self._mobility, self._bug)
        return self._cached_move(
            bug, (site.x, site.y), lambda: self._follow(rules, bug, routes.to(site.x, site.y))
        )

    def upward(self, rules: WarRules, bug: Bug) -> Move | None:
        """The move to the highest ground that is one leg away."""
        return self._cached_move(bug, "up", lambda: self._follow(rules, bug, self._route_up()))

    def perches(self, bug: Bug) -> list[Move]:
        """The moves that end clinging to a wall nearby."""
        return [replace(move, bug=bug.id) for move in self._perches]

    @functools.cached_property
    def _perches(self) -> list[Move]:
        return self._walls.perches() if self._mobility.sticky else []

    def _cached_move(self, bug: Bug, key: object, find: Callable[[], Move | None]) -> Move | None:
        """The move is measured on an empty table, so that it can be cached. `with_bumps` adds the enemies."""
        if key not in self._moves:
            self._moves[key] = find()
        move = self._moves[key]
        return move and replace(move, bug=bug.id)

    def _move_toward(self, rules: WarRules, bug: Bug, card: Card, fraction: float) -> Move | None:
        move = self._follow(rules, bug, self._route(card, fraction))
        if fraction < 1 or (move and meets(placed(bug, move.end), card)):
            return move
        if isinstance(card, Bug) and card.foot is not None and self._mobility.sticky:
            return self._walls.climb_to(card, rules.terrain(card.kind)) or move
        return self.drop_onto(card) or move

    def _follow(self, rules: WarRules, bug: Bug, route: Route | None) -> Move | None:
        """This turn's part of a route, unless that gets the bug nowhere."""
        if route is None:
            return None
        now = follow(rules, EMPTY_TABLE, bug, route).now
        move = now.move
        if now.cut == "reach":
            fallen = self._walls.ending_in_a_fall(move)
            move = (
                fallen if move.end.foot is not None or move.end.level - fallen.end.level >= MIN_DROP else move
            )
        stuck = route.cost > 1 and (move.end.along, move.end.level) == (0, bug.level)
        return None if stuck else move

    def _path(self, site: Site) -> tuple[float, int]:
        """The cost of the cheapest path to a site, and its first turning point (`START` if it has none)."""
        if (key := (site.x, site.y)) not in self._paths:
            bug, straight = self._bug, math.inf
            half_x, half_y = _touching_within(self._mobility)
            spot = (
                min(max(bug.x, site.x - half_x), site.x + half_x),
                min(max(bug.y, site.y - half_y), site.y + half_y),
            )
            if math.dist(spot, (bug.x, bug.y)) <= max(MAX_LINK, self._mobility.reach):
                spot = spot if _stands_at_level(self._terrain, spot, site.level) else key
                straight = routes_for(self._terrain, self._mobility, bug).straight(spot, site.level)
            search = _search_to_site(self._terrain, self._mobility, site.x, site.y, site.level)
            self._paths[key] = search.cheapest((bug.x, bug.y), self._first_legs, straight)
        return self._paths[key]

    def _route(self, card: Card, fraction: float) -> Route | None:
        routes, reach = routes_for(self._terrain, self._mobility, self._bug), self._mobility.reach
        if isinstance(card, Bug):
            return routes.to_touch(card)
        cost, point = self._path(card)
        if math.isinf(cost):
            return None
        # Only this turn's part is needed, so aim at the path's first turning point that is out of reach.
        search = _search_to_site(self._terrain, self._mobility, card.x, card.y, card.level)
        while point != START and cost - search.costs[point] < reach:
            point = int(search.previous[point])
        route = routes.to_touch(card) if point == START else routes.to(*self._contours.points[point])
        if route is None or fraction == 1:
            return route
        here, there = complex(self._bug.x, self._bug.y), complex(route.legs[0].x, route.legs[0].y)
        short = here + (there - here) * min(1, fraction * reach / max(abs(there - here), 1))
        return routes.to(short.real, short.imag)

    def _route_up(self) -> Route | None:
        points, costs, _ = self._first_legs
        rise = np.where(costs < self._mobility.reach, self._contours.levels[points] - self._bug.level, 0)
        if rise.max(initial=0) < MIN_SAFE_RISE:
            return None
        highest = points[(rise - costs / 1000).argmax()]  # the cost only breaks ties
        return routes_for(self._terrain, self._mobility, self._bug).to(*self._contours.points[highest])


def distances_from(rules: WarRules, bug: Bug) -> SiteDistances:
    spot = bug.x, bug.y, bug.level, bug.foot
    return _site_distances(rules.terrain(bug.kind), rules.mobilities[bug.kind], spot)


def reach_of(rules: WarRules, bug: Bug) -> int:
    """At least 1, so that a distance can be divided by it."""
    return max(rules.mobilities[bug.kind].reach, 1)


def moves_to(rules: WarRules, bug: Bug, site: Site) -> float:
    """How many moves, and parts of one, a bug needs to touch a site; infinite if there is no route."""
    return distances_from(rules, bug).cost(site) / reach_of(rules, bug)


def gap(bug: Bug, card: Card) -> float:
    """How far a bug must go in a straight line to touch a card."""
    dx = abs(bug.x - card.x) - (bug.size[0] + card.size[0]) / 2 - GAP
    dy = abs(bug.y - card.y) - (bug.size[1] + card.size[1]) / 2 - GAP
    return math.hypot(dx if dx > 0 else 0, dy if dy > 0 else 0)


def can_strike(rules: WarRules, bug: Bug, enemy: Bug) -> bool:
    """Whether one move reaches the enemy, estimated from the straight-line distance and the height."""
    mobility, apart = rules.mobilities[bug.kind], gap(bug, enemy)
    return apart <= mobility.reach and (
        apart + _climb_to_touch(mobility, bug, enemy) <= mobility.reach
        or distances_from(rules, bug).drop_onto(enemy) is not None
    )


def with_bumps(rules: WarRules, battle: Battle, bug: Bug, move: Move) -> Move:
    """A cached move with its bumps, for planning. It is measured again only if it passes near an enemy."""
    start, end, length = (bug.x, bug.y), (move.end.x, move.end.y), move.end.along + 2 * BUMP_DISTANCE
    near = tuple(
        enemy
        for enemy in battle.enemies(bug.owner)
        if math.dist(start, (enemy.x, enemy.y)) + math.dist((enemy.x, enemy.y), end) <= length
    )
    if not near:
        return move
    # A bot plans again before each action, so it meets the same move among the same enemies many times.
    known = _measured_moves(rules, bug, near, tuple(site.owner for site in battle.sites))
    if move.route not in known:
        known[move.route] = rules.measure(replace(battle, bugs=list(near)), bug, move.route).move
    return known[move.route]


_site_distances = functools.lru_cache(maxsize=6000)(SiteDistances)


@functools.lru_cache(maxsize=512)
def _measured_moves(*situation: Hashable) -> dict[tuple[Leg, ...], Move]:
    """A table of moves by route, for the caller to fill."""
    return {}


@functools.lru_cache(maxsize=1024)
def _search_to_site(terrain: Terrain, mobility: Mobility, x: int, y: int, level: int) -> PathSearch:
    """A search whose paths lead inward, to the nine spots from which a bug touches the site."""
    contours, (half_x, half_y), origins = contours_for(terrain), _touching_within(mobility), []
    for spot in ((x + dx, y + dy) for dx in (-half_x, 0, half_x) for dy in (-half_y, 0, half_y)):
        if _stands_at_level(terrain, spot, level):
            near, profiles = contours.around(spot)
            costs, _ = leg_costs(mobility, profiles, contours.levels[near], level)
            origins.append(LegCosts(near, costs, profiles.unstable))
    return PathSearch(contours, mobility, origins, inward=True)


def _climb_to_touch(mobility: Mobility, bug: Bug, enemy: Bug) -> float:
    """The reach that a bug spends on height to touch an enemy."""
    if enemy.foot is None or enemy.level - enemy.foot <= LEVEL_GAP:
        return _climb(mobility, enemy.level - bug.level)
    if not mobility.sticky:
        return math.inf
    # Nobody lands on a wall, so even a flier climbs the last part.
    from_the_foot = _climb(mobility, enemy.foot - bug.level) + enemy.level - enemy.foot
    return (
        min(from_the_foot, abs(enemy.level - bug.level) if bug.level > enemy.foot else math.inf) - LEVEL_GAP
    )


def _climb(mobility: Mobility, rise: int) -> float:
    if abs(rise) <= LEVEL_GAP or mobility.fly or (mobility.jump and rise <= mobility.ceiling("jump")):
        return 0 if rise <= mobility.reach else math.inf
    return abs(rise) if mobility.climb else math.inf


def _touching_within(mobility: Mobility) -> tuple[int, int]:
    """How far a bug's center can be from a site's, along each axis, and touch it."""
    return (mobility.size[0] + SITE[0]) // 2 + GAP, (mobility.size[1] + SITE[1]) // 2 + GAP


def _stands_at_level(terrain: Terrain, spot: tuple[int, int], level: int) -> bool:
    """Whether a bug can stand on this spot, near enough to this level to touch a card there."""
    ground = terrain.stands(*spot)
    return ground is not None and abs(ground - level) <= LEVEL_GAP
