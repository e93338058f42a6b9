"""Finding a table: what a table says about itself, the list of those nearby, and typed addresses."""

import contextlib
import ipaddress
import os
import time
from importlib import metadata
from typing import NamedTuple

import net
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, joined, msg
from bugbattle.games import GAMES
from bugbattle.session.lan import compatibility, reasons
from bugbattle.session.table.seats import printable, shortened
from bugbattle.session.table.state import TableState

# Only shown, in reports and to a peer with another protocol. compatibility.py decides who can play together.
VERSION = "{} (rules {})".format(
    metadata.version("bugbattle"), ".".join(str(game.rules_version) for game in GAMES.values())
)
SEARCH_SECONDS = 10

Addresses = tuple[net.Address, ...]

_STATES = ("lobby", "saved", "playing", "over")


class Listing(NamedTuple):
    """A table as it describes itself. Anyone can announce anything, so every field is sanitized."""

    id: str
    addresses: Addresses
    host: str  # or empty
    game: str  # a key of GAMES, or empty
    seats: int
    open: int
    state: str  # one of _STATES
    locked: bool
    compatible: bool


def advert(table: TableState) -> dict[str, str]:
    state = "playing" if table.playing else "over" if table.match else "saved" if table.saved_log else "lobby"
    return {
        **compatibility.requirements(table),
        "host": table.name_of(table.leader),
        "seats": str(len(table.seats)),
        "open": str(sum(seat.open for seat in table.seats)),
        "state": state,
    }


def listing(table: net.FoundTable) -> Listing:
    info, counts = table.info, {str(count): count for count in range(MAX_SEATS + 1)}
    seats = counts.get(info.get("seats", ""), 0)
    return Listing(
        table.id,
        table.addresses,
        shortened(info.get("host", "")),
        info["game"] if info.get("game") in GAMES else "",
        seats,
        min(seats, counts.get(info.get("open", ""), 0)),
        info["state"] if info.get("state") in _STATES else "lobby",
        table.locked,
        compatibility.meets(info),
    )


class NearbyTables:
    """Looks for tables until it is closed."""

    def __init__(self, interface: str | None = None) -> None:
        self._browser = net.Browser(choose_interface(interface))

    @property
    def tables(self) -> list[Listing]:
        return [listing(table) for table in self._browser.tables()]

    @property
    def problem(self) -> Text | None:
        problem = self._browser.problem
        return reasons.BROWSE_PROBLEMS[problem] if problem else None

    def close(self) -> None:
        self._browser.close()


def first_table(interface: str | None, host: str | None = None) -> Addresses:
    """Wait for a table to be discovered; if a `host` is named, for theirs."""
    deadline = time.monotonic() + SEARCH_SECONDS
    with contextlib.closing(NearbyTables(interface)) as nearby:
        while time.monotonic() < deadline:
            for table in nearby.tables:
                if host is None or table.host.casefold() == printable(host).casefold():
                    return table.addresses
            time.sleep(0.02)
        advice = nearby.problem or msg("Check that one is open on this network, or give its address.")
    seconds = str(SEARCH_SECONDS)
    if host is None:
        none = msg("No table was found in {seconds} seconds.", seconds=seconds)
    else:
        none = msg(
            "No table hosted by {host} was found in {seconds} seconds.", host=repr(host), seconds=seconds
        )
    raise UserError(joined(" ", [none, advice]))


def typed_address(text: str) -> Addresses:
    try:
        return (net.parse_address(text),)
    except net.BadAddress as error:
        raise UserError(reasons.of_address(error)) from None


def choose_interface(given: str | None) -> str | None:
    """The one address of this computer to use, or None for all of them."""
    interface = (given or os.environ.get("BUGBATTLE_INTERFACE", "")).strip()
    try:
        if not interface or ipaddress.ip_address(interface).is_unspecified:
            return None
        net.check_interface(interface)
    except net.CannotListen as error:
        raise UserError(reasons.of_listening(error)) from None
    except ValueError:
        raise UserError(
            msg("The interface must be an IP address of this computer, not {given}.", given=repr(interface))
        ) from None
    return interface
