"""A peer on a thread of its own, behind methods that any thread may call.

The replica and `notify` are called on that thread only, one call at a time, and possibly before `host` or
`join` has returned. They may call any method of the node.
"""

import asyncio
import contextlib
import logging
import queue
import random
import socket
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Self

from net.addresses import Address, is_local, local_addresses
from net.discovery.announcer import Announcer
from net.drivers.transport import LINGER, SocketDriver, listen, listen_preferring
from net.notices import DiscoveryUnavailable, Dismissed, Notice
from net.protocol.local import ChooseIdentity, PeerProfile, PeerState
from net.protocol.peer import Peer
from net.protocol.replica import Replica
from net.wire.entries import MAX_NAME, LogEntry
from net.wire.frames import MAX_PAYLOAD, MAX_SPECTATOR_PAYLOAD
from net.wire.identity import Identity

MAX_ADVERT_ITEMS = 32
MAX_ADVERT_BYTES = 4096
ADAPTER_POLL = 1.0

_logger = logging.getLogger(__name__)


def _ignore(notice: Notice) -> None:
    """For an application that wants no notices."""


class Node:
    """This process's peer at one table. Get one from `host` or `join`, and `close` it."""

    @classmethod
    def host(
        cls,
        replica: Replica,
        identity: Identity,
        name: str,
        *,
        port: int = 0,
        interface: str | None = None,
        code: str | None = None,
        version: str = "",
        notify: Callable[[Notice], None] = _ignore,
    ) -> Self:
        """Open a table, or raise `CannotListen`. Port 0 means the default port if free, else any.

        `version` is only a label, which a peer with another protocol shows to its player.
        """
        profile = PeerProfile(identity, name[:MAX_NAME], version[:MAX_NAME], False, code)
        listener = listen(interface, port) if port else listen_preferring(interface)
        return cls(replica, profile, None, (), listener, interface, notify)

    @classmethod
    def join(
        cls,
        replica: Replica,
        identity: Identity | ChooseIdentity,
        name: str,
        addresses: Iterable[tuple[str, int]],
        *,
        fallback: Iterable[Address] = (),
        port: int | None = None,
        watch: bool = False,
        interface: str | None = None,
        code: str | None = None,
        version: str = "",
        notify: Callable[[Notice], None] = _ignore,
    ) -> Self:
        """Try all `addresses` at once, in the background. Raises `CannotListen` for a wrong `interface`.

        It ends in a `Joined` or `Returned` entry about `me`, or in a `JoinFailed` notice. `identity` may be a
        function that picks one from the table's advert. `fallback` is tried if none of `addresses` answers.
        We listen on `port` if it is free, by default on the default port, so that our address leads here too.
        """
        first, choose = (Identity.generate(), identity) if callable(identity) else (identity, None)
        profile = PeerProfile(first, name[:MAX_NAME], version[:MAX_NAME], watch, code, choose)
        targets = [Address(*address) for address in addresses]
        if port is None and any(is_local(target.host, interface) for target in targets):
            port = 0  # a host on this machine may want the default port
        return cls(replica, profile, targets, fallback, listen_preferring(interface, port), interface, notify)

    def __init__(
        self,
        replica: Replica,
        profile: PeerProfile,
        join: list[Address] | None,
        fallback: Iterable[Address],
        listener: socket.socket,
        interface: str | None,
        notify: Callable[[Notice], None],
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self._interface = interface
        self._notify = notify
        self._limit = MAX_SPECTATOR_PAYLOAD if profile.watching else MAX_PAYLOAD
        self._announcer: Announcer | None = None
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._driver: SocketDriver | None = None
        local = PeerState(
            replica, profile, self._addresses(), notify, random.SystemRandom(), time.monotonic()
        )
        self._peer = Peer(local, join, fallback)
        self._thread = threading.Thread(target=self._run, args=(listener,), name="net", daemon=True)
        self._thread.start()

    @property
    def me(self) -> str:
        return self._peer.local.me

    @property
    def leading(self) -> bool:
        """Whether this peer is the leader."""
        return self._peer.leading and self._thread.is_alive()

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others can reach us, likeliest first."""
        return self._peer.local.addresses

    @property
    def joined(self) -> bool:
        """Whether this incarnation's arrival is committed. Ask only from inside the replica."""
        local = self._peer.local
        return local.log.agreed.has(local.me, local.incarnation)

    def is_latest(self, entry: LogEntry) -> bool:
        """Whether this is the last committed entry. Ask only from inside the replica."""
        return entry.index + 1 == self._peer.local.log.committed

    def propose(self, payload: bytes) -> None:
        """Ask for an entry. Each is applied once and in order, or comes back in `ProposalRefused`."""
        if len(payload) > self._limit:
            raise ValueError(f"A payload has at most {self._limit} bytes.")
        self._request(partial(self._peer.propose, payload))

    def advertise(self, info: Mapping[str, str]) -> None:
        """List the table in browsers. The leader's `info` is used, and its successor inherits it."""
        size = sum(len((key + value).encode(errors="replace")) for key, value in info.items())
        if len(info) > MAX_ADVERT_ITEMS or size > MAX_ADVERT_BYTES:
            raise ValueError(f"An advert has at most {MAX_ADVERT_ITEMS} items and {MAX_ADVERT_BYTES} bytes.")
        self._request(partial(setattr, self._peer.local, "advert", tuple(info.items())))

    def play_on(self) -> None:
        """After `NoMajority`, start a branch with the players who are here. Any one of them may."""
        self._request(self._peer.play_on)

    def hint(self, addresses: Iterable[Address]) -> None:
        """Call these addresses once, in case peers that we have lost are there now."""
        self._request(partial(self._peer.hint, tuple(addresses)))

    def rejoin(self) -> None:
        """After `OnMinorityBranch`, leave our branch for the other. The replica is reset: save it first.

        If the other has meanwhile gone, this does nothing, and the notice comes again when it is back.
        """
        self._request(self._peer.rejoin)

    def dismiss(self, peer: str, reason: bytes) -> None:
        """As leader, send a peer away, and keep it out for as long as we lead."""
        self._request(partial(self._peer.dismiss, peer, reason))

    def readmit(self, peer: str) -> None:
        """Stop keeping out a peer that we dismissed."""
        self._request(partial(self._peer.readmit, peer))

    def close(self) -> None:
        """Deliver every committed entry, say goodbye, and stop.

        Waiting proposals come back in `ProposalRefused`, though the others may yet apply the first of them.
        """
        self._request(self._peer.close)
        if threading.current_thread() is not self._thread:
            self._thread.join(LINGER + 2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, event: Callable[[], object]) -> None:
        # The queue keeps requests that are made before the loop runs.
        self._requests.put(event)
        if self._driver is not None:
            with contextlib.suppress(RuntimeError):  # the loop has ended
                self._driver.loop.call_soon_threadsafe(self._serve_requests, self._driver)

    def _serve_requests(self, driver: SocketDriver) -> None:
        # Only those already waiting: one that is made in answer to these must not starve the sockets.
        for _ in range(self._requests.qsize()):
            driver.run(self._requests.get())

    def _run(self, listener: socket.socket) -> None:
        try:
            # Windows' default loop closes its listener when an accept fails, as a reset connection makes it.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._serve(listener))
        except Exception as error:
            _logger.exception("The table stopped on an error")
            self._notify(Dismissed("error", detail=str(error)))
        finally:
            listener.close()

    async def _serve(self, listener: socket.socket) -> None:
        driver = self._driver = SocketDriver(self._peer, self._interface, self._update_announcer)
        driver.run()
        self._serve_requests(driver)
        watcher = asyncio.create_task(self._watch_adapters())
        try:
            await driver.serve(listener)
        finally:
            watcher.cancel()
            if self._announcer is not None:
                self._announcer.close()

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(ADAPTER_POLL)
            self._peer.local.addresses = await asyncio.to_thread(self._addresses)

    def _addresses(self) -> tuple[Address, ...]:
        return tuple(Address(host, self.port) for host in local_addresses(self._interface))

    def _update_announcer(self) -> None:
        if self._announcer is None and self._peer.findable:
            self._announcer = Announcer(self._report_discovery)
        if self._announcer is not None:
            self._announcer.announce(self._peer.local.addresses if self._peer.findable else ())

    def _report_discovery(self) -> None:
        self._request(partial(self._notify, DiscoveryUnavailable()))
