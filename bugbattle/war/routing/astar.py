"""A* over the graph of turning points, and the cost of the straight legs that are its edges."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.walk import LIP, Mobility
from bugbattle.war.model.state import Mode
from bugbattle.war.routing.contours import Contours, Flags, Floats, Indexes, LegProfiles
from bugbattle.war.routing.time_slice import may_pause

START = -1  # in place of a turning point's index: the search's origin
LEG_PENALTY = 1e-3  # of two equal routes, the one with fewer legs wins


class LegCosts(NamedTuple):
    """The legs between one spot and the turning points around it, with their costs."""

    points: Indexes
    costs: Floats
    unstable: Flags


class PathSearch:
    """A resumable A* search: settled points stay settled, so each new target needs only a little more work.

    No answer depends on earlier queries. Bots must be deterministic, whatever a process has cached.
    """

    def __init__(
        self, contours: Contours, mobility: Mobility, origins: Iterable[LegCosts], *, inward: bool = False
    ) -> None:
        """The paths lead away from the origins, or else `inward` to them."""
        self._contours, self._mobility, self._inward = contours, mobility, inward
        self.costs = np.full(len(contours.points), np.inf)
        # For each point, its neighbor on the side of the origins.
        self.previous = np.full(len(contours.points), START, np.int32)
        for points, costs, _ in origins:
            self.costs[points] = np.minimum(self.costs[points], costs)
        self._open = self.costs.copy()  # infinite once a point is settled
        self._links = _link_costs(contours, mobility, inward)

    def cheapest(self, target: Vertex, last_legs: LegCosts, to_beat: float) -> tuple[float, int]:
        """The lowest cost of reaching `target` by one of `last_legs`, and the point where that leg starts.

        If no such path costs less than `to_beat`, the answer is `(to_beat, START)`.
        """
        heuristic = self._contours.distances(target)
        finishes = np.zeros(len(heuristic), bool)
        finishes[last_legs.points] = True
        arrivals = self._extended(self.costs[last_legs.points], last_legs)
        best = arrivals.min(initial=to_beat)
        while (index := self._settle(self._open + heuristic, below=best)) is not None:
            if finishes[index]:
                arrivals = self._extended(self.costs[last_legs.points], last_legs)
                best = arrivals.min(initial=best)
        return (float(best), int(last_legs.points[arrivals.argmin()])) if best < to_beat else (to_beat, START)

    def settle_within(self, cost: float) -> None:
        """Settle every point that costs less than this: Dijkstra's algorithm, as there is no target."""
        while self._settle(self._open, below=cost) is not None:
            pass

    def _settle(self, priorities: Floats, below: float) -> int | None:
        """Settle the open point with the lowest priority value, if that is under `below`."""
        if not len(priorities) or priorities[index := int(priorities.argmin())] >= below:
            return None
        links = self._links.get(index) or self._cost_links(index)
        self._open[index] = np.inf
        through, known = self._extended(self.costs[index], links), self.costs[links.points]
        # A tie goes to the lower index, not to whichever point happened to be settled first.
        cheaper = (through < known) | ((through == known) & (index < self.previous[links.points]))
        others = links.points[cheaper]
        self.costs[others] = self._open[others] = through[cheaper]
        self.previous[others] = index
        may_pause()
        return index

    def _cost_links(self, index: int) -> LegCosts:
        others, profiles = self._contours.links(index)
        here, there = self._contours.levels[index], self._contours.levels[others]
        costs, _ = leg_costs(self._mobility, profiles, *((there, here) if self._inward else (here, there)))
        self._links[index] = LegCosts(others, costs, profiles.unstable)
        return self._links[index]

    def _extended(self, cost: Floats | float, links: LegCosts) -> Floats:
        """The cost after one more leg. Unstable ground too far to cross this turn wastes the turn's rest."""
        through, reach = cost + links.costs, self._mobility.reach
        if self._inward or not links.unstable.any():  # an inward search cannot know where a turn ends
            return through
        return np.where(
            links.unstable & (through > reach + 1), np.maximum(cost, reach) + links.costs, through
        )


def modes_of(mobility: Mobility) -> tuple[Mode, Mode, Mode]:
    return "fly" if mobility.fly else "jump", "crawl", "fall"


def leg_costs(
    mobility: Mobility, profiles: LegProfiles, start: Floats | float, end: Floats | float, beyond: float = 0
) -> tuple[Floats, Floats]:
    """Each leg's cost in its cheapest mode, and that mode as an index into `modes_of`.

    `start` and `end` are the levels at the legs' ends. `beyond` is added to the bug's reach.
    """
    length, climb, step, peak, unstable = profiles
    reach = mobility.reach + beyond
    # A leg may take several turns, but a wall, a jump or unstable ground must be passed within one.
    tallest = math.inf if mobility.sticky else mobility.reach - 1 if mobility.climb else LIP
    crawl = np.where((step <= tallest) & (~unstable | (length + climb <= reach)), length + climb, np.inf)
    # A fall ends the move, so it is charged a whole turn.
    fall = np.where((climb > LIP) & (climb == start - end) & ~unstable, length + mobility.reach, np.inf)
    air = np.full(len(length), np.inf)
    if mobility.jump or mobility.fly:
        ceiling = mobility.ceiling(modes_of(mobility)[0])
        # On a leg beyond its reach the bug lands midway, so all of the ground must be stable and escapable.
        lands = (length <= reach) | ((step <= ceiling) & ~unstable)
        air = np.where((peak <= start + ceiling) & lands, length, np.inf)
    costs = np.array([air, crawl, fall])
    return costs.min(axis=0) + LEG_PENALTY, costs.argmin(axis=0)


@functools.lru_cache(maxsize=64)
def _link_costs(contours: Contours, mobility: Mobility, inward: bool) -> dict[int, LegCosts]:
    """Each turning point's links and their costs: a cache shared by all searches with this mobility."""
    return {}
