"""Caches of rendered pictures, bounded by memory, since a picture at 4K is 14 times its smallest size."""

import functools
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

_FOUR_K = 3840 * 2160
generation = 0  # goes up whenever the cached layers are out of date
_clearers: list[Callable[[], None]] = []
_share = 1.0  # the fraction of each cache's limit that applies at this window size


def fit_caches(pixels: int) -> None:
    """The bounds are for a window of 4K. A smaller one has smaller pictures, and needs less room for them."""
    global _share
    _share = max(0.5, min(1, pixels / _FOUR_K))


def clear_caches() -> None:
    """Drop every picture, as after a change of language."""
    redraw_layers()
    for clear in _clearers:
        clear()


def redraw_layers() -> None:
    """Have the cached parts of screens laid out again."""
    global generation
    generation += 1


def cached_picture(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `lru_cache`, for functions that return a surface. Callers must not draw on the result."""

    def decorate(render: Callable[P, Surface]) -> Callable[P, Surface]:
        pictures: OrderedDict[Hashable, Surface] = OrderedDict()
        filled = 0

        @functools.wraps(render)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal filled
            key = (args, *kwargs.items())
            if key in pictures:
                pictures.move_to_end(key)
                return pictures[key]
            picture = pictures[key] = render(*args, **kwargs)
            filled += _weight(picture)
            while filled > _share * megabytes * 2**20 and len(pictures) > 1:
                filled -= _weight(pictures.popitem(last=False)[1])
            return picture

        def clear() -> None:
            nonlocal filled
            pictures.clear()
            filled = 0

        _clearers.append(clear)
        return cached

    return decorate


def _weight(picture: Surface) -> int:
    return 4 * picture.width * picture.height + 512  # even an empty one has a key and a header
