"""A map being edited: every state that it has been in, and its file."""

import itertools
import re
from collections.abc import Hashable
from pathlib import Path

from bugbattle.engine.files import asset
from bugbattle.war import library
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.model.maps import Map, read_map, write_map


class Document:
    """Maps are immutable and share what they have in common, so keeping them all is the undo history."""

    def __init__(self, map_: Map, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.path = path  # None until it is first saved
        self._saved = None if unsaved else map_
        self._steps = [Edit(map_)]
        self._now = 0
        self._run: Hashable = None

    @classmethod
    def open(cls, name: str) -> "Document":
        """A map by its name or its file, errors and all. A shipped one is opened as a copy."""
        path = library.MAPS.file(name).resolve()
        return cls(read_map(path), None if path.is_relative_to(asset().resolve()) else path)

    @property
    def edit(self) -> Edit:
        return self._steps[self._now]

    @property
    def map(self) -> Map:
        return self.edit.map

    @property
    def unsaved(self) -> bool:
        return self.map != self._saved

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now < len(self._steps) - 1

    def select(self, selection: Selection) -> None:
        if selection != self.edit.selection:
            self._steps[self._now], self._run = Edit(self.map, selection), None

    def commit(self, edit: Edit, run: Hashable = None) -> None:
        """Take a step. Steps in a row with the same `run`, such as nudges, are undone together."""
        if edit.map == self.map:
            self.select(edit.selection)
            return
        if run is None or run != self._run:
            self._now += 1
        self._steps[self._now :], self._run = [edit], run

    def undo(self) -> None:
        self._now, self._run = self._now - self.can_undo, None

    def redo(self) -> None:
        self._now, self._run = self._now + self.can_redo, None

    def save(self, *, as_copy: bool = False) -> Path:
        """Raises UserError if it cannot, and then nothing has changed."""
        path = _free_path(self.map.name) if as_copy or self.path is None else self.path
        write_map(path, self.map)
        self.path, self._saved, self._run = path, self.map, None
        return path


def _free_path(name: str) -> Path:
    stem = "-".join(re.findall(r"[^\W_]+", name.lower())) or "map"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # Windows keeps these for devices
        stem += "-map"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for each in names if not (path := library.maps_folder() / f"{each}.json").exists())
