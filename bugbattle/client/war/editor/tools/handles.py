"""The handles on a selection, and what dragging each of them does."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bugbattle.client.war.editor.edit_commands import ANGLE_STEP, EditCommands
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import Frame, turned, whole
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.mapping.shapes import frame_around
from bugbattle.war.mapping.symmetry import Transform, move_points
from bugbattle.war.model.maps import MAX_SIDE, MIN_RADIUS, Obstacle, Thing, Zone

Drag = Callable[[Vertex], Edit]  # from where the pointer is to the map as it would then be

MIN_THICKNESS = 4  # millimeters
_TURN_HANDLE_DISTANCE = 30  # units from the frame
_MIN_SIDE_FOR_HANDLE = 44  # units; a shorter side has no handle in its middle


class Handle(NamedTuple):
    kind: Literal["size", "turn", "corner", "midpoint"]
    at: Vertex
    drag: Drag
    corner: int = 0


def handles_of(commands: EditCommands, edit: Edit) -> list[Handle]:
    things = [edit.map[part] for part in edit.selection]
    if len(things) == 1 and isinstance(zone := things[0], Zone):
        return [
            Handle(
                "size",
                (zone.x + way * zone.radius, zone.y),
                lambda to: commands.altered(lambda _: reaching(zone, to)),
            )
            for way in (-1, 1)
        ]
    if not any(isinstance(thing, Obstacle) for thing in things):
        return []
    if commands.reshaping and isinstance(things[0], Obstacle):
        return _corner_handles(commands, things[0])
    frame, zoom = frame_around(things), commands.camera.zoom
    wide, deep = (side * zoom > _MIN_SIDE_FOR_HANDLE for side in frame.size)
    # A thin obstacle gets handles only at its ends. More would cover it, and it could not be dragged.
    positions = [(x, y) for x in (-1, 1) for y in (-1, 1)] if wide == deep else []
    positions += [(-1, 0), (1, 0)] * wide + [(0, -1), (0, 1)] * deep
    stretch = math.hypot(*commands.camera.relief.projection.to_plane(*turned((0, 1), frame.angle)))
    knob = frame.at(0, -1 - 2 * _TURN_HANDLE_DISTANCE / (zoom * stretch) / max(frame.size[1], 1))
    return [
        Handle("turn", knob, partial(_turn, commands, frame, knob)),
        *(
            Handle("size", frame.at(*position), partial(_stretch, commands, frame, position))
            for position in positions
        ),
    ]


def move_drag(commands: EditCommands, grabbed: Vertex) -> Drag:
    """Move the selection. The center of its first thing is what snaps, wherever it was grabbed."""
    x, y = frame_around(commands.selected[:1]).center

    def drag(point: Vertex) -> Edit:
        to_x, to_y = commands.snap((x + point[0] - grabbed[0], y + point[1] - grabbed[1]))
        return commands.shifted(to_x - x, to_y - y)

    return drag


def stretched(thing: Thing, old: Frame, new: Frame) -> Thing:
    return move_points(thing, lambda point: new.at(*old.locate(point)))


def reaching(zone: Zone, rim: Vertex) -> Zone:
    return replace(zone, radius=max(MIN_RADIUS, min(round(math.dist((zone.x, zone.y), rim)), MAX_SIDE)))


def remove_corner(commands: EditCommands, corner: int) -> None:
    (obstacle,) = commands.selected
    assert isinstance(obstacle, Obstacle)
    if len(obstacle.outline) > 3:
        commands.set_all(Obstacle, outline=obstacle.outline[:corner] + obstacle.outline[corner + 1 :])
    else:
        commands.refuse(msg("An outline needs at least three corners."))


def _stretch(commands: EditCommands, frame: Frame, position: tuple[int, int], point: Vertex) -> Edit:
    """The opposite side stays where it is."""
    scales = [
        max((way * at + 1) / 2, MIN_THICKNESS / max(side, 1)) if way else 1
        for way, at, side in zip(position, frame.locate(commands.snap(point)), frame.size, strict=True)
    ]
    if commands.shift_held:
        scales = [max(scale for scale, way in zip(scales, position, strict=True) if way)] * 2
    center = frame.at(position[0] * (scales[0] - 1), position[1] * (scales[1] - 1))
    new = Frame(center, (frame.size[0] * scales[0], frame.size[1] * scales[1]), frame.angle)
    return commands.altered(partial(stretched, old=frame, new=new))


def _turn(commands: EditCommands, frame: Frame, knob: Vertex, point: Vertex) -> Edit:
    before, after = (
        math.degrees(math.atan2(y - frame.center[1], x - frame.center[0])) for x, y in (knob, point)
    )
    step = ANGLE_STEP if commands.snapping or commands.shift_held else 1
    angle = step * round((frame.angle + after - before) / step)
    return commands.altered(Transform(frame.center, False, angle - frame.angle).apply)


def _corner_handles(commands: EditCommands, obstacle: Obstacle) -> list[Handle]:
    outline = obstacle.outline

    def drag(first: int, last: int, point: Vertex) -> Edit:
        reshaped = replace(obstacle, outline=(*outline[:first], whole(commands.snap(point)), *outline[last:]))
        return commands.altered(lambda _: reshaped)

    handles = [
        Handle("corner", at, partial(drag, index, index + 1), index) for index, at in enumerate(outline)
    ]
    for index, (a, b) in enumerate(zip(outline, (*outline[1:], outline[0]), strict=True), start=1):
        if math.dist(a, b) * commands.camera.zoom > _MIN_SIDE_FOR_HANDLE:
            middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            handles.append(Handle("midpoint", middle, partial(drag, index, index)))
    return handles
