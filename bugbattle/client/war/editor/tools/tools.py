"""What the left mouse button does on the board. Tools work in map coordinates, at the height of `level`."""

import math
from collections.abc import Callable
from functools import partial

import shapely
from msgspec.structs import replace

from bugbattle.client.kit import box
from bugbattle.client.kit.theme import CREAM, SUN, WHITE
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.pen import Pen
from bugbattle.client.war.editor.pointing import level_of
from bugbattle.client.war.editor.tools.handles import (
    MIN_THICKNESS,
    Drag,
    Handle,
    handles_of,
    move_drag,
    reaching,
    remove_corner,
)
from bugbattle.engine.messages import Message, Text, figure, joined, msg
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import Frame, whole
from bugbattle.war.mapping import edits, stacking
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.mapping.props import Prop
from bugbattle.war.mapping.shapes import corners_of, frame_around
from bugbattle.war.model.maps import Part, Point, Zone

_HIT_RADIUS = 10  # units within which a handle or a corner is hit
_ZONE_RADIUS = 80
_CLICK_TOLERANCE = 4  # units that the pointer may move in a click


class Tool:
    def __init__(self, commands: EditCommands) -> None:
        self.commands = commands
        self.pointer: Vertex | None = None
        self.pressed: Vertex | None = None  # where the button went down, while it is down
        self.level: float = 0  # the height that the pointer is taken to be at
        self.dragged = False
        self.done = False  # set once it has added something; the editor then returns to selecting

    @property
    def takes_double_click(self) -> bool:
        """Whether it gets the second press of one. Otherwise it would do the same thing twice."""
        return False

    @property
    def keeps_level(self) -> bool:
        """During a drag it does, or things would jump as the pointer crossed a wall."""
        return self.pressed is not None

    def hint(self) -> Text:
        raise NotImplementedError

    def touch_hint(self) -> Text:
        """For a tool whose usual hint names something that a touch screen lacks."""
        return self.hint()

    def locate(self, at: box.Point) -> Vertex:
        """The point of the map under a point of the screen."""
        if not self.keeps_level:
            self.level = self.commands.level_under(at)
        return self.commands.camera.to_map(at, self.level)

    def on_screen(self, point: Vertex) -> box.Point:
        return self.commands.camera.to_screen(point, self.level)

    def press(self, point: Vertex, double: bool) -> None:
        self.pointer, self.pressed, self.dragged = point, point, False

    def move(self, point: Vertex | None) -> None:
        """With no point, the pointer has left the board."""
        self.pointer = point
        if self.pressed and point and not self.near(self.pressed, point, _CLICK_TOLERANCE):
            self.dragged = True

    def release(self, point: Vertex) -> None:
        """Called while `pressed` still says where the drag began."""

    def enter(self) -> None:
        """Handle the Enter key."""

    def erase(self) -> None:
        """Handle the Delete key."""
        self.commands.delete()

    def draw(self, pen: Pen) -> None:
        """Draw the tool's marks over the board."""

    def near(self, a: Vertex, b: Vertex, units: float = _HIT_RADIUS) -> bool:
        return math.dist(self.on_screen(a), self.on_screen(b)) <= units

    def make(self, edit: Callable[[], Edit]) -> None:
        self.commands.commit(edit)
        self.done = not self.commands.shift_held


