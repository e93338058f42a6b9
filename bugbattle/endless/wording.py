"""What players read about the endless chain's matches."""

from bugbattle.cards import wording
from bugbattle.cards.deck import Card
from bugbattle.cards.model import LETTER_REASONS
from bugbattle.endless.links import EXTRA_SUMS, PAIR_TOTAL, Link, cards, number_of
from bugbattle.endless.scoring import Paid, Scorer
from bugbattle.engine.messages import Text, msg, one_of, plural

_RULES = {
    "color": msg("Color"),
    "same-number": msg("Same number"),
    "pair": msg("Make {total}", total=PAIR_TOTAL),
    "odd": msg("Both odd"),
    "first-letter": msg("First letter"),
    "last-letter": msg("Last letter"),
}


def figure(number: int) -> str:
    return f"{number:,}"


def short_rule(reason: str) -> Text:
    """A way to match in as few signs as can be, such as "× 3"."""
    if reason in EXTRA_SUMS:
        operator, number = EXTRA_SUMS[reason]
        return msg("{sign} {number}", sign=operator, number=number)
    return _RULES.get(reason) or wording.short_rule(reason)


def explain(link: Link) -> Text:
    if link.sum:
        return wording.equation(link.sum)
    return _RULES["odd"] if link.reason == "odd" else wording.explain(link.reason, link.card, link.on)


def worth(paid: Paid) -> Text:
    points, multiplier = paid.added
    if multiplier:
        return plural("+{n} point and +{plus} multiplier.", "+{n} points and +{plus} multiplier.", points, plus=multiplier)
    return plural("+{n} point, and no multiplier.", "+{n} points, and no multiplier.", points)


def mismatch(top: Card, scorer: Scorer) -> Text:
    """Why a card does not follow `top`, with the numbers that would."""
    ways = (scorer.follow(top.name, name) for name in cards())
    numbers = sorted({number_of(way.link.card) for way in ways if way and way.link.by_number})
    color, listed = wording.COLOR_NAMES[top.color], one_of([str(number) for number in numbers])
    if set(LETTER_REASONS) <= set(scorer.reasons):
        return msg(
            "It is not {color}, no letter matches, and after {top} comes {numbers}.",
            color=color,
            top=number_of(top),
            numbers=listed,
        )
    return msg("It is not {color}, and after {top} comes {numbers}.", color=color, top=number_of(top), numbers=listed)
