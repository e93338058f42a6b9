"""What screens and commands talk to: actions go in, updates come out.

    click, key or bot -> act -> link -> table -> save -> update -> screen

Offline, the link applies an order at once. On the LAN it does so on the network's thread, once every player
has the order; one lock covers the table and all that follows from it.
"""

import secrets
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from bugbattle.engine import saves
from bugbattle.engine.codec import pack, plain
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import AnyRules, Event, Game, Result
from bugbattle.engine.match import Bookmark, Entry, Match
from bugbattle.engine.options import Value
from bugbattle.engine.rng import Rng
from bugbattle.engine.timeline import Timeline
from bugbattle.games import GAMES
from bugbattle.session.link import Link, OfflineLink
from bugbattle.session.saving.autosave import Autosave
from bugbattle.session.table import arrange, permissions
from bugbattle.session.table.orders import Act, Configure, Order, ReturnToLobby, Start
from bugbattle.session.table.seats import STAND_IN, MatchPlan, Seat, fill
from bugbattle.session.table.state import TableState
from bugbattle.session.worker import Worker

MAX_BACKLOG = 40  # updates that a screen may fall behind a LAN table before it skips to the present
RECAP = 16  # entries
INATTENTIVE = 4.0  # seconds without a look from the screen before LAN bots stop waiting for it


class Update(Struct, frozen=True):
    """The match after one entry. One with no entry opens a match, or follows an undo: show it as it is."""

    match: int  # goes up with each rematch
    rules: AnyRules
    entries: int
    entry: Entry | None
    events: list[Event]
    views: dict[int | None, Any]  # for each seat at this screen, and under None for a spectator
    waiting_for: tuple[int, ...]
    result: Result | None
    hash: str
    missed: tuple[str, ...] = ()  # on catching up with a LAN match, its hash after each entry so far


class _Thought(Struct):
    seat: int
    action: Future[Any]
    due: float


