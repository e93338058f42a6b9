"""The exercises of a child's worksheet: their weak facts first, and then those of their level."""

import datetime
import itertools
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import UNSET

from bugbattle.cards.deck import SIX_COLORS, Card, one_of_each_species
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.learning import memory
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LADDER, LEVELS, Level, match_fact
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import SUM_REASONS, Sum
from bugbattle.engine.content.validation import advice, fold
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import msg

T = TypeVar("T")

_SUMS = 18  # a third of them with a missing number
_MOST_IN_A_ROW = 12
_CHOICES = 3


class Gap(NamedTuple):
    """A sum with one of its numbers left out."""

    sum: Sum
    hidden: str  # the name of a field of the sum

    @property
    def answer(self) -> int:
        return int(getattr(self.sum, self.hidden))


class Follows(NamedTuple):
    """Which card follows? The wrong ones match by no rule of the game at all."""

    reason: str
    top: Card
    choices: tuple[Card, ...]
    answer: Card


class Worksheet(NamedTuple):
    level: Level
    follows: Sequence[Follows]
    results: Sequence[Gap] = ()
    gaps: Sequence[Gap] = ()
    arrays: Sequence[Sum] = ()  # products, to be shown as `left` rows of `right` bugs
    counts: Sequence[int] = ()  # of bugs
    names: Sequence[Card] = ()  # bugs whose first letter is left out


def children(players: Mapping[str, Learner], name: str) -> dict[str, Learner]:
    """The child with this name, or without a name every one who has a level."""
    if not name:
        everyone = ((known, players[known]) for known in sorted(players, key=fold))
        placed = {
            known: each for known, each in everyone if each.level in LEVELS and not each.awaits_placement
        }
        if not placed:
            raise UserError(
                msg("no child has a level yet; set one under Adults, or let a minute of play find it")
            )
        return placed
    known = name if name in players else next((each for each in players if fold(each) == fold(name)), None)
    if known is None and not players:
        raise UserError(msg("nobody has played on this computer yet"))
    if known is None:
        raise UserError(
            msg("there is no child called {name}; {name2}", name=repr(name), name2=advice(name, players))
        )
    if level_of(players[known]) is None:
        raise UserError(
            msg("{name} has no level yet; set one under Adults, or let a minute of play find it", name=known)
        )
    return {known: players[known]}


def level_of(learner: Learner) -> Level | None:
    """For a learner without one, the level that holds most of what they have worked at."""
    if learner.level in LEVELS:
        return LEVELS[learner.level]
    facts = set(memory.facts_of(learner))
    if not facts:
        return None
    best = max(LADDER, key=lambda level: len(facts.intersection(level.facts)))
    return best if facts.intersection(best.facts) else LEVELS["doubles" if _sums(facts) else "letters"]


def weak_facts(learner: Learner, today: datetime.date) -> list[str]:
    """Those that were missed, are due, or have gone wrong and are not yet learned. The weakest first."""
    ranks = {}
    for fact in memory.facts_of(learner):
        need, standing = memory.need(learner, fact, today), memory.standing(learner, fact)
        if need >= memory.DUE or (standing.wrong and not standing.learned):
            ranks[fact] = -need, standing.stars, -standing.wrong, -(standing.seconds or 0)
    return sorted(ranks, key=ranks.__getitem__)


def weak_sums(learner: Learner, today: datetime.date) -> list[Sum]:
    """Without those out of reach, such as a times table that a young child tried at a sibling's table."""
    if learner.level in ("colors", "letters"):
        return []
    sums = _sums(weak_facts(learner, today))
    return [
        each for each in sums if learner.level != "counting" or (each.operator in "+−" and each.right == 1)
    ]


def worksheet(learner: Learner, today: datetime.date, seed: str = "") -> Worksheet:
    """The same for the whole day, so that a lost page can be printed again."""
    level, rng = level_of(learner), random.Random(f"{today} {seed}")
    assert level, "`children` lets no learner without one through"
    weak = weak_facts(learner, today)
    if level.id == "colors":
        return Worksheet(level, [_by_sight(reason, rng) for reason in _in_turn(level.reasons, weak, 12)])
    if level.id == "letters":
        bugs = {card.species_id: card for card in _shuffled(standard_deck(), rng) if card.number}
        names = [bugs[fact] for fact in dict.fromkeys([*weak, *bugs]) if fact in bugs][:8]
        return Worksheet(
            level, [_by_sight(why, rng) for why in _in_turn(level.reasons, weak, 6)], names=names
        )

    own = sorted(_shuffled(level.facts, rng), key=lambda fact: -memory.need(learner, fact, today))
    sums = list(dict.fromkeys([*weak_sums(learner, today), *_sums(own)]))
    chosen = sums[:_SUMS]
    gaps = [Gap(sum_, "left") for sum_ in chosen[2::3]]
    results = [Gap(sum_, "result") for index, sum_ in enumerate(chosen) if index % 3 != 2]
    sheet = Worksheet(level, _by_numbers(level, sums, rng), _shuffled(results, rng), _shuffled(gaps, rng))
    if level.id == "counting":
        return sheet._replace(counts=rng.sample(range(3, 11), 4))
    return sheet._replace(arrays=_arrays(sums))


