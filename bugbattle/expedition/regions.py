"""The regions and their stops, from assets/expedition/regions.json."""

import functools
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bugbattle.cards.deck import SIX_COLORS, Color, Power
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.system.files import asset

FORMAT = 1

Kind = Literal["lessons", "hand", "party", "sprint", "rescue", "puzzles", "rival"]


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    """How a bot plays. It likes and saves cards by their names, their powers or their reasons to match."""

    most: int = 2  # cards in a turn
    likes: tuple[str, ...] = ()
    saves: tuple[str, ...] = ()


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    species: str
    color: Color
    style: Style
    hello: str
    won: str  # said when the rival has won
    lost: str


class Twist(Struct, frozen=True, forbid_unknown_fields=True):
    """What a stop changes about its region's deck and rules."""

    seats: Annotated[int, Meta(ge=2, le=4)] = 2
    partner: bool = False  # seats 0 and 2 are a team
    hand_size: Annotated[int, Meta(ge=5, le=7)] = 5
    open_hands: bool = False
    no_limit: bool = False
    colors: tuple[Color, ...] = SIX_COLORS  # of the plain cards
    species: int | None = None  # how many the plain cards have
    extra: Power | None = None  # the deck has each of these cards three times
    adds: tuple[str, ...] = ()  # reasons to match
    without: tuple[str, ...] = ()
    lead: int = 0  # cards that make up for a twist that is hard or easy


class Stop(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    kind: Kind
    title: str
    say: str = ""  # before it begins; at a rival's stop, the rival speaks
    gift: str = ""  # a species for the album
    lessons: tuple[str, ...] = ()
    twist: Twist = field(default_factory=Twist)


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    id: str  # also of its scenery, its table and its card back
    name: str
    color: Color
    matches: tuple[str, ...]  # that it brings in
    powers: tuple[Power, ...]
    stars_for_back: int  # in the whole Expedition
    rival: Rival
    stops: tuple[Stop, ...]


class _RegionsFile(Struct):
    format: int
    daily: Stop
    regions: tuple[Region, ...]


@functools.cache
def _file() -> _RegionsFile:
    file: _RegionsFile = read_json(asset("expedition", "regions.json"), _RegionsFile, FORMAT)
    return file


def regions() -> tuple[Region, ...]:
    return _file().regions


def daily_stop() -> Stop:
    return _file().daily


@functools.cache
def stops() -> tuple[Stop, ...]:
    return tuple(stop for region in regions() for stop in region.stops)


def region_of(stop: Stop) -> Region:
    """The puzzle of the day belongs to none, and is played in the first."""
    return next((region for region in regions() if stop in region.stops), regions()[0])


def regions_up_to(region: Region) -> tuple[Region, ...]:
    return regions()[: regions().index(region) + 1]
