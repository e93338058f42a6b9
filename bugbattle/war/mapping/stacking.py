"""Which obstacle stands on which. A map stores only the height of each top, above the table.

An obstacle stands on the last one before it that lies under its middle. The edits here keep its thickness.
"""

import functools
from collections.abc import Callable, Sequence

import shapely
from msgspec.structs import replace

from bugbattle.war.geometry.outlines import area_of, tree_of
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.mapping.symmetry import twins
from bugbattle.war.model.maps import MAX_SIDE, Map, Obstacle, Part, Thing

GAP_THRESHOLD = 150  # millimeters; a hole at least this deep is drawn and named as a gap

Obstacles = tuple[Obstacle, ...]


@functools.lru_cache(maxsize=8)
def supports(map_: Map) -> list[int]:
    """For each obstacle, the level that it stands on."""
    return [_level(map_.obstacles, under) for under in _unders(map_.obstacles)]


def set_down(map_: Map, things: Sequence[Thing]) -> Edit:
    """Add things on top of what is there. Their heights are those that they would have on the bare table."""
    new = tuple(thing for thing in things if isinstance(thing, Obstacle))
    standing = iter(_stacked(map_.obstacles, new, _thicknesses(new)))
    return edits.add(map_, [next(standing) if isinstance(thing, Obstacle) else thing for thing in things])


def picked_up(map_: Map, parts: Selection) -> list[Thing]:
    """Copies of things, as they would be on the bare table. The parts must be in the map's order."""
    numbers, thicknesses = _numbers(parts), _thicknesses(map_.obstacles)
    lowered = iter(_stacked((), [map_.obstacles[n] for n in numbers], [thicknesses[n] for n in numbers]))
    return [next(lowered) if part.group == "obstacles" else map_[part] for part in parts]


def move(map_: Map, parts: Selection, shift: Callable[[Thing], Thing]) -> Edit:
    """Move things, and set them down where they arrive. What stood on them and is left behind comes down."""
    numbers, thicknesses = _numbers(parts), _thicknesses(map_.obstacles)
    old = [map_.obstacles[number] for number in numbers]
    new = [each for each in map(shift, old) if isinstance(each, Obstacle)]
    if new == old:
        return edits.change(map_, parts, shift)
    moving = set(numbers)
    for number in numbers:
        others = set(_numbers(twins(map_, Part("obstacles", number)))) - set(numbers)
        moving |= others
        if not thicknesses[number]:  # it overlaps its twin, which is level with it
            thicknesses[number] = max((thicknesses[other] for other in others), default=0)
    ignored = moving | _lying_over(map_.obstacles, numbers)
    still = [number for number in range(len(map_.obstacles)) if number not in ignored]
    ground = tuple(map_.obstacles[number] for number in still)
    standing: dict[Thing, Thing] = dict(
        zip(old, _stacked(ground, new, [thicknesses[number] for number in numbers]), strict=True)
    )
    edit = edits.change(map_, parts, lambda thing: standing.get(thing) or shift(thing))
    # The later obstacle is the ground, so one that arrives on a later one has to go after it.
    for number, under in zip(numbers, _unders((*ground, *new))[len(ground) :], strict=True):
        if thicknesses[number] > 0 and under and under[0] < len(still) and still[under[0]] > number:
            edit = edits.restack(*edit, upward=True)
            break
    return _settled(map_, edit)


def take_away(map_: Map, parts: Selection) -> Edit:
    """Remove things. What stood on them comes down."""
    return _settled(map_, edits.remove(map_, parts))


def _settled(before: Map, edit: Edit) -> Edit:
    """The obstacles that an edit left alone keep their thickness, on whatever is under them now."""
    kept = dict(zip(before.obstacles, _thicknesses(before.obstacles), strict=True))
    selected, now = set(_numbers(edit.selection)), edit.map.obstacles
    thicknesses = [0 if number in selected else kept.get(each, 0) for number, each in enumerate(now)]
    return Edit(replace(edit.map, obstacles=_stacked((), now, thicknesses)), edit.selection)


def _stacked(ground: Obstacles, things: Sequence[Obstacle], thicknesses: Sequence[int]) -> Obstacles:
    """Each thing in turn, on what is there. One with no thickness, such as a hole, keeps its height."""
    pile = list(ground)
    for thing, thickness, under in zip(
        things, thicknesses, _unders((*ground, *things))[len(ground) :], strict=True
    ):
        height = min(_level(pile, under) + thickness, MAX_SIDE) if thickness > 0 else thing.height
        pile.append(thing if height == thing.height else replace(thing, height=height))
    return tuple(pile[len(ground) :])


@functools.lru_cache(maxsize=8)
def _unders(obstacles: Obstacles) -> list[tuple[int, bool] | None]:
    """For each obstacle, the one that it stands on, and whether it lies wholly within that one."""
    tree, found = tree_of(obstacles), dict[int, int]()
    pairs = tree.query(shapely.point_on_surface(tree.geometries), "intersects")
    for over, under in sorted(zip(*pairs.tolist(), strict=True)):
        if under < over:
            found[over] = under
    return [
        (found[over], tree.geometries[found[over]].covers(area)) if over in found else None
        for over, area in enumerate(tree.geometries)
    ]


def _level(obstacles: Sequence[Obstacle], under: tuple[int, bool] | None) -> int:
    """What spans a gap, or reaches over a hole's rim, rests on the table."""
    if under is None:
        return 0
    height, within = obstacles[under[0]].height, under[1]
    return height if height >= 0 or (within and height > -GAP_THRESHOLD) else 0


def _thicknesses(obstacles: Obstacles) -> list[int]:
    return [
        each.height - _level(obstacles, under)
        for each, under in zip(obstacles, _unders(obstacles), strict=True)
    ]


def _lying_over(obstacles: Obstacles, numbers: list[int]) -> set[int]:
    """The later obstacles that lie on these. A nudge must not lift the bottom of a stack onto its top."""
    over, tree = set[int](), tree_of(obstacles)
    for number in numbers:
        area = area_of(obstacles[number])
        for other in tree.query(area, "intersects").tolist():
            its = area_of(obstacles[other])
            if other > number and (
                area.covers(its.point_on_surface()) or its.covers(area.point_on_surface())
            ):
                over.add(other)
    return over


def _numbers(parts: Sequence[Part]) -> list[int]:
    return sorted(part.number for part in parts if part.group == "obstacles")
