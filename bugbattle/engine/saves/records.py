"""The records that a save holds. docs/developers/save-format.md describes them."""

from typing import Annotated, Any, Self

from msgspec import UNSET, Meta, Struct, UnsetType

from bugbattle.engine.codec import digest
from bugbattle.engine.messages import english
from bugbattle.engine.result import Result


class Player(Struct, frozen=True):
    name: str
    bot: str | None = None  # its level; a person has none
    peer: str | None = None  # at a LAN table, the hash of the token with which a person gets the seat back
    avatar: str = ""


class Versioned(Struct):
    format: int


class Header(Versioned):
    game: str
    rules_version: int
    seed: int
    players: tuple[Player, ...]
    setup: Any
    keeper: str | None = None  # at a LAN table, the peer that wrote this save
    code: str | None = None  # the join code of that table
    id: str | None = None  # at a LAN table, what every player's save of this match has here

    @property
    def match_id(self) -> str:
        """A save of 0.1.0 has no id, so its players' saves are matched by how the match began."""
        return self.id or digest((self.seed, self.setup))


class StoredResult(Struct, frozen=True):
    """A `Result` as a save holds it."""

    winner: int | None
    why: str  # in English
    scores: tuple[int, ...]
    unit: str
    rounds: float
    at_limit: bool = False
    winners: tuple[int, ...] = ()
    places: tuple[int, ...] | UnsetType = UNSET  # only until `migrations` has filled it in

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(
            result.winner,
            english(result.why),
            result.scores,
            result.unit,
            result.rounds,
            result.at_limit,
            result.winners,
            result.places,
        )


class Played(Struct, tag="played", array_like=True):
    seat: int
    action: Any
    hash: str
    result: StoredResult | None = None  # so that a list of saves need not play them through


class Snapshot(Struct, tag="snapshot", array_like=True):
    rules_version: int
    state: Any


class Undone(Struct, tag="undone", array_like=True):
    entries: Annotated[int, Meta(ge=0)]  # how many are left


class Seated(Struct, tag="seated", array_like=True):
    players: tuple[Player, ...]


SaveRecord = Played | Snapshot | Undone | Seated
