"""Parts of a screen that are laid out once, and put down again until what they show changes."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bugbattle.client.kit import cache
from bugbattle.client.kit.canvas import Canvas, Writing
from bugbattle.client.kit.dirty_rects import Blit

P = ParamSpec("P")

_KEPT = 256  # by all `recorded` functions together; the on-screen keyboard needs 150 in one frame


class Recording:
    def __init__(self) -> None:
        self._shows: object = None
        self.blits: list[Blit] = []
        self._writings: list[Writing] = []

    def draw(self, canvas: Canvas, shows: object, paint: Callable[[Canvas], object]) -> None:
        """`paint` must depend on nothing but `shows`, and cannot draw on the canvas's `surface`."""
        shows = shows, canvas.scale, canvas.visible, canvas.floating
        if not self.holds(shows):
            paint(self.start(canvas, shows))
        canvas.blit_all(self.blits)
        canvas.writings += self._writings

    def holds(self, shows: object) -> bool:
        return self._shows == (shows, cache.generation)

    def start(self, like: Canvas, shows: object) -> Canvas:
        """A canvas to record on, for a recording that is made in several steps."""
        self._shows, self.blits = (shows, cache.generation), []
        canvas = like.recorder(self.blits)
        self._writings = canvas.writings
        return canvas


def recorded(paint: Callable[Concatenate[Canvas, P], None]) -> Callable[Concatenate[Canvas, P], None]:
    """Keeps a `Recording` for each of the latest arguments. `paint` must depend on nothing else."""

    @functools.wraps(paint)
    def draw(canvas: Canvas, /, *args: P.args, **kwargs: P.kwargs) -> None:
        _recording_for(paint, args, *kwargs.items()).draw(canvas, None, lambda on: paint(on, *args, **kwargs))

    return draw


def forget_recordings() -> None:
    """They hold on to their pictures, also to those that the picture caches have dropped."""
    _recording_for.cache_clear()


@functools.lru_cache(_KEPT)
def _recording_for(*_: object) -> Recording:
    return Recording()
