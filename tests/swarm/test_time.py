"""Swarm in time: pauses, bots and the virtual clock. Single positions are in tests/cases/swarm.jsonl."""

import json
from collections import Counter
from threading import Event, RLock
from unittest import mock

import pytest
from msgspec.structs import replace

from bugbattle.cards.deck import Card
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.sums import is_sum
from bugbattle.cli import main
from bugbattle.engine.codec import typed
from bugbattle.engine.errors import UserError
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest
from bugbattle.swarm import timing
from bugbattle.swarm.game import SWARM
from bugbattle.swarm.scenario import SwarmPosition, parse_step
from tools import swarm_lag


def session_at(*hands, tops=("red ant", "blue bee")):
    """Seat 0 is played here. The others are away, with no bot in their place."""
    case = {"hands": hands, "tops": tops, "stock": ["brown earwig", "orange weevil", "green flea"]}
    match = Match(SWARM, typed(case, SwarmPosition).setup(), 0)
    session = Session.of_match(match, [Player(str(seat)) for seat in range(len(hands))])
    session.live.advance(timing.COUNTDOWN)
    return session


def act(session, step):
    return session.act(*parse_step(step, session.table.match.state))


def race(levels, seed, setup=None, **options):
    match = Match(SWARM, setup or SWARM.setup(len(levels), seed, options), seed)
    return play_out(match, [SWARM.bots[level] for level in levels], Rng(seed))


def test_nobody_plays_during_the_countdown():
    session = Session.offline(MatchPlan(SWARM, [SeatRequest(ME), SeatRequest("hard")], seed=1))
    play = session.table.match.view(0).fits[0].play
    session.live.advance(timing.COUNTDOWN - 0.1)
    assert "pause" in str(session.act(0, play))
    session.live.advance(0.1)
    assert session.act(0, play) is None


def test_each_miss_pauses_longer_and_good_cards_make_up_for_it():
    session, pauses = session_at(["green weevil", "red moth", "red fly", "red bee"], ["red flea"]), []
    for card in ["green weevil"] * 4 + ["red moth", "red fly", "red bee", "green weevil"]:
        assert act(session, f"0: play {card} > {int(card == 'green weevil')}") is None
        pauses.append(session.live.pause_left(0))
        session.live.advance(6)
    assert pauses == [2, 4, 6, 6, 0, 0, 0, 5]


def test_being_too_late_costs_no_time():
    session = session_at(["green ant", "blue moth"], ["red fly", "red flea"])
    act(session, "1: play red fly > 0")
    act(session, "0: play green ant > 0 on red ant")
    assert act(session, "0: play blue moth > 1") is None


def test_a_water_strider_freezes_those_just_ahead():
    hands = ["brown water strider", "red moth", "red bee"], ["red fly"], ["red flea"] * 4, ["red cicada"] * 2
    session = session_at(*hands, tops=("brown ant", "red ant"))
    act(session, "0: play brown water strider > 0")
    assert [session.live.pause_left(seat) for seat in range(4)] == [0, 2, 0, 2]


def test_a_player_who_is_stuck_does_not_wait_for_ever_on_one_who_is_idle():
    session = session_at(["green weevil"], ["red moth"])
    for _ in range(int(timing.PATIENCE / 0.25) + 2):
        assert not session.table.match.log or session.live.elapsed >= timing.PATIENCE
        session.live.advance(0.25)
        session.next_update()
    assert session.table.match.state.table.turn_overs == 1


def test_thinking_slowly_beats_clicking_at_random():
    assert sum(race(["easy", "random"], seed).winner == 0 for seed in range(12)) >= 10


@pytest.mark.parametrize("level", SWARM.ladder)
def test_a_bot_takes_longer_to_put_down_a_sum(level):
    seconds = {True: [], False: []}
    for seed in range(150):
        match = Match(SWARM, SWARM.setup(2, seed, {}), seed)
        view = match.view(0)
        if intent := SWARM.bots[level].decide(match.rules, view, 0, Rng(seed)):
            seconds[is_sum(next(fit.reasons for fit in view.fits if fit.play == intent.action))].append(
                intent.seconds
            )
    assert sum(seconds[True]) / len(seconds[True]) > 1.25 * sum(seconds[False]) / len(seconds[False])


@pytest.mark.parametrize("seed", range(12))
def test_a_round_ends_with_any_deck_and_any_match_rules(seed):
    rng, cards = Rng(seed), list(standard_deck())
    rng.shuffle(cards)
    seats, switches = rng.between(1, 4), [option.id for option in SWARM.options(2) if option.default is True]
    usual = SWARM.setup(
        seats, seed, {"reserve": 8, **{switch: not rng.below(3) for switch in switches}, "neighbors": True}
    )
    deck = tuple(replace(card, copies=1) for card in cards[: seats * 5 + usual.piles + 1 + rng.below(3)])
    result = race(["normal"] * seats, seed, replace(usual, deck=deck))
    assert Counter(result.places)[1] >= 1
    assert result.seconds < 600


def test_two_people_cannot_share_a_screen():
    with pytest.raises(UserError, match="each person needs a computer"):
        Session.offline(MatchPlan(SWARM, [SeatRequest(ME)] * 2))


class NeverWaits(Event):
    wait = None


def test_sim_and_headless_play_run_on_a_virtual_clock_and_repeat(capsys, monkeypatch):
    monkeypatch.setattr("bugbattle.session.session.threading", mock.Mock(RLock=RLock, Event=NeverWaits))
    play = ["play", "swarm", "--headless", "--seed", "2", "--seats", "me,easy,random", "--rule", "reserve=5"]
    outputs = [(main(play), capsys.readouterr().out) for _ in range(2)]
    assert outputs[0] == outputs[1]
    assert json.loads(outputs[0][1].splitlines()[-1])["entries"] > 15
    assert main(["sim", "swarm", "--games", "2", "--seed", "1"]) == 0
    assert 60 < json.loads(capsys.readouterr().out)["seconds_median"] < 180


@pytest.mark.slow
def test_the_lag_tool_counts_the_slow_guests_own_wins():
    def wins(others, guest):
        return sum(swarm_lag.slow_guest_wins(seed, 0.1, others, guest) for seed in range(6))

    assert wins("easy", "hard") > 3 > wins("hard", "easy")


def test_a_deal_in_which_nothing_can_be_played_is_made_again():
    deck = (Card("red", "ant", 1), Card("red", "bee", 2), *(Card("blue", f"moth{n}") for n in range(20)))
    setup = replace(SWARM.setup(1, 0, {**SWARM.presets["sums"].values, "match_color": False}), deck=deck)
    assert [Match(SWARM, setup, seed).result for seed in range(10)] == [None] * 10
    assert race(["normal"], 0, setup).winners == ()
