"""What screens and commands talk to: actions go in, updates come out.

    click, key or bot -> act -> link -> table -> autosave -> update feed -> screen

Offline, the link applies an order at once. On the LAN it does so on the network's thread, once every player
has the order; one lock covers the table and all that follows from it.
"""

import threading
import time
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from bugbattle.engine import saves
from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS, AnyGame, Event
from bugbattle.engine.matches.match import AnyMatch, Bookmark
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Value
from bugbattle.games import GAMES
from bugbattle.session.bot_runner import BotRunner
from bugbattle.session.link import Link, Notice, OfflineLink
from bugbattle.session.live_play import LivePlay
from bugbattle.session.saving.autosave import Autosave
from bugbattle.session.table import permissions
from bugbattle.session.table.arrange import Arranger
from bugbattle.session.table.orders import (
    Act,
    Configure,
    Order,
    PhoneOrder,
    Pick,
    Ping,
    ReturnToLobby,
    Start,
    Unseat,
)
from bugbattle.session.table.seats import MOST_HANDS, STAND_IN, MatchPlan, Seat, is_phone
from bugbattle.session.table.state import TableState
from bugbattle.session.update_feed import Update, UpdateFeed

MAX_BACKLOG = 40  # updates that a screen may fall behind a LAN table before it skips to the present
INATTENTIVE = 4.0  # seconds without a look from the screen before LAN bots stop waiting for it
_ONLOOKER = -1  # no seat of any match, so it learns only what is public


class Companion:
    """What serves more players beside a session's screen. This base class serves nobody."""

    def heard(self, events: Sequence[Event]) -> None:
        """Called under the session's lock with each order's events, perhaps on the network's thread."""

    def woken(self) -> None:
        """Called on any thread when something may have happened."""

    def tick(self) -> None:
        """Called often by whoever runs the session."""

    def close(self) -> None:
        """Called before the session leaves its table."""


