"""A LAN table from start to end: the lobby, spectators, lost players, damage, and saved matches."""

import dataclasses
import json
import math

import pytest
from msgspec.structs import replace

from bugbattle.engine import saves
from bugbattle.engine.codec import plain
from bugbattle.engine.content.writer import json_text
from bugbattle.engine.errors import UserError
from bugbattle.games import GAMES
from bugbattle.session.lan import timers
from bugbattle.session.table.orders import (
    AnswerSeatRequest,
    AskForSeat,
    ChangeSeat,
    Configure,
    FillSeat,
    Kick,
    Pick,
    Ready,
    ReplaceAbsent,
    ReturnToLobby,
    Say,
    TableSettings,
)
from bugbattle.session.table.seats import ME, OPEN, Seat
from bugbattle.war.model import maps


def names(session):
    return [seat.name for seat in session.seats]


def saved_hash(path):
    return saves.load(path, GAMES).match.hash


# The lobby


def test_equal_long_and_odd_names_are_told_apart(party):
    host = party.host("me" + ",open" * 6)
    for name in ("Ann", "小明", "x" * 300, "x" * 300, "\0\u200b\ud800", "<b>{0}%s"):
        party.join(name)
    assert names(host) == ["Ann", "Ann 2", "小明", "x" * 24, "x" * 22 + " 2", "Player 6", "<b>{0}%s"]


def test_a_long_name_is_cut_between_letters_before_it_is_sent(party):
    host = party.host()
    party.join("x" + "कि" * 12)
    assert names(host) == ["Ann", "x" + "कि" * 11]


def test_people_change_seats_share_a_machine_and_name_their_race(party):
    host, guest = party.host("me,open,open,open", "war"), party.join("Ben")
    for order in (
        Pick(1, "race", 2),
        ChangeSeat(1, 3),
        FillSeat(1, ME, "Cy"),
        Pick(1, "race", 3),
        Ready(True),
    ):
        assert party.order(guest, order) is None
    assert party.order(guest, FillSeat(2, "normal")) == "Only the host can do that."
    assert party.order(guest, Pick(0, "race", 1)) == "That is not your seat."
    assert party.order(host, FillSeat(3, OPEN)) == "Somebody is sitting there."
    assert "still open" in str(host.start())
    party.order(host, FillSeat(2, "normal"))
    assert [(seat.name, seat.ready) for seat in host.seats[1::2]] == [("Cy", True), ("Ben", True)]
    party.start()
    assert host.table.match.setup.suggested[1::2] == (3, 2)
    assert party.updates[guest][0].views.keys() == {None, 1, 3}


def test_the_party_stays_together_for_a_rematch_and_the_other_game(party, home):
    host, guest = party.host(), party.join("Ben")
    seeds = set()
    for game in (None, None, "cards", "war"):
        if game:
            party.order(host, ReturnToLobby())
            assert host.rearrange(GAMES[game], changes={"round_limit": 3} if game == "war" else {}) is None
        party.start()
        seeds.add(guest.table.match.seed)
        party.play()
    assert (len(seeds), guest.game.name, names(guest)) == (4, "war", ["Ann", "Ben"])
    assert [outcome.game for outcome in guest.table.evening.outcomes] == ["cards"] * 3 + ["war"]
    party.close()
    assert (len(list(home.glob("saves/*.save"))), list(home.glob("saves/lan/*"))) == (8, [])


def test_a_change_of_rules_keeps_the_seats_and_takes_back_the_ready_marks(party):
    host, guest = party.host(), party.join("Ben")
    party.order(guest, Ready(True))
    assert host.rearrange(seats=[0, 1, Seat()], changes={"hand_size": 5}) is None
    party.settle()
    assert (guest.table.options["hand_size"], guest.table.options["hands_to_win"]) == (5, 1)
    assert (names(guest), guest.seats[1].ready) == (["Ann", "Ben", ""], False)
    assert str(host.rearrange(seats=[0, 2])) == "Somebody is sitting there."
    assert str(guest.rearrange(changes={"hand_size": 6})) == "Only the host can do that."


