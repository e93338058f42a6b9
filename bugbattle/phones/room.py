"""The phones at one computer: lets them in, keeps the table told who is there, and sends each its view.

All of it runs in `tick`, on the thread that runs the session's screen, so it needs no lock of its own.
"""

import contextlib
import queue
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Any

import msgspec

from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS, Event
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import ENGLISH, Text, locale, msg
from bugbattle.phones import views
from bugbattle.phones.commands import AnyCommand, Chat, Hello, Join, Leave, Move, PickOption, Resume
from bugbattle.phones.controllers.base import Controller, Json, PhoneSeat, looks
from bugbattle.phones.controllers.cards import CardsController
from bugbattle.phones.controllers.swarm import SwarmController
from bugbattle.phones.controllers.war.controller import WarController
from bugbattle.phones.gate import Gate, is_same
from bugbattle.phones.server import Connection, PhoneServer
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from bugbattle.session.lan.discovery import own_addresses
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.session import Companion, Session
from bugbattle.session.table import permissions
from bugbattle.session.table.orders import (
    MAX_LINE,
    AskForSeat,
    FromPhone,
    Pause,
    PhoneArrived,
    PhoneLost,
    Pick,
    Say,
)
from bugbattle.session.table.seats import AVATARS, PHONE, shortened
from bugbattle.session.update_feed import update_for

CONTROLLERS: dict[str, type[Controller[Any]]] = {
    "cards": CardsController,
    "swarm": SwarmController,
    "war": WarController,
}

# All in seconds.
_REFRESH = 0.2  # for what changes with time alone, such as the end of a pause
_RELOAD = 1.0  # that a page may be closed before the table is told
_RETRY = 1.0  # before an order that has had no effect is given again
_CHAT_GAP, _PICK_GAP = 1.0, 0.2  # each stays in the table's log

_JOINS_BY_ONE = 3 * MAX_SEATS  # from one address, so that it cannot use up the table's ids
_TOO_FAST = msg("Not so fast! Try again in a moment.")


@dataclass
class Phone:
    """A player. It outlives its pages."""

    id: str  # at the table, where everybody knows it
    name: str
    avatar: str
    token: str = field(default_factory=lambda: secrets.token_urlsafe(16))  # known only here and to the phone
    wanted_seat: int | None = None  # that it has yet to ask the host for
    page: "Page | None" = None
    closed_at: float = 0
    said_at: float = 0
    picked_at: float = 0
    controller: Controller[Any] | None = None
    notice: Json | None = None

    def tell(self, text: Text, mood: str = "") -> None:
        self.notice = {"text": text, "mood": mood, "number": self.notice["number"] + 1 if self.notice else 1}


@dataclass
class Page:
    connection: Connection
    is_admitted: bool = False
    phone: Phone | None = None
    refusal: Text = ""  # of its code or its name
    sent: str = ""
    language: str = ENGLISH
    catalog: NullTranslations | None = None

    def __post_init__(self) -> None:
        """It gets its browser's language, and the computer's if there is no catalog for that."""
        code = languages.best(each.partition(";")[0] for each in self.connection.languages) or locale()
        with contextlib.suppress(UserError):
            self.catalog, self.language = languages.catalog(code), code


