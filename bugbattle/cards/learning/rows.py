"""A sum as rows of bugs to count."""

from bugbattle.cards.sums import Sum
from bugbattle.engine.messages import Text, msg, plural

_MOST_BUGS = 12 * 14
_IN_A_LINE = 10  # for adding and taking away


def rows_for(sum_: Sum) -> list[int]:
    """How many bugs are in each row. Empty if they would be too many to count."""
    left, operator, right, result = sum_
    total = max(left, result)
    width = right if operator in "×÷" or right > 1 else _IN_A_LINE
    if operator == "×" and right == 2:  # a double is two equal rows
        width = left
    if operator == "÷" and right == 2:
        width = result
    return [min(width, total - first) for first in range(0, total, width)] if total <= _MOST_BUGS else []


def caption(sum_: Sum) -> Text:
    rows = rows_for(sum_)
    if sum_.operator in "×÷" and rows:
        return plural(
            "{n} row of {each} makes {total}.",
            "{n} rows of {each} make {total}.",
            len(rows),
            each=rows[0],
            total=sum(rows),
        )
    if sum_.operator == "+":
        return msg(
            "{more} more than {number} is {result}.", more=sum_.right, number=sum_.left, result=sum_.result
        )
    if sum_.operator == "−":
        return msg(
            "{fewer} less than {number} is {result}.", fewer=sum_.right, number=sum_.left, result=sum_.result
        )
    return ""


def staying(sum_: Sum) -> int:
    """The bugs that are neither added nor taken away."""
    return min(sum_.left, sum_.result) if sum_.operator in "+−" else sum(rows_for(sum_))