class SelectTool(Tool):
    def __init__(self, commands: EditCommands) -> None:
        super().__init__(commands)
        self._drag: Drag | None = None
        self._grabbed: Part | Handle | None = None

    @property
    def takes_double_click(self) -> bool:
        return not self.commands.shift_held

    def hint(self) -> Text:
        if self.commands.reshaping:
            return msg(
                "Drag a corner, or a small dot for a new one. Delete removes the corner under the pointer."
            )
        if self.commands.selection and not any(part.group == "obstacles" for part in self.commands.selection):
            return msg("Drag to move. The Selected tab has the rest.")
        if self.commands.selection:
            return msg(
                "Drag to move. Squares resize, and the yellow knob turns. Double-click to edit corners."
            )
        return msg(
            "Click or drag a box to select, with Shift to add. The wheel zooms, and the right button pans."
        )

    def touch_hint(self) -> Text:
        if self.commands.reshaping:
            return msg("Drag a corner, or a small dot for a new one. To remove one, tap it and then Erase.")
        if self.commands.selection:
            return msg("Drag to move. The Selected tab has the rest.")
        return msg("Tap or drag a box to select, with Shift to add. Two fingers pan and zoom.")

    def press(self, point: Vertex, double: bool) -> None:
        super().press(point, double)
        commands, self._drag = self.commands, None
        self._grabbed = grabbed = self._handle_at(point) or commands.part_at(self.on_screen(point))
        if isinstance(grabbed, Handle):
            at, self.level = self.on_screen(point), commands.level_of(commands.document.edit)
            self._drag, self.pressed = grabbed.drag, self.locate(at)
        elif grabbed and self.commands.shift_held:
            others = tuple(part for part in commands.selection if part != grabbed)
            commands.document.select(others if grabbed in commands.selection else (*others, grabbed))
        elif grabbed:
            others = tuple(part for part in commands.selection if part != grabbed)
            commands.document.select((grabbed, *others) if grabbed in commands.selection else (grabbed,))
            self._drag = move_drag(commands, point)
            if double:
                commands.toggle_reshaping()
        if not commands.reshaping or not grabbed:
            commands.stop_reshaping()

    def move(self, point: Vertex | None) -> None:
        super().move(point)
        if point and self.pressed and self.dragged and self._drag:
            self.commands.preview_edit(partial(self._drag, point))

    def release(self, point: Vertex) -> None:
        commands = self.commands
        if self._drag and self.dragged:
            commands.commit(partial(self._drag, point))
        elif self._drag and isinstance(self._grabbed, Part):
            commands.document.select((self._grabbed,))
        elif self.pressed and not self._grabbed:
            area = shapely.Polygon(self._selection_box(self.pressed, point))
            inside = [
                part
                for part in filter(commands.can_pick, commands.map.parts())
                if self._shows_within(part, area)
            ]
            commands.document.select(
                tuple(dict.fromkeys((*commands.selection * self.commands.shift_held, *inside)))
            )

    def enter(self) -> None:
        self.commands.toggle_reshaping()

    def erase(self) -> None:
        handle = self._handle_at(self.pointer) if self.pointer else None
        if not self.commands.reshaping:
            super().erase()
        elif handle and handle.kind == "corner":
            remove_corner(self.commands, handle.corner)
        else:
            self.commands.refuse(
                msg("Point at the corner to remove, or press Escape to stop editing corners.")
            )

    def draw(self, pen: Pen) -> None:
        commands, shown = self.commands, self.commands.shown
        pointed = self._handle_at(self.pointer) if self.pointer and not self.pressed else None
        if self.pointer and not self.pressed and not pointed:
            hovered = commands.part_at(self.on_screen(self.pointer))
            if hovered and hovered not in commands.selection:
                pen.outline(commands.map, hovered, CREAM, 1.5)
        handles, z = handles_of(commands, shown), commands.level_of(shown)
        if handles and handles[0].kind == "turn":
            frame = frame_around(shown.map[part] for part in shown.selection)
            pen.line(frame.corners, z, WHITE, closed=True, width=1)
            pen.line([frame.at(0, -1), handles[0].at], z, WHITE, width=1)
        for handle in handles:
            size = {"turn": 17, "midpoint": 9}.get(handle.kind, 13)
            hovered_over = pointed is not None and pointed.at == handle.at
            fill = SUN if hovered_over or handle.kind == "turn" else WHITE
            pen.handle(handle.at, z, size + 3 * hovered_over, fill, square=handle.kind == "size")
        if self.pressed and self.pointer and self.dragged:
            self._draw_drag(pen, self.pressed, self.pointer)

    def _draw_drag(self, pen: Pen, start: Vertex, point: Vertex) -> None:
        shown = self.commands.shown
        if not self._grabbed:
            pen.line(self._selection_box(start, point), self.level, WHITE, closed=True, width=1)
        elif isinstance(self._grabbed, Handle) and self._grabbed.kind in ("size", "turn"):
            frame = frame_around(shown.map[part] for part in shown.selection)
            if self._grabbed.kind == "size":
                pen.note(_dimensions(frame), point, self.level)
            elif len(shown.selection) == 1:
                pen.note(f"{frame.angle:.0f}°", point, self.level)

    def _selection_box(self, start: Vertex, end: Vertex) -> list[Vertex]:
        """It is upright on the screen."""
        corners = Frame.around([self.on_screen(start), self.on_screen(end)]).corners
        return [self.commands.camera.to_map(corner, self.level) for corner in corners]

    def _shows_within(self, part: Part, area: shapely.Polygon) -> bool:
        camera, map_ = self.commands.camera, self.commands.map
        dx, dy = camera.relief.projection.toward_viewer(self.level - level_of(map_, part))
        return bool(shapely.intersects_xy(area, [(x + dx, y + dy) for x, y in corners_of(map_[part])]).all())

    def _handle_at(self, point: Vertex) -> Handle | None:
        commands, edit, at = self.commands, self.commands.document.edit, self.on_screen(point)
        z = commands.level_of(edit)

        def distance(handle: Handle) -> float:
            return math.dist(commands.camera.to_screen(handle.at, z), at)

        near = (handle for handle in handles_of(commands, edit) if distance(handle) <= _HIT_RADIUS)
        return min(near, key=distance, default=None)


