"""A gamepad for the driver."""

from collections import deque
from itertools import count
from unittest import mock

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input.controls import neighbor
from bugbattle.client.kit.input.pad_buttons import Pad
from bugbattle.client.kit.pads import gamepads
from tools.scenes.driver import Driver

_CODES = {button: code for code, button in gamepads.BUTTONS.items()}
_AXES = {button: axis for axis, button in gamepads.TRIGGERS.items()}
_WAYS = {Pad.LEFT: (-1, 0), Pad.RIGHT: (1, 0), Pad.UP: (0, -1), Pad.DOWN: (0, 1)}
_IDS = count()


def d_pad_ways(driver: Driver) -> dict[str, list[Pad]]:
    """The presses of the d-pad that lead to each control, as the screen is now."""
    stops = [control for control in driver.controls.values() if control.focusable]
    start = driver.screen.controls.focused or next(iter(stops), None)
    ways: dict[str, list[Pad]] = {start.id: []} if start else {}
    waiting = deque([start] if start else [])
    while waiting:
        here = waiting.popleft()
        for button, (dx, dy) in _WAYS.items():
            there = None if dx and here.adjust else neighbor(here, stops, dx, dy)
            if there and there.id not in ways:
                ways[there.id] = [*ways[here.id], button]
                waiting.append(there)
    return ways


def beyond_the_d_pad(driver: Driver) -> list[str]:
    """Controls that it cannot reach. A map's pieces may stand on each other, and are left to the stick."""
    ways = d_pad_ways(driver)
    stops = (each for each in driver.controls.values() if each.focusable and not each.left_only)
    return [each.id for each in stops if each.id not in ways]


class PadDriver:
    """Posts the events that SDL does for a pad. Making one plugs it in."""

    def __init__(self, driver: Driver) -> None:
        self._driver, self._id = driver, next(_IDS)
        with mock.patch("pygame._sdl2.controller.Controller") as device:
            device.return_value.as_joystick().get_instance_id.return_value = self._id
            driver.post(pygame.CONTROLLERDEVICEADDED, device_index=0)

    def unplug(self) -> None:
        self._driver.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=self._id)

    def hold(self, button: Pad, down: bool = True) -> None:
        if button in _AXES:
            self._axis(_AXES[button], down)
        else:
            kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
            pygame.event.post(pygame.Event(kind, instance_id=self._id, button=_CODES[button]))

    def press(self, *buttons: Pad) -> None:
        """Each press is deliberate."""
        for button in buttons:
            self._driver.window.gestures.end()
            self.hold(button)
            self.hold(button, False)
            self._driver.wait()

    def tilt(self, x: float, y: float, stick: tuple[int, int] = gamepads.LEFT_STICK) -> None:
        self._axis(stick[0], x)
        self._axis(stick[1], y)
        self._driver.wait()

    def go_to(self, id_: str) -> None:
        """Move the focus there by the shortest way."""
        self._driver.find(id_)
        for _ in range(60):
            if not (way := d_pad_ways(self._driver).get(id_)):
                break
            self.press(way[0])
        focused = self._driver.screen.controls.focused
        if not focused or focused.id != id_:
            raise LookupError(f"The pad never reaches {id_!r}")

    def choose(self, *ids: str) -> None:
        for id_ in ids:
            self.go_to(id_)
            self.press(Pad.A)

    def point_at(self, target: Point) -> None:
        """Steer the stick's pointer there."""
        pads = self._driver.window.pads
        for _ in range(200):
            way = pygame.Vector2(target) - (pads.pointer or (0, 0))
            if pads.pointer and way.length() < 3:
                self.tilt(0, 0)
                return
            self.tilt(*way.normalize())
            self._driver.window.step(min(0.1, way.length() / 1000) if pads.pointer else 0.001)
        raise LookupError(f"The pointer never reaches {target}")

    def _axis(self, axis: int, tilt: float) -> None:
        value = round(tilt * gamepads.FULL_TILT)
        pygame.event.post(
            pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=self._id, axis=axis, value=value)
        )
