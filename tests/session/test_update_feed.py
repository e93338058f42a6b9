"""An update tells its reader nothing that those seats may not know."""

import dataclasses

import pytest
from msgspec.structs import asdict

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Draw, Drew
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.scenario import CardPosition
from bugbattle.engine.codec import pack, plain
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import bot_moves
from bugbattle.engine.rng import Rng
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.session.update_feed import update_for
from bugbattle.war.game import WAR
from bugbattle.war.model.state import EndTurn, Share, Strike
from tests.support.war_positions import field, play


def as_sent(update):
    return pack({**asdict(update), "rules": None, "views": list(update.views.values())})


def test_the_rules_in_an_update_do_not_give_a_fixed_deal_away():
    def told(hidden, in_pile):
        match = Match(CARDS, CardPosition([["red ant"], [hidden]], "red bee", [in_pile]).setup(), 0)
        update = update_for((0,), match, 1, None, [])
        return as_sent(update), {**vars(update.rules), "matcher": None, "teams": None}

    assert told("blue moth", "green flea") == told("green flea", "blue moth")


@pytest.mark.parametrize("reader", [(), (0,)], ids=["spectator", "player"])
def test_a_card_update_is_the_same_whatever_the_others_hold(reader):
    match = Match(CARDS, CARDS.setup(3, 1, {}), 1)
    moves = bot_moves(match, [CARDS.bots["normal"]] * 3, Rng(1))
    for _ in range(6):
        actor = next(moves)
    before, rivals = update_for(reader, match, 1, actor, []), update_for((1,), match, 1, actor, [])
    state = match.state
    state.hands[1][0], state.pile[0] = state.pile[0], state.hands[1][0]
    state.rng.next()
    assert as_sent(update_for(reader, match, 1, actor, [])) == as_sent(before)
    assert as_sent(update_for((1,), match, 1, actor, [])) != as_sent(rivals)


def test_a_fights_first_share_stays_secret_from_the_other_side():
    def seen_after_sharing(points):
        skirmish = field(mine=("tank", 0, 400, 400), theirs=("tank", 1, 440, 400))
        play(skirmish, {"attack": "mine"})
        match = Match(WAR, skirmish.rules.setup, 0)
        match.state = skirmish.state
        match.play(0, EndTurn())
        events = match.play(0, Share((Strike(skirmish.id("mine"), skirmish.id("theirs"), points),)))
        return as_sent(update_for((1,), match, 1, 0, events)), match.hash

    (seen_of_one, hash_of_one), (seen_of_four, hash_of_four) = map(seen_after_sharing, (1, 4))
    assert seen_of_one == seen_of_four
    assert hash_of_one != hash_of_four


class SecretDraws(CardRules):
    def may_see(self, event, seat):
        return not isinstance(event, Drew) or event.seat == seat


@pytest.mark.parametrize(("drawer", "told"), [(Player("Ann"), True), (Player("Dot", "easy"), False)])
def test_an_event_reaches_only_the_seats_that_may_see_it(drawer, told):
    match = Match(dataclasses.replace(CARDS, rules=SecretDraws), CARDS.setup(2, 1, {}), 1)
    session = Session.of_match(match, [drawer, Player("Ben")])
    assert session.act(0, Draw()) is None
    _, update = session.updates.take(), session.updates.take()
    tagged = [{"type": "Drew", "seat": 0, "count": 1, "penalty": False}]
    assert plain(update.events) == plain(session.updates.recap(1)[-1].events) == (tagged if told else [])
