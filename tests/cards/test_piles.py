"""Edge cases of the draw pile and the discards."""

from collections import Counter

import pytest

from bugbattle.cards.bots.choose_move import random_bot
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Draw, End, Play, Reshuffled, Take
from bugbattle.cards.scenario import CardPosition
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, MatchPlan, SeatRequest

PLAIN = {card.name for card in standard_deck() if card.power is None}


def all_cards(state):
    return Counter([*state.pile, *state.table.discards, *(name for hand in state.hands for name in hand)])


@pytest.mark.parametrize("card", standard_deck(), ids=lambda card: card.name)
def test_whichever_card_comes_up_first_the_hand_starts_on_a_plain_one(card, monkeypatch):
    monkeypatch.setattr(Rng, "shuffle", lambda self, pile: pile.sort(key=lambda name: name != card.name))
    match = Match(CARDS, CARDS.setup(8, 0, {"fair_deal": False}), 0)
    assert match.state.table.top in PLAIN
    assert (match.state.table.top == card.name) == (card.name in PLAIN)
    assert match.refusal(0, Draw()) is None
    assert all_cards(match.state) == Counter(match.rules.deck)


@pytest.mark.parametrize("left", range(5))
def test_play_goes_on_with_all_108_cards_when_the_piles_run_dry_in_mid_penalty(left):
    match = Match(CARDS, CARDS.setup(2, 0, {}), 0)
    state = match.state
    state.hands[1] += state.pile[left:]
    del state.pile[left:]
    state.table.penalty = 4
    match.play(0, Take())
    assert (len(state.hands[0]), state.table.penalty) == (7 + left, 0)
    while not state.table.hand_over:
        (seat,) = match.waiting_for
        match.play(seat, random_bot(match.rules, match.view(seat), Rng.of(left)))
        assert all_cards(state) == Counter(match.rules.deck)
    assert all_cards(state).total() == 108


def test_a_hunters_color_holds_through_a_reshuffle():
    setup = CardPosition([["black wasp", "red ant"], ["blue moth", "red fly"]], "green bee").setup()
    match = Match(CARDS, setup, 0)
    match.play(0, Play("black wasp", color="blue"))
    match.play(0, End())
    assert Reshuffled() in match.play(1, Draw())
    assert match.view(1).playable == {"blue moth": ("color",)}


def play_until_a_hunter_names_blue(session, settle=lambda: None):
    match = session.table.match
    while match.rules.cards[match.state.table.top].power != "hunter":
        (seat,) = match.waiting_for
        hunters = [name for name in match.view(seat).playable if match.rules.cards[name].power == "hunter"]
        otherwise = End() if match.state.table.turn.drew else Draw()
        assert session.act(seat, Play(hunters[0], color="blue") if hunters else otherwise) is None
        settle()


def test_a_hunters_color_holds_through_a_save(tmp_path):
    session = Session.offline(MatchPlan(CARDS, [SeatRequest(ME)] * 2, seed=1), tmp_path / "match.save")
    play_until_a_hunter_names_blue(session)
    session.close()
    resumed = Session.resume(tmp_path / "match.save")
    table = resumed.next_update().views[None].table
    resumed.close()
    assert (table.top.split()[0], table.color) == ("black", "blue")


def test_a_hunters_color_reaches_whoever_joins_later(party):
    host = party.host("me,me,me")
    party.start()
    play_until_a_hunter_names_blue(host, party.settle)
    assert party.join("Late", watch=True).table.match.view(None).table.color == "blue"


def test_the_standard_deck_is_reshuffled_however_often_it_runs_out():
    match = Match(CARDS, CARDS.setup(2, 1, {}), 1)
    state = match.state
    state.table.discards[:0], state.pile, state.table.refills = state.pile, [], 1000
    match.play(0, Draw())
    assert len(state.hands[0]) == 8
