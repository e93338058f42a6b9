"""Keeps a session's matches in saves. A full disk stops the saving, never the game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bugbattle.engine import saves
from bugbattle.engine.errors import Mistake
from bugbattle.engine.match import Match
from bugbattle.session.seats import Seat


class Scribe:
    def __init__(self, path: Path | None, tell: Callable[[str], None]) -> None:
        if path:
            saves.check_unused(path)
        self._path = path
        self._tell = tell
        self._recorder: saves.Recorder | None = None

    def begin(self, match: Match, seats: Sequence[Seat]) -> None:
        """Each rematch gets a file of its own, beside the first."""
        self.close()
        if self._path:
            players = tuple(saves.Player(seat.name, None if seat.peer else seat.bot) for seat in seats)
            with self._writing():
                self._recorder = saves.Recorder.create(saves.unused_beside(self._path), match, players)

    def resume(self, save: saves.Save) -> None:
        self._path = save.path
        with self._writing():
            self._recorder = saves.Recorder.resume(save)
            if save.damage:
                self._tell(f"{save.damage}. The match goes on in {self._recorder.path.name}.")

    def played(self) -> None:
        self._use(saves.Recorder.played)

    def undone(self) -> None:
        self._use(saves.Recorder.undone)

    def close(self) -> None:
        self._use(saves.Recorder.close)
        self._recorder = None

    def _use(self, write: Callable[[saves.Recorder], None]) -> None:
        if self._recorder:
            with self._writing():
                write(self._recorder)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Mistake) as error:
            self._recorder = None
            cause = error.strerror if isinstance(error, OSError) else error
            self._tell(f"The match is no longer being saved to {self._path}: {cause}.")
