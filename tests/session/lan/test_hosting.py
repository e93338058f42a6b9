"""What the host of a LAN table can do, and how that role moves."""

import copy
import json
import time

import pytest
from PIL import Image

import net
from bugbattle.engine.codec import plain
from bugbattle.engine.errors import UserError
from bugbattle.session.lan import announcements
from bugbattle.session.table.orders import (
    Act,
    AnswerSeatRequest,
    AskForSeat,
    Configure,
    FillSeat,
    HandOver,
    Kick,
    Pause,
    Ready,
    ReplaceAbsent,
    ReturnToLobby,
    SaveAndStop,
    WaitLonger,
)
from bugbattle.session.table.seats import ME
from bugbattle.war.library import MAPS
from bugbattle.war.mapping import photos
from tests.session.lan.test_guards import refusal


def names(session):
    return [seat.name for seat in session.seats]


def test_a_table_grows_as_guests_arrive_up_to_eight(party):
    host, ben = party.host(grows=True), party.join("Ben")
    party.order(ben, Ready(True))
    for number in range(3, 9):
        guest = party.join(f"Guest {number}")
        party.until(lambda: guest.my_seats == (number - 1,))  # noqa: B023
    assert (len(host.table.setup.deck) > 0, host.seats[1].ready) == (True, True)
    with pytest.raises(UserError, match="full"):
        party.join("Nine")
    party.start()
    assert guest.table.match.rules.seats == 8


def test_a_latecomer_and_a_spectator_get_seats_for_the_next_match(party):
    host, _ = party.host(grows=True), party.join("Ben")
    party.start()
    spectator = party.join("Cy", watch=True)
    assert party.order(spectator, AskForSeat(None)) == "No seat can be added now."
    party.play()
    party.join("Dee")
    party.order(spectator, AskForSeat(None))
    party.order(host, ReturnToLobby())
    party.until(lambda: names(host) == ["Ann", "Ben", "Cy", "Dee"] and not host.table.missing)


def test_the_host_is_told_why_the_table_cannot_grow(party, tmp_path):
    (tmp_path / "small.json").write_bytes(MAPS.file("desk").read_bytes())
    host, _ = (
        party.host(game="war", grows=True, options={"map": str(tmp_path / "small.json")}),
        party.join("Ben"),
    )
    cy = party.join("Cy")
    party.heard(host, "Cy is waiting for a seat. That cannot be played")
    assert host.rearrange(changes={"map": "any"}) is None
    party.until(lambda: cy.my_seats)


def test_two_people_at_a_laptop_that_slept_both_return_under_their_names(party):
    host, ben, _ = party.host("me,open,open,open", grace=0, grows=True), party.join("Ben"), party.join("Cy")
    party.order(ben, FillSeat(3, ME, "Bea"))
    party.crash(ben)
    party.heard(host, "Ben and Bea have lost the connection")
    party.heard(host, "Bea’s seat is open")
    with party.at_another_computer():
        party.join("Ben")
    party.join("")
    party.until(lambda: names(host) == ["Ann", "Ben 2", "Cy", "Ben", "Bea"])


def test_the_host_stays_through_a_stall_and_comes_back_after_a_long_absence(party):
    host, ben, cy = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    party.crash(host)
    party.until(lambda: ben.link.leading)
    assert party.order(ben, ReturnToLobby()) == "Only the host can do that."
    party.order(cy, ReplaceAbsent(0))
    party.heard(ben, "You are the host now")
    again = party.join("Ann", via=cy)
    party.heard(cy, "Ann is the host now")
    assert (again.hosting, again.link.leading) == (True, False)


def test_the_role_is_handed_to_a_peer_that_does_not_lead(party):
    host, ben, cy = party.host("me,open,open"), party.join("Ben"), party.join("Cy")
    assert "Only a player" in party.order(host, HandOver(party.join("Dee", watch=True).link.me))
    party.order(host, HandOver(ben.link.me))
    assert str(host.rearrange(changes={"hand_size": 5})) == "Only the host can do that."
    assert ben.rearrange(changes={"hand_size": 5}) is None
    party.order(ben, Kick(host.link.me))
    party.until(lambda: host.link.failure and cy.table.leader != host.link.me)
    party.leave(host)
    party.order(ben, FillSeat(0, "normal"))
    party.start(ben)
    party.play(3)
    assert cy.table.setup.house.hand_size == 5


def test_a_pause_stops_people_bots_and_the_grace_time(party):
    host, ben, cy = party.host("me,open,open,normal", grace=0.2), party.join("Ben"), party.join("Cy")
    party.start()
    assert "Only the players" in party.order(party.join("Dee", watch=True), Pause(True))
    party.order(ben, Pause(True))
    entries, (seat,) = len(host.table.hashes), host.table.match.waiting_for
    assert str(host.act(seat, party.choice(host, seat))) == "The game is paused."
    party.crash(cy)
    party.until(lambda: host.table.missing)
    later = time.monotonic() + 0.5
    party.until(lambda: time.monotonic() > later)
    assert (len(host.table.hashes), host.table.missing) == (entries, (2,))
    party.order(host, Pause(False))
    party.until(lambda: host.seats[2].bot)
    party.play(entries + 3)


def test_a_pause_stops_swarms_clock_and_ends_with_a_countdown(party, monkeypatch):
    host, ben = party.host(game="swarm"), party.join("Ben")
    party.start()
    ben.live._zero -= 10
    party.order(host, Pause(True))
    stood = ben.live.elapsed
    ben.live._zero -= 100
    assert ben.live.elapsed == stood > 5
    party.order(host, Pause(False))
    assert (ben.live.elapsed, ben.live.countdown_left > 0, ben.live.pause_left(1) > 0) == (stood, True, True)


