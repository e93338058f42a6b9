"""Throws seeded random clicks, keys and resizes at every scene of the gallery.

    python -m tools.monkey --seed 7 --events 500           at each scene
    python -m tools.monkey --seed 7 editor                 at the scenes whose names hold one of these words

It stays inside this process: bots think on the spot, and the network and other programs cannot be reached.
"""

import argparse
import contextlib
import functools
import itertools
import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any
from unittest import mock

import pygame

import net
from bugbattle.client.common.files.folder_listing import FolderListing
from bugbattle.client.kit.box import Point
from bugbattle.client.match.screen import SessionScreen
from bugbattle.client.shell.background import Job
from bugbattle.client.shell.window import SMALLEST
from bugbattle.client.war.board import Scenery
from bugbattle.engine.errors import UserError
from bugbattle.engine.system.files import home
from bugbattle.engine.system.worker import JobFailed
from bugbattle.session import bot_runner
from bugbattle.war.mapping import map_errors
from tools import gallery
from tools.scenes.driver import Driver

SIZES = (*(SMALLEST, (1025, 641), (1400, 640), (1024, 900)) * 3, (1501, 903))  # a new scale is slow

_NAVIGATION = "tab,return,space,escape,left,right,up,down"
_OTHER_KEYS = "backspace,delete,home,end,page up,page down,left shift,left ctrl,f1,f2,f5,=,-,[,],/"
_KEYS = [*_NAVIGATION.split(",") * 4, *_OTHER_KEYS.split(","), *"abcdefghijklmnopqrstuvwxyz0123456789"]
_MODS = (0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL, pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
_TEXTS = (
    "a",
    " ",
    "0",
    "7",
    "-3",
    "1e9",
    "nan",
    "99999999999",
    "²",
    "Соня",
    "虫",
    "\0",
    "\u200b",
    "../%s{0}",
    "W" * 300,
)
_EXITS = ("Leave", "Leave the replay", "Back", "Quit")  # pressed less often, to stay on the screen
_BUTTONS = (pygame.BUTTON_LEFT,) * 6 + (pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE)
# The share of events that are drawn in full. For speed, the others' frames are clipped to one pixel.
_IN_FULL = 0.05
_PAINTED = 0.15  # the share of stagings in which a battlefield's ground is painted, which is slower still
_LONGEST_AWAY = 80  # events since a scene's dialog closed; those away from its screen count eightfold


class Monkey:
    def __init__(self, driver: Driver, dice: random.Random) -> None:
        self.driver, self.window, self.dice = driver, driver.window, dice
        self._held: set[int] = set()
        self._pointer = (0, 0)
        self._events: list[pygame.Event] = []

    def roam(self) -> Iterator[type]:
        """Act until it has been away from the scene for too long. Yields the kind of screen acted on."""
        screens, top, away = self.window.screens, self.driver.screen, 0
        under = next(screen for screen in reversed(screens) if not screen.is_dialog)
        if isinstance(under, SessionScreen) and not under.offline:  # a staged table now obeys its orders
            vars(under.session.link)["send"] = under.session.apply
        while screens and away < _LONGEST_AWAY:
            kind = type(self.driver.screen)
            self.act()
            away += (top not in screens) + 7 * (under not in screens)
            yield kind

    def act(self) -> None:
        """One event, as a player would count it, and then one frame."""
        weights: dict[Callable[[], None], float] = {
            self._click: 50,
            self._double_click: 4,
            self._key: 25,
            self._move: 7,
            self._hold_or_let_go: 6,
            self._type: 5,
            self._wheel: 4,
            self._look_away: 0.5,
            self._resize: 0.4,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()
        events, self._events = self._events, []
        in_full = self.dice.random() < _IN_FULL
        self.window.native.get_surface().set_clip(None if in_full else (0, 0, 1, 1))
        while events and self.window.screens and not in_full:
            self.window._stale = False
            self.window.dispatch(events.pop(0))
            self.window.redraw()
        self.window.step(self.dice.choice((0, 0.02, 0.3, 3)), events)

    def _post(self, kind: int, **details: Any) -> None:
        self._events.append(pygame.Event(kind, details))

    def _target(self) -> Point:
        """Mostly a control that can be used, since a click on nothing finds little."""
        controls, dice = list(self.driver.screen.controls.all.values()), self.dice
        usable = [control for control in controls if not (control.refusal or control.id in _EXITS)]
        if pool := dice.choice((usable, usable, usable, controls, [], [])):
            x, y = dice.choice(pool).box.at(dice.random(), dice.random())
            return x / self.window.units_per_point, y / self.window.units_per_point
        w, h = self.window.native.size
        return dice.uniform(-5, w + 5), dice.uniform(-5, h + 5)

    def _move(self) -> None:
        (x, y), before = self._target(), self._pointer
        self._pointer = round(x), round(y)
        moved, buttons = (round(x) - before[0], round(y) - before[1]), [b in self._held for b in (1, 2, 3)]
        self._post(pygame.MOUSEMOTION, pos=self._pointer, rel=moved, buttons=tuple(buttons))

    def _click(self) -> None:
        self._move()
        button = min(self._held, default=self.dice.choice(_BUTTONS))
        if button not in self._held:
            self._post(pygame.MOUSEBUTTONDOWN, pos=self._pointer, button=button)
        self._held.discard(button)
        self._post(pygame.MOUSEBUTTONUP, pos=self._pointer, button=button)

    def _double_click(self) -> None:
        self._move()
        self._held.discard(pygame.BUTTON_LEFT)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
            self._post(kind, pos=self._pointer, button=pygame.BUTTON_LEFT)

    def _hold_or_let_go(self) -> None:
        self._move()
        button = self.dice.choice(_BUTTONS)
        self._held ^= {button}
        kind = pygame.MOUSEBUTTONDOWN if button in self._held else pygame.MOUSEBUTTONUP
        self._post(kind, pos=self._pointer, button=button)

    def _key(self) -> None:
        key, mod = pygame.key.key_code(self.dice.choice(_KEYS)), self.dice.choice(_MODS)
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self._post(kind, key=key, mod=mod, unicode="")

    def _type(self) -> None:
        kind = self.dice.choice((pygame.TEXTINPUT,) * 4 + (pygame.TEXTEDITING,))
        self._post(kind, text=self.dice.choice(_TEXTS), start=0, length=0)

    def _wheel(self) -> None:
        notches = self.dice.choice((-9, -1, 1, 3))
        self._post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))

    def _look_away(self) -> None:
        self._post(self.dice.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE)))

    def _resize(self) -> None:
        self.window.native.size = self.dice.choice(SIZES)
        self.window.redraw()


