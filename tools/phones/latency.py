"""Measures how long a phone's tap takes to reach the big screen, and how fast a page comes back.

    python -m tools.phones.latency --taps 200

The window runs at 1920 x 1080 in real time. Eight phones, which are bare sockets, play from another process.
"""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import os
import random
import signal
import statistics
import tempfile
import time
from collections.abc import Callable
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import Any

import aiohttp

from bugbattle.engine.game import MAX_SEATS


def _move(view: dict[str, Any]) -> dict[str, Any] | None:
    if view["screen"] == "swarm" and not view["isPaused"]:
        slot, held = random.choice([each for each in enumerate(view["hand"]) if each[1]])
        alike = [index for index, pile in enumerate(view["piles"]) if pile["color"] == held["face"]["color"]]
        pile = random.choice(alike or range(len(view["piles"])))
        return {
            "type": "throw",
            "slot": slot,
            "card": held["id"],
            "pile": pile,
            "on": view["piles"][pile]["id"],
        }
    if view["screen"] != "cards":
        return None
    plain = (held for held in view["hand"] if held["glows"] and not held["face"]["power"])
    if held := next(plain, None):
        return {"type": "lay", "card": held["id"], "entries": view["entries"]}
    return next((button["move"] for button in view["buttons"] if not button["refusal"]), None)


async def _phone(url: str, name: str, think: float, taps: "SimpleQueue[tuple[str, float]]") -> None:
    origin, _, secret = url.partition("/#")
    async with aiohttp.ClientSession() as http, http.ws_connect(f"{origin}/play", origin=origin) as socket:
        await socket.send_json({"do": "hello", "secret": secret})
        await socket.send_json({"do": "join", "name": name})
        view, due = {"screen": ""}, 0.0
        while not socket.closed:
            with contextlib.suppress(TimeoutError):
                if data := (await socket.receive(0.2)).data:
                    view = json.loads(data)
                continue
            await socket.send_str("")
            if (move := _move(view)) is None:
                due = 0
            elif not due:
                due = time.monotonic() + think * random.uniform(0.5, 1.5)
            elif time.monotonic() > due:
                due = 0
                taps.put((name, time.monotonic()))
                await socket.send_json({"do": "move", "move": move})


def _phones(url: str, think: float, taps: "SimpleQueue[tuple[str, float]]") -> None:
    async def everyone() -> None:
        await asyncio.gather(*(_phone(url, f"Phone {number}", think, taps) for number in range(MAX_SEATS)))

    with contextlib.suppress(ConnectionError, TypeError):  # the table has closed
        asyncio.run(everyone())


def tap_times(game: str, count: int, think: float) -> list[float]:
    """From a tap to the end of the first frame that is drawn from its update."""
    from bugbattle.client.app import new_window
    from bugbattle.client.common.phones import serve_phones
    from bugbattle.client.match.screen import MatchScreen
    from bugbattle.client.menus.main import MainMenu
    from bugbattle.games import GAMES
    from bugbattle.session.lan import connect
    from bugbattle.session.link import Access
    from bugbattle.session.table.seats import OPEN, MatchPlan, SeatRequest

    options = {"reserve": 50} | ({"places": True} if game == "cards" else {})
    session = connect.host(MatchPlan(GAMES[game], [SeatRequest(OPEN)] * MAX_SEATS, options, 1), Access())
    window, spawn = new_window((1920, 1080)), multiprocessing.get_context("spawn")
    taps: SimpleQueue[tuple[str, float]] = spawn.SimpleQueue()
    phones = spawn.Process(target=_phones, args=(serve_phones(window, session).url, think, taps), daemon=True)
    phones.start()
    window.push(MainMenu(window))
    window.push(window.routes.for_session(session))
    times, tapped_at, step = list[float](), dict[str, float](), window.step
    actors: list[int] = []
    take: Callable[[], Any] = session.next_update

    def take_and_note() -> Any:
        if (update := take()) and update.actor is not None:
            actors.append(update.actor)
        return update

    def measured_step(*args: Any) -> None:
        step(*args)
        while not taps.empty():
            tapped_at.update([taps.get()])
        while actors:
            if when := tapped_at.pop(session.seats[actors.pop()].name, None):
                times.append(time.monotonic() - when)
        if len(times) >= count:
            window.quit()
        elif not isinstance(window.top, MatchScreen) or not session.table.playing:
            session.start()

    session.next_update, window.step = take_and_note, measured_step  # type: ignore[method-assign, assignment]
    window.run()
    phones.kill()
    window.destroy()
    return times


def page_times(count: int) -> dict[str, list[float]]:
    """In Chromium: from opening the address to a seat, and from a reload or a lost network to the hand."""
    from tools.lan.players import GameProcess, wait_until
    from tools.phones import browser

    folder = Path(os.environ["BUGBATTLE_HOME"])
    game = GameProcess(folder / "game", "play", "cards", "--phones", "--seats", "open,easy")
    times: dict[str, list[float]] = {"seated": [], "reload": [], "lost network": []}
    with browser.browser() as launched, contextlib.ExitStack() as stack:
        stack.callback(game.kill)
        wait_until(lambda: game.lines)
        began = time.monotonic()
        page = browser.new_phone(launched, game.lines[0]["url"])
        page.locator("input").fill("Maya")
        page.get_by_role("button", name="Join").tap()
        page.locator(".held").first.wait_for()
        times["seated"].append(time.monotonic() - began)
        page.wait_for_load_state("networkidle")
        size = page.evaluate(
            "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
        )
        print(f"first load, up to the first hand: {size / 1000:.0f} KB")
        for _ in range(count):
            began = time.monotonic()
            page.reload()
            page.locator(".held").first.wait_for()
            times["reload"].append(time.monotonic() - began)
            game.process.send_signal(signal.SIGSTOP)  # to the page, a silent computer is a lost network
            page.locator("main.offline").wait_for()
            time.sleep(random.uniform(0.5, 2))
            game.process.send_signal(signal.SIGCONT)
            began = time.monotonic()
            page.locator("main:not(.offline) .held").first.wait_for()
            times["lost network"].append(time.monotonic() - began)
    return times


def _report(what: str, times: list[float]) -> None:
    p95 = sorted(times)[int(0.95 * (len(times) - 1))]
    figures = (f"{1000 * each:.0f} ms" for each in (statistics.median(times), p95, max(times)))
    print("{}: median {}, 95% within {}, slowest {}".format(what, *figures), f"(n = {len(times)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--taps", type=int, default=100, help="for each game")
    parser.add_argument("--think", type=float, default=1, help="seconds between a phone's taps")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BUGBATTLE_HOME=home, BUGBATTLE_INTERFACE="127.0.0.1", SDL_AUDIODRIVER="dummy")
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        for game in ("cards", "swarm"):
            _report(game, tap_times(game, args.taps, args.think))
        for what, times in page_times(10).items():
            _report(what, times)


if __name__ == "__main__":
    main()
