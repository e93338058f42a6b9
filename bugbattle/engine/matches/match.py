"""A match is its setup, its seed and its log. Everything else follows from those."""

from typing import Any, Generic

from msgspec import Struct

from bugbattle.engine.codec import digest, pack, unpack
from bugbattle.engine.errors import Refused
from bugbattle.engine.game import Action, Event, Game, Setup, State, View
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.result import Result

NO_SUCH_SEAT = msg("There is no such seat.")


class Entry(Struct, Generic[Action], frozen=True):
    seat: int
    action: Action


class Bookmark(Struct, frozen=True):
    entries: int
    state: bytes


class Match(Generic[Setup, State, Action, View]):
    def __init__(self, game: Game[Setup, State, Action, View], setup: Setup, seed: int) -> None:
        self.game = game
        self.setup = setup
        self.rules = game.rules(setup)
        self.public_setup = game.public_setup(setup)
        self.public_rules = self.rules if self.public_setup is setup else game.rules(self.public_setup)
        self._setup_hash = digest(setup)
        self.start(seed)

    def start(self, seed: int) -> None:
        """Begin with an empty log. A simulation does so again and again, and so builds its rules once."""
        self.seed = seed
        self.state, self.opening = self.rules.start(seed)
        self.log: list[Entry[Action]] = []
        self._origin: Bookmark | None = None

    @property
    def origin(self) -> Bookmark:
        """The earliest position from which the log can be played again. A simulation never asks."""
        if self._origin is None:
            self._origin = Bookmark(0, pack(self.rules.start(self.seed)[0]))
        return self._origin

    @origin.setter
    def origin(self, bookmark: Bookmark) -> None:
        self._origin = bookmark

    @property
    def hash(self) -> str:
        return digest((self._setup_hash, self.state))

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return self.rules.waiting_for(self.state)

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.state)

    def view(self, seat: int | None) -> View:
        return self.rules.view(self.state, seat)

    def refusal(self, seat: int, action: Action) -> Text | None:
        if not 0 <= seat < self.rules.seats:
            return NO_SUCH_SEAT
        return self.rules.refusal(self.state, seat, action)

    def check_as_leader(self, seat: int, action: Action) -> Text | None:
        """The leader's whole check: the rules, then the measurements."""
        return self.refusal(seat, action) or self.rules.check_measurement(self.state, seat, action)

    def play(self, seat: int, action: Action) -> list[Event]:
        """Apply an action and log it. A refused one changes nothing."""
        if reason := self.refusal(seat, action):
            raise Refused(reason)
        self.log.append(Entry(seat, action))
        return self.rules.apply(self.state, seat, action)

    def bookmark(self) -> Bookmark:
        return Bookmark(len(self.log), pack(self.state))

    def go_back(self, bookmark: Bookmark) -> None:
        del self.log[bookmark.entries :]
        self.state = unpack(bookmark.state, self.game.state_type)

    def rewind(self, entries: int) -> None:
        """Go back without a bookmark, by playing the log again."""
        kept = self.log[self.origin.entries : entries]
        self.go_back(self.origin)
        for entry in kept:
            self.play(entry.seat, entry.action)


AnyMatch = Match[Any, Any, Any, Any]
