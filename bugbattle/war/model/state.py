"""The wargame's data: setup, state, a seat's view and actions."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from bugbattle.engine.rng import Rng
from bugbattle.engine.teams import Teams
from bugbattle.war.model.maps import SITE, Coordinate, Height, Map
from bugbattle.war.model.missions import GoalStatus, Mission, Story
from bugbattle.war.model.races import Kind, Race

Mode = Literal["crawl", "jump", "fly", "fall"]

MAX_LEGS = 64


class Site(Struct, frozen=True, array_like=True):
    """A place for a base (no owner), a base, an artefact (no owner once it is gone), or a crumb in Cake."""

    x: int
    y: int
    level: int
    tier: int  # 0 for an artefact; for a crumb, minus the points that it scores
    owner: int | None = None
    money: int = 0

    @property
    def size(self) -> tuple[int, int]:
        return SITE

    @property
    def is_artefact(self) -> bool:
        return self.tier == 0

    @property
    def is_place(self) -> bool:
        """Whether it is a base, or can become one."""
        return self.tier > 0

    @property
    def is_crumb(self) -> bool:
        return self.tier < 0

    @property
    def points(self) -> int:
        return max(-self.tier, 0)


class Bug(Struct, frozen=True, array_like=True):
    id: int
    kind: int  # an index into the setup's kinds
    owner: int
    size: tuple[int, int]  # its kind's size, copied here because every contact test needs it
    x: int
    y: int
    level: int
    foot: int | None = None  # while it clings to a wall, the level of the ground below


class StartingBug(Struct, frozen=True):
    kind: int
    owner: int
    x: Coordinate
    y: Coordinate
    level: Height


class StartingBase(Struct, frozen=True):
    site: int
    owner: int
    money: int


class StartingPosition(Struct, frozen=True):
    """A position that takes the place of mustering. Each seat has its suggested race, and seat 0 begins."""

    bugs: tuple[StartingBug, ...] = ()
    bases: tuple[StartingBase, ...] = ()


class Setup(Struct, frozen=True):
    map: Map  # with one start for each seat
    sites: tuple[Site, ...]  # the map's places, then any crumbs, then each seat's artefact
    races: tuple[Race, ...]
    suggested: tuple[int, ...]  # a race for each seat: bots take it
    step: int = 25
    dice: int = 5
    budget: int = 15
    sticky: bool = False
    round_limit: int = 40  # 0 for none
    rolls: tuple[int, ...] | None = None  # fixed throws for a starting position; after them every throw is 1
    start: StartingPosition | UnsetType = UNSET
    mission: Mission | UnsetType = UNSET  # only with a starting position
    story: Story | UnsetType = UNSET  # only for a mission from a file
    cake: bool | UnsetType = UNSET
    # The rest are by seat.
    teams: tuple[int, ...] | UnsetType = UNSET
    extra_coins: tuple[int, ...] | UnsetType = UNSET
    extra_dice: tuple[int, ...] | UnsetType = UNSET
    armies: tuple[tuple[int, ...], ...] | UnsetType = UNSET  # the kinds that it must muster; none for any

    @property
    def alliances(self) -> Teams:
        return Teams(len(self.map.starts), self.teams or ())

    def budget_of(self, seat: int) -> int:
        return self.budget + (self.extra_coins[seat] if self.extra_coins else 0)

    def dice_of(self, seat: int) -> int:
        return self.dice + (self.extra_dice[seat] if self.extra_dice else 0)

    def army_of(self, seat: int) -> tuple[int, ...]:
        return self.armies[seat] if self.armies else ()

    def races_for(self, seat: int) -> Sequence[int]:
        """The races that a seat may muster."""
        return (self.mission and self.mission.side(seat).races) or range(len(self.races))

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Every race's kinds, in order."""
        return tuple(kind for race in self.races for kind in race.bugs)

    def roster(self, race: int) -> range:
        """The indexes of one race's kinds."""
        first = sum(len(earlier.bugs) for earlier in self.races[:race])
        return range(first, first + len(self.races[race].bugs))

    def price_of(self, bugs: Iterable[Bug]) -> int:
        kinds = self.kinds
        return sum(kinds[bug.kind].price for bug in bugs)

    def race_of(self, kind: int) -> int:
        return next(race for race in range(len(self.races)) if kind in self.roster(race))


# Actions


class Recruit(Struct, frozen=True, array_like=True):
    kind: int
    x: Coordinate
    y: Coordinate
    level: Height


class Muster(Struct, frozen=True, tag="muster"):
    """Pick a race, and put the starting bugs around the artefact."""

    race: int
    army: Annotated[tuple[Recruit, ...], Meta(max_length=100)]


class Produce(Struct, frozen=True, tag="produce"):
    base: int


class Buy(Struct, frozen=True, tag="buy"):
    base: int
    kind: int


