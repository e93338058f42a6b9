"""A cache of pictures that keeps zooming smooth."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame
from pygame import Surface

from bugbattle.client.kit.frame_budget import FrameBudget


class _Rendered(NamedTuple):
    zoom: float
    picture: Surface


class Zooming:
    """While the zoom changes, old pictures are stretched. Once it stops, they are rendered sharp again.

    Each frame renders one, and as many more as the window's budget has time for.
    """

    def __init__(self, budget: FrameBudget) -> None:
        self._budget = budget
        self.rough = False  # some picture of this frame was stretched, so another frame is wanted
        self._zoom = 0.0
        self.under_way = False  # the zoom has changed in this frame
        self._rendered_one = False  # in this frame
        self._sharp: dict[Hashable, Surface] = {}  # at this zoom
        self._stretched: dict[Hashable, Surface] = {}
        self._recent: dict[Hashable, _Rendered] = {}  # sharp, at the last zoom that had any
        self._smallest: dict[Hashable, _Rendered] = {}  # a fallback for pictures that come back into view

    def begin(self, zoom: float) -> None:
        """Call it before each frame."""
        self.rough = self._rendered_one = False
        self.under_way = zoom != self._zoom
        if self.under_way:
            if self._sharp:
                self._recent = {key: _Rendered(self._zoom, picture) for key, picture in self._sharp.items()}
            self._zoom, self._sharp, self._stretched = zoom, {}, {}

    def picture(self, key: Hashable, render: Callable[[], Surface]) -> Surface:
        if (sharp := self._sharp.get(key)) is not None:
            return sharp
        kept = self._recent.get(key) or self._smallest.get(key)
        if kept and (self.under_way or (self._rendered_one and self._budget.used_up)):
            self.rough = True
            if key not in self._stretched:
                self._stretched[key] = pygame.transform.scale_by(kept.picture, self._zoom / kept.zoom)
            return self._stretched[key]
        self._rendered_one = True
        with self._budget.spending():
            return self.sharp(key, render)

    def sharp(self, key: Hashable, render: Callable[[], Surface]) -> Surface:
        """For idle work, which can afford to wait for it."""
        if (sharp := self._sharp.get(key)) is not None:
            return sharp
        sharp = self._sharp[key] = render()
        if key not in self._smallest or self._zoom < self._smallest[key].zoom:
            self._smallest[key] = _Rendered(self._zoom, sharp)
        return sharp
