"""The tables of cards, Party and Swarm when nobody plays at this computer."""

import pytest

from bugbattle.client.common.choices.ways import PARTY
from bugbattle.client.menus.main import MainMenu
from tools.scenes.phones import big_screen, move, phone_table


@pytest.fixture(autouse=True)
def menu(driver):
    driver.window.push(MainMenu(driver.window))


@pytest.mark.parametrize(("phones", "options"), [(2, {}), (5, PARTY.values), (8, {})])
def test_it_shows_the_table_and_nothing_to_play_with(driver, phones, options):
    session = phone_table("cards", phones, options=options)
    big_screen(driver, session, 3)
    scene = driver.screen.scene
    assert set(driver.controls) == {"Play with phones", "Recent plays", "Rules", "Menu"}
    assert f"{session.seats[scene.table.turn.seat].name}’s turn" in driver.text
    assert str(scene.chain[-1].why) in driver.text
    assert all(seat.name in driver.text for seat in session.seats)
    assert scene.hands == {}
    assert driver.blemishes() == []


@pytest.mark.parametrize("game", ["cards", "swarm", "war"])
def test_each_games_big_screen_has_a_button_for_more_phones(driver, game):
    big_screen(driver, phone_table(game, 3), 0)
    assert driver.can_press("Play with phones")
    assert driver.blemishes() == []


@pytest.mark.parametrize("game", ["cards", "swarm"])
def test_the_next_frame_shows_a_phones_move_whatever_is_still_moving(driver, game):
    session = phone_table(game, 3)
    big_screen(driver, session, 0)
    for moves in (1, 1, 2, 1):
        for _ in range(moves):
            move(session)
        driver.window.step(0.001)
        assert driver.screen.latest.entries == len(session.table.match.log) > 0


def test_a_host_with_no_seat_has_the_rematch_the_standings_and_a_warning_before_leaving(driver):
    session = phone_table("cards", 2, options={"hand_size": 5, "hands_to_win": 1})
    big_screen(driver, session, 0)
    while not session.table.match.result:
        move(session)
    driver.wait_until(lambda: "Rematch" in driver.controls, step=2)
    assert driver.can_press("Rematch")
    driver.click("Main menu")
    assert "the table closes for them too" in driver.text
    driver.click("Stay")
    driver.click("Standings")
    assert driver.can_press("Standings: Next match")


def test_a_hand_ends_on_the_podium(driver):
    session = phone_table("cards", 2, options={"hand_size": 5})
    big_screen(driver, session, 0)
    while not session.table.match.view(None).table.hand_over:
        move(session)
    driver.wait(4, step=1)
    assert "wins the hand!" in driver.text
    assert "deals the next hand" in driver.text
    assert "’s turn" not in driver.text
    assert driver.blemishes() == []
