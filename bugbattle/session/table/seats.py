"""Who sits where."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bugbattle.engine.errors import UserError
from bugbattle.engine.game import AnyGame
from bugbattle.engine.letters import JOINERS, cut
from bugbattle.engine.messages import Text, all_of, content, msg, msg_in, plural
from bugbattle.engine.options import Value

ME = "me"  # a person at this screen
OPEN = "open"  # kept for a LAN player
STAND_IN = "normal"  # the bot that plays for a person who cannot
HERE = "here"  # this machine's peer, offline

MOST_HANDS = 4  # that one screen has room for, in a game where everyone plays at once
MAX_NAME = 24
_INVISIBLE = "\u200b\u2066\u2067\u2068\u2069"  # format characters that Unicode 3.2 did not class as such
_UNNAMED = re.compile(r"Player ([1-9][0-9]?)")  # untranslated: as saves, profiles and peers have it
BIG_SCREEN = "Big screen"  # untranslated: the name of a host for phones at which nobody has given theirs
_UNNAMED_ON_THE_LAN = {
    BIG_SCREEN: msg("Big screen"),
    "Host": msg_in("a player with no name", "Host"),
    "Guest": msg_in("a player with no name", "Guest"),
}
BOT_NAMES = ("Buzz", "Dot", "Flit", "Hop", "Zip", "Nib", "Glow", "Twig")
# The bugs that a player can pick. Until then, each seat has the one at its own index.
AVATARS = (  # untranslated: ids
    *("butterfly", "ladybug", "grasshopper", "bee", "spider", "ant", "stag beetle"),
    *("dragonfly", "caterpillar", "weevil", "mantis", "firefly", "moth", "wasp"),
    *("cicada", "earwig", "flea", "fly", "termite", "centipede", "water strider"),
)
# The bugs that a player can pick after earning them. No seat has one by default.
EARNED_AVATARS = (  # untranslated: ids
    *("snail", "cricket", "bumblebee", "damselfly", "diving beetle", "mosquito"),
    *("pill bug", "millipede", "rhinoceros beetle", "aphid", "shield bug", "stick insect"),
    *("scorpion", "dung beetle", "antlion", "katydid", "lacewing", "cockroach"),
)
ALL_AVATARS = (*AVATARS, *EARNED_AVATARS)


Avatar = Annotated[str, Meta(max_length=40)]  # the species that stands for a player


PHONE = "phone-"  # begins the id of a phone, which stands where a computer's peer would
PhoneId = Annotated[str, Meta(pattern=f"^{PHONE}[0-9a-f]{{10}}$")]


def is_phone(peer: str | None) -> bool:
    return peer is not None and peer.startswith(PHONE)


class SeatRequest(Struct, frozen=True):
    """A seat as it is asked for."""

    player: str  # ME, OPEN, or a bot's level
    name: str = ""
    avatar: str = ""


class MatchPlan(Struct, frozen=True):
    """A match as it is asked for, on the setup screen or the command line."""

    game: AnyGame
    seats: Sequence[SeatRequest]
    options: Mapping[str, Value] = {}
    seed: int | None = None


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat at the table. One with both a peer and a bot is being kept for a lost player."""

    name: str = ""
    peer: str | None = None  # the machine of the person who sits here
    bot: str | None = None  # its level
    picks: dict[str, int] = {}  # of the game's seat options, by id
    ready: bool = False
    avatar: Avatar = ""  # if empty or unknown, `bugs_of` picks one

    @property
    def open(self) -> bool:
        return self.peer is None and self.bot is None

    @property
    def shown_name(self) -> Text:
        """A side of a shipped mission has its name in the reader's language."""
        shown = shown_as(self.name)
        return content(shown) if isinstance(shown, str) and not self.peer else shown


def shown_as(name: str) -> Text:
    """A player with no name is stored as "Player 1", which each reader sees in their own language."""
    if found := _UNNAMED.fullmatch(name):
        # Translators: a player who has given no name.
        return msg("Player {number}", number=found[1])
    return _UNNAMED_ON_THE_LAN.get(name, name)


def all_named(names: Iterable[str]) -> Text:
    """A list such as "Ann, Ben and Player 3"."""
    return all_of([*map(shown_as, names)])


def players_seats(plan: MatchPlan) -> list[int]:
    """The seats that the plan's options leave to players, as a mission does. Empty if they decide no seat."""
    return [seat for seat, fixed in enumerate(plan.game.fixed_seats(plan.options)) if not fixed.bot]


