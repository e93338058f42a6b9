"""Takes each event of the mouse and the keyboard to the top screen, or to one of its controls."""

from collections.abc import Callable

import pygame

from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.gestures import Gestures
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.input.pad_buttons import pad_button
from bugbattle.client.shell.layer import Layer

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class Router:
    def __init__(self, gestures: Gestures, switch_full_screen: Callable[[], None]) -> None:
        self._gestures = gestures
        self._switch_full_screen = switch_full_screen
        self._keys_down: set[int] = set()

    def route(self, screen: Layer, event: pygame.Event, units_per_point: float) -> bool:
        """Returns whether the screen has to be drawn again."""
        if event.type in _MOUSE:
            return self._mouse(screen, _in_units(event, units_per_point))
        if event.type == pygame.KEYDOWN:
            self._key(screen, event)
        elif not screen.controls.edit(event):
            screen.handle(event)
        self._track_keys_and_pointer(screen, event)
        return True

    def _mouse(self, screen: Layer, event: pygame.Event) -> bool:
        controls = screen.controls
        if self._gestures.drops_mouse(event, controls):
            return False

        def shown() -> object:
            return controls.active, controls.asked_about, controls.by_keyboard, controls.refused

        before = shown()
        used = controls.mouse(event) or screen.handle(event)
        return used or event.type != pygame.MOUSEMOTION or before != shown()

    def _key(self, screen: Layer, event: pygame.Event) -> None:
        repeated = event.repeated if pad_button(event) else event.key in self._keys_down
        if self._gestures.drops_key(event, screen.controls, repeated):
            return
        if inputs.triggers(event, Input.FULL_SCREEN):
            if not repeated:
                self._switch_full_screen()
        elif (
            (inputs.triggers(event, Input.PASTE) and screen.takes_paste())
            or screen.controls.edit(event)
            or screen.handle(event)
        ):
            return
        elif not inputs.triggers(event, Input.BACK):
            screen.controls.key(event, repeated)
        elif not repeated:
            screen.back()

    def _track_keys_and_pointer(self, screen: Layer, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._keys_down.add(event.key)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys_down.clear()
        elif event.type == pygame.WINDOWLEAVE and not screen.controls.held:
            screen.controls.pointer = (-1, -1)


def _in_units(event: pygame.Event, ratio: float) -> pygame.Event:
    scaled = {
        key: (value[0] * ratio, value[1] * ratio)
        for key, value in event.dict.items()
        if key in ("pos", "rel")
    }
    return pygame.Event(event.type, event.dict | scaled)
