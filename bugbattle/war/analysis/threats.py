"""Where enemies can strike, which of them can reach a site, and how likely they are to take it."""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from bugbattle.war.analysis.steering import routes
from bugbattle.war.geometry.contact import FURTHEST, GAP, LEVEL_GAP, Card
from bugbattle.war.geometry.outlines import area_of
from bugbattle.war.model.maps import SITE, Map
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.routing.contours import contours_for
from bugbattle.war.routing.routes import Area
from bugbattle.war.rules.rules import WarRules


def may_reach(rules: WarRules, bug: Bug, card: Card, turns: int = 1) -> bool:
    """False if the card is too far away even in a straight line. This saves a route search."""
    dx, dy = (max(abs(gap) - FURTHEST, 0) for gap in (bug.x - card.x, bug.y - card.y))
    return math.hypot(dx, dy) <= turns * rules.mobilities[bug.kind].reach


def raiders(rules: WarRules, battle: Battle, site: Site, turns: int = 1) -> list[Bug]:
    """The enemies of a site's owner that can touch it within so many moves."""
    return [bug for bug in battle.enemies(site.owner) if _can_touch(rules, bug, site, turns)]


def _can_touch(rules: WarRules, bug: Bug, site: Site, turns: int = 1) -> bool:
    route = routes(rules, bug).to_touch(site) if may_reach(rules, bug, site, turns) else None
    return route is not None and route.cost <= turns * rules.mobilities[bug.kind].reach + 1


class DangerZone:
    """The centers at which a card could be touched next turn.

    It errs on the side of danger: it allows for the largest card, and for any ground that is not too high.
    """

    def __init__(self, rules: WarRules, battle: Battle) -> None:
        self._rules, self._battle = rules, battle
        self._largest = np.max([SITE, *(kind.size for kind in rules.kinds)], axis=0)
        cell = max(6, max(rules.setup.map.size) // 300)
        self.area = Area(np.full([side // cell + 2 for side in rules.setup.map.size], -1.0), (0, 0), cell)
        self._touched = np.zeros(self.area.left.shape, bool)  # by the bug that is being added
        self._ground = _ground_levels(rules.setup.map, self._touched.shape, cell)

    def add(self, bug: Bug) -> None:
        cell = int(self.area.cell)
        reach = routes(self._rules, bug).area(cell)
        self._touched[:] = False
        corner = np.round(np.divide(reach.corner, cell)).astype(int)
        self._spread(np.argwhere(reach.left >= 0) + corner, bug.size)
        self._spread(np.array([[bug.x // cell, bug.y // cell]]), bug.size)
        for area in self._unstable_ground(bug):  # a fall or a climb may begin where no bug can stop
            left, top, right, bottom = (int(edge // cell) for edge in area.bounds)
            cells = np.mgrid[left : right + 2, top : bottom + 2].reshape(2, -1).T
            self._spread(cells[shapely.intersects_xy(area.buffer(cell), cells * cell)], bug.size)
        for site in self._battle.sites:  # a guard touches whatever touches its site
            if self._battle.allied(site.owner, bug.owner) and _can_touch(self._rules, bug, site):
                self._spread(np.array([[site.x // cell, site.y // cell]]), SITE)
        # A site between two bugs adds a second difference of level.
        self.area.left[self._touched & (self._ground <= self._highest(bug, reach) + 2 * LEVEL_GAP)] = 1

    def _highest(self, bug: Bug, reach: Area) -> float:
        """No move takes the bug above this level."""
        mobility, terrain = self._rules.mobilities[bug.kind], self._rules.terrain(bug.kind)
        if mobility.climb and not (mobility.jump or mobility.fly):
            return bug.level + mobility.reach
        points = np.argwhere(reach.left > -reach.cell) * reach.cell + reach.corner
        ground = float(contours_for(terrain).footings(points)[0].max(initial=bug.level))
        return ground + (mobility.reach if mobility.sticky else 0)

    def _unstable_ground(self, bug: Bug) -> Iterator[BaseGeometry]:
        """The centers at which the bug might pass over an unstable obstacle."""
        mobility, center = self._rules.mobilities[bug.kind], shapely.Point(bug.x, bug.y)
        for obstacle in (each for each in self._rules.setup.map.obstacles if each.unstable):
            climb = abs(obstacle.height - bug.level)
            left = mobility.reach - (0 if mobility.jump or mobility.fly else climb)
            if left > 0 and center.distance(area_of(obstacle)) < left + max(bug.size):
                area = area_of(obstacle).buffer(math.hypot(*bug.size) / 2) & center.buffer(left)
                if not area.is_empty:
                    yield area

    def _spread(self, cells: NDArray[np.intp], size: tuple[int, int]) -> None:
        """Mark all that a card of this size touches from these cells, and a cell more for rounding."""
        across, down = (np.ceil(((self._largest + size) / 2 + GAP) / self.area.cell) + 1).astype(int)
        for x in np.unique(cells[:, 0]):
            ys = cells[cells[:, 0] == x, 1]
            for run in np.split(ys, np.flatnonzero(np.diff(ys) > 1) + 1):
                rows = slice(max(run[0] - down, 0), run[-1] + down + 1)
                self._touched[max(x - across, 0) : x + across + 1, rows] = True


@functools.lru_cache(maxsize=2)
def _ground_levels(map_: Map, shape: tuple[int, ...], cell: int) -> NDArray[np.float64]:
    """The level at each point of a grid. A card that is centered there stands at least as high."""
    levels = np.zeros(shape)
    for obstacle in map_.obstacles:
        left, top, right, bottom = (max(0, int(edge // cell)) for edge in area_of(obstacle).bounds)
        window = levels[left : right + 1, top : bottom + 1]
        xs, ys = np.indices(window.shape)
        window[shapely.contains_xy(area_of(obstacle), (xs + left) * cell, (ys + top) * cell)] = (
            obstacle.height
        )
    return levels


def chance_to_fall(
    kinds: Sequence[Kind], dice: int, guards: Iterable[Bug], attackers: Sequence[Bug]
) -> float:
    """The chance that some player throws enough to kill every guard."""
    defence, safe = sum(kinds[guard.kind].defence for guard in guards), 1.0
    for seat in sorted({bug.owner for bug in attackers}):
        attacks = sorted((kinds[bug.kind].attack for bug in attackers if bug.owner == seat), reverse=True)
        needed = next((n for n in range(1, len(attacks) + 1) if sum(attacks[:n]) >= defence), dice + 1)
        safe *= sum(math.comb(dice, thrown) for thrown in range(needed)) / 2**dice
    return 1 - safe
