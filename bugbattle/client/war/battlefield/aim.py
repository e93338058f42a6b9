"""A selected bug, and the move that the player is planning for it."""

from bugbattle.client.kit.box import Point
from bugbattle.client.war.battlefield import path
from bugbattle.client.war.battlefield.reach import Shade
from bugbattle.client.war.board.relief import relief_of
from bugbattle.engine.messages import Text
from bugbattle.war.analysis.preview import Preview, Target
from bugbattle.war.geometry.projection import TILTED
from bugbattle.war.model.state import Battle, Bug, Stop
from bugbattle.war.planning.move import MovePlan
from bugbattle.war.rules.rules import WarRules


class Aim(MovePlan):
    def __init__(self, rules: WarRules, battle: Battle, bug: Bug) -> None:
        super().__init__(rules, battle, bug)
        self.waypoint_next = False  # the next click is a waypoint, as if its key were held
        self.cursor: Point | None = None  # the target, while the player aims with the arrow keys
        self.hinted: Target | None = None  # what a hint says to point at
        self.hinted_stop: Stop | None = None  # and where that takes the bug
        # TableSearches fills these in, for drawing. Each is None until its search has finished.
        self.reach: Shade | None = None
        self.shown: Preview | None = None  # of the move that the player is pointing at
        self._strides: tuple[Preview, list[path.Stride]] | None = None

    def set_hint(self, target: Target) -> None:
        self.hinted, self.hinted_stop = target, self.preview(target).stop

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
        refusal = super().add_waypoint(target)
        if refusal is None:
            self.waypoint_next = False
        return refusal

    def nudge(self, dx: float, dy: float) -> None:
        x, y = self.cursor or (self.bug.x, self.bug.y)
        width, height = self.rules.setup.map.size
        self.cursor = min(max(x + dx, 0), width), min(max(y + dy, 0), height)