def test_a_bot_whose_level_the_next_game_lacks_becomes_the_stand_in(party):
    host = party.host("me,hard,easy")
    host.rearrange(dataclasses.replace(GAMES["war"], bots={"easy": None, "normal": None}))
    party.settle()
    assert [seat.bot for seat in host.seats] == [None, "normal", "easy"]


@pytest.mark.slow
def test_the_largest_map_reaches_every_joiner_and_its_path_does_not(party, tmp_path):
    def ring(number):
        x, y = 1000 + number % 50 * 160, 1000 + number // 50 * 160
        turns = (math.tau * corner / 10 for corner in range(10))
        return tuple((round(x + 30 * math.cos(turn)), round(y + 30 * math.sin(turn))) for turn in turns)

    obstacles = tuple(maps.Obstacle(ring(number), 10) for number in range(maps.MAX_OBSTACLES))
    starts = (maps.Start((400, 400)), maps.Start((9600, 400)), maps.Start((9600, 9600)))
    largest = maps.Map(1, "Largest", (maps.MAX_SIDE, maps.MAX_SIDE), starts, obstacles)
    assert sum(len(obstacle.outline) for obstacle in obstacles) == maps.MAX_VERTICES
    (tmp_path / "largest.json").write_text(json_text(largest))
    host = party.host("me,open,open", "war", options={"map": str(tmp_path / "largest.json")})
    first, second = party.join("Ben"), party.join("Cy")
    assert host.rearrange(changes={"dice": 3}) is None
    party.settle()
    assert first.table.setup.map == second.table.setup.map == largest
    assert "map" not in first.table.options


def test_a_deck_and_a_race_that_only_the_host_has_reach_a_joiner(party):
    host, guest = party.host(), party.join("Ben")
    cards, war = (GAMES[name].setup(2, 0, {}) for name in ("cards", "war"))
    own_deck = replace(cards, deck=cards.deck[::-1])
    own_race = replace(war, races=(*war.races, replace(war.races[0], name="Homemade")))
    for game, setup in (("cards", own_deck), ("war", own_race)):
        party.order(host, Configure(game, GAMES[game].rules_version, plain(setup), (0, 1)))
        assert guest.table.setup == setup
    assert party.order(guest, Pick(1, "race", len(war.races))) is None


def test_the_host_limits_the_chat(party):
    host, guest = party.host(), party.join("Ben")
    party.order(guest, Say("hi\0\n there"))
    party.order(host, TableSettings(chat="phrases"))
    assert "ready-made phrases" in party.order(guest, Say("anything"))
    party.order(guest, Say("Oops!", ready_made=True))
    party.order(host, TableSettings(chat="off"))
    assert "switched the chat off" in party.order(guest, Say("Oops!", ready_made=True))
    assert [(line.name, line.text) for line in host.table.evening.chat] == [
        ("Ben", "hi there"),
        ("Ben", "Oops!"),
    ]


def test_a_kicked_player_stays_out_under_the_next_host_too(party):
    host, pest, guest = party.host("me,open,open"), party.join("Pest"), party.join("Ben")
    assert party.order(guest, Kick(pest.link.me)) == "Only the host can do that."
    party.order(host, Kick(pest.link.me))
    party.until(lambda: pest.link.failure)
    assert guest.seats[1].open
    party.leave(pest)
    party.leave(host)
    party.until(lambda: guest.link.leading)
    with pytest.raises(UserError, match="sent you away"):
        party.join("Pest")


# Spectators and latecomers


def test_a_late_spectator_gets_the_whole_match_and_no_hand(party, tmp_path):
    host, _ = party.host(), party.join("Ben")
    party.start()
    party.play(6)
    spectator = party.join("Cy", watch=True, save=tmp_path / "watched.save")
    party.play()
    opening = party.updates[spectator][0]
    assert opening.afresh
    assert all(
        update.views.keys() == {None} and not update.views[None].hand for update in party.updates[spectator]
    )
    assert saved_hash(tmp_path / "watched.save") == host.table.match.hash


