"""A map being edited: its undo history and its file."""

import itertools
import re
from collections.abc import Hashable
from pathlib import Path

from bugbattle.engine.content.writer import write_json
from bugbattle.engine.files import asset
from bugbattle.engine.letters import letters
from bugbattle.war import library
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.model.maps import Map, read_map


class Document:
    """The undo history is a list of whole maps. That is cheap, since they are immutable and share parts."""

    def __init__(self, map_: Map, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.path = path  # None until it is first saved
        self._saved = None if unsaved else map_
        self._steps = [Edit(map_)]
        self._now = 0
        self._merge_key: Hashable = None

    @classmethod
    def open(cls, name: str) -> "Document":
        """Open a map by name or path, even one with errors. A shipped one is opened as a copy."""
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
            self._steps[self._now], self._merge_key = Edit(self.map, selection), None

    def commit(self, edit: Edit, merge_key: Hashable = None) -> None:
        """Add an undo step. Consecutive edits with the same `merge_key`, such as nudges, share a step."""
        if edit.map == self.map:
            self.select(edit.selection)
            return
        if merge_key is None or merge_key != self._merge_key:
            self._now += 1
        self._steps[self._now :], self._merge_key = [edit], merge_key

    def undo(self) -> None:
        self._now, self._merge_key = self._now - self.can_undo, None

    def redo(self) -> None:
        self._now, self._merge_key = self._now + self.can_redo, None

    def save(self, *, as_copy: bool = False) -> Path:
        """Write the map and return its path. On a UserError, nothing has changed."""
        path = _free_path(self.map.name) if as_copy or self.path is None else self.path
        write_json(path, self.map)
        self.path, self._saved, self._merge_key = path, self.map, None
        return path


def _free_path(name: str) -> Path:
    words = "".join(letter if letter[0].isalnum() else " " for letter in letters(name.lower())).split()
    stem = "-".join(words) or "map"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # reserved device names on Windows
        stem += "-map"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(path for each in names if not (path := library.maps_folder() / f"{each}.json").exists())
