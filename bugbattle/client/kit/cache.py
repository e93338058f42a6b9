"""Caches of rendered pictures, bounded by memory, since a picture at 4K is 14 times its smallest size."""

import functools
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")


def cached_picture(megabytes: float) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `lru_cache`, for functions that return a surface. Callers must not draw on the result."""

    def decorate(render: Callable[P, Surface]) -> Callable[P, Surface]:
        pictures: OrderedDict[Hashable, Surface] = OrderedDict()
        room = megabytes * 2**20

        @functools.wraps(render)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal room
            key = (args, *kwargs.items())
            if key in pictures:
                pictures.move_to_end(key)
                return pictures[key]
            picture = pictures[key] = render(*args, **kwargs)
            room -= _weight(picture)
            while room < 0 and len(pictures) > 1:
                room += _weight(pictures.popitem(last=False)[1])
            return picture

        return cached

    return decorate


def _weight(picture: Surface) -> int:
    return 4 * picture.width * picture.height + 512  # even an empty one has a key and a header
