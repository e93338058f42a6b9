"""Turns fingers into the mouse events that screens know.

| fingers | become |
|---|---|
| a tap | a click. On something with a preview, the first tap only moves the pointer there. |
| a long press | a resting pointer, which shows the tooltip |
| a drag | scrolling in a list, and elsewhere a drag with the left button |
| two, on a map | calls of `Layer.pinch` |
"""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input.controls import Control, Scroll, Tap
from bugbattle.client.kit.input.gestures import Gestures
from bugbattle.client.shell import pad_input
from bugbattle.client.shell.layer import Layer
from bugbattle.engine.messages import msg

LONG_PRESS = 0.5  # seconds
_SLOP = 16  # units that a finger may slide during a tap
_SAME_SPOT = 30  # units between two taps that mean one spot of a map
_FINGERS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
_OTHER_DEVICES = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN)
_MOUSE_AS_FINGER = -1  # the device of the touches that SDL makes of a mouse or a trackpad
_NOTICES = frozenset({"touch"})


class Host(pad_input.Host, Protocol):
    """What the fingers need of the window, beyond what the pads do."""

    native: pygame.Window
    gestures: Gestures

    def drop_toasts(self, topics: frozenset[str]) -> None: ...


class _Doing(Enum):
    TAPPING = auto()
    LOOKING = auto()  # a long press
    DRAGGING = auto()
    SCROLLING = auto()
    PANNING = auto()  # alone, or with a second finger


class _Target(NamedTuple):
    screen: Layer
    control: str | None  # None for the bare screen, such as a map
    at: Point


@dataclass
class _Finger:
    target: _Target  # where it came down
    at: Point
    previews: bool
    confirms: Point | None  # the previewed point, if this is the second tap on it
    doing: _Doing = _Doing.TAPPING
    seconds: float = 0
    scroll: Scroll | None = None


