"""Takes the gamepads' presses to the screens: as keys that move the focus, or as a pointer that clicks."""

from collections.abc import Sequence
from typing import Any, Protocol

import pygame

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import DIRECTIONS, Input
from bugbattle.client.kit.input.pad_buttons import LOOK, STICK, Pad, pad_button
from bugbattle.client.kit.pads import gamepads
from bugbattle.client.kit.pads.gamepads import LEFT_STICK, RIGHT_STICK, Gamepad, Gamepads
from bugbattle.client.kit.pads.prompts import BACK, BAR, Prompt, draw_bar
from bugbattle.client.kit.theme import INK, SUN, WHITE
from bugbattle.client.shell.layer import Layer
from bugbattle.engine.messages import Text, msg

_POINTER_SPEED, _LOOK_SPEED = 760, 900  # units a second, at full tilt
# The bar changes the scale of all else, so it stays for people who share a screen with a mouse and pads.
_PUT_DOWN_AFTER = 15.0  # seconds
_NOTICES = frozenset({"gamepad"})


class Host(Protocol):
    """What the pads need of the window."""

    @property
    def in_view(self) -> Sequence[Layer]: ...
    @property
    def room(self) -> Box: ...
    @property
    def units_per_point(self) -> float: ...
    def dispatch(self, event: pygame.Event) -> None: ...
    def catch_up(self) -> None: ...
    def open_keyboard(self) -> None: ...
    def toast(self, text: Text, topics: frozenset[str]) -> None: ...
    def redraw(self) -> None: ...


