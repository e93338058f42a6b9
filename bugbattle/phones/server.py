"""The web server, on a thread of its own. It moves bytes and enforces limits, and knows nothing of tables."""

import asyncio
import contextlib
import logging
import queue
import socket
import threading
import time
from collections.abc import Callable
from typing import cast

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from bugbattle.engine.errors import UserError, os_cause
from bugbattle.engine.messages import msg
from bugbattle.phones.commands import AnyCommand
from bugbattle.phones.files import Files
from bugbattle.phones.gate import is_local_host

USUAL_PORT = 28418
MAX_MESSAGE = 2048  # bytes
MESSAGES_A_SECOND, BURST = 30, 60
SILENCE = 4.0  # seconds after which a phone is taken to be gone. It sends a beat twice a second.
# A browser opens six connections for a page, and on loopback all phones share one address.
CONNECTIONS_BY_ONE, CONNECTIONS_BY_ALL = 64, 256
_IDLE = 10  # seconds for which a connection may wait between two requests

_HEADERS = {  # untranslated: HTTP
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; media-src 'self'; connect-src 'self' {socket}; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_KEEP_PICTURES = {"Cache-Control": "max-age=3600"}

_logger = logging.getLogger(__name__)
_logger.addHandler(logging.NullHandler())  # a bad request is no news for the player


class Connection:
    """One page. `show` and `close` may be called from any thread."""

    def __init__(self, address: str, languages: list[str]) -> None:
        self.address, self.languages = address, languages  # the browser's, best first
        self._loop = asyncio.get_running_loop()
        self._due = asyncio.Event()
        self._view: str | None = None  # only the latest is kept, so a slow phone fills no memory
        self._closing = False

    def show(self, view: str) -> None:
        self._view = view
        self._loop.call_soon_threadsafe(self._due.set)

    def close(self) -> None:
        self._closing = True
        self._loop.call_soon_threadsafe(self._due.set)

    async def write_to(self, page: web.WebSocketResponse) -> None:
        sent = None
        with contextlib.suppress(ConnectionError):
            while await self._due.wait():
                self._due.clear()
                if (view := self._view) is not None and view is not sent:
                    await page.send_str(sent := view)
                if self._closing:
                    await page.close(code=WSCloseCode.POLICY_VIOLATION)
                    return


class PhoneServer:
    def __init__(self, interface: str | None, wake: Callable[[], None]) -> None:
        """Raises UserError if it cannot listen. `wake` is called whenever the inbox has more."""
        self.files = Files()
        self.inbox: queue.SimpleQueue[tuple[Connection, AnyCommand | None]] = (
            queue.SimpleQueue()
        )  # None: closed
        self._wake = wake
        self._socket = _listen(interface)
        self.port: int = self._socket.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = web.Server(self._answer, access_log=None, logger=_logger, keepalive_timeout=_IDLE)
        listener = await self._loop.create_server(lambda: _Door(server), sock=self._socket)
        await self._stop.wait()
        listener.close()
        await asyncio.sleep(0.05)  # for the last views to leave
        for handler in server.connections:
            handler.force_close()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not is_local_host(host, self.port):
            raise web.HTTPMisdirectedRequest
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ("GET", "HEAD"))
        if request.path == "/play":
            if request.headers.get("Origin") != f"http://{host}":
                raise web.HTTPForbidden
            return await self._talk(request)
        if (file := self.files.get(request.path)) is None:
            raise web.HTTPNotFound
        # Older Safari does not count a WebSocket as 'self'.
        headers = {name: value.format(socket=f"ws://{host}") for name, value in _HEADERS.items()}
        headers |= {} if file.type.startswith("text/") else _KEEP_PICTURES
        response = web.Response(body=file.data, headers={**headers, "Content-Type": file.type})
        response.enable_compression()
        return response

    async def _talk(self, request: web.BaseRequest) -> web.WebSocketResponse:
        page = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE, receive_timeout=SILENCE, timeout=1, compress=False, autoping=False
        )
        await page.prepare(request)
        connection = Connection(
            request.remote or "", request.headers.get("Accept-Language", "")[:200].split(",")
        )
        writing = asyncio.create_task(connection.write_to(page))
        try:
            with contextlib.suppress(TimeoutError, ConnectionError, msgspec.DecodeError, RecursionError):
                await self._read(page, connection)
        finally:
            writing.cancel()
            self._deliver(connection, None)
        await page.close(code=WSCloseCode.POLICY_VIOLATION)
        return page

    async def _read(self, page: web.WebSocketResponse, connection: Connection) -> None:
        """Until the page closes, or breaks a limit. An empty message is a beat, and is echoed."""
        rested_at = time.monotonic()  # when it has its whole burst again
        async for message in page:
            now = time.monotonic()
            rested_at = max(rested_at, now) + 1 / MESSAGES_A_SECOND
            if message.type is not WSMsgType.TEXT or rested_at > now + BURST / MESSAGES_A_SECOND:
                return
            if message.data:
                self._deliver(connection, msgspec.json.decode(message.data, type=AnyCommand))
            else:
                await page.send_str("")

    def _deliver(self, connection: Connection, command: AnyCommand | None) -> None:
        self.inbox.put((connection, command))
        self._wake()


class _Door(asyncio.Protocol):
    """Counts connections before aiohttp gets them, since it has no limit of its own."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        others = [_address_of(each.transport) for each in self._server.connections if each.transport]
        if len(others) >= CONNECTIONS_BY_ALL or others.count(_address_of(transport)) >= CONNECTIONS_BY_ONE:
            cast(asyncio.Transport, transport).abort()
        else:
            transport.set_protocol(handler := self._server())
            handler.connection_made(transport)


def _address_of(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or [""])[0])


def _listen(interface: str | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in (interface or "") else socket.AF_INET
    with contextlib.suppress(OSError):
        return socket.create_server((interface or "", USUAL_PORT), family=family)
    try:
        return socket.create_server((interface or "", 0), family=family)
    except OSError as error:
        raise UserError(msg("phones cannot be served: {cause}", cause=os_cause(error))) from None