def test_a_latecomer_takes_over_from_a_bot_if_the_leader_consents(party):
    host = party.host("me,normal")
    party.start()
    party.play(4)
    with pytest.raises(UserError, match="You can still watch, and ask for a bot's seat"):
        party.join("Ben")
    late = party.join("Ben", watch=True)
    assert party.order(late, AskForSeat(0)) == "Somebody is sitting there."
    party.order(late, AskForSeat(1))
    assert party.order(late, AnswerSeatRequest(late.link.me, True)) == "Only the host can do that."
    party.order(host, AnswerSeatRequest(late.link.me, False))
    party.heard(late, "The host has said no")
    party.order(late, AskForSeat(1))
    party.order(host, AnswerSeatRequest(late.link.me, True))
    party.until(lambda: host.seats[1] == Seat("Ben", late.link.me))
    party.play()
    assert late.table.match.result
    assert 1 in party.updates[late][-1].views


def test_a_spectator_takes_an_open_seat_unasked(party):
    host, spectator = party.host(), party.join("Ben", watch=True)
    party.order(spectator, AskForSeat(1))
    party.until(lambda: host.seats[1].name == "Ben" and not host.table.missing)
    party.start()
    party.play()
    assert spectator.table.match.result


# Lost players


def test_a_bot_keeps_a_lost_seat_for_its_owner_alone(party):
    host, ben, cy = party.host("me,open,open", grace=600), party.join("Ben"), party.join("Cy")
    party.start()
    party.crash(ben)
    party.heard(host, "Ben has lost the connection")
    party.heard(cy, "Ben has lost the connection")
    assert 0 < cy.link.grace_left(1) <= 600
    assert party.order(cy, ReplaceAbsent(1)) is None
    assert host.seats[1].bot == "normal"
    with party.at_another_computer(), pytest.raises(UserError, match="full"):
        party.join("Ben")
    again = party.join(" BEN ", via=cy)
    assert (again.my_seats, host.seats[1].bot, names(host)[1]) == ((1,), None, "Ben")


