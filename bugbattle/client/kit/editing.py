"""Editing one line of text: the caret, the selection, input methods and the clipboard."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from bugbattle.client.kit.text import printable

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


@dataclass(frozen=True)
class Field:
    """What a text field holds in this frame, and where its changes go."""

    value: str
    change: Callable[[str], object]
    limit: int


@dataclass
class Caret:
    position: int = 0
    anchor: int = 0  # the other end of the selection
    composing: str = ""  # what an input method has not finished yet

    def selection(self, value: str) -> tuple[int, int]:
        start, end = sorted((min(self.position, len(value)), min(self.anchor, len(value))))
        return start, end

    def move(self, position: int, select: bool = False) -> None:
        self.position = position
        if not select:
            self.anchor = position

    def select_all(self, value: str) -> None:
        self.anchor, self.position = 0, len(value)

    def handle(self, event: pygame.Event, field: Field) -> bool:
        """Apply an event to the field. Returns whether it was used up."""
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._replace(field, event.text)
        elif event.type == pygame.KEYDOWN:
            return bool(self.composing) or self._key(event.key, event.mod, field)
        return event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT)

    def _key(self, key: int, mod: int, field: Field) -> bool:
        end = len(field.value)
        here = min(self.position, end)
        before, after = max(here - 1, 0), min(here + 1, end)
        moves = {pygame.K_LEFT: before, pygame.K_RIGHT: after, pygame.K_HOME: 0, pygame.K_END: end}
        if key in moves:
            self.move(moves[key], select=bool(mod & pygame.KMOD_SHIFT))
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if here == min(self.anchor, end):
                self.anchor = before if key == pygame.K_BACKSPACE else after
            self._replace(field, "")
        elif mod & _COMMAND and not mod & pygame.KMOD_ALT:  # Windows sends AltGr as Ctrl+Alt
            self._shortcut(key, field)
        # Letters arrive as TEXTINPUT; here they only have to be kept from working as hotkeys.
        return key not in _LEAVING_KEYS

    def _shortcut(self, key: int, field: Field) -> None:
        start, end = self.selection(field.value)
        with contextlib.suppress(pygame.error, UnicodeError):  # no clipboard, or no text on it
            if key == pygame.K_a:
                self.select_all(field.value)
            elif key == pygame.K_v:
                self._replace(field, pygame.scrap.get_text().strip())
            elif key in (pygame.K_c, pygame.K_x) and start < end:
                pygame.scrap.put_text(field.value[start:end])
                if key == pygame.K_x:
                    self._replace(field, "")

    def _replace(self, field: Field, typed: str) -> None:
        start, end = self.selection(field.value)
        room = max(0, field.limit - len(field.value) + end - start)
        typed = printable(typed)[:room]
        self.move(start + len(typed))
        field.change(field.value[:start] + typed + field.value[end:])


_LEAVING_KEYS = (
    pygame.K_TAB,
    pygame.K_RETURN,
    pygame.K_KP_ENTER,
    pygame.K_ESCAPE,
    pygame.K_UP,
    pygame.K_DOWN,
)
