"""LAN play through the mouse. The other machines are a second window, or bare sessions."""

import secrets

import pytest

from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.lobby.lobby import Lobby
from bugbattle.client.match.lan import standings
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.match.screen import MatchScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.session.table.orders import AnswerSeatRequest, AskForSeat, Say, TableSettings
from tests.support.lobby import click, is_on, scroll, sees, show
from tools import gallery
from tools.scenes.family import add_player
from tools.scenes.lan import lan_browser


@pytest.mark.parametrize("title", ["Bug Battle", "War of Bugs"])
def test_two_windows_host_find_join_and_start(driver, other, title):
    name = secrets.token_hex(4)  # other tests host on loopback too
    click(driver, "LAN play")
    click(driver, "Who is playing?")
    add_player(driver, name)
    click(driver, f"Host {title}")
    assert "still open" in str(driver.find("Start").refusal)

    click(other, "LAN play")
    other.window.settings.name = "Соня"
    other.wait_until(lambda: f"Join {name}" in other.controls or scroll(other))
    assert f"{title} · 1 seat taken · Getting ready" in other.text
    click(other, f"Join {name}", "I’m ready", "Good luck!")
    sees(driver, "Соня Good luck!")
    assert driver.blemishes() == other.blemishes() == []

    click(driver, "Start")
    for side, seat in ((driver, 0), (other, 1)):
        side.wait_until(lambda side=side: isinstance(side.window.screens[1], MatchScreen))
        assert side.window.screens[1].session.my_seats == (seat,)


def test_a_typed_address_a_wrong_code_and_a_full_table(driver, party, monkeypatch):
    # A stranger has no record of the table, in which its code would be.
    monkeypatch.setattr("bugbattle.session.saving.evenings.latest", lambda count: [])
    host = party.host("me,normal", code="ants")
    click(driver, "LAN play")
    driver.fill("Address", "what?")
    click(driver, "Join by address")
    sees(driver, "That is not an address")
    click(driver, "OK")
    driver.fill("Address", f" 127.0.0.1 : {host.link.port} ")
    click(driver, "Join by address")
    for code, answer in (("", "has a join code"), ("bees", "not this table's join code")):
        if code:
            driver.fill("Join code", code)
            click(driver, "Join")
        sees(driver, answer)
    driver.fill("Join code", "ants")
    click(driver, "Join")
    sees(driver, "The table is full")
    click(driver, "Watch")
    sees(driver, "Ask for a seat Play for Dot")


def test_a_double_click_adds_one_seat(driver, party):
    host = party.host()
    show(driver, party, host)
    driver.wait_until(lambda: driver.can_press("Add a seat"))
    seats = len(host.seats)
    driver.click("Add a seat")
    party.until(lambda: len(host.seats) > seats and not host.link.sending)
    driver.wait(0.1)
    driver.click("Add a seat", pause=False)
    party.until(lambda: not host.link.sending)
    assert len(host.seats) == seats + 1


def test_the_host_arranges_seats_rules_and_guests(driver, party):
    host, guest = party.host(), party.join("Ben")
    show(driver, party, host)
    click(driver, "Add a seat", "Add a seat", "Change seat 3", "Normal bot", "Change seat 4")
    click(driver, "Somebody at this computer")
    add_player(driver, "Cy")
    click(driver, "War of Bugs", "race of seat 4: next", "Map: next", "Turn timer: next")
    party.until(lambda: guest.table.settings.timer == 15)
    assert [seat.name for seat in guest.seats] == ["Ann", "Ben", "Flit", "Cy"]
    assert "race" in guest.seats[3].picks
    assert guest.table.options["map"] != "any"
    sees(driver, guest.table.setup.map.name)
    click(driver, "Start")
    sees(driver, "Not ready yet: Ben")
    click(driver, "Wait", "Change seat 2", "Send away", "Send away")
    party.until(lambda: guest.link.failure)
    click(driver, "Change seat 2", "Remove the seat")
    driver.wait_until(lambda: len(host.seats) == 3)


