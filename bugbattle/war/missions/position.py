"""Positions and steps written out as data, for rule cases, lessons and bug reports."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, field
from msgspec.structs import replace

from bugbattle.engine.codec import typed
from bugbattle.engine.errors import Refused, UserError
from bugbattle.engine.game import MIN_SEATS
from bugbattle.engine.messages import english, msg, msg_in
from bugbattle.engine.teams import teams_fault
from bugbattle.war.geometry.contact import enemies_touching
from bugbattle.war.geometry.terrain import terrain_for
from bugbattle.war.mapping import map_errors
from bugbattle.war.missions.checks import mission_faults
from bugbattle.war.model import races, state
from bugbattle.war.model.maps import SITE, FileStruct, Map, Point, Zone
from bugbattle.war.model.missions import Mission
from bugbattle.war.model.state import (
    Action,
    Battle,
    Leg,
    Setup,
    StartingBase,
    StartingBug,
    StartingPosition,
    Strike,
)
from bugbattle.war.rules.fights import fight_of
from bugbattle.war.rules.rules import WarRules

Count = Annotated[int, Meta(ge=0, le=9999)]

# The setup stores the English name, and screens translate it with `content`, as for a shipped race.
# Translators: the name of the race in a lesson, which has bugs of any race.
_RACE_NAME = english(msg_in("content", "Any"))


class NamedBug(FileStruct, frozen=True):
    kind: str
    owner: Count
    at: Point


class OwnedBase(FileStruct, frozen=True):
    owner: Count
    money: Count = 0


class PositionOptions(FileStruct, frozen=True):
    step: Annotated[int, Meta(ge=1, le=1000)] = 25
    round_limit: Count = 40


class ScriptStep(FileStruct, frozen=True):
    """One action of the seat whose turn it is, with the answers and shares that follow from it."""

    produce: int | None = None
    buy: str | None = None
    base: int = -1
    called: str = field(default="", name="as")
    move: str | None = None
    route: Annotated[tuple[Leg, ...], Meta(max_length=state.MAX_LEGS)] = ()
    bumps: tuple[Literal["attack", "intercept", "pass"], ...] = ()
    then: Literal["attack", "pass"] | None = None
    attack: str | None = None
    end: dict[str, dict[str, int]] | None = None
    resign: Count | None = None


class WarPosition(Struct):
    map: Map
    kinds: dict[str, dict[str, Any]]
    bugs: dict[str, NamedBug] = {}
    bases: dict[str, OwnedBase] = {}
    rolls: tuple[Annotated[int, Meta(ge=0, le=100)], ...] = ()
    rules: PositionOptions = PositionOptions()
    teams: tuple[Count, ...] = ()
    mission: dict[str, Any] = {}  # as a `Mission`, but bugs have names, and a zone needs no level
    steps: list[ScriptStep] = []

    def setup(self) -> Setup:
        """A battle that starts from this position. Its bugs get their ids in the order of `bugs`."""
        map_, seats = self.map, len(self.map.starts)
        if fault := next(map_errors.outline_errors(map_), None):
            raise UserError(fault)
        if seats < MIN_SEATS or any(
            piece.owner >= seats for pieces in (self.bugs, self.bases) for piece in pieces.values()
        ):
            raise UserError(
                msg("the map needs a start for every owner, and at least {fewest}", fewest=MIN_SEATS)
            )
        kinds = tuple(typed({**kind, "name": name}, races.Kind) for name, kind in self.kinds.items())
        start = StartingPosition(
            tuple(self._starting_bug(name, kinds) for name in self.bugs),
            tuple(map(self._starting_base, self.bases)),
        )
        setup = Setup(
            map_,
            map_errors.sites_of(map_),
            (races.Race(races.FORMAT, _RACE_NAME, kinds),),
            (0,) * seats,
            step=self.rules.step,
            sticky=map_.sticky,
            round_limit=self.rules.round_limit,
            rolls=self.rolls,
            start=start,
            mission=typed(self._resolved(self.mission), Mission) if self.mission else UNSET,
            teams=self.teams or UNSET,
        )
        if self.teams and (reason := teams_fault(seats, self.teams)):
            raise UserError(reason)
        if setup.mission and (reason := next(mission_faults(setup, start, setup.mission), None)):
            raise UserError(reason)
        return setup

    @property
    def ids(self) -> dict[str, int]:
        return {name: id_ for id_, name in enumerate(self.bugs)}

    def _resolved(self, data: Any, key: str = "") -> Any:
        """A part of the mission, with ids for the names of bugs, and a level for each zone."""
        if isinstance(data, list):
            return [self._resolved(item, key) for item in data]
        if key in ("bug", "bugs") and isinstance(data, str):
            if data not in self.bugs:
                raise UserError(msg("the mission names the unknown bug {name}", name=repr(data)))
            return self.ids[data]
        if key in ("zone", "guards") and isinstance(data, dict):
            zone: Zone = typed(data, Zone)
            return {"level": terrain_for(self.map, SITE).footing(zone.x, zone.y).level, **data}
        return (
            {name: self._resolved(part, name) for name, part in data.items()}
            if isinstance(data, dict)
            else data
        )

    def _starting_bug(self, name: str, kinds: tuple[races.Kind, ...]) -> StartingBug:
        bug = self.bugs[name]
        if bug.kind not in self.kinds:
            raise UserError(
                msg("the bug {name} is of the unknown kind {kind}", name=repr(name), kind=repr(bug.kind))
            )
        kind = list(self.kinds).index(bug.kind)
        level = terrain_for(self.map, kinds[kind].size).footing(*bug.at).level
        return StartingBug(kind, bug.owner, *bug.at, level)

    def _starting_base(self, place: str) -> StartingBase:
        if not place.isdecimal() or int(place) >= len(self.map.places):
            raise UserError(msg("there is no place {place} for a base", place=repr(place)))
        return StartingBase(int(place), self.bases[place].owner, self.bases[place].money)


class ScriptedBattle:
    """Plays scripted steps from a position. The steps refer to bugs by name."""

    def __init__(self, position: WarPosition) -> None:
        self.rules = WarRules(position.setup())
        self.state, _ = self.rules.start(0)
        self.ids = position.ids
        self.bumps = 0  # in the last move
        self._kinds = {name: index for index, name in enumerate(position.kinds)}

    @property
    def battle(self) -> Battle:
        return self.state.battle

    def id(self, name: str) -> int:
        return self.ids.get(name, -1)

    def take(self, step: ScriptStep) -> None:
        """Play a step's actions. If one is refused, the whole step is undone."""
        before = replace(self.state, battle=self.battle.copy(), strikes=[])
        try:
            self._play(step)
        except Refused:
            self.state = before
            raise

    def report(self) -> dict[str, Any]:
        battle = self.battle
        bugs = {name: bug for name, id_ in self.ids.items() if (bug := battle.find(id_))}
        return {
            "turn": battle.turn.seat,
            "winner": battle.ending and battle.ending.winner,
            "alive": list(battle.alive),
            "bugs": {name: [bug.x, bug.y, bug.level] for name, bug in bugs.items()},
            "bases": {
                str(index): {"owner": site.owner, "money": site.money}
                for index, site in enumerate(battle.sites)
                if site.owner is not None and not site.is_artefact
            },
            "bumps": self.bumps,
            **({"goals": list(battle.progress.goals)} if battle.progress else {}),
        }

    def _play(self, step: ScriptStep) -> None:
        if step.produce is not None:
            self._act(state.Produce(step.produce))
        elif step.buy is not None:
            self._act(state.Buy(step.base, self._kinds.get(step.buy, -1)))
            self.ids[step.called or f"{step.buy} {self.battle.bugs[-1].id}"] = self.battle.bugs[-1].id
        elif step.move is not None:
            self._move(self.id(step.move), step)
        elif step.attack is not None:
            self._act(state.Attack(self.id(step.attack)))
        elif step.end is not None:
            self._end(step.end)
        elif step.resign is not None:
            self._act(state.Resign(), step.resign)
        else:
            keys = ("produce", "buy", "move", "attack", "end", "resign")
            raise UserError(msg("a step needs one of: {keys}", keys=", ".join(keys)))

    def _act(self, action: Action, seat: int | None = None) -> None:
        rules, seat = self.rules, self.battle.turn.seat if seat is None else seat
        if reason := rules.refusal(self.state, seat, action) or rules.check_measurement(
            self.state, seat, action
        ):
            raise Refused(reason)
        rules.apply(self.state, seat, action)

    def _move(self, id_: int, step: ScriptStep) -> None:
        battle = self.battle
        if reason := self.rules.referee.bug_refusal(battle, battle.turn.seat, id_):
            raise Refused(reason)
        if step.then == "attack" and not step.route and enemies_touching(battle, battle.bug(id_)):
            self._act(state.Attack(id_))
        else:
            self._act(self.rules.measure(battle, battle.bug(id_), step.route).move)
        self.bumps = 0
        while pending := battle.pending:
            seat = pending.asking[0]
            if pending.at_end:
                fight = step.then == "attack"
            else:
                self.bumps = pending.bump + 1
                fights_on = "attack" if seat == battle.turn.seat else "intercept"
                fight = step.bumps[pending.bump : pending.bump + 1] == (fights_on,)
            self._act(state.Answer(fight), seat)

    def _end(self, shares: dict[str, dict[str, int]]) -> None:
        """End the turn. An unlisted fighter with just one opponent strikes it with its whole attack."""
        mover, fight = self.battle.turn.seat, fight_of(self.battle)
        owners = {bug.id: bug.owner for bug in fight}
        strikes = [
            Strike(self.id(name), self.id(target), points)
            for name, targets in shares.items()
            for target, points in targets.items()
        ]
        if any(strike.bug not in owners for strike in strikes):
            raise Refused(msg("Only bugs in the fight can strike."))
        listed = {self.id(name) for name in shares}
        for bug, opponents in fight.items():
            facing = [other for other in opponents if mover in (bug.owner, other.owner)]
            if bug.id not in listed and len(facing) == 1:
                strikes.append(Strike(bug.id, facing[0].id, self.rules.kinds[bug.kind].attack))
        self._act(state.EndTurn())
        for seat in self.battle.sharing:
            self._act(state.Share(tuple(strike for strike in strikes if owners[strike.bug] == seat)), seat)


def run(case: Mapping[str, Any]) -> dict[str, Any]:
    """Play a scenario up to its first refused step, and report the position reached."""
    position: WarPosition = typed(case, WarPosition)
    scripted = ScriptedBattle(position)
    for index, step in enumerate(position.steps):
        try:
            scripted.take(step)
        except Refused:
            return {"refused": index, **scripted.report()}
    return {"refused": None, **scripted.report()}
