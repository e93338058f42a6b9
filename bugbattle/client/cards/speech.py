"""What the voice says of cards, where that differs from what is written."""

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.quiz import recognizable
from bugbattle.cards.wording import COLOR_NAMES, card_name, written
from bugbattle.client.cards.faces import Naming
from bugbattle.engine.messages import Text, joined, sentence


def card_label(card: Card, naming: Naming = "full") -> Text:
    """No more than its face shows: neither a sum's result, nor a name that is to be asked for."""
    name = card_name(card) if naming == "full" or not recognizable(card) else COLOR_NAMES[card.color]
    return in_turn(name, written(card) if card.number else "")


def in_turn(*parts: Text) -> Text:
    """Each part as a sentence of its own. Empty ones are left out."""
    said = [part if str(part).endswith((".", "!", "?")) else sentence(part) for part in parts if part]
    return joined(" ", said) if said else ""
