"""A seat belongs to a computer's token."""

import pytest

from bugbattle.engine.system import disk_thread
from bugbattle.session.lan.tokens import SeatToken
from bugbattle.session.table.orders import AnswerSeatRequest, AskForSeat, FillSeat
from bugbattle.session.table.seats import ME


@pytest.mark.parametrize("typed", ["Sam", "Sam 2", "Somebody else", ""])
def test_a_crashed_player_has_the_seat_back_under_any_name(party, typed):
    host, sam = party.host(name="Sam"), party.join("Sam")
    party.start()
    party.crash(sam)
    assert (party.join(typed).my_seats, host.seats[1].name) == ((1,), "Sam 2")


def test_a_player_who_renamed_in_the_lobby_comes_back(party):
    host, ben = party.host(), party.join("Ben")
    party.order(ben, FillSeat(1, ME, "Benjamin"))
    party.start()
    party.crash(ben)
    assert (party.join("Benjamin").my_seats, host.table.missing) == ((1,), ())


def test_two_copies_in_one_folder_each_get_the_seat_of_their_name(party):
    party.host("me,open,open", grace=600)
    sams = party.join("Sam"), party.join("Sam")
    party.start()
    for sam in sams:
        party.leave(sam)
    assert [party.join(name).my_seats for name in ("Sam 2", "Sam")] == [(2,), (1,)]


def test_a_spectator_leaves_the_token_for_the_player(party):
    party.host()
    ben = party.join("Ben")
    party.start()
    party.leave(ben)
    assert (party.join("Ben", watch=True).my_seats, party.join("Ben").my_seats) == ((), (1,))


def test_with_a_lost_token_the_host_gives_back_every_seat_of_that_computer(party):
    host, ben = party.host("me,open,open"), party.join("Ben")
    party.order(ben, FillSeat(2, ME, "Bea"))
    party.start()
    party.leave(ben)
    with party.at_another_computer():
        assert "watch and ask the host" in str(party.failure_of_joining("Ben").message)
        again = party.join("Ben", watch=True)
    assert party.order(again, AskForSeat(0)) == "Somebody is sitting there."
    party.order(again, AskForSeat(1))
    assert again.my_seats == ()
    party.order(host, AnswerSeatRequest(again.link.me, True))
    party.until(lambda: not any(seat.bot for seat in host.seats))
    assert [(seat.name, seat.peer) for seat in host.seats[1:]] == [(n, again.link.me) for n in ("Ben", "Bea")]


def test_a_headless_host_does_not_give_away_an_absent_players_seat(party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    party.leave(ben)
    host.bots.autopilot = 600
    with party.at_another_computer():
        eve = party.join("Eve", watch=True)
    party.order(eve, AskForSeat(1))
    party.heard(eve, "The host has said no")


def test_each_running_copy_has_its_own_token_and_a_crashed_one_finds_its_own_again():
    host, first, second = (SeatToken.take("", purpose, {}) for purpose in ("host", "join", "join"))
    players = {token.identity.id: "" for token in (host, first, second)}
    assert len(players) == 3
    first.release()
    for crashed in (host, second):
        crashed._file.close()
    taken = [SeatToken.take("", "join", players) for _ in range(4)]
    assert [token.identity for token in taken[:3]] == [second.identity, host.identity, first.identity]
    assert taken[3].identity.id not in players
    for token in taken:
        token.release()


def test_a_token_is_stored_once_the_folder_can_be_written(home):
    home.write_text("a file in the folder's place")
    token = SeatToken.take("Sam", "join", {})
    assert not token.stored
    home.unlink()
    disk_thread.run_round()
    token._file.close()  # as a crash does
    again = SeatToken.take("Sam", "join", {})
    assert again.identity == token.identity
    again.release()
