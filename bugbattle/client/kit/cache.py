"""Caches of rendered pictures, bounded by memory, since a picture at 4K is 14 times its smallest size."""

import functools
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_FOUR_K, _FULL_HD = 3840 * 2160, 1920 * 1080
_WINDOWFULS = 8  # of pixels, in all caches together
generation = 0  # goes up whenever the cached layers are out of date


class _Entry:
    def __init__(self, cache: "_Cache", key: Hashable, picture: Surface) -> None:
        self.cache, self.key, self.picture = cache, key, picture
        self.weight = 4 * picture.width * picture.height + 512  # even an empty one has a key and a header

    def drop(self) -> None:
        del self.cache.entries[self.key]
        self.cache.remove(self)
        _everything.remove(self)


class _Queue:
    """Pictures in the order of their last use."""

    def __init__(self) -> None:
        self.order: OrderedDict[_Entry, None] = OrderedDict()
        self.filled = 0

    def add(self, entry: _Entry) -> None:
        self.order[entry] = None
        self.filled += entry.weight

    def remove(self, entry: _Entry) -> None:
        del self.order[entry]
        self.filled -= entry.weight

    def trim(self, room: float) -> None:
        """The latest stays, however large."""
        while self.filled > room and len(self.order) > 1:
            next(iter(self.order)).drop()


class _Cache(_Queue):
    def __init__(self) -> None:
        super().__init__()
        self.entries: dict[Hashable, _Entry] = {}


_everything = _Queue()  # so that one game's pictures make way for the next one's
_pixels = _FOUR_K


def fit_caches(pixels: int) -> None:
    """The bounds are for a window of 4K. A smaller one has smaller pictures, and needs less room for them."""
    global _pixels
    _pixels = pixels


def clear_caches() -> None:
    """Drop every picture, as after a change of language."""
    redraw_layers()
    for entry in list(_everything.order):
        entry.drop()


def redraw_layers() -> None:
    """Have the cached parts of screens laid out again."""
    global generation
    generation += 1


def cached_picture(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `lru_cache`, for functions that return a surface. Callers must not draw on the result."""

    def decorate(render: Callable[P, Surface]) -> Callable[P, Surface]:
        cache = _Cache()

        @functools.wraps(render)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (args, *kwargs.items())
            if entry := cache.entries.get(key):
                cache.order.move_to_end(entry)
                _everything.order.move_to_end(entry)
                return entry.picture
            entry = cache.entries[key] = _Entry(cache, key, render(*args, **kwargs))
            cache.add(entry)
            _everything.add(entry)
            cache.trim(megabytes * 2**20 * max(0.5, min(1, _pixels / _FOUR_K)))
            _everything.trim(_WINDOWFULS * 4 * max(_pixels, _FULL_HD))
            return entry.picture

        return cached

    return decorate
