"""The cheapest ways from where one bug is to anywhere: round things, over them, and through the air."""

import functools
import math
from typing import NamedTuple

import numpy as np

from bugbattle.war.contours import LINK, Flags, Floats, Indexes, Lines, contours_for
from bugbattle.war.ground import Vertex
from bugbattle.war.model import Bug, Leg, Mode
from bugbattle.war.terrain import Terrain
from bugbattle.war.touch import GAP, LEVEL_GAP, Card
from bugbattle.war.walk import GRIP, LIP, Gait

_START = -1
_NEARNESS = 3  # millimeters of route that are worth one nearer to a point out of reach
_PER_LEG = 1e-3  # of two equal routes, the one with fewer legs wins


class Route(NamedTuple):
    legs: tuple[Leg, ...]
    cost: float  # over as many turns as it takes


class Area(NamedTuple):
    """A grid of how much reach is left on getting to each point: below zero, the bug does not get there."""

    left: Floats  # [column, row], exact only within a cell of zero
    corner: Vertex
    cell: float


class Routes:
    """Dijkstra's search over the turning points, run only as far as the questions so far have needed."""

    def __init__(
        self, terrain: Terrain, gait: Gait, start: tuple[int, int], level: int, foot: int | None
    ) -> None:
        self._terrain, self._gait = terrain, gait
        self._start, self._level, self._foot = start, level, foot
        self._contours = contours = contours_for(terrain)
        self._costs = np.full(len(contours.points), np.inf)
        self._before = np.full(len(contours.points), _START)
        near = contours.near(start, max(LINK, gait.reach))
        self._costs[near] = self._from_start(contours.points[near], contours.levels[near])[0]
        self._open = self._costs.copy()  # infinite once a point is settled
        self._links = _priced_links(terrain, gait)
        self._found: dict[tuple[int, int], Route | None] = {}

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
        while self._settle(below=math.inf) is not None:
            pass
        points, legs = self._contours.points, tuple[Leg, ...]()
        scores = self._costs + _NEARNESS * np.hypot(*(points - (x, y)).T)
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
        levels, unstable = contours.footings(points[todo])
        todo, levels = todo[~unstable], levels[~unstable]
        left[todo] = np.maximum(reach - self._from_start(points[todo], levels, cell)[0], -cell)
        while self._settle(below=reach) is not None:
            pass
        reached = np.flatnonzero(self._costs < reach)
        for index in reached[np.argsort(self._costs[reached])]:
            unsure = left[todo] < cell
            todo, levels = todo[unsure], levels[unsure]
            (x, y), spare = contours.points[index], reach - self._costs[index]
            near = spare - np.hypot(*(points[todo] - (x, y)).T) > left[todo] + 1
            if near.any():
                lines = contours.lines((x, y), points[todo[near]])
                cost, _ = _price(self._gait, lines, contours.levels[index], levels[near])
                left[todo[near]] = np.maximum(left[todo[near]], spare - cost)
        return Area(left.reshape(len(ticks), -1), (points[0, 0], points[0, 1]), cell)

    def _search(self, target: tuple[int, int]) -> Route | None:
        contours, level = self._contours, self._terrain.footing(*target).level
        direct = self._from_start(np.array([target], float), np.array([level], float))[0][0]
        best, last = float(direct), _START
        if best > math.dist(self._start, target) + 2 * _PER_LEG:
            near = contours.near(target, LINK)
            lines = contours.lines(target, contours.points[near])
            tails, _ = _price(self._gait, lines, contours.levels[near], level)

            def arrivals() -> Floats:
                return self._onward(self._costs[near], tails, lines.slippery)

            best, finishers = float(arrivals().min(initial=best)), set(near.tolist())
            while (index := self._settle(below=best)) is not None:
                if index in finishers:
                    best = float(arrivals().min(initial=best))
            if best < direct:
                last = int(near[arrivals().argmin()])
        if math.isinf(best):
            return None
        legs = [self._leg(last, target, level)]
        while last != _START:
            x, y = contours.points[last]
            legs.append(self._leg(int(self._before[last]), (int(x), int(y)), contours.levels[last]))
            last = int(self._before[last])
        return Route(tuple(reversed(legs)), best)

    def _settle(self, below: float) -> int | None:
        """Settle the next turning point, if it costs less than `below`."""
        if not len(self._open) or self._open[index := int(self._open.argmin())] >= below:
            return None
        self._open[index] = np.inf
        if index not in self._links:
            others, lines = self._contours.links(index)
            levels = self._contours.levels
            prices, _ = _price(self._gait, lines, levels[index], levels[others])
            self._links[index] = others, prices, lines.slippery
        others, prices, slippery = self._links[index]
        through = self._onward(self._costs[index], prices, slippery)
        cheaper = through < self._costs[others]
        others = others[cheaper]
        self._costs[others] = self._open[others] = through[cheaper]
        self._before[others] = index
        return index

    def _onward(self, cost: Floats | float, prices: Floats, slippery: Flags) -> Floats:
        """The cost after one more leg. Waiting to cross unstable ground wastes the rest of this turn."""
        reach = self._gait.reach
        waits = slippery & (cost + prices > reach + 1)
        return np.where(waits, np.maximum(cost, reach), cost) + prices

    def _leg(self, origin: int, to: tuple[int, int], level: float) -> Leg:
        ends, levels = np.array([to], float), np.array([level], float)
        if origin == _START:
            _, modes = self._from_start(ends, levels)
        else:
            x, y = self._contours.points[origin]
            _, modes = _price(
                self._gait, self._contours.lines((x, y), ends), self._contours.levels[origin], levels
            )
        return Leg(_modes(self._gait)[int(modes[0])], *to)

    def _from_start(self, ends: Floats, levels: Floats, beyond: float = 0) -> tuple[Floats, Floats]:
        lines = self._contours.lines(self._start, ends)
        if self._foot is not None:
            heading = (ends - self._start) / np.maximum(lines.length, GRIP)[:, None]
            upward = self._contours.lines(self._start, self._start + heading * GRIP).peak > self._level
            lines = lines._replace(climb=lines.climb + np.where(upward, -1, 1) * (self._level - self._foot))
        return _price(self._gait, lines, self._level, levels, beyond)


