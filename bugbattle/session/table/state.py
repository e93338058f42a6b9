"""The table: its people, its seats and its match.

Every peer keeps one, and feeds it the same orders in the same order. `apply` trusts that an order has passed
`permissions`, and depends on nothing but the orders. Its collections are replaced and never changed,
apart from `hashes`, so a shallow copy is a snapshot that another thread can read.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from msgspec.structs import replace

from bugbattle.engine.codec import digest
from bugbattle.engine.game import MAX_SEATS, AnyGame, Event
from bugbattle.engine.matches.match import AnyMatch, Bookmark, Match
from bugbattle.engine.options import Value
from bugbattle.engine.saves import Player
from bugbattle.games import GAMES
from bugbattle.session.table.orders import (
    Act,
    AddPerson,
    ChangeSeat,
    Configure,
    EndEvening,
    FillSeat,
    FromPhone,
    Hold,
    LobbyOrder,
    Order,
    Pause,
    PhoneArrived,
    PhoneLost,
    PhoneOrder,
    Pick,
    PickAvatar,
    Ready,
    ReturnToLobby,
    SaveAndStop,
    SavedLog,
    Say,
    SeatingOrder,
    Start,
    TableSettings,
    TimeOut,
)
from bugbattle.session.table.seating import Guest, Seating
from bugbattle.session.table.seats import (
    AVATARS,
    HERE,
    ME,
    STAND_IN,
    Seat,
    SeatRequest,
    bugs_of,
    fit_name,
    printable,
    seat_for,
)


class TableState(Seating):
    def __init__(self) -> None:
        super().__init__()
        self.settings = TableSettings()
        self.stopped = False  # the host has sent everyone home

        self.game: AnyGame | None = None
        self.setup: Any = None
        self.options: Mapping[str, Value] = {}
        self.saved_log: SavedLog | None = None  # of the saved match that is about to go on
        self.configurations = 0  # how often the lobby has been set up

        self.match: AnyMatch | None = None
        self.match_id = ""  # of `match` or `saved_log`. It is the same in the saves of all its players.
        self.hashes: list[str] = []  # the match's, after each of its entries
        self.timed_out: frozenset[int] = frozenset()  # seats whose time is up
        self.paused_by: str | None = None
        self.held = False  # a real-time match stands still for an absent player
        self.matches = 0  # started at this table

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
        people = (self.leader, self.chosen_host, self.guests, self.seats, self.evening, self.restored)
        pace = (self.settings, sorted(self.timed_out), self.paused_by, self.held, self.stopped)
        phones = [self.served_by] if self.served_by else []  # without any, the hash is that of older releases
        return digest((people, pace, self.matches, self.match and self.match.hash, *phones))

    @property
    def playing(self) -> bool:
        return self.match is not None and self.match.result is None

    @property
    def halted(self) -> bool:
        return self.held or self.paused_by is not None

    @property
    def fresh(self) -> bool:
        return self.match is None and self.saved_log is None

    @property
    def can_grow(self) -> bool:
        """Whether one more person would get a new seat for the next match."""
        between_matches = not (self.playing or self.saved_log)
        return self.settings.grows and between_matches and len(self.seats) + len(self.queue) < MAX_SEATS

    @property
    def could_seat_queue(self) -> bool:
        """Whether somebody waits for whom a lobby has a new seat, a bot's or an absent player's."""
        is_growing = self.settings.grows and len(self.seats) < MAX_SEATS
        return bool(self.queue) and (
            is_growing or any(seat.bot or self.is_absent(seat) for seat in self.seats)
        )

    @property
    def evening_over(self) -> bool:
        return self.evening.is_over(self.settings.matches)

    def bot_for(self, index: int) -> str | None:
        """The level of the bot that plays this seat now."""
        return self.seats[index].bot or (STAND_IN if index in self.timed_out else None)

    def ping_readers(self, index: int) -> tuple[int, ...]:
        """The seats that see this seat's pings, itself included."""
        match = self.match
        return match.game.ping_readers(match.setup, index) if match else (index,)

    def arrive(self, peer: str, name: str, *, watching: bool) -> None:
        super().arrive(peer, name, watching=watching)
        self._end_hold()

    def lose(self, peer: str, *, goodbye: bool = False, wait: bool = True) -> None:
        if not self.stopped:  # everyone leaves a stopped table, and no bot or new host takes over there
            super().lose(peer, goodbye=goodbye, wait=wait)
            self._end_hold()

    def _end_hold(self) -> None:
        self.held = self.held and self.playing and bool(self.missing)

    # Orders

    def apply(self, peer: str, order: Order) -> list[Event]:
        match order:
            case Act():
                return self._act(order)
            case Start(seed):
                return self._start(seed)
            case Say(text, ready_made):
                self.evening = self.evening.with_line(peer, self.name_of(peer), printable(text), ready_made)
            case _ if isinstance(order, SeatingOrder):
                self._apply_to_seating(peer, order)
            case _ if isinstance(order, LobbyOrder):
                self._apply_in_lobby(peer, order)
            case _ if isinstance(order, PhoneOrder):
                self._apply_for_phone(peer, order)
            case TimeOut(index):
                self.timed_out |= {index}
            case Pause(on):
                self.paused_by = peer if on else None
            case Hold():
                self.held = True
            case ReturnToLobby():
                self._return_to_lobby()
            case SaveAndStop():
                self.stopped = True
            case EndEvening():
                self.evening = replace(self.evening, ended=True)
            case TableSettings():
                self.settings = order
        self._seat_the_queue()
        self._end_hold()
        return []

    def _apply_for_phone(self, computer: str, order: PhoneOrder) -> None:
        match order:
            case PhoneArrived():
                self._admit_phone(computer, order)
            case PhoneLost(phone, goodbye):
                self.lose(phone, goodbye=goodbye)
            case FromPhone(phone, inner):
                self.apply(phone, inner)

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
        if result := match.result:
            self.evening = self.evening.with_result(match.game.name, self.seats, result.places)
        return events

    def _start(self, seed: int) -> list[Event]:
        assert self.game
        setup = self.game.with_picks(self.setup, self.picks)
        if not self.saved_log:
            evening = replace(self.evening, outcomes=(), ended=False) if self.evening_over else self.evening
            self.evening = replace(evening, started=evening.started + 1)
            self.match_id = digest((evening.id, evening.started, seed, setup))
        saved_log, self.saved_log, self.restored = self.saved_log or SavedLog(seed, ()), None, False
        self.match, self.hashes = Match(self.game, setup, saved_log.seed), []
        self.matches += 1
        for act in saved_log.acts:
            self._act(act)
        return [] if saved_log.acts else self.match.opening

    def _return_to_lobby(self) -> None:
        self._leave_match(None)
        self.restored = False
        for index, seat in enumerate(self.seats):
            self._change_seat(index, ready=False)
            if self.is_absent(seat):
                self._replace_absent(index)

    def _leave_match(self, saved_log: SavedLog | None) -> None:
        self.match, self.saved_log, self.match_id = None, saved_log, saved_log.id if saved_log else ""
        self.paused_by, self.timed_out = None, frozenset()
        self.configurations += 1

    def _apply_in_lobby(self, peer: str, order: LobbyOrder) -> None:
        match order:
            case Configure():
                game = GAMES[order.game]
                self.game, self.setup = game, game.read_setup(order.setup)
                self.configure_seats(peer, order)
            case FillSeat(index, player, name):
                self._fill_seat(peer, index, SeatRequest(player, name))
            case AddPerson(name):
                self._enqueue(peer, Seat(fit_name(name, len(self.seats), self._names(but="")), peer))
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

    def _fill_seat(self, peer: str, index: int, request: SeatRequest) -> None:
        before = self.seats[index]
        self._put_seat(index, Seat())
        seat = seat_for(request, index, peer, self._names(but=peer))
        if before.peer == peer and request.player == ME:
            seat = replace(before, name=seat.name)
            self.evening = self.evening.renamed(before.name, seat.name)
        self._put_seat(index, seat)

    def configure_seats(self, peer: str, order: Configure) -> None:
        """The part of a `Configure` that needs no knowledge of its game."""
        only_grows = order.options == self.options and len(order.seats) > len(self.seats)
        kept = [seat if only_grows else replace(seat, ready=False) for seat in self.seats]
        if len(order.seats) < len(kept):  # a bug that nobody picked would change with the seat's number
            # Older releases replace an earned avatar here, and every peer must reach the same hash.
            pairs = zip(kept, bugs_of(kept, known=AVATARS), strict=True)
            kept = [seat if seat.open else replace(seat, avatar=bug) for seat, bug in pairs]
        self.seats = tuple(kept[seat] if isinstance(seat, int) else seat for seat in order.seats)
        self.options = order.options
        self._leave_match(order.saved_log)
        if order.evening:
            self.evening, self.restored = order.evening, True
            expected = {seat.peer: Guest(seat.name, False, "expected") for seat in self.seats if seat.peer}
            self.guests = {**expected, **self.guests}
            self._change_guest(peer, owes_save=False)
            for seated in expected:
                self._change_guest(seated, unseated=())
        else:
            self.evening = self.evening.with_rules(order.game, order.options)
        self._seat_the_queue()
