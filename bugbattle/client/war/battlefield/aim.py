"""A selected bug, and the move that is being lined up for it."""

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.war.battlefield.reach import Shade
from bugbattle.war.analysis.preview import Preview, Wish, plot, preview
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import MAX_LEGS, Battle, Bug, Leg, Mode, Stop
from bugbattle.war.routing.time_slice import within
from bugbattle.war.rules.rules import WarRules


class Aim:
    def __init__(self, rules: WarRules, battle: Battle, bug: Bug) -> None:
        self.rules, self.battle, self.bug = rules, battle, bug
        self.waypoints: list[tuple[Leg, ...]] = []  # the route as far as each
        self.mode: Mode | None = None
        self.cling: int | None = None
        self.cursor: Point | None = None  # where the arrow keys have got to, while they are in use
        self.advised: Point | Card | None = None  # what a hint says to point at
        self.advised_stop: Stop | None = None  # and where that takes the bug
        self.shade: Shade | None = None  # none until `look_around` has finished
        self._last: tuple[Wish, Preview] | None = None

    def advise(self, target: Point | Card) -> None:
        self.advised, self.advised_stop = target, self.preview(target).stop

    def look_around(self, seconds: float) -> None:
        color = TEAMS[self.bug.owner].main
        self.shade = self.shade or within(seconds, lambda: Shade.of_reach(self.rules, self.bug, color))

    def preview(self, target: Point | Card) -> Preview:
        wish = self._wish(target)
        if not (self._last and self._last[0] == wish):
            self._last = wish, preview(self.rules, self.battle, self.bug, wish)
        return self._last[1]

    def add_waypoint(self, target: Point | Card) -> str | None:
        """Returns why there cannot be one there."""
        route, now = plot(self.rules, self.battle, self.bug, self._wish(target))
        if now.cut or len(route.legs) > MAX_LEGS // 2:
            return "A waypoint must be somewhere that the bug can get to and stand on this turn."
        self.waypoints.append(route.legs)
        return None

    def nudge(self, dx: float, dy: float) -> None:
        x, y = self.cursor or (self.bug.x, self.bug.y)
        width, height = self.rules.setup.map.size
        self.cursor = min(max(x + dx, 0), width), min(max(y + dy, 0), height)

    def _wish(self, target: Point | Card) -> Wish:
        return Wish(target, self.waypoints[-1] if self.waypoints else (), self.mode, self.cling)
