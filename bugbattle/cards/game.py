"""Bug Battle as a `Game`: its options, and how they become a setup."""

from collections.abc import Mapping

from bugbattle.cards import bots, scenario
from bugbattle.cards.deck import standard_deck
from bugbattle.cards.model import Action, HouseRules, Setup, State
from bugbattle.cards.rules import CardRules
from bugbattle.engine.codec import typed
from bugbattle.engine.game import Game
from bugbattle.engine.options import Option, Value, numbers

_STANDARD = HouseRules()

OPTIONS = (
    Option(
        "hand_size", "Cards in hand", "Cards dealt to each player.", _STANDARD.hand_size, numbers((5, 6, 7))
    ),
    Option(
        "hands_to_win",
        "Hands to win",
        "The first player to win this many hands wins the match.",
        _STANDARD.hands_to_win,
        numbers(range(1, 10)),
    ),
    Option(
        "fair_deal", "Fair deal", "A hand that could win in one turn is dealt again.", _STANDARD.fair_deal
    ),
    Option("neighbors", "Neighbors", "One lower matches too: 7 follows 8.", _STANDARD.neighbors),
    Option(
        "penalty_ends_turn",
        "Penalty ends turn",
        "Taking a penalty ends your turn.",
        _STANDARD.penalty_ends_turn,
    ),
)


def _setup(seats: int, seed: int, options: Mapping[str, Value]) -> Setup:
    return Setup(seats, standard_deck(), typed(options, HouseRules))


CARDS = Game(
    name="cards",
    title="Bug Battle",
    rules_version=1,
    setup_type=Setup,
    state_type=State,
    action_type=Action,
    rules=CardRules,
    options=lambda seats: OPTIONS,
    build_setup=_setup,
    bots={"random": bots.random_bot, "normal": bots.normal_bot},
    scenario=scenario.run,
)