class Leg(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One straight part of a route, from the previous leg's end to this point."""

    mode: Mode
    x: Coordinate
    y: Coordinate
    cling: Height | None = None  # stop at this level, on the leg's first wall that passes it


class Stop(Struct, frozen=True, array_like=True):
    """A measured point of a route, at which the bug ends its move or bumps."""

    x: Coordinate
    y: Coordinate
    level: Height
    foot: Height | None
    along: Coordinate  # the horizontal distance along the route


class Bump(Struct, frozen=True, array_like=True):
    at: Stop
    enemies: Annotated[tuple[int, ...], Meta(min_length=1)]


class Move(Struct, frozen=True, tag="move"):
    """A route with what the mover measured on it, so that applying it needs no geometry."""

    bug: int
    route: Annotated[tuple[Leg, ...], Meta(max_length=MAX_LEGS)]
    bumps: tuple[Bump, ...]
    end: Stop


class Answer(Struct, frozen=True, tag="answer"):
    """The answer to a bump: first whether the mover attacks, then whether each bumped seat intercepts."""

    fight: bool


class Attack(Struct, frozen=True, tag="attack"):
    """Attack on the spot."""

    bug: int


class EndTurn(Struct, frozen=True, tag="end"):
    pass


class Strike(Struct, frozen=True, array_like=True):
    bug: int
    target: int
    points: int


class Share(Struct, frozen=True, tag="share"):
    """How one owner's fighters share out their attack."""

    strikes: tuple[Strike, ...]


class Resign(Struct, frozen=True, tag="resign"):
    pass


Action = Muster | Produce | Buy | Move | Answer | Attack | EndTurn | Share | Resign


# State. `Battle` and `State` are mutable. The structs that they hold are frozen, so a shallow copy is enough.


class Turn(Struct, frozen=True):
    seat: int
    dice: tuple[bool, ...] = ()  # which dice cards landed bug side up
    bases: tuple[int, ...] = ()  # those that have earned this turn
    acted: tuple[int, ...] = ()  # this and the next two hold bugs' ids
    bought: tuple[int, ...] = ()
    engaged: tuple[int, ...] = ()

    @property
    def actions_left(self) -> int:
        return sum(self.dice) - len(self.bases) - len(self.acted)


class Pending(Struct, frozen=True):
    """A move that is paused at a bump, or at its end, until the seats answer whether they fight."""

    move: Move
    origin: tuple[int, int]
    bump: int  # its index; one past the last when the question is whether to attack at the end
    asking: tuple[int, ...]  # the seats yet to answer, in order

    @property
    def at_end(self) -> bool:
        return self.bump == len(self.move.bumps)


class Ending(Struct, frozen=True):
    winner: int | None  # its allies win too
    cause: Literal["last", "limit", "stuck", "goals", "failed", "cake"]


class Progress(Struct, frozen=True):
    """How far a mission has come."""

    goals: tuple[GoalStatus, ...]
    held: tuple[int, ...]  # by goal: the rounds in a row that count toward holding its sites
    purses: tuple[int, ...]  # by seat: coins that it was given, until it has a base to keep them
    waiting: tuple[Bug, ...]  # those that have yet to arrive
    fired: tuple[int, ...] = ()  # triggers
    killed: tuple[Bug, ...] = ()  # in fights


class Battle(Struct):
    """What everyone can see."""

    sites: list[Site]
    races: list[int | None]  # a seat has none until it has mustered
    alive: tuple[int, ...]
    bugs: list[Bug] = []
    turn: Turn = Turn(0)
    first: int = 0  # the seat that begins each round
    round: int = 0  # 0 while the armies muster
    throws: int = 0  # how many turns have been thrown for
    next_id: int = 0
    pending: Pending | None = None
    sharing: tuple[int, ...] = ()  # the seats that have yet to share out their attack in the fight
    ending: Ending | None = None
    teams: tuple[int, ...] | UnsetType = UNSET  # by seat; 0 for none
    wild: tuple[int, ...] | UnsetType = UNSET  # the seats of wild bugs
    points: tuple[int, ...] | UnsetType = UNSET  # by seat, in Cake
    progress: Progress | UnsetType = UNSET

    def copy(self) -> "Battle":
        return replace(self, sites=self.sites.copy(), races=self.races.copy(), bugs=self.bugs.copy())

    def find(self, id_: int) -> Bug | None:
        return next((bug for bug in self.bugs if bug.id == id_), None)

    def bug(self, id_: int) -> Bug:
        bug = self.find(id_)
        assert bug, f"bug {id_} is not on the field"
        return bug

    def add(self, kind: int, owner: int, size: tuple[int, int], at: Site | Recruit | StartingBug) -> Bug:
        self.bugs.append(Bug(self.next_id, kind, owner, size, at.x, at.y, at.level))
        self.next_id += 1
        return self.bugs[-1]

    def put(self, moved: Bug) -> None:
        self.bugs = [moved if bug.id == moved.id else bug for bug in self.bugs]

    def allied(self, a: int | None, b: int | None) -> bool:
        """Whether two owners are on the same side. A site without an owner is on nobody's."""
        if a is None or b is None:
            return False
        return a == b or (self.teams is not UNSET and self.teams[a] == self.teams[b] != 0)

    def is_wild(self, seat: int) -> bool:
        return self.wild is not UNSET and seat in self.wild

    def friends(self, seat: int) -> list[Bug]:
        """The bugs of a seat and of its allies."""
        return [bug for bug in self.bugs if self.allied(bug.owner, seat)]

    def enemies(self, seat: int | None) -> list[Bug]:
        return [bug for bug in self.bugs if not self.allied(bug.owner, seat)]

    def army(self, seat: int) -> list[Bug]:
        return [bug for bug in self.bugs if bug.owner == seat]

    def bases(self, seat: int) -> list[int]:
        return [i for i, site in enumerate(self.sites) if site.owner == seat and site.is_place]

    def artefact(self, seat: int) -> int:
        """The index of a seat's artefact in `sites`."""
        return len(self.sites) - len(self.races) + seat


class State(Struct):
    battle: Battle
    strikes: list[Strike]  # shared out so far, and secret until all have
    rng: Rng


class View(Struct, frozen=True):
    seat: int | None
    battle: Battle


def placed(bug: Bug, at: Stop | Site) -> Bug:
    """A copy of the bug, standing at a stop or on a site's center."""
    return replace(bug, x=at.x, y=at.y, level=at.level, foot=at.foot if isinstance(at, Stop) else None)