class Session:
    def __init__(self, save: Path | None = None) -> None:
        self.table = TableState()
        self.lock = threading.RLock()
        self.link: Link = OfflineLink(self.apply)
        self.updates = UpdateFeed(self)
        self.arranger = Arranger()
        self.bots = BotRunner(self.wake)
        self.live: LivePlay | None = None  # takes the place of `bots` in a real-time match
        self.companion = Companion()
        self.autosave = Autosave(save, self.notify)
        self._notices: deque[Notice] = deque()
        self._pings: deque[Ping] = deque(maxlen=MAX_SEATS)  # bounded, since only a screen takes them
        self._undo: list[tuple[int, Bookmark]] = []  # each with the seat that acted
        self._last_look = time.monotonic()
        self._awake = threading.Event()

    @classmethod
    def offline(
        cls, plan: MatchPlan, save: Path | None = None, *, autosave: bool = False, hands: int = 1
    ) -> Self:
        """A match that has begun. Raises UserError for a plan that cannot be played.

        `hands` is how many people can play a real-time game at once at this screen.
        """
        session = cls(save)
        session.autosave.automatic = autosave
        session.link.send(session.arranger.configure(plan, session.link.me, hands))
        if any(seat.open for seat in session.seats):
            raise UserError(msg("an open seat needs a LAN table: use `host`"))
        session.autosave.check()
        session.start()
        return session

    @classmethod
    def of_match(
        cls,
        match: AnyMatch,
        players: Sequence[saves.Player],
        hashes: Sequence[str] = (),
        *,
        timed: bool = True,
    ) -> Self:
        """Go on with a match offline, unsaved. All its people share this screen.

        Unless it is `timed`, a real-time match has no clock: no countdown, no pauses and no bots.
        """
        session = cls()
        session.table = TableState.of_match(match, players, hashes)
        if timed:
            session._start_clock(count_down=True)
        session._show_afresh()
        return session

    @classmethod
    def resume(cls, path: Path, *, hands: int = 1) -> Self:
        """Go on with a saved match offline, in the same file."""
        save = saves.load(path, GAMES)
        players = _with_people_for(save, hands) if save.match.game.real_time else save.players
        session = cls.of_match(save.match, players, save.hashes)
        session.autosave.resume(save)
        return session

    # The table

    @property
    def game(self) -> AnyGame:
        assert self.table.game, "a joiner knows the game only once it has caught up"
        return self.table.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.table.seats

    @property
    def my_seats(self) -> tuple[int, ...]:
        """The seats of the people at this screen."""
        return self.table.seats_of(self.link.me)

    @property
    def hosting(self) -> bool:
        """Whether the person at this screen runs the table."""
        return self.table.host == self.link.me

    @property
    def started(self) -> bool:
        return self.table.match is not None

    @property
    def settled(self) -> bool:
        """Whether the last update taken is the present position, with no action of ours on its way."""
        with self.lock:
            return not self.updates.backlog and not self.link.sending

    @property
    def _held_up(self) -> bool:
        return bool(self.link.problem or self.table.halted)

    # Orders. Each method returns why the order was refused.

    def order_refusal(self, order: Order) -> Text | None:
        with self.lock:
            return permissions.to_order(self.table, self.link.me, order)

    def order(self, order: Order) -> Text | None:
        with self.lock:
            if reason := self.link.problem or self._reason_to_wait(order) or self.order_refusal(order):
                return reason
            self.link.send(order)
            return None

    def _reason_to_wait(self, order: Order) -> Text | None:
        if isinstance(order, Ping | PhoneOrder):
            return None
        if self.live:  # a seat acts again without waiting for the leader's answer
            paused = isinstance(order, Act) and self.live.pause_left(order.seat)
            return msg("Wait until your pause is over.") if paused else None
        is_phones = isinstance(order, Act | Pick) and self._is_phones_seat(order.seat)
        is_early = self.link.sending and not is_phones  # what is on its way may be another phone's
        return msg("Just a moment: your last move is still on its way.") if is_early else None

    def _is_phones_seat(self, seat: int) -> bool:
        return seat in range(len(self.seats)) and is_phone(self.seats[seat].peer)

    def act(self, seat: int, action: Any) -> Text | None:
        """Send an action; its update follows."""
        return self.order(Act(seat, plain(action)))

    def start(self) -> Text | None:
        """Start the match, or a rematch with the same seats and setup."""
        with self.lock:
            return self.order(self.arranger.start(self.table))

    def restart(self) -> None:
        """Offline, begin a rematch without finishing this match."""
        assert self.link.offline
        self.link.send(self.arranger.start(self.table))

    def rearrange(
        self,
        game: AnyGame | None = None,
        seats: Sequence[Seat | int] | None = None,
        changes: Mapping[str, Value] | None = None,
    ) -> Text | None:
        """Change a lobby's game, seats or options."""
        try:  # not under the lock, since a large map takes long to check
            return self.order(self.arranger.reconfigure(self.table, game or self.game, seats, changes or {}))
        except UserError as error:
            return msg("That cannot be played: {reason}.", reason=error.message)

    def undo_refusal(self) -> Text | None:
        if not self.link.offline:
            return msg("Moves cannot be taken back in a LAN game.")
        return None if self._undo else msg("There is nothing that you can undo.")

    def undo(self) -> Text | None:
        """Take back the last action of a person at this screen."""
        if reason := self.undo_refusal():
            return reason
        self.table.go_back(self._undo.pop()[1])
        self.autosave.undone()
        self._show_afresh()
        return None

    # For the screen, or a headless command

    def next_update(self) -> Update[Any] | None:
        """The oldest update not yet taken. Call it often: bots work, and act, only while none is waiting."""
        with self.lock:
            self._last_look = time.monotonic()
            self.link.tick()
            if self.settled or self.live:
                self._run_bots()
            return self.updates.take()

    def attach(self) -> Update[Any]:
        """The first update for a new screen of the present match."""
        with self.lock:
            self.updates.drop_earlier_matches()
            if not self.updates.backlog:
                self.updates.publish(None, [])
            first = self.updates.take()
            assert first, "a screen of a match is opened only once the match has started"
            return first

    def next_notice(self) -> Notice | None:
        """The oldest message for the player: somebody left, the save failed."""
        return self._notices.popleft() if self._notices else None

    def next_ping(self) -> Ping | None:
        """The oldest ping of a seat at this screen, or of an ally."""
        return self._pings.popleft() if self._pings else None

    def request_hint(self, seat: int) -> Future[Any]:
        with self.lock:
            assert self.table.match
            return self.bots.hint(self.table.match, seat)

    def wait(self, seconds: float) -> None:
        """Sleep until something may have happened. For callers that have no frames."""
        with self.lock:
            due = self.live.seconds_until_due() if self.live else self.bots.seconds_until_due()
        if self.live and self.link.offline and due is not None:
            self.live.advance(due)  # nobody is watching, so no real time has to pass
            return
        self._awake.wait(seconds if due is None or self._held_up else min(seconds, due))
        self._awake.clear()

    def close(self) -> None:
        self.companion.close()
        self.link.close()
        self.bots.close()
        with self.lock:
            self.autosave.close()

    # For the link

    def apply(self, order: Order) -> None:
        """Carry out one of our own orders, with no peer to agree with."""
        if self.table.match and isinstance(order, Act) and order.seat in self.my_seats:
            self._undo.append((order.seat, self.table.match.bookmark()))
        self.applied(order, self.table.apply(self.link.me, order))

    def applied(self, order: Order, events: list[Event]) -> None:
        """Save and publish what came of an order that the table has carried out."""
        match = self.table.match
        if match and isinstance(order, Start):
            self._undo.clear()
            self.autosave.follow(self.table)
            self.bots.reset(match)
            self._start_clock(count_down=True)
            self.updates.publish(None, events)
        elif match and isinstance(order, Act):
            self._limit_undo(match, events)
            if self.live:
                self.live.applied(order.seat, events)
            self.autosave.played()
            self.updates.publish(order.seat, events)
            if self.updates.backlog > MAX_BACKLOG and self.bots.autopilot is None:
                self._show_afresh()
        elif isinstance(order, Ping):
            if set(self.my_seats) & set(self.table.ping_readers(order.seat)):
                self._pings.append(order)
        elif match:
            self.autosave.seated(self.table)
            if isinstance(order, Unseat):  # this screen may be showing that person's hand
                self._show_afresh()
        elif isinstance(order, Configure | ReturnToLobby):
            self.autosave.close()
            self.live = None
            self._show_afresh()
        self.companion.heard(events)
        self.wake()

    def adopt(self, table: TableState, *, count_down: bool) -> None:
        """Go on from a table that has caught up with the others. They may be about to `count_down`."""
        self.table = table
        self.autosave.follow(table)
        self._start_clock(count_down=count_down)
        self._show_afresh()

    def follow_halt(self) -> None:
        """Stop or start a real-time match's clock, as the table now says."""
        if self.live:
            self.live.pause(self.table.halted)

    def tick(self) -> None:
        """Keep a LAN table going while its screen is busy elsewhere."""
        with self.lock:
            self.link.tick()
            if self.live or (time.monotonic() - self._last_look > INATTENTIVE and not self.link.sending):
                self._run_bots()

    def notify(self, text: Text, topics: frozenset[str] = frozenset()) -> None:
        self._notices.append(Notice(text, topics))
        self.wake()

    def wake(self) -> None:
        self._awake.set()
        self.companion.woken()

    def _limit_undo(self, match: AnyMatch, events: Sequence[Event]) -> None:
        """Nobody takes an action back after learning something, and so nothing before it is undone either."""
        for event in events:
            told = {seat for seat in self.my_seats if match.rules.reveals(event, seat)}
            if told and not match.rules.reveals(event, _ONLOOKER):
                self._undo.clear()  # somebody here would keep a secret, such as the cards on top of the pile
            while any(seat in told for seat, _ in self._undo):
                del self._undo[0]

    def _show_afresh(self) -> None:
        if self.table.match:
            self.bots.reset(self.table.match)
        self.updates.skip_to_present()

    def _start_clock(self, *, count_down: bool) -> None:
        match = self.table.match
        self.live = (
            LivePlay(match, self.link, count_down=count_down) if match and match.game.real_time else None
        )

    def _run_bots(self) -> None:
        """If the table has moved on, a bot's action is refused and the bot starts again."""
        if self._held_up:
            return
        if self.live:
            for entry in self.live.due_actions(self.table, autopilot=self.bots.autopilot is not None):
                self.act(entry.seat, entry.action)
        elif move := self.bots.poll(self.table, self.link):
            self.act(move.seat, move.action)


def _with_people_for(save: saves.Save, hands: int) -> list[saves.Player]:
    """Only so many can race at one screen, and bots play for the rest. Whoever made the save comes first."""
    people = [player for player in save.players if not player.bot]
    kept = sorted(people, key=lambda player: player.peer != save.keeper)[: min(hands, MOST_HANDS)]
    return [
        player if player.bot or player in kept else replace(player, bot=STAND_IN) for player in save.players
    ]
