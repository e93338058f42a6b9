"""The part of a table that knows its people: who is there, who sits where, and who is the host."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bugbattle.engine.messages import Text, msg
from bugbattle.session.table.evening import Evening
from bugbattle.session.table.orders import (
    LONGER_WAIT,
    AnswerSeatRequest,
    AskForSeat,
    HandOver,
    Kick,
    LetBack,
    NothingFurther,
    PhoneArrived,
    ReplaceAbsent,
    SeatingOrder,
    Unseat,
    WaitLonger,
)
from bugbattle.session.table.seats import HERE, STAND_IN, Seat, fit_name, is_phone, printable, shown_as


class Guest(Struct, frozen=True):
    """A machine that has come to a LAN table, or for which a saved one keeps a seat."""

    name: str
    watching: bool
    presence: Literal["here", "lost", "left", "kicked", "expected"] = "here"
    wanted_seat: int | None = None  # that it has asked the host for
    unseated: tuple[Seat, ...] = ()  # its people who get the next open seats, once it is here
    extra_grace: int = 0  # seconds that the players have added to the wait for it
    owes_save: bool = False  # it has yet to say whether it holds more of a restored evening


class Seating:
    def __init__(self) -> None:
        self.leader = HERE  # the peer that numbers the entries and runs the bots; players never see this
        self.chosen_host = HERE
        self.guests: Mapping[str, Guest] = {}  # by peer
        self.served_by: Mapping[str, str] = {}  # by phone: the computer that it was last at
        self.seats: tuple[Seat, ...] = ()
        self.evening = Evening()
        self.restored = False  # this lobby goes on from an earlier table, and nothing was started in it yet

    @property
    def fresh(self) -> bool:
        """Whether this is a lobby in which nothing has been played, so that anything may still change."""
        raise NotImplementedError

    @property
    def host(self) -> str:
        """Who runs the table. Somebody stands in only while the table no longer waits for the chosen one."""
        seated = [seat.peer for seat in self.seats if seat.peer and not (seat.bot or is_phone(seat.peer))]
        in_play = [
            peer for peer in seated if peer in self.guests and self.guests[peer].presence != "expected"
        ]
        if self.chosen_host in in_play or self.is_here_to_play(self.chosen_host):
            return self.chosen_host
        return in_play[0] if in_play else self.leader

    @property
    def missing(self) -> tuple[int, ...]:
        """The seats that wait for an absent player."""
        return tuple(index for index, seat in enumerate(self.seats) if self.is_absent(seat) and not seat.bot)

    @property
    def spectators(self) -> dict[str, Guest]:
        here = {peer: guest for peer, guest in self.guests.items() if guest.presence == "here"}
        return {peer: guest for peer, guest in here.items() if not self.seats_of(peer)}

    @property
    def queue(self) -> tuple[Seat, ...]:
        """The people who are here, and wait for a seat."""
        here = (guest for guest in self.guests.values() if guest.presence == "here")
        return tuple(person for guest in here for person in guest.unseated)

    def seats_of(self, peer: str) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.peer == peer)

    def computer_of(self, peer: str | None) -> str | None:
        """The one that acts for a peer: itself, or for a phone the one that serves it."""
        return self.served_by.get(peer or "", peer)

    def phones_at(self, computer: str) -> list[str]:
        """Those that are here."""
        return [
            phone for phone, by in self.served_by.items() if by == computer and self.is_here_to_play(phone)
        ]

    def names_at(self, peer: str) -> list[str]:
        """The people at that machine."""
        guest = self.guests.get(peer)
        people = [*(seat for seat in self.seats if seat.peer == peer), *(guest.unseated if guest else ())]
        return [person.name for person in people] or [guest.name if guest else str(msg("Somebody"))]

    def name_of(self, peer: str) -> str:
        return self.names_at(peer)[0]

    def shown_name(self, peer: str) -> Text:
        return shown_as(self.name_of(peer))

    def is_kicked(self, peer: str) -> bool:
        return peer in self.guests and self.guests[peer].presence == "kicked"

    def is_present(self, peer: str) -> bool:
        return peer in self.guests and self.guests[peer].presence == "here"

    def is_here_to_play(self, peer: str) -> bool:
        guest = self.guests.get(peer)
        return guest is not None and guest.presence == "here" and not guest.watching

    def is_absent(self, seat: Seat) -> bool:
        return seat.peer in self.guests and not self.is_here_to_play(seat.peer or "")

    def can_be_claimed(self, index: int | None) -> bool:
        """Whether a spectator could be given this seat: it is open, a bot's own, or its player is gone."""
        if index is None or not 0 <= index < len(self.seats):
            return False
        guest = self.guests.get(self.seats[index].peer or "")
        return self.seats[index].peer is None or (guest is not None and guest.presence != "here")

    # Arrivals and departures. These are entries of the log too, so every peer sees them at the same point.

    def arrive(self, peer: str, name: str, *, watching: bool) -> None:
        """A machine has its own seats back, whatever name it gives. Without any, it joins the queue."""
        if self.is_kicked(peer):
            return
        if not self.guests:
            self.chosen_host = peer
        own, known = self.seats_of(peer), self.guests.get(peer)
        people = () if watching else known.unseated if known else ()
        stalled = known is not None and known.presence == "lost" and not (known.watching or is_phone(peer))
        if self.seats and not (watching or own or people or stalled):
            number = next((index for index, seat in enumerate(self.seats) if seat.open), len(self.seats))
            newcomer = Seat(fit_name(name, number + len(self.queue), self._names(but=peer)), peer)
            people = self.evening.people_at(peer) or (newcomer,)
        if own or people:
            name = self.seats[own[0]].name if own else people[0].name
        else:
            name = fit_name(printable(name) or ("Guest" if self.seats else "Host"), 0, self._names(but=peer))
        guest = Guest(name, watching, unseated=people, owes_save=self.restored and not watching)
        self.guests = {**self.guests, peer: guest}
        for index in () if watching else own:
            self._change_seat(index, bot=None)
        self._seat_the_queue()

    def lose(self, peer: str, *, goodbye: bool = False, wait: bool = True) -> None:
        """A lost player's seats are kept. There is no waiting for one who said goodbye."""
        guest = self.guests[peer]
        for phone in self.phones_at(peer):  # they can go on at another computer
            self.lose(phone, wait=wait)
        if guest.presence != "kicked":
            self._change_guest(peer, presence="left" if goodbye else "lost", wanted_seat=None)
        if (goodbye or not wait) and not guest.watching:
            for index in self.seats_of(peer):
                self._replace_absent(index)
        if goodbye and not guest.watching:
            self._change_guest(peer, unseated=())
        self._seat_the_queue()

    def _admit_phone(self, computer: str, order: PhoneArrived) -> None:
        phone, is_new = order.phone, order.phone not in self.guests
        self.served_by = {**self.served_by, phone: computer}
        self.arrive(phone, order.name, watching=False)
        self._change_guest(phone, owes_save=False)
        if is_new:
            waiting = tuple(replace(person, avatar=order.avatar) for person in self.guests[phone].unseated)
            self._change_guest(phone, unseated=waiting)
            for index in self.seats_of(phone):
                self._change_seat(index, avatar=order.avatar)

    def _apply_to_seating(self, peer: str, order: SeatingOrder) -> None:
        match order:
            case ReplaceAbsent(index):
                self._replace_absent(index)
            case WaitLonger(absent):
                self._change_guest(absent, extra_grace=self.guests[absent].extra_grace + LONGER_WAIT)
            case HandOver(heir):
                self.chosen_host = heir
            case NothingFurther():
                self._change_guest(peer, owes_save=False)
            case AskForSeat(None):
                self._enqueue(peer, Seat(self.guests[peer].name, peer))
            case AskForSeat(int(index)):
                self._change_guest(peer, wanted_seat=index)
                if self.seats[index].open:
                    self._answer_seat_request(peer, consent=True)
            case AnswerSeatRequest(asker, consent):
                self._answer_seat_request(asker, consent=consent)
            case Kick(kicked):
                self._kick(kicked)
            case LetBack(kicked):
                self._change_guest(kicked, presence="left")
            case Unseat(name):
                self._vacate([seat.name for seat in self.seats].index(name))

    def _replace_absent(self, index: int) -> None:
        seat = self.seats[index]
        if not self.fresh:
            self._change_seat(index, bot=STAND_IN)
        elif seat.peer:
            self._put_seat(index, Seat())
            self._enqueue(seat.peer, replace(seat, bot=None, ready=False))

    def _enqueue(self, peer: str, person: Seat) -> None:
        self._change_guest(peer, unseated=(*self.guests[peer].unseated, person))

    def _seat_the_queue(self) -> None:
        free = [index for index, seat in enumerate(self.seats) if seat.open] if self.fresh else []
        for index, person in zip(free, self.queue, strict=False):
            assert person.peer
            self._change_guest(person.peer, unseated=self.guests[person.peer].unseated[1:])
            name = fit_name(person.name, index, (seat.name for seat in self.seats))
            self._put_seat(index, replace(person, name=name))

    def _answer_seat_request(self, peer: str, *, consent: bool) -> None:
        guest = self.guests[peer]
        self._change_guest(peer, wanted_seat=None)
        if not consent or guest.wanted_seat is None:
            return
        self._change_guest(peer, unseated=())
        # A bot goes on playing until the spectator has come back as a player.
        seat = self.seats[guest.wanted_seat]
        if seat.peer is None:
            self._put_seat(guest.wanted_seat, Seat(guest.name, peer, seat.bot if guest.watching else None))
            return
        for index in self.seats_of(seat.peer):  # its people have lost their token, and keep their names
            self._change_seat(index, peer=peer, bot=self.seats[index].bot if guest.watching else None)
        if self.chosen_host == seat.peer and not is_phone(peer):
            self.chosen_host = peer

    def _kick(self, peer: str) -> None:
        for phone in self.phones_at(peer):
            self.lose(phone)
        self._change_guest(peer, name=self.name_of(peer), presence="kicked", wanted_seat=None, unseated=())
        for index in self.seats_of(peer):
            self._vacate(index)

    def _vacate(self, index: int) -> None:
        self._put_seat(index, Seat() if self.fresh else replace(self.seats[index], peer=None, bot=STAND_IN))

    def _names(self, but: str) -> list[str]:
        """The names that are taken, also by people who are away."""
        others = [guest for peer, guest in self.guests.items() if peer != but]
        people = [*self.seats, *(person for guest in others for person in guest.unseated)]
        # Whoever opened a table with no seat of their own may join it by phone, under the same name.
        same = (but, self.chosen_host) if is_phone(but) else (but,)
        watching = (guest.name for peer, guest in self.spectators.items() if peer not in same)
        return [*(person.name for person in people), *watching]

    def _change_guest(self, peer: str, **changes: object) -> None:
        self.guests = {**self.guests, peer: replace(self.guests[peer], **changes)}

    def _change_seat(self, index: int, **changes: object) -> None:
        self._put_seat(index, replace(self.seats[index], **changes))

    def _put_seat(self, index: int, seat: Seat) -> None:
        self.seats = (*self.seats[:index], seat, *self.seats[index + 1 :])
