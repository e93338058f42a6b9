"""All that can be asked of a table. On the LAN these are the log's payloads, so their fields are protocol."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bugbattle.engine.options import Value
from bugbattle.session.table.seats import Seat

GRACE = 20.0
MAX_LINE = 120
PHRASES = ("Hello!", "Good luck!", "Nice move!", "Oops!", "One moment", "Good game!")

Chat = Literal["on", "phrases", "off"]


class _Order(Struct, frozen=True, array_like=True):
    pass


# Playing


class Act(_Order, frozen=True, tag="act"):
    seat: int
    action: Any


class Start(_Order, frozen=True, tag="start"):
    """Start the match, or a rematch."""

    seed: int


class ReplaceAbsent(_Order, frozen=True, tag="cover"):
    """Stop waiting for an absent player: a bot keeps the seat or, in a fresh lobby, it opens again."""

    seat: int


class TimeOut(_Order, frozen=True, tag="hurry"):
    """Time is up: a bot finishes this seat's turn."""

    seat: int


class ReturnToLobby(_Order, frozen=True, tag="gather"):
    """Go back to the lobby after a match."""


# The lobby


class SavedLog(Struct, frozen=True, array_like=True):
    """What has been played of a saved match."""

    seed: int
    acts: tuple[Act, ...]


class Configure(_Order, frozen=True, tag="lay"):
    """Lay the table for a game."""

    game: str
    setup: Any
    seats: tuple[Seat | int, ...]  # a number keeps whoever has that seat by then
    options: dict[str, Value] = {}  # that the setup was made from
    past: SavedLog | None = None


class TableSettings(_Order, frozen=True, tag="terms"):
    """How the party is run, whatever the game."""

    grace: Annotated[float, Meta(ge=0, le=86400)] = GRACE  # seconds of waiting for a lost player
    timer: Annotated[int, Meta(ge=0, le=3600)] = 0  # seconds for each decision; 0 for no limit
    chat: Chat = "on"


class FillSeat(_Order, frozen=True, tag="fill"):
    """Put a bot or another of the sender's people in a seat, or open it."""

    seat: int
    player: str  # ME, OPEN, or a bot's level
    name: str = ""


class ChangeSeat(_Order, frozen=True, tag="sit"):
    """Change to an open seat."""

    seat: int
    to: int


class Pick(_Order, frozen=True, tag="pick"):
    """Choose a value for one of the game's seat options."""

    seat: int
    option: str
    value: int


class Ready(_Order, frozen=True, tag="ready"):
    ready: bool


# At any time


class AskForSeat(_Order, frozen=True, tag="ask"):
    """A spectator would like a seat. An open one is theirs at once; a bot's needs a `AnswerSeatRequest`."""

    seat: int


class AnswerSeatRequest(_Order, frozen=True, tag="reply"):
    peer: str
    consent: bool


class Kick(_Order, frozen=True, tag="kick"):
    peer: str


class Say(_Order, frozen=True, tag="say"):
    text: Annotated[str, Meta(max_length=MAX_LINE)]


LobbyOrder = Configure | FillSeat | ChangeSeat | Pick | Ready
Order = (
    Act
    | Start
    | ReplaceAbsent
    | TimeOut
    | ReturnToLobby
    | LobbyOrder
    | TableSettings
    | AskForSeat
    | AnswerSeatRequest
    | Kick
    | Say
)
