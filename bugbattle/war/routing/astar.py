"""What straight legs cost, and the search that strings them together over the turning points."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.walk import LIP, Mobility
from bugbattle.war.model.state import Mode
from bugbattle.war.routing.contours import Contours, Flags, Floats, Indexes, Lines
from bugbattle.war.routing.time_slice import may_pause

START = -1
PER_LEG = 1e-3  # of two equal routes, the one with fewer legs wins


class Links(NamedTuple):
    """The legs between one spot and the turning points around it."""

    points: Indexes
    prices: Floats
    slippery: Flags


class Paths:
    """An A* search that keeps what it has settled, so that each question runs it only a little further.

    No answer depends on which questions came before: bots must repeat, whatever a process has cached.
    """

    def __init__(
        self, contours: Contours, mobility: Mobility, origins: Iterable[Links], *, inward: bool = False
    ) -> None:
        """The paths lead away from the origins, or else `inward` to them."""
        self._contours, self._gait, self._inward = contours, mobility, inward
        self.costs = np.full(len(contours.points), np.inf)
        self.before = np.full(len(contours.points), START, np.int32)
        for points, prices, _ in origins:
            self.costs[points] = np.minimum(self.costs[points], prices)
        self._open = self.costs.copy()  # infinite once a point is settled
        self._links = _priced_links(contours, mobility, inward)

    def cheapest(self, target: Vertex, tails: Links, to_beat: float) -> tuple[float, int]:
        """The best cost with one of these last legs, and where that leg starts; `START` if none beats it."""
        ahead = self._contours.distances(target)
        finishes = np.zeros(len(ahead), bool)
        finishes[tails.points] = True
        arrivals = self._onward(self.costs[tails.points], tails)
        best = arrivals.min(initial=to_beat)
        while (index := self._settle(self._open + ahead, below=best)) is not None:
            if finishes[index]:
                arrivals = self._onward(self.costs[tails.points], tails)
                best = arrivals.min(initial=best)
        return (float(best), int(tails.points[arrivals.argmin()])) if best < to_beat else (to_beat, START)

    def settle_within(self, cost: float) -> None:
        while self._settle(self._open, below=cost) is not None:
            pass

    def _settle(self, hopes: Floats, below: float) -> int | None:
        """Settle the most hopeful point, if it could still lead to a cost under `below`."""
        if not len(hopes) or hopes[index := int(hopes.argmin())] >= below:
            return None
        links = self._links.get(index) or self._price_links(index)
        self._open[index] = np.inf
        through, known = self._onward(self.costs[index], links), self.costs[links.points]
        # A tie goes to the lower index, not to whichever point happened to be settled first.
        cheaper = (through < known) | ((through == known) & (index < self.before[links.points]))
        others = links.points[cheaper]
        self.costs[others] = self._open[others] = through[cheaper]
        self.before[others] = index
        may_pause()
        return index

    def _price_links(self, index: int) -> Links:
        others, lines = self._contours.links(index)
        here, there = self._contours.levels[index], self._contours.levels[others]
        prices, _ = price(self._gait, lines, *((there, here) if self._inward else (here, there)))
        self._links[index] = Links(others, prices, lines.slippery)
        return self._links[index]

    def _onward(self, cost: Floats | float, links: Links) -> Floats:
        """The cost one leg on. Unstable ground that cannot be crossed this turn wastes the rest of it."""
        through, reach = cost + links.prices, self._gait.reach
        if self._inward or not links.slippery.any():  # going inward, where the turns end is not known
            return through
        return np.where(
            links.slippery & (through > reach + 1), np.maximum(cost, reach) + links.prices, through
        )


def modes_of(mobility: Mobility) -> tuple[Mode, Mode, Mode]:
    return "fly" if mobility.fly else "jump", "crawl", "fall"


def price(
    mobility: Mobility, lines: Lines, start: Floats | float, end: Floats | float, beyond: float = 0
) -> tuple[Floats, Floats]:
    """Each leg's cost in its cheapest mode, and that mode as an index into `modes_of`."""
    length, climb, step, peak, slippery = lines
    reach = mobility.reach + beyond
    # A leg may take several turns, but a wall, a jump and a stretch of unstable ground each need one.
    tallest = math.inf if mobility.sticky else mobility.reach - 1 if mobility.climb else LIP
    crawl = np.where((step <= tallest) & (~slippery | (length + climb <= reach)), length + climb, np.inf)
    # A fall ends the move, so it is charged a whole turn.
    fall = np.where((climb > LIP) & (climb == start - end) & ~slippery, length + mobility.reach, np.inf)
    air = np.full(len(length), np.inf)
    if mobility.jump or mobility.fly:
        ceiling = mobility.ceiling(modes_of(mobility)[0])
        # A longer leg lands on the way, so there must be nowhere that it could not stand or get out of.
        lands = (length <= reach) | ((step <= ceiling) & ~slippery)
        air = np.where((peak <= start + ceiling) & lands, length, np.inf)
    costs = np.array([air, crawl, fall])
    return costs.min(axis=0) + PER_LEG, costs.argmin(axis=0)


@functools.lru_cache(maxsize=64)
def _priced_links(contours: Contours, mobility: Mobility, inward: bool) -> dict[int, Links]:
    """Each turning point's neighbors and their prices, filled in by all searches with this gait."""
    return {}
