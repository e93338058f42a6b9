"""The cheapest routes from one bug's position: round obstacles, over them, or through the air."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.contact import GAP, LEVEL_GAP, Card
from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.geometry.walk import CLING_GAP, Mobility
from bugbattle.war.model.state import Bug, Leg
from bugbattle.war.routing.astar import LEG_PENALTY, START, LegCosts, PathSearch, leg_costs, modes_of
from bugbattle.war.routing.contours import BATCH, MAX_LINK, Floats, contours_for
from bugbattle.war.routing.time_slice import may_pause

_DETOUR_RATE = 3  # millimeters of route that are worth ending one millimeter nearer to an unreachable point


class Route(NamedTuple):
    legs: tuple[Leg, ...]
    cost: float  # over as many turns as it takes


class Area(NamedTuple):
    """A grid of how much reach is left on getting to each point: below zero, the bug does not get there."""

    left: Floats  # [column, row], exact only within a cell of zero
    corner: Vertex
    cell: float


class RouteFinder:
    """Routes from one spot, each computed when it is first asked for, and then cached."""

    def __init__(
        self, terrain: Terrain, mobility: Mobility, start: tuple[int, int], level: int, foot: int | None
    ) -> None:
        self._terrain, self._mobility = terrain, mobility
        self._start, self._level, self._foot = start, level, foot
        self._contours = contours = contours_for(terrain)
        near = contours.near(start, max(MAX_LINK, mobility.reach))
        costs, _ = self._from_start(contours.points[near], contours.levels[near])
        self.first_legs = LegCosts(near, costs, np.zeros(len(near), bool))
        self._paths = PathSearch(contours, mobility, [self.first_legs])
        self._cache: dict[tuple[int, int], Route | None] = {}
        self._area_jobs: dict[float, Iterator[Area | None]] = {}

    def to(self, x: float, y: float) -> Route | None:
        """The cheapest route to the nearest point on the table, if there is any route."""
        (width, height), (whole_x, whole_y) = self._mobility.size, self._terrain.map.size
        half_x, half_y = (width + 1) // 2, (height + 1) // 2
        target = min(max(round(x), half_x), whole_x - half_x), min(max(round(y), half_y), whole_y - half_y)
        if target not in self._cache:
            if len(self._cache) > 500:  # the mouse pointer asks about every pixel that it crosses
                self._cache.clear()
            self._cache[target] = self._search(target)
        return self._cache[target]

    def toward(self, x: float, y: float) -> Route:
        """For a point that no route leads to: as near to it as the bug can get, and then straight at it."""
        self._paths.settle_within(math.inf)
        points, legs = self._contours.points, tuple[Leg, ...]()
        scores = self._paths.costs + _DETOUR_RATE * np.hypot(*(points - (x, y)).T)
        if scores.min(initial=math.inf) < _DETOUR_RATE * math.dist(self._start, (x, y)):
            legs = (self.to(*points[scores.argmin()]) or Route((), 0)).legs
        return Route((*legs, Leg("crawl", round(x), round(y))), math.inf)

    def to_touch(self, card: Card) -> Route | None:
        """The cheapest route that ends touching a card."""
        reach_x, reach_y = (
            (own + its) // 2 + GAP for own, its in zip(self._mobility.size, card.size, strict=True)
        )
        xs, ys = (card.x - reach_x, card.x, card.x + reach_x), (card.y - reach_y, card.y, card.y + reach_y)
        nearest = min(max(self._start[0], xs[0]), xs[2]), min(max(self._start[1], ys[0]), ys[2])
        best: Route | None = None
        for spot in sorted(
            {nearest, *((x, y) for x in xs for y in ys)}, key=lambda p: (math.dist(p, self._start), p)
        ):
            if best and best.cost <= math.dist(spot, self._start) + 1:
                break
            level = self._terrain.stands(*spot)
            if level is None or abs(level - card.level) > LEVEL_GAP:
                continue
            route = self.to(*spot)
            if route and (best is None or route.cost < best.cost):
                best = route
            if best and best.cost > 2 * self._mobility.reach:
                break  # from so far away, it hardly matters which side is nearest
        return best

    def area(self, cell: float) -> Area:
        """Where the bug can get to this turn."""
        self._paths.settle_within(self._mobility.reach)
        steps = self._area_jobs.setdefault(cell, self._area_steps(cell))
        while (area := next(steps)) is None:
            may_pause()
        del self._area_jobs[cell]
        return area

    def _area_steps(self, cell: float) -> Iterator[Area | None]:
        """Computes the area in short steps, so that it can be paused. Only the last step yields it."""
        contours, reach = self._contours, self._mobility.reach
        radius = math.ceil(reach / cell) + 2
        ticks = np.arange(-radius, radius + 1) * cell
        # All areas share one grid, so that they can be joined. The offset keeps it off contour lines.
        middle = np.round(np.array(self._start) / cell) * cell + 1e-3
        columns, rows = (
            ticks[(ticks + at > -2 * cell) & (ticks + at < side + 2 * cell)]
            for at, side in zip(middle, self._terrain.map.size, strict=True)
        )
        points = np.stack(np.meshgrid(columns, rows, indexing="ij"), axis=-1).reshape(-1, 2) + middle
        left = np.full(len(points), -float(cell))
        todo = np.flatnonzero(
            contours.on_table(points) & (np.hypot(*(points - self._start).T) < reach + cell)
        )
        levels = np.full(len(points), np.nan)
        for batch in np.array_split(todo, len(todo) // BATCH + 1):
            under, unstable = contours.footings(points[batch])
            stable = batch[~unstable]
            levels[stable] = under[~unstable]
            left[stable] = np.maximum(
                reach - self._from_start(points[stable], levels[stable], cell)[0], -cell
            )
            yield None
        todo, costs, (xs, ys) = todo[~np.isnan(levels[todo])], self._paths.costs, points.T
        reached = np.flatnonzero(costs < reach)
        for index in reached[np.argsort(costs[reached], kind="stable")]:
            todo = todo[left[todo] < cell]
            (x, y), spare = contours.points[index], reach - costs[index]
            near = todo[spare - np.sqrt((xs[todo] - x) ** 2 + (ys[todo] - y) ** 2) > left[todo] + 1]
            if len(near):
                profiles = contours.profiles((x, y), points[near])
                cost, _ = leg_costs(self._mobility, profiles, contours.levels[index], levels[near])
                left[near] = np.maximum(left[near], spare - cost)
            yield None
        yield Area(left.reshape(len(columns), -1), (points[0, 0], points[0, 1]), cell)

    def straight(self, target: tuple[int, int], level: int) -> float:
        """The cost of going there in one leg."""
        return float(self._from_start(np.array([target], float), np.array([level], float))[0][0])

    def _search(self, target: tuple[int, int]) -> Route | None:
        contours, level = self._contours, self._terrain.footing(*target).level
        best, last = self.straight(target, level), START
        if best > math.dist(self._start, target) + 2 * LEG_PENALTY:
            near, profiles = contours.around(target)
            last_legs, _ = leg_costs(self._mobility, profiles, contours.levels[near], level)
            best, last = self._paths.cheapest(target, LegCosts(near, last_legs, profiles.unstable), best)
        if math.isinf(best):
            return None
        legs = [self._leg(last, target, level)]
        while last != START:
            x, y = contours.points[last]
            legs.append(self._leg(int(self._paths.previous[last]), (int(x), int(y)), contours.levels[last]))
            last = int(self._paths.previous[last])
        return Route(tuple(reversed(legs)), best)

    def _leg(self, origin: int, to: tuple[int, int], level: float) -> Leg:
        ends, levels = np.array([to], float), np.array([level], float)
        if origin == START:
            costs, modes = self._from_start(ends, levels)
        else:
            x, y = self._contours.points[origin]
            costs, modes = leg_costs(
                self._mobility, self._contours.profiles((x, y), ends), self._contours.levels[origin], levels
            )
        # A last leg was searched from its end. If it grazes a corner, it may be blocked this way only.
        return Leg(modes_of(self._mobility)[int(modes[0])] if costs[0] < math.inf else "crawl", *to)

    def _from_start(self, ends: Floats, levels: Floats, beyond: float = 0) -> tuple[Floats, Floats]:
        profiles = self._contours.profiles(self._start, ends)
        if self._foot is not None:
            heading = (ends - self._start) / np.maximum(profiles.length, CLING_GAP)[:, None]
            ahead = self._contours.profiles(self._start, self._start + heading * CLING_GAP)
            # A clinging bug has already climbed part of its wall. To go any other way, it climbs down first.
            extra = np.where(ahead.peak > self._level, -1, 1) * (self._level - self._foot)
            profiles = profiles._replace(climb=profiles.climb + extra)
        return leg_costs(self._mobility, profiles, self._level, levels, beyond)


@functools.lru_cache(maxsize=256)
def _routes(
    terrain: Terrain, mobility: Mobility, start: tuple[int, int], level: int, foot: int | None
) -> RouteFinder:
    return RouteFinder(terrain, mobility, start, level, foot)


def routes_for(terrain: Terrain, mobility: Mobility, bug: Bug) -> RouteFinder:
    """Cards never block each other, so a bug's routes stay valid for as long as it stays where it is."""
    return _routes(terrain, mobility, (bug.x, bug.y), bug.level, bug.foot)