class Session:
    def __init__(self, save: Path | None = None) -> None:
        self.autopilot: float | None = None  # if set, a bot plays this screen's seats, after so many seconds
        self.table = TableState()
        self.lock = threading.RLock()
        self.link: Link = OfflineLink(self._receive)
        self._notices: deque[str] = deque()
        self._updates: deque[Update] = deque()
        self.autosave = Autosave(save, self.notify)
        self._worker = Worker()
        self._thought: _Thought | None = None
        self._packed_setup = b""
        self._undo: list[Bookmark] = []
        self._seed = secrets.randbits(32)
        self._options: dict[str, Mapping[str, Value]] = {}  # as this machine last chose them, by game
        self._looked = time.monotonic()
        self._awake = threading.Event()

    @classmethod
    def offline(cls, plan: MatchPlan, save: Path | None = None, *, autosave: bool = False) -> Self:
        """A match that has begun. Raises UserError for a plan that cannot be played."""
        session = cls(save)
        session.autosave.automatic = autosave
        session.link.send(session.lay_for(plan, session.link.me))
        if any(seat.open for seat in session.seats):
            raise UserError("an open seat needs a LAN table: use `host`")
        session.autosave.check()
        session.start()
        return session

    @classmethod
    def resume(cls, path: Path) -> Self:
        """Go on with a saved match, offline: all its people share this screen."""
        save, session = saves.load(path, GAMES), cls()
        session._seat(save.match, save.players)
        session.table.hashes = list(save.hashes)
        session.autosave.resume(save)
        session._show_match([])
        return session

    @classmethod
    def staged(
        cls, game: Game, setup: Any, state: Any, names: Sequence[str], bots: Sequence[Seat] = ()
    ) -> Self:
        """A prepared position, for a lesson. The named seats are at this screen; nothing is saved."""
        session = cls()
        players = (*map(saves.Player, names), *(saves.Player(seat.name, seat.bot) for seat in bots))
        session._seat(Match(game, setup, 0, state), players)
        session._show_match([])
        return session

    def _seat(self, match: Match, players: Sequence[saves.Player]) -> None:
        """Sit down at a match that is under way. A bot of a level that is gone gets a stand-in."""
        table, levels = self.table, match.game.bots
        table.game, table.setup, table.match, table.matches = match.game, match.setup, match, 1
        table.seats = tuple(
            Seat(p.name, bot=p.bot if p.bot in levels else STAND_IN) if p.bot else Seat(p.name, self.link.me)
            for p in players
        )

    # The table

    @property
    def game(self) -> Game:
        assert self.table.game, "a joiner knows the game only once the table is laid"
        return self.table.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.table.seats

    @property
    def my_seats(self) -> tuple[int, ...]:
        """The seats of the people at this screen."""
        return self.table.seats_of(self.link.me)

    @property
    def started(self) -> bool:
        return self.table.match is not None

    def lay_for(self, plan: MatchPlan, me: str) -> Configure:
        """The order that lays the table for a plan. Raises UserError for one that cannot be played."""
        self._seed = self._seed if plan.seed is None else plan.seed
        self._options[plan.game.name] = plan.options
        return arrange.lay(plan.game, fill(plan, me), self._seed, plan.options)

    def rearrange(
        self,
        game: Game | None = None,
        seats: Sequence[Seat | int] | None = None,
        changes: Mapping[str, Value] | None = None,
    ) -> str | None:
        """Lay a LAN table anew, with another game, other seats or changed options. Returns why not."""
        table, game = self.table, game or self.game
        seats = arrange.seats_kept(table) if seats is None else seats
        agreed = table.options if game is table.game else None
        options = arrange.carry_over(game, len(seats), self._options.get(game.name, {}), agreed)
        options.update(changes or {})
        try:  # not under the lock, since a large map takes long to check
            reason = self.order(arrange.lay(game, seats, self._seed, options))
        except UserError as error:
            return f"That cannot be played: {error}."
        self._options[game.name] = options
        return reason

    def start(self) -> str | None:
        """Start the match, or a rematch with the same seats and setup. Returns why not."""
        with self.lock:
            last, played = self.table.match, self.table.matches
            again = Rng.of(last.seed, "rematch") if last else Rng.of(self._seed, "match", played)
            return self.order(Start(again.below(1 << 32) if played else self._seed))

    # Playing

    def refusal(self, seat: int, action: Any) -> str | None:
        """Why `act` would refuse this. Asking changes nothing."""
        return self.order_refusal(Act(seat, plain(action)))

    def act(self, seat: int, action: Any) -> str | None:
        """Send an action; its update follows. Returns why it was refused."""
        return self.order(Act(seat, plain(action)))

    def order(self, order: Order) -> str | None:
        with self.lock:
            if self.link.problem or self.link.sending:
                return self.link.problem or "Just a moment: your last move is still on its way."
            if reason := self.order_refusal(order):
                return reason
            self.link.send(order)
            return None

    def order_refusal(self, order: Order) -> str | None:
        with self.lock:
            return permissions.to_order(self.table, self.link.me, order)

    @property
    def settled(self) -> bool:
        """Whether the last update taken is the present position, with no action of ours on its way."""
        with self.lock:
            return not self._updates and not self.link.sending

    @property
    def backlog(self) -> int:
        """How many updates are waiting. A screen that is far behind the table hurries."""
        return len(self._updates)

    def next_update(self) -> Update | None:
        """The oldest update not yet taken. Call it often: bots work, and act, only while none is waiting."""
        with self.lock:
            self._looked = time.monotonic()
            self.link.tick()
            if self.settled:
                self._run_bots()
            return self._updates.popleft() if self._updates else None

    def show_again(self) -> None:
        """Replace the waiting updates by one that shows the present position."""
        with self.lock:
            self._updates.clear()
            if self.table.match:
                self._show_match([])

    def recap(self, entries: int) -> list[Update]:
        """The updates that led up to so many entries, for a screen to fill its log with."""
        with self.lock:
            match = self.table.match
            return self._lead_up(Timeline(match), min(entries, len(match.log))) if match else []

    def past_views(self) -> Iterator[Any]:
        """What a spectator would have seen at each moment so far."""
        with self.lock:
            timeline = Timeline(self.table.match) if self.table.match else ()
        return (moment.view(None) for moment in timeline)

    def next_notice(self) -> str | None:
        """The oldest message for the player: somebody left, the save failed."""
        return self._notices.popleft() if self._notices else None

    def wait(self, seconds: float) -> None:
        """Sleep until something may have happened. For callers that have no frames."""
        thought = self._thought  # read once: the network's thread may drop it
        if thought and thought.action.done():
            seconds = min(seconds, thought.due - time.monotonic())
        self._awake.wait(max(seconds, 0))
        self._awake.clear()

    def request_hint(self, seat: int) -> Future[Any]:
        """What the strongest bot would do now, in a seat at this screen that has to act."""
        with self.lock:
            match = self.table.match
            assert match
            rng, level = Rng.of(match.seed, "hint", len(match.log)), list(match.game.bots)[-1]
            return self._worker.think(match.game.name, self._packed_setup, level, match.view(seat), rng)

    def undo_refusal(self) -> str | None:
        if not isinstance(self.link, OfflineLink):
            return "Moves cannot be taken back in a LAN game."
        return None if self._undo else "There is nothing that you can still take back."

    def undo(self) -> str | None:
        """Take back the last action of a person at this screen. Returns why not."""
        if reason := self.undo_refusal():
            return reason
        assert self.table.match
        self.table.match.go_back(self._undo.pop())
        del self.table.hashes[len(self.table.match.log) :]
        self.autosave.undone()
        self.show_again()
        return None

    def close(self) -> None:
        self.link.close()
        self._worker.close()
        with self.lock:
            self.autosave.close()

    # For the link

    def _receive(self, order: Order) -> None:
        if self.table.match and isinstance(order, Act) and order.seat in self.my_seats:
            self._undo.append(self.table.match.bookmark())
        self.show(order, self.table.apply(self.link.me, order))

    def show(self, order: Order, events: list[Event]) -> None:
        """Save and publish what came of an order that the table has carried out."""
        match = self.table.match
        if match and isinstance(order, Start):
            self._undo.clear()
            self.autosave.follow(self.table)
            self._show_match(events)
        elif match and isinstance(order, Act):
            if any(match.rules.reveals(event, seat) for event in events for seat in self.my_seats):
                self._undo.clear()
            self.autosave.played()
            self._publish(match, match.log[-1], events)
            if len(self._updates) > MAX_BACKLOG and self.autopilot is None:
                self.show_again()
        elif match:
            self.autosave.seated(self.table)
        elif isinstance(order, Configure | ReturnToLobby):
            self.autosave.close()
            self.show_again()
        self.wake()

    def adopt(self, table: TableState) -> None:
        """Go on from a table that has caught up with the others."""
        self.table = table
        self.autosave.follow(table)
        self.show_again()

    def tick(self) -> None:
        """Keep a LAN table going while its screen is busy elsewhere."""
        with self.lock:
            self.link.tick()
            if time.monotonic() - self._looked > INATTENTIVE and not self.link.sending:
                self._run_bots()

    def notify(self, notice: str) -> None:
        self._notices.append(notice)
        self.wake()

    def wake(self) -> None:
        self._awake.set()

    def _show_match(self, events: list[Event]) -> None:
        assert self.table.match
        self._thought = None
        self._packed_setup = pack(self.table.match.setup)
        self._publish(self.table.match, None, events)

    def _publish(self, match: Match, entry: Entry | None, events: list[Event]) -> None:
        self._updates.append(self._update(match, entry, events))

    def _update(self, match: Match, entry: Entry | None, events: list[Event]) -> Update:
        views = {seat: match.view(seat) for seat in (None, *self.my_seats)}
        position = (views, match.waiting_for, match.result, match.hash)
        missed = () if entry or isinstance(self.link, OfflineLink) else tuple(self.table.hashes)
        return Update(self.table.matches, match.rules, len(match.log), entry, events, *position, missed)

    def _lead_up(self, timeline: Timeline, position: int) -> list[Update]:
        """Move a timeline to a position. Returns the last few updates on the way."""
        timeline.seek(position - RECAP)
        match = timeline.match
        updates = [self._update(match, None, [] if match.log else match.opening)]
        while timeline.position < position:
            events = timeline.step()
            updates.append(self._update(match, match.log[-1], events))
        return updates

    # Bots

    def _run_bots(self) -> None:
        match, thought = self.table.match, self._thought
        if self.link.problem:
            return
        if thought and thought.action.done() and time.monotonic() >= thought.due:
            self._thought = None
            # A refusal means that the table moved on meanwhile; the bot then thinks again.
            if not isinstance(thought.action.exception(), BrokenProcessPool):
                self.act(thought.seat, thought.action.result())
            self.wake()
        elif match and not thought:
            thoughts = (self._think(match, seat) for seat in match.waiting_for)
            self._thought = next(filter(None, thoughts), None)

    def _think(self, match: Match, index: int) -> _Thought | None:
        """Set a bot to work for this seat, if that is this machine's job."""
        bot = self.table.bot_for(index)
        if bot and self.link.leading:
            level, pause = bot, 0.0
        elif not bot and self.seats[index].peer == self.link.me and self.autopilot is not None:
            level, pause = STAND_IN, self.autopilot
        else:
            return None
        rng = Rng.of(match.seed, "bot", len(match.log))
        action = self._worker.think(match.game.name, self._packed_setup, level, match.view(index), rng)
        action.add_done_callback(lambda _: self.wake())
        return _Thought(index, action, time.monotonic() + pause)
