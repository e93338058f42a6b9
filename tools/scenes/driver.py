"""Uses the window as a player does, through pygame's event queue, for tests and the screenshot gallery.

The driver keeps the clock: nothing moves unless it lets time pass.
"""

import itertools
import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import pygame

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.touch_input import LONG_PRESS
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text

Target = str | Point  # a control's id, or a point in units

_APPROACH = 6  # units: enough to count as a move of the pointer


class Driver:
    def __init__(self, window: Window) -> None:
        self.window = window
        pygame.event.clear()

    # Looking

    @property
    def screen(self) -> Layer:
        return self.window.screens[-1]

    @property
    def controls(self) -> dict[str, Control]:
        self.catch_up()
        return self.screen.controls.all

    @property
    def text(self) -> str:
        """All that is written on the top screen, its tooltip and the toasts."""
        self.catch_up()
        return " ".join(writing.text for writing in self.window.writings)

    def find(self, label: str) -> Control:
        if label not in self.controls:
            raise LookupError(f"{type(self.screen).__name__} has no {label!r}, only {list(self.controls)}")
        return self.controls[label]

    def can_press(self, label: str) -> bool:
        return label in self.controls and not self.controls[label].refusal

    def blemishes(self) -> list[str]:
        """Text that is cut short, leaves the window or runs into other text, and controls out of reach."""
        self.catch_up()
        surface, scale = self.window.native.get_surface(), self.window.scale
        window = Box(0, 0, surface.width / scale, surface.height / scale).inset(-1)
        writings = self.window.writings
        found = [f"cut short: {writing.text!r}" for writing in writings if writing.shortened]
        for first, second in itertools.combinations((w for w in writings if not w.floating), 2):
            if first.box.inset(1).overlap(second.box.inset(1)):
                found.append(f"overlapping: {first.text!r} and {second.text!r}")
        for label, control in self.controls.items():
            if not control.scroll and control.box.kept_in(window) != control.box:
                found.append(f"outside the window: {label!r}")
        return found

    def text_drawn_by(self, action: Callable[[], object]) -> set[str]:
        """Each whole text that is drawn because of an action, on any screen or cached picture."""
        drawn: set[str] = set()
        nested = False  # a paragraph draws its lines as texts

        def recording(draw: Callable[..., Any]) -> Callable[..., Any]:
            def record(canvas: Canvas, words: Text, *args: Any, **kwargs: Any) -> Any:
                nonlocal nested
                if nested:
                    return draw(canvas, words, *args, **kwargs)
                drawn.add(str(words))
                nested = True
                try:
                    return draw(canvas, words, *args, **kwargs)
                finally:
                    nested = False

            return record

        recorders = {name: recording(getattr(Canvas, name)) for name in ("text", "title", "paragraph")}
        with mock.patch.multiple(Canvas, **recorders):  # type: ignore[call-overload]
            action()
            self.catch_up()
        return drawn

    def pixels(self, box: Box) -> bytes:
        self.catch_up()
        area = [side * self.window.scale for side in box]
        return pygame.image.tobytes(self.window.native.get_surface().subsurface(area), "RGB")

    def screenshot(self, path: Path | str) -> None:
        self.catch_up()
        pygame.image.save(self.window.native.get_surface(), path)

    # Time

    def wait(self, seconds: float = 0, step: float = 0.1) -> None:
        self.window.step(0)
        for _ in range(round(seconds / step)):
            self.window.step(step)

    def wait_until(self, condition: Callable[[], object], step: float = 0.5, patience: float = 60) -> None:
        """Let time pass until the condition holds. `patience` is in real seconds, and only ends a hang."""
        deadline = time.monotonic() + patience
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still on {type(self.screen).__name__}, which says: {self.text}")
            self.window.step(step)
            if not self.window.busy:
                time.sleep(0.002)  # a bot or the network is at work

    # The mouse

    def hover(self, target: Target) -> None:
        """Move onto the target, also if the pointer was left there."""
        x, y = self._point(target)
        if math.dist((x, y), self.screen.controls.pointer) < _APPROACH:
            self._mouse(pygame.MOUSEMOTION, (x + 2 * _APPROACH, y), rel=(0, 0), buttons=(0, 0, 0))
        self._mouse(pygame.MOUSEMOTION, (x, y), rel=(0, 0), buttons=(0, 0, 0))
        self.wait()

    def double_click(self, target: Target, gap: float = 0.2) -> None:
        """Two clicks on one point, `gap` seconds apart."""
        point = self._point(target)
        self.click(point)
        self.wait(gap, step=0.05)
        self.click(point, pause=False)

    def click(self, target: Target, button: int = pygame.BUTTON_LEFT, *, pause: bool = True) -> None:
        """With `pause` it is never the second half of a double-click, although no time passes."""
        point = self._point(target)
        if pause:
            self.window.gestures.end()
        self._mouse(pygame.MOUSEMOTION, point, rel=(0, 0), buttons=(0, 0, 0))
        self._mouse(pygame.MOUSEBUTTONDOWN, point, button=button)
        self._mouse(pygame.MOUSEBUTTONUP, point, button=button)
        self.wait()

    def drag(self, source: Target, target: Target, button: int = pygame.BUTTON_LEFT) -> None:
        start, end = self._point(source), self._point(target)
        ratio = self.window.units_per_point
        moved = (end[0] - start[0]) / ratio, (end[1] - start[1]) / ratio
        self.hover(start)
        self.window.gestures.end()
        self._mouse(pygame.MOUSEBUTTONDOWN, start, button=button)
        self._mouse(pygame.MOUSEMOTION, end, rel=moved, buttons=tuple(held == button for held in (1, 2, 3)))
        self.wait()
        self._mouse(pygame.MOUSEBUTTONUP, end, button=button)
        self.wait()

    def wheel(self, target: Target, notches: int) -> None:
        self.hover(target)
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))

    # Fingers

    def touch(self, *targets: Target) -> None:
        """Tap each in turn. No time passes, so two taps on one spot are as quick as a double-click."""
        for target in targets:
            self.swipe(target)

    def long_press(self, target: Target) -> None:
        point = self._point(target)
        self.finger(pygame.FINGERDOWN, point)
        self.wait(LONG_PRESS + 0.1)
        self.finger(pygame.FINGERUP, point)

    def swipe(self, *path: Target) -> None:
        points = [self._point(target) for target in path]
        self.finger(pygame.FINGERDOWN, points[0])
        for point in points[1:]:
            self.finger(pygame.FINGERMOTION, point)
        self.finger(pygame.FINGERUP, points[-1])

    def pinch(self, starts: tuple[Point, Point], ends: tuple[Point, Point]) -> None:
        for kind, points in (pygame.FINGERDOWN, starts), (pygame.FINGERMOTION, ends), (pygame.FINGERUP, ends):
            for number, point in enumerate(points):
                self.finger(kind, point, number)

    def finger(self, kind: int, target: Target, number: int = 0) -> None:
        """As SDL does, it first reports the first finger as a mouse too."""
        point, (w, h), ratio = self._point(target), self.window.native.size, self.window.units_per_point
        if number == 0:
            self._mouse(
                pygame.MOUSEMOTION, point, rel=(0, 0), buttons=(kind != pygame.FINGERDOWN, 0, 0), touch=True
            )
            if kind != pygame.FINGERMOTION:
                mirrored = pygame.MOUSEBUTTONDOWN if kind == pygame.FINGERDOWN else pygame.MOUSEBUTTONUP
                self._mouse(mirrored, point, button=pygame.BUTTON_LEFT, touch=True)
        self.post(kind, touch_id=1, finger_id=number, x=point[0] / ratio / w, y=point[1] / ratio / h)

    # The keyboard

    def press(self, *keys: int, mod: int = 0) -> None:
        """Each press is deliberate."""
        for key in keys:
            self.window.gestures.end()
            self._tap(key, mod)

    def double_press(self, key: int, gap: float = 0.2) -> None:
        self.press(key)
        self.wait(gap, step=0.05)
        self._tap(key, 0)

    def _tap(self, key: int, mod: int) -> None:
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode="")
        self.post(pygame.KEYUP, key=key, mod=mod, unicode="")

    def write(self, text: str) -> None:
        self.post(pygame.TEXTINPUT, text=text)

    def fill(self, label: str, text: str) -> None:
        """Replace what a text field holds."""
        self.click(label)
        self.press(pygame.K_a, mod=pygame.KMOD_CTRL)
        self.write(text)

    def tab_to(self, label: str) -> None:
        for _ in range(len(self.controls) + 100):
            if (focused := self.screen.controls.focused) and focused.id == label:
                return
            self.press(pygame.K_TAB)
        raise LookupError(f"Tab never reaches {label!r}")

    # The window

    def resize(self, size: tuple[int, int]) -> None:
        self.window.native.size = size
        self.window.redraw()
        self.wait()

    def post(self, kind: int, **details: Any) -> None:
        pygame.event.post(pygame.Event(kind, details))
        self.wait()

    def catch_up(self) -> None:
        """Step until no screen shows a stand-in."""
        self.window.step(0)
        while any(screen.unfinished for screen in self.window.in_view):
            self.window.step(0)

    def _mouse(self, kind: int, point: Point, **details: Any) -> None:
        ratio = self.window.units_per_point
        pygame.event.post(
            pygame.Event(kind, pos=(round(point[0] / ratio), round(point[1] / ratio)), **details)
        )

    def _point(self, target: Target) -> Point:
        """A point at which the target is on top, scrolled into view if it has to be."""
        if not isinstance(target, str):
            return target
        control = self.find(target)
        if control.scroll and not control.holds(control.box.center):
            control.scroll.reveal(control.box)
            self.window.redraw()
            control = self.find(target)
        topmost_first = list(reversed(self.controls.values()))
        for point in (control.box.at(x, y) for y in (0.5, 0.2) for x in (0.5, 0.25, 0.1, 0.75)):
            if next((other.id for other in topmost_first if other.holds(point)), None) == target:
                return point
        raise LookupError(f"{target!r} is covered by other controls")
