"""The questions put to a player who is learning, before a card is played."""

import functools
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.wording import explain
from bugbattle.engine.files import asset

CHOICES = 4
SUM_REASONS = ("times-2", "times-4", "half", "quarter", "next-number", "previous-number")

_SUM = re.compile(r"(\d{1,3}) ([×÷+−]) (\d) = (\d{1,4})")
_LIKENESSES = {
    "color": "The color",
    "species": "The same bug",
    "first-letter": "The first letter",
    "last-letter": "The last letter",
}


class Question(NamedTuple):
    prompt: str
    choices: tuple[str, ...]
    answers: tuple[str, ...]  # the choices that are right
    lesson: str  # the right answer, spelled out
    fact: str | None = None  # what it counts toward in the profile
    cards: tuple[Card, ...] = ()  # to show: a card to name, or the top card and the one that follows it
    sum: str = ""  # to show, with its result left out
    review: bool = False


def recognizable(card: Card) -> bool:
    """Species with no picture all look alike, so their names are never hidden or asked for."""
    return card.species.lower().replace(" ", "-") in _pictured_species()


@functools.cache
def _pictured_species() -> set[str]:
    return {path.stem for path in asset("art", "species").glob("*.svg")} - {"generic"}


def has_reason_to_ask(reasons: Iterable[str]) -> bool:
    return any(reason in SUM_REASONS or reason in _LIKENESSES for reason in reasons)


def before_playing(
    card: Card,
    top: Card,
    reasons: Sequence[str],
    profile: Learner,
    deck: Mapping[str, Card],
    *,
    review: bool,
) -> list[Question]:
    """The card's own questions, and with `review` one on a fact that was missed a little while ago."""
    learning, rng = profile.learning, random.Random(f"{profile.answered} {card.name}")
    questions = [_name(card, deck, rng)] if learning.name_cards and recognizable(card) else []
    if learning.give_reasons and has_reason_to_ask(reasons):
        sums = [explain(reason, card, top) for reason in reasons if reason in SUM_REASONS]
        if sums:
            questions.append(_sum(min(sums, key=profile.streak), rng))
        else:
            questions.append(_likeness(card, top, reasons))
    species = {card.species: card for card in deck.values() if recognizable(card)}
    asked = [question.fact for question in questions]
    for fact in profile.due_facts() if review else ():
        if fact not in asked and learning.name_cards and fact in species:
            return [*questions, _name(species[fact], deck, rng)._replace(review=True)]
        if fact not in asked and learning.give_reasons and _SUM.fullmatch(fact):
            return [*questions, _sum(fact, rng)._replace(review=True)]
    return questions


def _name(card: Card, deck: Mapping[str, Card], rng: random.Random) -> Question:
    name = card.species
    others = sorted({other.species for other in deck.values()} - {name})
    rng.shuffle(others)
    # The hand shows a card's first and last letters, so names that share them are the real test.
    others.sort(key=lambda other: (other[0] != name[0]) + (other[-1] != name[-1]))
    choices = tuple(sorted(choice.capitalize() for choice in [name, *others[: CHOICES - 1]]))
    article = "an" if name[0] in "aeiou" else "a"
    return Question(
        "What is this bug called?", choices, (name.capitalize(),), f"It is {article} {name}.", name, (card,)
    )


def _sum(fact: str, rng: random.Random) -> Question:
    parts = _SUM.fullmatch(fact)
    assert parts
    left, right, result = int(parts[1]), int(parts[3]), int(parts[4])
    # Near misses, and what the wrong operation would give.
    slips = {
        result - 2,
        result - 1,
        result + 1,
        result + 2,
        result + 3,
        left + right,
        left - right,
        result * 2,
    }
    wrong = rng.sample(sorted(slip for slip in slips if slip > 0 and slip != result), CHOICES - 1)
    choices = tuple(map(str, sorted([result, *wrong])))
    return Question(
        "Finish the sum", choices, (str(result),), fact, fact, sum=f"{left} {parts[2]} {right} = ?"
    )


def _likeness(card: Card, top: Card, reasons: Sequence[str]) -> Question:
    """Whatever is true of the two cards is a right answer, even if the house rules do not count it."""
    true = {
        "color": "color" in reasons or card.color == top.color,
        "species": card.species == top.species,
        "first-letter": card.species[0] == top.species[0],
        "last-letter": card.species[-1] == top.species[-1],
    }
    answers = tuple(words for reason, words in _LIKENESSES.items() if true[reason])
    lesson = explain(next(reason for reason in reasons if reason in _LIKENESSES), card, top)
    return Question("What matches?", tuple(_LIKENESSES.values()), answers, f"{lesson}.", cards=(top, card))