def _sums(facts: Iterable[str]) -> list[Sum]:
    """The facts that are sums. A false one, as a file edited by hand may hold, is left out."""
    return [sum_ for sum_ in map(Sum.of_fact, facts) if sum_ and _is_true(sum_)]


def _is_true(sum_: Sum) -> bool:
    left, operator, right, result = sum_
    if min(left, right, result) < 1:
        return False
    return {"×": left * right, "÷": left / right, "+": left + right, "−": left - right}[operator] == result


def _as_product(sum_: Sum) -> Sum:
    return Sum(sum_.result, "×", sum_.right, sum_.left) if sum_.operator == "÷" else sum_


def _arrays(sums: Sequence[Sum]) -> list[Sum]:
    products = dict.fromkeys(_as_product(sum_) for sum_ in sums if sum_.operator in "×÷")
    return [each for each in products if each.left > 1 and max(each.left, each.right) <= _MOST_IN_A_ROW][:3]


def _in_turn(among: Sequence[str], weak: Sequence[str], count: int) -> list[str]:
    """The reasons in turn. A weak one comes twice as often."""
    turns = [*among, *(reason for reason in among if match_fact(reason) in weak)]
    return list(itertools.islice(itertools.cycle(turns), count))


def _by_sight(reason: str, rng: random.Random) -> Follows:
    """With real cards, none of which has a power."""
    plain = [card for card in standard_deck() if not card.power]
    for top in _shuffled(plain, rng):
        why = {card: _why(card, top) for card in _shuffled(plain, rng)}
        right = [card for card in why if reason in why[card] and card != top]
        if right := [card for card in right if reason == "species" or why[card] == (reason,)]:
            wrong = one_of_each_species(card for card in why if not why[card])
            choices = _shuffled([right[0], *wrong[: _CHOICES - 1]], rng)
            return Follows(reason, top, tuple(choices), right[0])
    raise ValueError(f"no two cards match by {reason}")


def _by_numbers(level: Level, sums: Sequence[Sum], rng: random.Random) -> list[Follows]:
    """For each of the level's matches in turn, with the weakest sum that shows it."""
    among = [reason for reason in level.reasons if reason in SUM_REASONS] + ["same-number"] * bool(
        level.table
    )
    left, found = list(sums), []
    for reason in _in_turn(among, (), 4):
        sum_ = next(sum_ for sum_ in left if _step(reason, sum_))
        left.remove(sum_)
        found.append(_by_number(reason, sum_, level, rng))
    return found


def _step(reason: str, sum_: Sum) -> tuple[int, int] | None:
    """The numbers of a top card and of its follower, if this sum fits the reason and a card."""
    operator, right = SUM_REASONS.get(reason, ("", 0))
    if sum_.result > 900:
        return None
    if reason == "same-number":
        return (sum_.result, sum_.result) if sum_.operator in "×÷" else None
    if reason.startswith("table-"):
        is_product = (sum_.operator, sum_.right) == ("×", right) and sum_.left > 1
        return (sum_.result - right, sum_.result) if is_product else None
    return (sum_.left, sum_.result) if (sum_.operator, sum_.right) == (operator, right) else None


def _by_number(reason: str, sum_: Sum, level: Level, rng: random.Random) -> Follows:
    """The wrong numbers are near the right one. No card shares a color or a letter with the top."""
    step = _step(reason, sum_)
    assert step
    first, *others = _shuffled(one_of_each_species(card for card in standard_deck() if not card.power), rng)
    top_color, *colors = _shuffled(SIX_COLORS, rng)
    top = first.plain(top_color, step[0], sum_[:3] if reason == "same-number" else UNSET)
    species = [bug for bug in others if not _why(bug.plain(colors[0]), top)]
    near = sorted(
        _shuffled(range(max(1, step[1] - 12), step[1] + 13), rng), key=lambda n: abs(n - step[1]) // 4
    )
    wrong = [n for n in near if not _why(species[0].plain(colors[0], n), top, level.table)]
    cards = list(map(Card.plain, species, colors, [step[1], *wrong[: _CHOICES - 1]]))
    return Follows(reason, top, tuple(_shuffled(cards, rng)), cards[0])


def _why(card: Card, top: Card, table: int = 0) -> tuple[str, ...]:
    return reasons(card, top, top.color, HouseRules(neighbors=True, tables=(table,) if table else UNSET))


def _shuffled(items: Iterable[T], rng: random.Random) -> list[T]:
    listed = list(items)
    return rng.sample(listed, len(listed))
