"""Example cards from a deck, for the rulebook on screen and the printed one."""

import functools
import itertools
from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET

from bugbattle.cards.deck import POWERS, Card, Deck, Power, pictured
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import table_reason
from bugbattle.cards.wording import MATCH_RULES, species_label
from bugbattle.engine.messages import Text, all_of, msg, one_of, plural

# By match rule: the preferred top card and a card that follows it. A deck that lacks them is searched.
_PAIRS = {  # untranslated: card ids
    "color": ("blue ant", "blue weevil"),
    "species": ("red bee", "green bee"),
    "first-letter": ("green flea", "orange fly"),
    "last-letter": ("brown termite", "yellow bee"),
    "same-number": ("orange moth", "blue moth"),
    "next-number": ("red ant", "green moth"),
    "times-2": ("yellow firefly", "blue termite"),
    "times-4": ("blue bee", "orange cicada"),
    "half": ("green weevil", "red fly"),
    "quarter": ("orange termite", "blue butterfly"),
    "previous-number": ("brown moth", "yellow ant"),
}
_PREFERRED_POWER_CARDS = (  # untranslated: card ids
    "orange ladybug",
    "blue butterfly",
    "yellow water strider",
    "green grasshopper",
    "black spider",
)
# The heading of a power that is not one species' alone.
_POWER_HEADINGS = {
    "penalty": msg("Penalties"),
    "reverse": msg("Reverses"),
    "skip": msg("Skips"),
    "jump": msg("Jumpers"),
    "hunter": msg("Hunters"),
    "king": msg("King Cards"),
}
# Where cards show sums, "Same number" and "Times 2" would mislead.
_TIMES_TITLES = {"same-number": msg("Equal value"), "times-2": msg("Double"), "half": msg("Half")}


class MatchExample(NamedTuple):
    reason: str
    title: Text
    pair: tuple[Card, Card] | None  # a top card and one that follows it, if the deck has them


class PowerCard(NamedTuple):
    card: Card
    heading: Text
    description: Text


def match_examples(deck: Deck, house: HouseRules) -> list[MatchExample]:
    """One for each match rule. With times tables, only for those in play, and the tables share one."""
    pairs = matching_pairs(deck, house.tables or ())
    if not house.tables:
        return [MatchExample(reason, MATCH_RULES[reason][0], pair) for reason, pair in pairs.items()]
    tables = [table_reason(table) for table in reversed(house.tables)]
    shown = next((reason for reason in tables if pairs[reason]), tables[0])
    titles = {reason: title for reason, (title, _) in MATCH_RULES.items()} | _TIMES_TITLES
    return [
        *(MatchExample(reason, titles[reason], pairs[reason]) for reason in _PAIRS if house.allows(reason)),
        MatchExample(shown, msg("Next in the table"), pairs[shown]),
    ]


def tables_rule(tables: tuple[int, ...]) -> Text:
    return plural(
        "In the {tables} times table, the next number up follows.",
        "In each of the {tables} times tables, the next number up follows.",
        len(tables),
        tables=all_of(list(map(str, tables))),
    )


@functools.lru_cache(maxsize=4)
def matching_pairs(deck: Deck, tables: tuple[int, ...] = ()) -> dict[str, tuple[Card, Card] | None]:
    """By match rule: a top card and one that follows it, if the deck has two such cards."""
    deck = pictured(deck)
    every_rule, named = HouseRules(neighbors=True, tables=tables or UNSET), {card.name: card for card in deck}

    def why(pair: tuple[Card, Card]) -> tuple[str, ...]:
        return reasons(pair[1], pair[0], pair[0].color, every_rule)

    found: dict[str, tuple[Card, Card] | None] = dict.fromkeys([*_PAIRS, *map(table_reason, tables)])
    for reason, (top, card) in _PAIRS.items():
        if not tables and top in named and card in named and reason in why((named[top], named[card])):
            found[reason] = named[top], named[card]
    if not all(found.values()):
        candidates = [card for card in deck if card.power not in ("hunter", "king")]
        pairs = [
            (top, card)
            for top, card in itertools.product(candidates, candidates)
            if top != card or card.copies > 1
        ]
        for pair, given in sorted(zip(pairs, map(why, pairs), strict=True), key=lambda e: _clutter(*e)):
            for reason in given:
                found[reason] = found[reason] or pair
    return found


def _clutter(pair: tuple[Card, Card], given: tuple[str, ...]) -> tuple[int, int]:
    """The fewer other reasons a pair has, the better it shows one. Only equal value wants a sum."""
    top, card = pair
    return len(given), (bool(top.sum) != ("same-number" in given)) + bool(card.sum)


def power_cards(deck: Deck, describe: Callable[[Power, list[int]], Text] | None = None) -> list[PowerCard]:
    """One for each power that the deck has. `describe` gets a power and its strengths."""
    shown, deck = [], pictured(deck)
    for power in POWERS:
        if cards := [card for card in deck if card.power == power]:
            card = next((card for card in cards if card.name in _PREFERRED_POWER_CARDS), cards[0])
            one_species = cards == [other for other in deck if other.species_id == card.species_id]
            heading = species_label(card) if one_species else _POWER_HEADINGS[power]
            shown.append(
                PowerCard(
                    card, heading, (describe or _describe)(power, sorted({card.strength for card in cards}))
                )
            )
    return shown


def _describe(power: Power, strengths: list[int]) -> Text:
    numbers = one_of(list(map(str, strengths)))
    match power:
        case "penalty":
            # Translators: {numbers} is a list such as "1, 2 or 3". Its last number picks the plural form.
            return plural(
                "The next player must draw a card, or answer. Penalties add up.",
                "The next player must draw {numbers} cards, or answer. Penalties add up.",
                strengths[-1],
                numbers=numbers,
            )
        case "reverse":
            return msg("Reverses the direction. As an answer, it sends a penalty back.")
        case "skip":
            # Translators: {numbers} is a list such as "1, 2 or 3". Its last number picks the plural form.
            return plural(
                "Skips the next player. As an answer, it passes a penalty on.",
                "Skips the next {numbers} players. As an answer, it passes a penalty on.",
                strengths[-1],
                numbers=numbers,
            )
        case "jump":
            return msg("“Jump!” Pick who plays next. As an answer, it takes a penalty to them.")
        case "hunter":
            return msg(
                "“Bug Battle!” A card marked WILD goes on any card, and you name the color. "
                "It is no answer to a penalty."
            )
        case "king":
            return msg("“King Card!” Goes on any card, and any card goes on it. It ends a penalty.")
