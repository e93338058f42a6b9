"""Host, join or resume a LAN session. On failure each raises UserError and leaves nothing running."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from bugbattle.engine import saves
from bugbattle.engine.errors import FileError, UserError
from bugbattle.engine.messages import msg, sentence
from bugbattle.games import GAMES
from bugbattle.session.lan import restoring
from bugbattle.session.lan.discovery import Addresses
from bugbattle.session.lan.link import LanLink
from bugbattle.session.link import Access
from bugbattle.session.saving import evenings, save_folder
from bugbattle.session.saving.evenings import EveningRecord, SavedEvening
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Configure, TableSettings
from bugbattle.session.table.seats import MatchPlan


def host(plan: MatchPlan, access: Access, port: int = 0, save: Path | None = None, timer: int = 0) -> Session:
    """Open a table. Port 0 is the usual one if that is free, or else any."""

    def configure(session: Session) -> Configure:
        order = session.arranger.configure(plan, session.link.me)
        session.autosave.check()
        return order

    return _open_table(access, port, save, None, configure, TableSettings(timer=timer, grows=True))


def host_saved(path: Path, access: Access, port: int = 0) -> Session:
    """Open the table of a saved LAN match again. It goes on in the same file, and with the same join code."""
    save = saves.load(path, GAMES)
    if save.match.result:
        raise FileError(path, msg("that match is over"))
    record = restoring.record_of(save)
    session = _open_table(
        access._replace(code=(access.code or "").strip() or (record or save.header).code),
        port,
        None if save_folder.holds(path) else path,
        save.keeper,
        lambda session: restoring.of_save(save, record, session.link.me),
        record.settings if record else TableSettings(grows=True),
    )
    if save.damage:
        session.notify(sentence(save.damage))
    return session


def host_evening(record: EveningRecord, access: Access, port: int = 0) -> Session:
    """Open the table of an evening again, with its points, its chat and its join code."""
    return _open_table(
        access._replace(code=(access.code or "").strip() or record.code),
        port,
        None,
        record.keeper,
        lambda session: restoring.of_evening(record, session.arranger, session.link.me),
        record.settings,
    )


def join(addresses: Addresses, access: Access, save: Path | None = None, *, watch: bool = False) -> Session:
    """Start joining in the background. In the end the link is `seated`, or has a `failure`."""
    with _new_session(access, save) as (session, link):
        earlier = save_folder.describe(save) if save else None
        keeper = earlier.keeper if isinstance(earlier, saves.Summary) and not earlier.result else None
        # A file that this player was writing before a crash is used again. Any other must be new.
        if not (keeper and link.take_token("join", {keeper: ""}).id == keeper):
            session.autosave.check()
        link.join(addresses, watch=watch)
    return session


def arrived(session: Session) -> Session:
    """Wait until a session has caught up with its table."""
    with _closing_on_error(session):
        while not (session.link.seated and session.table.game):
            if failure := session.link.failure:
                raise UserError(failure.message)
            session.wait(0.1)
    return session


def unfinished() -> list[saves.Summary | SavedEvening]:
    """The LAN matches, and the evenings between two matches, that can be hosted again. Newest first."""
    matches = [save for save in save_folder.recent_lan_matches() if not save.result]
    both: list[saves.Summary | SavedEvening] = [*matches, *evenings.between_matches()]
    return sorted(both, key=lambda each: each.written, reverse=True)


def _open_table(
    access: Access,
    port: int,
    save: Path | None,
    keeper: str | None,
    configure: Callable[[Session], Configure],
    settings: TableSettings,
) -> Session:
    grace = settings.grace if access.grace is None else access.grace
    with _new_session(access._replace(grace=None), save) as (session, link):
        identity = link.take_token("host", {keeper: ""} if keeper else {})
        order = configure(session)
        with session.lock:  # so that nobody is welcomed before these two are proposed
            link.host(identity, port)
            link.send(order)
            link.send(replace(settings, grace=grace, grows=settings.grows and access.grows))
        arrived(session)
        while link.sending and not link.failure:
            session.wait(0.1)
    return session


@contextlib.contextmanager
def _new_session(access: Access, save: Path | None) -> Iterator[tuple[Session, LanLink]]:
    session = Session(save)
    session.link = link = LanLink(session, access)
    with _closing_on_error(session):
        yield session, link


@contextlib.contextmanager
def _closing_on_error(session: Session) -> Iterator[None]:
    try:
        yield
    except BaseException:
        session.close()
        raise
