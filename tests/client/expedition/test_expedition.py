"""The Expedition in the window."""

import datetime

import pygame
import pytest

from bugbattle.cards.model import Play
from bugbattle.client.cards.coaching.placement import PlacementDialog
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.expedition.map import ExpeditionMap
from bugbattle.client.expedition.result import GiftDialog, StopResult, about
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.swarm.hands import card_id, pile_id
from bugbattle.client.swarm.screen import SwarmTable
from bugbattle.engine import languages
from bugbattle.engine.system import disk_thread
from bugbattle.expedition import puzzles
from bugbattle.expedition.journey import WON
from bugbattle.profiles.players import Profiles
from bugbattle.profiles.store import Store
from tools.scenes.expedition import at_table, explorer


@pytest.fixture(autouse=True)
def _menu(driver, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda *_: "00")  # the same deals in every run
    driver.window.push(MainMenu(driver.window))


@pytest.fixture
def hand(driver, monkeypatch):
    """Returns the id of the control at which the moving hand points, if it is shown."""
    keys = []
    age = type(driver.screen.tweens).age
    monkeypatch.setattr(
        "bugbattle.client.kit.tweens.Tweens.age",
        lambda self, key, most: keys.append(key) or age(self, key, most),
    )

    def pointed_at():
        keys.clear()
        driver.window.redraw()
        driver.wait()
        return next((key[1] for key in keys if isinstance(key, tuple) and key[0] == "hand"), None)

    return pointed_at


def stored(name="Maya"):
    """What a launch after a kill would find."""
    disk_thread.run_round()
    return Store("profiles.json", Profiles, pytest.fail).value.peek(name)


def play_well(driver, until=lambda: False):
    """To the stop's result."""
    while not (isinstance(screen := driver.screen, StopResult) or until()):
        if (
            isinstance(screen, CardTable)
            and screen.ready
            and screen.my_turn
            and screen.overlay.verdict is None
        ):
            driver.click(control_for(screen.overlay.best_move()))
        elif (
            isinstance(screen, SwarmTable)
            and screen.scene.view.fits
            and not screen.session.live.pause_left(0)
        ):
            play = screen.scene.view.fits[0].play
            driver.click(card_id(play.slot))
            driver.click(pile_id(play.pile))
        driver.wait(1, step=1)


@pytest.mark.slow
def test_a_child_gets_from_the_first_launch_through_the_first_region_by_following_the_hand(driver, hand):
    driver.click(hand())
    driver.click("snail" if driver.can_press("snail") else "bee")
    driver.click(hand())
    while isinstance(driver.screen, PlacementDialog) and not driver.screen.placement.level:
        driver.click(f"choice.{(driver.screen.placement.riddle.answer + 1) % 4}")
        driver.wait(1, step=1)
    while "table:lawn" not in stored("Bee").earned:
        if target := hand():
            driver.click(target)
        else:
            driver.wait(32, step=16)
    assert (stored("Bee").level, stored("Bee").expedition.next_stop.id) == ("colors", "pond-1")


def test_a_stop_that_is_won_is_saved_before_it_is_shown_and_brings_its_gift(driver):
    at_table(driver, 2)
    play_well(driver)
    assert stored().expedition.stars["lawn-3"] == {0, 1, 2}
    assert "species:snail" in stored().earned
    driver.click("Go on")
    assert isinstance(driver.screen, GiftDialog)
    driver.click("Go on")
    assert (driver.can_press("lawn-4"), driver.can_press("lawn-5")) == (True, False)
    for control in ("Album", "species:snail", "Be this bug"):
        driver.click(control)
    assert stored().avatar == "snail"
    for control in ("Back", "Main menu", "Field guide"):
        driver.click(control)
    assert (driver.can_press("Snail"), driver.can_press("Cricket")) == (True, False)


def test_leaving_during_the_cheering_keeps_the_win(driver):
    attempt = at_table(driver, 4).overlay.attempt
    play_well(driver, until=lambda: attempt.won)
    driver.click("Menu")
    driver.click("Leave")
    assert WON in stored().expedition.stars["lawn-5"]


def test_a_sprint_is_judged(driver):
    explorer(driver, 16)
    driver.click("pond-6")
    driver.click("Play")
    play_well(driver)
    assert WON in stored().expedition.stars["pond-6"]


