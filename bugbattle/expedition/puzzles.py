"""Chain puzzles, in which a whole hand must be laid in one turn: how they are made, and their solver."""

import functools
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.levels import Level, match_fact
from bugbattle.cards.matching import Matcher, matcher_for
from bugbattle.cards.sums import SUM_REASONS, Sum
from bugbattle.engine.messages import locale
from bugbattle.engine.rng import Rng
from bugbattle.expedition.tables import house_rules, matches_at, plain_deck

LENGTHS = range(3, 8)
_TRIES_FOR_A_FACT = 80

Link = tuple[str, str]  # a card, and one that follows it
Need = Callable[[str], int]  # how much a fact needs work


class Puzzle(NamedTuple):
    top: str
    hand: tuple[str, ...]  # in the order in which it is shown


def solution(
    matcher: Matcher, top: str, hand: Sequence[str], without: Collection[Link] = ()
) -> list[str] | None:
    """An order in which all the cards can be laid, if there is one. It tries every order."""
    if not hand:
        return []
    for name in hand:
        if name in matcher.after(top) and (top, name) not in without:
            rest = solution(matcher, name, [other for other in hand if other != name], without)
            if rest is not None:
                return [name, *rest]
    return None


def yields_to_first_fit(matcher: Matcher, top: str, hand: Sequence[str]) -> bool:
    """Whether always taking the first card that fits lays them all."""
    left = list(hand)
    while fit := next((name for name in left if name in matcher.after(top)), None):
        left.remove(top := fit)
    return not left


def matchers(level: Level) -> tuple[Matcher, Matcher]:
    """For a level's puzzles: with all their matches, and without those that are practiced."""
    deck, matches = plain_deck(level), matches_at(level)
    practiced = {*level.reasons} - {"color"}  # some match must be left, or there would be nothing to plan
    return (
        matcher_for(deck, house_rules(matches, level)),
        matcher_for(deck, house_rules(matches - practiced, level)),
    )


def is_sound(puzzle: Puzzle, matcher: Matcher, practiced: Collection[Link]) -> bool:
    """It can be solved, but not without one of the practiced links, and not by taking the first that fits."""
    top, hand = puzzle
    return (
        not yields_to_first_fit(matcher, top, hand)
        and solution(matcher, top, hand) is not None
        and solution(matcher, top, hand, without=practiced) is None
    )


def make_puzzles(level: Level, length: int, count: int, need: Need, rng: Rng) -> list[Puzzle]:
    """Each is built around another fact, and those that need work most come first."""
    links = _links_by_fact(level, locale())
    facts = list(links)
    rng.shuffle(facts)
    facts.sort(key=need, reverse=True)
    matcher, puzzles = matchers(level)[0], list[Puzzle]()
    while True:
        for fact in facts:
            tries = (_around(rng.choice(links[fact]), length, matcher, rng) for _ in range(_TRIES_FOR_A_FACT))
            if found := next((each for each in tries if each and is_sound(each, matcher, links[fact])), None):
                puzzles.append(found)
            if len(puzzles) == count:
                return puzzles


@functools.cache
def _links_by_fact(level: Level, language: str) -> dict[str, list[Link]]:
    """The pairs of cards that match only by what is practiced. They depend on the language's deck."""
    whole, without = matchers(level)
    links: dict[str, list[Link]] = {}
    for top in whole.cards.values():
        for name, reasons in whole.followers(top.name, top.color).items():
            if name != top.name and name not in without.after(top.name):
                links.setdefault(_fact(level, reasons[0], whole.cards[name], top), []).append(
                    (top.name, name)
                )
    return links


def _fact(level: Level, reason: str, card: Card, top: Card) -> str:
    if level.table and card.number:
        return Sum(card.number // level.table, "×", level.table, card.number).fact
    return Sum.of_match(reason, card, top).fact if reason in SUM_REASONS else match_fact(reason)


def _around(link: Link, length: int, matcher: Matcher, rng: Rng) -> Puzzle | None:
    """A random chain with this link in it, shuffled. The link may begin with the top card."""
    chain, before = list(link), rng.below(length)
    for step in range(length - 1):
        at_front = step < before
        fits = [
            name
            for name in matcher.cards
            if name not in chain
            and (chain[0] in matcher.after(name) if at_front else name in matcher.after(chain[-1]))
        ]
        if not fits:
            return None
        chain.insert(0 if at_front else len(chain), rng.choice(fits))
    top, *hand = chain
    rng.shuffle(hand)
    return Puzzle(top, tuple(hand))
