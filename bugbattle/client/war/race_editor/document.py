"""A race being edited: its undo history, the chosen bug and its file."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any, NamedTuple

from bugbattle.client.common.history import History
from bugbattle.engine.content.writer import write_json
from bugbattle.engine.letters import cut
from bugbattle.engine.messages import content, msg
from bugbattle.engine.system.files import asset
from bugbattle.war.model.races import MAX_NAME, Kind, read_race
from bugbattle.war.race_making.draft import Draft


class _State(NamedTuple):
    draft: Draft
    chosen: int


class RaceDocument:
    def __init__(self, path: Path | None) -> None:
        """A new race, the player's file, or a copy of a shipped one. Raises UserError."""
        draft = Draft.of(read_race(path)) if path else Draft.blank()
        self.path = path  # None until it is first saved
        if path and path.is_relative_to(asset()):
            name = cut(str(msg("My {race}", race=content(draft.race.name))), MAX_NAME)
            draft, self.path = draft.changed(name=name), None
        self.history, self._saved = History(_State(draft, 0)), draft

    @property
    def draft(self) -> Draft:
        return self.history.now.draft

    @property
    def chosen(self) -> int:
        return self.history.now.chosen

    @property
    def bug(self) -> Kind:
        return self.draft.race.bugs[self.chosen]

    @property
    def unsaved(self) -> bool:
        return self.draft != self._saved

    def choose(self, index: int) -> None:
        self.history.amend(_State(self.draft, index))

    def commit(self, draft: Draft, merge_key: Hashable = None) -> None:
        if draft != self.draft:
            self.history.add(_State(draft, min(self.chosen, len(draft.race.bugs) - 1)), merge_key)

    def change_race(self, field: str, value: Any) -> None:
        self.commit(self.draft.changed(**{field: value}), ("race", field))

    def change_bug(self, field: str, value: Any, *, merge: bool = True) -> None:
        self.commit(self.draft.with_bug_changed(self.chosen, **{field: value}), field if merge else None)

    def add_bug(self) -> None:
        self.commit(self.draft.with_another_bug())
        self.choose(len(self.draft.race.bugs) - 1)

    def remove_bug(self) -> None:
        self.commit(self.draft.without_bug(self.chosen))

    def save(self, path: Path) -> None:
        """The draft must have no fault. On a UserError, nothing has changed."""
        write_json(path, self.draft.finished())
        self.path, self._saved = path, self.draft
        self.history.amend(self.history.now)
