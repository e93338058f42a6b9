"""What the voice says of cards, where that differs from what is written."""

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.quiz import recognizable
from bugbattle.cards.wording import COLOR_NAMES, card_name, written
from bugbattle.client.cards.faces import Naming
from bugbattle.engine.messages import Text, in_turn


def card_label(card: Card, naming: Naming = "full") -> Text:
    """No more than its face shows: neither a sum's result, nor a name that is to be asked for."""
    name = card_name(card) if naming == "full" or not recognizable(card) else COLOR_NAMES[card.color]
    return in_turn(name, written(card) if card.number else "")