def test_a_dead_end_and_a_wrong_card_each_cost_a_heart_and_the_same_puzzle_comes_back(driver):
    table = at_table(driver, 4, "colors")
    attempt, dealt, hearts = table.overlay.attempt, table.view.hand, table.overlay.attempt.hearts
    assert not driver.controls.keys() & {"Draw", "End turn", "Sort", "Draw pile"}
    while driver.screen is table:
        if table.ready and table.view.playable:
            driver.click(min(table.view.playable, key=lambda name: driver.find(name).box.x))
        driver.wait(1, step=1)
    table, answered = driver.screen, driver.window.profiles.value.of("Maya").answered
    assert (table.view.hand, attempt.hearts) == (dealt, hearts - 1)
    driver.click(next(name for name in dealt if name not in table.view.playable))
    assert "costs one heart" in driver.text
    driver.click("Go on")
    assert (table.view.hand, attempt.hearts) == (dealt, hearts - 2)
    assert driver.window.profiles.value.of("Maya").answered == answered


def test_a_puzzle_has_its_own_rules_and_a_double_click_undoes_one_card(driver):
    table = at_table(driver, 4, "fours")
    driver.click("Rules")
    assert "costs a heart" in driver.text
    assert "End turn" not in driver.text
    driver.click("Close")
    for name in puzzles.solution(table.rules.matcher, table.view.table.top, table.view.hand)[:2]:
        driver.click(name)
        driver.wait_until(lambda: table.ready and driver.screen is table)
    driver.double_click("Undo")
    driver.wait(1)
    assert table.view.table.turn.played == 1


def test_a_hint_on_a_chain_that_leads_nowhere_points_at_the_way_back(driver, hand):
    table = at_table(driver, 4, "fours")
    view, matcher = table.view, table.rules.matcher
    traps = [
        name for name in view.playable if puzzles.solution(matcher, name, [*{*view.hand} - {name}]) is None
    ]
    table.submit(Play(traps[0]))
    driver.wait_until(lambda: table.ready)
    driver.click("Hint")
    assert "Take a card back" in str(driver.window.voice.recent[-1])
    assert [id_ for id_, each in driver.controls.items() if each.press == table.undo] == [hand()] == ["Undo"]
    driver.click(hand())
    driver.wait(0.2)
    assert (sorted(table.view.hand), hand()) == (sorted(view.hand), None)


def test_the_puzzle_of_the_day_is_ticked_and_leaves_the_path_alone(driver):
    explorer(driver, 0)
    driver.click("Puzzle of the day")
    driver.click("Play")
    play_well(driver)
    journey = stored().expedition
    assert (journey.days, journey.stars, journey.ease) == ({str(datetime.date.today())}, {}, {})


def test_leaving_a_stop_costs_nothing(driver):
    at_table(driver, 1)
    driver.click("Menu")
    driver.click("Leave")
    assert isinstance(driver.screen, ExpeditionMap)
    assert not driver.window.profiles.value.of("Maya").expedition.losses


def test_an_earned_table_and_card_back_can_be_picked_and_others_say_how_to_earn_them(driver):
    explorer(driver, 11)
    for control in ("Album", "Card backs", "back:lawn", "Tables", "table:lawn", "table:pond"):
        driver.click(control)
    assert "Beat Captain Reed" in driver.text
    assert (stored().back, stored().table) == ("lawn", "lawn")


@pytest.mark.parametrize(("level", "shown"), [("colors", True), ("counting", True), ("table-7", False)])
def test_a_child_who_may_not_read_is_shown_the_way_back_every_day(driver, hand, level, shown):
    explorer(driver, 3, level)
    driver.click("Main menu")
    assert (hand() == "The garden", bool(driver.screen.narration)) == (shown, shown)


def test_a_child_with_a_table_of_the_week_is_not_sent_exploring(driver, hand):
    today = datetime.date.today()
    explorer(driver, 0).begin_week(6, today, today)
    driver.click("Main menu")
    assert (hand(), driver.screen.narration) == (None, "")


def test_each_page_of_the_album_says_what_to_do(driver):
    explorer(driver, 3)
    for control, words in (("Album", "Press one"), ("Card backs", "Pick a back"), ("Tables", "Pick a table")):
        driver.click(control)
        driver.wait(0.1)
        assert words in str(driver.window.voice.recent[-1])


def test_a_child_who_is_stuck_on_a_riddle_is_shown_the_way_past_it(driver, hand):
    driver.window.push(PlacementDialog(driver.window, "Maya"))
    assert hand() is None
    driver.wait(16, step=4)
    assert "question mark" in str(driver.window.voice.recent[-1])
    driver.click(hand())
    driver.wait(2, step=1)
    assert hand() is None
    assert "Which card" in str(driver.window.voice.recent[-1])


def test_a_hint_takes_the_focus_along_as_at_any_table(driver, hand):
    table = at_table(driver, 1, "colors")
    driver.wait_until(lambda: table.ready and table.my_turn)
    table.controls.focus("Sort")
    driver.press(pygame.K_h)
    assert table.controls.focused.id == hand()


def test_a_found_bug_is_named_in_the_players_language():
    languages.use("de")
    assert str(about("species:ladybug")[0]) == "Marienkäfer"
