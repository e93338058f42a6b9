"""Armies are picked in secret, and shown together."""

import pygame

from bugbattle.client.war.battlefield.effects import Armies
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.war.analysis.default_army import ready_made
from tests.support import lobby
from tests.support.battlefield import BattleDriver
from tools.scenes.war import show
from tools.scenes.war_group import mustering


def at_muster(driver, seats, people, **options):
    show(driver, mustering(seats, **options), people)
    return BattleDriver(driver)


def owners(screen):
    return {bug.owner for bug in screen.scene.battle.bugs}


def test_rivals_at_one_screen_learn_nothing_of_each_others_pick(driver):
    play = at_muster(driver, 2, people=2)
    assert "Pass to Player 1 Everyone else, look away!" in driver.text
    assert "Race" not in driver.controls
    play.click("Pick my army", "Race: next")
    builder, usual = play.screen.battle_input.builder, play.screen.scene.rules.setup.suggested[0]
    race = play.screen.scene.rules.setup.races[builder.race].name
    driver.double_click("Ready")
    play.wait()
    assert "Pass to Dot" in driver.text
    for picking in (False, True):
        driver.press(pygame.K_z, pygame.K_l)
        driver.hover("Player 1")
        assert (owners(play.screen), play.battle.races[0]) == (set(), usual)
        assert race not in driver.text
        assert "points" not in driver.text
        if not picking:
            play.click("Pick my army")
    driver.click("Ready")
    driver.wait(1)
    assert isinstance(play.screen.scene.effect, Armies)
    assert race in driver.text
    assert owners(play.screen) == {0, 1}
    assert any(str(line).startswith(f"Player 1 plays {race}: ") for _, line in play.screen.scene.log)
    driver.click("Armies")
    assert play.battle.round == 1


def test_a_sides_armies_show_only_while_that_side_picks(driver):
    play = at_muster(driver, 3, people=3, teams="1,2,1")
    assert "Everyone but the team, look away!" in driver.text
    seen = []
    for label in ("Pick my army", "Ready", "Pick my army", "Ready", "Pick my army"):
        play.click(label)
        seen.append(owners(play.screen))
    assert seen == [set(), set(), set(), set(), {0}]


def test_allies_alone_at_a_screen_need_no_handover(driver):
    play = at_muster(driver, 3, people=2, teams="1,1,2")
    play.click("Ready")
    assert play.screen.battle_input.builder.seat == 1
    assert owners(play.screen) == {0}


def test_a_lan_player_who_waits_sees_only_the_armies_of_their_side(driver, party):
    host = party.host("me,open,open,open", "war", options={"teams": "1,2,2,1"})
    guest, ally, _ = (party.join(name) for name in ("Bea", "Cy", "Di"))
    party.start()
    for session, seat in ((host, 0), (ally, 2)):
        match = session.table.match
        session.act(seat, ready_made(match.rules, match.view(seat).battle, seat, 0))
        party.until(lambda seat=seat: seat not in guest.table.match.waiting_for)
    lobby.show(driver, party, guest)
    lobby.is_on(driver, Battlefield)
    lobby.click(driver, "Ready")
    lobby.sees(driver, "Waiting for Di.")
    assert owners(driver.screen) == {1, 2}


def test_the_builder_has_the_seats_own_budget(driver):
    play = at_muster(driver, 2, people=1, budget=10, extra_coins="15,0")
    assert f"{play.screen.battle_input.builder.coins} of 25 left" in driver.text
    assert play.screen.battle_input.builder.coins >= 0


def test_a_given_army_can_only_be_placed(driver):
    play = at_muster(driver, 2, people=1, armies="ant+ant,auto")
    assert "give you this army" in driver.text
    assert not {"Race", "One ant more", "One ant fewer"} & driver.controls.keys()
    home = play.screen.battle_input.builder.home
    driver.drag("Recruit 2", play.target(spot := (home.x, home.y + 110)))
    driver.click("Ready")
    driver.wait_until(lambda: play.battle.round)
    army = play.battle.army(0)
    assert [play.screen.scene.rules.kinds[bug.kind].name for bug in army] == ["ant", "ant"]
    assert abs(army[1].y - spot[1]) <= 2