class _InlineWorker:
    """Stands in for the worker process. Unless it is thorough, slow jobs never end."""

    thorough = True

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        answer = Future[Any]()
        if work is bot_runner.choose:
            game, setup, level, view, rng = arguments
            answer.set_result(
                work(game, setup, "normal" if level in ("hard", "expert") else level, view, rng)
            )
        elif _InlineWorker.thorough or work is map_errors.faults:
            try:
                answer.set_result(_answer(Job(work, arguments)))
            except UserError as error:  # such as a broken picture
                answer.set_exception(JobFailed(error.message))
        return answer


def fuzz(scene: str, seed: int, events: int) -> Counter[type]:
    """Returns how many events each kind of screen got."""
    dice, met = random.Random(f"{scene} {seed}"), Counter[type]()
    with sealed(dice):
        while met.total() < events:
            with gallery.staged(scene, gallery.SIZES[0]) as driver:
                met += roam(driver, dice, events - met.total())
    return met


def roam(driver: Driver, dice: random.Random, events: int) -> Counter[type]:
    """Send random input to a staged scene, inside `sealed`, until it is left or `events` are used up."""
    paint = Scenery.draw if dice.random() < _PAINTED else lambda *args, **kwargs: False
    with mock.patch.object(Scenery, "draw", paint), mock.patch.object(_InlineWorker, "thorough", False):
        return Counter(itertools.islice(Monkey(driver, dice).roam(), events))


def _listing_at_home(folder: Path, suffixes: Sequence[str]) -> FolderListing:
    """Random clicks in the file browser must not read or replace this computer's files."""
    return FolderListing(folder if folder.is_relative_to(home()) else home(), suffixes)


@contextlib.contextmanager
def sealed(dice: random.Random) -> Iterator[None]:
    """Fake all that is outside the process or left to chance, and fail loudly on any other way out."""
    pygame.font.get_fonts()  # pygame asks a program for this list, once
    no_network = mock.Mock(side_effect=net.CannotListen("other", detail="there is no network here"))
    fakes: dict[str, object] = {
        "net.Node.host": no_network,
        "net.Node.join": no_network,
        "bugbattle.phones.room.PhoneServer": mock.Mock(side_effect=UserError("there is no network here")),
        "net.check_interface": lambda interface: None,
        "net.Browser": lambda interface, known: mock.Mock(tables=list, problem=None),
        "bugbattle.engine.system.worker.Worker.submit": _InlineWorker.submit,
        "bugbattle.client.common.files.file_browser.FolderListing": _listing_at_home,
        "pygame.scrap.get_text": lambda: dice.choice(_TEXTS),
        "pygame.scrap.put_text": lambda text: None,
        "secrets.randbits": dice.getrandbits,
        "secrets.randbelow": dice.randrange,
    }
    for way_out in (
        "socket.socket",
        "socket.getaddrinfo",
        "subprocess.Popen",
        "multiprocessing.process.BaseProcess.start",
    ):
        fakes[way_out] = mock.Mock(side_effect=AssertionError(f"random input reached {way_out}"))
    with contextlib.ExitStack() as stack:
        for name, fake in fakes.items():
            stack.enter_context(mock.patch(name, fake))
        yield


@functools.lru_cache(maxsize=32)
def _answer(job: Job) -> Any:
    return job.work(*job.arguments)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--events", type=int, default=500)
    args = parser.parse_args()
    clean = True
    for scene in gallery.SCENES:
        if not args.words or any(word in scene for word in args.words):
            try:
                fuzz(scene, args.seed, args.events)
            except Exception:
                print(f"{scene} with seed {args.seed}:\n{traceback.format_exc()}", flush=True)
                clean = False
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
