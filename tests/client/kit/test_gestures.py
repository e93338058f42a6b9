"""A double-click, or a doubled Enter, is one action. Deliberate quick presses all count."""

import contextlib
import random
from unittest import mock

import pygame
import pytest

from bugbattle.client.kit.input.controls import Controls
from bugbattle.client.war.editor.tools.toolbox import ToolId
from bugbattle.war.mapping import edits
from tests.support.battlefield import BattleDriver
from tests.support.card_table import settle, sit_down
from tests.support.editor import Mapmaker
from tests.support.war_positions import field
from tools import gallery, monkey
from tools.scenes import war

GREENS = ["green ant", "green bee", "green fly", "green moth", "green weevil"]
QUICK = ("menu", "table-cover")
SLOW = ("setup-war", "table", "quiz-name", "lesson", "war-muster", "war-shop", "war-bump", "war-sharing")
SLOW += ("editor-map", "matches", "replay-cards", "homemade-decks", "lan-lobby-cards")


@pytest.mark.parametrize("scene", [*QUICK, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)])
def test_doubled_presses_on_a_walk_through_the_screens_never_press_two_things(scene):
    dice, walked = random.Random(scene), 0
    with (
        monkey.sealed(dice),
        gallery.staged(scene, gallery.SIZES[0]) as driver,
        mock.patch.object(Controls, "_press", autospec=True, side_effect=Controls._press) as press,
    ):
        for _ in range(20):
            press.reset_mock()
            ids = [id_ for id_, control in driver.controls.items() if control.press and id_ != "Quit"]
            if dice.random() < 0.25 and driver.screen.controls.focused.id != "Quit":
                driver.double_press(pygame.K_RETURN, gap=0.1)
            else:
                with contextlib.suppress(LookupError):  # one piece lies under another
                    driver.double_click(dice.choice(ids), gap=0.1)
            pressed = [call.args[1] for call in press.call_args_list]
            assert len(pressed) < 2 or (pressed[0].repeats and pressed[0].id == pressed[1].id)
            walked += bool(pressed)
    assert walked >= 10


@pytest.mark.parametrize("gap", [0, 0.15, 0.45])
def test_a_card_that_slides_under_the_pointer_is_not_played(driver, gap):
    table = sit_down(driver, "green termite", GREENS)
    driver.double_click(driver.find("green bee").box.at(0.75, 0.5), gap)
    settle(driver, table)
    assert table.view.table.turn.played == 1


def test_a_doubled_enter_plays_one_card(driver):
    table = sit_down(driver, "green termite", GREENS)
    driver.double_press(pygame.K_RETURN)
    settle(driver, table)
    assert table.view.table.turn.played == 1


def test_a_second_click_after_a_pause_counts(driver):
    table = sit_down(driver, "green termite", GREENS)
    driver.double_click(driver.find("green bee").box.at(0.75, 0.5), gap=0.6)
    settle(driver, table)
    assert table.view.table.turn.played == 2


def test_a_chain_can_be_played_at_any_speed_on_different_cards(driver):
    table = sit_down(driver, "green termite", GREENS)
    for card in ("green ant", "green weevil", "green fly"):
        driver.click(card, pause=False)
    settle(driver, table)
    assert sorted(table.view.hand) == ["green bee", "green moth"]


def test_showing_a_hand_plays_none_of_its_cards(driver):
    table = sit_down(driver, "green termite", GREENS, people=("Maya", "Sam"))
    driver.double_click("Show my cards")
    assert (table.hand_hidden, len(table.view.hand)) == (False, 5)


def test_one_ready_confirms_one_army(driver):
    screen = war.show(driver, war.played("desk", 0), people=2)
    driver.click("Pick my army")
    driver.double_click("Ready", gap=0.3)
    driver.wait(1)
    assert screen.battle_input.handing_to == 1


def test_each_click_on_undo_counts(driver):
    table = sit_down(driver, "green termite", GREENS)
    for card in GREENS[:2]:
        driver.click(card)
    driver.double_click("Undo")
    settle(driver, table)
    assert len(table.view.hand) == 5


def test_each_click_on_a_stepper_counts(driver):
    builder = war.show(driver, war.played("desk", 0)).battle_input.builder
    race = builder.race
    driver.double_click("Race: next")
    assert builder.race == race + 2


@pytest.mark.parametrize("gap", [0, 0.2])
def test_a_double_click_in_a_shop_buys_one_bug(driver, gap):
    player = BattleDriver.of(driver, field(places=[(300, 500, 2)], bases={"0": {"owner": 0, "money": 9}}))
    army = len(player.battle.army(0))
    player.click("Site 0")
    driver.double_click("Buy ant", gap)
    player.wait()
    assert len(player.battle.army(0)) == army + 1


def test_a_double_click_recruits_or_gives_back_one_bug(driver):
    builder = war.show(driver, war.played("desk", 0)).battle_input.builder
    army, name = len(builder.army), builder.rules.kinds[builder.army[0].kind].name
    driver.double_click(f"One {name} fewer")
    assert len(builder.army) == army - 1
    builder.army.clear()
    driver.double_click(f"One {name} more")
    assert len(builder.army) == 1


def test_a_double_click_adds_one_player():
    with gallery.staged("setup-cards", gallery.SIZES[0]) as driver:
        seats = len(driver.screen.seats)
        driver.double_click("Add a player")
        assert len(driver.screen.seats) == seats + 1


def test_a_double_click_on_the_table_sets_one_waypoint(driver):
    player = BattleDriver.of(driver, field(a=("tank", 0, 300, 300)))
    player.select("a")
    driver.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0)
    driver.double_click(player.target((380, 300)))
    assert len(player.screen.battle_input.aim.waypoints) == 1


def test_in_the_editor_a_double_click_puts_down_one_shape_and_then_edits_its_corners(window):
    maker = Mapmaker(window).open(edits.BLANK)
    maker.click(ToolId.BLOCK.value)
    with maker.shift():
        maker.double_click(maker.at((400, 300)))
    assert len(maker.map.obstacles) == 1
    maker.click(ToolId.SELECT.value)
    maker.wait(1)
    maker.double_click(maker.at((400, 300)), gap=0.45)  # the same limit as on a button
    assert maker.editor.commands.reshaping
