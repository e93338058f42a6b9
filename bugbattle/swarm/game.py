"""Swarm as a `Game`: its options, and how they become a setup."""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards.deck import deck_fault, size_of
from bugbattle.cards.decks.files import brought
from bugbattle.cards.decks.library import DECKS
from bugbattle.cards.model import MAX_RESERVE
from bugbattle.cards.options import (
    MATCH_OPTIONS,
    MATCH_PRESETS,
    TIMES_OPTION,
    TIMES_PRESETS,
    deck_of,
    deck_option,
    head_start_option,
    house_rules,
    matching_fault,
)
from bugbattle.cards.rules.rules import starting_reserves
from bugbattle.engine.game import Game, RealTime
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.options import Choice, Option, Value, by_seat, numbers
from bugbattle.swarm import bots, scenario, timing
from bugbattle.swarm.model import HAND_SIZE, PILE_COUNTS, Action, Setup, State, View
from bugbattle.swarm.rules import SwarmRules

BY_SEATS = 0  # the number of piles follows from that of the players

_RESERVE = Option(
    "reserve",
    msg("Reserve"),
    msg("More cards to get rid of. One joins your hand for each card that you play."),
    30,
    numbers((10, 15, 20, 25, 30, 40, 50)),
    (0, MAX_RESERVE),
)
_PILES = Option(
    "piles",
    msg("Piles"),
    msg("Usually two for up to three players, three for up to six, and four for more."),
    BY_SEATS,
    (Choice(BY_SEATS, msg("Usual")), *numbers(PILE_COUNTS)),
)


def _options(seats: int) -> tuple[Option, ...]:
    head_start = [head_start_option(seats, range(5, 30, 5))] * (seats > 1)
    return deck_option(), TIMES_OPTION, *head_start, _RESERVE, _PILES, *MATCH_OPTIONS


def _setup(seats: int, seed: int, chosen: Mapping[str, Value]) -> Setup:
    return Setup(
        deck_of(chosen),
        house_rules(chosen, MATCH_OPTIONS),
        starting_reserves(seats, int(chosen["reserve"]), by_seat(chosen.get("head_start", ""))),
        int(chosen["piles"]) or PILE_COUNTS[(seats - 1) // 3],
    )


def _setup_fault(setup: Setup) -> Text | None:
    if setup.start:
        return deck_fault(setup.deck, setup.seats, hand_size=0) or scenario.start_fault(setup, setup.start)
    size, needed = size_of(setup.deck), setup.seats * HAND_SIZE + setup.piles + 1
    if size < needed:
        return msg(
            "{seats} players and {piles} piles need a deck of {needed}, and this one has {size}",
            seats=setup.seats,
            piles=setup.piles,
            needed=needed,
            size=size,
        )
    return deck_fault(setup.deck, setup.seats, HAND_SIZE) or matching_fault(setup.deck, setup.house)


SWARM: Game[Setup, State, Action, View] = Game(
    name="swarm",
    title=msg("Swarm"),
    rules_version=1,
    setup_type=Setup,
    state_type=State,
    action_type=Action,
    rules=SwarmRules,
    options=_options,
    build_setup=_setup,
    setup_fault=_setup_fault,
    libraries=(DECKS,),
    brought=lambda setup: brought(setup.deck),
    bots=bots.LEVELS,
    scenario=scenario.run,
    presets=MATCH_PRESETS | TIMES_PRESETS,
    public_setup=lambda setup: replace(setup, start=UNSET) if setup.start else setup,
    min_seats=1,
    real_time=RealTime(timing.COUNTDOWN, timing.pauses, bots.Attendant()),
)