class TouchInput:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._fingers: dict[tuple[int, int], _Finger] = {}  # one, or the two of a pinch
        self._previewed: _Target | None = None
        self._has_confirmed = False  # until then, each preview says how to

    @property
    def _screen(self) -> Layer:
        return self._host.in_view[-1]

    def take(self, event: pygame.Event) -> bool:
        """Sees every event first. Returns whether it was a finger's, or SDL's copy of one as a mouse's."""
        if event.dict.get("touch"):
            return True
        if event.type not in _FINGERS:
            if event.type in _OTHER_DEVICES and self._screen.controls.by_touch:
                self._screen.controls.by_touch, self._previewed = False, None
                self._host.redraw()
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._cancel()
            return False
        if event.touch_id != _MOUSE_AS_FINGER:
            self._read(event)
            self._host.redraw()
        return True

    def update(self, seconds: float) -> None:
        self._cancel_if_covered()
        for finger in self._fingers.values():
            finger.seconds += seconds
            if finger.doing is _Doing.TAPPING and finger.seconds >= LONG_PRESS:
                finger.doing = _Doing.LOOKING
                self._point_at(finger.confirms or finger.target.at)
                self._host.redraw()

    def _read(self, event: pygame.Event) -> None:
        self._cancel_if_covered()
        if event.type != pygame.FINGERMOTION:
            self._host.catch_up()
        (w, h), ratio = self._host.native.size, self._host.units_per_point
        key, at = (event.touch_id, event.finger_id), (event.x * w * ratio, event.y * h * ratio)
        if event.type == pygame.FINGERDOWN:
            self._land(key, at)
        elif key in self._fingers and event.type == pygame.FINGERMOTION:
            self._move(self._fingers[key], at)
        elif key in self._fingers:
            self._lift(self._fingers.pop(key))

    # A finger comes down

    def _land(self, key: tuple[int, int], at: Point) -> None:
        if self._fingers and self._screen.pinches:
            self._join(key, at)
            return
        if self._fingers:  # a quick player's next tap begins before the last has ended
            if next(iter(self._fingers.values())).doing not in (_Doing.TAPPING, _Doing.LOOKING):
                return
            self._lift(self._fingers.popitem()[1])
            if not self._host.in_view:
                return
            self._host.catch_up()
        screen, controls = self._screen, self._screen.controls
        controls.by_touch, control = True, controls.at(at)
        if control and control.tap is Tap.AT_ONCE:
            self._click(at)
            return
        target = _Target(screen, control.id if control else None, at)
        previews = control.tap is Tap.PREVIEWS if control else screen.previews_taps
        self._fingers[key] = _Finger(target, at, previews, self._confirmed_by(target) if previews else None)
        if control and not previews:  # it lights up under the finger
            self._point_at(at)
            controls.tips_wait = True

    def _confirmed_by(self, tap: _Target) -> Point | None:
        """The second tap acts where the first one was, so that it does exactly what has been shown."""
        first, controls = self._previewed, tap.screen.controls
        if not (first and controls.pointing and (first.screen, first.control) == (tap.screen, tap.control)):
            return None
        same = self._is_there(first) if first.control else math.dist(first.at, tap.at) <= _SAME_SPOT
        return first.at if same else None

    def _join(self, key: tuple[int, int], at: Point) -> None:
        if len(self._fingers) == 1:
            self._fingers[key] = _Finger(_Target(self._screen, None, at), at, previews=False, confirms=None)
            for finger in self._fingers.values():
                finger.doing = _Doing.PANNING
            self._leave(self._screen)
            self._screen.pinch(at, (0, 0), 1)

    # It moves

    def _move(self, finger: _Finger, to: Point) -> None:
        if finger.doing in (_Doing.TAPPING, _Doing.LOOKING):
            if math.dist(finger.target.at, to) <= _SLOP:
                return
            self._begin_drag(finger, to)
        before, finger.at = finger.at, to
        dx, dy = to[0] - before[0], to[1] - before[1]
        if finger.doing is _Doing.DRAGGING:
            self._mouse(pygame.MOUSEMOTION, to, rel=self._in_points((dx, dy)), buttons=(1, 0, 0))
        elif finger.doing is _Doing.SCROLLING and finger.scroll:
            finger.scroll.move(-dy)
        elif other := next((each.at for each in self._fingers.values() if each is not finger), None):
            spread = max(math.dist(to, other), _SLOP) / max(math.dist(before, other), _SLOP)
            self._screen.pinch(((to[0] + other[0]) / 2, (to[1] + other[1]) / 2), (dx / 2, dy / 2), spread)
        else:
            self._screen.pinch(to, (dx, dy), 1)

    def _begin_drag(self, finger: _Finger, to: Point) -> None:
        screen, id_, start = finger.target
        control, finger.scroll = screen.controls.all.get(id_ or ""), screen.controls.scroll_at(start)
        sideways = abs(to[0] - start[0]) > abs(to[1] - start[1])
        picked_up = sideways or finger.confirms is not None or finger.doing is _Doing.LOOKING
        self._leave(screen)
        if finger.scroll and not (control and _follows_a_drag(control, picked_up)):
            finger.doing = _Doing.SCROLLING
        elif control and control.left_only:  # a piece on a map
            finger.doing = _Doing.PANNING
        else:
            finger.doing = _Doing.DRAGGING
            self._host.gestures.end()
            self._point_at(start)
            self._mouse(pygame.MOUSEBUTTONDOWN, start, button=pygame.BUTTON_LEFT)

    # It lifts

    def _lift(self, finger: _Finger) -> None:
        screen, id_, at = finger.target
        control = screen.controls.all.get(id_ or "")
        if finger.doing is _Doing.DRAGGING:
            self._end_drag(finger, control)
        elif finger.doing in (_Doing.SCROLLING, _Doing.PANNING) or not self._is_there(finger.target):
            self._leave(screen)
        elif finger.confirms:
            self._confirm(finger.confirms)
        elif finger.previews:
            self._preview(finger.target)
            if not (self._has_confirmed or (control and (control.refusal or not control.press))):
                self._host.toast(msg("Tap once to look, and again to do it."), _NOTICES)
        elif _only_explains(control) or (finger.doing is _Doing.LOOKING and screen.controls.tip_shown):
            self._preview(finger.target)
        else:
            self._click(at)
            if control and control.field and self._host.in_view and self._screen is screen:
                self._host.open_keyboard()

    def _end_drag(self, finger: _Finger, control: Control | None) -> None:
        if control and finger.previews and not finger.confirms and control.holds(finger.at):
            self._leave(self._screen)  # it was a tap that slipped, which must not skip the preview
            self._preview(finger.target)
        else:
            self._mouse(pygame.MOUSEBUTTONUP, finger.at, button=pygame.BUTTON_LEFT)
            self._leave(finger.target.screen)

    def _preview(self, target: _Target) -> None:
        self._point_at(target.at)
        self._previewed = target

    def _confirm(self, at: Point) -> None:
        self._has_confirmed = True
        self._host.drop_toasts(_NOTICES)
        self._host.gestures.end()  # it is deliberate, however soon after another click it comes
        self._click(at)

    def _is_there(self, target: _Target) -> bool:
        control = target.screen.controls.at(target.at)
        return target.control == (control.id if control else None)

    def _cancel_if_covered(self) -> None:
        if any(each.target.screen not in self._host.in_view[-1:] for each in self._fingers.values()):
            self._cancel()

    def _cancel(self) -> None:
        while self._fingers:
            self._leave(self._fingers.popitem()[1].target.screen)

    # The mouse

    def _leave(self, screen: Layer) -> None:
        """Unlike a mouse, a finger that has gone points at nothing."""
        self._previewed = None
        screen.controls.let_go()

    def _point_at(self, at: Point) -> None:
        self._leave(self._screen)  # so that it counts as a move, also to where the pointer is
        self._mouse(pygame.MOUSEMOTION, at, rel=(0, 0), buttons=(0, 0, 0))

    def _click(self, at: Point) -> None:
        self._point_at(at)
        self._mouse(pygame.MOUSEBUTTONDOWN, at, button=pygame.BUTTON_LEFT)
        self._mouse(pygame.MOUSEBUTTONUP, at, button=pygame.BUTTON_LEFT)
        for screen in self._host.in_view:
            self._leave(screen)

    def _mouse(self, kind: int, at: Point, **details: Any) -> None:
        if self._host.in_view:
            self._host.dispatch(pygame.Event(kind, pos=self._in_points(at), **details))

    def _in_points(self, units: Point) -> Point:
        return units[0] / self._host.units_per_point, units[1] / self._host.units_per_point


def _only_explains(control: Control | None) -> bool:
    return control is not None and not (control.press or control.point or control.refusal)


def _follows_a_drag(control: Control, picked_up: bool) -> bool:
    """In a list, a drag up or down scrolls, unless it is on the scrollbar or on something picked up."""
    return bool(control.point or control.drop) and (picked_up or control.scroll is None)
