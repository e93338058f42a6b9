"""Opens a LAN table for phones, at which this computer is only the big screen."""

from msgspec.structs import replace

from bugbattle.client.match.screen import show_with_phones
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MIN_SEATS
from bugbattle.engine.messages import Text, capitalized, msg
from bugbattle.session.link import Access
from bugbattle.session.table.seats import BIG_SCREEN, OPEN, MatchPlan, SeatRequest, players_seats, shown_as

PHONES_TABLE = msg("Table for phones")


def table_title(host: str) -> Text:
    if host == BIG_SCREEN:
        return PHONES_TABLE
    return msg("{name}’s table", name=shown_as(host)) if host else msg("Somebody’s table")


def host_for_phones(page: Screen, plan: MatchPlan, code: str = "") -> None:
    """The table takes the page's place. It has the plan's game and options, and every seat is open."""
    from bugbattle.session.lan import connect  # the network is loaded only for LAN play

    window = page.window
    seats = len(players_seats(plan)) or max(MIN_SEATS, len(plan.seats))
    access = Access(window.settings.name or BIG_SCREEN, code)
    try:
        session = connect.host(replace(plan, seats=[SeatRequest(OPEN)] * seats), access)
    except UserError as error:
        window.push(MessageDialog(window, msg("The table cannot be opened"), capitalized(error.message)))
    else:
        page.close()
        show_with_phones(window, session)
