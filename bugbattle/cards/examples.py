"""Cards that show the rules of a deck, for the rulebook on the screen and the one on paper."""

import functools
import itertools
from typing import NamedTuple

from bugbattle.cards.deck import POWERS, Card, Deck
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import listed

# For each match rule, a top card and one that follows it. A deck that lacks them gets others.
_PAIRS = {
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
_FAVORITES = ("orange ladybug", "blue butterfly", "yellow water strider", "green grasshopper", "black spider")
_POWERS = {
    "penalty": ("Penalties", "The next player must draw {cards}, or answer. Penalties add up."),
    "reverse": ("Reverses", "Reverses the direction. As an answer, it sends a penalty back."),
    "skip": ("Skips", "Skips the next {players}. As an answer, it passes a penalty on."),
    "jump": ("Jumpers", "“Jump!” Pick who plays next. As an answer, it takes a penalty to them."),
    "hunter": (
        "Hunters",
        "“Bug Battle!” A card marked WILD goes on any card, and you name the color. "
        "It is no answer to a penalty.",
    ),
    "king": ("King Cards", "“King Card!” Goes on any card, and any card goes on it. It ends a penalty."),
}


class PowerCard(NamedTuple):
    card: Card
    heading: str
    words: str


@functools.lru_cache(maxsize=4)
def matching_pairs(deck: Deck) -> dict[str, tuple[Card, Card] | None]:
    """By match rule: a top card and one that follows it, if the deck has two such cards."""
    every_rule, named = HouseRules(neighbors=True), {card.name: card for card in deck}

    def why(pair: tuple[Card, Card]) -> tuple[str, ...]:
        return reasons(pair[1], pair[0], pair[0].color, every_rule)

    found: dict[str, tuple[Card, Card] | None] = dict.fromkeys(_PAIRS)
    for reason, (top, card) in _PAIRS.items():
        if top in named and card in named and reason in why((named[top], named[card])):
            found[reason] = named[top], named[card]
    if not all(found.values()):
        tame = [card for card in deck if card.power not in ("hunter", "king")]
        pairs = [(top, card) for top, card in itertools.product(tame, tame) if top != card or card.copies > 1]
        # The fewer other reasons a pair has, the better it shows one.
        for pair, given in sorted(zip(pairs, map(why, pairs), strict=True), key=lambda entry: len(entry[1])):
            for reason in given:
                found[reason] = found[reason] or pair
    return found


def power_cards(deck: Deck) -> list[PowerCard]:
    """One for each power that the deck has."""
    shown = []
    for power in POWERS:
        if cards := [card for card in deck if card.power == power]:
            card = next((card for card in cards if card.name in _FAVORITES), cards[0])
            group, words = _POWERS[power]
            alone = {other.power for other in deck if other.species == card.species} == {power}
            alone = alone and all(other.species == card.species for other in cards)
            strengths = sorted({card.strength for card in cards})
            many = listed(list(map(str, strengths)))
            one = strengths == [1]
            words = words.format(
                cards="a card" if one else f"{many} cards", players="player" if one else f"{many} players"
            )
            shown.append(PowerCard(card, card.species.capitalize() if alone else group, words))
    return shown
