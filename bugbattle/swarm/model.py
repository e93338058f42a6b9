"""Swarm's data: setup, state, a seat's view, actions and events. None of it holds a time."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from bugbattle.cards.deck import Deck
from bugbattle.cards.model import HouseRules
from bugbattle.engine.game import MAX_SEATS, Event
from bugbattle.engine.rng import Rng

HAND_SIZE = 5
PILE_COUNTS = (2, 3, 4)
RUN_LENGTH = 3  # sums in a row that earn a reward
RUN_REWARD = 2  # cards taken off the reserve for such a run
STRIKES_A_MISS = 2
MAX_STRIKES = 6
HUNTER_CATCH = 2  # cards that a hunter takes off its player's reserve


class StartingDeal(Struct, frozen=True):
    """A position that takes the place of the shuffle and the deal. It names every card of the deck."""

    hands: tuple[tuple[str, ...], ...]
    tops: tuple[str, ...]
    stock: tuple[str, ...] = ()  # drawn from the front


class Setup(Struct, frozen=True, omit_defaults=True):
    deck: Deck
    house: HouseRules  # only its match rules count
    reserves: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(min_length=1, max_length=MAX_SEATS)
    ]
    piles: Annotated[int, Meta(ge=min(PILE_COUNTS), le=max(PILE_COUNTS))]
    start: StartingDeal | UnsetType = UNSET

    @property
    def seats(self) -> int:
        return len(self.reserves)


class Pile(Struct):
    cards: list[str]  # the last is on top
    color: str  # the one to match: the top card's, or under a hunter the one that it covered

    @property
    def top(self) -> str:
        return self.cards[-1]


class Racer(Struct):
    """What everyone can see of a seat."""

    reserve: int
    held: int = 0
    run: int = 0  # cards in a row that it has played by a sum
    last_play: int = 0  # the table's `plays` after its latest card
    strikes: int = 0  # a miss adds some, and each card played takes one away
    late: bool = False  # its latest card came too late
    jumping: bool = False  # its next card goes on anything

    @property
    def cards_left(self) -> int:
        return self.held + self.reserve


class Table(Struct):
    piles: list[Pile]
    racers: list[Racer]  # by seat
    plays: int = 0
    turn_overs: int = 0
    over: bool = False

    @property
    def changes(self) -> int:
        """Goes up whenever a top card is covered."""
        return self.plays + self.turn_overs


# A new card takes the slot of the one that was played, so that the others stay under the player's hand.
Hand = list[str | None]


class State(Struct):
    table: Table
    hands: list[Hand]
    stock: list[str]  # refills hands and turns piles over; drawn from the end
    rng: Rng


class Play(Struct, frozen=True, tag="play"):
    """A try to put a card on a pile. It is allowed even if the card does not match."""

    slot: int
    card: str
    pile: int
    on: str  # the top card that the player saw there


class TurnOver(Struct, frozen=True, tag="turn-over"):
    """A seat that cannot play has waited long enough for those who can."""

    changes: int  # the table's, when it asked


Action = Play | TurnOver


class Fit(Struct, frozen=True):
    """A card of a hand that a pile would take now."""

    play: Play
    reasons: tuple[str, ...]


class View(Struct, frozen=True):
    seat: int | None
    table: Table
    hand: tuple[str | None, ...]  # a spectator has none
    fits: tuple[Fit, ...]


class Dealt(Event, frozen=True):
    pass


class Played(Event, frozen=True):
    seat: int
    play: Play
    on: str  # the card that it covered
    reasons: tuple[str, ...]
    run: int


class TooLate(Event, frozen=True):
    """The card matched what its player saw, but another card got there first."""

    seat: int
    play: Play


class Missed(Event, frozen=True):
    """The card never matched."""

    seat: int
    play: Play
    strikes: int


class Shed(Event, frozen=True):
    """Cards have left a reserve without being played."""

    seat: int
    count: int
    cause: Literal["penalty", "hunter", "run"]
    to: int | None = None  # the rival whose reserve they joined


class Frozen(Event, frozen=True):
    by: int
    seats: tuple[int, ...]


class TurnedOver(Event, frozen=True):
    piles: tuple[int, ...]
    stuck: bool  # otherwise a butterfly did it


class RoundEnded(Event, frozen=True):
    pass
