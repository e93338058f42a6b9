"""Undo and redo, for every editor."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import msg

T = TypeVar("T")


class History(Generic[T]):
    """A list of whole values. That is cheap, since they are immutable and share parts."""

    def __init__(self, first: T) -> None:
        self._steps, self._index = [first], 0
        self._merge_key: Hashable = None

    @property
    def now(self) -> T:
        return self._steps[self._index]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index < len(self._steps) - 1

    def add(self, value: T, merge_key: Hashable = None) -> None:
        """Consecutive changes with the same `merge_key`, such as nudges or a name's letters, share a step."""
        if merge_key is None or merge_key != self._merge_key:
            self._index += 1
        self._steps[self._index :], self._merge_key = [value], merge_key

    def amend(self, value: T) -> None:
        """Change what is no step of its own, such as the selection. The next change begins a new step."""
        self._steps[self._index], self._merge_key = value, None

    def undo(self) -> None:
        self._index, self._merge_key = self._index - self.can_undo, None

    def redo(self) -> None:
        self._index, self._merge_key = self._index + self.can_redo, None


def draw_undo_and_redo(
    ui: Ui, history: History[Any], boxes: tuple[Box, Box], undo: Callable[[], None], redo: Callable[[], None]
) -> None:
    refusal = None if history.can_undo else msg("There is nothing to undo.")
    ui.icon_button(msg("Undo"), "undo", boxes[0], undo, refusal=refusal, hotkey=Input.UNDO, repeats=True)
    refusal = None if history.can_redo else msg("There is nothing to redo.")
    ui.icon_button(msg("Redo"), "redo", boxes[1], redo, refusal=refusal, hotkey=Input.REDO, repeats=True)
