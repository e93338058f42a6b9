"""Plays the times presets with simulated children.

    python -m tools.children --hands 1000

No real child was measured. A simulated one plays any card that it has found, for as long as it finds one.
"""

import argparse
import datetime
import statistics
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bugbattle.cards.deck import Card
from bugbattle.cards.game import CARDS
from bugbattle.cards.learning.coach import Coach
from bugbattle.cards.learning.learner import Learner, tries
from bugbattle.cards.learning.levels import sums_of
from bugbattle.cards.learning.tutor import MISSES_BEFORE_HELP
from bugbattle.cards.model import Action, Draw, End, Miss, Play, TurnEnded, View
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.sums import FACTORS, TABLES, sum_on
from bugbattle.engine.matches.match import Match
from bugbattle.engine.rng import Rng
from tools.bots.arena import WinRate

TODAY = datetime.date(2027, 1, 4)


class Child:
    """Finds the colors, and the number matches of the cards whose sums it knows."""

    def __init__(
        self, known: Iterable[str] = (), *, plays_numbers: bool = True, guesses: bool = False
    ) -> None:
        self.learner, self.known = Learner(), set(known)
        self._plays_numbers, self._guesses = plays_numbers, guesses

    def sit(self, rules: CardRules) -> None:
        self._rules, self._coach = rules, Coach(self.learner, rules.cards.values(), rules.house, TODAY)
        self._misses: Counter[int] = Counter()  # by turn
        self._tried: set[tuple[int, str]] = set()  # by the number of discards
        self.dealt: list[str] = []  # the sums on its own cards, once for each card
        self.met: set[str] = set()  # the cards with sums that it held or had to follow
        self._seen: set[str] = set()

    def act(self, view: View, rng: Rng) -> Action:
        cards, table = self._rules.cards, view.table
        top, hand = cards[table.top], self._coach.faces([cards[name] for name in view.hand])
        self.dealt += [sum_.fact for card in hand if card.name not in self._seen and (sum_ := sum_on(card))]
        self._seen.update(view.hand)
        self.met.update(card.name for card in (top, *hand) if card.sum)
        if self._misses[table.turns] >= MISSES_BEFORE_HELP and view.playable:
            return Play(rng.choice(list(view.playable)))
        untried = [card for card in hand if (len(table.discards), card.name) not in self._tried]
        allowed = [card for card in untried if not self._rules.restriction(table, card)]
        if self._misses[table.turns] < MISSES_BEFORE_HELP and (card := self._pick(view, top, allowed, rng)):
            if card.name in view.playable:
                self._coach.found(card, top, view.playable[card.name], seconds=5)
                return Play(card.name)
            self._misses[table.turns] += 1
            self._tried.add((len(table.discards), card.name))
            self._coach.missed(card, top)
            return Miss()
        return End() if table.turn.played or table.turn.drew else Draw()

    def _pick(self, view: View, top: Card, hand: list[Card], rng: Rng) -> Card | None:
        def can_read(card: Card) -> bool:
            return (sum_ := sum_on(card)) is None or sum_.fact in self.known

        found = [
            card
            for card in hand
            if "color" in view.playable.get(card.name, ())
            or (self._plays_numbers and card.name in view.playable and can_read(card) and can_read(top))
        ]
        unknown = [card for card in hand if not (self._plays_numbers and can_read(card))]
        return rng.choice(found) if found else rng.choice(unknown) if unknown and self._guesses else None


class Hand(NamedTuple):
    winner: int | None
    turns: int
    turns_with_a_card: int


def play_hand(table: int, children: list[Child], seed: int, way: str = "classic") -> Hand:
    options = {**CARDS.preset(f"times-{table}").values, **CARDS.preset(way).values}
    match = Match(CARDS, CARDS.setup(len(children), seed, options), seed)
    assert isinstance(match.rules, CardRules)
    for child in children:
        child.sit(match.rules)
    rng, turns, with_a_card = Rng.of(seed, "children"), 1, set[int]()
    while not match.state.table.hand_over:
        (seat,) = match.waiting_for
        action = children[seat].act(match.view(seat), rng)
        with_a_card |= {turns} if isinstance(action, Play) else set()
        turns += any(isinstance(event, TurnEnded) for event in match.play(seat, action))
    return Hand(match.state.table.hand_winner, turns, len(with_a_card))


def knower(table: int) -> Child:
    return Child(sum_.fact for sum_ in sums_of(table))


def wins_against(table: int, hands: range, way: str = "classic", *, guesses: bool) -> WinRate:
    """Of one who knows the table. The seats change with each hand."""
    points = []
    for seed in hands:
        children = [knower(table), Child(plays_numbers=False, guesses=guesses)][:: 1 - 2 * (seed % 2)]
        points.append(float(play_hand(table, children, seed, way).winner == seed % 2))
    return WinRate.of(points)


def share_of_unknown_sums(table: int, seed: int, way: str = "classic") -> float:
    """On the cards of the fifth hand, for one who knows half of the products and guesses at the rest."""
    products = [sum_.fact for sum_ in sums_of(table)[: len(FACTORS)]]
    Rng.of(seed, "known").shuffle(products)
    child = Child(
        [*products[: len(products) // 2], *(s.fact for s in sums_of(table)[len(FACTORS) :])], guesses=True
    )
    for number in range(5):
        play_hand(table, [child, knower(table)], 5 * seed + number, way)
    return statistics.fmean(fact not in child.known for fact in child.dealt) if child.dealt else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tables", type=int, nargs="+", default=TABLES)
    parser.add_argument("--way", choices=("classic", "party"), default="party")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.hands)
    for table in args.tables:
        pairs = [[knower(table), knower(table)] for _ in seeds]
        hands = [play_hand(table, pair, seed, args.way) for pair, seed in zip(pairs, seeds, strict=True)]
        share = sum(hand.turns_with_a_card for hand in hands) / sum(hand.turns for hand in hands)
        facts = [len(pair[0].met) for pair in pairs]
        unknown = statistics.fmean(share_of_unknown_sums(table, seed, args.way) for seed in seeds[::5])
        print(
            f"times-{table}:",
            f"  turns that play a card {share:.0%}",
            f"  ties {sum(hand.winner is None for hand in hands) / len(hands):.1%}",
            f"  sums met in a hand: median {statistics.median(facts)}",
            f"  hands with ten or more {statistics.fmean(count >= 10 for count in facts):.0%}",
            f"  answers recorded in a hand: median {statistics.median(tries(p[0].learner) for p in pairs)}",
            f"  beats colors only {wins_against(table, seeds, args.way, guesses=False)}",
            f"  beats trying cards {wins_against(table, seeds, args.way, guesses=True)}",
            f"  unknown sums in the fifth hand {unknown:.0%}",
            sep="\n",
        )


if __name__ == "__main__":
    main()
