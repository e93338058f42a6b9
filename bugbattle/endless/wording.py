"""What players read about the endless chain's matches."""

import functools

from bugbattle.cards import wording
from bugbattle.cards.deck import Card
from bugbattle.cards.model import LETTER_REASONS
from bugbattle.endless.links import PAIR_TOTAL, Link, number_of
from bugbattle.endless.scoring import Gain, Paid, Scorer
from bugbattle.engine.messages import Text, msg, one_of, plural

# By the match reasons that it stands for: a line in the list of what matches.
_RULES = {
    ("color",): msg("Same color"),
    ("same-number",): msg("Same number"),
    ("next-number",): msg("One more"),
    ("times-2", "half"): msg("× 2 or ÷ 2"),
    ("times-4", "quarter"): msg("× 4 or ÷ 4"),
    ("times-3", "third"): msg("× 3 or ÷ 3"),
    ("previous-number",): msg("One less"),
    ("two-more",): msg("Two more"),
    ("ten-more", "ten-less"): msg("Ten more or less"),
    ("pair",): msg("Adds up to {total}", total=PAIR_TOTAL),
    ("odd",): msg("Both odd"),
    LETTER_REASONS: msg("First or last letter"),
}


def ways_to_match(scorer: Scorer) -> list[tuple[Text, Gain]]:
    """Each in a few words, with what it pays."""
    return [
        (words, scorer.reasons[reason]) for (reason, *_), words in _RULES.items() if reason in scorer.reasons
    ]


def explain(link: Link) -> Text:
    if link.sum:
        return wording.equation(link.sum)
    return msg("Both are odd") if link.reason == "odd" else wording.explain(link.reason, link.card, link.on)


def caption(link: Link) -> Text:
    """Short enough to stand under a card."""
    letters = {"first-letter": link.card.first_letter, "last-letter": link.card.last_letter}
    if link.reason in letters:
        return msg("Letter {letter}", letter=letters[link.reason].upper())
    return explain(link) if link.by_number else _RULES["color",]


def worth(paid: Paid) -> Text:
    points, multiplier = paid.added
    if multiplier:
        return plural(
            "+{n} point and +{plus} multiplier.",
            "+{n} points and +{plus} multiplier.",
            points,
            plus=multiplier,
        )
    return plural("+{n} point, and no multiplier.", "+{n} points, and no multiplier.", points)


@functools.lru_cache(maxsize=8)  # it tries the whole deck, and a screen asks for each card of a hand
def mismatch(top: Card, scorer: Scorer) -> Text:
    """Why a card does not follow `top`, with the numbers that would."""
    ways = (scorer.follow(top.name, name) for name in scorer.cards)
    numbers = sorted({number_of(way.link.card) for way in ways if way and way.link.by_number})
    color, listed = wording.COLOR_NAMES[top.color], one_of([str(number) for number in numbers])
    if set(LETTER_REASONS) <= set(scorer.reasons):
        return msg(
            "It is not {color}, no letter matches, and after {top} comes {numbers}.",
            color=color,
            top=number_of(top),
            numbers=listed,
        )
    return msg(
        "It is not {color}, and after {top} comes {numbers}.", color=color, top=number_of(top), numbers=listed
    )
