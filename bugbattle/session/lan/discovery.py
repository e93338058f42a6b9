"""Finding a table: what a table says about itself, the list of those nearby, and typed addresses."""

import contextlib
import ipaddress
import os
import time
from collections.abc import Iterable, Mapping
from importlib import metadata
from typing import NamedTuple

import net
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, joined, msg
from bugbattle.games import GAMES
from bugbattle.session.lan import reasons
from bugbattle.session.lan.replication import compatibility
from bugbattle.session.saving import evenings
from bugbattle.session.table.seats import MAX_NAME, printable, shortened
from bugbattle.session.table.state import TableState

# Only shown, in reports and to a peer with another protocol. compatibility.py decides who can play together.
VERSION = "{} (rules {})".format(
    metadata.version("bugbattle"), ".".join(str(game.rules_version) for game in GAMES.values())
)
# Release 0.1.0 shows the whole label to its player, and has no other way to be told this.
BANNER = f"{VERSION}; the host can give you a copy with Share the game"  # untranslated: 0.1.0 is English
SEARCH_SECONDS = 10
REMEMBERED_TABLES = 3  # whose players' addresses are called too, in case multicast is dropped
MAX_KNOWN_PLAYERS = 24  # that fit in an advert
COLLECTS = "collects"  # in the advert of a computer that collects records, which is no table to play at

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
    grows: bool = False  # one more guest would get a new seat
    origin: str = ""
    going: bool = True  # it has a majority
    evening: str = ""
    match: str = ""
    players: Mapping[str, str] = {}  # the name of each peer that has or had a seat there
    away: tuple[str, ...] = ()  # the peers for which a seat is kept


def advert(table: TableState) -> dict[str, str]:
    state = "playing" if table.playing else "over" if table.match else "saved" if table.restored else "lobby"
    people = (*table.seats, *(person for guest in table.guests.values() for person in guest.unseated))
    earlier = (placing.peer for placing in table.evening.placings.values())
    peers = dict.fromkeys(filter(None, (*(person.peer for person in people), *earlier)))
    away = dict.fromkeys(person.peer for person in people if person.peer and table.is_absent(person))
    return {
        **compatibility.requirements(table),
        "host": table.name_of(table.host),
        "seats": str(len(table.seats)),
        "open": str(sum(seat.open for seat in table.seats)),
        "grows": "yes" if table.can_grow else "",
        "state": state,
        "evening": table.evening.id,
        "match": table.match_id,
        "away": " ".join([*away][:MAX_SEATS]),
        "players": "\n".join(f"{p[:16]} {table.name_of(p)[:MAX_NAME]}" for p in [*peers][:MAX_KNOWN_PLAYERS]),
    }


def players_in(advert: Mapping[str, str]) -> dict[str, str]:
    lines = (line.partition(" ") for line in advert.get("players", "").split("\n"))
    return {peer: name for peer, _, name in lines if peer}


def remembered_addresses(leading_to: Addresses | None = None) -> Addresses:
    """Where the players of our last few tables were; or only of the one that had one of these addresses."""
    tables = [[net.Address(*a) for a in each.record.addresses] for each in evenings.latest(REMEMBERED_TABLES)]
    if leading_to is not None:
        tables = [addresses for addresses in tables if set(addresses) & set(leading_to)][:1]
    return tuple(dict.fromkeys(address for addresses in tables for address in addresses))


def own_records(table: Listing, records: Iterable[evenings.EveningRecord]) -> list[evenings.EveningRecord]:
    """What this computer has kept from being at that table before."""
    return [each for each in records if each.evening.id == table.evening or each.unfinished == table.match]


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
        bool(info.get("grows")),
        table.origin,
        table.playing,
        info.get("evening", ""),
        info.get("match", ""),
        players_in(info),
        tuple(info.get("away", "").split()),
    )


class NearbyTables:
    """Looks for tables until it is closed."""

    def __init__(self, interface: str | None = None, known: Iterable[net.Address] = ()) -> None:
        self._browser = net.Browser(choose_interface(interface), {*known, *remembered_addresses()})

    @property
    def tables(self) -> list[Listing]:
        return [listing(table) for table in self._browser.tables() if COLLECTS not in table.info]

    @property
    def every_answer(self) -> list[Listing]:
        """A table appears once for each of its peers that answers."""
        return [listing(table) for table in self._browser.answers()]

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


def own_addresses(interface: str | None) -> list[str]:
    """At which others may reach this computer, likeliest first."""
    return net.local_addresses(interface)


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