def with_fixed_seats(plan: MatchPlan) -> MatchPlan:
    """The plan with every seat of its mission. It lists the players, and a bot plays for the rest."""
    free = players_seats(plan)
    if not free:
        return plan
    check_players(len(plan.seats), len(free))
    stand_in = next((seat.player for seat in reversed(plan.seats) if seat.player not in (ME, OPEN)), STAND_IN)
    listed = dict(zip(free, plan.seats, strict=False))
    seats = (
        listed.get(seat) or SeatRequest(fixed.bot or stand_in, fixed.name)
        for seat, fixed in enumerate(plan.game.fixed_seats(plan.options))
    )
    return replace(plan, seats=tuple(seats))


def check_players(given: int, room: int) -> None:
    if given > room:
        raise UserError(
            plural(
                "this mission is for {n} player, not {given}; its other sides bring their own bots",
                "this mission is for {n} players, not {given}; its other sides bring their own bots",
                room,
                given=given,
            )
        )


def fill(plan: MatchPlan, me: str) -> tuple[Seat, ...]:
    """The plan's seats, with this machine's people in theirs."""
    seats: list[Seat] = []
    for index, request in enumerate(plan.seats):
        if request.player not in (ME, OPEN):
            check_level(plan.game, request.player, also=(ME, OPEN))
        named = replace(request, name=shortened(request.name))
        seats.append(seat_for(named, index, me, [seat.name for seat in seats]))
    return tuple(seats)


def bugs_of(seats: Sequence[Seat], known: Sequence[str] = ALL_AVATARS) -> list[str]:
    """A seat with no known bug of its own gets one that nobody has picked."""
    picked = {seat.avatar for seat in seats}
    spare = (species for species in AVATARS[len(seats) :] if species not in picked)
    usual = [next(spare) if species in picked else species for species in AVATARS[: len(seats)]]
    return [seat.avatar if seat.avatar in known else bug for seat, bug in zip(seats, usual, strict=True)]


def sharing_fault(game: AnyGame, seats: Iterable[Seat], hands: int = 1) -> Text | None:
    """Why these people cannot play from the computers at which they sit.

    Offline, `hands` people can play at once: one for each gamepad, and one with the mouse.
    """
    people = Counter(seat.peer for seat in seats if seat.peer)
    too_many = (count > (min(hands, MOST_HANDS) if peer == HERE else 1) for peer, count in people.items())
    if game.real_time and any(too_many):
        return msg("In {game} everyone plays at once, so each person needs a computer.", game=game.title)
    return None


def seat_for(request: SeatRequest, index: int, me: str, taken: Iterable[str]) -> Seat:
    if request.player == OPEN:
        return Seat()
    if request.player == ME:
        return Seat(fit_name(request.name, index, taken), peer=me, avatar=request.avatar)
    return Seat(
        fit_name(request.name or bot_name(index), index, taken), bot=request.player, avatar=request.avatar
    )


def bot_name(seat: int) -> str:
    return BOT_NAMES[seat % len(BOT_NAMES)]


def check_level(game: AnyGame, level: str, also: Iterable[str] = ()) -> None:
    if level not in game.bots:
        allowed = ", ".join((*also, *game.bots))
        raise UserError(msg("a seat cannot be {given}: give {allowed}", given=repr(level), allowed=allowed))


def printable(text: str) -> str:
    """One line, without control characters or runs of spaces."""
    # A fixed Unicode version, or peers on different Pythons could disagree.
    category = unicodedata.ucd_3_2_0.category
    blank = {c for c in text if category(c) in ("Cc", "Cf", "Cs") or c in _INVISIBLE} - JOINERS
    words = "".join(" " if c in blank else c for c in text).split()
    return " ".join(word for word in words if not JOINERS.issuperset(word))


def shortened(name: str) -> str:
    """A name cut between letters, before it is sent. Peers could disagree on what a letter is."""
    return cut(printable(name), MAX_NAME)


def fit_name(wanted: str, seat: int, taken: Iterable[str]) -> str:
    """A name that can be printed, is not too long, and is nobody else's. Every peer runs this.

    Capitals do not tell two names apart, since profiles and passes ignore them.
    """
    default = f"Player {seat + 1}"  # untranslated: a name is hashed, so it must be equal on every peer
    name = stem = printable(wanted)[:MAX_NAME].strip() or default
    others, number = {other.casefold() for other in taken}, 1
    while name.casefold() in others:
        number += 1
        name = f"{stem[: MAX_NAME - 2]} {number}"
    return name
