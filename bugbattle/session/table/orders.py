"""All that can be asked of a table.

On the LAN these are the log's payloads, so their tags and fields are part of the protocol. A new kind of
order turns older releases away only once it is used. Changing an existing one needs a new `PROTOCOL`.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bugbattle.engine.messages import english, msg
from bugbattle.engine.options import Value
from bugbattle.session.table.evening import Evening, Id
from bugbattle.session.table.seats import MAX_NAME, Avatar, PhoneId, Seat

GRACE = 20.0
LONGER_WAIT = 60  # seconds that a `WaitLonger` adds
MAX_LINE = 120
PHRASES = {  # ready-made chat lines, by the English wording under which they travel
    english(phrase): phrase
    for phrase in (
        msg("Hello!"),
        msg("Good luck!"),
        msg("Nice move!"),
        msg("Oops!"),
        msg("One moment"),
        msg("Good game!"),
    )
}

Chat = Literal["on", "phrases", "off"]
_Coordinate = Annotated[int, Meta(ge=0, le=1_000_000)]


class _Order(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


# Playing


class Act(_Order, frozen=True, tag="act"):
    seat: int
    action: Any


class Ping(_Order, frozen=True, tag="ping"):
    """Show a seat's allies a spot of the map. It changes neither the match nor the table."""

    seat: int
    x: _Coordinate
    y: _Coordinate


class Start(_Order, frozen=True, tag="start"):
    """Start the match, or a rematch."""

    seed: int


class ReplaceAbsent(_Order, frozen=True, tag="cover"):
    """Stop waiting for an absent player: a bot keeps the seat or, in a fresh lobby, it opens again."""

    seat: int


class WaitLonger(_Order, frozen=True, tag="wait"):
    """Add to the grace time of an absent player's machine."""

    peer: str


class Waited(_Order, frozen=True, tag="waited"):
    """How long the leader has waited for an absent player's machine, for those who came meanwhile."""

    peer: str
    milliseconds: Annotated[int, Meta(ge=0)]


class Hold(_Order, frozen=True, tag="hold"):
    """A real-time match stands still until nobody is waited for."""


class Pause(_Order, frozen=True, tag="pause"):
    on: bool


class TimeOut(_Order, frozen=True, tag="hurry"):
    """Time is up: a bot finishes this seat's turn."""

    seat: int


class ReturnToLobby(_Order, frozen=True, tag="gather"):
    """Go back to the lobby. A match that is not over gives no points."""


# The lobby


class SavedLog(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """What has been played of a saved match."""

    seed: int
    acts: tuple[Act, ...]
    id: Id = ""


class Configure(_Order, frozen=True, tag="lay"):
    """Set the game, its setup and the seats."""

    game: str
    rules_version: int
    setup: Any
    seats: tuple[Seat | int, ...]  # a number keeps whoever has that seat by then
    options: dict[str, Value] = {}  # that the setup was made from; only for the lobby to show
    saved_log: SavedLog | None = None
    evening: Evening | None = None  # with this, the lobby is restored from an earlier table


class NothingFurther(_Order, frozen=True, tag="same"):
    """The sender holds no more of a restored evening than the table does."""


class TableSettings(_Order, frozen=True, tag="terms"):
    """The host's settings that do not depend on the game."""

    grace: Annotated[float, Meta(ge=0, le=86400)] = GRACE  # seconds of waiting for a lost player
    timer: Annotated[int, Meta(ge=0, le=3600)] = 0  # seconds for each decision; 0 for no limit
    chat: Chat = "on"
    matches: Annotated[int, Meta(ge=0, le=100)] = 0  # in the evening; 0 for as many as the host likes
    grows: bool = False  # a guest who finds no open seat gets a new one


class FillSeat(_Order, frozen=True, tag="fill"):
    """Put a bot or another of the sender's people in a seat, or open it."""

    seat: int
    player: str  # ME, OPEN, or a bot's level
    name: str = ""


class AddPerson(_Order, frozen=True, tag="bring"):
    """One more person at the sender's machine gets the next open seat, or a new one."""

    name: str


class ChangeSeat(_Order, frozen=True, tag="sit"):
    """Change to an open seat."""

    seat: int
    to: int


class Pick(_Order, frozen=True, tag="pick"):
    """Choose a value for one of the game's seat options."""

    seat: int
    option: str
    value: int


class PickAvatar(_Order, frozen=True, tag="avatar"):
    seat: int
    species: Avatar


class Ready(_Order, frozen=True, tag="ready"):
    ready: bool


# At any time


class AskForSeat(_Order, frozen=True, tag="ask"):
    """A spectator would like a seat. Any but an open or a new one needs an `AnswerSeatRequest`."""

    seat: int | None  # None for a new one


class AnswerSeatRequest(_Order, frozen=True, tag="reply"):
    peer: str
    consent: bool


class Kick(_Order, frozen=True, tag="kick"):
    """Send a machine away with all its people, and keep it out."""

    peer: str


class LetBack(_Order, frozen=True, tag="pardon"):
    """A machine that was sent away may join again."""

    peer: str


class Unseat(_Order, frozen=True, tag="unseat"):
    """Take the seat of one of several people at a machine. The others stay."""

    name: str


class HandOver(_Order, frozen=True, tag="handover"):
    """Make another player the host."""

    peer: str


class EndEvening(_Order, frozen=True, tag="finish"):
    """Name the champion now. The next match begins with no points."""


class SaveAndStop(_Order, frozen=True, tag="stop"):
    """Nothing follows this order, so everyone leaves with the same save."""


class Say(_Order, frozen=True, tag="say"):
    text: Annotated[str, Meta(max_length=MAX_LINE)]
    ready_made: bool = False  # the text is a key of PHRASES, so each reader sees it in their own language


# Phones. One is a guest of the table like a computer, but the computer that serves it gives its orders.


class PhoneArrived(_Order, frozen=True, tag="phone-here"):
    """A phone has come to the sender for the first time, or is back. One that is known keeps its name."""

    phone: PhoneId
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    avatar: Avatar


class PhoneLost(_Order, frozen=True, tag="phone-lost"):
    phone: PhoneId
    goodbye: bool = False


class FromPhone(_Order, frozen=True, tag="phone"):
    """An order that names no seat of its sender, and so has to say whose it is."""

    phone: PhoneId
    order: Say | AskForSeat


PhoneOrder = PhoneArrived | PhoneLost | FromPhone
LobbyOrder = Configure | FillSeat | AddPerson | ChangeSeat | Pick | PickAvatar | Ready
SeatingOrder = (
    ReplaceAbsent
    | WaitLonger
    | HandOver
    | NothingFurther
    | AskForSeat
    | AnswerSeatRequest
    | Kick
    | LetBack
    | Unseat
)
MatchOrder = Act | Ping | Start | TimeOut | Pause | Hold | Waited | ReturnToLobby
Order = MatchOrder | LobbyOrder | SeatingOrder | PhoneOrder | TableSettings | EndEvening | SaveAndStop | Say
