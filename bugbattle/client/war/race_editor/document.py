"""A race being edited: its undo history, the chosen bug and its file."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any, NamedTuple

from bugbattle.engine.content.writer import write_json
from bugbattle.engine.files import asset
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import content, msg
from bugbattle.war.model.races import MAX_NAME, Kind, read_race
from bugbattle.war.race_making.draft import Draft


class _State(NamedTuple):
    draft: Draft
    chosen: int


class RaceDocument:
    def __init__(self, path: Path | None) -> None:
        """A new race, the player's file, or a copy of a shipped one. Raises UserError."""
        self.draft, self.chosen = Draft.of(read_race(path)) if path else Draft.blank(), 0
        self.path = path  # None until it is first saved
        if path and path.is_relative_to(asset()):
            name = cut(str(msg("My {race}", race=content(self.draft.race.name))), MAX_NAME)
            self.draft, self.path = self.draft.changed(name=name), None
        self.past: list[_State] = []
        self.future: list[_State] = []
        self._saved = self.draft
        self._merge_key: Hashable = None

    @property
    def bug(self) -> Kind:
        return self.draft.race.bugs[self.chosen]

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    def choose(self, index: int) -> None:
        self.chosen, self._merge_key = index, None

    def commit(self, draft: Draft, merge_key: Hashable = None) -> None:
        """Consecutive changes with the same `merge_key`, such as a name's letters, are undone together."""
        if draft == self.draft:
            return
        if merge_key is None or merge_key != self._merge_key:
            self.past.append(_State(self.draft, self.chosen))
        self.future.clear()
        self.draft, self._merge_key = draft, merge_key
        self.chosen = min(self.chosen, len(draft.race.bugs) - 1)

    def change_race(self, field: str, value: Any) -> None:
        self.commit(self.draft.changed(**{field: value}), ("race", field))

    def change_bug(self, field: str, value: Any, *, merge: bool = True) -> None:
        self.commit(self.draft.with_bug_changed(self.chosen, **{field: value}), field if merge else None)

    def add_bug(self) -> None:
        self.commit(self.draft.with_another_bug())
        self.choose(len(self.draft.race.bugs) - 1)

    def remove_bug(self) -> None:
        self.commit(self.draft.without_bug(self.chosen))

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def save(self, path: Path) -> None:
        """The draft must have no fault. On a UserError, nothing has changed."""
        write_json(path, self.draft.finished())
        self.path, self._saved, self._merge_key = path, self.draft, None

    def _travel(self, source: list[_State], target: list[_State]) -> None:
        if source:
            target.append(_State(self.draft, self.chosen))
            (self.draft, self.chosen), self._merge_key = source.pop(), None
