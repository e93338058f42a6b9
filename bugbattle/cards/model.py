"""The card game's data: setup, state, a seat's view, actions and events."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from bugbattle.cards.deck import Card, Deck
from bugbattle.cards.sums import TABLES, table_reason
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS, Event
from bugbattle.engine.rng import Rng

CARDS_A_TURN = 3
MAX_RESERVE = 60

LOOK_REASONS = ("color", "species")
LETTER_REASONS = ("first-letter", "last-letter")
NUMBER_REASONS = ("same-number", "next-number", "times-2", "times-4", "half", "quarter")
# By match reason: the field of HouseRules that switches it on or off.
SWITCHES = {r: f"match_{r.replace('-', '_')}" for r in (*LOOK_REASONS, *LETTER_REASONS, *NUMBER_REASONS)}

Tables = Annotated[
    tuple[Annotated[int, Meta(ge=min(TABLES), le=max(TABLES))], ...],
    Meta(min_length=1, max_length=len(TABLES)),
]


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    hand_size: Annotated[int, Meta(ge=5, le=7)] = 7
    hands_to_win: Annotated[int, Meta(ge=1, le=9)] = 3
    fair_deal: bool = True
    neighbors: bool = False
    penalty_ends_turn: bool = False
    open_hands: bool = False
    match_color: bool = True
    match_species: bool = True
    match_first_letter: bool = True
    match_last_letter: bool = True
    match_same_number: bool = True
    match_next_number: bool = True
    match_times_2: bool = True
    match_times_4: bool = True
    match_half: bool = True
    match_quarter: bool = True
    reserve: Annotated[int, Meta(ge=1, le=MAX_RESERVE)] | UnsetType = UNSET  # cards to shed beyond the hand
    places: bool | UnsetType = UNSET  # play on until one side is left; the match is `hands_to_win` hands long
    tables: Tables | UnsetType = UNSET  # in these times tables, the next number matches
    no_limit: bool | UnsetType = UNSET  # on the cards in a turn

    @property
    def is_party(self) -> bool:
        return bool(self.reserve or self.places)

    def allows(self, reason: str) -> bool:
        """Whether a reason for matching is in play. Those of hunters and King Cards always are."""
        if reason == "previous-number":
            return self.neighbors
        if reason.startswith("table-"):
            return reason in map(table_reason, self.tables or ())
        return reason not in SWITCHES or getattr(self, SWITCHES[reason])


class StartingDeal(Struct, frozen=True):
    """A position that takes the place of the shuffle and the deal. It names every card of the deck."""

    hands: tuple[tuple[str, ...], ...]
    top: str
    pile: tuple[str, ...] = ()  # drawn from the front


class Setup(Struct, frozen=True, omit_defaults=True):
    seats: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]
    deck: Deck
    house: HouseRules
    standard: bool = False  # the shipped deck, for which the draw pile may be refilled without limit
    start: StartingDeal | UnsetType = UNSET  # every hand of the match begins from it
    teams: tuple[int, ...] | UnsetType = UNSET  # by seat
    head_start: tuple[int, ...] | UnsetType = UNSET  # by seat: cards fewer in its reserve


class Turn(Struct):
    """One player's turn so far."""

    seat: int
    played: int = 0
    drew: bool = False
    unlimited: bool = False  # a black or gold card has lifted the limit
    skips: int = 0
    jump: int | None = None


class Table(Struct):
    """What everyone can see."""

    turn: Turn
    discards: list[str]  # the last is on top
    color: str  # the one to match: the top card's, or the one named for a hunter
    won: list[int]
    dealer: int
    hand_number: int = 1
    direction: int = 1
    penalty: int = 0
    passes: int = 0  # consecutive turns in which no card was played and none was left to draw
    refills: int = 0  # of the draw pile, in this hand
    turns: int = 0  # begun in the whole match
    hand_over: bool = False  # the table stays as the hand left it until the next deal
    hand_winner: int | None = None
    reserves: list[int] | UnsetType = UNSET  # by seat: cards that it has yet to take up
    finished: list[int] | UnsetType = UNSET  # with places: who is out, first first; everyone once it is over
    points: list[int] | UnsetType = UNSET  # with places: by seat, for the hands that are over

    def reserve(self, seat: int) -> int:
        return self.reserves[seat] if self.reserves else 0

    @property
    def playing(self) -> list[int]:
        """The seats that have not gone out."""
        return [seat for seat in range(len(self.won)) if seat not in (self.finished or ())]

    @property
    def top(self) -> str:
        return self.discards[-1]

    @property
    def facing_penalty(self) -> bool:
        return self.penalty > 0 and self.turn.played == 0


class State(Struct):
    table: Table
    hands: list[list[str]]
    pile: list[str]  # drawn from the end
    rng: Rng


class View(Struct, frozen=True):
    seat: int | None
    table: Table
    hand: tuple[str, ...]  # in the order received; a spectator has none
    counts: tuple[int, ...]
    pile: int
    playable: dict[str, tuple[str, ...]] = field(default_factory=dict)  # reasons by card; empty out of turn
    open_hands: tuple[tuple[str, ...], ...] = ()  # by seat; empty unless that house rule is on

    def cards_left(self, seat: int) -> int:
        return self.counts[seat] + self.table.reserve(seat)

    @property
    def jump_targets(self) -> list[int]:
        return [seat for seat in self.table.playing if seat != self.table.turn.seat]

    def choice_for(self, card: Card) -> Literal["color", "player"] | None:
        """What its player must be asked before playing it."""
        if card.power == "jump" and len(self.jump_targets) > 1:
            return "player"
        return "color" if card.power == "hunter" else None

    def plain_play(self, card: Card) -> "Play":
        """For a card that leaves no choice."""
        return Play(card.name, target=next(iter(self.jump_targets), None) if card.power == "jump" else None)


class Play(Struct, frozen=True, tag="play", omit_defaults=True):
    card: str
    color: str | None = None  # named for a hunter
    target: int | None = None  # named for a grasshopper


class Draw(Struct, frozen=True, tag="draw"):
    pass


class Take(Struct, frozen=True, tag="take"):
    """Take the penalty."""


class End(Struct, frozen=True, tag="end"):
    pass


class Deal(Struct, frozen=True, tag="deal"):
    """The next dealer starts the next hand."""


class Miss(Struct, frozen=True, tag="miss"):
    """A learner's wrong try or wrong answer. It costs a card, and the turn goes on."""


Action = Play | Draw | Take | End | Deal | Miss


class Dealt(Event, frozen=True):
    dealer: int


class Played(Event, frozen=True):
    seat: int
    play: Play
    on: str  # the previous top card
    reasons: tuple[str, ...]


class Missed(Event, frozen=True):
    """The card that it costs is drawn next."""

    seat: int


class Drew(Event, frozen=True):
    seat: int
    count: int  # fewer than were due if the pile ran out
    penalty: bool


class ToppedUp(Event, frozen=True):
    """Cards of a seat's reserve have come into its hand."""

    seat: int
    count: int


class WentOut(Event, frozen=True):
    """With places: a seat has played its last card."""

    seat: int
    place: int


class Reshuffled(Event, frozen=True):
    pass


class TurnEnded(Event, frozen=True):
    seat: int
    next_seat: int
    skipped: tuple[int, ...]
    jumped: bool


class HandEnded(Event, frozen=True):
    winner: int | None  # None if a blocked hand ends in a tie
    blocked: bool  # nobody could go on, so the fewest cards won
