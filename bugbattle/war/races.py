"""Races and their kinds of bug, as their files hold them."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from bugbattle.engine.errors import Mistake
from bugbattle.engine.files import read_json
from bugbattle.war.maps import Name, Record

FORMAT = 1
MAX_BUG_SIDE = 64

BugSide = Annotated[int, Meta(ge=4, le=MAX_BUG_SIDE)]
Amount = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]


class Kind(Record, frozen=True):
    name: Name  # its species, which also names its picture
    move: Amount
    attack: Amount
    defence: Positive
    price: Positive
    size: tuple[BugSide, BugSide] = (40, 56)
    jump: bool = False
    fly: bool = False
    climb: bool = True


class Race(Record, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    name: Name
    bugs: Annotated[tuple[Kind, ...], Meta(max_length=40)]
    motto: Annotated[str, Meta(max_length=120)] = ""
    art: str = ""  # names the pictures of its artefact and bases
    army: tuple[str, ...] = ()  # the ready-made army buys these in turn, while the budget lasts


def read_race(path: Path) -> Race:
    race: Race = read_json(path, Race, FORMAT)
    if not race.bugs:
        raise Mistake(f"{path}: a race needs at least one bug")
    if unknown := [name for name in race.army if name not in {kind.name for kind in race.bugs}]:
        raise Mistake(f"{path}: the army names {unknown[0]!r}, which is not one of the race's bugs")
    return race
