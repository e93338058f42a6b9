"""The contract that every game keeps.

- A state holds integers and strings only, its random generator included.
- `apply` is only given actions that `refusal` passed. It uses integer arithmetic alone, so all peers agree.
- A setup and the events are public. What is secret lives in the state, and a view leaves it out.
- A view is a copy: later actions do not change it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bugbattle.engine.codec import typed
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.errors import UserError
from bugbattle.engine.options import Option, Value, settle
from bugbattle.engine.rng import Rng

MIN_SEATS = 2
MAX_SEATS = 8

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")


class Event(Struct, frozen=True):
    """Something that happened, for screens to animate and to log."""


class Result(Struct, frozen=True):
    winner: int | None
    why: str  # one sentence for the result screen
    scores: tuple[int, ...]
    unit: str  # what the scores count
    rounds: float
    at_limit: bool = False  # the round limit ended it


class Rules(ABC, Generic[State, Action, View]):
    """One game's rules under one setup. They hold no state."""

    seats: int

    @abstractmethod
    def start(self, seed: int) -> tuple[State, list[Event]]: ...

    @abstractmethod
    def waiting_for(self, state: State) -> tuple[int, ...]:
        """The seats that must act now, in any order. None once the match is over."""

    @abstractmethod
    def refusal(self, state: State, seat: int, action: Action) -> str | None:
        """Why the action is not allowed, in words that a child can read."""

    def check_measurement(self, state: State, seat: int, action: Action) -> str | None:
        """Why the measurements in an allowed action are wrong. Only the leader asks: floats may be used."""
        return None

    @abstractmethod
    def apply(self, state: State, seat: int, action: Action) -> list[Event]: ...

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What a seat knows; with no seat, what a spectator knows."""

    @abstractmethod
    def sample(self, view: View, rng: Rng) -> State:
        """A random state that agrees with a view, for bots that search."""

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    def sim_result(self, state: State) -> Result | None:
        """The result of what a simulation counts as one game."""
        return self.result(state)

    @abstractmethod
    def reveals(self, event: Event, seat: int) -> bool:
        """Whether the event told this seat something new. Undo never goes back past such an event."""


AnyRules = Rules[Any, Any, Any]
Bot = Callable[[Any, Any, Rng], Any]  # (rules, a seat's view, random numbers) -> action


@dataclass(frozen=True)
class Game:
    """All that sessions, commands and menus need to know of a game."""

    name: str
    title: str
    rules_version: int  # raised whenever an old log could replay differently
    setup_type: Any
    state_type: Any
    action_type: Any
    rules: Callable[[Any], AnyRules]
    options: Callable[[int], Sequence[Option]]  # for a number of seats
    build_setup: Callable[[int, int, Mapping[str, Value]], Any]  # seats, seed, settled options
    setup_fault: Callable[[Any], str | None]  # why a setup cannot be played
    libraries: Sequence[ContentLibrary[Any]]  # what players can make their own of
    bots: Mapping[str, Bot]  # by level, weakest first
    scenario: Callable[[Mapping[str, Any]], dict[str, Any]]
    presets: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)

    def setup(self, seats: int, seed: int, options: Mapping[str, Value]) -> Any:
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise UserError(f"{self.title} takes {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
        return self._playable(self.build_setup(seats, seed, settle(self.options(seats), options)))

    def read_setup(self, data: object) -> Any:
        """A setup from a save or a peer, held to the same checks as one made here."""
        return self._playable(typed(data, self.setup_type))

    def _playable(self, setup: Any) -> Any:
        if fault := self.setup_fault(setup):
            raise UserError(fault)
        return setup
