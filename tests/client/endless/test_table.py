"""The endless chain's screen, used as a player does."""

import pygame
from msgspec.structs import replace

from bugbattle.client.common.people.players import player_name
from bugbattle.client.endless.dialogs import Explanation, RunOver
from bugbattle.client.menus.main import MainMenu
from bugbattle.endless.model import Score
from bugbattle.engine.system import disk_thread
from bugbattle.profiles.stored_players import stored_players
from tools.scenes.endless import endless_table


def before_scoring(driver, round_=2):
    return endless_table(driver, lambda state, move, _: state.round == round_ and isinstance(move, Score))


def progress(driver):
    return driver.window.profiles.value.of(player_name(driver.window)).endless


def test_a_newcomer_is_told_the_rules_and_why_a_card_is_refused_and_each_move_is_saved(driver):
    table = endless_table(driver, lambda *_: True)
    assert isinstance(driver.screen, Explanation)
    driver.click("Play")
    driver.click("Score")
    assert "Lay at least one card first." in driver.text
    driver.click(next(card for card in table.state.hand if card not in table.state.playable))
    assert "comes" in driver.text
    driver.click(card := table.state.playable[0])
    disk_thread.run_round()
    assert stored_players()[player_name(driver.window)].endless.run.replayed().chain == (card,)
    driver.click("chain-1")
    assert table.state.chain == ()


def test_the_keyboard_lays_takes_back_swaps_and_scores(driver):
    table = endless_table(driver, lambda *_: True)
    driver.press(pygame.K_RETURN, pygame.K_RETURN, pygame.K_u, pygame.K_RETURN, pygame.K_d)
    assert (len(table.state.chain), table.state.swaps) == (1, 1)
    driver.press(pygame.K_e, pygame.K_d)  # the second key only skips the count
    assert (table.count, table.state.chains_left, table.state.swaps) == (None, 2, 1)


def test_the_count_rises_to_the_chains_score(driver):
    table = before_scoring(driver)
    total, shown = table.state.total, []
    driver.click("Score")
    while table.count:
        shown.append(table.count.tally.score)
        driver.wait(0.3, step=0.3)
    assert shown == sorted(shown)
    assert len(set(shown)) > 5
    assert shown[-1] == table.state.total - total


def test_with_reduced_motion_no_card_flies(driver):
    table = before_scoring(driver)
    for reduced in (True, False):
        driver.window.settings.reduced_motion = reduced
        driver.click("TakeBack")
        driver.wait(0.1, step=0.05)
        assert driver.window.busy is not reduced
    assert table.state.chain


def test_a_full_team_asks_who_leaves(driver):
    table = endless_table(
        driver, lambda state, *_: state.offers and state.needs_room_for(state.offers[0].species)
    )
    team, new = table.state.team, table.state.offers[0]
    driver.press(pygame.K_1)
    assert driver.blemishes() == []
    driver.click(team[0].species)
    assert table.state.team == (new, *team[1:])


def test_a_run_ends_with_its_record_and_another_begins(driver):
    table = endless_table(driver, lambda _, __, after: after.phase == "over")
    driver.click("Score")
    driver.click("Skip the count")
    assert isinstance(driver.screen, RunOver)
    assert "A new record!" in driver.text
    total = table.state.total
    driver.click("Play again")
    assert (driver.screen, table.state.total, progress(driver).best_score) == (table, 0, total)


def test_a_run_goes_on_at_the_next_visit_unless_it_no_longer_replays(driver):
    window = driver.window
    window.push(MainMenu(window))
    state = before_scoring(driver).state
    driver.click("Menu")
    driver.click("Leave")
    window.push(window.routes.endless())
    assert driver.screen.state == state
    driver.click("Menu")
    driver.click("Leave")
    progress(driver).run = replace(progress(driver).run, seed=6)
    window.push(window.routes.endless())
    assert "cannot be continued" in driver.text
    assert (driver.screen.state.total, progress(driver).best_score) == (0, state.total)
