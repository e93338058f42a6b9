"""How far each seat is from free places and enemies, along real routes. The map must have no errors."""

import functools
import math
import statistics
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.geometry.walk import Mobility
from bugbattle.war.mapping.map_errors import sites_of
from bugbattle.war.model.maps import Map, Point
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Site
from bugbattle.war.routing.routes import RouteFinder

# One bug of average speed for each way of moving. The keys are ids.
TRAVELERS = {
    "crawler": Kind("crawler", 8, 1, 1, 1),
    "jumper": Kind("jumper", 8, 1, 1, 1, jump=True),
    "flier": Kind("flier", 8, 1, 1, 1, fly=True),
    "non-climber": Kind("non-climber", 8, 1, 1, 1, climb=False),
}

FAIR = 0.1  # the most that seats may differ by, as a share of their mean
NEAREST = 3  # how many of a seat's nearest free places are averaged
ALWAYS_MEASURED = 4_000  # vertices
# Routing links the corners that lie near each other, so its time and memory follow the number of such pairs.
MAX_NEAR_PAIRS = 1_000_000  # of vertices that share a square of the grid
_SQUARE = 300
_CELLS = 48  # along the longer side of a chart


class TravelTurns(NamedTuple):
    """One seat's turns of travel. They are infinite where there is no way, or nothing to go to."""

    bases: float  # to its nearest free places, on average
    enemy: float  # to the nearest enemy artefact


class ReachChart(NamedTuple):
    """Who gets first to the middle of each cell of a grid over the table, and in how many turns."""

    seats: NDArray[np.intp]  # [column, row]
    turns: NDArray[np.float64]


@functools.lru_cache(maxsize=4)  # the editor asks in every frame
def measurable(map_: Map) -> bool:
    if map_.vertices <= ALWAYS_MEASURED:
        return True
    squares = Counter((x // _SQUARE, y // _SQUARE) for each in map_.obstacles for x, y in each.outline)
    return sum(math.comb(count, 2) for count in squares.values()) <= MAX_NEAR_PAIRS


def mobility_on(map_: Map, kind: Kind) -> Mobility:
    return Mobility.of(kind, map_.suggested.step, map_.sticky)


@functools.lru_cache(maxsize=64)
def routes_from(map_: Map, mobility: Mobility, point: Point) -> RouteFinder:
    terrain = terrain_for(map_, mobility.size)
    return RouteFinder(terrain, mobility, point, terrain.footing(*point).level, None)


def cost_to(map_: Map, mobility: Mobility, point: Point, site: Site) -> float:
    route = routes_from(map_, mobility, point).to_touch(site)
    return route.cost if route else math.inf


def _least_cost(mobility: Mobility, point: Point, site: Site) -> float:
    """No route that touches the site is cheaper."""
    return math.dist(point, (site.x, site.y)) - math.hypot(*site.size) - math.hypot(*mobility.size)


def travel_turns(map_: Map, kind: Kind) -> list[TravelTurns]:
    mobility, sites = mobility_on(map_, kind), sites_of(map_)

    def turns(point: Point, goals: list[Site], count: int) -> float:
        costs = [math.inf] * count
        for goal in sorted(goals, key=lambda goal: math.dist(point, (goal.x, goal.y))):
            if _least_cost(mobility, point, goal) < costs[-1]:  # far routes take long to find
                costs = sorted([*costs, cost_to(map_, mobility, point, goal)])[:count]
        nearest = [cost for cost in costs if cost < math.inf]
        return statistics.mean(nearest) / mobility.reach if nearest else math.inf

    free = [site for site in sites if site.owner is None]
    return [
        TravelTurns(
            turns(start.artefact, free, NEAREST),
            turns(start.artefact, [site for site in sites if site.is_artefact and site.owner != seat], 1),
        )
        for seat, start in enumerate(map_.starts)
    ]


def spread(figures: list[float]) -> float:
    """How much the seats differ, as a share of their mean."""
    if min(figures) == max(figures):
        return 0
    return math.inf if math.inf in figures else (max(figures) - min(figures)) / statistics.mean(figures)


def unfairness(seats: list[TravelTurns]) -> float:
    return max(spread([seat.bases for seat in seats]), spread([seat.enemy for seat in seats]))


def chart(map_: Map, kind: Kind) -> ReachChart:
    mobility, homes = mobility_on(map_, kind), [start.artefact for start in map_.starts]
    columns, rows = (max(2, round(_CELLS * side / max(map_.size))) for side in map_.size)
    seats, costs = np.zeros((columns, rows), np.intp), np.full((columns, rows), np.inf)
    for cell in np.ndindex(columns, rows):
        point = (cell[0] + 0.5) * map_.size[0] / columns, (cell[1] + 0.5) * map_.size[1] / rows
        for distance, seat in sorted((math.dist(home, point), seat) for seat, home in enumerate(homes)):
            if distance >= costs[cell]:
                break
            route = routes_from(map_, mobility, homes[seat]).to(*point)
            if route and route.cost < costs[cell]:
                seats[cell], costs[cell] = seat, route.cost
    return ReachChart(seats, costs / mobility.reach)
