"""Sentences about a battle: the log, the forecasts, and what a move will do."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bugbattle.engine.game import Event
from bugbattle.engine.messages import (
    Message,
    Text,
    all_of,
    capitalized,
    content,
    figure,
    joined,
    msg,
    msg_in,
    plural,
)
from bugbattle.war.analysis.preview import Outcome, Preview, Risk
from bugbattle.war.analysis.sides import allies_left
from bugbattle.war.geometry.contact import LEVEL_GAP, enemies_touching, meets
from bugbattle.war.model import events
from bugbattle.war.model.state import Attack, Battle, Bug, Mode, Site, Stop, placed
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.wording import goal_words
from bugbattle.war.wording.bug_names import count_of

_WHY_IT_STOPS = {
    "reach": msg("Its reach runs out here."),
    "edge": msg("It stops at the table’s edge."),
    "unstable": msg("It cannot stop on unstable ground, so it stops before it."),
    "fall": msg("It falls, which ends its move."),
}
_VERBS: dict[Mode, Message] = {
    "crawl": msg_in("what a bug does", "crawls"),
    "jump": msg_in("what a bug does", "jumps"),
    "fly": msg_in("what a bug does", "flies"),
    "fall": msg_in("what a bug does", "falls"),
}


def as_lines(parts: Iterable[Text]) -> Text:
    """Each part that is not empty, on a line of its own."""
    lines = [part for part in parts if part]
    return joined("\n", lines) if lines else ""


def being_out(*, has_allies: bool) -> Message:
    if has_allies:
        return msg("You are out, but your team fights on. If it wins, you win too.")
    return msg("You are out, but you can watch the rest.")


def _heading_for(before: Bug, after: Bug, sites: Sequence[Site]) -> Site | None:
    """The nearest site that lies ahead of a move."""
    start, end = (before.x, before.y), (after.x, after.y)
    gain = 0.8 * math.dist(start, end)
    ahead = (s for s in sites if math.dist(start, (s.x, s.y)) - math.dist(end, (s.x, s.y)) > gain)
    return min(ahead, key=lambda site: math.dist(end, (site.x, site.y)), default=None)


def _change_of_level(bug: Bug, stop: Stop) -> Message | None:
    if stop.foot is not None:
        return msg("It clings to the wall, {height} mm up.", height=stop.level - stop.foot)
    if stop.level - bug.level > LEVEL_GAP:
        return msg("It ends {height} mm higher.", height=stop.level - bug.level)
    if bug.level - stop.level > LEVEL_GAP:
        return msg("It ends {height} mm lower.", height=bug.level - stop.level)
    return None


class MoveForecast(NamedTuple):
    text: Text
    title: Text
    verdict: bool | None  # true for a clean kill, false for a plain loss, and none for a trade


class BattleWords:
    def __init__(self, rules: WarRules, name_of: Callable[[int], Text]) -> None:
        self.rules, self.name_of = rules, name_of

    def kind_of(self, bug: Bug) -> Text:
        return content(self.rules.kinds[bug.kind].name)

    def race_name(self, race: int) -> Text:
        return content(self.rules.setup.races[race].name)

    def team_of(self, seat: int) -> Text:
        """Empty for a seat without allies."""
        teams = self.rules.setup.alliances
        if names := [self.name_of(other) for other in teams.of(seat) if other != seat]:
            return msg("In team {number}, with {names}.", number=teams.numbers[seat], names=all_of(names))
        return ""

    def bugs(self, bugs: Sequence[Bug], you: int | None = None) -> Text:
        """Such as: your ant and Dot’s 2 fleas. Empty for no bugs."""
        armies: dict[int, Counter[str]] = {}
        for bug in bugs:
            armies.setdefault(bug.owner, Counter())[self.rules.kinds[bug.kind].name] += 1
        if not armies:
            return ""
        parts = [self._owned(army, owner, you) for owner, army in armies.items()]
        return all_of(parts) if all(len(army) == 1 for army in armies.values()) else joined("; ", parts)

    def _owned(self, army: Counter[str], owner: int, you: int | None) -> Message:
        bugs = all_of([count_of(name, count) for name, count in army.items()])
        if owner == you:
            # Translators: {bugs} is a list, such as "ant and 2 fleas".
            return msg("your {bugs}", bugs=bugs)
        # Translators: {bugs} is a list, such as "ant and 2 fleas".
        return msg("{name}’s {bugs}", name=self.name_of(owner), bugs=bugs)

    # The log

    def log_line(self, battle: Battle, event: Event) -> tuple[int, Message] | None:
        """A line of the log with its seat, given the battle just before the event."""
        mover = battle.turn.seat
        match event:
            case events.Mustered(seat):
                return seat, msg("{name} has picked an army.", name=self.name_of(seat))
            case events.Threw(seat, dice):
                return seat, self._threw(self.name_of(seat), sum(dice))
            case events.Produced(_, earned):
                return mover, plural("A base earns {n} coin.", "A base earns {n} coins.", earned)
            case events.Bought(bug):
                return mover, msg("A new {bug} hatches.", bug=self.kind_of(bug))
            case events.Moved(since=0):
                return mover, self._moved(battle, event)
            case events.Engaged(_, by):
                return by, self._engaged(battle, event)
            case events.Fought(_, dead):
                return mover, self._fought([battle.bug(bug) for bug in dead])
            case events.Seized(_, seat):
                return seat, self.seized(event)
            case events.Defeated(seat) if allies_left(battle, seat):
                return seat, msg("{name} is out, but the team fights on.", name=self.name_of(seat))
            case events.Defeated(seat, cause):
                name = self.name_of(seat)
                return seat, msg("{name} resigns.", name=name) if cause == "resigned" else msg(
                    "{name} is out.", name=name
                )
        return self._goals_line(battle, event)

    def _goals_line(self, battle: Battle, event: Event) -> tuple[int, Message] | None:
        """For the events of missions and of Cake."""
        setup, mover = self.rules.setup, battle.turn.seat
        match event:
            case events.Arrived((bug,)) if setup.cake:
                name, kind = self.name_of(bug.owner), self.kind_of(bug)
                return bug.owner, msg("{name} is short of bugs, so a free {bug} joins.", name=name, bug=kind)
            case events.Arrived(bugs):
                return bugs[0].owner, msg("Joining the battle: {bugs}.", bugs=self.bugs(bugs))
            case events.GoalChanged(index, status) if setup.mission and battle.progress:
                goal, unseen = setup.mission.goals[index], battle.progress.goals[index] == "hidden"
                of_rival = setup.story and not battle.allied(goal.seat, setup.story.players[0])
                is_news = not (of_rival or (unseen and status == "dropped"))
                return (goal.seat, goal_words.news(setup, goal, status)) if is_news else None
            case events.Spoke(line):
                return mover, msg(
                    "{bug}: “{line}”", bug=goal_words.speaker_name(line), line=content(line.text)
                )
            case events.CoinsGiven(seat, coins):
                return seat, plural(
                    "{name} gets {n} coin.", "{name} gets {n} coins.", coins, name=self.name_of(seat)
                )
            case events.Scored(seat=seat, points=points):
                name = self.name_of(seat)
                return seat, plural(
                    "{name} scores {n} point.", "{name} scores {n} points.", points, name=name
                )
            case events.Robbed():
                return event.by, self.robbed(event)
        return None

    def armies(self, shown: events.ArmiesShown) -> list[tuple[int, Message]]:
        """A line of the log for each army."""
        lines = []
        for seat, race in enumerate(shown.races):
            if army := Counter(self.rules.kinds[bug.kind].name for bug in shown.bugs if bug.owner == seat):
                name, bugs = self.name_of(seat), all_of([count_of(*each) for each in army.items()])
                line = msg("{name} plays {race}: {bugs}.", name=name, race=self.race_name(race), bugs=bugs)
                lines.append((seat, line))
        return lines

    def robbed(self, robbed: events.Robbed) -> Message:
        return plural(
            "{name} takes {n} point from {owner}.",
            "{name} takes {n} points from {owner}.",
            robbed.points,
            name=self.name_of(robbed.by),
            owner=self.name_of(robbed.seat),
        )

    def _threw(self, name: Text, number: int) -> Message:
        if number:
            return msg("{name} throws {number}.", name=name, number=number)
        return msg("{name} throws nothing, and passes.", name=name)

    def _moved(self, battle: Battle, moved: events.Moved) -> Message:
        bug, stop = battle.bug(moved.bug), moved.to
        name, verbs = self.kind_of(bug), [*dict.fromkeys(_VERBS[leg.mode] for leg in moved.route)]
        if not verbs:
            return msg("The {bug} stays where it is.", bug=name)
        after, moves = placed(bug, stop), all_of(verbs)
        sites = [site for site in battle.sites if site.owner is not None or site.tier]
        if reached := next((site for site in sites if meets(after, site) and not meets(bug, site)), None):
            # Translators: {moves} lists the verbs with the context "what a bug does": "crawls and jumps".
            way = msg("The {bug} {moves} to {site}.", bug=name, moves=moves, site=self.site_name(reached))
        elif ahead := _heading_for(bug, after, sites):
            way = msg("The {bug} {moves} toward {site}.", bug=name, moves=moves, site=self.site_name(ahead))
        elif not sites:
            way = msg("The {bug} {moves}.", bug=name, moves=moves)
        else:
            near = min(sites, key=lambda site: math.dist((site.x, site.y), (stop.x, stop.y)))
            way = msg(
                "The {bug} {moves}, and stops near {site}.", bug=name, moves=moves, site=self.site_name(near)
            )
        height = _change_of_level(bug, stop)
        return joined(" ", [way, height]) if height else way

    def site_name(self, site: Site) -> Message:
        if site.is_crumb:
            return (
                msg("a crumb") if site.owner is None else msg("{name}’s crumb", name=self.name_of(site.owner))
            )
        if site.owner is None:
            return msg("a {stars}-star place", stars=site.tier)
        name = self.name_of(site.owner)
        return msg("{name}’s artefact", name=name) if site.is_artefact else msg("{name}’s base", name=name)

    def _engaged(self, battle: Battle, engaged: events.Engaged) -> Message:
        bug = self.kind_of(battle.bug(engaged.bug))
        if engaged.by == battle.turn.seat:
            enemies = self.bugs(enemies_touching(battle, battle.bug(engaged.bug)))
            return msg("The {bug} attacks {enemies}.", bug=bug, enemies=enemies)
        return msg("{name} intercepts the {bug}.", name=self.name_of(engaged.by), bug=bug)

    def _fought(self, dead: Sequence[Bug]) -> Message:
        if dead:
            return msg("Lost in the fight: {bugs}.", bugs=self.bugs(dead))
        return msg("Everyone survives the fight.")

    def seized(self, seized: events.Seized) -> Message:
        name = self.name_of(seized.seat)
        crumb = seized.after.is_crumb
        if seized.former is None:
            return (
                msg("{name} takes a crumb.", name=name) if crumb else msg("{name} builds a base.", name=name)
            )
        owner = self.name_of(seized.former)
        if crumb:
            return msg("{name} seizes {owner}’s crumb.", name=name, owner=owner)
        if seized.after.is_artefact:
            return msg("{name} seizes {owner}’s artefact.", name=name, owner=owner)
        return msg("{name} seizes {owner}’s base.", name=name, owner=owner)

    # Forecasts

    def forecast(self, battle: Battle, outcome: Outcome, you: int) -> Message:
        killed, lost = self._killed_and_lost(battle, outcome, you)
        if killed and lost:
            return msg("You kill {killed}, and lose {lost}.", killed=killed, lost=lost)
        if killed:
            return msg("You kill {killed}, and lose nobody.", killed=killed)
        return msg("You lose {lost}, and kill nobody.", lost=lost) if lost else msg("Nobody dies.")

    def _interception(self, battle: Battle, risk: Risk, you: int) -> Message:
        bugs, (killed, lost) = self.bugs(risk.enemies), self._killed_and_lost(battle, risk.outcome, you)
        if killed and lost:
            return msg(
                "{bugs} can intercept: then you kill {killed}, and lose {lost}.",
                bugs=bugs,
                killed=killed,
                lost=lost,
            )
        if killed:
            return msg(
                "{bugs} can intercept: then you kill {killed}, and lose nobody.", bugs=bugs, killed=killed
            )
        if lost:
            return msg("{bugs} can intercept: then you lose {lost}, and kill nobody.", bugs=bugs, lost=lost)
        return msg("{bugs} can intercept: then nobody dies.", bugs=bugs)

    def _killed_and_lost(self, battle: Battle, outcome: Outcome, you: int) -> tuple[Text, Text]:
        killed = [bug for bug in outcome.dead if not battle.allied(bug.owner, you)]
        lost = [bug for bug in outcome.dead if battle.allied(bug.owner, you)]
        return self.bugs(killed, you), self.bugs(lost, you)

    def move_forecast(self, battle: Battle, bug: Bug, preview: Preview) -> MoveForecast:
        you, outcome = bug.owner, preview.outcome
        lines = [] if outcome.fighting else [self._shortfall(preview, self.rules.mobilities[bug.kind].reach)]
        lines += [capitalized(self._interception(battle, risk, you)) for risk in preview.risks[:2]]
        if outcome.fighting:
            sentences = [self.forecast(battle, outcome, you)]
            if engaged := len(battle.turn.engaged):
                sentences.append(
                    plural(
                        "That counts your {n} bug already engaged.",
                        "That counts your {n} bugs already engaged.",
                        engaged,
                    )
                )
            lines.append(joined(" ", sentences))
        lines += [self._taking(site) for site in outcome.taken]
        if preview.guards and not outcome.taken:
            lines.append(self._guarding(preview.guards, you))
        ours = {battle.allied(dead.owner, you) for dead in outcome.dead}
        verdict = not ours.pop() if outcome.fighting and len(ours) == 1 else None
        return MoveForecast(as_lines(lines), self._move_title(bug, preview), verdict)

    def _move_title(self, bug: Bug, preview: Preview) -> Message:
        if isinstance(preview.action, Attack):
            return msg("Attack!")
        used, most = figure(preview.now.cost / self.rules.setup.step, 1), self.rules.kinds[bug.kind].move
        if preview.outcome.fighting:
            return plural("Attack: {used} of {n} steps", "Attack: {used} of {n} steps", most, used=used)
        return plural("{used} of {n} steps", "{used} of {n} steps", most, used=used)

    def _shortfall(self, preview: Preview, reach: int) -> Text:
        """Why the bug stops before its target, if it does."""
        now, stop = preview.now, preview.stop
        if stop.foot is not None and now.cut:
            return msg("It clings to the wall, {height} mm up.", height=stop.level - stop.foot)
        if now.cut == "wall" or math.isinf(preview.route.cost):
            return msg("This bug cannot get there: something is too high or too deep for it.")
        if now.cut == "reach" and preview.route.cost > reach:
            turns = math.ceil(preview.route.cost / max(reach, 1))
            return plural("About {n} turn to get there.", "About {n} turns to get there.", turns)
        return _WHY_IT_STOPS.get(now.cut or "", "")

    def _guarding(self, site: Site, you: int) -> Message:
        if site.owner == you and site.is_artefact:
            return msg("It will guard your artefact.")
        if site.owner == you and site.is_place:
            return msg("It will guard your base.")
        # Translators: {site} is such as "Dot’s base".
        return msg("It will guard {site}.", site=self.site_name(site))

    def _taking(self, site: Site) -> Message:
        if site.is_crumb:
            return plural(
                "It takes the crumb, for {n} point each turn.",
                "It takes the crumb, for {n} points each turn.",
                site.points,
            )
        if site.owner is None:
            return msg("It builds a base at the end of the turn.")
        if site.is_artefact:
            return msg("It seizes {name}’s artefact!", name=self.name_of(site.owner))
        return msg("It seizes {name}’s base.", name=self.name_of(site.owner))
