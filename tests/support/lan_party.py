"""LAN sessions in one process, over real sockets on loopback, with bots that run in the caller's thread."""

import contextlib
import time
from concurrent.futures import Future
from unittest import mock

from bugbattle.engine.rng import Rng
from bugbattle.engine.system.files import home
from bugbattle.games import GAMES
from bugbattle.session.lan import connect, discovery
from bugbattle.session.link import Access
from bugbattle.session.table.permissions import owes_save
from bugbattle.session.table.seats import MatchPlan, SeatRequest
from tools.lan.players import free_port

SHORT = {"cards": {"hands_to_win": 1}, "war": {"round_limit": 3}}
TIMEOUT = 60  # only ends a hang


def think_here(self, work, *arguments):
    answer = Future()
    answer.set_result(work(*arguments))
    return answer


class Party:
    def __init__(self):
        self.sessions = []
        self.updates = {}
        self.notices = {}

    def host(self, seats="me,open", game="cards", *, name="Ann", save=None, timer=0, options=None, **access):
        requests = [SeatRequest(player, name if player == "me" else "") for player in seats.split(",")]
        game = GAMES[game] if isinstance(game, str) else game
        plan = MatchPlan(game, requests, SHORT.get(game.name, {}) | (options or {}), seed=3)
        return self.keep(
            connect.host(plan, Access(name, **{"grows": False} | access), free_port(), save, timer)
        )

    def join(self, name, via=None, *, save=None, watch=False, **access):
        address = discovery.typed_address((via or self.sessions[0]).link.addresses[0])
        session = self.keep(connect.arrived(connect.join(address, Access(name, **access), save, watch=watch)))
        self.settle()
        return session

    def host_again(self, path, **access):
        return self.keep(connect.host_saved(path, Access(**access), free_port()))

    @contextlib.contextmanager
    def at_another_computer(self):
        """Whoever joins inside the block has none of the party's tokens."""
        with mock.patch("bugbattle.session.lan.tokens.home", return_value=home() / "another computer"):
            yield

    def failure_of_joining(self, name):
        session = self.keep(
            connect.join(discovery.typed_address(self.sessions[0].link.addresses[0]), Access(name))
        )
        self.until(lambda: session.link.failure)
        self.leave(session)
        return session.link.failure

    def keep(self, session):
        self.sessions.append(session)
        self.updates[session], self.notices[session] = [], []
        return session

    def leave(self, session):
        self.sessions.remove(session)
        session.close()

    def crash(self, session):
        """End a session with no goodbye."""
        node = session.link._node
        node._request(lambda: node._peer.local.links.close_all() or setattr(node._peer, "stopped", True))
        self.leave(session)

    def until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while True:
            for session in self.sessions:
                self.updates[session] += iter(session.next_update, None)
                self.notices[session] += (notice.text for notice in iter(session.next_notice, None))
            if condition():
                return
            assert time.monotonic() < deadline, list(self.notices.values())
            time.sleep(0.002)

    def settle(self):
        """Wait until nothing is on its way, and all who are still at the table agree."""

        def agreed():
            present = [session for session in self.sessions if not session.link.failure]
            quiet = not any(session.link.sending for session in present)
            return quiet and len({self.state(session) for session in present}) == 1

        self.until(agreed)

    def state(self, session):
        with session.lock:
            return session.table.hash, session.table.configurations, session.table.evening.chat

    def order(self, session, order):
        """Give an order, and wait for it. Returns the wording of its refusal, if any."""
        self.settle()
        refusal = session.order(order)
        self.settle()
        return refusal and str(refusal)

    def start(self, host=None):
        host = host or self.sessions[0]
        self.until(lambda: not any(owes_save(host.table, peer) for peer in host.table.guests))
        self.settle()
        assert host.start() is None
        self.settle()

    def play(self, entries=None):
        """Move for the people, until the match has so many entries or is over."""

        def reached():
            for session in self.sessions:
                with session.lock:
                    match = session.table.match
                    if match.result or len(match.log) >= (entries or 10**9):
                        return True
                    for seat in set(match.waiting_for) & set(session.my_seats):
                        session.act(seat, self.choice(session, seat))
            return False

        self.until(reached)
        self.settle()

    def choice(self, session, seat):
        match = session.table.match
        return match.game.bots["normal"](match.rules, match.view(seat), Rng.of(len(match.log)))

    def heard(self, session, words):
        self.until(lambda: any(words in str(notice) for notice in self.notices[session]))

    def close(self):
        while self.sessions:
            self.leave(self.sessions[-1])
