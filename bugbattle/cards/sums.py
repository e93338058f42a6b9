"""The arithmetic behind a match by number, such as 12 ÷ 4 = 3."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bugbattle.cards.deck import Card

TABLES = range(2, 13)
FACTORS = range(1, 13)


def table_reason(table: int) -> str:
    """The match reason for the next number in a times table."""
    return f"table-{table}"


# By match reason: what is done to the top card's number.
SUM_REASONS = {
    "times-2": ("×", 2),
    "times-4": ("×", 4),
    "half": ("÷", 2),
    "quarter": ("÷", 4),
    "next-number": ("+", 1),
    "previous-number": ("−", 1),
    **{table_reason(table): ("+", table) for table in TABLES},
}

_FACT = re.compile(r"(0|[1-9][0-9]{0,2}) ([×÷+−]) ([0-9]{1,2}) = (0|[1-9][0-9]{0,3})")


def is_sum(reasons: Iterable[str]) -> bool:
    return any(reason in SUM_REASONS for reason in reasons)


class Sum(NamedTuple):
    left: int
    operator: str
    right: int
    result: int

    @property
    def fact(self) -> str:
        """Its key in a profile. What a player reads comes from `wording.equation`."""
        return f"{self.left} {self.operator} {self.right} = {self.result}"

    @classmethod
    def of_fact(cls, fact: str) -> "Sum | None":
        parts = _FACT.fullmatch(fact)
        return cls(int(parts[1]), parts[2], int(parts[3]), int(parts[4])) if parts else None

    @classmethod
    def of_match(cls, reason: str, card: Card, top: Card) -> "Sum":
        """The sum by which `card` follows `top`, for one of SUM_REASONS."""
        assert card.number is not None
        assert top.number is not None
        return cls(top.number, *SUM_REASONS[reason], card.number)

    @classmethod
    def following(cls, number: int | None, reason: str) -> "Sum | None":
        """The sum that leads on from a number for this reason, if it has a whole result."""
        if number is None or reason not in SUM_REASONS:
            return None
        operator, right = SUM_REASONS[reason]
        result = {"×": number * right, "÷": number / right, "+": number + right, "−": number - right}[
            operator
        ]
        return cls(number, operator, right, int(result)) if result >= 1 and result % 1 == 0 else None


def sum_on(card: Card) -> Sum | None:
    if not (card.sum and card.number):
        return None
    return Sum(*card.sum, card.number // card.sum[2] if card.has_gap else card.number)
