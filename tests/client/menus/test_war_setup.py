"""Setting up a battle for a group, offline and in the lobby."""

import pytest

from bugbattle.client.menus.main import MainMenu
from tests.support import lobby

TOO_FEW = "Cake needs at least 3 players."


@pytest.fixture(autouse=True)
def menu(driver):
    driver.window.push(MainMenu(driver.window))


def click(driver, *labels):
    for label in labels:
        driver.click(label)


def test_people_team_up_against_bots_with_a_handicap(driver):
    click(driver, "Play War of Bugs", "Add a player")
    while driver.screen.seats[1].player != "me":
        driver.click("Seat 2: previous")
    assert "Armies" not in driver.controls
    click(driver, "Teams", "People against bots", "Done", "Extra dice cards", "Seat 2: next", "Done", "Start")
    setup = driver.screen.session.table.setup
    assert (setup.teams, setup.extra_dice) == ((1, 1, 2), (0, 1, 0))


def test_cake_is_refused_at_two_seats_and_says_what_it_plays_on(driver):
    click(driver, "Play War of Bugs", "Cake")
    assert TOO_FEW in driver.text
    click(driver, "Add a player", "Cake")
    driver.hover("Round limit")
    assert "A new party table each time." in driver.text
    assert "12, as in Cake" in driver.text
    click(driver, "Remove seat 3", "Start")
    assert TOO_FEW in driver.text
    click(driver, "Classic", "Start")
    assert not driver.screen.session.table.setup.cake


def test_a_host_picks_cake_and_teams_in_the_lobby(driver, party):
    host = party.host("me,open,normal", "war")
    lobby.show(driver, party, host)
    assert "Armies" not in driver.controls
    lobby.click(driver, "Cake", "Teams", "People against bots", "Done")
    driver.wait_until(lambda: host.table.setup.teams == (1, 1, 2))
    assert host.table.setup.cake


def test_the_lobby_shows_given_armies_until_the_host_drops_them(driver, party):
    host = party.host("me,open", "war", options={"armies": "ant,auto"})
    lobby.show(driver, party, host)
    lobby.click(driver, "Armies: next")
    driver.wait_until(lambda: "Armies" not in driver.controls)
    assert not host.table.setup.armies


def test_options_that_an_older_host_lacks_show_as_off(driver, party):
    party.host("me,open", "war")
    guest = party.join("Bea")
    new = ("cake", "teams", "extra_coins", "extra_dice", "armies")
    guest.table.options = {id_: value for id_, value in guest.table.options.items() if id_ not in new}
    lobby.show(driver, party, guest)
    assert "Cake Off Teams None" in driver.text
    assert "Armies" not in driver.controls
