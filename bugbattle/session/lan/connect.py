"""Host, join or resume a LAN session. On failure each raises UserError and leaves nothing running."""

import contextlib
from collections.abc import Collection, Iterator
from pathlib import Path

from bugbattle.engine import saves
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import sentence
from bugbattle.games import GAMES
from bugbattle.session.lan.discovery import Addresses
from bugbattle.session.lan.link import LanLink
from bugbattle.session.lan.tokens import Purpose
from bugbattle.session.link import Access
from bugbattle.session.saving import save_folder
from bugbattle.session.session import Session
from bugbattle.session.table import arrange
from bugbattle.session.table.orders import GRACE, Configure, TableSettings
from bugbattle.session.table.seats import MatchPlan

MAX_LISTED = 20


def host(plan: MatchPlan, access: Access, port: int = 0, save: Path | None = None, timer: int = 0) -> Session:
    """Open a table. Port 0 is the usual one if that is free, or else any."""
    with _new_session(access, "host", save) as (session, link):
        configure = session.arranger.configure(plan, link.me)
        if save:
            saves.check_unused(save)
        _open_table(session, link, port, configure, _settings(access, timer))
    return session


def host_saved(path: Path, access: Access, port: int = 0) -> Session:
    """Open the table of a saved LAN match again. It goes on in the same file, and with the same join code."""
    save = saves.load(path, GAMES)
    automatic = path.parent == save_folder.lan_folder()
    access = access._replace(code=(access.code or "").strip() or save.header.code)
    with _new_session(access, "host", None if automatic else path, [save.keeper or ""]) as (session, link):
        _open_table(session, link, port, arrange.configure_saved(save, link.me), _settings(access))
    if save.damage:
        session.notify(sentence(save.damage))
    return session


def join(addresses: Addresses, access: Access, save: Path | None = None, *, watch: bool = False) -> Session:
    """Start joining in the background. In the end the link is `seated`, or has a `failure`."""
    with _new_session(access, "watch" if watch else "join", save) as (session, link):
        session.autosave.check()
        link.join(addresses)
    return session


def arrived(session: Session) -> Session:
    """Wait until a session has caught up with its table."""
    with _closing_on_error(session):
        while not (session.link.seated and session.table.game):
            if failure := session.link.failure:
                raise UserError(failure.message)
            session.wait(0.1)
    return session


def saved_matches() -> list[saves.Summary]:
    """The unfinished LAN matches that this computer saved automatically, newest first."""
    paths = [path for path in save_folder.files() if path.parent == save_folder.lan_folder()]
    found = map(save_folder.describe, paths[:MAX_LISTED])
    return [save for save in found if isinstance(save, saves.Summary) and not save.result]


def _settings(access: Access, timer: int = 0) -> TableSettings:
    return TableSettings(GRACE if access.grace is None else access.grace, timer)


def _open_table(
    session: Session, link: LanLink, port: int, configure: Configure, settings: TableSettings
) -> None:
    with session.lock:  # so that nobody is welcomed before these two are proposed
        link.host(port)
        link.send(configure)
        link.send(settings)
    arrived(session)
    while link.sending and not link.failure:
        session.wait(0.1)


@contextlib.contextmanager
def _new_session(
    access: Access, purpose: Purpose, save: Path | None, peers: Collection[str] = ()
) -> Iterator[tuple[Session, LanLink]]:
    session = Session(save)
    session.link = link = LanLink(session, access, purpose, peers)
    session.autosave.keeper, session.autosave.code = link.me, link.code
    with _closing_on_error(session):
        yield session, link


@contextlib.contextmanager
def _closing_on_error(session: Session) -> Iterator[None]:
    try:
        yield
    except BaseException:
        session.close()
        raise