def test_hidden_chat_shows_nothing_in_the_lobby_or_the_match(driver, party):
    host, guest = party.host(), party.join("Ben")
    show(driver, party, guest)
    party.order(host, Say("first words"))
    sees(driver, "first words")
    click(driver, "Show")
    assert "first words" not in driver.text
    party.start()
    is_on(driver, CardTable)
    party.order(host, Say("second words"))
    driver.wait_until(lambda: len(guest.table.evening.chat) == 2)
    assert "words" not in driver.text
    click(driver, "Menu", "Players and chat", "Show", "Back to the game")
    party.order(host, Say("third words"))
    sees(driver, "Ann: third words")


def test_the_host_skips_the_wait_for_a_lost_player_and_lets_a_latecomer_in(driver, party):
    host, ben, _ = party.host("me,open,open,normal", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    show(driver, party, host)
    party.crash(ben)
    sees(driver, "Out of reach: Ben. A bot steps in after")
    click(driver, "Don’t wait")
    sees(driver, "A bot keeps the seat until Ben is back")
    late = party.join("Dee", watch=True)
    party.order(late, AskForSeat(3))
    sees(driver, "May Dee take over from the bot Hop?")
    click(driver, "Yes")
    driver.wait_until(lambda: (host.seats[3].name, host.seats[3].bot) == ("Dee", None))


@pytest.mark.parametrize("game", ["cards", "war"])
def test_a_spectator_asks_for_a_bots_seat_and_the_screen_becomes_a_players(driver, party, game):
    host = party.host("me,normal", game)
    party.start()
    party.play(5)
    late = party.join("Ben", watch=True)
    show(driver, party, late)
    assert driver.screen.latest.views.keys() == {None}
    click(driver, "Menu", "Players and chat", "Change seat 2", "Ask for this seat")
    party.until(lambda: host.table.guests[late.link.me].wanted_seat == 1)
    party.order(host, AnswerSeatRequest(late.link.me, True))
    driver.wait_until(lambda: driver.screen is driver.window.screens[1] and 1 in driver.screen.latest.views)
    assert (host.seats[1].name, host.seats[1].bot) == ("Ben", None)


@pytest.mark.slow
def test_the_one_who_is_left_saves_leaves_and_hosts_the_match_again(driver, party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    party.play(3)
    show(driver, party, ben)
    party.crash(host)
    click(driver, "Save and leave", "LAN play")
    assert not ben.autosave.path
    for number in (1, 2):  # Ann's save is in the same folder
        click(driver, f"Go on with match {number}")
        sees(driver, "This saved match goes on after")
        assert "Not here yet" in driver.text
        assert driver.blemishes() == []
        click(driver, "Back", "LAN play")


def test_the_smaller_side_of_a_split_may_go_over_now_or_later(driver, party):
    host = party.host("me,normal")
    party.start()
    show(driver, party, host)
    host.link.on_minority_branch = True
    click(driver, "Stay here", "Menu", "Join the others")
    sees(driver, "The match as it went here is kept in")


def test_an_evening_leads_through_the_standings_to_a_champion(driver, other, party):
    host, ben = party.host(), party.join("Ben")
    party.order(host, TableSettings(matches=3))
    party.start()
    party.play()
    show(driver, party, host)
    show(other, party, ben)
    is_on(other, ResultScreen)
    click(other, "Standings")
    assert "Standings: Next match" not in other.controls
    assert "Ann starts the next match" in other.text
    click(driver, "Standings", "Standings: Next match")
    other.wait_until(lambda: isinstance(other.window.screens[1], Lobby))
    sees(other, "After match 1 of 3")
    assert other.blemishes() == []
    click(other, "Standings: Close")
    winner = ben.table.evening.standings[0].name
    other.hover(f"Points of seat {1 + (winner == 'Ben')}")
    sees(other, "8 points this evening")
    is_on(driver, Lobby)
    click(driver, "Standings", "Standings: End the evening", "End it")
    for side in (driver, other):
        sees(side, f"{winner} is the champion!")


def test_a_pause_shows_everywhere_and_the_host_stops_for_everyone(driver, other, party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    show(driver, party, host)
    show(other, party, ben)
    click(other, "Menu", "Pause for everyone")
    sees(driver, "Ben has paused the game")
    click(driver, "Go on")
    sees(other, "Ann has ended the pause")
    is_on(other, CardTable)
    click(other, "Menu", "Pause for everyone")
    sees(driver, "Ben has paused the game")
    click(driver, "Menu", "Stop for everyone", "Save and stop")
    for side in (driver, other):
        sees(side, "Ann has stopped the table for today")
        side.click("OK")
        is_on(side, MainMenu)


def test_the_fourth_guest_makes_it_a_party(driver, party):
    host = party.host(grows=True)
    guests = [party.join("Ben")]
    show(driver, party, host)
    guests += [party.join(name) for name in ("Cy", "Dee")]
    sees(driver, "Party gives everyone turns")
    party.until(lambda: guests[-1].my_seats == (3,) and guests[-1].table.options["places"])


def test_a_player_without_their_token_asks_and_the_host_approves(driver, other, party):
    host, ben, _ = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    show(driver, party, host)
    party.crash(ben)
    click(driver, "Wait longer")
    driver.wait_until(lambda: host.link.grace_left(1) > 600)
    with party.at_another_computer():
        click(other, "LAN play")
        other.fill("Address", host.link.addresses[0])
        click(other, "Join by address", "Watch", "I am Ben")
    sees(driver, "Is this Ben?")
    click(driver, "Yes")
    other.wait_until(lambda: 1 in other.window.screens[1].latest.views and not host.table.missing)
    assert host.seats[1].name == "Ben"


def test_the_host_sets_up_a_party_in_teams_and_a_guest_brings_their_bug(driver, other, party):
    host = party.host()
    guest = party.join("Ben")
    other.window.profiles.value.of("Ben").avatar = "mantis"
    show(driver, party, host)
    show(other, party, guest)
    other.wait_until(lambda: host.seats[1].avatar == "mantis")
    click(driver, "Add a seat", "Add a seat")
    sees(driver, "Party gives everyone turns")
    sees(other, "Every place scores")
    click(driver, "Teams", "Two teams", "Done", "Little bugs", "Party")
    sees(other, "2 teams")
    click(driver, "Change seat 3", "Remove the seat")
    other.wait_until(lambda: len(guest.seats) == 3)
    assert (guest.table.setup.teams, guest.table.setup.house.open_hands) == ((1, 2, 2), True)
    assert "Bug of seat 1" not in other.controls
    click(driver, "Swarm")
    sees(other, "Everyone plays at once")


def test_the_hosts_own_way_stands_and_teams_give_way_to_a_removed_seat(driver, party):
    host = party.host("me,easy,easy", options={"teams": "1,1,2"})
    show(driver, party, host)
    click(driver, "Classic", "Change seat 3", "Remove the seat", "Add a seat", "Add a seat")
    driver.wait_until(lambda: len(host.seats) == 4)
    assert (host.table.options["teams"], host.table.options["places"]) == ("", False)


@pytest.mark.parametrize("teams", ["red,blue", "1,2,3,4,5", True, "9,9"])
def test_an_odd_option_from_a_peer_does_not_break_the_lobby(driver, party, teams):
    host = party.host()
    host.table.options = {**host.table.options, "teams": teams}
    show(driver, party, host)
    click(driver, "Teams", "Done", "Add a seat")
    driver.wait_until(lambda: len(host.seats) == 3)


@pytest.mark.parametrize("game", ["cards", "war"])
def test_a_player_who_comes_in_the_middle_of_a_match_sees_its_last_moves(driver, party, game):
    party.host("me,normal", game)
    party.start()
    party.play(6)
    show(driver, party, party.join("Ben", watch=True))
    driver.wait(0.2)
    assert len(driver.screen.scene.log) > 2


def test_the_list_names_a_table_for_phones_and_gives_no_limit_for_one_that_grows(driver):
    lan_browser(driver)
    assert "Table for phones Swarm · All seats are free" in driver.text
    assert "Sam’s table War of Bugs · 3 seats taken" in driver.text
    assert "5 of 8 seats taken" in driver.text


def test_each_bot_has_its_own_bug_and_color_in_the_standings(monkeypatch):
    with gallery.staged("lan-champion", gallery.SIZES[0]) as driver:
        drawn = set()
        monkeypatch.setattr(standings, "draw_avatar", lambda _, look, *__, **___: drawn.add(look))
        driver.window.redraw()
        driver.wait()
    assert len({look.species for look in drawn}) == len({look.tint for look in drawn}) == 8
