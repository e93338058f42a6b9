"""The questions that a learner is asked before playing a card."""

import functools
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.sums import SUM_REASONS, Sum
from bugbattle.cards.wording import equation, explain, species_label, takes_an
from bugbattle.engine.files import asset
from bugbattle.engine.messages import Text, msg

CHOICES = 4

ChoiceValue = str | int  # a species id, a match reason, or a sum's result

# The match reasons that can be seen on two cards without arithmetic.
_VISIBLE_REASONS: dict[ChoiceValue, Text] = {
    "color": msg("The color"),
    "species": msg("The same bug"),
    "first-letter": msg("The first letter"),
    "last-letter": msg("The last letter"),
}


class QuizQuestion(NamedTuple):
    prompt: Text
    choices: Mapping[ChoiceValue, Text]  # each value's label, in the order shown
    answers: tuple[ChoiceValue, ...]  # the right choices
    solution: Text  # shown once the player has answered
    fact: str | None = None  # the key under which the answer is recorded
    cards: tuple[Card, ...] = ()  # to show: a card to name, or the top card and the one that follows it
    sum: Text = ""  # to show, with its result left out
    review: bool = False


def recognizable(card: Card) -> bool:
    """Species with no picture all look alike, so their names are never hidden or asked for."""
    return bool(card.picture) or card.species_id.lower().replace(" ", "-") in _pictured_species()


@functools.cache
def _pictured_species() -> set[str]:
    return {path.stem for path in asset("art", "species").glob("*.svg")} - {"generic"}


def has_reason_to_ask(reasons: Iterable[str]) -> bool:
    return any(reason in SUM_REASONS or reason in _VISIBLE_REASONS for reason in reasons)


def before_playing(
    card: Card, top: Card, reasons: Sequence[str], learner: Learner, deck: Mapping[str, Card], *, review: bool
) -> list[QuizQuestion]:
    """The questions about this card. With `review`, also one about a missed fact that is due."""
    options, rng = learner.learning, random.Random(f"{learner.answered} {card.name}")
    questions = [_name_question(card, deck, rng)] if options.name_cards and recognizable(card) else []
    if options.give_reasons and has_reason_to_ask(reasons):
        if sums := [Sum.of_match(reason, card, top) for reason in reasons if reason in SUM_REASONS]:
            least_known = min(sums, key=lambda sum_: learner.streak(sum_.fact))
            questions.append(_sum_question(least_known, rng))
        else:
            questions.append(_match_question(card, top, reasons))
    species = {card.species_id: card for card in deck.values() if recognizable(card)}
    asked = [question.fact for question in questions]
    for fact in learner.due_facts() if review else ():
        if fact not in asked and options.name_cards and fact in species:
            return [*questions, _name_question(species[fact], deck, rng, review=True)]
        if fact not in asked and options.give_reasons and (due := Sum.of_fact(fact)):
            return [*questions, _sum_question(due, rng, review=True)]
    return questions


def _name_question(
    card: Card, deck: Mapping[str, Card], rng: random.Random, *, review: bool = False
) -> QuizQuestion:
    name = card.species
    by_id = {other.species_id: other for other in deck.values() if other.species_id != card.species_id}
    others = [by_id[species_id] for species_id in sorted(by_id)]
    rng.shuffle(others)
    # The hand shows a card's first and last letters, so the wrong choices should share them.
    others.sort(key=lambda other: (other.species[0] != name[0]) + (other.species[-1] != name[-1]))
    offered = sorted([card, *others[: CHOICES - 1]], key=species_label)
    return QuizQuestion(
        msg("Once more: what is this bug called?") if review else msg("What is this bug called?"),
        {choice.species_id: species_label(choice) for choice in offered},
        (card.species_id,),
        msg("It is an {species}.", species=name)
        if takes_an(name)
        else msg("It is a {species}.", species=name),
        card.species_id,
        cards=(card,),
        review=review,
    )


def _sum_question(sum_: Sum, rng: random.Random, *, review: bool = False) -> QuizQuestion:
    left, _, right, result = sum_
    near_misses = {result + error for error in (-2, -1, 1, 2, 3)}
    wrong_operations = {left + right, left - right, result * 2}
    plausible = sorted(number for number in near_misses | wrong_operations if number > 0 and number != result)
    return QuizQuestion(
        msg("Once more: finish the sum") if review else msg("Finish the sum"),
        {number: str(number) for number in sorted([result, *rng.sample(plausible, CHOICES - 1)])},
        (result,),
        equation(sum_),
        sum_.fact,
        sum=equation(sum_, hide_result=True),
        review=review,
    )


def _match_question(card: Card, top: Card, reasons: Sequence[str]) -> QuizQuestion:
    """Whatever is true of the two cards is a right answer, even if the house rules do not count it."""
    holds = {
        "color": "color" in reasons or card.color == top.color,
        "species": card.species_id == top.species_id,
        "first-letter": card.first_letter == top.first_letter,
        "last-letter": card.last_letter == top.last_letter,
    }
    answers = tuple(reason for reason, true in holds.items() if true)
    why = explain(next(reason for reason in reasons if reason in _VISIBLE_REASONS), card, top)
    solution = msg("{reason}.", reason=why)
    return QuizQuestion(msg("What matches?"), _VISIBLE_REASONS, answers, solution, cards=(top, card))
