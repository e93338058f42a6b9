"""Frame times at the card tables, on the Expedition's map, in the endless chain and at the main menu."""

import contextlib

import pygame

from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit.box import Point
from bugbattle.endless.model import Lay, Score
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.expedition.regions import regions, stops
from tools.benchmarks.rules import Figures
from tools.benchmarks.window import FRAMES, TimedWindow
from tools.bots.arena import game_called
from tools.endless import PLAYERS, play
from tools.scenes.endless import endless_table
from tools.scenes.expedition import explorer

_PAUSE = 40  # frames between two things that a person does


def table(way: str, level: str = "normal", people: int = 1) -> Figures:
    """Eight seats. The person plays promptly, but in Swarm looks on. With none, it is the big screen."""
    with contextlib.closing(TimedWindow()) as timer:
        game, options = game_called(way)
        screen = timer.open_match(Match(game, game.setup(8, 1, options), 1), level, people)
        rng = Rng.of(1)
        for frame in range(2 * FRAMES):
            if frame % _PAUSE == 0 and isinstance(screen, CardTable) and screen.my_turn and screen.ready:
                screen.submit(game.bots["normal"](screen.rules, screen.view, rng))
            timer.frame()
        return timer.figures()


def expedition() -> Figures:
    """From the last region to the first and back, with a second in each."""
    with contextlib.closing(TimedWindow()) as timer:
        explorer(timer.driver, len(stops()) - 1)
        timer.window.go_home()
        _rest(timer, _PAUSE)  # or the next click would be half of a double one
        _click(timer, "Play the Expedition")
        for button in ("Region before", "Next region"):
            for _ in regions()[1:]:
                _rest(timer, 60)
                _click(timer, button)
        return timer.figures()


def endless() -> Figures:
    """The first rounds of a run: each card is pointed at and laid, and each chain is counted."""
    with contextlib.closing(TimedWindow()) as timer:
        screen = endless_table(timer.driver, lambda *_: True, seed=5)
        screen.window.remove(timer.driver.screen)  # the explanation
        for _, move, _ in play(PLAYERS["planning"], 5):
            if len(timer.times) > 2 * FRAMES:
                break
            if isinstance(move, Lay | Score):
                _click(timer, move.card if isinstance(move, Lay) else "Score")
            else:
                screen._play(move)
            _rest(timer, _PAUSE)
            while screen.count:
                timer.frame()
        return timer.figures()


def menu() -> Figures:
    """The pointer visits every control."""
    with contextlib.closing(TimedWindow()) as timer:
        for control in list(timer.driver.controls):
            _point_at(timer, control)
        return timer.figures()


def _rest(timer: TimedWindow, frames: int) -> None:
    for _ in range(frames):
        timer.frame()


def _point_at(timer: TimedWindow, control: str) -> Point:
    x, y = (side / timer.window.units_per_point for side in timer.driver.find(control).box.center)
    timer.frame(pygame.MOUSEMOTION, pos=(x, y), rel=(9, 9), buttons=(False, False, False))
    _rest(timer, _PAUSE // 2)
    return x, y


def _click(timer: TimedWindow, control: str) -> None:
    at = _point_at(timer, control)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        timer.frame(kind, pos=at, button=pygame.BUTTON_LEFT)
