"""Drives a `Peer` with asyncio's sockets and clock. Everything here runs on the loop's thread.

Each event steps the peer at once, so the timer serves heartbeats and time-outs only: no action waits for it.
"""

import asyncio
import contextlib
import errno
import os
import socket
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Literal, cast

from net.addresses import DEFAULT_PORT
from net.protocol.links import TICK, Dial, HangUp, PeerLink, Send
from net.protocol.peer import Peer

LINGER = 1.0  # seconds for our last bytes to arrive after we hang up
# These two keep a flood of connections from using up the open files that a process may have.
MAX_LINGERING = 48
ACCEPT_BATCH = 16
MAX_UNSENT = 64 * 2**20  # bytes queued for an end that does not read


class CannotListen(Exception):
    """No listening socket could be opened. `detail` is the system's own text for the cause "other"."""

    def __init__(
        self,
        cause: Literal["bad_port", "port_in_use", "port_forbidden", "bad_interface", "other"],
        interface: str | None = None,
        port: int = 0,
        detail: str = "",
    ) -> None:
        super().__init__(cause, interface, port, detail)
        self.cause, self.interface, self.port, self.detail = cause, interface, port, detail


def listen(interface: str | None, port: int) -> socket.socket:
    """A listening socket on `port`; for 0, on any free one."""
    try:
        if interface is not None:
            family = socket.AF_INET6 if ":" in interface else socket.AF_INET
            return socket.create_server((interface, port), family=family)
        if socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        return socket.create_server(("", port))
    except OverflowError as error:
        raise CannotListen("bad_port", interface, port) from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen("port_in_use", interface, port) from error
        if error.errno == errno.EACCES:
            raise CannotListen("port_forbidden", interface, port) from error
        if interface is not None:
            raise CannotListen("bad_interface", interface, port) from error
        raise CannotListen("other", interface, port, os.strerror(error.errno or 0)) from error


def check_interface(interface: str) -> None:
    """Raise `CannotListen` unless this is an address of this machine."""
    listen(interface, 0).close()


def listen_preferring(interface: str | None, port: int | None = None) -> socket.socket:
    """A listening socket on `port` if that is free, or else on any. The default port need not be typed."""
    with contextlib.suppress(CannotListen):
        return listen(interface, DEFAULT_PORT if port is None else port)
    return listen(interface, 0)


def source_address(interface: str | None) -> tuple[str, int] | None:
    return None if interface is None else (interface, 0)


class SocketDriver:
    def __init__(self, peer: Peer, interface: str | None, after_step: Callable[[], None]) -> None:
        self.peer = peer
        self.connections: dict[PeerLink, Connection] = {}
        self.lingering: deque[Connection] = deque()  # that we have hung up on, oldest first
        self.loop = asyncio.get_running_loop()
        self._interface = interface
        self._after_step = after_step
        self._dials: dict[PeerLink, asyncio.Task[None]] = {}
        self._again: asyncio.Handle | None = None
        self._stopped: asyncio.Future[None] = self.loop.create_future()

    async def serve(self, listener: socket.socket) -> None:
        """Run until the peer has stopped. An exception from the peer or its application ends up here."""
        server = await self.loop.create_server(
            partial(Connection, self, None), sock=listener, backlog=ACCEPT_BATCH
        )
        listener.listen(socket.SOMAXCONN)  # asyncio took the batch for the length of the queue too
        try:
            while not self._stopped.done():
                self.run()
                await asyncio.wait([self._stopped], timeout=TICK)
            server.close()
            if closing := [connection.closed for connection in self.connections.values()]:
                await asyncio.wait(closing, timeout=LINGER)
            self._stopped.result()
        finally:
            server.close()
            for connection in list(self.connections.values()):
                connection.transport.abort()

    def run(self, event: Callable[[], object] | None = None) -> None:
        """Run `event` on the peer, and carry out the effects."""
        if self._stopped.done() and not self.peer.stopped:
            return  # an exception stopped it in the middle of a step
        try:
            self.peer.advance(self.loop.time())
            if event is not None:
                event()
            self._step()
        except Exception as error:
            if not self._stopped.done():
                self._stopped.set_exception(error)
            for connection in self.connections.values():
                connection.hang_up()

    def _step(self) -> None:
        for effect in self.peer.step():
            connection = self.connections.get(effect.link)
            match effect:
                case Dial(link):
                    self._dials[link] = self.loop.create_task(self._dial(link))
                case Send(_, data) if connection:
                    connection.write(data)
                case HangUp() if connection:
                    connection.hang_up()
                case HangUp(link) if link in self._dials:
                    self._dials.pop(link).cancel()
        self._after_step()
        if self.peer.stopped and not self._stopped.done():
            self._stopped.set_result(None)
        if self.peer.busy and self._again is None:
            self._again = self.loop.call_soon(self._step_again)

    def _step_again(self) -> None:
        self._again = None
        self.run()

    async def _dial(self, link: PeerLink) -> None:
        try:
            await self.loop.create_connection(
                partial(Connection, self, link),
                *link.address,
                local_addr=source_address(self._interface),
                happy_eyeballs_delay=0.1,  # a host name may stand for several addresses
            )
        except (OSError, ValueError):  # a name that cannot be encoded raises the latter
            self._dials.pop(link, None)
            self.run(partial(self.peer.disconnect, link))
        else:
            self._dials.pop(link, None)


class Connection(asyncio.Protocol):
    """The socket behind one link."""

    transport: asyncio.Transport

    def __init__(self, driver: SocketDriver, link: PeerLink | None) -> None:
        self.closed: asyncio.Future[None] = driver.loop.create_future()
        self._driver = driver
        self._link = link

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        # asyncio sets this only on sockets whose protocol number is spelled out, which accepted ones lack.
        with contextlib.suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._driver.run(self._register)
        if self._link not in self._driver.connections:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._link is not None and not self._link.closed:
            self._driver.run(partial(self._driver.peer.receive, self._link, data))

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set_result(None)
        if self._link is not None:
            self._driver.connections.pop(self._link, None)
            self._driver.run(partial(self._driver.peer.disconnect, self._link))

    def write(self, data: bytes) -> None:
        if self.transport.get_write_buffer_size() > MAX_UNSENT:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.transport.write(data)

    def hang_up(self) -> None:
        # Closing with unread input would reset the connection, and the other end could lose our last
        # messages. So close our half only, and read on until it closes the other.
        with contextlib.suppress(OSError):
            self.transport.write_eof()
        self._driver.loop.call_later(LINGER, self._abort)
        self._driver.lingering.append(self)
        if len(self._driver.lingering) > MAX_LINGERING:
            self._driver.lingering.popleft()._abort()

    def _abort(self) -> None:
        if not self.closed.done():
            self.transport.abort()

    def _register(self) -> None:
        if self._link is None:
            host, *_ = self.transport.get_extra_info("peername") or ("",)
            self._link = self._driver.peer.accept(host.removeprefix("::ffff:"))
        if not self._link.closed:
            self._driver.connections[self._link] = self
