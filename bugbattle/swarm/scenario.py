"""Positions and steps written out as text, for rule cases and lessons."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from bugbattle.cards.deck import deal_fault
from bugbattle.cards.model import HouseRules
from bugbattle.cards.scenario import deck_of
from bugbattle.engine.codec import plain, typed
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import ENGLISH, Text, msg
from bugbattle.swarm.model import HAND_SIZE, Action, Play, Setup, StartingDeal, State, TurnOver
from bugbattle.swarm.rules import SwarmRules

_STEP = re.compile(r"(\d): *(?:turn over|play (.+?) *> *(\d)(?: on (.+))?)")


class SwarmPosition(Struct):
    hands: list[Annotated[list[str], Meta(min_length=1, max_length=HAND_SIZE)]]
    tops: list[str]
    stock: Annotated[list[str], Meta(min_length=1)]  # drawn from the front
    reserves: list[int] = []  # by seat; none by default
    rules: HouseRules = field(default_factory=HouseRules)
    steps: list[str] = []

    def setup(self, language: str = ENGLISH) -> Setup:
        """A round in which only these cards exist."""
        deck = deck_of([*self.tops, *self.stock, *(name for hand in self.hands for name in hand)], language)
        start = StartingDeal(tuple(map(tuple, self.hands)), tuple(self.tops), tuple(self.stock))
        reserves = tuple(self.reserves or [0] * len(self.hands))
        setup: Setup = typed(plain(Setup(deck, self.rules, reserves, len(self.tops), start)), Setup)
        if fault := start_fault(setup, start):
            raise UserError(fault)
        return setup


def start_fault(setup: Setup, start: StartingDeal) -> Text | None:
    if len(start.hands) != setup.seats or not all(0 < len(hand) <= HAND_SIZE for hand in start.hands):
        return msg("the starting position needs a reserve and a hand of 1 to 5 cards for each seat")
    if len(start.tops) != setup.piles or not start.stock:
        return msg("the starting position needs a card on each pile, and at least one in the stock")
    return deal_fault(setup.deck, chain(start.tops, start.stock, *start.hands))


def parse_step(step: str, state: State) -> tuple[int, Action]:
    """The seat and its action. Unless the step says otherwise, the player sees the pile as it is."""
    parts = _STEP.fullmatch(step.strip())
    if not parts or int(parts[1]) >= len(state.hands) or int(parts[3] or 0) >= len(state.table.piles):
        # Translators: play, on and turn over are keywords, and stay in English.
        form = msg(
            "the step {step} is not one of: SEAT: play CARD > PILE [on CARD], SEAT: turn over",
            step=repr(step),
        )
        raise UserError(form)
    seat, card = int(parts[1]), parts[2]
    if card is None:
        return seat, TurnOver(state.table.changes)
    hand, pile = state.hands[seat], int(parts[3])
    return seat, Play(
        hand.index(card) if card in hand else 0, card, pile, parts[4] or state.table.piles[pile].top
    )


def run(case: Mapping[str, Any]) -> dict[str, Any]:
    """Play a position's steps up to the first refusal, and describe the result as JSON data."""
    position: SwarmPosition = typed(case, SwarmPosition)
    rules, refused = SwarmRules(position.setup()), None
    state, events = rules.start(0)
    for index, step in enumerate(position.steps):
        seat, action = parse_step(step, state)
        if rules.refusal(state, seat, action):
            refused = index
            break
        events = rules.apply(state, seat, action)
    result, racers = rules.result(state), state.table.racers
    return {
        "refused": refused,
        "events": [type(event).__name__ for event in events],
        "tops": [pile.top for pile in state.table.piles],
        "colors": [pile.color for pile in state.table.piles],
        "hands": [sorted(filter(None, hand)) for hand in state.hands],
        "reserves": [racer.reserve for racer in racers],
        "runs": [racer.run for racer in racers],
        "winner": result and result.winner,
        "places": result and list(result.places),
    }
