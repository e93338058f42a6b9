"""Goals and triggers, as a setup holds them. docs/makers/goals.md describes them.

A bug is given by its id, which is its place among the starting bugs. A site or a goal is given by its index.
"""

from typing import Annotated, Literal

from msgspec import Meta

from bugbattle.engine.game import MAX_SEATS
from bugbattle.war.model.maps import MAX_PLACES, FileStruct, Zone
from bugbattle.war.model.races import MAX_RACES, Name

MAX_GOALS = 32
MAX_TRIGGERS = 64
MAX_EFFECTS = 8  # of one trigger
MAX_NAMED_BUGS = 100  # in one goal or effect
MAX_LINE = 200
MAX_LINES = 12  # of a briefing
MAX_THROWS = 40
MAX_ROLL = 10
MAX_NICKNAME = 24

Index = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1, le=1000)]
CountOrZero = Annotated[int, Meta(ge=0, le=1000)]
Bugs = Annotated[tuple[Index, ...], Meta(max_length=MAX_NAMED_BUGS)]
SomeBugs = Annotated[tuple[Index, ...], Meta(min_length=1, max_length=MAX_NAMED_BUGS)]
Sites = Annotated[tuple[Index, ...], Meta(max_length=MAX_PLACES)]
SomeSites = Annotated[tuple[Index, ...], Meta(min_length=1, max_length=MAX_PLACES)]
Line = Annotated[str, Meta(max_length=MAX_LINE)]
Nickname = Annotated[str, Meta(max_length=MAX_NICKNAME)]
Throws = Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_ROLL)], ...], Meta(max_length=MAX_THROWS)]


class _Tagged(FileStruct, frozen=True, tag_field="kind"):
    pass


# What a goal asks for. Allies' bugs, bases and coins count too.


class Seize(_Tagged, frozen=True, tag="seize"):
    sites: Sites = ()  # none for any bases
    count: CountOrZero = 0  # how many of them; 0 for all


class Hold(_Tagged, frozen=True, tag="hold"):
    """Own all these bases at the end of so many rounds in a row."""

    sites: SomeSites
    rounds: Count


class Defeat(_Tagged, frozen=True, tag="defeat"):
    bugs: Bugs = ()  # none for every enemy


class Reach(_Tagged, frozen=True, tag="reach"):
    """Have so many bugs in the zone at once."""

    zone: Zone
    count: Count = 1


class Escort(_Tagged, frozen=True, tag="escort"):
    """Bring this bug to the zone alive."""

    bug: Index
    zone: Zone


class Survive(_Tagged, frozen=True, tag="survive"):
    """Still be in the battle when this round ends."""

    rounds: Count


class Gather(_Tagged, frozen=True, tag="gather"):
    """Have so many coins saved at once."""

    coins: Count


class Grow(_Tagged, frozen=True, tag="grow"):
    """Have so many bugs at once."""

    count: Count


class Guard(_Tagged, frozen=True, tag="guard"):
    site: Index


class Cling(_Tagged, frozen=True, tag="cling"):
    bug: Index


class Engage(_Tagged, frozen=True, tag="engage"):
    bug: Index


class Restraint(_Tagged, frozen=True):
    """Something that must not happen. It is met by winning, or when the goal's last round ends."""


class Protect(Restraint, frozen=True, tag="protect"):
    """Lose none of these bugs."""

    bugs: Bugs = ()  # none for all of the side's


class Spare(Restraint, frozen=True, tag="spare"):
    """Let all these enemies live."""

    bugs: Bugs = ()  # none for every enemy


class Avoid(Restraint, frozen=True, tag="avoid"):
    """End no move in the zone."""

    zone: Zone


class Few(Restraint, frozen=True, tag="few"):
    """Never have more bugs than this."""

    count: Count


class Quick(Restraint, frozen=True, tag="quick"):
    """Need no more rounds than this."""

    rounds: Count


Task = (
    Seize
    | Hold
    | Defeat
    | Reach
    | Escort
    | Survive
    | Gather
    | Grow
    | Guard
    | Cling
    | Engage
    | Protect
    | Spare
    | Avoid
    | Few
    | Quick
)


