"""The map being edited, and the commands that keys, tools and panels all share."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace

from bugbattle.client.kit.input.inputs import SHIFT
from bugbattle.client.kit.text import printable
from bugbattle.client.war.board import Camera
from bugbattle.client.war.editor.document import Document
from bugbattle.engine.errors import UserError
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import Text, msg
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import Frame, frame_of, index_at
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.mapping.symmetry import Transform, move_points, twins
from bugbattle.war.model.maps import MAX_NAME, SITE, Map, Obstacle, Part, Thing, points_of

GRID = 10  # millimeters
ANGLE_STEP = 15
_MIDLINE_SNAP = 6  # units within which a point snaps to the middle lines of a symmetric map
_DUPLICATE_OFFSET = 30  # millimeters


def shift_held() -> bool:
    return bool(pygame.key.get_mods() & SHIFT)


def moved(thing: Thing, dx: float, dy: float) -> Thing:
    dx, dy = round(dx), round(dy)  # rounded first, so that all points move equally
    return move_points(thing, lambda point: (point[0] + dx, point[1] + dy))


def frame_around(things: Iterable[Thing]) -> Frame:
    """One obstacle's own frame, or else an upright one."""
    things = list(things)
    if len(things) == 1 and isinstance(things[0], Obstacle):
        return frame_of(things[0])
    return Frame.around(corner for thing in things for corner in corners_of(thing))


def corners_of(thing: Thing) -> list[Vertex]:
    if isinstance(thing, Obstacle):
        return list(thing.outline)
    return Frame(points_of(thing)[0], SITE).corners


class EditCommands:
    def __init__(self, refuse: Callable[[Text], None]) -> None:
        self.refuse = refuse
        self.snapping = False
        self._clipboard: list[Thing] = []
        self.load(Document(edits.BLANK))

    def load(self, document: Document) -> None:
        self.document = document
        self.camera = Camera(document.map.size, margin=36)
        self.preview: Edit | None = None  # what a drag would do if it ended now
        self._reshaping: Part | None = None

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

    def part_at(self, point: Vertex) -> Part | None:
        for part in reversed(self.map.parts("places", "starts")):
            if max(map(abs, Frame(points_of(self.map[part])[0], SITE).locate(point))) <= 1:
                return part
        number = index_at(self.map, point, within=4 / self.camera.zoom)
        return None if number is None else Part("obstacles", number)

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
            self.camera.center_on(frame_around(self.selected).center)

    # Changing

    def commit(self, make: Callable[[], Edit], merge_key: Hashable = None) -> None:
        self.preview = None
        try:
            self.document.commit(make(), merge_key)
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
        # Normalize as the file reader does, so that the saved name reads back unchanged.
        if name := cut(printable(typed), MAX_NAME).strip():
            self.set_map(name=unicodedata.normalize("NFC", name))
        else:
            self.refuse(msg("A map needs a name."))

    def altered(self, alter: Callable[[Thing], Thing]) -> Edit:
        return edits.change(self.map, self.selection, alter)

    def alter(self, alter: Callable[[Thing], Thing], merge_key: Hashable = None) -> None:
        self.commit(partial(self.altered, alter), merge_key)

    def set_all(self, kind: type[Thing], **fields: Any) -> None:
        self.alter(lambda thing: replace(thing, **fields) if isinstance(thing, kind) else thing)

    def nudge(self, dx: float, dy: float) -> None:
        self.alter(partial(moved, dx=dx, dy=dy), merge_key="nudge")

    def turn(self, degrees: float) -> None:
        if self.selection:
            self.alter(Transform(frame_around(self.selected).center, False, degrees).apply)

    def select_all(self) -> None:
        self.document.select(tuple(self.map.parts()))

    def delete(self) -> None:
        self.commit(partial(edits.remove, self.map, self.selection))

    def restack(self, upward: bool) -> None:
        self.commit(partial(edits.restack, self.map, self.selection, upward))

    def add_missing_twins(self, parts: Selection) -> None:
        self.commit(partial(edits.add_missing_twins, self.map, parts))

    def copy(self) -> None:
        self._clipboard = self._originals() or self._clipboard

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, at: Vertex | None) -> None:
        if not self._clipboard:
            self.refuse(msg("There is nothing to paste: select something and copy it first."))
            return
        (x, y), (to_x, to_y) = frame_around(self._clipboard).center, self.snap(at or self.camera.center)
        self._add_moved(self._clipboard, to_x - x, to_y - y)

    def duplicate(self) -> None:
        self._add_moved(self._originals(), _DUPLICATE_OFFSET, _DUPLICATE_OFFSET)

    def _add_moved(self, things: list[Thing], dx: float, dy: float) -> None:
        self.commit(partial(edits.add, self.map, [moved(thing, dx, dy) for thing in things]))

    def _originals(self) -> list[Thing]:
        """The selected things, with one from each set of twins, since adding a thing recreates its twins."""
        originals, taken = [], set[Part]()
        for part in sorted(self.selection):
            if part not in taken:
                originals.append(self.map[part])
                taken.update(twins(self.map, part))
        return originals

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
