"""One player's learning options, their answers so far, and which facts are due for review."""

from typing import Annotated

from msgspec import Meta, Struct, field

MASTERED = 3  # right answers in a row
_REVIEW_GAPS = (2, 5, 12)  # other questions before a missed fact returns, by right answers since

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Learning(Struct):
    name_cards: bool = False
    give_reasons: bool = False
    highlights: bool = True


class FactHistory(Struct):
    """How one fact has gone."""

    right: Count = 0
    wrong: Count = 0
    streak: Count = 0
    due: Count | None = None  # the number of questions answered at which it is to be asked again


class Learner(Struct):
    learning: Learning = field(default_factory=Learning)
    facts: dict[str, FactHistory] = {}  # by species, such as "bee", or by sum, such as "12 ÷ 4 = 3"
    answered: Count = 0

    def streak(self, fact: str) -> int:
        return self.facts[fact].streak if fact in self.facts else 0

    def note_answer(self, fact: str, right: bool) -> None:
        """A missed fact comes back soon, and then at growing intervals until it is mastered."""
        record = self.facts.setdefault(fact, FactHistory())
        self.answered += 1
        record.right += right
        record.wrong += not right
        record.streak = record.streak + 1 if right else 0
        shaky = record.wrong > 0 and record.streak < MASTERED
        record.due = self.answered + _REVIEW_GAPS[record.streak] if shaky else None

    def due_facts(self) -> list[str]:
        """The facts that are due for review, most overdue first."""
        dues = sorted((record.due, fact) for fact, record in self.facts.items() if record.due is not None)
        return [fact for due, fact in dues if due <= self.answered]
