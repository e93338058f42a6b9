"""Keeps a session's matches in saves. A full disk delays the saving, and never stops the game."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from bugbattle.engine import saves
from bugbattle.engine.errors import UserError, os_cause
from bugbattle.engine.messages import (
    Text,
    msg,
    sentence,
)
from bugbattle.games import GAMES
from bugbattle.session.saving import save_folder
from bugbattle.session.table.state import TableState


class Autosave:
    def __init__(self, path: Path | None, notify: Callable[[Text], None]) -> None:
        self.keeper: str | None = None  # our peer, at a LAN table
        self.code: str | None = None  # that table's join code
        self.automatic = False  # with no file named, an offline match goes to the save folder
        self._path = path
        self._notify = notify
        self._recorder: saves.Recorder | None = None
        self._match_id = ""  # of the recorder's match
        self._noted: Path | None = None  # the save that we last put first in the order of play

    @property
    def path(self) -> Path | None:
        """The file that holds the match, unless it is behind."""
        return self._recorder.path if self._recorder and not self._recorder.file.error else None

    @property
    def problem(self) -> Text | None:
        """Why the match is not being saved, while its file is behind."""
        error = self._recorder.file.error if self._recorder else None
        return msg("It cannot be saved now: {cause}.", cause=os_cause(error)) if error else None

    def check(self) -> None:
        """Raise UserError unless the file is new."""
        if self._path:
            saves.check_unused(self._path)

    def follow(self, table: TableState) -> None:
        """Make a save hold the table's match as it is. A rematch gets its own file, beside the first."""
        match = table.match
        if match is None or not (self._path or self.keeper or self.automatic):
            return
        if not (self._recorder and self._match_id == table.match_id):
            self.close()
            self._open(table)
            assert self._recorder
            if self._path not in (None, self._recorder.path):
                self._notify(msg("This match is saved in {path}.", path=self._recorder.path))
            elif not self._path and (reminder := save_folder.reminder()):
                self._notify(reminder)
        self._use(lambda recorder: recorder.catch_up(match, table.hashes))
        self.seated(table)

    def resume(self, save: saves.Save) -> None:
        self.automatic = save_folder.holds(save.path)
        self._path = None if self.automatic else save.path
        self._recorder = saves.Recorder.resume(save, self._on_writing)
        if save.damage:
            self._notify(
                msg("{damage}. The match goes on in {file}.", damage=save.damage, file=self.path.name)
                if self.path
                else sentence(save.damage)
            )

    def played(self) -> None:
        self._use(saves.Recorder.played)

    def undone(self) -> None:
        self._use(saves.Recorder.undone)

    def seated(self, table: TableState) -> None:
        """Note who has which seat, if that has changed."""
        self._use(lambda recorder: recorder.seated(self._players(table)))

    def keep_branch(self) -> None:
        if recorder := self._recorder:
            copy = recorder.file.copy(save_folder.branch_path(recorder.path))
            if not copy.error:
                save_folder.note_played(copy.path)
                self._noted = None  # so that the match itself comes first again
                self._notify(msg("The match as it went here is kept in {copy}.", copy=copy.path))

    def close(self) -> None:
        recorder, self._recorder, played = self._recorder, None, self._noted is not None
        self._noted = None
        if recorder is None:
            return
        recorder.close()
        if recorder.match.result and recorder.path.parent == save_folder.lan_folder():
            with contextlib.suppress(OSError):
                recorder.file.move_to(save_folder.folder())
        if played:  # again, since a second copy of the game may have begun a match meanwhile
            save_folder.note_played(recorder.path)

    def _open(self, table: TableState) -> None:
        match, self._match_id = table.match, table.match_id
        assert match
        if earlier := self._earlier_save(table):
            self._recorder = saves.Recorder.resume(earlier, self._on_writing)
            if earlier.hashes != table.hashes[: len(earlier.hashes)]:
                self.keep_branch()
            return
        game, keeper = match.game.name, self.keeper
        path = self._path or (save_folder.lan_path(game, table.match_id, keeper) if keeper else None)
        self._recorder = saves.Recorder.create(
            path or save_folder.new_path(game),
            match,
            self._players(table),
            keeper,
            listener=self._on_writing,
            code=self.code,
            match_id=table.match_id if keeper else None,
        )

    def _earlier_save(self, table: TableState) -> saves.Save | None:
        """Our save of this LAN match from before a crash, or from another day."""
        match = table.match
        if not (self.keeper and match):
            return None
        with contextlib.suppress(UserError):
            named = saves.load(self._path, GAMES) if self._path else None
            same_start = named and (named.match.seed, named.match.setup) == (match.seed, match.setup)
            if named and same_start and (table.hashes or named.match_id == table.match_id):
                return named
        return None if self._path else save_folder.find(table.match_id, self.keeper)

    def _players(self, table: TableState) -> tuple[saves.Player, ...]:
        return tuple(
            saves.Player(
                seat.name, None if seat.peer else seat.bot, seat.peer if self.keeper else None, seat.avatar
            )
            for seat in table.seats
        )

    def _use(self, write: Callable[[saves.Recorder], None]) -> None:
        if recorder := self._recorder:
            write(recorder)
            if self._noted != recorder.path:
                self._noted = recorder.path
                save_folder.note_played(recorder.path)

    def _on_writing(self, error: OSError | None) -> None:
        if error is None:
            self._notify(msg("Saving works again, and no move was lost."))
        else:
            self._notify(
                msg(
                    "The match cannot be saved to {path} now: {cause}. The game will keep trying.",
                    path=self._path or save_folder.folder(),
                    cause=os_cause(error),
                )
            )
