"""Bug Battle as a `Game`: its options, and how they become a setup."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards import scenario
from bugbattle.cards.bots import choose_move
from bugbattle.cards.deck import DECKS, HAND_SIZES, STANDARD, deck_fault, standard_deck
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import (
    LOOK_REASONS,
    NUMBER_REASONS,
    SWITCHES,
    Action,
    HouseRules,
    Setup,
    StartingDeal,
    State,
    View,
)
from bugbattle.cards.rules import CardRules
from bugbattle.cards.wording import MATCH_RULES
from bugbattle.engine.codec import typed
from bugbattle.engine.game import Game
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Option, Preset, Value, numbers

_STANDARD = HouseRules()

OPTIONS = (
    Option(
        "hand_size",
        msg("Cards in hand"),
        msg("Cards dealt to each player."),
        _STANDARD.hand_size,
        numbers(HAND_SIZES),
    ),
    Option(
        "hands_to_win",
        msg("Hands to win"),
        msg("The first player to win this many hands wins the match."),
        _STANDARD.hands_to_win,
        numbers(range(1, 10)),
    ),
    Option(
        "fair_deal",
        msg("Fair deal"),
        msg("A hand that could win in one turn is dealt again."),
        _STANDARD.fair_deal,
    ),
    Option("open_hands", msg("Open hands"), msg("Everyone sees everyone’s cards."), _STANDARD.open_hands),
    Option(
        "penalty_ends_turn",
        msg("Penalty ends turn"),
        msg("Taking a penalty ends your turn."),
        _STANDARD.penalty_ends_turn,
    ),
    *(Option(switch, *MATCH_RULES[reason], default=True) for reason, switch in SWITCHES.items()),
    Option("neighbors", *MATCH_RULES["previous-number"], default=_STANDARD.neighbors),
)


def _only_reasons(kept: tuple[str, ...]) -> dict[str, Value]:
    return {switch: reason in kept for reason, switch in SWITCHES.items()}


PRESETS = {
    "standard": Preset(msg("Standard"), {"neighbors": False, "penalty_ends_turn": False}),
    "as-published": Preset(msg("As published"), {"fair_deal": False}),
    "little-bugs": Preset(msg("Little bugs"), {**_only_reasons(LOOK_REASONS), "open_hands": True}),
    "math": Preset(msg("Math"), _only_reasons(NUMBER_REASONS)),
}


def _options(seats: int) -> tuple[Option, ...]:
    about = msg("The cards to play with. Make your own under My decks.")
    return Option("deck", msg("Deck"), about, STANDARD, tuple(DECKS.choices()), free_text=True), *OPTIONS


def _setup(seats: int, seed: int, options: Mapping[str, Value]) -> Setup:
    # An option at its default is left out, so that a newer rule stays unset and changes no hash.
    house = {option.id: options[option.id] for option in OPTIONS if options[option.id] != option.default}
    deck = DECKS.find(str(options["deck"]))
    return Setup(seats, deck, typed(house, HouseRules), standard=deck == standard_deck())


def _setup_fault(setup: Setup) -> Text | None:
    deck, house = setup.deck, setup.house
    if setup.start:
        return deck_fault(deck, setup.seats, hand_size=0) or _start_fault(setup, setup.start)
    if fault := deck_fault(deck, setup.seats, house.hand_size):
        return fault
    first_tops = (top for top in deck if top.power is None)
    pairs = ((card, top) for top in first_tops for card in deck if card is not top or card.copies > 1)
    if not any(reasons(card, top, top.color, house) for card, top in pairs):
        return msg("with these match rules no card of this deck could ever be played; switch more of them on")
    return None


def _start_fault(setup: Setup, start: StartingDeal) -> Text | None:
    if len(start.hands) != setup.seats or not all(start.hands):
        return msg("the starting position needs a hand of at least one card for each seat")
    named = Counter(chain([start.top], start.pile, *start.hands))
    if named != Counter({card.name: card.copies for card in setup.deck}):
        return msg("the starting position must hold exactly the cards of the deck")
    return None


CARDS: Game[Setup, State, Action, View] = Game(
    name="cards",
    title=msg("Bug Battle"),
    rules_version=1,
    setup_type=Setup,
    state_type=State,
    action_type=Action,
    rules=CardRules,
    options=_options,
    build_setup=_setup,
    setup_fault=_setup_fault,
    libraries=(DECKS,),
    bots={
        "random": choose_move.random_bot,
        "easy": choose_move.easy_bot,
        "normal": choose_move.normal_bot,
        "hard": choose_move.hard_bot,
    },
    scenario=scenario.run,
    presets=PRESETS,
    public_setup=lambda setup: replace(setup, start=UNSET) if setup.start else setup,
)
