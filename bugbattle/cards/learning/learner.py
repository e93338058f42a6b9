"""One player's learning options, their answers so far, and which facts are due for review."""

from typing import Annotated

from msgspec import Meta, Struct, field

MASTERED = 3  # right answers in a row
_REVIEW_GAPS = (2, 5, 12)  # by streak: the questions to answer before a missed fact is due again

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Learning(Struct):
    """The options that each player sets for themselves."""

    name_cards: bool = False
    give_reasons: bool = False
    highlights: bool = True


class FactHistory(Struct):
    """A learner's answers about one fact."""

    right: Count = 0
    wrong: Count = 0
    streak: Count = 0
    due: Count | None = None  # it is asked again when the learner's `answered` reaches this


class Learner(Struct):
    learning: Learning = field(default_factory=Learning)
    facts: dict[str, FactHistory] = {}  # by `Card.species_id` or `Sum.fact`: "bee", "12 ÷ 4 = 3"
    answered: Count = 0

    def streak(self, fact: str) -> int:
        return self.facts[fact].streak if fact in self.facts else 0

    def note_answer(self, fact: str, right: bool) -> None:
        """A missed fact comes back soon, and then at growing intervals until it is mastered."""
        history = self.facts.setdefault(fact, FactHistory())
        self.answered += 1
        history.right += right
        history.wrong += not right
        history.streak = history.streak + 1 if right else 0
        needs_review = history.wrong > 0 and history.streak < MASTERED
        history.due = self.answered + _REVIEW_GAPS[history.streak] if needs_review else None

    def due_facts(self) -> list[str]:
        """The facts that are due for review, most overdue first."""
        dues = sorted((history.due, fact) for fact, history in self.facts.items() if history.due is not None)
        return [fact for due, fact in dues if due <= self.answered]
