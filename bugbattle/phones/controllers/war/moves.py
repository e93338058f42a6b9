"""What the page may send in a battle.

`entries` is how many the page had seen, so that a doubled or a late tap does nothing.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bugbattle.phones.commands import Short
from bugbattle.war.model.maps import Height
from bugbattle.war.model.state import Mode

OnPad = Annotated[float, Meta(ge=-2, le=2)]


class PickRace(Struct, frozen=True, tag="race"):
    race: int


class Hire(Struct, frozen=True, tag="hire"):
    kind: int
    change: Literal[-1, 1]


class Place(Struct, frozen=True, tag="place"):
    recruit: int
    x: OnPad
    y: OnPad


class ReadyMade(Struct, frozen=True, tag="ready-made"):
    pass


class UsualPlaces(Struct, frozen=True, tag="usual-places"):
    pass


class SelectBug(Struct, frozen=True, tag="bug"):
    bug: int


class SelectBase(Struct, frozen=True, tag="base"):
    base: int


class Purchase(Struct, frozen=True, tag="buy"):
    offer: int
    entries: int


class Point(Struct, frozen=True, tag="point"):
    x: OnPad
    y: OnPad


class GoFor(Struct, frozen=True, tag="target"):
    mark: Short


class Way(Struct, frozen=True, tag="way"):
    mode: Mode | None


class Cling(Struct, frozen=True, tag="cling"):
    level: Height | None


class Waypoint(Struct, frozen=True, tag="waypoint"):
    change: Literal[-1, 1]


class Go(Struct, frozen=True, tag="go"):
    forecast: int  # the number of the one that the page showed


class Allot(Struct, frozen=True, tag="allot"):
    bug: int
    target: int
    change: Literal[-1, 1]


class Press(Struct, frozen=True, tag="press"):
    button: Literal["ready", "earn", "stay", "end", "yes", "no", "best", "fight", "resign"]
    entries: int


ArmyMove = PickRace | Hire | Place | ReadyMade | UsualPlaces
AimMove = Point | GoFor | Way | Cling | Waypoint
AnyMove = ArmyMove | AimMove | SelectBug | SelectBase | Purchase | Go | Allot | Press
