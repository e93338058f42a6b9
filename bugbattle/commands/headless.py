"""Matches with no window: `--headless` play, and `replay --verify`."""

from pathlib import Path

from bugbattle.commands.output import emit, warn
from bugbattle.engine import saves
from bugbattle.engine.game import Result
from bugbattle.session.games import GAMES
from bugbattle.session.session import Session

IDLE_SECONDS = 0.1


def play(session: Session, pace: float) -> None:
    """Let a bot play this machine's seats to the end."""
    session.autopilot = pace
    while True:
        update = session.next_update()
        while notice := session.next_notice():
            warn(notice)
        if update is None:
            session.wait(IDLE_SECONDS)
            continue
        if update.entry:
            emit(event="entry", index=update.entries - 1, hash=update.hash)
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
