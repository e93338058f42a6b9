"""Finds a learner's level in a few riddles: which of four cards follows this one?

It halves the ladder each time. A level counts as known after two right answers in a row.
"""

import random
from typing import NamedTuple

from bugbattle.cards.deck import SIX_COLORS, Card, one_of_each_species
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.learning.levels import LADDER, LEVELS, Level
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.engine.messages import Text, msg

CHOICES = 4
_RIGHT_TO_PASS = 2
_FIRST = LADDER.index(LEVELS["counting"])  # a small child must not begin with a hard one
_HALVINGS = 5

# By level: the match that is asked for, and how.
_ASKED: dict[str, tuple[str, Text]] = {
    "colors": ("color", msg("Which card has the same color?")),
    "letters": ("first-letter", msg("Which bug starts with the same letter?")),
    "counting": ("next-number", msg("Which card is one more?")),
    "doubles": ("times-2", msg("Which card is double this one?")),
    "fours": ("times-4", msg("Which card is four times this one?")),
}


class Riddle(NamedTuple):
    prompt: Text
    top: Card
    choices: list[Card]
    answer: int
    dots: bool = False


class Placement:
    def __init__(self, rng: random.Random | None = None) -> None:
        self._rng = rng or random.Random()
        self._low, self._high = 0, len(LADDER) - 1  # the level is between these
        self._tested, self._right, self._steps = _FIRST, 0, 0
        self.riddle = riddle_for(LADDER[_FIRST], self._rng)

    @property
    def level(self) -> Level | None:
        """The first that the learner does not know, once it is found."""
        return LADDER[self._low] if self._low >= self._high else None

    @property
    def progress(self) -> float:
        return min(1, (self._steps + self._right / _RIGHT_TO_PASS) / _HALVINGS)

    def answer(self, choice: int) -> None:
        self._right += 1
        if choice != self.riddle.answer:
            self._narrow(self._low, self._tested)
        elif self._right == _RIGHT_TO_PASS:
            self._narrow(self._tested + 1, self._high)
        last = self.riddle.top
        while self.riddle.top.number == last.number:
            self.riddle = riddle_for(LADDER[self._tested], self._rng)

    def _narrow(self, low: int, high: int) -> None:
        self._low, self._high, self._tested = low, high, (low + high - 1) // 2
        self._right, self._steps = 0, self._steps + 1


def riddle_for(level: Level, rng: random.Random) -> Riddle:
    plain = [card for card in standard_deck() if card.number and not card.power]
    if level.table:
        factor, species = (
            rng.choice((6, 7, 8, 9)),
            rng.sample(one_of_each_species(plain), CHOICES + 1),
        )
        product, colors = factor * level.table, rng.sample(SIX_COLORS, CHOICES + 1)
        near = {product + step for step in (-level.table, level.table, -2, -1, 1, 2)}
        top = species[0].plain(colors[0], product, (factor, "×", level.table))
        right, *wrong = map(
            Card.plain, species[1:], colors[1:], [product, *rng.sample(sorted(near), CHOICES - 1)]
        )
        prompt: Text = msg("Which card is worth the same?")
    else:
        reason, prompt = _ASKED[level.id]
        cards = [card for card in standard_deck() if card.number]

        def why(card: Card, top: Card) -> tuple[str, ...]:
            return reasons(card, top, top.color, HouseRules())

        top, right = rng.choice(
            [(top, card) for top in cards for card in cards if why(card, top) == (reason,)]
        )
        misfits = (card for card in rng.sample(cards, len(cards)) if not why(card, top))
        wrong = rng.sample(one_of_each_species(misfits), CHOICES - 1)
    choices = rng.sample([right, *wrong], CHOICES)
    return Riddle(prompt, top, choices, choices.index(right), dots=level.id == "counting")
