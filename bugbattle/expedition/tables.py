"""The deck and the rules at a stop: what its region has brought in, and what the child's level practices."""

from collections.abc import Collection

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards.deck import SIX_COLORS, Card, Deck, Power
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LEVELS, Level, reasons_below
from bugbattle.cards.model import SWITCHES, HouseRules
from bugbattle.cards.options import TIMES_MATCHES
from bugbattle.expedition.regions import Region, Twist, regions, regions_up_to

_EXTRA_COPIES = 3


def level_of(learner: Learner) -> Level:
    """A player without a level knows all the matches of the published game."""
    return LEVELS.get(learner.level, LEVELS["fours"])


def matches_at(level: Level) -> set[str]:
    """Those that a child of this level knows or is learning. One less is left to a twist."""
    if level.table:
        return {*TIMES_MATCHES, *level.reasons}
    return {*reasons_below(level), *level.reasons} - {"previous-number"}


def house_rules(matches: Collection[str], level: Level) -> HouseRules:
    switches = {switch: reason in matches for reason, switch in SWITCHES.items()}
    tables = (level.table,) if level.table and level.reasons[0] in matches else UNSET
    usual = HouseRules(hands_to_win=1, neighbors="previous-number" in matches, tables=tables)
    return replace(usual, **switches)


def rules_at(region: Region, level: Level, twist: Twist) -> HouseRules:
    """At a times table, only the first region's matches are kept too, or few sums would be needed."""
    brought = (regions()[0], region) if level.table else regions_up_to(region)
    matches = matches_at(level).union(twist.adds, *(each.matches for each in brought)) - {*twist.without}
    if level.table:
        matches -= {"next-number", "previous-number"}  # no two of its products are neighbors
    return replace(
        house_rules(matches, level),
        hand_size=twist.hand_size,
        open_hands=twist.open_hands,
        no_limit=twist.no_limit or UNSET,
    )


def plain_deck(level: Level) -> Deck:
    """With no powers. On the standard deck the bugs that have one stay, for the sake of their numbers."""
    if level.table:
        return times_deck((level.table,))
    numbered = (card for card in standard_deck() if card.number and card.color in SIX_COLORS)
    return tuple(card.plain(card.color, card.number) for card in numbered)


def deck_at(region: Region, level: Level, twist: Twist) -> Deck:
    powers = {power for each in regions_up_to(region) for power in each.powers}
    special = {
        card.name: _power_card(card, level, twist.extra) for card in standard_deck() if card.power in powers
    }
    plain = [card for card in plain_deck(level) if card.name not in special and card.color in twist.colors]
    kinds = list(dict.fromkeys(card.species for card in reversed(plain)))[: twist.species]
    copies = 1 + (twist.species is not None or twist.colors != SIX_COLORS)
    return (*(replace(card, copies=copies) for card in plain if card.species in kinds), *special.values())


def _power_card(card: Card, level: Level, extra: Power | None) -> Card:
    """Beside a times deck it has no number, or its species would give that away."""
    copies = _EXTRA_COPIES if card.power == extra else 1
    return replace(card, number=None if level.table else card.number, copies=copies)
