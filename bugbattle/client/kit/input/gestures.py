"""Makes a double-click, or a doubled Enter, one action.

The first press often puts something else under the pointer or the focus: the next card, another screen, the
next player's button. The second press is dropped, unless it is on the same thing and that thing repeats.

SDL counts clicks too, but by the time at which it reads them. A first click that opens a match can take
longer than that interval, so this uses the window's clock, which leaves stalls out.
"""

import math
import weakref
from dataclasses import dataclass

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control, Controls
from bugbattle.client.kit.input.inputs import Input

_DOUBLE_CLICK = 0.5  # seconds
_DOUBLE_KEY = 0.35
_WOBBLE = 16  # units that a hand moves between two clicks without meaning to


@dataclass
class _Press:
    screen: weakref.ref[Controls]  # a screen that the press closes must be freed
    control: str | None  # None for the bare screen, such as a map
    at: Point | None  # None for a key
    seconds_left: float


class Gestures:
    """Sees each input event before the screen does."""

    def __init__(self) -> None:
        self._last: _Press | None = None  # the latest press that was let through
        self._dropped_click = False
        self.double_click = False  # whether the latest left press was the second of one

    def update(self, seconds: float) -> None:
        if self._last:
            self._last.seconds_left -= seconds
            if self._last.seconds_left <= 0:
                self.end()

    def end(self) -> None:
        """The next press starts a new gesture."""
        self._last = None

    def drops_mouse(self, event: pygame.Event, screen: Controls) -> bool:
        """The event's position is in units."""
        last = self._last
        if event.type == pygame.MOUSEMOTION:
            if last and last.at and math.dist(last.at, event.pos) > _WOBBLE:
                self.end()
            return False
        if event.type == pygame.MOUSEWHEEL or event.button != pygame.BUTTON_LEFT:
            self.end()
            return False
        if event.type == pygame.MOUSEBUTTONUP:
            if last and not self._dropped_click:
                last.seconds_left = _DOUBLE_CLICK  # controls act on the release
            return self._dropped_click
        second = bool(last and last.at and math.dist(last.at, event.pos) <= _WOBBLE)
        self.double_click = second and not self.double_click
        self._dropped_click = self._drops(screen, screen.at(event.pos), event.pos, second)
        return self._dropped_click

    def drops_key(self, event: pygame.Event, screen: Controls, held: bool) -> bool:
        """For a key going down. `held` says that it was down already."""
        focused = screen.focused
        typed = focused and focused.field and not inputs.triggers(event, Input.SUBMIT)
        if typed or not inputs.triggers(event, Input.CONFIRM):
            self.end()
            return False
        return held or self._drops(screen, focused, None, bool(self._last and not self._last.at))

    def _drops(self, screen: Controls, control: Control | None, at: Point | None, second: bool) -> bool:
        last, id_ = self._last, control.id if control else None
        if last and second:
            same = last.screen() is screen and last.control == id_
            if not (same and _repeats(screen, control, by_mouse=at is not None)):
                return True
        self._last = _Press(weakref.ref(screen), id_, at, _DOUBLE_CLICK if at else _DOUBLE_KEY)
        return False


def _repeats(screen: Controls, control: Control | None, *, by_mouse: bool) -> bool:
    if control is None:
        return screen.background_repeats
    only_points = by_mouse and control.point is not None  # as on a slider or in a text field
    return not control.refusal and (control.repeats or only_points)