class PhoneRoom(Companion):
    def __init__(
        self, session: Session, profiles: Store[Profiles], wake: Callable[[], None] = lambda: None
    ) -> None:
        """Starts to listen. Raises UserError if it cannot. `wake` asks for a `tick`, from any thread."""
        self._session, self._profiles, self._wake = session, profiles, wake
        self.gate = Gate()
        self.phones: dict[str, Phone] = {}  # by id
        self._pages: dict[Connection, Page] = {}
        self._events: deque[Event] = deque()
        self._joins = Counter[str]()  # by address
        self._is_stale, self._is_switched_off = True, False
        self._refreshed_at = 0.0
        self._ordered_at: dict[object, float] = {}
        self._server = PhoneServer(session.link.interface, session.wake)
        session.companion = self

    @property
    def address(self) -> str:
        """To type. It leads to the form for the code."""
        host = own_addresses(self._session.link.interface)[0]
        return f"[{host}]:{self._server.port}" if ":" in host else f"{host}:{self._server.port}"

    @property
    def url(self) -> str:
        """For the QR code. A browser sends no fragment, so the secret is in no request for a file."""
        return f"http://{self.address}/#{self.gate.secret}"

    def controller_of(self, seat: int) -> Controller[Any] | None:
        """For the big screen, which shows what a phone is pointing at."""
        controllers = (phone.controller for phone in self.phones.values() if phone.page)
        return next((each for each in controllers if each and each.own.seat == seat), None)

    def heard(self, events: Sequence[Event]) -> None:
        self._events.extend(events)

    def woken(self) -> None:
        self._is_stale = True
        self._wake()

    def tick(self) -> None:
        now = time.monotonic()
        if not self._is_stale and now < self._refreshed_at + _REFRESH:
            return
        self._is_stale, self._refreshed_at = False, now
        snapshot = self._catch_up()
        with contextlib.suppress(queue.Empty):
            for _ in range(self._server.inbox.qsize()):
                self._take(*self._server.inbox.get_nowait(), snapshot)
        self._tell_table(snapshot, now)
        for phone in self.phones.values():
            if (
                phone.controller
                and phone.id in snapshot.table.phones_at(snapshot.me)
                and phone.controller.work()
            ):
                self._session.wake()
        for page in self._pages.values():
            view = msgspec.json.encode(views.in_words(self._view(page, snapshot), page.catalog)).decode()
            if view != page.sent:
                page.sent = view
                page.connection.show(view)

    def switch_off(self) -> None:
        """Close, and tell the pages that this is no fault of the network."""
        self._is_switched_off = True
        self.close()

    def close(self) -> None:
        self._is_stale = True
        self.tick()  # so that a match that has just ended shows its result
        self._session.companion = Companion()
        self._server.close()

    # The table

    def _catch_up(self) -> TableSnapshot:
        """Give each seated phone's controller what has happened, as its seat may know it."""
        session = self._session
        with session.lock:
            snapshot, events, self._events = TableSnapshot.of(session), self._events, deque()
            table, match = snapshot.table, snapshot.table.match
            updates = {}
            for phone in self.phones.values():
                seat, old = next(iter(table.seats_of(phone.id)), None), phone.controller
                if seat is None or match is None:
                    phone.controller = None
                    continue
                if old and (old.own.seat, old.latest.match) != (seat, table.matches):
                    old = phone.controller = None
                if not old or old.latest.entries != len(match.log):
                    updates[phone.id] = seat, update_for([seat], match, table.matches, None, events)
        for id_, (seat, update) in updates.items():
            if (phone := self.phones[id_]).controller:
                phone.controller.follow(update)
            else:
                profile, files = self._profiles.value.peek(table.seats[seat].name), self._server.files
                own = PhoneSeat(session, seat, profile, self._profiles.save, files, phone.tell)
                phone.controller = CONTROLLERS[snapshot.game.name](own, update)
        return snapshot

    def _tell_table(self, snapshot: TableSnapshot, now: float) -> None:
        """It compares states and follows no events, so it also mends what a lost connection has dropped."""
        table = snapshot.table
        here = table.phones_at(snapshot.me)
        for id_ in here:
            phone = self.phones.get(id_)
            if phone is None or (phone.page is None and now - phone.closed_at > _RELOAD):
                self._order_once(PhoneLost(id_), now)
        for phone in [phone for phone in self.phones.values() if phone.page]:
            arrival = PhoneArrived(phone.id, phone.name, phone.avatar)
            if phone.id in here:
                self._ordered_at.pop(arrival, None)
                if (seat := phone.wanted_seat) is not None:
                    phone.wanted_seat = None
                    self._order_for(phone, FromPhone(phone.id, AskForSeat(seat)))
            elif table.is_here_to_play(phone.id):
                self._forget(phone, msg("Your seat has moved to another computer."))
            elif (refusal := snapshot.refusal(arrival)) and not table.is_kicked(phone.id):
                self._forget(phone, refusal)
            else:
                self._order_once(arrival, now)

    def _order_once(self, order: PhoneArrived | PhoneLost, now: float) -> None:
        self._ordered_at = {each: when for each, when in self._ordered_at.items() if when > now - _RETRY}
        if order not in self._ordered_at and self._session.order(order) is None:
            self._ordered_at[order] = now

    def _order_for(self, phone: Phone, order: FromPhone | Pause | Pick) -> None:
        if refusal := self._session.order(order):
            phone.tell(refusal, "bad")

    def _forget(self, phone: Phone, why: Text) -> None:
        del self.phones[phone.id]
        if page := phone.page:
            page.phone, page.refusal = None, why

    # The pages

    def _take(self, connection: Connection, command: AnyCommand | None, snapshot: TableSnapshot) -> None:
        page = self._pages[connection] = self._pages.get(connection) or Page(connection)
        phone = page.phone
        match command:
            case None:
                del self._pages[connection]
                if phone:
                    phone.page, phone.closed_at = None, time.monotonic()
            case Hello() if not page.is_admitted:
                self._greet(page, command)
            case _ if not page.is_admitted:
                connection.close()
            case Join() if not (phone or snapshot.lacks_majority):
                self._join(page, command, snapshot)
            case Chat(text, ready_made) if phone and time.monotonic() > phone.said_at + _CHAT_GAP:
                phone.said_at = time.monotonic()
                self._order_for(phone, FromPhone(phone.id, Say(cut(text, MAX_LINE), ready_made)))
            case Chat() if phone:
                phone.tell(_TOO_FAST, "bad")
            case Leave() if phone and not snapshot.table.is_kicked(phone.id):
                self._order_once(PhoneLost(phone.id, goodbye=True), time.monotonic())
                self._ordered_at[PhoneLost(phone.id)] = time.monotonic()
                self._forget(phone, "")
            case Resume() if phone and snapshot.table.paused_by and snapshot.table.seats_of(phone.id):
                self._order_for(phone, Pause(False))
            case PickOption(option, value) if phone and (seats := snapshot.table.seats_of(phone.id)):
                self._pick(phone, Pick(seats[0], option, value))
            case Move(move) if (
                phone and phone.controller and phone.id in snapshot.table.phones_at(snapshot.me)
            ):
                try:
                    phone.controller.handle(msgspec.convert(move, phone.controller.moves))
                except msgspec.ValidationError:  # or it was meant for the last match's game
                    pass
                except UserError as error:
                    phone.tell(error.message, "bad")

    def _pick(self, phone: Phone, pick: Pick) -> None:
        is_early, phone.picked_at = time.monotonic() < phone.picked_at + _PICK_GAP, time.monotonic()
        if is_early:
            phone.tell(_TOO_FAST, "bad")
        else:
            self._order_for(phone, pick)

    def _greet(self, page: Page, hello: Hello) -> None:
        known = (phone for phone in self.phones.values() if is_same(hello.token, phone.token))
        if phone := next(known, None):
            self._attach(page, phone)
        elif self.gate.knows(hello.secret):
            page.is_admitted = True
        elif hello.code:
            page.refusal = self.gate.code_refusal(hello.code, page.connection.address, time.monotonic()) or ""
            page.is_admitted = not page.refusal

    def _attach(self, page: Page, phone: Phone) -> None:
        if earlier := phone.page:  # a page that is asleep, or a second tab
            earlier.phone, earlier.refusal = None, msg("Your seat is open in another window.")
        page.is_admitted, page.phone, page.refusal, phone.page = True, phone, "", page

    def _join(self, page: Page, join: Join, snapshot: TableSnapshot) -> None:
        table, name = snapshot.table, shortened(join.name)
        self._joins[page.connection.address] += bool(name)
        if self._joins[page.connection.address] > _JOINS_BY_ONE:
            page.refusal = msg("The table has no room for another phone.")
            return
        if not name:
            page.refusal = msg("Type a name first.")
            return
        phone = Phone(PHONE + secrets.token_hex(5), name, join.avatar if join.avatar in AVATARS else "")
        away = {known.casefold(): id_ for known, id_ in views.away_phones(table).items()}
        if earlier := away.get(name.casefold()):
            # While its computer is there, that phone may only be asleep, with a hand to hide.
            computer, seats = table.served_by.get(earlier, ""), table.seats_of(earlier)
            if seats and not table.fresh and table.is_present(computer):
                phone.wanted_seat = seats[0]
            elif earlier in self.phones and self.phones[earlier].page:  # it was claimed a moment ago
                page.refusal = msg("Your seat is open in another window.")
                return
            else:
                phone.id = earlier
        self.phones[phone.id] = phone
        self._attach(page, phone)

    def _view(self, page: Page, snapshot: TableSnapshot) -> Json:
        table, phone, files = snapshot.table, page.phone, self._server.files
        frame: Json = {"language": page.language, "words": views.WORDS, "refusal": page.refusal}
        if self._is_switched_off:
            return frame | views.switched_off(snapshot)
        if not page.is_admitted:
            return frame | views.asking_for_code()
        frame["secret"] = self.gate.secret
        if phone is None:
            return frame | (views.stalled() if snapshot.lacks_majority else views.joining(table, files))
        frame["token"] = phone.token
        if table.is_kicked(phone.id):
            return frame | {"screen": "closed", "refusal": permissions.KICKED}
        everyone, controller = looks(table.seats, files), phone.controller
        frame |= {
            "me": next((everyone[seat] for seat in table.seats_of(phone.id)), None),
            "holdUp": views.hold_up(snapshot),
            "notice": phone.notice,
            "chat": views.chat(table),
        }
        if controller and not controller.latest.result:
            return frame | controller.show() | views.pause(snapshot)
        frame["evening"] = views.evening(table, phone.id)
        if controller and (result := controller.latest.result):
            return frame | views.result(result, controller.own.seat, everyone)
        return frame | views.lobby(table, phone.id, everyone)
