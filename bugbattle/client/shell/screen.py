"""The base class of every screen and dialog."""

from collections.abc import Callable
from typing import TypeVarTuple

from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.window import Window

Ts = TypeVarTuple("Ts")


class Screen(Layer):
    def __init__(self, window: Window) -> None:
        super().__init__(window.sounds)
        self.window = window

    @property
    def on_top(self) -> bool:
        return self.window.top is self

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.window.remove(self)

    def close_and(self, then: Callable[[*Ts], object], *args: *Ts) -> None:
        self.close()
        then(*args)

    def redraw(self) -> None:
        self.window.redraw()
