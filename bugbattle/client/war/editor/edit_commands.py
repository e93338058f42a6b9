"""The map being edited, and the commands that keys, tools and panels all share."""

import contextlib
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input.inputs import SHIFT
from bugbattle.client.war.board import Camera
from bugbattle.client.war.editor import pointing
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.form import as_saved
from bugbattle.client.war.editor.locks import Marked
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.mapping import edits, stacking
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.mapping.shapes import frame_around
from bugbattle.war.mapping.symmetry import Transform, move_points, twins
from bugbattle.war.model.maps import MAX_NAME, Map, Part, PlacedBug, Thing, Zone
from bugbattle.war.model.mission_map import MissionMap

GRID = 10  # millimeters
ANGLE_STEP = 15
DEPENDENTS_GONE = msg("The goals and triggers that needed it are gone too. Undo brings them back.")
_MIDLINE_SNAP = 6  # units within which a point snaps to the middle lines of a symmetric map
_DUPLICATE_OFFSET = 30  # millimeters


def moved(thing: Thing, dx: float, dy: float) -> Thing:
    dx, dy = round(dx), round(dy)  # rounded first, so that all points move equally
    return move_points(thing, lambda point: (point[0] + dx, point[1] + dy))


def _script_length(map_: Map) -> int:
    return len(map_.goals) + len(map_.triggers) if isinstance(map_, MissionMap) else 0


