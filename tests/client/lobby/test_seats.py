"""The seats of a LAN table through the mouse, while others change them."""

import pygame
import pytest

from bugbattle.client.common.people.seating import looks_of
from bugbattle.client.lobby.lobby import Lobby
from bugbattle.engine.errors import UserError
from bugbattle.session.table.orders import ChangeSeat, FillSeat, Pick, PickAvatar, Unseat
from tests.support.lobby import click, is_on, sees, show
from tools.scenes.family import add_player


def names(session):
    return [seat.name for seat in session.seats]


def test_a_name_for_a_seat_that_was_removed_is_refused_politely(driver, party):
    host, ben = party.host("me,open,open,open,open"), party.join("Ben")
    show(driver, party, ben)
    click(driver, "Change seat 5", "Somebody at this computer", "New player")
    driver.write("Kid")
    host.rearrange(seats=[0, 1, 2, 3])
    party.until(lambda: len(ben.seats) == 4)
    driver.press(pygame.K_RETURN)
    sees(driver, "The seats have changed meanwhile")
    assert isinstance(driver.screen, Lobby)


@pytest.mark.parametrize(
    "order", [FillSeat(4, "me"), ChangeSeat(0, 4), Pick(4, "race", 0), PickAvatar(4, "")]
)
def test_an_order_for_a_seat_that_is_gone_is_refused(party, order):
    assert party.order(party.host(), order) == "There is no such seat."


def test_a_bug_is_not_given_to_whoever_has_moved_up(driver, party):
    host = party.host("me,easy,easy,easy")
    show(driver, party, host)
    click(driver, "Bug of seat 3")
    host.rearrange(seats=[0, 2, 3])
    party.until(lambda: len(host.seats) == 3)
    click(driver, "mantis")
    sees(driver, "The seats have changed meanwhile")


def test_teams_for_fewer_seats_than_there_are_now_are_refused(driver, party):
    host, _ = party.host("me,open,easy", grows=True), party.join("Ben")
    show(driver, party, host)
    click(driver, "Teams", "Two teams")
    party.join("Cy")
    driver.wait_until(lambda: len(host.seats) == 4)
    click(driver, "Done")
    sees(driver, "The seats have changed meanwhile")


def test_a_seats_menu_closes_when_its_player_arrives(driver, party):
    host, ben, _ = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.crash(ben)
    party.until(lambda: host.table.missing)
    show(driver, party, host)
    click(driver, "Change seat 2")
    assert driver.can_press("Don’t wait")
    party.join("Ben")
    is_on(driver, Lobby)


def test_one_of_two_at_a_computer_is_sent_away_alone(driver, party):
    host, ben = party.host("me,open,open"), party.join("Ben")
    party.order(ben, FillSeat(2, "me", "Kid"))
    show(driver, party, host)
    click(driver, "Change seat 3", "Send away")
    party.heard(ben, "Kid was sent away")
    assert (names(ben), ben.link.failure) == (["Ann", "Ben", ""], None)


@pytest.mark.parametrize("game", ["cards", "war"])
@pytest.mark.parametrize(("name", "left"), [("Ben", 2), ("Kid", 1)])
def test_in_a_match_the_screen_goes_on_with_the_other(driver, party, game, name, left):
    host, ben = party.host("me,open,open", game), party.join("Ben")
    party.order(ben, FillSeat(2, "me", "Kid"))
    party.start()
    show(driver, party, ben)
    party.order(host, Unseat(name))
    driver.wait_until(lambda: driver.screen.people == (left,))
    driver.wait(1)
    assert getattr(driver.screen, "near", left) == left


def test_a_whole_computer_is_sent_away_after_a_question_and_let_back(driver, party):
    host, ben, cy = party.host("me,open,open,open"), party.join("Ben"), party.join("Cy")
    party.order(ben, FillSeat(3, "me", "Kid"))
    show(driver, party, host)
    click(driver, "Change seat 4", "Send all at that computer away")
    sees(driver, "Ben and Kid have to leave")
    click(driver, "Send away")
    party.until(lambda: ben.link.failure)
    party.leave(ben)
    with pytest.raises(UserError, match="sent you away"):
        party.join("Ben")
    click(driver, "Send away or let back", "Let Ben back")
    party.heard(cy, "Ben may join again")
    assert party.join("Ben").my_seats == (1,)


def test_a_guest_adds_a_person_to_a_full_table_and_renames_them(driver, party):
    host, ben = party.host(grows=True), party.join("Ben")
    show(driver, party, ben)
    click(driver, "Add a player")
    add_player(driver, "Kid")
    driver.wait_until(lambda: ben.my_seats == (1, 2))
    click(driver, "Change seat 3", "Change the name")
    add_player(driver, "Bea")
    party.until(lambda: names(host) == ["Ann", "Ben", "Bea"])


def test_removing_a_seat_leaves_the_others_their_bugs(party):
    host, ben = party.host("me,easy,open,easy"), party.join("Ben")
    before = {look.stored_name: look.species for look in looks_of(ben.seats)}
    host.rearrange(seats=[0, 2, 3])
    party.settle()
    assert [look.species for look in looks_of(ben.seats)] == [before[name] for name in names(ben)]
