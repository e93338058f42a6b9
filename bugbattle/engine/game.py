"""The contract that every game keeps.

- A state holds integers and strings only, its random generator included.
- `apply` is only given actions that `refusal` passed. It uses integer arithmetic alone, so all peers agree.
- A setup holds all that a match starts from. Screens and bots get only `public_setup` and a view.
- A view is a copy: later actions do not change it.
- Setups, states and actions are stored and hashed, so a new field defaults to `msgspec.UNSET`.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import UnionType
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from bugbattle.engine.codec import typed
from bugbattle.engine.content.library import Brought, ContentLibrary
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Option, Preset, SeatOption, Value, settle
from bugbattle.engine.result import Result
from bugbattle.engine.rng import Rng

MIN_SEATS = 2
MAX_SEATS = 8
# By seat, with the colors that are easiest to tell apart first.
SEAT_COLORS = ("blue", "red", "green", "yellow", "black", "orange", "brown", "gold")

Setup = TypeVar("Setup")
State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")


class Event(Struct, frozen=True, tag=True):
    """Something that happened, for screens to animate and to log. When packed, its class name is its tag."""


class Rules(ABC, Generic[State, Action, View]):
    """One game's rules under one setup. They hold no state."""

    seats: int

    @abstractmethod
    def start(self, seed: int) -> tuple[State, list[Event]]: ...

    @abstractmethod
    def waiting_for(self, state: State) -> tuple[int, ...]:
        """The seats that must act now, in any order. Empty once the match is over."""

    @abstractmethod
    def refusal(self, state: State, seat: int, action: Action) -> Text | None:
        """Why the action is not allowed, in words that a child can read."""

    def check_measurement(self, state: State, seat: int, action: Action) -> Text | None:
        """Why the measurements in an allowed action are wrong. Only the leader asks: floats may be used."""
        return None

    @abstractmethod
    def apply(self, state: State, seat: int, action: Action) -> list[Event]: ...

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What a seat knows; with no seat, what a spectator knows."""

    def may_see(self, event: Event, seat: int | None) -> bool:
        """Whether a seat, or with no seat a spectator, is told of this event."""
        return True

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
        """Whether the event told this seat something new. That seat cannot undo what came before it.

        A seat of -1 is an onlooker. What a seat learns and an onlooker does not, nobody can undo.
        """


# A bot takes its game's own subclass of Rules, a seat's view and random numbers.
Bot = Callable[[Any, View, Rng], Action]


class Intent(NamedTuple, Generic[Action]):
    action: Action
    seconds: float  # until it is sent


class RealTimeBot(ABC, Generic[View, Action]):
    """A bot that takes time: it searches, decides on what it sees then, and acts a moment later."""

    @abstractmethod
    def search_time(self, view: View, rng: Rng) -> float: ...

    @abstractmethod
    def decide(self, rules: Any, view: View, quiet: float, rng: Rng) -> Intent[Action] | None:
        """None to wait. `quiet` is the seconds since anybody acted."""

    def __call__(self, rules: Any, view: View, rng: Rng) -> Action:
        """As a `Bot`, it does what it would do after any length of time."""
        intent = self.decide(rules, view, math.inf, rng)
        assert intent
        return intent.action


AnyRealTimeBot = RealTimeBot[Any, Any]


class RealTime(NamedTuple):
    """What a game adds in which all seats act at once. Its bots are `RealTimeBot`s."""

    countdown: float  # seconds before play begins
    pauses: Callable[[Event], Mapping[int, float]]  # by seat: the seconds for which an event stops it
    attendant: AnyRealTimeBot  # takes the actions that a person need not take by hand


class FixedSeat(NamedTuple):
    """A seat that the options decide, as a mission does."""

    bot: str  # its level; empty for a seat that players fill
    name: str = ""


@dataclass(frozen=True)
class Game(Generic[Setup, State, Action, View]):
    """All that sessions, commands and menus need to know of a game."""

    name: str
    title: Text
    rules_version: int  # raised whenever an old log could replay differently
    setup_type: type[Setup]
    state_type: type[State]
    action_type: UnionType
    rules: Callable[[Setup], Rules[State, Action, View]]
    options: Callable[[int], Sequence[Option]]  # for a number of seats
    build_setup: Callable[[int, int, Mapping[str, Value]], Setup]  # seats, seed, settled options
    setup_fault: Callable[[Setup], Text | None]  # why a setup cannot be played
    libraries: Sequence[ContentLibrary[Any]]  # what players can make their own of
    bots: Mapping[str, Bot[View, Action]]  # by level
    scenario: Callable[[Mapping[str, Any]], dict[str, Any]]
    ladder: Sequence[str] = ("easy", "normal", "hard")  # the levels that the window offers, weakest first
    presets: Mapping[str, Preset] = field(default_factory=dict)  # by id
    seat_options: Sequence[SeatOption[Setup]] = ()
    public_setup: Callable[[Setup], Setup] = lambda setup: setup  # without anything that a seat may not know
    way: Callable[[Setup], Text | None] = lambda setup: None  # its name, in a game with several ways to play
    seeded_setup: bool = True  # False if every seed gives the same setup
    min_seats: int = MIN_SEATS
    real_time: RealTime | None = None
    ping_readers: Callable[[Setup, int], tuple[int, ...]] = lambda _, seat: (seat,)  # who sees a seat's pings
    fixed_seats: Callable[[Mapping[str, Value]], Sequence[FixedSeat]] = (
        lambda options: ()
    )  # none if all are free
    mission_name: Callable[[Any], str] = lambda data: (
        ""
    )  # from a setup that is still plain data, and unchecked
    brought: Callable[[Setup], Sequence[Brought]] = lambda setup: ()  # what a guest may want to keep

    def setup(self, seats: int, seed: int, options: Mapping[str, Value]) -> Setup:
        if not self.min_seats <= seats <= MAX_SEATS:
            raise UserError(
                msg(
                    "{game} takes {fewest} to {most} seats, not {seats}",
                    game=self.title,
                    fewest=self.min_seats,
                    most=MAX_SEATS,
                    seats=seats,
                )
            )
        return self._playable(self.build_setup(seats, seed, settle(self.options(seats), options)))

    def preset(self, name: str) -> Preset:
        """The preset with this id, in any letter case and with spaces or hyphens."""
        if preset := self.presets.get("-".join(name.lower().replace("_", " ").split())):
            return preset
        if not self.presets:
            raise UserError(msg("{game} has no presets", game=self.title))
        known = ", ".join(self.presets)
        raise UserError(
            msg("there is no preset called {name}; the presets are {presets}", name=repr(name), presets=known)
        )

    def real_time_bot(self, level: str) -> AnyRealTimeBot:
        bot = self.bots[level]
        assert isinstance(bot, RealTimeBot)
        return bot

    def read_setup(self, data: object) -> Setup:
        """A setup from a save or a peer, held to the same checks as one made here."""
        return self._playable(typed(data, self.setup_type))

    def read_action(self, data: object) -> Action:
        action: Action = typed(data, self.action_type)
        return action

    def with_picks(self, setup: Setup, picks: Sequence[Mapping[str, int]]) -> Setup:
        """The setup with what each seat picked of the seat options."""
        for option in self.seat_options:
            setup = option.write(setup, option.values(setup, picks))
        return setup

    def _playable(self, setup: Setup) -> Setup:
        if fault := self.setup_fault(setup):
            raise UserError(fault)
        return setup


# For code that handles whichever game is being played.
AnyRules = Rules[Any, Any, Any]
AnyGame = Game[Any, Any, Any, Any]
