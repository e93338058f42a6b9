"""What is wrong with a language: its catalog, its deck and its lessons."""

from collections.abc import Iterator

from babel.messages import Catalog

from bugbattle.cards import lessons as card_lessons
from bugbattle.cards.deck import Deck, size_of
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.commands.translate import entry_faults
from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import ENGLISH, content, english, locale
from bugbattle.language import switch_language
from bugbattle.swarm import lessons as swarm_lessons
from tools.translation import lessons
from tools.translation.catalog import template

LEEWAY = 0.05  # between a deck's share of matching cards and the English deck's


def catalog_faults(catalog: Catalog) -> Iterator[str]:
    for wanted in template():
        if wanted.id:
            found = catalog.get(wanted.id, wanted.context)
            yield from (
                f"{wanted.id!r}: {fault}" for fault in entry_faults(wanted, found, catalog.num_plurals)
            )
    for entry in catalog:
        if entry.id and template().get(entry.id, entry.context) is None:
            yield f"{entry.id!r}: the game no longer has this message"


def matching_share(deck: Deck) -> float:
    """Of the other cards, those that follow a plain card by the published rules, on average."""
    tops = [card for card in deck if not card.power]
    following = sum(
        top.copies * (card.copies - (card is top))
        for top in tops
        for card in deck
        if reasons(card, top, top.color, HouseRules())
    )
    return following / size_of(tops) / (size_of(deck) - 1)


def game_faults(code: str) -> Iterator[str]:
    """Of its deck and its lessons."""
    before = locale()
    try:
        switch_language(code)
        yield from _deck_faults(standard_deck())
        every: list[lessons.Lesson] = [*card_lessons.lessons(), *swarm_lessons.lessons()]
        for lesson in every:
            own = card_lessons.with_own_bugs(lesson)
            yield from (f"the lesson {lesson.id}: {fault}" for fault in lessons.faults(lesson, own, code))
    except UserError as error:
        yield english(error.message)
    finally:
        languages.use(before)


def _deck_faults(deck: Deck) -> Iterator[str]:
    share, usual = matching_share(deck), matching_share(standard_deck(ENGLISH))
    if abs(share - usual) > LEEWAY:
        yield f"{share:.1%} of the deck follows a plain card, and {usual:.1%} in English; choose other names"
    for name, id_ in {card.species: card.species_id for card in deck}.items():
        if name != str(content(id_)):
            yield f"the deck calls the {id_} {name}, and the catalog calls it {content(id_)}"
