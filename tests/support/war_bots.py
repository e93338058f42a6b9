"""Lets bots play on from a scripted position."""

from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.war.game import WAR
from tests.support.war_positions import block, field

HOME, ENEMY_HOME = (100, 750), (1100, 750)
MOAT = block(700, 0, 1000, 800, -750, unstable=True)  # puts the enemy's artefact out of reach


def run(scripted, level, turns, enemy="normal"):
    """The match after seat 0 has played this many turns, with the position's fixed throws."""
    match = Match(WAR, scripted.rules.setup, 0)
    match.state = scripted.state
    while not match.result and match.state.battle.round <= turns:
        seat = match.waiting_for[0]
        action = WAR.bots[enemy if seat else level](match.rules, match.view(seat), Rng.of(len(match.log)))
        assert match.check_as_leader(seat, action) is None
        match.play(seat, action)
    return match


def against_idle_enemy(*obstacles, throw=1, **more):
    """The enemy never throws an action."""
    return field(*obstacles, rolls=(throw, 0) * 40, **{"spare0": None} | more)


def actions(match, kind):
    return [entry.action for entry in match.log if entry.seat == 0 and isinstance(entry.action, kind)]
