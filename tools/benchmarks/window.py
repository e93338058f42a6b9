"""The benchmarks that need a window: frame times, idle CPU, launch time and memory."""

import contextlib
import itertools
import multiprocessing
import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import psutil
import pygame

from bugbattle.cards.game import CARDS
from bugbattle.client.app import new_window
from bugbattle.client.match.screen import MatchScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.saves import Player
from bugbattle.games import GAMES
from tools.benchmarks.rules import Figures, spread, timed
from tools.scenes import staging
from tools.scenes.driver import Driver
from tools.scenes.war import played

SIZE = (1920, 1080)
FRAME = 1 / 60
FRAMES = 600
_PLAYED, _BETWEEN_MARKS = 7200, 600  # seconds, when measuring memory

_BARE_PYGAME = (
    "import pygame; pygame.display.init(); pygame.display.set_mode((1280, 800)); pygame.display.flip()"
)
_MAIN_MENU = """
from bugbattle.client.shell.window import Window
Window.run = lambda window: (window.step(0), print(flush=True), window.quit())
from bugbattle.cli import main
main([])
"""


class TimedWindow:
    """A window at the main menu, and the times of the frames drawn in it."""

    def __init__(self) -> None:
        self.window = new_window(SIZE)
        self.window.voice.system.program = None
        self.window.sounds.load_all()
        self.window.push(MainMenu(self.window))
        self.driver, self.times = Driver(self.window), list[float]()

    def close(self) -> None:
        self.window.destroy()

    def open_match(self, match: AnyMatch, level: str, people: int = 1) -> MatchScreen[Any, Any]:
        bots = [Player(f"Bot {seat}", bot=level) for seat in range(people, match.rules.seats)]
        session = staging.staged(match.game, match.setup, match.state, ["Player"] * people, bots)
        self.window.push(screen := self.window.routes.for_session(session))
        self.driver.wait(0.2)
        assert isinstance(screen, MatchScreen)
        return screen

    def frame(self, kind: int = pygame.USEREVENT, **details: Any) -> None:
        """One event and one frame, at sixty a second. A frame is drawn even if nothing has changed."""
        pygame.event.post(pygame.Event(kind, details))
        self.paced(lambda: self.window.step(FRAME))

    def paced(self, draw: Callable[[], object]) -> None:
        self.times.append(timed(draw))
        time.sleep(max(0, FRAME - self.times[-1] / 1000))

    def figures(self) -> Figures:
        figures, draw = spread(self.times), self.reference_frame()
        baseline = statistics.median(timed(draw) for _ in range(200))
        return figures | {
            "baseline_ms": round(baseline, 2),
            "p99_baselines": round(figures["p99_ms"] / baseline, 1),
        }

    def reference_frame(self) -> Callable[[], None]:
        """A background, 200 alpha sprites, one full overlay and 100 cached labels."""
        surface = self.window.native.get_surface()
        background = pygame.Surface(SIZE).convert()
        sprite, overlay = (pygame.Surface(size).convert_alpha() for size in ((80, 112), SIZE))
        for picture in (sprite, overlay):
            picture.fill((200, 120, 40, 128))
        pygame.font.init()
        label = pygame.Font(None, 24).render("Grasshopper", True, "white").convert_alpha()

        def draw() -> None:
            for picture, count in ((background, 1), (sprite, 200), (overlay, 1), (label, 100)):
                for index in range(count):
                    surface.blit(picture, (index * 97 % 1800, index * 53 % 960))
            self.window.native.flip()

        return draw


def reference() -> Figures:
    """The reference frame itself at sixty a second, which shows how much of a slow frame is the machine's."""
    with contextlib.closing(TimedWindow()) as timer:
        draw = timer.reference_frame()
        for _ in range(2 * FRAMES):
            timer.paced(draw)
        return timer.figures()


def idling(game: str, *, still: bool = False) -> Figures:
    """The share of a core that the real loop takes while a table waits. `still` is reduced motion."""
    with contextlib.closing(TimedWindow()) as timer:
        timer.window.settings.reduced_motion = still
        match = played("desk", 4) if game == "war" else Match(CARDS, CARDS.setup(8, 1, {}), 1)
        timer.open_match(match, "normal")
        timer.driver.wait(10)
        marks: list[tuple[float, float]] = []

        def watch() -> None:
            for pause in (2, 5):  # the first lets the sounds load
                time.sleep(pause)
                marks.append((time.process_time(), time.perf_counter()))
            pygame.event.post(pygame.Event(pygame.QUIT))

        threading.Thread(target=watch).start()
        timer.window.run()
        used, passed = (after - before for before, after in zip(*marks, strict=True))
        return {"percent_of_a_core": round(100 * used / passed, 2)}


def launch() -> Figures:
    """From starting Python to the first frame: medians of five, with compiled modules kept as usual."""
    usual = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

    def until_ready(script: str) -> float:
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=usual) as process:
            assert process.stdout
            assert process.stdout.readline() == b"\n"
            return time.perf_counter() - began

    runs = [(until_ready(_BARE_PYGAME + "; print(flush=True)"), until_ready(_MAIN_MENU)) for _ in range(5)]
    bare, menu = (statistics.median(times) for times in zip(*runs, strict=True))
    return {
        "bare_seconds": round(bare, 3),
        "menu_seconds": round(menu, 3),
        "times_bare": round(menu / bare, 1),
    }


def memory() -> Figures:
    """Two hours of the screen's time, two seconds a frame, watching hard bots play both games by turns."""
    with contextlib.closing(TimedWindow()) as timer:
        marks, passed = list[Sequence[int]](), 0
        for match in _matches():
            screen = timer.open_match(match, "hard", people=0)
            while screen.on_top and passed < _PLAYED:
                timer.window.step(2 if screen.animating else 0)
                if not screen.animating:
                    screen.session.wait(0.005)
                elif (passed := passed + 2) % _BETWEEN_MARKS == 0:
                    marks.append(_megabytes())
            timer.window.go_home()
            timer.driver.wait(1)  # at the menu, as a player would be
            if passed >= _PLAYED:
                break
        game, bots = zip(*marks, strict=True)
        return {"game_mb_each_10_minutes": game, "bots_mb_each_10_minutes": bots}


def _matches() -> Iterator[AnyMatch]:
    for seed, (name, seats) in enumerate(
        itertools.cycle((("war", 2), ("cards", 4), ("war", 4), ("cards", 2)))
    ):
        yield Match(GAMES[name], GAMES[name].setup(seats, seed, {}), seed)


def _megabytes() -> tuple[int, int]:
    """Resident in this process, and in the one where bots think."""
    workers = [psutil.Process(child.pid) for child in multiprocessing.active_children()]
    return psutil.Process().memory_info().rss >> 20, sum(worker.memory_info().rss for worker in workers) >> 20
