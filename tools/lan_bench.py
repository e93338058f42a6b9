"""Measures LAN play on loopback: how soon a table is listed, how soon an action is everywhere, and its size.

    python tools/lan_bench.py

Each peer is a process with a real session, save included. An action's delay runs from the call that sends it
until the last of the eight has handed its update to the screen's thread.
"""

import contextlib
import multiprocessing
import os
import socket
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from bugbattle.engine.codec import pack, plain
from bugbattle.engine.options import Value
from bugbattle.engine.rng import Rng
from bugbattle.games import GAMES
from bugbattle.session.lan import connect, discovery
from bugbattle.session.link import Access
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Act
from bugbattle.session.table.seats import ME, OPEN, MatchPlan, SeatRequest
from net import LogEntry, Payload
from net.drivers.transport import Connection
from net.wire.frames import frame
from net.wire.messages import Append
from tools.lan.players import GameProcess, free_port, wait_until

PEERS = 8
PAUSE = 0.02  # before each action and each echo, so that both start from an idle machine
OPTIONS: dict[str, dict[str, Value]] = {"cards": {"hands_to_win": 3}, "war": {"round_limit": 8}}


class PeerTimings(NamedTuple):
    """One peer's times, which are comparable because the monotonic clock is the system's."""

    sent: dict[int, float]  # by entry
    shown: dict[int, float]
    sizes: list[int]  # of the frames that carried its entries
    written: int  # bytes during the match


def open_session(game: str, port: int, number: int) -> Session:
    access = Access(f"P{number}")
    if number:
        return connect.arrived(connect.join(discovery.typed_address(f"127.0.0.1:{port}"), access))
    seats = [SeatRequest(ME, access.name)] + [SeatRequest(OPEN)] * (PEERS - 1)
    return connect.host(MatchPlan(GAMES[game], seats, OPTIONS[game], seed=1), access, port)


def play(game: str, port: int, number: int) -> PeerTimings:
    sent: dict[int, float] = {}
    sizes: list[int] = []
    shown, written = {}, [0]
    write = Connection.write

    def counting(connection: Connection, data: bytes) -> None:
        written[0] += len(data)
        write(connection, data)

    with contextlib.closing(open_session(game, port, number)) as session:
        while not session.started:
            session.start()  # refused, unless this is the host and the table is full
            session.wait(0.1)
        with mock.patch.object(Connection, "write", counting):
            while True:
                while (update := session.next_update()) is None:
                    session.wait(1)
                shown[update.entries - 1] = time.monotonic()
                if update.result:
                    return PeerTimings(sent, shown, sizes, written[0])
                if (seat := min(update.waiting_for)) in session.my_seats:  # one at a time, even in a muster
                    time.sleep(PAUSE)
                    action = session.game.bots["normal"](
                        update.rules, update.views[seat], Rng.of(update.entries)
                    )
                    payload = Payload(pack(Act(seat, plain(action))), serial=2**31)
                    sizes.append(len(frame(Append((LogEntry(update.entries, 1, session.link.me, payload),)))))
                    sent[update.entries] = time.monotonic()
                    if refusal := session.act(seat, action):
                        raise RuntimeError(refusal)


def answers(port: int) -> bool:
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def measure_match(pool: ProcessPoolExecutor, game: str) -> None:
    port = free_port()
    peers = [pool.submit(play, game, port, 0)]
    wait_until(lambda: answers(port) or (peers[0].done() and peers[0].result()))
    peers += [pool.submit(play, game, port, number) for number in range(1, PEERS)]
    timings = [peer.result() for peer in peers]
    sent = {entry: when for timing in timings for entry, when in timing.sent.items()}
    report(
        f"{game}: an action reaches all 8",
        [max(d.shown[entry] for d in timings) - sent[entry] for entry in sent],
    )
    sizes = [size for timing in timings for size in timing.sizes]
    traffic = sum(timing.written for timing in timings) / len(sizes) / (PEERS - 1)
    print(
        f"{game}: an entry's frame: median {statistics.median(sizes):.0f} bytes, most {max(sizes)}; "
        f"all traffic comes to {traffic:.0f} bytes for each entry and follower"
    )


def echo(port: int) -> None:
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := connection.recv(100):
            connection.sendall(data)


def measure_echo(pool: ProcessPoolExecutor) -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        pool.submit(echo, server.getsockname()[1])
        with server.accept()[0] as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            delays = []
            for _ in range(200):
                time.sleep(PAUSE)
                began = time.monotonic()
                connection.sendall(bytes(64))
                connection.recv(100)
                delays.append(time.monotonic() - began)
    report("a bare TCP echo", delays)


def host_briefly(name: str, delay: float) -> float:
    """Returns when it began to open the table."""
    time.sleep(delay)
    began = time.monotonic()
    with contextlib.closing(
        connect.host(MatchPlan(GAMES["cards"], [SeatRequest(ME, name), SeatRequest(OPEN)]), Access(name))
    ):
        time.sleep(3)
    return began


def find(name: str, delay: float) -> tuple[float, float]:
    """Returns when it began to look, and when it found the table."""
    time.sleep(delay)
    began = time.monotonic()
    discovery.first_table(None, name)
    return began, time.monotonic()


def measure_listing(new_pool: Callable[[], ProcessPoolExecutor]) -> None:
    for title, host_delay, browser_delay in (
        ("the list was open first", 1.5, 0),
        ("the table was open first", 0, 1.5),
    ):
        delays = []
        for trial in range(5):
            with new_pool() as pool:  # fresh processes, so that loading zeroconf counts
                name = f"{os.getpid()} {host_delay} {trial}"
                hosted: Future[float] = pool.submit(host_briefly, name, host_delay)
                looked, found = pool.submit(find, name, browser_delay).result()
                delays.append(found - max(looked, hosted.result()))
        report(f"a table is listed, if {title}", delays)


def measure_unlisting(folder: Path) -> None:
    host = GameProcess(folder / "host", "host", "cards", "--name", os.getpid())
    with contextlib.closing(discovery.NearbyTables()) as tables_nearby, contextlib.ExitStack() as cleanup:
        cleanup.callback(host.kill)

        def listed() -> bool:
            return any(table.host == str(os.getpid()) for table in tables_nearby.tables)

        wait_until(listed)
        host.kill()
        print(f"a killed host's table leaves the list after {wait_until(lambda: not listed()):.1f} s")


def report(title: str, seconds: Sequence[float]) -> None:
    ms = sorted(1000 * one for one in seconds)
    median, p95 = statistics.median(ms), ms[int(0.95 * len(ms))]
    print(
        f"{title}: median {median:.2f} ms, p95 {p95:.2f} ms, most {ms[-1]:.2f} ms (n={len(ms)})", flush=True
    )


def main() -> None:
    def new_pool() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(PEERS, multiprocessing.get_context("spawn"))

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BUGBATTLE_HOME=home, BUGBATTLE_INTERFACE="127.0.0.1")
        with new_pool() as pool:
            measure_echo(pool)
            for game in OPTIONS:
                measure_match(pool, game)
        measure_listing(new_pool)
        measure_unlisting(Path(home))


if __name__ == "__main__":
    main()
