"""The questions that a learner is asked before playing a card."""

import functools
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning import memory
from bugbattle.cards.learning.coach import Coach
from bugbattle.cards.learning.levels import LADDER
from bugbattle.cards.sums import SUM_REASONS, Sum, is_sum
from bugbattle.cards.wording import equation, explain, species_label, species_name, takes_an
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.system.files import asset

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
    choices: Mapping[ChoiceValue, Text]  # each value's label, in the order shown; none if it is typed
    answers: tuple[ChoiceValue, ...]  # the right choices
    solution: Text  # shown once the player has answered
    fact: str | None = None  # the key under which the answer is recorded
    cards: tuple[Card, ...] = ()  # to show: a card to name, or the top card and the one that follows it
    sum: Sum | None = None  # to show, with its result left out


def recognizable(card: Card) -> bool:
    """Species with no picture all look alike, so their names are never hidden or asked for."""
    return bool(card.picture) or card.species_id.lower().replace(" ", "-") in _pictured_species()


@functools.cache
def _pictured_species() -> set[str]:
    return {path.stem for path in asset("art", "species").glob("*.svg")} - {"generic"}


def has_reason_to_ask(reasons: Iterable[str]) -> bool:
    return any(reason in SUM_REASONS or reason in _VISIBLE_REASONS for reason in reasons)


def before_playing(
    card: Card, top: Card, reasons: Sequence[str], coach: Coach, deck: Mapping[str, Card], *, review: bool
) -> list[QuizQuestion]:
    """The questions about this card. With `review`, also one about a name that is due."""
    learner = coach.learner
    options, rng = learner.learning, random.Random(f"{learner.answered} {card.name}")
    questions = [_name_question(card, deck, rng)] if options.name_cards and recognizable(card) else []
    if options.give_reasons and has_reason_to_ask(reasons):
        if is_sum(reasons):
            questions.append(_sum_question(_sum_to_ask(card, top, reasons, coach, rng)))
        else:
            questions.append(_match_question(card, top, reasons))
    species = {
        each.species_id: each
        for each in deck.values()
        if recognizable(each) and each.species_id != card.species_id
    }
    needs = {
        name: memory.need(learner, name, coach.today) for name in species if review and options.name_cards
    }
    if max(needs.values(), default=0) >= memory.DUE:
        questions.append(_name_question(species[max(needs, key=needs.__getitem__)], deck, rng, review=True))
    return questions


def _sum_to_ask(card: Card, top: Card, reasons: Sequence[str], coach: Coach, rng: random.Random) -> Sum:
    """The one of the learner's level, or else the match's, that needs work most. No card shows its result."""
    of_match = next(level for level in LADDER if set(level.reasons) & set(reasons) & set(SUM_REASONS))
    level = coach.level if coach.level and any(map(Sum.of_fact, coach.level.facts)) else of_match
    missed = (
        fact
        for fact in memory.facts_of(coach.learner)
        if memory.need(coach.learner, fact, coach.today) == memory.MISSED
    )
    sums = filter(None, map(Sum.of_fact, [*level.facts, *missed]))
    fair = [each for each in sums if each.result not in (card.number, top.number, each.left, each.right)]
    return max(fair, key=lambda each: (memory.need(coach.learner, each.fact, coach.today), rng.random()))


def _name_question(
    card: Card, deck: Mapping[str, Card], rng: random.Random, *, review: bool = False
) -> QuizQuestion:
    by_id = {other.species_id: other for other in deck.values() if other.species_id != card.species_id}
    others = [by_id[species_id] for species_id in sorted(by_id)]
    rng.shuffle(others)
    # The hand shows a card's first and last letters, so the wrong choices should share them.
    others.sort(
        key=lambda other: (other.first_letter != card.first_letter) + (other.last_letter != card.last_letter)
    )
    offered = sorted([card, *others[: CHOICES - 1]], key=species_label)
    return QuizQuestion(
        msg("Once more: what is this bug called?") if review else msg("What is this bug called?"),
        {choice.species_id: species_label(choice) for choice in offered},
        (card.species_id,),
        name_solution(card),
        card.species_id,
        cards=(card,),
    )


def name_solution(card: Card) -> Text:
    species = species_name(card)
    if takes_an(card.species):
        return msg("It is an {species}.", species=species)
    return msg("It is a {species}.", species=species)


def _sum_question(sum_: Sum) -> QuizQuestion:
    return QuizQuestion(msg("Finish the sum"), {}, (sum_.result,), equation(sum_), sum_.fact, sum=sum_)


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
