"""Each seat's last turn, kept so that it leaves a trail and can be watched again."""

from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.client.war.battlefield.path import Stride
from bugbattle.engine.game import Event
from bugbattle.war.model.state import Battle


class Played(NamedTuple):
    """One update."""

    before: Battle
    events: Sequence[Event]
    after: Battle
    trail: list[Stride]

    @property
    def seat(self) -> int:
        return self.before.turn.seat


class RecentTurns:
    def __init__(self) -> None:
        self._played: list[Played] = []

    def add(self, new: Played) -> None:
        kept = (old for old in self._played if old.seat != new.seat or old.before.throws == new.before.throws)
        self._played = [*kept, new]

    def drop_from(self, throw: int) -> None:
        """Drop the turn of this throw and all later ones, as after an undo."""
        self._played = [played for played in self._played if played.before.throws < throw]

    def since(self, seat: int | None) -> list[Played]:
        """What has happened since this seat last acted."""
        own = [index for index, played in enumerate(self._played) if played.seat == seat]
        return self._played[own[-1] + 1 if own else 0 :]
