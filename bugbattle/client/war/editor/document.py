"""A map being edited: its undo history and its file."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from bugbattle.client.common.history import History
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.system.files import asset
from bugbattle.file_kinds import kind_of
from bugbattle.war.campaign.library import MISSIONS
from bugbattle.war.library import MAPS
from bugbattle.war.mapping.edits import Edit, Selection
from bugbattle.war.model.maps import Map, read_map
from bugbattle.war.model.mission_map import MissionMap, read_mission


class Document:
    def __init__(self, map_: Map, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.path = path  # None until it is first saved
        self._saved = None if unsaved else map_
        self.history = History(Edit(map_))

    @classmethod
    def open(cls, name: str) -> "Document":
        """Open a map's name, or a file, even one with errors. A shipped one is opened as a copy."""
        path = MAPS.file(name).resolve()
        map_ = read_mission(path) if kind_of(path) == "mission" else read_map(path)
        return cls(map_, None if path.is_relative_to(asset().resolve()) else path)

    @property
    def edit(self) -> Edit:
        return self.history.now

    @property
    def map(self) -> Map:
        return self.edit.map

    @property
    def unsaved(self) -> bool:
        return self.map != self._saved

    def select(self, selection: Selection) -> None:
        if selection != self.edit.selection:
            self.history.amend(Edit(self.map, selection))

    def commit(self, edit: Edit, merge_key: Hashable = None) -> None:
        if edit.map == self.map:
            self.select(edit.selection)
        else:
            self.history.add(edit, merge_key)

    @property
    def library(self) -> ContentLibrary[Any]:
        return MISSIONS if isinstance(self.map, MissionMap) else MAPS

    def save(self, path: Path | None = None) -> Path:
        """Write the map and return its path. On a UserError, nothing has changed."""
        path = path or self.path or self.library.free_path(self.map.name)
        write_json(path, self.map)
        self.path, self._saved = path, self.map
        self.history.amend(self.edit)
        return path
