"""Why an action is good, for a hint. Each reason is a fact of the position, checked here."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bugbattle.war.analysis.fight_forecast import forecast
from bugbattle.war.analysis.preview import outcome
from bugbattle.war.analysis.threats import raiders
from bugbattle.war.bots import candidate_moves
from bugbattle.war.bots.distances import distances_from, gap
from bugbattle.war.bots.objectives import Objectives
from bugbattle.war.geometry.contact import post
from bugbattle.war.model.missions import Goal
from bugbattle.war.model.state import Battle, Bug, Site, Stop, placed
from bugbattle.war.rules.goals import goals_of
from bugbattle.war.rules.rules import WarRules

NEAREST_SITES = 4  # besides the artefacts, only so many sites are tried as a march's goal
HEADING = 0.5  # a march heads for a site if it gains this much of its length on the way there


class Reason(NamedTuple):
    """What an action does, to or because of which bugs, and at which site."""

    does: Literal["seizes", "guards", "escapes", "approaches", "kills", "begins", "loses", "nothing"]
    bugs: Sequence[Bug] = ()
    site: Site | None = None
    turns: int = 1  # in which the bugs can reach a site that is guarded against them


def reason_to_move(rules: WarRules, battle: Battle, bug: Bug, stop: Stop) -> Reason:
    there = placed(bug, stop)
    if taken := outcome(rules, battle, bug, stop, engaged=False).taken:
        return Reason("seizes", site=max(taken, key=lambda site: site.is_artefact))
    guarded = post(battle, there)
    for turns in (1, 2):
        if guarded and (threats := raiders(rules, battle, guarded, turns)):
            return Reason("guards", threats, guarded, turns)
    if (threats := _hunters(rules, battle, bug)) and not _hunters(rules, battle, there):
        return Reason("escapes", threats)
    if guarded:
        return Reason("guards", site=guarded)
    site = _heading_for(rules, battle, bug, there)
    return Reason("approaches", site=site) if site else Reason("nothing")


def goal_served(rules: WarRules, battle: Battle, bug: Bug, stop: Stop) -> Goal | None:
    """The goal of the bug's side that a move does most for."""
    mission, after = rules.setup.mission, battle.copy()
    after.put(placed(bug, stop))
    gains = {}
    for goal in goals_of(mission, battle, bug.owner).values() if mission else ():
        objectives = Objectives(rules, battle, bug.owner, only=goal)
        gains[goal] = objectives.value(after) - objectives.value(battle)
    return max((goal for goal in gains if gains[goal] > 0), key=gains.__getitem__, default=None)


def reason_to_fight(
    rules: WarRules, battle: Battle, seat: int, bug: Bug, at: Stop | None, enemy: Bug
) -> Reason:
    """Why a seat should want `bug`, the mover, to fight at a point, or with none where it is."""
    _, dead, taken = outcome(rules, battle, bug, at)
    own_turn = bug.owner == seat
    if own_turn and (artefacts := [site for site in taken if site.is_artefact]):
        return Reason("seizes", site=artefacts[0])
    if killed := [one for one in _more_dead(rules, battle, dead) if not battle.allied(one.owner, seat)]:
        return Reason("kills", killed)
    spare_actions = battle.turn.actions_left - (bug.id not in battle.turn.acted)
    others = [one for one in candidate_moves.ready_bugs(battle) if one != bug] if own_turn else []
    helpers = [one for one in others if candidate_moves.attack(rules, battle, one, enemy)]
    helpers.sort(key=lambda one: -rules.kinds[one.kind].attack)
    return Reason("begins", helpers[:spare_actions]) if helpers and spare_actions else Reason("nothing")


def reason_not_to_fight(rules: WarRules, battle: Battle, seat: int, bug: Bug) -> Reason:
    dead = _more_dead(rules, battle, outcome(rules, battle, bug, None).dead)
    lost = [one for one in dead if battle.allied(one.owner, seat)]
    return Reason("loses", lost) if lost else Reason("nothing")


def _more_dead(rules: WarRules, battle: Battle, dead: Sequence[Bug]) -> list[Bug]:
    """Those of the dead whom the bugs that are engaged already would not kill."""
    anyway = {bug.id for bug in forecast(rules.kinds, battle).dead}
    return [bug for bug in dead if bug.id not in anyway]


def _hunters(rules: WarRules, battle: Battle, bug: Bug) -> list[Bug]:
    """The enemies that could attack a bug on this spot next turn."""
    supposed = battle.copy()
    supposed.put(bug)
    return [
        enemy for enemy in battle.enemies(bug.owner) if candidate_moves.attack(rules, supposed, enemy, bug)
    ]


def _heading_for(rules: WarRules, battle: Battle, before: Bug, after: Bug) -> Site | None:
    """The site to which a move shortens the way most."""
    sites = sorted(battle.sites, key=lambda site: gap(after, site))
    places = [site for site in sites if not site.is_artefact and not battle.allied(site.owner, before.owner)]
    artefacts = [site for site in sites if site.is_artefact and site.owner is not None]
    gains = {
        site: cost - distances_from(rules, after).cost(site)
        for site in (*places[:NEAREST_SITES], *artefacts[:NEAREST_SITES])
        if (cost := distances_from(rules, before).cost(site)) < math.inf
    }
    length = math.dist((before.x, before.y), (after.x, after.y))
    return max(
        (site for site in gains if gains[site] > HEADING * length), key=gains.__getitem__, default=None
    )