def test_a_player_who_left_may_come_back(party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    party.leave(ben)
    party.heard(host, "A bot keeps the seat")
    assert party.join("Ben").my_seats == (1,)


def test_in_the_lobby_a_lost_seat_opens_after_the_grace_time(party):
    host, ben, _ = party.host("me,open,open", grace=0.1), party.join("Ben"), party.join("Cy")
    party.crash(ben)
    party.until(lambda: host.seats[1].open)
    with party.at_another_computer():
        assert party.join("Dee").my_seats == (1,)


def test_the_lead_passes_on_again_and_again(party):
    party.host("me,open,open,open", grace=0, options={"hands_to_win": 2})
    last = [party.join(name) for name in ("Ben", "Cy", "Dee")][-1]
    party.start()
    for entries, go in ((3, party.crash), (6, party.crash), (9, party.leave)):
        party.play(entries)
        shown = list(party.sessions[0].table.hashes)
        go(next(session for session in party.sessions if session.link.leading))
        party.until(lambda: any(session.link.leading for session in party.sessions))
        party.settle()
        assert last.table.hashes[: len(shown)] == shown
    party.play()
    assert last.table.match.result


def test_the_lowest_seat_leads_next_whoever_came_first(party):
    host, ben = party.host("me,open,open"), party.join("Ben")
    party.order(ben, ChangeSeat(1, 2))
    cy = party.join("Cy")
    party.crash(host)
    party.heard(cy, f"Others can now join at 127.0.0.1:{cy.link.port}")
    party.until(lambda: ben.table.leader == cy.link.me)


def test_one_of_two_is_asked_and_nothing_moves_until_the_answer(party):
    host, ben = party.host(), party.join("Ben")
    party.start()
    party.play(3)
    party.crash(host)
    party.until(lambda: ben.link.lacks_majority)
    assert str(ben.order(Say("Hello!"))) == "Waiting for Ann…"
    ben.link.play_on()
    party.until(lambda: ben.seats[0].bot)  # with no second wait
    party.play()
    assert ben.table.match.result


@pytest.mark.parametrize(
    ("game", "options", "moment"),
    [
        ("cards", {"hands_to_win": 3}, lambda state: state.table.turn.played > 0),
        ("war", {"round_limit": 12}, lambda state: state.battle.pending is not None),
        ("war", {"round_limit": 12}, lambda state: state.battle.sharing),
    ],
    ids=["chain", "bump", "fight"],
)
def test_the_match_goes_on_when_a_player_leaves_in_the_middle_of_something(party, game, options, moment):
    host, _ = party.host(game=game, options=options), party.join("Ben")
    party.start()
    match = host.table.match
    while not moment(match.state):
        assert not match.result
        party.play(len(match.log) + 1)
    party.leave(next(session for session in party.sessions if match.waiting_for[0] in session.my_seats))
    party.play()
    assert party.sessions[0].table.match.result


def test_a_bot_finishes_the_turn_of_whoever_runs_out_of_time(party, monkeypatch):
    monkeypatch.setattr(timers, "FIRST_DECISION_FACTOR", 1)
    host, _ = party.host(timer=1), party.join("Ben")
    party.start()
    (seat,) = host.table.match.waiting_for
    party.heard(host, f"Time is up: a bot finishes the turn for {host.seats[seat].name}")
    party.until(lambda: host.table.hashes and seat not in host.table.timed_out)
    assert (host.table.match.log[0].seat, host.seats[seat].bot) == (seat, None)


def test_bots_play_while_the_hosts_screen_looks_elsewhere(party, monkeypatch):
    monkeypatch.setattr("bugbattle.session.session.INATTENTIVE", 0)
    host = party.host("normal,normal")
    spectator = party.join("Ben", watch=True)
    party.start()
    party.sessions.remove(host)
    played = len(host.table.hashes)
    party.until(lambda: len(spectator.table.hashes) > played + 3)
    party.sessions.append(host)
    assert host.updates.backlog


# Damaged state


@pytest.mark.parametrize("victim", [0, 2], ids=["leader", "follower"])
def test_a_damaged_peer_is_named_reported_and_repaired(party, victim, home, tmp_path):
    party.host("me,open,open", save=tmp_path / "0.save")
    party.join("Ben")
    party.join("Cy", save=tmp_path / "2.save")
    party.start()
    party.play(3)
    damaged, witness = party.sessions[victim], party.sessions[1]
    with damaged.lock:
        damaged.table.match.state.pile.reverse()
    party.play(4)
    party.heard(witness, f"{names(witness)[victim]}'s game got out of step")
    party.play()
    reports = [json.loads(path.read_text()) for path in home.glob("reports/*.json")]
    own = next(report for report in reports if report["written_by"] == report["differs"])
    other = next(report for report in reports if report["written_by"] == "Ben")
    assert len(own["match"]["log"]) == 4
    assert own["as_found"] != own["after_replay"] == other["as_found"]
    assert saved_hash(tmp_path / f"{victim}.save") == witness.table.match.hash


# Saves


def test_a_save_knows_who_took_over_a_seat(party):
    host, late = party.host("me,normal"), party.join("Ben", watch=True)
    party.start()
    party.order(late, AskForSeat(1))
    party.order(host, AnswerSeatRequest(late.link.me, True))
    assert saves.load(host.autosave.path, GAMES).players[1] == saves.Player("Ben", None, late.link.me)


def test_a_table_outlives_a_folder_that_cannot_be_written(party, home):
    home.write_text("a file in the folder's place")
    host, _ = party.host(), party.join("Ben")
    party.start()
    party.play()
    party.heard(host, "would cost you your seat")
    party.heard(host, "cannot be saved")
    assert replace(host.seats[1], peer=None) == Seat("Ben")


def test_what_has_been_sent_cannot_be_taken_back(party):
    host, guest = party.host(), party.join("Ben")
    party.start()
    party.play(entries=1)
    party.settle()
    before = party.state(host)
    assert str(host.undo()) == str(guest.undo()) == "Moves cannot be taken back in a LAN game."
    assert party.state(host) == party.state(guest) == before