class EditCommands:
    def __init__(self, refuse: Callable[[Text], None]) -> None:
        self.refuse = refuse
        self.snapping = False
        self.shift_locked = False  # by the button that stands for the key on a touch screen
        self._clipboard: list[Thing] = []
        self.load(Document(edits.BLANK))

    def load(self, document: Document) -> None:
        self.document = document
        self.camera = Camera(document.map, margin=36)
        self.preview: Edit | None = None  # what a drag would do if it ended now
        self.locked, self.hidden = Marked(), Marked()
        self._reshaping: Part | None = None

    @property
    def shift_held(self) -> bool:
        return self.shift_locked or bool(pygame.key.get_mods() & SHIFT)

    @property
    def map(self) -> Map:
        return self.document.map

    @property
    def selection(self) -> Selection:
        return self.document.edit.selection

    @property
    def selected(self) -> list[Thing]:
        return [self.map[part] for part in self.selection]

    @property
    def shown(self) -> Edit:
        return self.preview or self.document.edit

    # Pointing

    def part_at(self, at: Point) -> Part | None:
        visible = self.hidden.removed_from(self.map)
        for group, number in pointing.parts_at(self.camera, visible, at):
            if group == "obstacles" and visible is not self.map:
                number = self.map.obstacles.index(visible.obstacles[number])
            if self.can_pick(part := Part(group, number)):
                return part
        return None

    def can_pick(self, part: Part) -> bool:
        return not (self.locked.has(self.map, part) or self.hidden.has(self.map, part))

    def mark(self, marked: Marked, part: Part) -> None:
        """Lock or hide a thing, or stop doing so."""
        marked.toggle(self.map, part)
        self.document.select(tuple(filter(self.can_pick, self.selection)))

    def level_under(self, at: Point) -> float:
        return pointing.level_under(self.camera, self.hidden.removed_from(self.map), at)

    def level_of(self, edit: Edit) -> int:
        """The height at which a selection has its frame and its handles."""
        return max((pointing.level_of(edit.map, part) for part in edit.selection), default=0)

    def snap(self, point: Vertex) -> Vertex:
        """The grid starts in the middle of the table, so that mirror lines are on it."""
        symmetric = self.map.symmetry.turns > 1 or self.map.symmetry.mirror

        def along(value: float, middle: float) -> float:
            if symmetric and abs(value - middle) * self.camera.zoom < _MIDLINE_SNAP:
                return middle
            return middle + GRID * round((value - middle) / GRID) if self.snapping else value

        return along(point[0], self.map.size[0] / 2), along(point[1], self.map.size[1] / 2)

    def toggle_snapping(self) -> None:
        self.snapping = not self.snapping

    def reveal(self, parts: Selection) -> None:
        self.document.select(parts)
        if parts:
            self.camera.center_on(frame_around(self.selected).center, self.level_of(self.document.edit))

    # Changing

    def commit(self, make: Callable[[], Edit], merge_key: Hashable = None) -> None:
        self.preview = None
        with self.refusing():
            self.document.commit(make(), merge_key)
        if not self.reshaping:  # another obstacle may get the number of one that is deleted
            self.stop_reshaping()

    @contextlib.contextmanager
    def refusing(self) -> Iterator[None]:
        """Tell the author if a change goes past a limit."""
        try:
            yield
        except UserError as error:
            self.refuse(msg("That is too much: {reason}.", reason=error.message))

    def preview_edit(self, make: Callable[[], Edit]) -> None:
        try:
            self.preview = make()
        except UserError:  # `commit` will say why
            self.preview = None

    def replace_map(self, map_: Map) -> None:
        """Change to a map in which all parts keep their numbers."""
        self.commit(lambda: Edit(map_, self.selection))

    def set_map(self, **fields: Any) -> None:
        self.replace_map(replace(self.map, **fields))

    def rename(self, typed: str) -> None:
        if name := as_saved(typed, MAX_NAME):
            self.set_map(name=name)
        else:
            self.refuse(msg("A map needs a name."))

    def altered(self, alter: Callable[[Thing], Thing]) -> Edit:
        return edits.change(self.map, self.selection, alter)

    def alter(self, alter: Callable[[Thing], Thing]) -> None:
        self.commit(partial(self.altered, alter))

    def set_all(self, kind: type[Thing], **fields: Any) -> None:
        self.alter(lambda thing: replace(thing, **fields) if isinstance(thing, kind) else thing)

    def shifted(self, dx: float, dy: float) -> Edit:
        return stacking.move(self.map, self.selection, partial(moved, dx=dx, dy=dy))

    def move_by(self, dx: float, dy: float, merge_key: Hashable = None) -> None:
        self.commit(partial(self.shifted, dx, dy), merge_key)

    def nudge(self, dx: float, dy: float) -> None:
        self.move_by(dx, dy, merge_key="nudge")

    def undo(self) -> None:
        self.stop_reshaping()
        self.document.history.undo()

    def redo(self) -> None:
        self.stop_reshaping()
        self.document.history.redo()

    def turn(self, degrees: float) -> None:
        if self.selection:
            self.alter(Transform(frame_around(self.selected).center, False, degrees).apply)

    def select_all(self) -> None:
        self.document.select(tuple(filter(self.can_pick, self.map.parts())))

    def delete(self) -> None:
        before = self.map
        self.commit(partial(stacking.take_away, self.map, self.selection))
        if _script_length(self.map) < _script_length(before):
            self.refuse(DEPENDENTS_GONE)

    def restack(self, upward: bool) -> None:
        self.commit(partial(edits.restack, self.map, self.selection, upward))

    def add_missing_twins(self, parts: Selection) -> None:
        self.commit(partial(edits.add_missing_twins, self.map, parts))

    def copy(self) -> None:
        self._clipboard = self._originals() or self._clipboard

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, at: Point | None) -> None:
        """Paste at a point of the screen, or else in the middle of the view."""
        if not self._clipboard:
            self.refuse(msg("There is nothing to paste: select something and copy it first."))
            return
        if not isinstance(self.map, MissionMap) and any(
            isinstance(t, PlacedBug | Zone) for t in self._clipboard
        ):
            self.refuse(msg("Only a mission can have bugs and zones."))
            return
        at = at or self.camera.clear.center
        x, y = frame_around(self._clipboard).center
        to_x, to_y = self.snap(self.camera.to_map(at, self.level_under(at)))
        self._add_moved(self._clipboard, to_x - x, to_y - y)

    def duplicate(self) -> None:
        self._add_moved(self._originals(), _DUPLICATE_OFFSET, _DUPLICATE_OFFSET)

    def _add_moved(self, things: list[Thing], dx: float, dy: float) -> None:
        self.commit(partial(stacking.set_down, self.map, [moved(thing, dx, dy) for thing in things]))

    def _originals(self) -> list[Thing]:
        """The selected things, with one from each set of twins, since adding a thing recreates its twins."""
        originals, taken = [], set[Part]()
        for part in sorted(self.selection):
            if part not in taken:
                originals.append(part)
                taken.update(twins(self.map, part))
        return stacking.picked_up(self.map, tuple(originals))

    # Corners

    @property
    def reshaping(self) -> bool:
        """Whether the one selected obstacle shows its corners, in place of its frame."""
        return self.selection == (self._reshaping,)

    def toggle_reshaping(self) -> None:
        if len(self.selection) == 1 and self.selection[0].group == "obstacles":
            self._reshaping = None if self.reshaping else self.selection[0]

    def stop_reshaping(self) -> None:
        self._reshaping = None
