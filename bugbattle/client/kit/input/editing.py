"""Editing one line of text: the caret, the selection, input methods and the clipboard."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import SHIFT, Input
from bugbattle.client.kit.input.pad_buttons import pad_button
from bugbattle.client.kit.text import printable
from bugbattle.client.kit.text.direction import runs_leftward
from bugbattle.engine.letters import boundaries, cut

# These go on to the screen even while a field has the focus.
_LEAVING = (Input.NEXT, Input.PREVIOUS, Input.SUBMIT, Input.BACK, Input.UP, Input.DOWN)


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
        if pad_button(event):  # a pad types on the on-screen keyboard, and only moves past a field
            return False
        if event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == pygame.TEXTINPUT:
            self.composing = ""
            self._replace(field, event.text)
        elif event.type == pygame.KEYDOWN:
            return bool(self.composing) or self._key(event, field)
        return event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT)

    def _key(self, event: pygame.Event, field: Field) -> bool:
        end = len(field.value)
        here = min(self.position, end)
        stops = boundaries(field.value)
        before = max((stop for stop in stops if stop < here), default=0)
        after = min((stop for stop in stops if stop > here), default=end)
        left, right = (after, before) if runs_leftward(field.value) else (before, after)
        moves = {Input.LEFT: left, Input.RIGHT: right, Input.FIRST: 0, Input.LAST: end}
        deletions = {Input.DELETE_BEFORE: before, Input.DELETE_AFTER: after}
        if (position := inputs.pick(event, moves)) is not None:
            self.move(position, select=bool(event.mod & SHIFT))
        elif (position := inputs.pick(event, deletions)) is not None:
            if here == min(self.anchor, end):
                self.anchor = position
            self._replace(field, "")
        elif not event.mod & pygame.KMOD_ALT:  # Windows sends AltGr as Ctrl+Alt
            self._shortcut(event, field)
        # Letters arrive as TEXTINPUT; here they only have to be kept from working as hotkeys.
        return not inputs.triggers(event, *_LEAVING)

    def _shortcut(self, event: pygame.Event, field: Field) -> None:
        start, end = self.selection(field.value)
        with contextlib.suppress(pygame.error, UnicodeError):  # no clipboard, or no text on it
            if inputs.triggers(event, Input.SELECT_ALL):
                self.select_all(field.value)
            elif inputs.triggers(event, Input.PASTE):
                self._replace(field, pygame.scrap.get_text().strip())
            elif inputs.triggers(event, Input.COPY, Input.CUT) and start < end:
                pygame.scrap.put_text(field.value[start:end])
                if inputs.triggers(event, Input.CUT):
                    self._replace(field, "")

    def _replace(self, field: Field, typed: str) -> None:
        start, end = self.selection(field.value)
        room = max(0, field.limit - len(field.value) + end - start)
        typed = cut(printable(typed), room)
        value = field.value[:start] + typed + field.value[end:]
        # What was typed may have become one letter with what follows it.
        self.move(next(stop for stop in boundaries(value) if stop >= start + len(typed)))
        field.change(value)
