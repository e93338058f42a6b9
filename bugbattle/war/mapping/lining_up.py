"""Aligning things, and spacing them evenly."""

from typing import Literal

from bugbattle.war.mapping import stacking
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.mapping.shapes import corners_of
from bugbattle.war.mapping.symmetry import move_points
from bugbattle.war.model.maps import Map, Thing

Axis = Literal[0, 1]  # across, down


def align(map_: Map, parts: Selection, axis: Axis, share: float) -> Edit:
    """`share` is 0 for the near edges, 0.5 for the middles and 1 for the far edges."""
    spans = _spans(map_, parts, axis)
    low, high = min(low for low, _ in spans.values()), max(high for _, high in spans.values())
    line = low + share * (high - low)
    return _shifted(map_, parts, axis, {thing: line - a - share * (b - a) for thing, (a, b) in spans.items()})


def distribute(map_: Map, parts: Selection, axis: Axis) -> Edit:
    """Make the gaps equal. The outermost two stay where they are."""
    spans = dict(sorted(_spans(map_, parts, axis).items(), key=lambda each: sum(each[1])))
    ordered = list(spans.values())
    at = ordered[0][0]
    gap = (ordered[-1][1] - at - sum(high - low for low, high in ordered)) / max(len(ordered) - 1, 1)
    shifts = {}
    for thing, (low, high) in spans.items():
        shifts[thing], at = at - low, at + high - low + gap
    return _shifted(map_, parts, axis, shifts)


def _spans(map_: Map, parts: Selection, axis: Axis) -> dict[Thing, tuple[float, float]]:
    along = {map_[part]: [corner[axis] for corner in corners_of(map_[part])] for part in parts}
    return {thing: (min(values), max(values)) for thing, values in along.items()}


def _shifted(map_: Map, parts: Selection, axis: Axis, shifts: dict[Thing, float]) -> Edit:
    def shift(thing: Thing) -> Thing:
        by = round(shifts[thing])
        return move_points(thing, lambda point: (point[0] + by * (1 - axis), point[1] + by * axis))

    return stacking.move(map_, parts, shift)
