"""A bug that a phone has selected: where the player points it, and the searches that this needs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bugbattle.engine.messages import Text, msg
from bugbattle.phones.controllers.war.moves import AimMove, Cling, GoFor, Point, Way, Waypoint
from bugbattle.phones.controllers.war.pad import RIM, Mark, Pad, marks_for
from bugbattle.war.analysis.preview import Preview, Target, Wish, preview
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.contact import FURTHEST
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.planning.move import MovePlan
from bugbattle.war.routing.time_slice import may_pause
from bugbattle.war.wording.battle import BattleWords

NO_AIM = msg("Drag on the pad, or tap a target.")

_LEAST_RADIUS = 60  # millimeters, for a bug that hardly moves
_SNAP = 24  # millimeters from a mark's center, which is about the size of its card
_MOST_MARKS = 16  # within the pad's rim
_FAR_MARKS = 3


class Forecast(NamedTuple):
    number: int  # no two of a match share it
    target: Target
    preview: Preview


class Steering(MovePlan):
    def __init__(self, words: BattleWords, battle: Battle, bug: Bug, numbers: Iterator[int]) -> None:
        super().__init__(words.rules, battle, bug)
        self.pad = Pad((bug.x, bug.y), max(self.mobility.reach, _LEAST_RADIUS))
        self.marks = self._worth_showing(marks_for(words, battle, bug))
        self.in_reach: dict[str, bool] = {}  # by mark, as far as the search has come
        self.cursor: Vertex | None = None
        self.snapped: Mark | None = None
        self.forecast: Forecast | None = None  # the latest that was finished
        self.is_behind = False  # the aim has changed since
        self._numbers = numbers

    def _worth_showing(self, marks: list[Mark]) -> list[Mark]:
        near = [mark for mark in marks if self._distance(mark) <= RIM * self.pad.radius][:_MOST_MARKS]
        far = [mark for mark in marks[len(near) :] if not self._is_ours(mark)]
        return near + far[:_FAR_MARKS] + [mark for mark in far[_FAR_MARKS:] if mark.is_goal]

    def _is_ours(self, mark: Mark) -> bool:
        return isinstance(mark.target, Site) and self.battle.allied(mark.target.owner, self.bug.owner)

    def _distance(self, mark: Mark) -> float:
        return math.dist(mark.at, self.pad.center)

    def handle(self, move: AimMove) -> Text | None:
        """Returns the refusal, if there is one. It does not search, so only the latest aim costs time."""
        match move:
            case Point(x, y):
                self._point(*self.pad.to_map(x, y))
            case GoFor(id_) if mark := next((mark for mark in self.marks if mark.id == id_), None):
                self.cursor, self.snapped = mark.at, mark
            case Way(mode) if mode in self.modes:
                self.mode = mode
            case Cling(level) if self.mobility.sticky:
                self.cling = level
            case Waypoint(-1):
                del self.waypoints[-1:]
            case Waypoint():
                if not self.forecast or self.is_behind:
                    return self.go_refusal
                if refusal := self.add_waypoint(self.forecast.target):
                    return refusal
                self.cursor = self.snapped = self.forecast = None
        self.is_behind = self.cursor is not None
        return None

    def _point(self, x: float, y: float) -> None:
        width, depth = self.rules.setup.map.size
        self.cursor = at = min(max(round(x), 0), width), min(max(round(y), 0), depth)
        nearest = min(self.marks, key=lambda mark: math.dist(mark.at, at), default=None)
        self.snapped = nearest if nearest and math.dist(nearest.at, at) <= _SNAP else None

    @property
    def go_refusal(self) -> Text | None:
        if self.is_behind:
            return msg("Wait a moment.")
        return self.refusal(self.forecast.preview) if self.forecast else NO_AIM

    def search(self) -> bool:
        """Returns true at its end. It may be interrupted, and called again."""
        if self.is_behind and self.cursor:
            target = self.snapped.target if self.snapped else self.cursor
            planned = self.preview(target)
            self.forecast, self.is_behind = Forecast(next(self._numbers), target, planned), False
            may_pause()
        for mark in self.marks[len(self.in_reach) :]:
            self.in_reach[mark.id] = self._gets_to(mark)
            may_pause()
        return True

    def _gets_to(self, mark: Mark) -> bool:
        if self._distance(mark) > self.mobility.reach + FURTHEST:
            return False
        planned = preview(self.rules, self.battle, self.bug, Wish(mark.target))
        return planned.attack is not None or planned.route.cost <= self.mobility.reach
