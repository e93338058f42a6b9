"""The table: its seats and its match. Every peer keeps one, and feeds it the same orders in the same order.

`objection` is the leader's judgment of an order. `apply` trusts it, and depends on nothing but the orders.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.engine.codec import digest, typed
from bugbattle.engine.errors import Mistake
from bugbattle.engine.game import Event, Game
from bugbattle.engine.match import Match
from bugbattle.session.games import GAMES
from bugbattle.session.seats import STAND_IN, Seat, fit_name


class Lay(Struct, tag="lay", array_like=True):
    """Lay the table for a game."""

    game: str
    setup: Any
    seats: tuple[Seat, ...]


class Sit(Struct, tag="sit", array_like=True):
    """Change to an open seat."""

    seat: int


class Start(Struct, tag="start", array_like=True):
    """Start the match, or a rematch."""

    seed: int


class Act(Struct, tag="act", array_like=True):
    seat: int
    action: Any


class Cover(Struct, tag="cover", array_like=True):
    """Give an open seat to a bot, or let one keep a lost player's."""

    seat: int


Order = Lay | Sit | Start | Act | Cover


class Table:
    def __init__(self) -> None:
        self.game: Game | None = None
        self.setup: Any = None
        self.seats: tuple[Seat, ...] = ()
        self.match: Match | None = None
        self.matches = 0  # started so far
        self.lost: set[str] = set()  # peers

    @property
    def hash(self) -> str:
        return digest((self.seats, self.matches, self.match and self.match.hash))

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.result is None

    def seats_of(self, peer: str) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.peer == peer)

    def objection(self, peer: str, order: Order, *, leader: bool) -> str | None:
        """Why `peer` may not give this order."""
        if isinstance(order, Act):
            return self._act_objection(peer, order, leader=leader)
        if isinstance(order, Sit):
            if self.playing or len(self.seats_of(peer)) != 1:
                return "You cannot change seats now."
            return None if self._seat(order.seat).open else "That seat is taken."
        if not leader:
            return "Only the host can do that."
        if isinstance(order, Cover):
            seat = self._seat(order.seat)
            return None if seat.open or seat.peer in self.lost else "Somebody is sitting there."
        if self.playing:
            return "The match has begun."
        if isinstance(order, Start) and any(seat.open for seat in self.seats):
            return "A seat is still open. Wait for a player, or give it to a bot."
        return None

    def _act_objection(self, peer: str, order: Act, *, leader: bool) -> str | None:
        if self.match is None:
            return "The match has not begun."
        seat = self._seat(order.seat)
        if not (leader if seat.bot else seat.peer == peer):
            return "That is not your seat."
        return self.match.objection(order.seat, typed(order.action, self.match.game.action_type))

    def _seat(self, index: int) -> Seat:
        if not 0 <= index < len(self.seats):
            raise Mistake("There is no such seat.")
        return self.seats[index]

    def apply(self, peer: str, order: Order) -> list[Event]:
        match order:
            case Lay():
                self.game = GAMES[order.game]
                self.setup, self.seats = typed(order.setup, self.game.setup_type), order.seats
                self.match = None
            case Sit():
                (old,) = self.seats_of(peer)
                self._put(order.seat, self.seats[old])
                self._put(old, Seat())
            case Cover():
                seat = self.seats[order.seat]
                name = seat.name or self._name("Stand-in", order.seat)
                self._put(order.seat, replace(seat, name=name, bot=STAND_IN))
            case Start():
                assert self.game
                self.match = Match(self.game, self.setup, order.seed)
                self.matches += 1
                return self.match.opening
            case Act():
                assert self.match
                return self.match.play(order.seat, typed(order.action, self.match.game.action_type))
        return []

    # People come and go. These are entries of the log too, so every peer sees them at the same point.

    def arrive(self, peer: str, name: str) -> None:
        """A player takes the first open seat, or has their own back."""
        self.lost.discard(peer)
        own = self.seats_of(peer)
        for index in own:
            self._put(index, replace(self.seats[index], bot=None))
        free = next((index for index, seat in enumerate(self.seats) if seat.open), None)
        if not own and free is not None:
            self._put(free, Seat(self._name(name, free), peer))

    def lose(self, peer: str, *, for_good: bool) -> None:
        """Before the first match a lost player's seats open again. After that they are kept."""
        self.lost.add(peer)
        for index in self.seats_of(peer):
            if self.match is None:
                self._put(index, Seat())
            elif for_good:
                self._put(index, replace(self.seats[index], bot=STAND_IN))

    def _name(self, wanted: str, index: int) -> str:
        return fit_name(wanted, index, (seat.name for seat in self.seats))

    def _put(self, index: int, seat: Seat) -> None:
        self.seats = (*self.seats[:index], seat, *self.seats[index + 1 :])
