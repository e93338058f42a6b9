"""Keeps a session's matches in saves. A full disk stops the saving, never the game."""

import contextlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from bugbattle.engine import saves
from bugbattle.engine.codec import digest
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
        self.automatic = False  # with no file named, an offline match goes to the save folder
        self._path = path
        self._notify = notify
        self._recorder: saves.Recorder | None = None

    @property
    def path(self) -> Path | None:
        """The file that is being written."""
        return self._recorder.path if self._recorder else None

    def check(self) -> None:
        """Raise UserError unless the file is new, or the one that this player was writing before a crash."""
        with contextlib.suppress(UserError):
            earlier = saves.load(self._path, GAMES) if self._path and self.keeper else None
            if earlier and earlier.keeper == self.keeper and not earlier.match.result:
                return
        if self._path:
            saves.check_unused(self._path)

    def follow(self, table: TableState) -> None:
        """Make a save hold the table's match as it is. A rematch gets its own file, beside the first."""
        match = table.match
        if match is None or not (self._path or self.keeper or self.automatic):
            return
        with self._writing():
            if not (self._recorder and self._recorder.is_for(match)):
                self.close()
                self._recorder = self._open(table)
                if self._path not in (None, self._recorder.path):
                    self._notify(msg("This match is saved in {path}.", path=self._recorder.path))
                elif not self._path and (reminder := save_folder.reminder()):
                    self._notify(reminder)
            self._recorder.catch_up(match, table.hashes)
        self.seated(table)

    def resume(self, save: saves.Save) -> None:
        self.automatic = save_folder.holds(save.path)
        self._path = None if self.automatic else save.path
        with self._writing():
            self._recorder = saves.Recorder.resume(save)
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
        if path := self.path:
            with self._writing():
                copy = shutil.copyfile(path, saves.unused_beside(path.with_stem(f"{path.stem}-branch")))
                self._notify(msg("The match as it went here is kept in {copy}.", copy=copy))

    def close(self) -> None:
        self._use(saves.Recorder.close)
        recorder, self._recorder = self._recorder, None
        if recorder and recorder.match.result and recorder.path.parent == save_folder.lan_folder():
            with contextlib.suppress(OSError):
                recorder.path.rename(saves.unused_beside(save_folder.folder() / recorder.path.name))

    def _open(self, table: TableState) -> saves.Recorder:
        match, path = table.match, self._path
        assert match
        if path is None and self.keeper:
            save_folder.lan_folder().mkdir(parents=True, exist_ok=True)
            name = f"{match.game.name}-{digest((self.keeper, match.seed, match.setup))[:8]}.save"
            path = save_folder.lan_folder() / name
        path = path or save_folder.new_path(match.game.name)
        with contextlib.suppress(UserError):
            if self.keeper and table.hashes and saves.peek(path, GAMES).seed == match.seed:
                earlier = saves.load(path, GAMES)  # from before a crash, or from another evening
                if (
                    earlier.match.setup == match.setup
                    and earlier.hashes == table.hashes[: len(earlier.hashes)]
                ):
                    return saves.Recorder.resume(earlier)
        return saves.Recorder.create(saves.unused_beside(path), match, self._players(table), self.keeper)

    def _players(self, table: TableState) -> tuple[saves.Player, ...]:
        return tuple(
            saves.Player(seat.name, None if seat.peer else seat.bot, seat.peer if self.keeper else None)
            for seat in table.seats
        )

    def _use(self, write: Callable[[saves.Recorder], None]) -> None:
        if self._recorder:
            with self._writing():
                write(self._recorder)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UserError) as error:
            self._recorder = None
            path = self._path or save_folder.folder()
            cause = os_cause(error) if isinstance(error, OSError) else error.message
            self._notify(
                msg("The match is no longer being saved to {path}: {cause}.", path=path, cause=cause)
            )
