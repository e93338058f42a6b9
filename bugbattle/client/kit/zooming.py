"""Pictures that follow a zoom without stalling it."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame
from pygame import Surface

_RENDERING_TIME = 0.001  # seconds a frame


class _Kept(NamedTuple):
    zoom: float
    picture: Surface


class Zooming:
    """While the zoom changes, pictures are stretched. Once it rests, a few a frame are rendered sharp."""

    def __init__(self) -> None:
        self.rough = False  # some picture of this frame was stretched, so another frame is wanted
        self._zoom, self._time_left = 0.0, 0.0
        self._shown: dict[Hashable, Surface] = {}  # sharp, at this zoom
        self._stretched: dict[Hashable, Surface] = {}
        self._recent: dict[Hashable, _Kept] = {}  # sharp, at the last zoom that had any
        self._smallest: dict[Hashable, _Kept] = {}  # of every picture, for one that comes back into view

    def begin(self, zoom: float) -> None:
        """Call it before each frame."""
        self.rough, self._time_left = False, _RENDERING_TIME
        if zoom != self._zoom:
            if self._shown:
                self._recent = {key: _Kept(self._zoom, picture) for key, picture in self._shown.items()}
            self._zoom, self._time_left, self._shown, self._stretched = zoom, 0, {}, {}

    def picture(self, key: Hashable, render: Callable[[], Surface]) -> Surface:
        if (sharp := self._shown.get(key)) is not None:
            return sharp
        kept = self._recent.get(key) or self._smallest.get(key)
        if kept and self._time_left <= 0:
            self.rough = True
            if key not in self._stretched:
                self._stretched[key] = pygame.transform.scale_by(kept.picture, self._zoom / kept.zoom)
            return self._stretched[key]
        began = time.perf_counter()
        sharp = self._shown[key] = render()
        self._time_left -= time.perf_counter() - began
        if key not in self._smallest or self._zoom < self._smallest[key].zoom:
            self._smallest[key] = _Kept(self._zoom, sharp)
        return sharp
