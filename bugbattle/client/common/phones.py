"""Switching phones on at a LAN table. Until then aiohttp is not loaded, and nothing listens."""

from typing import TYPE_CHECKING, cast

from bugbattle.client.shell.window import Window
from bugbattle.session.session import Companion, Session
from bugbattle.session.table.orders import PhoneLost

if TYPE_CHECKING:
    from bugbattle.phones.room import PhoneRoom


def phones_of(session: Session) -> "PhoneRoom | None":
    return None if type(session.companion) is Companion else cast("PhoneRoom", session.companion)


def serve_phones(window: Window, session: Session) -> "PhoneRoom":
    """It ends with the session. Raises UserError if it cannot listen."""
    from bugbattle.phones.room import PhoneRoom

    return phones_of(session) or PhoneRoom(session, window.profiles, window.wake)


def stop_serving_phones(session: Session) -> None:
    """Their players leave the table, which goes on."""
    if room := phones_of(session):
        room.switch_off()
    for phone in session.table.phones_at(session.link.me):
        session.order(PhoneLost(phone, goodbye=True))