def test_any_player_adds_a_minute_to_the_wait(party):
    host, ben, cy = party.host("me,open,open", grace=100), party.join("Ben"), party.join("Cy")
    party.start()
    assert "Nobody is being waited for" in party.order(cy, WaitLonger(ben.link.me))
    party.crash(ben)
    party.heard(host, "Ben has lost")
    party.order(cy, WaitLonger(ben.link.me))
    assert 100 < host.link.grace_left(1) <= 160


def test_a_brief_absence_is_not_announced(party, monkeypatch):
    monkeypatch.setattr(announcements, "BRIEF_ABSENCE", 600)
    host, ben, _ = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    party.notices[host].clear()
    party.crash(ben)
    party.until(lambda: host.table.missing)
    assert host.link.grace_left(1) is None
    party.join("Ben")
    assert party.notices[host] == []


def test_ending_the_match_gives_no_points_and_keeps_the_save(party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    party.play(3)
    path = ben.autosave.path
    party.order(host, ReturnToLobby())
    party.heard(ben, "Ann has ended the match")
    assert (ben.table.fresh, ben.table.evening.outcomes, path.exists()) == (True, (), True)
    party.start()
    assert ben.autosave.path != path


def test_a_large_part_of_a_setup_travels_once(party, tmp_path):
    map_ = json.loads(MAPS.file("desk").read_bytes())
    (tmp_path / "photo.json").write_text(
        json.dumps(map_ | {"photo": photos.encode(Image.effect_noise((800, 600), 80).convert("RGB"))})
    )
    host, ben = party.host(game="war", options={"map": str(tmp_path / "photo.json")}), party.join("Ben")
    for click in range(6):
        assert host.rearrange(changes={"dice": 3 + click % 2}) is None
        party.settle()
    log = ben.link._node._peer.local.log.entries
    first, *later = sorted((len(getattr(entry.body, "data", b"")) for entry in log), reverse=True)
    assert (first > 100_000, max(later) < 2000) == (True, True)
    assert party.join("Cy", watch=True).table.setup == ben.table.setup == host.table.setup


def test_the_hash_of_a_part_that_nobody_sent_is_refused(party):
    host = party.host()
    setup = plain(host.table.setup) | {"deck": {"#": bytes(16)}}
    assert "a part of the setup is missing" in refusal(party, host, Configure("cards", 1, setup, (0, 1)))


def test_a_pause_does_not_give_the_turn_timer_back(party):
    host, ben = party.host(timer=100), party.join("Ben")
    party.start()
    host.link._timers._moved -= 50
    for on in (True, False):
        party.order(ben, Pause(on))
    assert 300 < host.link.turn_left() <= 350


def test_headless_players_go_on_when_the_host_dies_in_a_pause(party):
    host, *others = party.host("me,open,open", grace=0), party.join("Ben"), party.join("Cy")
    party.start()
    party.order(host, Pause(True))
    party.crash(host)
    for other in others:
        other.bots.autopilot = 0
    party.until(lambda: others[0].table.match.result)


def test_a_host_without_a_seat_can_take_a_bots(party):
    host = party.host("normal,normal")
    party.order(host, AskForSeat(1))
    assert (party.order(host, AnswerSeatRequest(host.link.me, True)), host.my_seats) == (None, (1,))


def test_swarm_stands_still_while_a_player_is_waited_for_and_all_count_down_again(party):
    host, ben, cy = party.host("me,open,open,normal", "swarm", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    cy.live._zero -= 10
    party.crash(ben)
    party.until(lambda: cy.table.held and host.table.held)
    stood = cy.live.elapsed
    cy.live._zero -= 100
    assert cy.live.elapsed == stood
    assert str(host.order_refusal(Act(3, None))) == "The game is paused."
    back = party.join("Ben")
    assert (host.table.held, cy.live.countdown_left > 0, back.live.countdown_left > 0) == (False, True, True)
    party.crash(back)
    party.until(lambda: cy.table.held)
    party.order(cy, ReplaceAbsent(1))
    assert not host.table.halted


def test_whoever_comes_during_a_wait_sees_the_same_time(party):
    host, ben, _ = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    party.crash(ben)
    party.heard(host, "Ben has lost")
    with host.lock:
        host.link._timers._missed_since[ben.link.me] -= 300
    late = party.join("Dee", watch=True)
    party.until(lambda: (late.link.grace_left(1) or 600) <= 300)
    assert late.link.grace_left(1) == pytest.approx(host.link.grace_left(1), abs=5)


def test_a_laptop_that_wakes_is_told_nothing_of_its_own_absence(party):
    host, ben, _ = party.host("me,open,open"), party.join("Ben"), party.join("Cy")
    before = copy.copy(host.table)
    before.lose(ben.link.me)
    table, entry = copy.copy(before), net.LogEntry(9, 1, host.link.me, net.Payload(b""))
    table.apply(host.link.me, ReplaceAbsent(1))
    told = [
        list(announcements.Announcements().of_entry(before, table, each.link.me, entry, ReplaceAbsent(1)))
        for each in (host, ben)
    ]
    assert [len(notices) for notices in told] == [2, 0]


def test_nobody_takes_over_at_a_stopped_table(party):
    host, _ = party.host(), party.join("Ben")
    party.start()
    table = copy.copy(host.table)
    table.apply(host.link.me, SaveAndStop())
    table.lose(host.link.me, goodbye=True)
    assert (table.host, table.seats[0].bot) == (host.link.me, None)
