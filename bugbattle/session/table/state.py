"""The table: its people, its seats and its match.

Every peer keeps one, and feeds it the same orders in the same order. `apply` trusts that an order has passed
`permissions`, and depends on nothing but the orders. Its collections are replaced and never changed,
apart from `hashes`, so a shallow copy is a snapshot that another thread can read.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.engine.codec import digest
from bugbattle.engine.game import AnyGame, Event
from bugbattle.engine.match import AnyMatch, Bookmark, Match
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Value
from bugbattle.engine.saves import Player
from bugbattle.games import GAMES
from bugbattle.session.table.orders import (
    PHRASES,
    Act,
    AnswerSeatRequest,
    AskForSeat,
    ChangeSeat,
    Configure,
    FillSeat,
    Kick,
    LobbyOrder,
    Order,
    Pick,
    PickAvatar,
    Ready,
    ReplaceAbsent,
    ReturnToLobby,
    SavedLog,
    Say,
    Start,
    TableSettings,
    TimeOut,
)
from bugbattle.session.table.seats import HERE, STAND_IN, Seat, SeatRequest, fit_name, printable, seat_for

CHAT_LINES = 100


class Guest(Struct, frozen=True):
    """A machine that has come to a LAN table."""

    name: str
    watching: bool
    presence: Literal["here", "lost", "left", "kicked"] = "here"
    wanted_seat: int | None = None  # the bot's seat that it has asked for


class ChatLine(NamedTuple):
    """Something said in the chat."""

    number: int
    peer: str
    name: str
    text: str
    ready_made: bool = False

    @property
    def shown(self) -> Text:
        """A ready-made phrase is translated. What somebody typed is not."""
        return PHRASES.get(self.text, self.text) if self.ready_made else self.text


class TableState:
    def __init__(self) -> None:
        self.leader = HERE
        self.settings = TableSettings()
        self.guests: Mapping[str, Guest] = {}  # by peer
        self.chat: tuple[ChatLine, ...] = ()
        self.wins: Mapping[str, int] = {}  # at this table, by name

        self.game: AnyGame | None = None
        self.setup: Any = None
        self.options: Mapping[str, Value] = {}
        self.seats: tuple[Seat, ...] = ()
        self.saved_log: SavedLog | None = None  # of the saved match that is about to go on
        self.configurations = 0  # how often the lobby has been set up

        self.match: AnyMatch | None = None
        self.hashes: list[str] = []  # the match's, after each of its entries
        self.timed_out: frozenset[int] = frozenset()  # seats whose time is up
        self.matches = 0  # started so far

    @classmethod
    def of_match(cls, match: AnyMatch, players: Sequence[Player], hashes: Sequence[str] = ()) -> Self:
        """An offline table at a match that is under way. A bot of a level that is gone gets a stand-in."""
        table, levels = cls(), match.game.bots
        table.game, table.setup, table.match, table.matches = match.game, match.setup, match, 1
        table.hashes = list(hashes)
        table.seats = tuple(
            Seat(
                p.name,
                None if p.bot else HERE,
                p.bot if p.bot in (None, *levels) else STAND_IN,
                avatar=p.avatar,
            )
            for p in players
        )
        return table

    @property
    def picks(self) -> list[dict[str, int]]:
        """What each seat has picked of the game's seat options."""
        return [seat.picks for seat in self.seats]

    @property
    def hash(self) -> str:
        party = (self.leader, self.settings, self.guests, self.wins, self.seats, sorted(self.timed_out))
        return digest((party, self.matches, self.match and self.match.hash))

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.result is None

    @property
    def fresh(self) -> bool:
        """Whether this is a lobby in which nothing has been played, so that anything may still change."""
        return self.match is None and self.saved_log is None

    @property
    def missing(self) -> tuple[int, ...]:
        """The seats that wait for an absent player."""
        return tuple(index for index, seat in enumerate(self.seats) if self.is_absent(seat) and not seat.bot)

    @property
    def spectators(self) -> dict[str, Guest]:
        here = {peer: guest for peer, guest in self.guests.items() if guest.presence == "here"}
        return {peer: guest for peer, guest in here.items() if not self.seats_of(peer)}

    def seats_of(self, peer: str) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.peer == peer)

    def name_of(self, peer: str) -> str:
        """The name of the first person at that machine."""
        seats, guest = [seat for seat in self.seats if seat.peer == peer], self.guests.get(peer)
        return seats[0].name if seats else guest.name if guest else str(msg("Somebody"))

    def is_kicked(self, peer: str) -> bool:
        return peer in self.guests and self.guests[peer].presence == "kicked"

    def is_absent(self, seat: Seat) -> bool:
        guest = self.guests.get(seat.peer or "")
        return guest is not None and (guest.presence != "here" or guest.watching)

    def can_be_claimed(self, index: int | None) -> bool:
        """Whether a spectator could be given this seat: it is open, or a bot's own."""
        return index is not None and 0 <= index < len(self.seats) and self.seats[index].peer is None

    def bot_for(self, index: int) -> str | None:
        """The level of the bot that plays this seat now."""
        return self.seats[index].bot or (STAND_IN if index in self.timed_out else None)

    # Orders

    def apply(self, peer: str, order: Order) -> list[Event]:
        match order:
            case Act():
                return self._act(order)
            case Start(seed):
                return self._start(seed)
            case ReplaceAbsent(index):
                self._replace_absent(index)
            case TimeOut(index):
                self.timed_out |= {index}
            case ReturnToLobby():
                self._return_to_lobby()
            case TableSettings():
                self.settings = order
            case AskForSeat(index):
                self._change_guest(peer, wanted_seat=index)
                if self.seats[index].open:
                    self._answer_seat_request(peer, consent=True)
            case AnswerSeatRequest(asker, consent):
                self._answer_seat_request(asker, consent=consent)
            case Kick(kicked):
                self._kick(kicked)
            case Say(text, ready_made):
                number = self.chat[-1].number + 1 if self.chat else 1
                line = ChatLine(number, peer, self.name_of(peer), printable(text), ready_made)
                self.chat = (*self.chat, line)[-CHAT_LINES:]
            case _:
                self._apply_in_lobby(peer, order)
        return []

    def go_back(self, bookmark: Bookmark) -> None:
        """Undo. This is no order, since it exists only offline."""
        assert self.match
        self.match.go_back(bookmark)
        del self.hashes[bookmark.entries :]

    def _act(self, act: Act) -> list[Event]:
        match = self.match
        assert match
        events = match.play(act.seat, match.game.read_action(act.action))
        self.hashes.append(match.hash)
        self.timed_out &= frozenset(match.waiting_for) - ({act.seat} if match.game.real_time else set())
        for winner in result.winners if (result := match.result) else ():
            name = self.seats[winner].name
            self.wins = {**self.wins, name: self.wins.get(name, 0) + 1}
        return events

    def _start(self, seed: int) -> list[Event]:
        assert self.game
        saved_log, self.saved_log = self.saved_log or SavedLog(seed, ()), None
        setup = self.game.with_picks(self.setup, self.picks)
        self.match, self.hashes = Match(self.game, setup, saved_log.seed), []
        self.matches += 1
        for act in saved_log.acts:
            self._act(act)
        return [] if saved_log.acts else self.match.opening

    def _return_to_lobby(self) -> None:
        self.match = None
        self.configurations += 1
        self.seats = tuple(Seat() if self.is_absent(s) else replace(s, ready=False) for s in self.seats)

    def _apply_in_lobby(self, peer: str, order: LobbyOrder) -> None:
        match order:
            case Configure():
                self._configure(order)
            case FillSeat(index, player, name):
                self._put_seat(index, Seat())
                self._put_seat(index, seat_for(SeatRequest(player, name), index, peer, self._names(but=peer)))
            case ChangeSeat(index, to):
                self._put_seat(to, self.seats[index])
                self._put_seat(index, Seat())
            case Pick(index, option, value):
                self._change_seat(index, picks={**self.seats[index].picks, option: value})
            case PickAvatar(index, species):
                self._change_seat(index, avatar=species)
            case Ready(ready):
                for index in self.seats_of(peer):
                    self._change_seat(index, ready=ready)

    def _configure(self, order: Configure) -> None:
        game = GAMES[order.game]
        self.game, self.setup, self.options = game, game.read_setup(order.setup), order.options
        self.configure_seats(order)

    def configure_seats(self, order: Configure) -> None:
        """The part of a `Configure` that needs no knowledge of its game."""
        self.saved_log, self.match = order.saved_log, None
        self.configurations += 1
        kept = [replace(seat, ready=False) for seat in self.seats]  # what people were ready for has changed
        self.seats = tuple(kept[seat] if isinstance(seat, int) else seat for seat in order.seats)
        awaited = {seat.peer: Guest(seat.name, False, "left") for seat in self.seats if seat.peer}
        self.guests = {**awaited, **self.guests} if order.saved_log else self.guests

    def _replace_absent(self, index: int) -> None:
        self._put_seat(index, Seat() if self.fresh else replace(self.seats[index], bot=STAND_IN))

    def _answer_seat_request(self, peer: str, *, consent: bool) -> None:
        guest = self.guests[peer]
        self._change_guest(peer, wanted_seat=None)
        if consent and guest.wanted_seat is not None:
            # A bot goes on playing until the spectator has come back as a player.
            bot = self.seats[guest.wanted_seat].bot if guest.watching else None
            self._put_seat(guest.wanted_seat, Seat(guest.name, peer, bot))

    def _kick(self, peer: str) -> None:
        self._change_guest(peer, presence="kicked", wanted_seat=None)
        for index in self.seats_of(peer):
            self._put_seat(
                index, Seat() if self.fresh else replace(self.seats[index], peer=None, bot=STAND_IN)
            )

    # Arrivals and departures. These are entries of the log too, so every peer sees them at the same point.

    def arrive(self, peer: str, name: str, *, watching: bool) -> None:
        """A player has their own seats back, or takes the first open one."""
        if self.is_kicked(peer):
            return
        own = self.seats_of(peer)
        free = next((index for index, seat in enumerate(self.seats) if seat.open), None)
        if own:
            name = self.seats[own[0]].name
        elif watching or free is None:
            name = fit_name(
                printable(name) or ("Guest" if self.configurations else "Host"), 0, self._names(but=peer)
            )
        else:
            name = fit_name(name, free, self._names(but=peer))
            self._put_seat(free, Seat(name, peer))
        self.guests = {**self.guests, peer: Guest(name, watching)}
        for index in () if watching else own:
            self._change_seat(index, bot=None)

    def lose(self, peer: str, *, goodbye: bool = False, wait: bool = True) -> None:
        """A lost player's seats are kept. There is no waiting for one who said goodbye."""
        guest = self.guests[peer]
        if guest.presence != "kicked":
            self._change_guest(peer, presence="left" if goodbye else "lost", wanted_seat=None)
        if (goodbye or not wait) and not guest.watching:
            for index in self.seats_of(peer):
                self._replace_absent(index)

    def _names(self, but: str) -> list[str]:
        return [seat.name for seat in self.seats] + [g.name for p, g in self.spectators.items() if p != but]

    def _change_guest(self, peer: str, **changes: object) -> None:
        self.guests = {**self.guests, peer: replace(self.guests[peer], **changes)}

    def _change_seat(self, index: int, **changes: object) -> None:
        self._put_seat(index, replace(self.seats[index], **changes))

    def _put_seat(self, index: int, seat: Seat) -> None:
        self.seats = (*self.seats[:index], seat, *self.seats[index + 1 :])
