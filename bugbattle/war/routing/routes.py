"""The cheapest ways from where one bug is to anywhere: round things, over them, and through the air."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.contact import GAP, LEVEL_GAP, Card
from bugbattle.war.geometry.terrain import Terrain
from bugbattle.war.geometry.walk import GRIP, Mobility
from bugbattle.war.model.state import Bug, Leg
from bugbattle.war.routing.astar import PER_LEG, START, Links, Paths, modes_of, price
from bugbattle.war.routing.contours import LINK, Floats, contours_for
from bugbattle.war.routing.time_slice import may_pause

_BATCH = 700  # points of an area that are looked at in one step
_NEARNESS = 3  # millimeters of route that are worth one nearer to a point out of reach


class Route(NamedTuple):
    legs: tuple[Leg, ...]
    cost: float  # over as many turns as it takes


class Area(NamedTuple):
    """A grid of how much reach is left on getting to each point: below zero, the bug does not get there."""

    left: Floats  # [column, row], exact only within a cell of zero
    corner: Vertex
    cell: float


class Routes:
    """Each answer is worked out when it is first asked for."""

    def __init__(
        self, terrain: Terrain, mobility: Mobility, start: tuple[int, int], level: int, foot: int | None
    ) -> None:
        self._terrain, self._gait = terrain, mobility
        self._start, self._level, self._foot = start, level, foot
        self._contours = contours = contours_for(terrain)
        near = contours.near(start, max(LINK, mobility.reach))
        prices, _ = self._from_start(contours.points[near], contours.levels[near])
        self.first_legs = Links(near, prices, np.zeros(len(near), bool))
        self._paths = Paths(contours, mobility, [self.first_legs])
        self._found: dict[tuple[int, int], Route | None] = {}
        self._charting: dict[float, Iterator[Area | None]] = {}

    def to(self, x: float, y: float) -> Route | None:
        """The cheapest route to the nearest point on the table, if there is any route."""
        (width, height), (whole_x, whole_y) = self._gait.size, self._terrain.map.size
        half_x, half_y = (width + 1) // 2, (height + 1) // 2
        target = min(max(round(x), half_x), whole_x - half_x), min(max(round(y), half_y), whole_y - half_y)
        if target not in self._found:
            if len(self._found) > 500:  # a pointer asks about every pixel that it crosses
                self._found.clear()
            self._found[target] = self._search(target)
        return self._found[target]

    def toward(self, x: float, y: float) -> Route:
        """For a point that no route leads to: as near to it as the bug can get, and then straight at it."""
        self._paths.settle_within(math.inf)
        points, legs = self._contours.points, tuple[Leg, ...]()
        scores = self._paths.costs + _NEARNESS * np.hypot(*(points - (x, y)).T)
        if scores.min(initial=math.inf) < _NEARNESS * math.dist(self._start, (x, y)):
            legs = (self.to(*points[scores.argmin()]) or Route((), 0)).legs
        return Route((*legs, Leg("crawl", round(x), round(y))), math.inf)

    def to_touch(self, card: Card) -> Route | None:
        """The cheapest route that ends touching a card."""
        reach_x, reach_y = (
            (own + its) // 2 + GAP for own, its in zip(self._gait.size, card.size, strict=True)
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
            if best and best.cost > 2 * self._gait.reach:  # from so far, the side hardly matters yet
                break
        return best

    def area(self, cell: float) -> Area:
        """Where the bug can get to this turn."""
        self._paths.settle_within(self._gait.reach)
        steps = self._charting.setdefault(cell, self._chart(cell))
        while (area := next(steps)) is None:
            may_pause()
        del self._charting[cell]
        return area

    def _chart(self, cell: float) -> Iterator[Area | None]:
        """Short steps of work, the last of which gives the area."""
        contours, reach = self._contours, self._gait.reach
        radius = math.ceil(reach / cell) + 2
        ticks = np.arange(-radius, radius + 1) * cell
        # All areas share one grid, so that they can be joined. It is off the whole numbers, where lines meet.
        middle = np.round(np.array(self._start) / cell) * cell + 1e-3
        points = np.stack(np.meshgrid(ticks, ticks, indexing="ij"), axis=-1).reshape(-1, 2) + middle
        left = np.full(len(points), -float(cell))
        todo = np.flatnonzero(
            contours.on_table(points) & (np.hypot(*(points - self._start).T) < reach + cell)
        )
        levels = np.full(len(points), np.nan)
        for batch in np.array_split(todo, len(todo) // _BATCH + 1):
            under, unstable = contours.footings(points[batch])
            firm = batch[~unstable]
            levels[firm] = under[~unstable]
            left[firm] = np.maximum(reach - self._from_start(points[firm], levels[firm], cell)[0], -cell)
            yield None
        todo, costs, (xs, ys) = todo[~np.isnan(levels[todo])], self._paths.costs, points.T
        reached = np.flatnonzero(costs < reach)
        for index in reached[np.argsort(costs[reached], kind="stable")]:
            todo = todo[left[todo] < cell]
            (x, y), spare = contours.points[index], reach - costs[index]
            near = todo[spare - np.sqrt((xs[todo] - x) ** 2 + (ys[todo] - y) ** 2) > left[todo] + 1]
            if len(near):
                lines = contours.lines((x, y), points[near])
                cost, _ = price(self._gait, lines, contours.levels[index], levels[near])
                left[near] = np.maximum(left[near], spare - cost)
            yield None
        yield Area(left.reshape(len(ticks), -1), (points[0, 0], points[0, 1]), cell)

    def straight(self, target: tuple[int, int], level: int) -> float:
        """The cost of going there in one leg."""
        return float(self._from_start(np.array([target], float), np.array([level], float))[0][0])

    def _search(self, target: tuple[int, int]) -> Route | None:
        contours, level = self._contours, self._terrain.footing(*target).level
        best, last = self.straight(target, level), START
        if best > math.dist(self._start, target) + 2 * PER_LEG:
            near, lines = contours.around(target)
            tails, _ = price(self._gait, lines, contours.levels[near], level)
            best, last = self._paths.cheapest(target, Links(near, tails, lines.slippery), best)
        if math.isinf(best):
            return None
        legs = [self._leg(last, target, level)]
        while last != START:
            x, y = contours.points[last]
            legs.append(self._leg(int(self._paths.before[last]), (int(x), int(y)), contours.levels[last]))
            last = int(self._paths.before[last])
        return Route(tuple(reversed(legs)), best)

    def _leg(self, origin: int, to: tuple[int, int], level: float) -> Leg:
        ends, levels = np.array([to], float), np.array([level], float)
        if origin == START:
            _, modes = self._from_start(ends, levels)
        else:
            x, y = self._contours.points[origin]
            _, modes = price(
                self._gait, self._contours.lines((x, y), ends), self._contours.levels[origin], levels
            )
        return Leg(modes_of(self._gait)[int(modes[0])], *to)

    def _from_start(self, ends: Floats, levels: Floats, beyond: float = 0) -> tuple[Floats, Floats]:
        lines = self._contours.lines(self._start, ends)
        if self._foot is not None:
            heading = (ends - self._start) / np.maximum(lines.length, GRIP)[:, None]
            upward = self._contours.lines(self._start, self._start + heading * GRIP).peak > self._level
            lines = lines._replace(climb=lines.climb + np.where(upward, -1, 1) * (self._level - self._foot))
        return price(self._gait, lines, self._level, levels, beyond)


@functools.lru_cache(maxsize=256)
def _routes(
    terrain: Terrain, mobility: Mobility, start: tuple[int, int], level: int, foot: int | None
) -> Routes:
    return Routes(terrain, mobility, start, level, foot)


def routes_for(terrain: Terrain, mobility: Mobility, bug: Bug) -> Routes:
    """Cards never block each other, so a bug's routes hold for as long as it stays where it is."""
    return _routes(terrain, mobility, (bug.x, bug.y), bug.level, bug.foot)
