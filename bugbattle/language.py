"""A language is a catalog and a standard deck, which are switched together."""

from bugbattle.cards.decks.library import checked_deck
from bugbattle.engine import languages


def switch_language(code: str) -> None:
    """Raises FileError if its catalog or its deck cannot be read, and then changes nothing."""
    checked_deck(code)
    languages.use(code)
