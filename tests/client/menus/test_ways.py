"""The three ways to play cards, avatars, and options by seat, on the setup screen."""

import pytest

from bugbattle.cards.game import CARDS
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.menus.setup import SetupScreen
from bugbattle.client.shell.settings import LastSetup
from bugbattle.games import GAMES
from bugbattle.session.table.seats import ME, SeatRequest

WAYS = ("Classic", "Party", "Swarm")


@pytest.fixture
def press(driver):
    driver.window.push(MainMenu(driver.window))
    return lambda *labels: [driver.click(label) for label in labels]


def offered_first(driver):
    return min(WAYS, key=lambda way: driver.find(way).box.x)


def test_from_four_seats_on_party_is_first_and_chosen(driver, press):
    press("Play Bug Battle", "Add a player")
    assert (offered_first(driver), driver.screen.values["places"]) == ("Classic", False)
    press("Add a player")
    assert offered_first(driver) == "Party"
    assert CARDS.presets["party"].holds(driver.screen.values)
    press("Remove seat 4")
    assert CARDS.presets["party"].holds(driver.screen.values)


@pytest.mark.parametrize("choice", ["Classic", "As published", "Little bugs"])
def test_a_players_own_choice_stands(driver, press, choice):
    press("Play Bug Battle", choice, *["Add a player"] * 3)
    assert CARDS.presets["classic"].holds(driver.screen.values)


def test_as_published_switches_every_party_rule_off(driver, press):
    press("Play Bug Battle", *["Add a player"] * 2, "Teams", "Two teams", "Done", "As published", "Start")
    assert driver.screen.session.table.setup == CARDS.setup(4, 0, {"fair_deal": False, "hand_size": 5})


def test_teams_and_head_starts_follow_their_players_when_a_seat_goes(driver, press):
    press("Play Bug Battle", "Party", *["Add a player"] * 2, "Teams", "People against bots", "Done")
    press("Head start", "Seat 3: next", "Done", "Remove seat 2", "Start")
    assert (driver.screen.rules.teams.numbers, driver.screen.rules.reserves) == ((1, 2, 2), (10, 8, 10))


def test_one_team_for_everyone_is_refused_with_the_reason(driver, press):
    press("Play Bug Battle", "Teams", "Seat 1: next", "Seat 2: next", "Done")
    assert "nobody to play against" in driver.text


def test_only_swarm_can_be_played_alone_and_the_setup_opens_with_it_again(driver, press):
    press("Play Bug Battle", "Swarm", "Remove seat 2", "Start", "Menu", "Leave", "Leave", "Play Bug Battle")
    assert (driver.screen.game.name, len(driver.screen.seats)) == ("swarm", 1)
    press("Classic")
    assert len(driver.screen.seats) == 2


def test_the_window_offers_a_ladder_but_keeps_a_random_bot_that_was_chosen_before(driver, press):
    driver.window.settings.last_setups["cards"] = LastSetup([SeatRequest(ME), SeatRequest("random")], {})
    press("Play Bug Battle")
    levels = [driver.screen.seats[1].player]
    for _ in range(6):
        press("Seat 2: next")
        levels.append(driver.screen.seats[1].player)
    assert levels == ["random", "easy", "normal", "hard", "open", "me", "easy"]


def test_a_picked_bug_is_saved_with_the_match_and_follows_its_player(driver, press):
    press(
        "Play Bug Battle",
        "Bug of seat 1",
        "ladybug",
        "Start",
        "Menu",
        "Leave",
        "Leave",
        "Continue Bug Battle",
    )
    own, bots = (look.species for look in driver.screen.looks)
    assert own == "ladybug" != bots
    press("Menu", "Leave", "Leave", "Play War of Bugs")
    assert driver.screen.plan.seats[0].avatar == "ladybug"


def test_the_match_rules_go_along_to_swarm(driver, press):
    press("Play Bug Battle", "Little bugs", "Swarm", "Start")
    assert not driver.screen.rules.setup.house.match_times_2


def test_no_row_moves_when_the_reserve_is_switched_off(driver, press):
    press("Play Bug Battle", "Party")
    before = driver.find("Reserve").box
    press("Reserve: previous", "Reserve: previous", "Head start")
    assert driver.find("Reserve").box == before
    assert "needs a reserve" in driver.text


@pytest.mark.parametrize(("picked", "reserve"), [((), 10), (("Classic",), 0)])
def test_a_times_table_chooses_party_unless_a_way_was_picked(driver, picked, reserve):
    driver.window.push(setup := SetupScreen(driver.window, GAMES["cards"]))
    for control in (*picked, "Times tables", "7", "3", "Done"):
        driver.click(control)
    assert (setup.values["times"], setup.values["reserve"]) == ("3,7", reserve)
