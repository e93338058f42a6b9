"""The battle as the screen shows it, which lags behind the session while an update's events are animated.

No rule is applied here: the positions in between are copied from the events and from the update's view.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.client.match.screen import Script
from bugbattle.client.war.battlefield import effects, path
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.effects import BattleBanner, Effect, Travel
from bugbattle.client.war.battlefield.path import Gait, Point3, Stride
from bugbattle.client.war.battlefield.recent import Played, RecentTurns
from bugbattle.client.war.board.relief import relief_of
from bugbattle.engine.game import Event
from bugbattle.engine.messages import Message, Text, msg
from bugbattle.war.analysis.sides import common_side
from bugbattle.war.geometry.contact import Card, meets
from bugbattle.war.geometry.projection import TILTED
from bugbattle.war.geometry.walk import LIP
from bugbattle.war.model import events
from bugbattle.war.model.missions import Goal, GoalStatus
from bugbattle.war.model.state import Battle, Bug, Leg, Site, Stop, Turn, placed
from bugbattle.war.rules import goals
from bugbattle.war.rules.endings import score
from bugbattle.war.rules.fights import fight_of
from bugbattle.war.rules.rules import WarRules

_SPEEDS: dict[Gait, int] = {"crawl": 260, "climb": 190, "drop": 600, "jump": 340, "fly": 300}  # mm a second
_SOUNDS: dict[Gait, str] = {"crawl": "crawl", "climb": "crawl", "drop": "fall", "jump": "hop", "fly": "fly"}
_GOAL_SOUNDS: dict[GoalStatus, str] = {"met": "right", "failed": "wrong"}
_READING_SPEED = 14  # letters a second
_TAKE_OFF_SECONDS = 0.25
_FIGHT_SECONDS = (1.1, 1.9)  # until the blows land, and after
_LOPSIDED = 0.6  # the share of that time for a fight in which at most one side loses a bug, and easily


class Strength(NamedTuple):
    """One seat's figures in the result's graph."""

    army: int  # its price
    bases: int
    points: int


class BattleScene:
    def __init__(
        self, rules: WarRules, battle: Battle, text: BattleText, play_sound: Callable[[str], None]
    ) -> None:
        self.rules, self.battle, self.text, self._play_sound = rules, battle, text, play_sound
        self.relief = relief_of(rules.setup.map, TILTED)
        self.effect: Effect | None = None
        self.action_at: Point3 | None = None  # the point that the camera should keep in view
        self.log: list[tuple[int, Message]] = []  # each line with its seat
        self.caption: Text = ""  # about what is being shown, or was shown last
        self.history: dict[int, list[Strength]] = {}  # by round, then by seat
        self.recent = RecentTurns()
        self.faces_left: dict[int, bool] = {}  # for the bugs that have moved
        self.people: Collection[int] = ()
        self.speed = 1.0  # of the animations, which must not shorten the time to read a line
        self._trail: list[Stride] = []
        self._jump_to(battle)

    @property
    def missed(self) -> list[Played]:
        """What the others have done since the person at the screen last acted."""
        seat = self.battle.turn.seat
        viewer = seat if seat in self.people else min(self.people) if len(self.people) == 1 else None
        return self.recent.since(viewer)

    @property
    def viewer(self) -> int | None:
        """The person from whose side the battle is seen now."""
        seat = self.battle.turn.seat
        return seat if self.battle.round and seat in self.people else common_side(self.battle, self.people)

    def goals(self) -> list[tuple[int, Goal, GoalStatus]]:
        """The goals to show, with their indexes: those of the side that is played here, if it has any."""
        mission, battle = self.rules.setup.mission, self.battle
        if not (mission and mission.goals and battle.progress):
            return []
        seats = (battle.turn.seat,) if battle.turn.seat in self.people else self.people
        own = next(filter(None, (goals.goals_of(mission, battle, seat) for seat in seats)), None)
        listed = own or goals.goals_of(mission, battle, mission.goals[0].seat)
        found = [(index, goal, battle.progress.goals[index]) for index, goal in listed.items()]
        shown = (each for each in found if each[2] not in ("hidden", "dropped"))
        return sorted(shown, key=lambda each: each[1].bonus)

    def rivals_goals(self) -> dict[int, Goal]:
        """The open goals by which another side would win."""
        mission, progress, shown = self.rules.setup.mission, self.battle.progress, self.goals()
        if not (mission and progress and shown):
            return {}
        return {
            index: goal
            for index, goal in enumerate(mission.goals)
            if goal.wins
            and progress.goals[index] == "open"
            and not self.battle.allied(goal.seat, shown[0][1].seat)
        }

    def art_of(self, site: Site) -> str:
        """The name of the pictures of its owner's race."""
        if site.owner is None:
            return ""
        race = self.battle.races[site.owner]
        return self.rules.setup.races[self.rules.setup.suggested[site.owner] if race is None else race].art

    def forget(self) -> None:
        """Drop the log and the trails, before a jump to another position."""
        self.log.clear()
        self.caption = ""
        self.recent = RecentTurns()

    def perform(self, happened: Sequence[Event], after: Battle) -> Script:
        before, self._trail = self.battle, []
        if before.round and happened:
            self.recent.add(Played(before, happened, after, self._trail))
        yield from self._show(happened, after, self.log)

    def watch_again(self) -> Script:
        present, missed = self.battle, self.missed
        for played in missed:
            self.battle, self._trail = played.before, []
            shown = [event for event in played.events if not isinstance(event, events.Threw)]
            yield from self._show(shown, played.after, [])
        self._jump_to(present)

    def record_strengths(self, battle: Battle) -> None:
        if battle.round:
            self.history[battle.round + bool(battle.ending)] = [
                Strength(
                    self.rules.setup.price_of(battle.army(seat)),
                    len(battle.bases(seat)),
                    score(self.rules.setup, battle, seat),
                )
                for seat in range(self.rules.seats)
            ]

    def _show(self, happened: Sequence[Event], after: Battle, log: list[tuple[int, Message]]) -> Script:
        for event in happened:
            self.battle = self.battle.copy()  # caches are keyed by the battle's identity
            if line := self.text.log_line(self.battle, event):
                log.append(line)
                self.caption = "" if isinstance(event, events.Threw) else line[1]  # the cards tell first
            if isinstance(event, events.ArmiesShown):
                log += self.text.armies(event)
            yield from self._animate(event, after)
            if line:
                self.caption = line[1]
            self.effect = None
        self._jump_to(after)

    def _jump_to(self, battle: Battle) -> None:
        self.battle, self.effect, self.action_at = battle, None, None
        self.record_strengths(battle)

    def _animate(self, event: Event, after: Battle) -> Script:
        battle = self.battle
        match event:
            case events.ArmiesShown(races, bugs):
                battle.bugs, battle.races = list(bugs), list(races)
                seats, self.caption = tuple(sorted({bug.owner for bug in bugs})), ""
                yield self._begin(effects.Armies(seats), "go", 2.4 + 0.4 * len(seats))
            case events.ThrewForStart(throws):
                yield self._begin(BattleBanner(msg("Who starts?"), throws), "dice", 2.4)
            case events.Threw():
                yield from self._throw(event)
            case events.Produced(index, earned):
                base = battle.sites[index] = after.sites[index]
                battle.turn = after.turn
                yield self._begin(effects.Earn(base, earned), "coin", 0.7, base)
            case events.Bought(bug):
                self.battle = after
                yield self._begin(effects.Hatch(bug), "buy", 0.8, bug)
            case events.Moved(id_, origin, route, since, stop):
                battle.turn, battle.pending = replace(battle.turn, acted=after.turn.acted), None
                yield from self._travel(battle.bug(id_), origin, route, since, stop)
            case events.Shifted(bug):
                yield from self._shift(battle.bug(bug.id), bug)
            case events.Engaged(id_, by):
                bug, self.battle = battle.bug(id_), after
                label = msg("Attack!") if by == bug.owner else msg("Intercepted!")
                yield self._begin(effects.Shout(bug, label), "hunter", 0.6, bug)
            case events.Fought():
                yield from self._fight(event)
            case events.Seized():
                yield self._seize(event)
            case events.Defeated():
                yield from self._defeat(event)
            case _:
                yield from self._animate_goals(event)

    def _animate_goals(self, event: Event) -> Script:
        """The events of missions and of Cake."""
        battle = self.battle
        match event:
            case events.Arrived(bugs):
                for bug in bugs:
                    self.battle = replace(self.battle, bugs=list(dict.fromkeys([*self.battle.bugs, bug])))
                    yield self._begin(effects.Hatch(bug), "buy", 0.8 / math.sqrt(len(bugs)), bug)
            case events.GoalChanged(index, status):
                goals.change(battle, index, status)
                if any(index == shown for shown, _, _ in self.goals()):
                    yield self._begin(effects.GoalNews(index), _GOAL_SOUNDS.get(status), 0.7)
            case events.Spoke(line):
                seconds = 2.5 + len(line.text) / _READING_SPEED
                yield self._begin(effects.Speech(line), "join", seconds * self.speed)
            case events.Banked(index, coins):
                base = battle.sites[index] = replace(
                    battle.sites[index], money=battle.sites[index].money + coins
                )
                yield self._begin(effects.Earn(base, coins), "coin", 0.9, base)
            case events.Scored(crumbs=crumbs, totals=totals):
                battle.points = totals
                yield self._begin(effects.Score(tuple(battle.sites[index] for index in crumbs)), "coin", 0.8)
            case events.Robbed(seat=seat, totals=totals):
                battle.sites[battle.artefact(seat)] = replace(battle.sites[battle.artefact(seat)], owner=None)
                battle.points = totals
                yield self._begin(BattleBanner(self.text.robbed(event)), "penalty", 1.8)

    def _throw(self, threw: events.Threw) -> Script:
        battle = self.battle
        battle.turn, battle.round = Turn(threw.seat, threw.dice), threw.round
        battle.throws += 1
        self.action_at = None
        yield self._begin(
            effects.Tumble(threw.dice, battle.throws), "dice", 1.4 if threw.seat in self.people else 1
        )
        if not any(threw.dice):
            title = msg("{name} throws nothing", name=self.text.name_of(threw.seat))
            yield self._begin(BattleBanner(title), "refuse", 1.2)

    def _travel(
        self, bug: Bug, origin: tuple[int, int], route: Sequence[Leg], since: int, stop: Stop
    ) -> Script:
        self.battle.put(placed(bug, stop))
        last_sound = None
        for stride in path.strides(
            self.rules.terrain(bug.kind), self.relief, bug, origin, route, since, stop
        ):
            self._trail.append(stride)
            (x, y, _), (to_x, to_y, _) = stride.points[0], stride.points[-1]
            if abs(across := TILTED.to_plane(to_x - x, to_y - y)[0]) > 2:
                self.faces_left[bug.id] = across < 0
            if stride.run or abs(stride.rise) > LIP:
                sound, seconds = (
                    _SOUNDS[stride.gait],
                    math.hypot(stride.run, stride.rise) / _SPEEDS[stride.gait],
                )
                if stride.gait not in ("crawl", "climb"):
                    seconds += _TAKE_OFF_SECONDS
                self.action_at = stride.points[-1]
                yield self._begin(Travel(bug.id, stride), None if sound == last_sound else sound, seconds)
                last_sound = sound

    def _shift(self, before: Bug, after: Bug) -> Script:
        """A guard steps onto its site, or a clinging bug falls."""
        mode = "fall" if before.foot is not None and (before.x, before.y) == (after.x, after.y) else "crawl"
        self.battle.put(after)
        ends = (before.x, before.y, before.level), (after.x, after.y, after.level)
        yield self._begin(
            Travel(after.id, Stride("drop" if mode == "fall" else "crawl", ends, 0)), None, 0.35
        )

    def _fight(self, fought: events.Fought) -> Script:
        battle = self.battle
        for group in _groups(battle):
            strikes = tuple(strike for strike in fought.strikes if strike.bug in {bug.id for bug in group})
            dead = tuple(bug.id for bug in group if bug.id in fought.dead)
            fight = effects.Fight(group, strikes, dead, landed=False)
            before, after = (
                seconds * (_LOPSIDED if self._is_lopsided(fight) else 1) for seconds in _FIGHT_SECONDS
            )
            yield self._begin(fight, "hunter", before, group[0])
            yield self._begin(fight._replace(landed=True), "die" if dead else "fight", after, group[0])
            battle = self.battle = battle.copy()
            battle.bugs = [bug for bug in battle.bugs if bug.id not in dead]
        self.battle = battle.copy()
        self.battle.turn, self.battle.sharing = replace(battle.turn, engaged=()), ()

    def _is_lopsided(self, fight: effects.Fight) -> bool:
        """One side deals at least twice the other's damage and loses nobody, or nobody here has a part."""
        teams = self.rules.setup.alliances
        sides = {bug.id: teams.of(bug.owner) for bug in fight.bugs}
        dealt = {
            side: sum(s.points for s in fight.strikes if sides[s.bug] == side) for side in sides.values()
        }
        best = max(dealt, key=dealt.__getitem__)
        easy = 3 * dealt[best] >= 2 * sum(dealt.values()) and all(sides[id_] != best for id_ in fight.dead)
        return easy or bool(self.people and dealt.keys().isdisjoint(map(teams.of, self.people)))

    def _seize(self, seized: events.Seized) -> float:
        battle, site = self.battle, seized.after
        battle.sites[seized.site] = site
        if site.is_artefact and seized.former is not None:
            bug = min(battle.army(seized.seat), key=lambda bug: not meets(bug, site))
            return self._begin(effects.Triumph(site, bug, self.text.seized(seized)), "seize", 3, site)
        label = (
            msg("Seized!")
            if seized.former is not None
            else msg("Taken!")
            if site.is_crumb
            else msg("New base!")
        )
        return self._begin(effects.Raise(seized.site, label), "seize", 1.1, site)

    def _defeat(self, defeated: events.Defeated) -> Script:
        self.battle.sites = list(defeated.sites)
        yield self._begin(effects.Vanish(defeated.removed), "die", 0.9)
        battle = self.battle = self.battle.copy()
        battle.bugs, battle.alive = (
            [bug for bug in battle.bugs if bug.id not in defeated.removed],
            defeated.alive,
        )
        name = self.text.name_of(defeated.seat)
        title = (
            msg("{name} resigns", name=name)
            if defeated.cause == "resigned"
            else msg("{name} is out", name=name)
        )
        yield self._begin(BattleBanner(title), "penalty", 1.5)

    def _begin(self, effect: Effect, sound: str | None, seconds: float, at: Card | None = None) -> float:
        self.effect = effect
        if at:
            self.action_at = at.x, at.y, at.level
        if sound:
            self._play_sound(sound)
        return seconds


def _groups(battle: Battle) -> Iterator[tuple[Bug, ...]]:
    """The separate fights of one turn."""
    groups: list[set[int]] = []
    for bug, enemies in fight_of(battle).items():
        linked = {bug.id, *(enemy.id for enemy in enemies)}
        groups = [linked.union(*(g for g in groups if g & linked)), *(g for g in groups if not g & linked)]
    return (tuple(map(battle.bug, sorted(group))) for group in sorted(groups, key=min))
