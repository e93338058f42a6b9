"""One try at a mission, by a bot or a script, against the mission's own bots."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bugbattle.engine.errors import UserError
from bugbattle.engine.game import Event
from bugbattle.engine.matches.match import Entry, Match
from bugbattle.engine.rng import Rng
from bugbattle.war.campaign.progress import Medals, medal_goals, medals_won
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.state import Action, Battle, Setup
from bugbattle.war.new_setup import with_armies
from bugbattle.war.rules.rules import WarRules
from tools.missions.script import ScriptedPlayer

Watcher = Callable[[Setup, Battle, Entry[Action], Sequence[Event]], None]


class Approach(NamedTuple):
    level: str = "hard"
    medals: tuple[int, ...] = ()  # the bot takes these for required goals
    armies: str = ""  # of the players, as in `--rule armies=`
    script: str = ""


class Attempt(NamedTuple):
    seed: int
    medals: Medals | None  # None if it was lost
    rounds: int
    log: list[Entry[Action]]


def attempt(mission: MissionMap, approach: Approach, seed: int, watch: Watcher | None = None) -> Attempt:
    match, rng = Match(WAR, setup_of(mission), seed), Rng.of(seed, "trial")
    player = ScriptedPlayer(approach.script, WAR.bots[approach.level])
    believed = WarRules(_as_approached(match.setup, match.state.battle, approach))
    while match.waiting_for:
        seat = match.waiting_for[0]
        level, view = mission.sides[seat].bot, match.view(seat)
        action = WAR.bots[level](match.rules, view, rng) if level else player(believed, view, rng)
        if reason := match.check_as_leader(seat, action):
            raise UserError(f"seed {seed}, round {view.battle.round}: {action}: {reason}")
        events = match.play(seat, action)
        if watch:
            watch(match.setup, match.state.battle, match.log[-1], events)
    return Attempt(seed, medals_won(match.setup, match.state.battle), match.state.battle.round, match.log)


def _as_approached(setup: Setup, battle: Battle, approach: Approach) -> Setup:
    """The setup that the players' bot plans with."""
    assert setup.mission
    assert setup.story
    wanted = {medal_goals(setup, battle)[medal] for medal in approach.medals}
    goals = (
        replace(goal, bonus=False) if n in wanted else goal for n, goal in enumerate(setup.mission.goals)
    )
    armies = dict(zip(setup.story.players, filter(None, approach.armies.split(",")), strict=False))
    by_seat = ",".join(armies.get(seat, "auto") for seat in range(len(setup.story.bots)))
    return with_armies(replace(setup, mission=replace(setup.mission, goals=tuple(goals))), by_seat)
