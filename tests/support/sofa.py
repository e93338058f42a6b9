"""A LAN party whose computers serve phones, and phones that are only a WebSocket."""

import asyncio
import contextlib
import json
import threading

import aiohttp

from bugbattle.phones.room import PhoneRoom
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from tests.support.lan_party import Party


class Sofa(Party):
    """Its rooms tick whenever a test waits, or all the time inside `running`."""

    def __init__(self):
        super().__init__()
        self.profiles = Store("profiles.json", Profiles, print)
        self.sockets = []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.http = self.call(_client())
        self._is_running = False

    def serve(self, session):
        return PhoneRoom(session, self.profiles)

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def until(self, condition):
        def ticked():
            for session in () if self._is_running else self.sessions:
                session.companion.tick()
            return condition()

        super().until(ticked)

    @contextlib.contextmanager
    def running(self):
        """For a browser, whose calls block."""

        def run():
            while not stop.wait(0.005):
                for session in list(self.sessions):
                    with session.lock:
                        session.next_update()
                        session.companion.tick()

        stop, thread, self._is_running = threading.Event(), threading.Thread(target=run), True
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
            self._is_running = False

    def connect(self, room, languages="", **hello):
        self.sockets.append(socket := Socket(self, room, languages))
        socket.send(do="hello", **hello)
        self.until(lambda: socket.view)
        return socket

    def phone(self, room, name, avatar=""):
        socket = self.connect(room, secret=room.gate.secret)
        socket.send(do="join", name=name, avatar=avatar)
        self.until(lambda: socket.view.get("me"))
        return socket

    def close(self):
        for socket in self.sockets:
            socket.close()
        super().close()
        self.call(self.http.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


class Socket:
    def __init__(self, sofa, room, languages=""):
        self.received = []  # every view, as its text
        self.view = {}
        self._sofa = sofa
        self._socket = sofa.call(self._open(f"http://{room.address}", languages))

    async def _open(self, origin, languages):
        socket = await self._sofa.http.ws_connect(
            f"{origin}/play", origin=origin, headers={"Accept-Language": languages}
        )
        self._tasks = [asyncio.create_task(job(socket)) for job in (self._read, self._beat)]
        return socket

    async def _read(self, socket):
        async for message in socket:
            if message.data:
                self.received.append(message.data)
                self.view = json.loads(message.data)

    async def _beat(self, socket):
        with contextlib.suppress(ConnectionError):
            while not socket.closed:
                await socket.send_str("")
                await asyncio.sleep(0.5)

    @property
    def is_closed(self):
        return self._socket.closed

    def send_text(self, text):
        with contextlib.suppress(ConnectionError):
            self._sofa.call(self._socket.send_str(text))

    def send(self, **command):
        self.send_text(json.dumps(command))

    def move(self, **move):
        self.send(do="move", move=move)

    def close(self):
        self._sofa.call(self._close())

    async def _close(self):
        for task in self._tasks:
            task.cancel()
        await self._socket.close()
