"""Races and their kinds of bug, as their files hold them. docs/makers/files.md describes the format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bugbattle.engine.content import pictures
from bugbattle.engine.content.library import ContentLibrary
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.content.validation import advice, fold, shown
from bugbattle.engine.errors import FileError
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system.files import asset
from bugbattle.war.model.maps import FileStruct

FORMAT = 1
MIN_BUG_SIDE, MAX_BUG_SIDE = 4, 64
MAX_AMOUNT = 99
MAX_NAME = 20
MAX_MOTTO = 60
MAX_BUGS = 40  # in one race
MAX_ARMY = 100
MAX_RACES = 24  # in one battle
DEFAULT_ART = "colony"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
BugSide = Annotated[int, Meta(ge=MIN_BUG_SIDE, le=MAX_BUG_SIDE)]
Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]


class Kind(FileStruct, frozen=True):
    name: Name  # its species
    move: Amount
    attack: Amount
    defence: Positive
    price: Positive
    size: tuple[BugSide, BugSide] = (40, 56)
    jump: bool = False
    fly: bool = False
    climb: bool = True
    picture: pictures.Picture = ""

    @property
    def drawn_as(self) -> str:
        return self.picture or self.name


class Race(FileStruct, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    name: Name
    bugs: Annotated[tuple[Kind, ...], Meta(max_length=MAX_BUGS)]
    motto: Annotated[str, Meta(max_length=MAX_MOTTO)] = ""
    art: Annotated[str, Meta(max_length=40)] = ""  # names the pictures of its artefact and bases
    # The ready-made army buys these in turn, while the budget lasts.
    army: Annotated[tuple[Name, ...], Meta(max_length=MAX_ARMY)] = ()


def drawn_as(species: str, kinds: Iterable[Kind]) -> str:
    """For a species that is named apart from its race, as a speaker is."""
    return next((kind.picture for kind in kinds if kind.picture and kind.name == fold(species)), species)


def read_race(path: Path) -> Race:
    race = tidied(read_json(path, Race, FORMAT))
    if fault := race_fault(race) or art_fault(race):
        raise FileError(path, fault)
    return race


def tidied(race: Race) -> Race:
    """The names of bugs and of art in lower case, however a file spells them."""
    bugs = tuple(
        replace(kind, name=fold(kind.name), picture=pictures.tidied(kind.picture)) for kind in race.bugs
    )
    return replace(race, bugs=bugs, art=fold(race.art), army=tuple(map(fold, race.army)))


def art_fault(race: Race) -> Text | None:
    """Why the race cannot be drawn as its file asks."""
    for index, kind in enumerate(race.bugs):
        if fault := pictures.picture_fault(kind.picture):
            return msg("bugs[{index}]: {fault}", index=index, fault=fault)
    if not race.art or race.art in (drawn := _art_names()):
        return None
    # Translators: "art" is a key in a race's file, and stays in English.
    return msg("art cannot be {given}; {advice}", given=shown(race.art), advice=advice(race.art, drawn))


def plainest(race: Race) -> Race:
    """The same race, with no art or army that it would have anyway. For files only: its hash differs."""
    every_bug = tuple(kind.name for kind in race.bugs)
    return replace(
        race,
        art="" if race.art == DEFAULT_ART else race.art,
        army=() if race.army == every_bug else race.army,
    )


def race_fault(race: Race) -> Text | None:
    """Why the race cannot be played."""
    names = [kind.name for kind in race.bugs]
    if not names:
        # Translators: "bugs" is a key in a race's file, and stays in English.
        return msg("bugs is empty, and a race needs at least one")
    for index, name in enumerate(names):
        if name in names[:index]:
            return msg(
                "bugs[{index}] is called {name}, and so is bugs[{first}]",
                index=index,
                name=shown(name),
                first=names.index(name),
            )
    for index, name in enumerate(race.army):
        if name not in names:
            return msg(
                "army[{index}] is {name}, but the race has no such bug; {advice}",
                index=index,
                name=shown(name),
                advice=advice(name, names),
            )
    return None


def _art_names() -> list[str]:
    return sorted(path.stem.split("-")[0] for path in asset("art", "sites").glob("*-artefact.svg"))


RACES = ContentLibrary("race", ".json", read_race, title=lambda race: race.name)
