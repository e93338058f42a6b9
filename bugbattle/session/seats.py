"""Who sits where."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from bugbattle.engine.errors import Mistake
from bugbattle.engine.game import Game
from bugbattle.engine.options import Value

ME = "me"  # a person at this screen
OPEN = "open"  # kept for a LAN player
STAND_IN = "normal"  # the bot that plays for a person who cannot

MAX_NAME = 24
_BOT_NAMES = ("Buzz", "Dot", "Flit", "Hop", "Zip", "Nib", "Glow", "Twig")


class Request(Struct, frozen=True):
    """A seat as it is asked for."""

    player: str  # ME, OPEN, or a bot's level
    name: str = ""


class Plan(Struct, frozen=True):
    """A match as it is asked for, on the setup screen or the command line."""

    game: Game
    seats: Sequence[Request]
    options: Mapping[str, Value] = {}
    seed: int | None = None


class Seat(Struct, frozen=True):
    """A seat at the table. One with both a peer and a bot is being kept for a lost player."""

    name: str = ""
    peer: str | None = None  # the machine of the person who sits here
    bot: str | None = None  # its level

    @property
    def open(self) -> bool:
        return self.peer is None and self.bot is None


def fill(plan: Plan, me: str) -> tuple[Seat, ...]:
    """The plan's seats, with this machine's people in theirs."""
    seats: list[Seat] = []
    for index, request in enumerate(plan.seats):
        taken = [seat.name for seat in seats]
        if request.player == OPEN:
            seats.append(Seat())
        elif request.player == ME:
            seats.append(Seat(fit_name(request.name, index, taken), peer=me))
        else:
            check_level(plan.game, request.player, also=(ME, OPEN))
            name = request.name or _BOT_NAMES[index % len(_BOT_NAMES)]
            seats.append(Seat(fit_name(name, index, taken), bot=request.player))
    return tuple(seats)


def check_level(game: Game, level: str, also: Iterable[str] = ()) -> None:
    if level not in game.bots:
        raise Mistake(f"a seat cannot be {level!r}: give {', '.join((*also, *game.bots))}")


def fit_name(wanted: str, seat: int, taken: Iterable[str]) -> str:
    """A name that can be printed, is not too long, and is nobody else's."""
    # A fixed Unicode version, or peers on different Pythons could disagree.
    category = unicodedata.ucd_3_2_0.category
    printable = "".join(" " if category(c) in ("Cc", "Cf", "Cs") else c for c in wanted)
    name = stem = " ".join(printable.split())[:MAX_NAME].strip() or f"Player {seat + 1}"
    others, number = set(taken), 1
    while name in others:
        number += 1
        name = f"{stem[: MAX_NAME - 2]} {number}"
    return name
