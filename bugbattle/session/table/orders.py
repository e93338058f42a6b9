"""All that can be asked of a table.

On the LAN these are the log's payloads, so their tags and fields are part of the protocol. A new kind of
order turns older releases away only once it is used. Changing an existing one needs a new `PROTOCOL`.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bugbattle.engine.messages import english, msg
from bugbattle.engine.options import Value
from bugbattle.session.table.seats import Avatar, Seat

GRACE = 20.0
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


class _Order(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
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


class SavedLog(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """What has been played of a saved match."""

    seed: int
    acts: tuple[Act, ...]


class Configure(_Order, frozen=True, tag="lay"):
    """Set the game, its setup and the seats."""

    game: str
    rules_version: int
    setup: Any
    seats: tuple[Seat | int, ...]  # a number keeps whoever has that seat by then
    options: dict[str, Value] = {}  # that the setup was made from; only for the lobby to show
    saved_log: SavedLog | None = None


class TableSettings(_Order, frozen=True, tag="terms"):
    """The host's settings that do not depend on the game."""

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


class PickAvatar(_Order, frozen=True, tag="avatar"):
    seat: int
    species: Avatar


class Ready(_Order, frozen=True, tag="ready"):
    ready: bool


# At any time


class AskForSeat(_Order, frozen=True, tag="ask"):
    """A spectator would like a seat. An open one is theirs at once; a bot's needs an `AnswerSeatRequest`."""

    seat: int


class AnswerSeatRequest(_Order, frozen=True, tag="reply"):
    peer: str
    consent: bool


class Kick(_Order, frozen=True, tag="kick"):
    peer: str


class Say(_Order, frozen=True, tag="say"):
    text: Annotated[str, Meta(max_length=MAX_LINE)]
    ready_made: bool = False  # the text is a key of PHRASES, so each reader sees it in their own language


LobbyOrder = Configure | FillSeat | ChangeSeat | Pick | PickAvatar | Ready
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
