"""A selected bug, and the move that the player is planning for it."""

from bugbattle.client.kit.box import Point
from bugbattle.client.war.battlefield import path
from bugbattle.client.war.battlefield.reach import Shade
from bugbattle.client.war.board.projection import TILTED
from bugbattle.client.war.board.relief import relief_of
from bugbattle.engine.messages import Text, msg
from bugbattle.war.analysis.preview import Preview, Target, Wish, plot, preview
from bugbattle.war.model.state import MAX_LEGS, Battle, Bug, Leg, Mode, Stop
from bugbattle.war.rules.rules import WarRules


class Aim:
    def __init__(self, rules: WarRules, battle: Battle, bug: Bug) -> None:
        self.rules, self.battle, self.bug = rules, battle, bug
        self.waypoints: list[tuple[Leg, ...]] = []  # for each waypoint, the route up to it
        self.waypoint_next = False  # the next click is a waypoint, as if its key were held
        self.mode: Mode | None = None
        self.cling: int | None = None
        self.cursor: Point | None = None  # the target, while the player aims with the arrow keys
        self.hinted: Target | None = None  # what a hint says to point at
        self.hinted_stop: Stop | None = None  # and where that takes the bug
        # TableSearches fills these in, for drawing. Each is None until its search has finished.
        self.reach: Shade | None = None
        self.shown: Preview | None = None  # of the move that the player is pointing at
        self._cached: tuple[Wish, Preview] | None = None
        self._strides: tuple[Preview, list[path.Stride]] | None = None

    def set_hint(self, target: Target) -> None:
        self.hinted, self.hinted_stop = target, self.preview(target).stop

    def preview(self, target: Target) -> Preview:
        wish = self._wish(target)
        if not (self._cached and self._cached[0] == wish):
            self._cached = wish, preview(self.rules, self.battle, self.bug, wish)
        return self._cached[1]

    def strides(self, preview: Preview) -> list[path.Stride]:
        """This turn's part of a route, as the tape and the side view show it."""
        if not (self._strides and self._strides[0] is preview):
            bug, relief = self.bug, relief_of(self.rules.setup.map, TILTED)
            route = preview.now.move.route
            found = path.strides(
                self.rules.terrain(bug.kind), relief, bug, (bug.x, bug.y), route, 0, preview.stop
            )
            self._strides = preview, found
        return self._strides[1]

    def toggle_waypoint(self) -> None:
        self.waypoint_next = not self.waypoint_next

    def add_waypoint(self, target: Target) -> Text | None:
        """Returns the refusal, if there is one."""
        route, now = plot(self.rules, self.battle, self.bug, self._wish(target))
        if now.cut or len(route.legs) > MAX_LEGS // 2:
            return msg("A waypoint must be somewhere that the bug can get to and stand on this turn.")
        self.waypoints.append(route.legs)
        self.waypoint_next = False
        return None

    def nudge(self, dx: float, dy: float) -> None:
        x, y = self.cursor or (self.bug.x, self.bug.y)
        width, height = self.rules.setup.map.size
        self.cursor = min(max(x + dx, 0), width), min(max(y + dy, 0), height)

    def _wish(self, target: Target) -> Wish:
        return Wish(target, self.waypoints[-1] if self.waypoints else (), self.mode, self.cling)
