"""Allies and handicaps on the battlefield."""

import pytest

from bugbattle.client.war.battlefield.field.piece_painter import site_control
from bugbattle.client.war.battlefield.input.prompts import LookAway, ShareDialog
from bugbattle.client.war.battlefield.result import BattleResult
from bugbattle.war.model.state import Resign
from tests.support.battlefield import BattleDriver, with_rules
from tests.support.war_positions import field

ALLYS_HOME = (600, 750)


def allied(driver, people=1, teams=(1, 1, 2), **position):
    """Blue and Red against Green."""
    return BattleDriver.of(driver, with_rules(field(seats=3, **position), teams=teams), people)


def test_a_seats_tooltip_names_its_allies_and_its_handicaps(driver):
    position = with_rules(field(seats=3), teams=(1, 2, 1), extra_coins=(0, 0, 4), extra_dice=(0, 0, 1))
    BattleDriver.of(driver, position)
    driver.hover("Player 3")
    assert "In team 1, with Blue. Starts with 4 extra coins. Throws 1 extra dice card." in driver.text
    driver.hover("Player 2")
    assert "In team" not in driver.text
    assert "extra" not in driver.text
    assert driver.find("Player 1").box.x < driver.find("Player 3").box.x < driver.find("Player 2").box.x


def test_an_allys_bug_shows_its_card_and_is_passed_without_a_bump(driver):
    play = allied(driver, ant=("ant", 0, 300, 400), friend=("tank", 1, 380, 400))
    driver.hover(play.target("friend"))
    assert "Red, your ally" in driver.text
    play.move("ant", (470, 400))
    assert play.where("ant") == pytest.approx((470, 400, 0), abs=2)
    assert not play.battle.turn.engaged


def test_a_bug_that_is_sent_to_an_allys_artefact_guards_it(driver):
    play = allied(driver, ant=("ant", 0, 600, 600))
    play.select("ant")
    driver.hover(home := site_control(play.battle.artefact(1)))
    assert "It will guard Red’s artefact." in driver.text
    play.click(home)
    assert play.where("ant")[:2] == ALLYS_HOME


def test_a_base_that_an_ally_guards_still_opens_its_shop(driver):
    bases = {"0": {"owner": 0}}
    play = allied(driver, places=[(400, 400, 1)], bases=bases, friend=("ant", 1, 400, 400))
    play.screen.battle_input.pick(play.battle.sites[0])
    assert play.screen.battle_input.base == 0


def test_an_allys_site_picks_the_players_own_guard(driver):
    play = allied(driver, friend=("ant", 1, *ALLYS_HOME), ant=("ant", 0, *ALLYS_HOME))
    play.screen.battle_input.pick(play.battle.sites[play.battle.artefact(1)])
    assert play.screen.battle_input.aim.bug == play.bug("ant")


@pytest.mark.parametrize(("owner", "warned"), [(2, True), (0, False)])
def test_an_allys_artefact_is_in_danger_from_enemies_only(driver, owner, warned):
    allied(driver, raider=("ant", owner, 600, 600))
    assert ("In danger!" in driver.text) == warned


@pytest.mark.parametrize(("extra_dice", "warned"), [((0, 0), False), ((0, 1), True)])
def test_the_danger_counts_the_raiders_own_dice_cards(driver, extra_dice, warned):
    raiders = {"first": ("ant", 1, 100, 600), "second": ("ant", 1, 200, 620)}
    BattleDriver.of(
        driver, with_rules(field(guard=("grub", 0, 100, 750), **raiders), dice=1, extra_dice=extra_dice)
    )
    assert ("In danger!" in driver.text) == warned


def test_allies_who_defend_together_need_not_look_away_and_stand_on_one_side(driver):
    bugs = {"tank": ("tank", 0, 400, 400), "red": ("ant", 1, 440, 400), "green": ("tank", 2, 440, 420)}
    play = allied(driver, people=3, teams=(1, 2, 2), **bugs)
    driver.window.settings.always_share = True
    play.select("tank")
    play.click("Attack here")
    play.end_turn()
    assert isinstance(driver.screen, LookAway)
    play.click("They are not looking", "Fight!")
    assert isinstance(driver.screen, ShareDialog)
    assert "With the likely strikes of Green, this kills Blue’s tank." in driver.text
    play.click("Fight!")
    driver.click("Fight!")
    driver.wait_until(lambda: "Takes" in driver.text, step=0.1)
    across = {each.text: each.box.x for each in driver.window.writings}
    assert (
        across["Blue ×1"]
        < across["Fight!"]
        < min(x for text, x in across.items() if "×" in text and "Blue" not in text)
    )


def test_a_player_who_is_out_is_told_that_the_team_fights_on_and_wins_with_it(driver):
    play = allied(driver)
    driver.click("Menu")
    driver.click("Resign")
    assert "Your team fights on without you." in driver.text
    driver.click("Resign")
    driver.wait_until(lambda: 0 not in play.battle.alive, step=0.1)
    assert "You are out, but your team fights on." in driver.text
    assert play.screen.session.act(2, Resign()) is None
    driver.wait_until(lambda: isinstance(driver.screen, BattleResult))
    assert "Team 1 wins!" in driver.text
    assert driver.window.profiles.value.of("Blue").scores["war"].won == 1
