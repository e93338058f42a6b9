"""The map in hand, and the commands that keys, tools and panels all share."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace

from bugbattle.client.kit.inputs import SHIFT
from bugbattle.client.kit.text import printable
from bugbattle.client.war.board import Camera
from bugbattle.client.war.editor.document import Document
from bugbattle.engine.errors import UserError
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import Frame, frame_of, index_at
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.mapping.symmetry import Motion, carried, twins
from bugbattle.war.model.maps import MAX_NAME, SITE, Map, Obstacle, Part, Thing, points_of

GRID = 10  # millimeters
ANGLE_STEP = 15
_MAGNET = 6  # units within which a point is drawn to the middle lines of a symmetric map
_ASIDE = 30  # from a thing to its duplicate


def shift_held() -> bool:
    return bool(pygame.key.get_mods() & SHIFT)


def moved(thing: Thing, dx: float, dy: float) -> Thing:
    dx, dy = round(dx), round(dy)  # or its points could be rounded different ways
    return carried(thing, lambda point: (point[0] + dx, point[1] + dy))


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
    def __init__(self, complain: Callable[[str], None]) -> None:
        self.complain = complain
        self.snapping = False
        self._clipboard: list[Thing] = []
        self.take(Document(edits.BLANK))

    def take(self, document: Document) -> None:
        self.document = document
        self.camera = Camera(document.map.size, margin=36)
        self.trial: Edit | None = None  # what a drag would do if it ended now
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
        return self.trial or self.document.edit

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
            if symmetric and abs(value - middle) * self.camera.zoom < _MAGNET:
                return middle
            return middle + GRID * round((value - middle) / GRID) if self.snapping else value

        return along(point[0], self.map.size[0] / 2), along(point[1], self.map.size[1] / 2)

    def toggle_snapping(self) -> None:
        self.snapping = not self.snapping

    def look_at(self, parts: Selection) -> None:
        self.document.select(parts)
        if parts:
            self.camera.center_on(frame_around(self.selected).center)

    # Changing

    def do(self, make: Callable[[], Edit], run: Hashable = None) -> None:
        self.trial = None
        try:
            self.document.commit(make(), run)
        except UserError as limit:
            self.complain(f"That is too much: {limit}.")

    def try_out(self, make: Callable[[], Edit]) -> None:
        try:
            self.trial = make()
        except UserError:  # `do` will say why
            self.trial = None

    def put(self, map_: Map) -> None:
        """Change to a map in which all parts keep their numbers."""
        self.do(lambda: Edit(map_, self.selection))

    def set_map(self, **fields: Any) -> None:
        self.put(replace(self.map, **fields))

    def rename(self, typed: str) -> None:
        # Tidied as reading the file would, so that what is saved is what comes back.
        if name := printable(typed)[:MAX_NAME].strip():
            self.set_map(name=unicodedata.normalize("NFC", name))
        else:
            self.complain("A map needs a name.")

    def altered(self, alter: Callable[[Thing], Thing]) -> Edit:
        return edits.change(self.map, self.selection, alter)

    def alter(self, alter: Callable[[Thing], Thing], run: Hashable = None) -> None:
        self.do(partial(self.altered, alter), run)

    def set_all(self, kind: type[Thing], **fields: Any) -> None:
        self.alter(lambda thing: replace(thing, **fields) if isinstance(thing, kind) else thing)

    def nudge(self, dx: float, dy: float) -> None:
        self.alter(partial(moved, dx=dx, dy=dy), run="nudge")

    def turn(self, degrees: float) -> None:
        if self.selection:
            self.alter(Motion(frame_around(self.selected).center, False, degrees).image)

    def select_all(self) -> None:
        self.document.select(tuple(self.map.parts()))

    def delete(self) -> None:
        self.do(partial(edits.remove, self.map, self.selection))

    def restack(self, upward: bool) -> None:
        self.do(partial(edits.restack, self.map, self.selection, upward))

    def complete(self, parts: Selection) -> None:
        self.do(partial(edits.complete, self.map, parts))

    def copy(self) -> None:
        self._clipboard = self._originals() or self._clipboard

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, at: Vertex | None) -> None:
        if not self._clipboard:
            self.complain("There is nothing to paste: select something and copy it first.")
            return
        (x, y), (to_x, to_y) = frame_around(self._clipboard).center, self.snap(at or self.camera.center)
        self._add_moved(self._clipboard, to_x - x, to_y - y)

    def duplicate(self) -> None:
        self._add_moved(self._originals(), _ASIDE, _ASIDE)

    def _add_moved(self, things: list[Thing], dx: float, dy: float) -> None:
        self.do(partial(edits.add, self.map, [moved(thing, dx, dy) for thing in things]))

    def _originals(self) -> list[Thing]:
        """The selected things but for each other's twins, which adding brings back."""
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