class StampTool(Tool):
    """Puts down a ready-made thing, which follows the pointer until then."""

    def __init__(
        self, commands: EditCommands, hint: Text, put: Callable[[Point], Edit], *, stays: bool = False
    ) -> None:
        super().__init__(commands)
        self._hint, self._put, self._stays = hint, put, stays

    @property
    def keeps_level(self) -> bool:
        return False

    def hint(self) -> Text:
        more = msg("Escape or Select ends that.") if self._stays else msg("Hold Shift to put down several.")
        return joined(" ", [self._hint, more])

    def move(self, point: Vertex | None) -> None:
        super().move(point)
        self.commands.preview = None
        if point:
            self.commands.preview_edit(partial(self._put, whole(self.commands.snap(point))))

    def release(self, point: Vertex) -> None:
        self.make(partial(self._put, whole(self.commands.snap(point))))
        self.done &= not self._stays


class ShapeTool(Tool):
    """Drags out a plain shape."""

    def __init__(self, commands: EditCommands, plain: Prop) -> None:
        super().__init__(commands)
        self._plain = plain

    def hint(self) -> Text:
        return msg("Drag from one corner to the opposite one, or click for a ready-made size.")

    def move(self, point: Vertex | None) -> None:
        super().move(point)
        if self.pressed and point and self.dragged:
            self.commands.preview_edit(partial(self._drawn, self._frame(self.pressed, point)))

    def release(self, point: Vertex) -> None:
        ready_made = Frame(self.commands.snap(point), self._plain.size)
        self.make(
            partial(
                self._drawn, self._frame(self.pressed, point) if self.pressed and self.dragged else ready_made
            )
        )

    def draw(self, pen: Pen) -> None:
        if self.pressed and self.pointer and self.dragged:
            pen.note(_dimensions(self._frame(self.pressed, self.pointer)), self.pointer, self.level)

    def _frame(self, start: Vertex, end: Vertex) -> Frame:
        frame = Frame.around([whole(self.commands.snap(start)), whole(self.commands.snap(end))])
        return frame._replace(size=(max(frame.size[0], MIN_THICKNESS), max(frame.size[1], MIN_THICKNESS)))

    def _drawn(self, frame: Frame) -> Edit:
        return stacking.set_down(self.commands.map, [self._plain.at(frame.center, size=frame.size)])


