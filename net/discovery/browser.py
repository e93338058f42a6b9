"""The list of live tables on the network.

A table is listed while it answers: each announced service is called once a second, and its greeting read.
So are addresses that the application knows, which finds a table where multicast is dropped.
"""

import asyncio
import contextlib
import threading
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from net.addresses import Address, local_addresses
from net.drivers.transport import source_address
from net.wire.frames import SMALL_FRAME, FrameReader, ProtocolError
from net.wire.messages import PROTOCOL, Banner, Greeting, WireMessage

POLL = 1.0
CALL_TIMEOUT = 2.0  # seconds that one call may take
STALE = 5.0  # seconds without an answer before a table leaves the list
MAX_SERVICES = 128

BrowseProblem = Literal[
    "unavailable",  # mDNS cannot be used on this machine
    "blocked",  # an announced table has never answered
]


@dataclass(frozen=True)
class FoundTable:
    """A live table. Its `id` outlasts a change of leader, and `addresses` is what `Node.join` takes."""

    id: str
    addresses: tuple[Address, ...]
    info: Mapping[str, str]  # its advert; empty if it speaks another protocol
    locked: bool
    origin: str = ""  # the incarnation in its first entry, which all branches of one table share
    playing: bool = True  # it has a leader with a majority

    @property
    def port(self) -> int:
        return self.addresses[0].port


@dataclass
class _Service:
    addresses: tuple[Address, ...]
    announced: bool
    found: float = field(default_factory=time.monotonic)
    answered: float | None = None
    table: FoundTable | None = None


class Browser:
    """Looks for tables in the background until it is closed. Any thread may use it."""

    def __init__(self, interface: str | None = None, known: Iterable[Address] = ()) -> None:
        self._interface = interface
        self._services: dict[str, _Service] = {}  # replaced, never changed, so other threads may read it
        self._unavailable = False
        self._closed = threading.Event()
        self._loop = asyncio.new_event_loop()
        self._watchers: dict[str, asyncio.Task[None]] = {}
        for address in known:
            self._loop.call_soon(self._update, str(address), (address,), False)
        threading.Thread(target=self._run, name="net browser", daemon=True).start()

    def tables(self) -> list[FoundTable]:
        """The tables that answer, in the order in which they were found."""
        return list({table.id: table for table in self.answers()}.values())

    def answers(self) -> list[FoundTable]:
        """Like `tables`, with one for each peer that answers. The parts of a split table have one id."""
        now = time.monotonic()
        live = (s.table for s in self._services.values() if s.answered and now - s.answered < STALE)
        return [table for table in live if table is not None]

    @property
    def problem(self) -> BrowseProblem | None:
        """Why the list may lack a table."""
        if self._unavailable:
            return "unavailable"
        now = time.monotonic()
        announced = (service for service in self._services.values() if service.announced)
        silent = any(s.answered is None and now - s.found > STALE for s in announced)
        return "blocked" if silent else None

    def close(self) -> None:
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        listener = threading.Thread(target=self._listen, name="net mdns", daemon=True)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.get_loop().call_soon(listener.start)
            runner.get_loop().run_forever()

    def _listen(self) -> None:
        """Browse on the adapters that there are, and start over when they change."""
        from net.discovery import mdns

        def report(name: str, addresses: tuple[Address, ...]) -> None:
            self._loop.call_soon_threadsafe(self._update, name, addresses)

        try:
            while not self._closed.is_set():
                hosts = local_addresses(self._interface)
                try:
                    with mdns.browsing(hosts, report) as ask_again:
                        self._unavailable = False
                        while not self._closed.wait(POLL) and local_addresses(self._interface) == hosts:
                            with ask_again():
                                self._closed.wait(POLL)
                except OSError:
                    self._unavailable = True
                    self._closed.wait(STALE)
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _update(self, name: str, addresses: tuple[Address, ...], announced: bool = True) -> None:
        if name in self._services and addresses:
            self._services[name].addresses = addresses
        elif name in self._services:
            self._watchers.pop(name).cancel()
            self._services = {key: service for key, service in self._services.items() if key != name}
        elif addresses and len(self._services) < MAX_SERVICES:
            self._services = {**self._services, name: _Service(addresses, announced)}
            self._watchers[name] = self._loop.create_task(self._watch(name, self._services[name]))

    async def _watch(self, name: str, service: _Service) -> None:
        while True:
            calls = (self._call(name, service, address) for address in service.addresses)
            await asyncio.gather(asyncio.sleep(POLL), *calls)

    async def _call(self, name: str, service: _Service, address: Address) -> None:
        with contextlib.suppress(OSError, ProtocolError):
            async with asyncio.timeout(CALL_TIMEOUT):
                stream, writer = await asyncio.open_connection(
                    *address, local_addr=source_address(self._interface)
                )
                with contextlib.closing(writer):
                    service.table = await _read_table(stream, name, service.addresses)
                    service.answered = time.monotonic()


async def _read_table(
    stream: asyncio.StreamReader, name: str, addresses: tuple[Address, ...]
) -> FoundTable | None:
    reader = FrameReader()

    async def read() -> WireMessage:
        while (message := reader.next_message()) is None:
            if not (data := await stream.read(SMALL_FRAME)):
                raise ProtocolError("no greeting")
            reader.feed(data)
        return message

    banner = await read()
    if not isinstance(banner, Banner):
        raise ProtocolError("no banner")
    if banner.protocol != PROTOCOL:
        # Listed all the same, so that a player who tries it learns what is wrong.
        return FoundTable(name, addresses, {}, locked=False)
    greeting = await read()
    if not isinstance(greeting, Greeting) or greeting.advert is None or not greeting.lineage:
        return None
    first, last = greeting.lineage[0].branch, greeting.lineage[-1].branch
    return FoundTable(last, addresses, dict(greeting.advert), greeting.locked, first, greeting.playing)
