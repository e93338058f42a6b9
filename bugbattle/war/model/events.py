"""What can happen in a battle.

Events are neither stored nor hashed. They carry their consequences, so that a screen can show the battle
between two events without applying a rule.
"""

from typing import Literal

from bugbattle.engine.game import Event
from bugbattle.war.model.missions import GoalStatus, Say
from bugbattle.war.model.state import Bug, Leg, Site, Stop, Strike

DefeatCause = Literal["seized", "resigned", "failed", "beaten"]


class Mustered(Event, frozen=True):
    """A seat has picked its army, which is still secret."""

    seat: int


class ArmiesShown(Event, frozen=True):
    races: tuple[int, ...]  # by seat
    bugs: tuple[Bug, ...]


class ThrewForStart(Event, frozen=True):
    throws: tuple[tuple[int, int], ...]  # (seat, number); the highest starts, and ties throw again


class Threw(Event, frozen=True):
    seat: int
    dice: tuple[bool, ...]
    round: int


class Produced(Event, frozen=True):
    base: int
    earned: int


class Bought(Event, frozen=True):
    bug: Bug


class Moved(Event, frozen=True):
    """A bug went along its route, from one bump to the next or to the end."""

    bug: int
    origin: tuple[int, int]
    route: tuple[Leg, ...]
    since: int  # millimeters of the route that earlier events covered
    to: Stop


class Engaged(Event, frozen=True):
    bug: int
    by: int  # the seat that wanted the fight


class Shifted(Event, frozen=True):
    """A guard was put on its site's center, or a clinging bug fell to the foot."""

    bug: Bug


class Fought(Event, frozen=True):
    strikes: tuple[Strike, ...]
    dead: tuple[int, ...]


class Seized(Event, frozen=True):
    site: int
    seat: int
    former: int | None  # the owner before; None for a place that became a base
    after: Site  # an artefact is unchanged here, and goes with the Defeated or Robbed event that follows


class Defeated(Event, frozen=True):
    seat: int
    cause: DefeatCause
    by: int | None  # who seized its artefact
    removed: tuple[int, ...]  # the seat's bugs
    sites: tuple[Site, ...]  # every site of the map, afterwards
    alive: tuple[int, ...]  # the seats that are left


class Arrived(Event, frozen=True):
    bugs: tuple[Bug, ...]


# In a mission


class GoalChanged(Event, frozen=True):
    goal: int
    status: GoalStatus


class Spoke(Event, frozen=True):
    line: Say


class CoinsGiven(Event, frozen=True):
    seat: int
    coins: int


class Banked(Event, frozen=True):
    """Coins that a seat was given have reached a base."""

    base: int
    coins: int


# In Cake


class Scored(Event, frozen=True):
    seat: int
    crumbs: tuple[int, ...]
    points: int
    totals: tuple[int, ...]  # by seat, afterwards


class Robbed(Event, frozen=True):
    """A seat has lost its artefact, and the points for it."""

    seat: int
    by: int
    points: int
    totals: tuple[int, ...]
