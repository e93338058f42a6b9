"""The battle as it is on show: a step behind the session while an update's events are played out."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.client.kit.box import Point
from bugbattle.client.match.screen import Script
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.engine.game import Event
from bugbattle.war.model import events
from bugbattle.war.model.state import Battle, Bug, Leg, Mode, Turn, placed
from bugbattle.war.rules import seizing
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.rules.turns import army_worth

_SPEEDS = {"crawl": 260, "fall": 260, "jump": 380, "fly": 340}  # millimeters a second
_SOUNDS = {"crawl": "crawl", "fall": "crawl", "jump": "hop", "fly": "fly"}


class Travel(NamedTuple):
    bug: int
    start: Point
    end: Point
    mode: Mode | None  # none for a guard being put on the center


class Drop(NamedTuple):
    bug: int


class Clash(NamedTuple):
    lunges: dict[int, Point]  # each striker, and where it strikes


class Wounds(NamedTuple):
    damage: dict[int, int]
    dead: tuple[int, ...]


class Pop(NamedTuple):
    at: Point
    text: str


class Tumble(NamedTuple):
    """The dice cards are in the air."""


class Banner(NamedTuple):
    title: str
    throws: tuple[tuple[int, int], ...] = ()


Effect = Travel | Drop | Clash | Wounds | Pop | Tumble | Banner


class Standing(NamedTuple):
    army: int  # its price
    bases: int


class Scene:
    def __init__(
        self, rules: WarRules, battle: Battle, narrator: BattleText, play: Callable[[str], None]
    ) -> None:
        self.rules, self.battle, self.narrator, self._play = rules, battle, narrator, play
        self.effect: Effect | None = None
        self.spotlight: Point | None = None  # where things are happening, for the camera
        self.log: list[tuple[int, str]] = []
        self.history: dict[int, list[Standing]] = {}  # by round, then by seat
        self.settle(battle)

    def perform(self, happened: Sequence[Event], after: Battle) -> Script:
        for event in happened:
            self.battle = self.battle.copy()  # what is worked out from a battle is kept by its identity
            if line := self.narrator.entry(self.battle, event):
                self.log.append(line)
            yield from self._show(event, after)
            self.effect = None
        self.settle(after)

    def settle(self, battle: Battle) -> None:
        self.battle, self.effect, self.spotlight = battle, None, None
        self.note_standings(battle)

    def note_standings(self, battle: Battle) -> None:
        if battle.round:
            self.history[battle.round + bool(battle.ending)] = [
                Standing(army_worth(self.rules.setup, battle, seat), len(battle.bases(seat)))
                for seat in range(self.rules.seats)
            ]

    def _show(self, event: Event, after: Battle) -> Script:
        battle = self.battle
        match event:
            case events.Mustered():
                battle.bugs, battle.races = after.bugs.copy(), after.races.copy()
            case events.ThrewForStart(throws):
                yield self._begin(Banner("Who starts?", throws), "dice", 2.4)
            case events.Threw(seat, dice):
                battle.turn, battle.round = Turn(seat, dice), after.round
                yield self._begin(Tumble(), "dice", 0.75)
                if not any(dice):
                    yield self._begin(Banner(f"{self.narrator.name_of(seat)} throws nothing"), "refuse", 1.2)
            case events.Produced(index, earned):
                base = battle.sites[index] = after.sites[index]
                battle.turn = after.turn
                yield self._pop((base.x, base.y), f"+{earned}", "coin")
            case events.Bought(bug):
                self.battle = after
                yield self._pop((bug.x, bug.y), self.rules.kinds[bug.kind].name.capitalize(), "buy")
            case events.Moved():
                battle.turn, battle.pending = replace(battle.turn, acted=after.turn.acted), None
                yield from self._move(event)
            case events.Shifted(bug):
                before = battle.bug(bug.id)
                battle.put(bug)
                slide = Travel(bug.id, (before.x, before.y), (bug.x, bug.y), None)
                yield self._begin(Drop(bug.id) if slide.start == slide.end else slide, None, 0.3)
            case events.Engaged(id_, by):
                bug, self.battle = battle.bug(id_), after
                yield self._pop((bug.x, bug.y), "Attack!" if by == bug.owner else "Intercepted!", "hunter")
            case events.Fought():
                yield from self._fight(event)
            case events.Seized(index, seat, former):
                site = battle.sites[index]
                if not site.is_artefact:
                    battle.sites[index] = replace(site, owner=seat, money=0)
                yield self._pop((site.x, site.y), "New base!" if former is None else "Seized!", "seize", 0.9)
            case events.Defeated():
                yield from self._defeat(event)

    def _move(self, moved: events.Moved) -> Script:
        bug, end = self.battle.bug(moved.bug), (moved.to.x, moved.to.y)
        self.battle.put(placed(bug, moved.to))
        self.spotlight, mode = end, "crawl"
        for start, stop, mode in stretches(moved.origin, moved.route, moved.since, moved.to.along):
            seconds = 0.12 + math.dist(start, stop) / _SPEEDS[mode]
            yield self._begin(Travel(bug.id, start, stop, mode), _SOUNDS[mode], seconds)
        if moved.to.level < bug.level and (mode == "fall" or moved.route[0].mode == "fall"):
            yield self._begin(Drop(bug.id), "fall", 0.45)

    def _fight(self, fought: events.Fought) -> Script:
        battle, damage = self.battle, Counter[int]()
        for strike in fought.strikes:
            damage[strike.target] += strike.points
        lunges = {strike.bug: _where(battle.bug(strike.target)) for strike in fought.strikes}
        self.spotlight = next(iter(lunges.values()), None)
        yield self._begin(Clash(lunges), "fight", 0.7)
        yield self._begin(Wounds(dict(damage), fought.dead), "die" if fought.dead else None, 1.1)
        self.battle = battle.copy()
        self.battle.bugs = [bug for bug in battle.bugs if bug.id not in fought.dead]
        self.battle.turn, self.battle.sharing = replace(battle.turn, engaged=()), ()

    def _defeat(self, defeated: events.Defeated) -> Script:
        army = tuple(bug.id for bug in self.battle.army(defeated.seat))
        yield self._begin(Wounds({}, army), "die", 0.8)
        self.battle = self.battle.copy()
        seizing.defeat(self.battle, defeated.seat, defeated.by)
        yield self._begin(Banner(self.log[-1][1].removesuffix(".")), "penalty", 1.5)

    def _pop(self, at: Point, text: str, sound: str, seconds: float = 0.6) -> float:
        self.spotlight = at
        return self._begin(Pop(at, text), sound, seconds)

    def _begin(self, effect: Effect, sound: str | None, seconds: float) -> float:
        self.effect = effect
        if sound:
            self._play(sound)
        return seconds


def stretches(
    origin: Point, route: Sequence[Leg], since: float, until: float
) -> Iterator[tuple[Point, Point, Mode]]:
    """The part of a route between two distances along it, leg by leg."""
    along = 0.0
    for (start, end), leg in zip(pairwise([origin, *((leg.x, leg.y) for leg in route)]), route, strict=True):
        length = math.dist(start, end)
        near, far = max(since - along, 0), min(until - along, length)
        if far > near:
            yield toward(start, end, near / length), toward(start, end, far / length), leg.mode
        along += length


def toward(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _where(bug: Bug) -> Point:
    return bug.x, bug.y
