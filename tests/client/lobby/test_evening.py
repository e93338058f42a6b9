"""What the window asks, tells and remembers in the course of a LAN evening."""

import secrets

import pygame

from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.lobby.lobby import Lobby
from bugbattle.games import GAMES
from bugbattle.session.table.orders import AskForSeat, HandOver, Pause, SaveAndStop
from tests.support.lobby import click, is_on, scroll, sees, show


def test_a_stray_enter_does_not_end_a_pause_and_all_are_told_who_did(driver, party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    show(driver, party, host)
    for _ in range(2):
        party.order(ben, Pause(True))
        sees(driver, "Ben has paused the game")
        driver.press(pygame.K_RETURN, pygame.K_SPACE)
        assert (host.link.sending, bool(host.table.paused_by)) == (False, True)
        driver.press(pygame.K_TAB, pygame.K_RETURN)
        is_on(driver, CardTable)
        party.until(lambda: not ben.table.paused_by)
    party.heard(ben, "Ann has ended the pause")


def test_a_stray_enter_gives_no_seat_away(driver, party):
    host = party.host("me,normal")
    party.start()
    late = party.join("Dee", watch=True)
    show(driver, party, host)
    party.order(late, AskForSeat(1))
    sees(driver, "Dee would like to play")
    driver.press(pygame.K_RETURN)
    assert "Dee would like to play" in driver.text


def test_the_host_starts_without_the_open_seats(driver, party):
    host, ben = party.host("me,open,open,easy,open"), party.join("Ben")
    show(driver, party, host)
    click(driver, "Start")
    sees(driver, "2 seats are still open. Not ready yet: Ben")
    click(driver, "Start without them")
    is_on(driver, CardTable)
    assert [seat.name for seat in ben.seats] == ["Ann", "Ben", "Hop"]


def test_each_game_keeps_its_rules_also_under_another_host(driver, party):
    host, ben = party.host(options={"hand_size": 5}), party.join("Ben")
    for game, changes in (("swarm", {"reserve": 60}), ("war", {})):
        assert host.rearrange(GAMES[game], changes=changes) is None
        party.settle()
    party.order(host, HandOver(ben.link.me))
    show(driver, party, ben)
    click(driver, "Bug Battle")
    party.until(lambda: host.game.name != "war")
    assert (host.game.name, host.table.options["reserve"]) == ("swarm", 60)
    click(driver, "Classic")
    party.until(lambda: host.game.name == "cards")
    assert host.table.options["hand_size"] == 5


def test_a_later_notice_about_a_player_replaces_the_earlier(driver, party):
    host, ben, _ = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    show(driver, party, host)
    party.crash(ben)
    party.until(lambda: host.link.grace_left(1))
    assert "Ben has lost the connection" in driver.text
    party.join("Ben")
    party.until(lambda: not host.table.missing and host.settled)
    assert ("Ben is back" in driver.text, "Ben has lost" in driver.text) == (True, False)


def test_a_stopped_table_says_so_once(driver, party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    show(driver, party, ben)
    host.order(SaveAndStop())
    sees(driver, "Ann has stopped the table")
    assert "Banner" not in driver.window.screens[1].controls.all


def test_a_returning_player_sees_that_their_seat_waits_and_types_no_code(driver, party):
    name = secrets.token_hex(4)  # other tests host on loopback too
    party.host("me,open,open", name=name, code="ants", grace=600)
    ben, _ = party.join("Ben", code="ants"), party.join("Cy", code="ants")
    party.start()
    party.crash(ben)
    click(driver, "LAN play")
    driver.wait_until(
        lambda: (
            (f"Join {name}" in driver.controls and "Your seat is waiting" in driver.text) or scroll(driver)
        )
    )
    assert "Ben, Cy" in driver.text  # on the save
    click(driver, f"Join {name}")
    is_on(driver, CardTable)
    assert driver.screen.session.my_seats == (1,)


def test_a_stopped_evening_is_under_matches_to_go_on_with_or_delete(driver, party):
    host, _ = party.host(), party.join("Ben")
    party.start()
    party.play()
    host.order(SaveAndStop())
    party.until(lambda: all(session.link.failure for session in party.sessions))
    party.close()
    click(driver, "Matches", "Delete evening 2", "Delete")  # both players' are in one folder
    assert (driver.text.count("LAN evening"), driver.blemishes()) == (1, [])
    click(driver, "Continue evening 1", "Host it again")
    sees(driver, "After 1 match")
    assert isinstance(driver.window.screens[1], Lobby)


def test_swarms_screen_stands_still_until_a_player_stops_waiting(driver, party):
    host, ben, _ = party.host("me,open,open", "swarm", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    show(driver, party, host)
    party.crash(ben)
    driver.wait_until(lambda: driver.screen.paused)
    click(driver, "Wait longer", "Don’t wait")
    driver.wait_until(lambda: not driver.screen.paused)
    assert host.seats[1].bot
