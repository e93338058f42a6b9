"""Matches with no window: `--headless` play, and `replay --verify`."""

from pathlib import Path

from bugbattle.commands.output import emit, warn
from bugbattle.engine import saves
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Result
from bugbattle.games import GAMES
from bugbattle.session.session import Session

IDLE_SECONDS = 0.1


def play(session: Session, pace: float) -> None:
    """Let a bot play this machine's seats to the end."""
    session.autopilot = pace
    printed = 0  # a LAN peer may be shown an entry twice, if it had to play the log again
    while True:
        update = session.next_update()
        while notice := session.next_notice():
            warn(notice)
        if update is None:
            if failure := session.link.failure:
                raise UserError(failure.message)
            session.wait(IDLE_SECONDS)
            continue
        hashes = (update.hash,) if update.entry else update.missed
        for index, hash_ in enumerate(hashes, update.entries - len(hashes)):
            if index >= printed:
                emit(event="entry", index=index, hash=hash_)
                printed = index + 1
        if update.result:
            _over(update.result, update.entries, update.hash)
            return


def verify(path: Path) -> None:
    save = saves.load(path, GAMES)
    if save.damage:
        warn(save.damage)
    _over(save.match.result, len(save.match.log), save.match.hash)


def _over(result: Result | None, entries: int, hash_: str) -> None:
    emit(event="over", winner=result and result.winner, entries=entries, hash=hash_)
