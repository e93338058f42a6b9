"""Measures how much play each seat gets at a card table, between normal bots.

    python -m tools.card_tables party --seats 2 3 4 5 6 7 8 --matches 1000
    python -m tools.card_tables standard sums math --seats 2 --matches 300
    python -m tools.card_tables swarm --level easy

A name is a preset of the card game, or `swarm`.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Sequence

from bugbattle.cards.game import CARDS
from bugbattle.cards.model import HandEnded, Played, TurnEnded
from bugbattle.engine.matches.match import Match
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.swarm.game import SWARM
from tools.bots.arena import positive


class Tally:
    """Of whole matches at one size of table."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.turns_each: list[float] = []  # by hand
        self.hands_with_an_idle_seat = self.turns = self.turns_with_a_card = 0
        self.wins = Counter[int]()

    def play(self, preset: str, level: str, seed: int) -> None:
        match = Match(CARDS, CARDS.setup(self.seats, seed, CARDS.presets[preset].values), seed)
        rng, turns, played = Rng.of(seed, "bots"), Counter[int](), False
        while match.waiting_for:
            seat = match.waiting_for[0]
            for event in match.play(seat, CARDS.bots[level](match.rules, match.view(seat), rng)):
                played |= isinstance(event, Played)
                if isinstance(event, TurnEnded | HandEnded):
                    turns[seat] += 1
                    self.turns_with_a_card += played
                    played = False
                if isinstance(event, HandEnded):
                    self.turns += turns.total()
                    self.turns_each.append(turns.total() / self.seats)
                    self.hands_with_an_idle_seat += len(turns) < self.seats
                    turns.clear()
        self.wins.update(match.result.winners if match.result else ())

    def __str__(self) -> str:
        return (
            f"turns each {statistics.median(self.turns_each):4.1f}"
            f"  hands with somebody left out {self.hands_with_an_idle_seat / len(self.turns_each):6.2%}"
            f"  turns with a card {self.turns_with_a_card / self.turns:.0%}"
            f"  best seat's share of wins {max(self.wins.values()) / self.wins.total() * self.seats:.2f}"
        )


def swarm_rounds(seats: int, level: str, seeds: range) -> str:
    matches = (Match(SWARM, SWARM.setup(seats, seed, {}), seed) for seed in seeds)
    results = (play_out(match, [SWARM.bots[level]] * seats, Rng.of(match.seed, "bots")) for match in matches)
    seconds = sorted(result.seconds or 0 for result in results)
    return f"seconds: least {seconds[0]:.0f}, median {statistics.median(seconds):.0f}, most {seconds[-1]:.0f}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="+", choices=[*CARDS.presets, SWARM.name], metavar="NAME")
    parser.add_argument("--seats", nargs="+", type=int, choices=range(2, 9), default=[2, 4, 8])
    parser.add_argument("--matches", type=positive, default=100)
    parser.add_argument("--level", choices=CARDS.bots, default="normal")
    parser.add_argument("--seed", type=int, default=1_000_000, help="the first match's seed")
    options = parser.parse_args(arguments)
    seeds = range(options.seed, options.seed + options.matches)
    for name in options.names:
        for seats in options.seats:
            tally = Tally(seats)
            for seed in () if name == SWARM.name else seeds:
                tally.play(name, options.level, seed)
            report = swarm_rounds(seats, options.level, seeds) if name == SWARM.name else tally
            print(f"{name} at {seats} seats: {report}", flush=True)


if __name__ == "__main__":
    main()
