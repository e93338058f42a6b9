"""The wargame's frame times: opening a battle, and moving the camera on a battlefield or in the editor."""

import contextlib
import itertools
import math
import time
from collections.abc import Callable

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.screen import open_editor
from bugbattle.engine.matches.match import AnyMatch
from bugbattle.engine.saves import Player
from bugbattle.war.geometry.cells import cutter_for
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.model.state import Turn
from tools.benchmarks.crowds import crowded_battle, crowded_map
from tools.benchmarks.rules import Figures, timed
from tools.benchmarks.window import FRAME, FRAMES, TimedWindow
from tools.scenes import staging
from tools.scenes.war import played


def editor() -> Figures:
    with contextlib.closing(TimedWindow()) as timer:
        document = Document(crowded_map(200))
        opening = _open(timer, lambda: open_editor(timer.window, document))
        _zoom_pan_and_point(timer)
        return timer.figures() | opening


def shipped_battlefield() -> Figures:
    return _aiming(played("desk", 4))


def crowded_battlefield() -> Figures:
    return _aiming(crowded_battle())


def steady_battlefield() -> Figures:
    """A shipped map in the fourth round, redrawn while nothing changes."""
    with contextlib.closing(TimedWindow()) as timer:
        timer.open_match(played("desk", 4), "normal")
        timer.driver.wait(5)
        for _ in range(FRAMES):
            timer.window.redraw()
            timer.frame()
        return timer.figures()


def sharpening() -> Figures:
    """From zooming in on a shipped map until all of it is sharp again, with the pointer at rest."""
    with contextlib.closing(TimedWindow()) as timer:
        screen = timer.open_match(played("desk", 4), "normal")
        assert isinstance(screen, Battlefield)
        timer.driver.wait(5)
        timer.frame(pygame.MOUSEMOTION, pos=_path_point(0, 0), rel=(9, 9), buttons=(False, False, False))
        for _ in range(3):
            timer.frame(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=1.0)
        began, timer.times = time.perf_counter(), []
        while screen.rough or screen.unfinished:
            timer.paced(lambda: timer.window.step(FRAME))
        return {"seconds": round(time.perf_counter() - began, 2), "longest_frame_ms": round(max(timer.times))}


def battlefield_while_thinking() -> Figures:
    with contextlib.closing(TimedWindow()) as timer:
        match = crowded_battle()
        match.state.battle.turn = Turn(1, match.state.battle.turn.dice)
        _open_battle(timer, match, "hard")
        _zoom_pan_and_point(timer)
        return timer.figures()


def _aiming(match: AnyMatch) -> Figures:
    """With a bug selected, so that its reach is shaded and the pointer previews routes."""
    with contextlib.closing(TimedWindow()) as timer:
        opening = _open_battle(timer, match, "normal")
        screen = timer.window.top
        assert isinstance(screen, Battlefield)
        middle = [side / 2 for side in match.setup.map.size]
        bug = min(screen.battle_input.ready_bugs(), key=lambda bug: math.dist((bug.x, bug.y), middle))
        timer.times.append(timed(lambda: screen.battle_input.pick(bug)))
        _zoom_pan_and_point(timer)
        assert screen.battle_input.aim
        return timer.figures() | opening


def _open_battle(timer: TimedWindow, match: AnyMatch, level: str) -> Figures:
    bots = [Player(f"Bot {seat}", bot=level) for seat in range(1, match.rules.seats)]
    for cache in (terrain_for, cutter_for):  # staging the battle has filled them
        cache.cache_clear()
    session = staging.staged(match.game, match.setup, match.state, ["Player"], bots)
    return _open(timer, lambda: timer.window.push(timer.window.routes.for_session(session)))


def _open(timer: TimedWindow, show: Callable[[], object]) -> Figures:
    """The time to a screen's first frame, and the frames from then until nothing is left to draw."""
    timer.driver.wait()  # the menu has been seen before
    first = timed(show) + timed(lambda: timer.window.step(0))
    while not timer.times or (timer.window.top and timer.window.top.unfinished):
        timer.frame()
    later, timer.times = timer.times, []
    return {
        "first_frame_ms": round(first),
        "longest_later_frame_ms": round(max(later)),
        "finished_ms": round(first + sum(max(ms, 1000 * FRAME) for ms in later)),
    }


def _zoom_pan_and_point(timer: TimedWindow) -> None:
    """Zoom in and out a notch a frame, drag the table about, and sweep the pointer over it."""

    def point(at: Point, held: bool = False, by: Point = (0, 0)) -> None:
        timer.frame(pygame.MOUSEMOTION, pos=at, rel=by, buttons=(False, held, False))

    for lap, notches in enumerate((5, -3, 6, -8)):
        point(_path_point(lap, 0))
        for _ in range(abs(notches)):
            way = 1 if notches > 0 else -1
            timer.frame(pygame.MOUSEWHEEL, x=0, y=way, precise_x=0.0, precise_y=float(way))
        timer.frame(pygame.MOUSEBUTTONDOWN, pos=_path_point(lap, 0), button=pygame.BUTTON_MIDDLE)
        for before, at in itertools.pairwise(_path_point(lap, step) for step in range(60)):
            point(at, True, (at[0] - before[0], at[1] - before[1]))
        timer.frame(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_MIDDLE)
        for step in range(60, FRAMES // 4):
            point(_path_point(lap, step))


def _path_point(lap: int, step: int) -> tuple[int, int]:
    return round(800 + 420 * math.sin(step / 23 + lap)), round(520 + 300 * math.sin(step / 17 + 2 * lap))
