"""Matches with no window: `--headless` play, and `replay --verify`."""

import time
from pathlib import Path

from bugbattle.engine import saves
from bugbattle.engine.errors import UserError
from bugbattle.engine.result import Result
from bugbattle.engine.system.output import emit, warn
from bugbattle.games import GAMES
from bugbattle.session.session import Session

IDLE_SECONDS = 0.1


def serve_phones(session: Session) -> None:
    from bugbattle.phones.room import PhoneRoom  # aiohttp is loaded only for phones
    from bugbattle.profiles.players import Profiles
    from bugbattle.profiles.store import Store

    emit(event="phones", url=PhoneRoom(session, Store("profiles.json", Profiles, warn)).url)


def play(session: Session, pace: float) -> None:
    """Let a bot play this machine's seats to the end."""
    session.bots.autopilot = pace
    with session.lock:
        session.updates.drop_earlier_matches()
        hashes, match_id = session.table.hashes, session.table.match_id
    printed = len(hashes) if session.link.offline else 0  # a LAN peer prints the entries that it missed, too
    while True:
        session.companion.tick()
        with session.lock:
            update = session.next_update()
            if update and update.match == session.table.matches:  # or else a rematch has replaced the list
                printed = printed if session.table.match_id == match_id else 0  # the host ended that one
                hashes, match_id = session.table.hashes, session.table.match_id
        while notice := session.next_notice():
            warn(notice.text)
        if update is None:
            if (failure := session.link.failure) and failure.cause == "stopped":
                warn(failure.message)
                emit(event="stopped", entries=printed)
                return
            if failure:
                raise UserError(failure.message)
            session.wait(IDLE_SECONDS)
            continue
        for index in range(printed, update.entries):
            emit(event="entry", index=index, hash=hashes[index])
        printed = max(printed, update.entries)  # a peer that had to play the log again sees entries twice
        if session.live and session.link.offline and update.actor in session.my_seats:
            time.sleep(pace)  # the match's own clock is virtual
        if update.result:
            _over(
                update.result,
                update.entries,
                hashes[update.entries - 1] if update.entries else _hash_now(session),
            )
            return


def _hash_now(session: Session) -> str:
    with session.lock:
        assert session.table.match
        return session.table.match.hash


def verify(path: Path) -> None:
    save = saves.load(path, GAMES)
    if save.damage:
        warn(save.damage)
    _over(save.match.result, len(save.match.log), save.match.hash)


def _over(result: Result | None, entries: int, hash_: str) -> None:
    emit(event="over", winner=result and result.winner, entries=entries, hash=hash_)
