"""The things that the author has locked or hidden. That is not saved, and changes nothing in a battle."""

import functools

from msgspec.structs import replace

from bugbattle.war.mapping.symmetry import twins
from bugbattle.war.model.maps import Group, Map, Part, Point, points_of

_Key = tuple[Group, tuple[Point, ...]]  # numbers change with edits, but such a thing cannot move


class Marked:
    """A set of things. A thing's twins are in it together with it, since an edit changes them together."""

    def __init__(self) -> None:
        self.keys = frozenset[_Key]()

    def has(self, map_: Map, part: Part) -> bool:
        return bool(self.keys) and _key(map_, part) in self.keys

    def toggle(self, map_: Map, part: Part) -> None:
        family = {_key(map_, each) for each in (part, *twins(map_, part))}
        self.keys = self.keys - family if self.has(map_, part) else self.keys | family

    def removed_from(self, map_: Map) -> Map:
        """The map without the obstacles of this set."""
        return _without(map_, self.keys) if self.keys else map_


def _key(map_: Map, part: Part) -> _Key:
    return part.group, points_of(map_[part])


@functools.lru_cache(maxsize=4)
def _without(map_: Map, keys: frozenset[_Key]) -> Map:
    return replace(
        map_, obstacles=tuple(each for each in map_.obstacles if ("obstacles", each.outline) not in keys)
    )