class PadInput:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.all = Gamepads()
        self.in_use = False  # whether the prompts are shown
        self.current: Gamepad | None = None  # the latest whose press no screen kept from the controls
        self.pointer: Point | None = None  # while the stick's pointer is shown
        self._wants_pointer = False  # also on screens that have none of their own
        self._clicking: Gamepad | None = None  # the one that holds the pointer's button down
        self._unused_for = 0.0  # seconds

    @property
    def busy(self) -> bool:
        return not all(pad.at_rest for pad in self.all)

    @property
    def bar_height(self) -> float:
        return BAR if self.in_use else 0

    @property
    def _stick_points(self) -> bool:
        return self._wants_pointer or self._host.in_view[-1].stick_points

    # Events

    def take(self, event: pygame.Event) -> bool:
        """Sees every event first. Returns whether it was one of SDL's for a pad."""
        if event.type not in gamepads.EVENTS:
            self._notice_other_devices(event)
            return False
        if event.type == pygame.CONTROLLERDEVICEADDED and self.all.add(event.device_index):
            self._host.toast(msg("A gamepad is plugged in."), _NOTICES)
        elif pad := self.all.find(event):
            self._read(pad, event)
        return True

    def _read(self, pad: Gamepad, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._unplug(pad)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            for press in pad.set_axis(event.axis, event.value / gamepads.FULL_TILT):
                self._route(press)
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            button, down = gamepads.BUTTONS.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN
            for press in pad.set_button(button, down) if button else ():
                self._route(press)

    def _unplug(self, pad: Gamepad) -> None:
        self.all.remove(pad)
        if pad is self._clicking:
            self._host.in_view[-1].controls.held = None  # so that the release presses nothing
        for release in pad.release_all():
            self._route(release)
        self._host.toast(msg("A gamepad was unplugged."), _NOTICES)
        for screen in self._host.in_view:
            screen.pad_unplugged(pad)
        if pad is self.current:
            self.current = None
        if not self.all:
            self.in_use, self.pointer = False, None

    def _notice_other_devices(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and self.pointer:
            self.pointer = None
            self._host.redraw()
        elif event.type == pygame.WINDOWFOCUSLOST:  # SDL reports no release to a window in the background
            for release in [each for pad in self.all for each in pad.release_all()]:
                self._route(release)
        elif event.type in (pygame.MOUSEMOTION, pygame.KEYUP) and self._unused_for > _PUT_DOWN_AFTER:
            self._put_down()

    def _put_down(self) -> None:
        if self.in_use:
            self.in_use, self.current, self.pointer = False, None, None
            self._host.redraw()

    def _route(self, event: pygame.Event) -> None:
        if not self._host.in_view:
            return
        if event.type == pygame.KEYUP:
            if event.pad is self._clicking and inputs.triggers(event, Input.CONFIRM):
                self._click(None)
            else:
                self._host.dispatch(event)
            return
        self._unused_for = 0
        self._host.catch_up()
        if not any(screen.takes_pad(event) for screen in self._host.in_view):
            self.current = event.pad
            self._press(self._host.in_view[-1], event)
        self.in_use = True
        self._host.redraw()

    def _press(self, screen: Layer, event: pygame.Event) -> None:
        controls, button = screen.controls, pad_button(event)
        if inputs.triggers(event, Input.POINTER):
            self._wants_pointer = not (self._wants_pointer or screen.stick_points)
            self._point_at(self._start_of_pointer(screen) if self._stick_points else None)
        elif (button in STICK and self._stick_points) or (button in LOOK and screen.stick_points):
            return  # such a stick is read as a tilt, in each frame
        elif not inputs.triggers(event, Input.CONFIRM):
            if inputs.triggers(event, Input.NEXT, Input.PREVIOUS, *DIRECTIONS):
                self.pointer = None
            self._host.dispatch(event)
        elif (active := controls.hovered if self.pointer else controls.focused) and active.field:
            controls.focus(active.id)
            self._host.open_keyboard()
        elif self.pointer:
            self._click(event.pad)
        else:
            self._host.dispatch(event)
        if not self.pointer and self._host.in_view:
            self._host.in_view[-1].controls.by_keyboard = True

    # Time, and the pointer

    def update(self, seconds: float) -> None:
        self._unused_for += seconds
        for pad in self.all:
            for press in pad.repeats(seconds):
                self._route(press)
        if not (self.current and self._host.in_view):
            return
        if not self._stick_points:
            if self.pointer:
                self._point_at(None)
        elif seconds and any(tilt := self.current.tilt(LEFT_STICK)):
            x, y = self.pointer or self._start_of_pointer(self._host.in_view[-1])
            stride = _POINTER_SPEED * seconds
            moved = Box(x + tilt[0] * stride, y + tilt[1] * stride, 1, 1).kept_in(self._host.room)
            self._unused_for = 0
            self._point_at((moved.x, moved.y))

    def look(self, seconds: float) -> Point | None:
        """How far the right stick drags a map in this time."""
        x, y = self.current.tilt(RIGHT_STICK) if self.current else (0, 0)
        return (-x * _LOOK_SPEED * seconds, -y * _LOOK_SPEED * seconds) if x or y else None

    def _start_of_pointer(self, screen: Layer) -> Point:
        active = screen.controls.active
        return self.pointer or screen.pointer_home or (active.box if active else self._host.room).center

    def _point_at(self, point: Point | None) -> None:
        before, self.pointer = self.pointer or point, point
        if before and point:
            moved = self._in_points((point[0] - before[0], point[1] - before[1]))
            self._mouse(pygame.MOUSEMOTION, point, rel=moved, buttons=(bool(self._clicking), False, False))
        else:
            self._host.in_view[-1].controls.by_keyboard = True
        self._host.redraw()

    def _click(self, pad: Gamepad | None) -> None:
        """None releases the button."""
        self._clicking = pad
        at = self.pointer or self._host.in_view[-1].controls.pointer
        self._mouse(pygame.MOUSEBUTTONDOWN if pad else pygame.MOUSEBUTTONUP, at, button=pygame.BUTTON_LEFT)

    def _mouse(self, kind: int, at: Point, **details: Any) -> None:
        self._host.dispatch(pygame.Event(kind, pos=self._in_points(at), **details))

    def _in_points(self, units: Point) -> Point:
        return units[0] / self._host.units_per_point, units[1] / self._host.units_per_point

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is the whole window."""
        if self.pointer:
            for size, color, line in ((34, INK, 8), (31, WHITE, 4.5)):
                canvas.disc(self.pointer, size, None, color, line)
            canvas.disc(self.pointer, 9, SUN, INK, 2)
        screen = self._host.in_view[-1]
        draw_bar(canvas, canvas.box.cut_bottom(BAR)[0], screen.pad_prompts(self._usual_prompts(screen)))

    def _usual_prompts(self, screen: Layer) -> list[Prompt]:
        controls, active = screen.controls, screen.controls.active
        prompts = [Prompt.of(msg("Type") if active and active.field else msg("Choose"), Input.CONFIRM), BACK]
        if active and active.adjust and not self.pointer:
            prompts.append(Prompt.of(msg("Change"), Input.LEFT))
            prompts.append(Prompt.of(msg("Move on"), Input.PREVIOUS, Input.NEXT))
        hotkeys = (
            Prompt.of(each.label, each.hotkey)
            for each in controls.all.values()
            if each.hotkey and each.label and not each.refusal
        )
        prompts += {prompt.buttons: prompt for prompt in hotkeys if prompt.buttons}.values()
        if screen.stick_points:
            prompts += [
                Prompt(msg("Look around"), LOOK[:1]),
                Prompt.of(msg("Zoom"), Input.ZOOM_OUT, Input.ZOOM_IN),
            ]
        elif any(scroll.height > scroll.box.h + 1 for scroll in controls.scrolls.values()):
            prompts.append(Prompt.of(msg("Scroll"), Input.PAGE_DOWN))
        if self._stick_points:
            prompts.append(Prompt(msg("Point"), (Pad.STICK_UP,)))
        if not screen.stick_points:
            switch = msg("Put the pointer away") if self._wants_pointer else msg("Pointer")
            prompts.append(Prompt.of(switch, Input.POINTER))
        return prompts