def _modes(gait: Gait) -> tuple[Mode, Mode, Mode]:
    return "fly" if gait.fly else "jump", "crawl", "fall"


def _price(
    gait: Gait, lines: Lines, start: Floats | float, end: Floats | float, beyond: float = 0
) -> tuple[Floats, Floats]:
    """Each leg's cost in its cheapest mode, and that mode as an index into `_modes`."""
    length, climb, step, peak, slippery = lines
    reach = gait.reach + beyond
    # A leg may take several turns, but a wall, a jump and a stretch of unstable ground each need one.
    tallest = math.inf if gait.sticky else gait.reach - 1 if gait.climb else LIP
    crawl = np.where((step <= tallest) & (~slippery | (length + climb <= reach)), length + climb, np.inf)
    # A fall ends the move, so it is charged a whole turn.
    fall = np.where((climb > LIP) & (climb == start - end) & ~slippery, length + gait.reach, np.inf)
    air = np.full(len(length), np.inf)
    if gait.jump or gait.fly:
        ceiling = gait.ceiling(_modes(gait)[0])
        # A longer leg lands on the way, so there must be nowhere that it could not stand or get out of.
        lands = (length <= reach) | ((step <= ceiling) & ~slippery)
        air = np.where((peak <= start + ceiling) & lands, length, np.inf)
    costs = np.array([air, crawl, fall])
    return costs.min(axis=0) + _PER_LEG, costs.argmin(axis=0)


@functools.lru_cache(maxsize=64)
def _priced_links(terrain: Terrain, gait: Gait) -> dict[int, tuple[Indexes, Floats, Flags]]:
    """Each turning point's neighbors and their prices, filled in by all searches with this gait."""
    return {}


@functools.lru_cache(maxsize=256)
def _routes(terrain: Terrain, gait: Gait, start: tuple[int, int], level: int, foot: int | None) -> Routes:
    return Routes(terrain, gait, start, level, foot)


def routes_for(terrain: Terrain, gait: Gait, bug: Bug) -> Routes:
    """Cards never block each other, so a bug's routes hold for as long as it stays where it is."""
    return _routes(terrain, gait, (bug.x, bug.y), bug.level, bug.foot)
