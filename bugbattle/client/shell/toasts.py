"""Notices that show over any screen for a few seconds."""

from dataclasses import dataclass

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.theme import CREAM, INK
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text

_WIDTHS = (720, 360, 210)  # of the text; a narrower one is for a screen with little room


@dataclass
class _Toast:
    text: Text
    seconds: float
    topics: frozenset[str]
    shift: Point = (0, 0)  # from its usual place; kept, so that the toast does not jump to and fro
    width: float = 0  # kept likewise


class Toasts:
    def __init__(self) -> None:
        self._toasts: list[_Toast] = []

    def add(self, text: Text, topics: frozenset[str]) -> None:
        others = [toast for toast in self._toasts if toast.text != text and not toast.topics & topics]
        self._toasts = [*others[-2:], _Toast(text, 2.5 + len(str(text)) / 18, topics)]

    def drop(self, topics: frozenset[str]) -> None:
        self._toasts = [toast for toast in self._toasts if not toast.topics & topics]

    def age(self, seconds: float) -> bool:
        """Returns whether any has gone."""
        for toast in self._toasts:
            toast.seconds -= seconds
        before, self._toasts = self._toasts, [toast for toast in self._toasts if toast.seconds > 0]
        return len(self._toasts) < len(before)

    def draw(self, ui: Ui) -> None:
        room, ui.floating = ui.box.inset(20), True
        for toast in self._toasts:
            full = ui.measure(toast.text, 20) + 4
            widths = dict.fromkeys(min(full, most) for most in _WIDTHS)
            shapes = [room.place(w + 44, ui.height(toast.text, w, 20) + 24, down=0) for w in widths]
            room = room.cut_top(shapes[0].h, gap=8)[1]
            kept = [shape.moved(*toast.shift) for shape in shapes if shape.w == toast.width]
            box = ui.make_room(
                *kept, *shapes, *(room.place(shapes[-1].w, shapes[-1].h, side, 0.15) for side in (1, 0))
            )
            usual = next(shape for shape in shapes if shape.w == box.w)
            toast.shift, toast.width = (box.x - usual.x, box.y - usual.y), box.w
            ui.shadow(box)
            ui.rounded(box, INK, 20, CREAM)
            ui.paragraph(toast.text, box.inset(22, 11), 20, CREAM, align="center", down=0.5)
