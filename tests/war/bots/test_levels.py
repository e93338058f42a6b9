"""The ladder of levels, and the mistakes that make the lower ones weaker."""

import pytest
from msgspec.structs import replace

from bugbattle.engine.rng import Rng
from bugbattle.war.bots.levels import LEVELS
from bugbattle.war.bots.outlook import Outlook
from bugbattle.war.game import WAR
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import EndTurn
from bugbattle.war.rules import seizing
from tests.support.war_bots import ENEMY_HOME, against_idle_enemy, run
from tests.support.war_positions import field
from tools import strength
from tools.bots import arena
from tools.bots.arena import Matchup

EVERY_LEVEL = pytest.mark.parametrize("level", LEVELS)


def test_the_window_offers_five_levels_and_the_old_names_still_play():
    assert WAR.ladder == ("beginner", "easy", "normal", "hard", "expert")
    assert {"random", "easy", "normal", "hard"} <= WAR.bots.keys()


@EVERY_LEVEL
def test_it_takes_an_open_artefact_rather_than_a_base(level):
    scripted = against_idle_enemy(
        places=[(900, 600, 3), (300, 500, 3)], bases={"1": {"owner": 0, "money": 4}}, ant=("ant", 0, 950, 750)
    )
    assert run(scripted, level, 1).result.winner == 0


@EVERY_LEVEL
def test_it_kills_the_last_guard_to_win(level):
    scripted = against_idle_enemy(tank=("tank", 0, 950, 750), guard=("ant", 1, *ENEMY_HOME))
    assert run(scripted, level, 1).result.winner == 0


def test_easy_overlooks_a_threat_in_some_turns_and_hard_in_none():
    def guarded(level, throws):
        scripted = against_idle_enemy(
            places=[(100, 320, 3)], tank=("tank", 0, 100, 520), raider=("ant", 1, 340, 760)
        )
        battle = scripted.state.battle
        battle.throws = throws  # which decides what it overlooks
        battle = run(scripted, level, 1).state.battle
        return bool(guards(battle, battle.sites[battle.artefact(0)]))

    assert {guarded("easy", throws) for throws in range(1, 40, 2)} == {True, False}
    assert all(guarded("hard", throws) for throws in range(1, 40, 2))


def test_a_mistake_lasts_for_the_whole_turn():
    scripted = field(
        places=[(600, 400, 2)], **{f"ant{n}": ("ant", n % 2, 100 * n, 200) for n in range(1, 11)}
    )
    rules, state = scripted.rules, scripted.state

    def overlooked():
        return Outlook(rules, state.battle, 0, LEVELS["beginner"]).overlooked

    before = overlooked()
    rules.apply(state, 0, WAR.bots["beginner"](rules, rules.view(state, 0), Rng(0)))
    assert overlooked() == before != set()


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize("seats_without", [(0,), (1,), (0, 1)])
def test_it_plays_on_where_a_seat_has_no_artefact(level, seats_without):
    scripted = against_idle_enemy(places=[(400, 500, 2)], ant=("ant", 0, 250, 500))
    battle = scripted.state.battle
    for seat in seats_without:
        battle.sites[battle.artefact(seat)] = replace(battle.sites[battle.artefact(seat)], owner=None)
    assert run(scripted, level, 1).state.battle.bases(0) == [0]


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_it_plays_on_with_no_rival_left(level):
    scripted = against_idle_enemy(places=[(400, 500, 2)], ant=("ant", 0, 250, 500))
    rules, battle = scripted.rules, scripted.state.battle
    seizing.defeat(battle, 1, "resigned")
    assert WAR.bots[level](rules, rules.view(scripted.state, 0), Rng(0)) != EndTurn()


@pytest.mark.parametrize("enemy", ["idle", "stack", "meek-stack"])
def test_normal_beats_an_enemy_that_never_acts(enemy):
    (matchup,) = strength.matchups_of(strength.duel(f"war:normal:{enemy}:1"), seed=1, maps=["desk"])
    outcome = arena.play(matchup)
    assert (outcome.winners, outcome.at_limit) == ((0,), False)


@pytest.mark.slow
def test_four_normal_bots_finish_before_the_round_limit():
    assert not arena.play(Matchup("war", 1, ("normal",) * 4, "playroom")).at_limit