class OutlineTool(ShapeTool):
    """Takes a corner with each click. A drag before the first makes a rectangle."""

    def __init__(self, commands: EditCommands, plain: Prop) -> None:
        super().__init__(commands, plain)
        self._corners: list[Point] = []

    @property
    def takes_double_click(self) -> bool:
        return bool(self._corners)

    @property
    def keeps_level(self) -> bool:
        return bool(self.pressed or self._corners)

    def hint(self) -> Text:
        return msg(
            "Click each corner, then the first again or Enter. Backspace takes one back. Or drag a rectangle."
        )

    def touch_hint(self) -> Text:
        return msg("Tap each corner, then the first again or Enter. Erase takes one back.")

    def move(self, point: Vertex | None) -> None:
        if self._corners:
            self.pointer = point
        else:
            super().move(point)

    def release(self, point: Vertex) -> None:
        corner = whole(self.commands.snap(point))
        if self.dragged:
            super().release(point)
        elif len(self._corners) >= 3 and (self.near(point, self._corners[0]) or corner == self._corners[-1]):
            self.enter()
        elif corner not in self._corners[-1:]:
            self._corners.append(corner)

    def enter(self) -> None:
        if len(self._corners) < 3:
            self.commands.refuse(msg("An outline needs at least three corners."))
            return
        obstacle = replace(self._plain.at((0, 0)), outline=tuple(self._corners))
        self._corners = []
        self.make(partial(stacking.set_down, self.commands.map, [obstacle]))

    def erase(self) -> None:
        del self._corners[-1:]

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self._corners:
            pen.line([*self._corners, self.commands.snap(self.pointer or self._corners[-1])], self.level)
            for corner in self._corners[1:]:
                pen.handle(corner, self.level, 10)
            pen.handle(self._corners[0], self.level, 16, SUN)


class ZoneTool(Tool):
    """Drags out a zone from its middle."""

    def hint(self) -> Text:
        return msg("Drag from the zone’s middle to its rim, or click for a ready-made size.")

    def move(self, point: Vertex | None) -> None:
        super().move(point)
        if self.pressed and point and self.dragged:
            self.commands.preview_edit(partial(self._drawn, point))

    def release(self, point: Vertex) -> None:
        self.make(partial(self._drawn, point))

    def _drawn(self, point: Vertex) -> Edit:
        zone = Zone(*whole(self.commands.snap(self.pressed or point)), _ZONE_RADIUS)
        return edits.add(self.commands.map, [reaching(zone, point) if self.dragged else zone])


class RulerTool(Tool):
    """Each end lies on what the pointer is on. The length is as seen from above."""

    def __init__(self, commands: EditCommands) -> None:
        super().__init__(commands)
        self._ends: list[tuple[Vertex, float]] = []  # each with its height

    @property
    def keeps_level(self) -> bool:
        return False

    def hint(self) -> Text:
        return msg("Drag to measure.")

    def press(self, point: Vertex, double: bool) -> None:
        super().press(point, double)
        self._ends = [(self.commands.snap(point), self.level)]

    def move(self, point: Vertex | None) -> None:
        super().move(point)
        if self.pressed and point:
            self._ends[1:] = [(self.commands.snap(point), self.level)]

    def draw(self, pen: Pen) -> None:
        if len(self._ends) == 2:
            length = math.dist(*(point for point, _ in self._ends))
            pen.line([pen.camera.to_map(pen.camera.to_screen(*end)) for end in self._ends], 0, width=4)
            for end in self._ends:
                pen.handle(*end, 11)
            millimeters, steps = f"{length:.0f}", figure(length / self.commands.map.suggested.step, 1)
            pen.note(msg("{length} mm, {steps} steps", length=millimeters, steps=steps), *self._ends[1])


def _dimensions(frame: Frame) -> Message:
    length, width = (f"{side:.0f}" for side in frame.size)
    return msg("{length} × {width} mm", length=length, width=width)
