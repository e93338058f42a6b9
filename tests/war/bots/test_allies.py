"""Bots on a team. Seats 0 and 1 are allies, with their artefacts at x = 100 and 433."""

import pytest

from bugbattle.engine.rng import Rng
from bugbattle.war.bots.levels import LEVELS
from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.game import WAR
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import EndTurn
from tests.support.war_bots import run
from tests.support.war_positions import field, play

BOTH_PLANNERS = pytest.mark.parametrize("level", ["normal", "expert"])
GUARDS = {f"spare{seat}": ("tank", seat, 100 + 1000 * seat // 3, 750) for seat in range(4)}


def teams(rolls=(1, 0, 0, 0) * 3, **position):
    return field(seats=4, rolls=rolls, more={"teams": [1, 1, 2, 2]}, **GUARDS | position)


@BOTH_PLANNERS
def test_it_guards_an_allys_threatened_artefact(level):
    scripted = teams(
        places=[(100, 450, 2)],
        spare1=("ant", 1, 100, 30),
        tank=("tank", 0, 280, 600),
        raider=("ant", 2, 600, 640),
    )
    battle = run(scripted, level, 1).state.battle
    assert battle.bug(scripted.ids["tank"]) in guards(battle, battle.sites[battle.artefact(1)])


@BOTH_PLANNERS
@pytest.mark.parametrize(("ally_x", "direction"), [(130, 1), (1070, -1)])
def test_it_leaves_a_place_to_an_ally_who_is_nearer(level, ally_x, direction):
    bugs = {"ant": ("ant", 0, 600, 60), "friend": ("ant", 1, ally_x, 60)}
    scripted = teams(places=[(250, 60, 3), (950, 60, 3)], **bugs)
    assert (run(scripted, level, 1).state.battle.bug(scripted.ids["ant"]).x - 600) * direction > 100


def test_allies_agree_on_one_target_though_each_is_nearer_to_another():
    scripted = teams(west=("ant", 0, 700, 500), east=("tank", 1, 1150, 500))
    rules, battle = scripted.rules, scripted.state.battle
    targets = {Outlook(rules, battle, seat, LEVELS["normal"]).target for seat in (0, 1)}
    assert len(targets) == 1
    assert battle.sites[targets.pop()].owner in (2, 3)


def test_allied_defenders_strike_together_to_kill_what_neither_could_alone():
    # Alone, each would strike the cheap grub, since it takes both to kill the tank.
    defenders = {"one": ("tank", 2, 600, 300), "other": ("ant", 3, 600, 300)}
    scripted = teams(rolls=(2, 0, 0, 0), tank=("tank", 0, 560, 300), grub=("grub", 0, 640, 300), **defenders)
    play(scripted, {"attack": "tank"}, {"attack": "grub"})
    rules, state = scripted.rules, scripted.state
    rules.apply(state, 0, EndTurn())
    for seat in state.battle.sharing:
        rules.apply(state, seat, WAR.bots["normal"](rules, rules.view(state, seat), Rng(0)))
    assert state.battle.find(scripted.ids["tank"]) is None
