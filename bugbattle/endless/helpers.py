"""The helper bugs. `python -m tools.endless helpers` measures what each is worth."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bugbattle.cards.model import LETTER_REASONS
from bugbattle.endless.links import PAIR_TOTAL, Link, number_of
from bugbattle.engine.messages import Message, msg, plural

# What a helper's amount is: points, an addition to the multiplier, a factor of it, or room for more cards.
Effect = Literal["points", "plus", "times", "hand", "chain"]

_SMALL = 6
_LONG = 5


class Helper(NamedTuple):
    species: str  # its id, and the name of its picture
    color: str
    name: Message
    power: Callable[[int], Message]  # given its amount
    effect: Effect
    amounts: tuple[int, ...]  # by level
    opens: tuple[str, ...] = ()  # the match reasons that it brings in, and pays for
    for_link: Callable[[Link], bool] = lambda _: False  # whether it pays for one card
    for_chain: Callable[[Sequence[Link]], int] = lambda _: 0  # how many times it pays at the chain's end


class Member(NamedTuple):
    """A helper in a player's team."""

    species: str
    level: int = 1

    @property
    def helper(self) -> Helper:
        return HELPERS[self.species]

    @property
    def amount(self) -> int:
        return self.helper.amounts[self.level - 1]

    @property
    def power(self) -> Message:
        return self.helper.power(self.amount)


Team = tuple[Member, ...]

_NEW_MATCHES = (
    Helper(
        "cricket",
        "brown",
        msg("Cricket"),
        lambda n: msg("Times 3 and divided by 3 match too, for +{n} multiplier.", n=n),
        "plus",
        (4, 9, 15),
        opens=("times-3", "third"),
    ),
    Helper(
        "pill-bug",
        "black",
        msg("Pill bug"),
        lambda n: msg("One less matches too, for +{n} multiplier.", n=n),
        "plus",
        (6, 13, 22),
        opens=("previous-number",),
    ),
    Helper(
        "dung-beetle",
        "blue",
        msg("Dung beetle"),
        lambda n: msg(
            "Two cards that add up to {total} match too, for +{n} multiplier.", total=PAIR_TOTAL, n=n
        ),
        "plus",
        (5, 11, 18),
        opens=("pair",),
    ),
    Helper(
        "damselfly",
        "blue",
        msg("Damselfly"),
        lambda n: msg("Two more matches too, for +{n} multiplier.", n=n),
        "plus",
        (3, 7, 12),
        opens=("two-more",),
    ),
    Helper(
        "mosquito",
        "red",
        msg("Mosquito"),
        lambda n: msg("Ten more and ten less match too, for +{n} multiplier.", n=n),
        "plus",
        (3, 7, 12),
        opens=("ten-more", "ten-less"),
    ),
    Helper(
        "stick-insect",
        "green",
        msg("Stick insect"),
        lambda n: msg("Any two odd numbers match too, for +{n} multiplier.", n=n),
        "plus",
        (4, 9, 15),
        opens=("odd",),
    ),
    Helper(
        "katydid",
        "green",
        msg("Katydid"),
        lambda n: msg("The same first or last letter matches too, for +{n} points.", n=n),
        "points",
        (25, 55, 90),
        opens=LETTER_REASONS,
    ),
)

_FOR_CARDS = (
    Helper(
        "bumblebee",
        "yellow",
        msg("Bumblebee"),
        lambda n: msg("Each match that multiplies gives an extra +{n} multiplier.", n=n),
        "plus",
        (3, 7, 12),
        for_link=lambda link: link.operator == "×",
    ),
    Helper(
        "diving-beetle",
        "green",
        msg("Diving beetle"),
        lambda n: msg("Each match that divides gives +{n} points.", n=n),
        "points",
        (20, 45, 75),
        for_link=lambda link: link.operator == "÷",
    ),
    Helper(
        "cockroach",
        "brown",
        msg("Cockroach"),
        lambda n: msg("Each match that adds or takes away gives +{n} points.", n=n),
        "points",
        (30, 65, 110),
        for_link=lambda link: link.operator in ("+", "−"),
    ),
    Helper(
        "aphid",
        "green",
        msg("Aphid"),
        lambda n: msg("Each card of {most} or less gives +{n} points.", most=_SMALL, n=n),
        "points",
        (12, 28, 48),
        for_link=lambda link: number_of(link.card) <= _SMALL,
    ),
    Helper(
        "shield-bug",
        "orange",
        msg("Shield bug"),
        lambda n: msg("Each number match that keeps the color gives an extra +{n} multiplier.", n=n),
        "plus",
        (5, 11, 18),
        for_link=lambda link: link.by_number and link.card.color == link.on.color,
    ),
)

_FOR_CHAINS = (
    Helper(
        "antlion",
        "yellow",
        msg("Antlion"),
        lambda n: msg("Each different sign in the chain (+, −, × or ÷) gives +{n} multiplier.", n=n),
        "plus",
        (2, 5, 8),
        for_chain=lambda links: len({link.operator for link in links if link.sum}),
    ),
    Helper(
        "rhinoceros-beetle",
        "brown",
        msg("Rhinoceros beetle"),
        lambda n: msg("The last card’s number counts {n} more times as points.", n=n),
        "points",
        (2, 5, 8),
        for_chain=lambda links: number_of(links[-1].card),
    ),
    Helper(
        "lacewing",
        "green",
        msg("Lacewing"),
        lambda n: msg(
            "A chain of {count} or more cards, all matched by number, scores × {n}.", count=_LONG, n=n
        ),
        "times",
        (2, 3),
        for_chain=lambda links: len(links) >= _LONG and all(link.by_number for link in links),
    ),
    Helper(
        "scorpion",
        "red",
        msg("Scorpion"),
        lambda n: msg("A chain that ends on the lead card’s number scores × {n}.", n=n),
        "times",
        (3, 5),
        for_chain=lambda links: links[-1].card.number == links[0].on.number,
    ),
)

_MORE_ROOM = (
    Helper(
        "millipede",
        "orange",
        msg("Millipede"),
        lambda n: plural("A chain can be {n} card longer.", "A chain can be {n} cards longer.", n),
        "chain",
        (1, 2),
    ),
    Helper(
        "snail",
        "orange",
        msg("Snail"),
        lambda n: plural("You hold {n} more card.", "You hold {n} more cards.", n),
        "hand",
        (2,),
    ),
)

HELPERS = {helper.species: helper for helper in (*_NEW_MATCHES, *_FOR_CARDS, *_FOR_CHAINS, *_MORE_ROOM)}
