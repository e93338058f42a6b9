"""Swarm at a LAN table, over real sockets."""

from dataclasses import replace

import pytest

from bugbattle.engine import saves
from bugbattle.games import GAMES
from bugbattle.session.session import Session
from bugbattle.session.table.orders import FillSeat
from bugbattle.swarm.bots import Searcher
from bugbattle.swarm.game import SWARM
from bugbattle.swarm.model import Play, Played, TooLate


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    bots = dict.fromkeys(SWARM.bots, Searcher(search=0.02, reach=0.01, sum_check=0, sum_liking=0))
    real_time = SWARM.real_time._replace(countdown=0, pauses=lambda event: {})
    monkeypatch.setattr("bugbattle.swarm.game.SWARM", replace(SWARM, bots=bots, real_time=real_time))


def events(party, session):
    return [event for update in party.updates[session] for event in update.events]


def test_the_leader_settles_a_race_and_nobody_waits_for_an_answer(party):
    host, guest = party.host(game="swarm"), party.join("Ben")
    party.start()
    while not any(isinstance(event, TooLate) for event in events(party, guest)):
        with host.lock, guest.lock:  # so that all these cards are thrown at the same position
            for seat, session in enumerate((host, guest)):
                for play in {fit.play.slot: fit.play for fit in session.table.match.view(seat).fits}.values():
                    assert session.act(seat, play) is None
        party.settle()
    party.settle()
    party.until(lambda: events(party, host) == events(party, guest))  # the two are not read at one instant
    assert any(isinstance(event, Played) for event in events(party, host))
    assert not party.notices[guest]


@pytest.mark.slow
def test_a_round_survives_its_host_and_a_guest_coming_back(party, tmp_path):
    host = party.host("me,open,open,normal", "swarm", options={"reserve": 60}, grace=0)
    ben, cy = party.join("Ben", save=tmp_path / "ben.save", grace=0), party.join("Cy", grace=0)
    party.start()
    party.until(lambda: len(cy.table.hashes) > 3)
    party.crash(host)
    party.until(lambda: ben.table.seats[0].bot)
    party.leave(cy)
    party.until(lambda: ben.table.seats[2].bot)
    cy = party.join("Cy", ben)
    party.until(lambda: cy.table.match.result and ben.table.match.result)
    assert cy.my_seats == (2,)
    assert {entry.seat for entry in ben.table.match.log} >= {0, 3}
    assert saves.load(tmp_path / "ben.save", GAMES).match.hash == ben.table.match.hash == cy.table.match.hash


def test_a_lan_save_goes_on_offline_with_bots_for_the_other_people(party, tmp_path):
    party.host(game="swarm")
    guest = party.join("Ben", save=tmp_path / "ben.save")
    party.start()
    party.play(entries=2)
    party.leave(guest)
    resumed = Session.resume(tmp_path / "ben.save")
    assert (resumed.my_seats, resumed.seats[0].bot) == ((1,), "normal")
    resumed.close()


def test_a_round_does_not_start_with_two_people_at_one_computer(party):
    host = party.host(game="swarm")
    party.order(host, FillSeat(1, "me", "Ben"))
    assert "each person needs a computer" in str(host.start())


def test_a_guest_cannot_flood_the_log(party):
    host, guest = party.host(game="swarm"), party.join("Ben")
    party.start()
    view = guest.table.match.view(1)
    plays = (Play(slot, card, 0, view.table.piles[0].top) for slot, card in enumerate(view.hand))
    miss = next(play for play in plays if all(fit.play != play for fit in view.fits))
    for _ in range(300):
        guest.act(1, miss)
    party.settle()
    assert 100 <= len(host.table.match.log) < 300


def test_a_stalled_table_does_not_keep_a_headless_player_spinning(party, monkeypatch):
    host, _ = party.host(game="swarm"), party.join("Ben")
    party.start()
    waits = []
    monkeypatch.setattr(host._awake, "wait", waits.append)
    with host.lock:
        host.live._schedule._due, host.link.problem = {None: 0}, "Waiting for Ben"
        host.wait(0.1)
    assert waits == [0.1]
