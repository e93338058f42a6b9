"""The battle as the screen shows it, which lags behind the session while an update's events are animated.

No rule is applied here: the positions in between are copied from the events and from the update's view.
"""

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
from bugbattle.engine.messages import Message, Text, capitalized, msg
from bugbattle.war.model import events
from bugbattle.war.model.state import Battle, Bug, Leg, Mode, Turn, placed
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.rules.turns import army_worth

_SPEEDS = {"crawl": 260, "fall": 260, "jump": 380, "fly": 340}  # millimeters a second
_SOUNDS = {"crawl": "crawl", "fall": "crawl", "jump": "hop", "fly": "fly"}


class Travel(NamedTuple):
    bug: int
    start: Point
    end: Point
    mode: Mode | None  # None for a guard that is put on its site's center


class Drop(NamedTuple):
    bug: int


class Clash(NamedTuple):
    lunges: dict[int, Point]  # each striker, and where it strikes


class Wounds(NamedTuple):
    damage: dict[int, int]
    dead: tuple[int, ...]


class Pop(NamedTuple):
    at: Point
    text: Text


class Tumble(NamedTuple):
    """The dice cards are in the air."""


class BattleBanner(NamedTuple):
    title: Text
    throws: tuple[tuple[int, int], ...] = ()


Effect = Travel | Drop | Clash | Wounds | Pop | Tumble | BattleBanner


class Strength(NamedTuple):
    """One seat's figures in the result's graph."""

    army: int  # its price
    bases: int


class BattleScene:
    def __init__(
        self, rules: WarRules, battle: Battle, text: BattleText, play_sound: Callable[[str], None]
    ) -> None:
        self.rules, self.battle, self.text, self._play_sound = rules, battle, text, play_sound
        self.effect: Effect | None = None
        self.action_at: Point | None = None  # the point that the camera should keep in view
        self.log: list[tuple[int, Message]] = []  # each line with its seat
        self.history: dict[int, list[Strength]] = {}  # by round, then by seat
        self._jump_to(battle)

    def perform(self, happened: Sequence[Event], after: Battle) -> Script:
        for event in happened:
            self.battle = self.battle.copy()  # caches are keyed by the battle's identity
            if line := self.text.log_line(self.battle, event):
                self.log.append(line)
            yield from self._animate(event, after)
            self.effect = None
        self._jump_to(after)

    def _jump_to(self, battle: Battle) -> None:
        self.battle, self.effect, self.action_at = battle, None, None
        self.record_strengths(battle)

    def record_strengths(self, battle: Battle) -> None:
        if battle.round:
            self.history[battle.round + bool(battle.ending)] = [
                Strength(army_worth(self.rules.setup, battle, seat), len(battle.bases(seat)))
                for seat in range(self.rules.seats)
            ]

    def _animate(self, event: Event, after: Battle) -> Script:
        battle = self.battle
        match event:
            case events.Mustered():
                battle.bugs, battle.races = after.bugs.copy(), after.races.copy()
            case events.ThrewForStart(throws):
                yield self._begin(BattleBanner(msg("Who starts?"), throws), "dice", 2.4)
            case events.Threw(seat, dice):
                battle.turn, battle.round = Turn(seat, dice), after.round
                yield self._begin(Tumble(), "dice", 0.75)
                if not any(dice):
                    title = msg("{name} throws nothing", name=self.text.name_of(seat))
                    yield self._begin(BattleBanner(title), "refuse", 1.2)
            case events.Produced(index, earned):
                base = battle.sites[index] = after.sites[index]
                battle.turn = after.turn
                yield self._pop((base.x, base.y), f"+{earned}", "coin")
            case events.Bought(bug):
                self.battle = after
                yield self._pop((bug.x, bug.y), capitalized(self.text.kind_of(bug)), "buy")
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
                label = msg("Attack!") if by == bug.owner else msg("Intercepted!")
                yield self._pop((bug.x, bug.y), label, "hunter")
            case events.Fought():
                yield from self._fight(event)
            case events.Seized(index, _, former, site):
                battle.sites[index] = site
                label = msg("New base!") if former is None else msg("Seized!")
                yield self._pop((site.x, site.y), label, "seize", 0.9)
            case events.Defeated():
                yield from self._defeat(event)

    def _move(self, moved: events.Moved) -> Script:
        bug, end = self.battle.bug(moved.bug), (moved.to.x, moved.to.y)
        self.battle.put(placed(bug, moved.to))
        self.action_at, mode = end, "crawl"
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
        self.action_at = next(iter(lunges.values()), None)
        yield self._begin(Clash(lunges), "fight", 0.7)
        yield self._begin(Wounds(dict(damage), fought.dead), "die" if fought.dead else None, 1.1)
        self.battle = battle.copy()
        self.battle.bugs = [bug for bug in battle.bugs if bug.id not in fought.dead]
        self.battle.turn, self.battle.sharing = replace(battle.turn, engaged=()), ()

    def _defeat(self, defeated: events.Defeated) -> Script:
        yield self._begin(Wounds({}, defeated.removed), "die", 0.8)
        battle = self.battle = self.battle.copy()
        battle.bugs = [bug for bug in battle.bugs if bug.id not in defeated.removed]
        battle.sites, battle.alive = list(defeated.sites), defeated.alive
        name = self.text.name_of(defeated.seat)
        title = msg("{name} resigns", name=name) if defeated.by is None else msg("{name} is out", name=name)
        yield self._begin(BattleBanner(title), "penalty", 1.5)

    def _pop(self, at: Point, text: Text, sound: str, seconds: float = 0.6) -> float:
        self.action_at = at
        return self._begin(Pop(at, text), sound, seconds)

    def _begin(self, effect: Effect, sound: str | None, seconds: float) -> float:
        self.effect = effect
        if sound:
            self._play_sound(sound)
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
