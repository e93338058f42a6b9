"""The gamepads that are plugged in. SDL's events for them become presses, which repeat while held."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input.pad_buttons import LOOK, STICK, Pad

if TYPE_CHECKING:  # the module is imported on first use, so that it does not delay the first frame
    from pygame._sdl2.controller import Controller

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: Pad.A,
    pygame.CONTROLLER_BUTTON_B: Pad.B,
    pygame.CONTROLLER_BUTTON_X: Pad.X,
    pygame.CONTROLLER_BUTTON_Y: Pad.Y,
    pygame.CONTROLLER_BUTTON_BACK: Pad.VIEW,
    pygame.CONTROLLER_BUTTON_START: Pad.START,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Pad.LEFT_SHOULDER,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Pad.RIGHT_SHOULDER,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Pad.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Pad.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Pad.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Pad.DOWN,
}
TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: Pad.LEFT_TRIGGER,
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: Pad.RIGHT_TRIGGER,
}
LEFT_STICK = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY
RIGHT_STICK = pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY
FULL_TILT = 32767

# With those of plain joysticks, which cannot be blocked: SDL makes a pad's events from them.
EVENTS = range(pygame.JOYAXISMOTION, pygame.FINGERDOWN)

_NO_KEY = 0
_DEAD_ZONE = 0.22  # a worn stick rests this far from its center
_PRESSED, _RELEASED = 0.55, 0.4  # apart, so that a stick held at the threshold presses only once
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.11  # seconds
_NEVER_REPEATED = (Pad.A, Pad.B, Pad.Y, Pad.VIEW, Pad.START)


@dataclass(eq=False)
class Gamepad:
    device: "Controller"
    player: str | None = None  # the name of the person who sat down with it
    _axes: dict[int, float] = field(default_factory=dict)
    _held: dict[Pad, float] = field(default_factory=dict)  # with the seconds until each repeats

    def tilt(self, stick: tuple[int, int]) -> Point:
        """From 0 to 1 in length. It rises slowly at first, which makes fine aim possible."""
        x, y = (self._axes.get(axis, 0) for axis in stick)
        length = math.hypot(x, y)
        if length <= _DEAD_ZONE:
            return 0, 0
        strength = min(1, (length - _DEAD_ZONE) / (1 - _DEAD_ZONE)) ** 2
        return x / length * strength, y / length * strength

    @property
    def at_rest(self) -> bool:
        return not (self._held or any(self.tilt(LEFT_STICK) + self.tilt(RIGHT_STICK)))

    def holds(self, button: Pad) -> bool:
        return button in self._held

    def set_button(self, button: Pad, down: bool) -> Iterator[pygame.Event]:
        if down and button not in self._held:
            self._held[button] = math.inf if button in _NEVER_REPEATED else _FIRST_REPEAT
            yield self._event(pygame.KEYDOWN, button)
        elif not down and button in self._held:
            del self._held[button]
            yield self._event(pygame.KEYUP, button)

    def set_axis(self, axis: int, value: float) -> Iterator[pygame.Event]:
        self._axes[axis] = value
        if trigger := TRIGGERS.get(axis):
            yield from self.set_button(trigger, value > (_RELEASED if self.holds(trigger) else _PRESSED))
            return
        stick, buttons = (LEFT_STICK, STICK) if axis in LEFT_STICK else (RIGHT_STICK, LOOK)
        x, y = (self._axes.get(each, 0) for each in stick)
        pushes = dict(zip(buttons, (-x, x, -y, y), strict=True))
        # A stick presses one way at a time, or a slanted push would move the focus twice.
        for button in filter(self.holds, buttons):
            if pushes[button] > _RELEASED:
                return
            yield from self.set_button(button, False)
        strongest = max(buttons, key=pushes.__getitem__)
        yield from self.set_button(strongest, pushes[strongest] > _PRESSED)

    def repeats(self, seconds: float) -> Iterator[pygame.Event]:
        for button in list(self._held):
            self._held[button] -= seconds
            if self._held[button] <= 0:
                self._held[button] = _NEXT_REPEAT
                yield self._event(pygame.KEYDOWN, button, repeated=True)

    def release_all(self) -> Iterator[pygame.Event]:
        self._axes.clear()
        for button in list(self._held):
            yield from self.set_button(button, False)

    def _event(self, kind: int, button: Pad, *, repeated: bool = False) -> pygame.Event:
        return pygame.Event(kind, key=_NO_KEY, mod=0, pad=self, pad_button=button, repeated=repeated)


class Gamepads:
    def __init__(self) -> None:
        self._by_id: dict[int, Gamepad] = {}

    def __iter__(self) -> Iterator[Gamepad]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def of(self, player: str) -> Gamepad | None:
        return next((pad for pad in self if pad.player == player), None)

    def find(self, event: pygame.Event) -> Gamepad | None:
        return self._by_id.get(event.dict.get("instance_id", -1))

    def add(self, device_index: int) -> bool:
        """Returns whether it is a new pad. One that is unplugged again at once cannot be opened."""
        from pygame._sdl2.controller import Controller

        try:
            device = Controller(device_index)
            id_ = device.as_joystick().get_instance_id()
        except pygame.error:
            return False
        new = id_ not in self._by_id
        self._by_id.setdefault(id_, Gamepad(device))
        return new

    def remove(self, pad: Gamepad) -> None:
        self._by_id = {id_: each for id_, each in self._by_id.items() if each is not pad}
        pad.device.quit()


def start_listening() -> None:
    """SDL then reports each pad that is plugged in, now or later. If it cannot, the game has no pads."""
    from pygame._sdl2 import controller

    with contextlib.suppress(pygame.error):
        controller.init()


def count_plugged_in() -> int:
    """For a command that has no window yet."""
    from pygame._sdl2 import controller

    start_listening()
    return sum(map(controller.is_controller, range(controller.get_count()))) if controller.get_init() else 0
