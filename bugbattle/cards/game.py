"""Bug Battle as a `Game`: how its options become a setup, and which setups can be played."""

from collections.abc import Mapping
from itertools import chain

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards import scenario
from bugbattle.cards.bots import choose_move
from bugbattle.cards.deck import deal_fault, deck_fault
from bugbattle.cards.decks.files import brought
from bugbattle.cards.decks.library import DECKS, is_standard
from bugbattle.cards.model import (
    Action,
    Setup,
    StartingDeal,
    State,
    View,
)
from bugbattle.cards.options import PRESETS, deck_of, head_start_fault, house_rules, matching_fault, options
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.game import Game
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Value, by_seat
from bugbattle.engine.teams import teams_fault


def _setup(seats: int, seed: int, chosen: Mapping[str, Value]) -> Setup:
    deck = deck_of(chosen)
    return Setup(
        seats,
        deck,
        house_rules(chosen),
        standard=is_standard(deck),
        teams=by_seat(chosen["teams"]) or UNSET,
        head_start=by_seat(chosen["head_start"]) or UNSET if chosen["reserve"] else UNSET,
    )


def _setup_fault(setup: Setup) -> Text | None:
    deck, house = setup.deck, setup.house
    if setup.teams is not UNSET and (fault := teams_fault(setup.seats, setup.teams)):
        return fault
    if fault := head_start_fault(setup.seats, setup.head_start or ()):
        return fault
    if setup.start:
        return deck_fault(deck, setup.seats, hand_size=0) or _start_fault(setup, setup.start)
    return deck_fault(deck, setup.seats, house.hand_size) or matching_fault(deck, house)


def _start_fault(setup: Setup, start: StartingDeal) -> Text | None:
    if len(start.hands) != setup.seats or not all(start.hands):
        return msg("the starting position needs a hand of at least one card for each seat")
    return deal_fault(setup.deck, chain([start.top], start.pile, *start.hands))


CARDS: Game[Setup, State, Action, View] = Game(
    name="cards",
    title=msg("Bug Battle"),
    rules_version=1,
    setup_type=Setup,
    state_type=State,
    action_type=Action,
    rules=CardRules,
    options=options,
    build_setup=_setup,
    seeded_setup=False,
    setup_fault=_setup_fault,
    libraries=(DECKS,),
    brought=lambda setup: brought(setup.deck),
    bots={
        "random": choose_move.random_bot,
        "easy": choose_move.easy_bot,
        "normal": choose_move.normal_bot,
        "hard": choose_move.hard_bot,
    },
    scenario=scenario.run,
    presets=PRESETS,
    way=lambda setup: PRESETS["party" if setup.house.is_party else "classic"].label,
    public_setup=lambda setup: replace(setup, start=UNSET) if setup.start else setup,
)