class Goal(FileStruct, frozen=True):
    task: Task
    seat: Index = 0  # the goal is its allies' too
    by_round: CountOrZero = 0  # it fails if this round ends first; 0 for no limit
    bonus: bool = False  # it is not needed to win, and failing it does not lose
    stage: CountOrZero = 0  # it opens when the side's required goals of earlier stages are done
    hidden: bool = False  # only a trigger opens it
    text: Line = ""  # shown in place of the usual words for its task

    @property
    def wins(self) -> bool:
        """Whether meeting it brings the win nearer. A restraint can only lose the battle."""
        return not self.bonus and not isinstance(self.task, Restraint)


# When a trigger fires


class RoundBegins(_Tagged, frozen=True, tag="round"):
    round: Count


class ZoneEntered(_Tagged, frozen=True, tag="zone"):
    """A bug of this seat's side ends a move in the zone."""

    zone: Zone
    seat: Index = 0


class BugDies(_Tagged, frozen=True, tag="dies"):
    bug: Index


class SiteTaken(_Tagged, frozen=True, tag="taken"):
    site: Index
    seat: Index = 0


class GoalMet(_Tagged, frozen=True, tag="met"):
    goal: Index


Condition = RoundBegins | ZoneEntered | BugDies | SiteTaken | GoalMet


# What a trigger does


class Arrive(_Tagged, frozen=True, tag="arrive"):
    """These starting bugs stay off the table until now."""

    bugs: SomeBugs


class Say(_Tagged, frozen=True, tag="say"):
    speaker: Name  # a species
    text: Line
    name: Nickname = ""  # shown in place of the species


Lines = Annotated[tuple[Say, ...], Meta(max_length=MAX_LINES)]


class GiveCoins(_Tagged, frozen=True, tag="coins"):
    coins: Count
    seat: Index = 0


class OpenGoal(_Tagged, frozen=True, tag="open"):
    goal: Index


class DropGoal(_Tagged, frozen=True, tag="drop"):
    goal: Index


Effect = Arrive | Say | GiveCoins | OpenGoal | DropGoal


class Trigger(FileStruct, frozen=True):
    """It fires once."""

    when: Condition
    then: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=MAX_EFFECTS)]


class Side(FileStruct, frozen=True):
    """How one seat differs from a player of an ordinary battle."""

    artefact: bool = True  # without one, the seat is out when it has no bug and no base left
    musters: bool = False  # it picks an army, besides its starting bugs
    guards: Zone | None = None  # its bugs are wild: they keep to this zone, and own no site
    throws: Throws = ()  # by round, in place of the dice; the last one repeats
    races: Annotated[tuple[Index, ...], Meta(max_length=MAX_RACES)] = ()  # that it may muster; none for any


class Mission(FileStruct, frozen=True):
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=MAX_TRIGGERS)] = ()
    sides: Annotated[tuple[Side, ...], Meta(max_length=MAX_SEATS)] = ()  # by seat; none if all are ordinary

    def side(self, seat: int) -> Side:
        return self.sides[seat] if self.sides else Side()

    def arrivals(self, condition: type = object) -> list[int]:
        """The ids of the bugs that triggers bring, or only triggers with this type of condition."""
        triggers = (trigger for trigger in self.triggers if isinstance(trigger.when, condition))
        effects = (effect for trigger in triggers for effect in trigger.then)
        return [id_ for effect in effects if isinstance(effect, Arrive) for id_ in effect.bugs]


class Story(FileStruct, frozen=True):
    """What a mission's file holds beyond the rules."""

    id: Annotated[str, Meta(max_length=200)]  # under which a profile keeps its medals; empty for none
    bots: Annotated[tuple[Nickname, ...], Meta(max_length=MAX_SEATS)]  # by seat: a level; empty for a person
    names: Annotated[tuple[Nickname, ...], Meta(max_length=MAX_SEATS)]  # by seat
    briefing: Lines = ()
    epilogue: Lines = ()

    @property
    def players(self) -> list[int]:
        """The seats that are meant for people."""
        return [seat for seat, level in enumerate(self.bots) if not level]


GoalStatus = Literal["hidden", "open", "met", "failed", "dropped"]
