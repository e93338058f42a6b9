"""Sends simulated children along the whole Expedition.

    python -m tools.explorers --children 10

No real child was measured. A simulated one notices each match by chance, and learns nothing on the way.
"""

import argparse
import datetime
import statistics
from collections import defaultdict
from typing import NamedTuple

from bugbattle.cards.bots.choose_move import action_without_card, with_random_choice
from bugbattle.cards.learning.coach import Coach
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LEVELS
from bugbattle.cards.model import Action, Miss, Play, View
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.matches.selfplay import play_out
from bugbattle.engine.rng import Rng
from bugbattle.expedition import puzzles, rivals
from bugbattle.expedition.attempt import Attempt
from bugbattle.expedition.journey import STARS, WON, Journey
from bugbattle.expedition.regions import Stop
from bugbattle.expedition.rounds import CHILD, SPRINT_BOT, plan_for
from bugbattle.swarm import bots

TODAY = datetime.date(2027, 1, 4)
_SEES_A_GLOW = 97
_BOT_SECONDS = 1.0  # for which a bot's move is shown


class Ability(NamedTuple):
    """Chances in 100."""

    sees: int  # a match that does not glow
    slips: int  # it tries a card that does not match
    plans: int  # in a puzzle, it keeps clear of a dead end
    seconds: float  # for a decision


ABILITIES = {
    "slow": Ability(55, 12, 25, 9),
    "middling": Ability(75, 6, 50, 6.5),
    "quick": Ability(93, 2, 75, 4.5),
}


class Try(NamedTuple):
    stop: Stop
    is_first: bool
    stars: set[int]
    seconds: float


class Explorer:
    def __init__(self, level: str, ability: Ability, seed: int, *, adapts: bool = True) -> None:
        self.learner, self.journey = Learner(level=level), Journey()
        self._ability, self._rng, self._adapts = ability, Rng.of(seed, level, "explorer"), adapts
        self._seconds = 0.0

    def travel(self) -> list[Try]:
        """A lesson cannot be lost, so it is passed and left out."""
        tries: list[Try] = []
        while stop := self.journey.next_stop:
            if stop.kind == "lessons":
                self.journey.record(stop, set(STARS))
            else:
                attempt = self.attempt(stop)
                tries.append(Try(stop, stop.id not in self.journey.losses, attempt.stars, self._seconds))
                self.journey.record(stop, attempt.stars, attempt.seconds_a_decision)
        return tries

    def attempt(self, stop: Stop) -> Attempt:
        journey, self._seconds = self.journey if self._adapts else Journey(), 0
        attempt = Attempt(stop, plan_for(stop, self.learner, journey, TODAY, self._rng))
        while True:
            (self._sprint if stop.kind == "sprint" else self._take_turns)(attempt)
            if attempt.won is not None:
                return attempt
            attempt.go_on()

    def _sprint(self, attempt: Attempt) -> None:
        match, ability = attempt.round.match(), self._ability
        own = bots.Searcher(search=ability.seconds * 100 / ability.sees, reach=1.2, sum_check=2, sum_liking=0)
        others = [bots.LEVELS[SPRINT_BOT]] * (match.rules.seats - 1)
        self._seconds = play_out(match, [own, *others], self._rng).seconds or 0
        attempt.judge(match.view(CHILD))

    def _take_turns(self, attempt: Attempt) -> None:
        match = attempt.round.match()
        rules = match.rules
        assert isinstance(rules, CardRules)
        coach = Coach(self.learner, rules.cards.values(), rules.house, TODAY)
        coach.lights_harder_matches = True
        while attempt.judge(match.view(CHILD)) is None:
            (seat,) = match.waiting_for
            view = match.view(seat)
            self._seconds += self._ability.seconds if seat == CHILD else _BOT_SECONDS
            if seat != CHILD:
                match.play(seat, rivals.move(rules, view, attempt.round.style))
            elif action := self._decide(attempt, rules, view, coach):
                attempt.chose(action, view, rules, self._ability.seconds)
                if not (attempt.plan.hearts and isinstance(action, Miss)):
                    attempt.saw(match.play(seat, action))

    def _decide(self, attempt: Attempt, rules: CardRules, view: View, coach: Coach) -> Action | None:
        """None if it has to look again."""
        ability, top = self._ability, rules.cards[view.table.top]
        allowed = [name for name in view.hand if not rules.restriction(view.table, rules.cards[name])]
        if len(set(allowed)) > len(view.playable) and self._chance(ability.slips):
            return Miss()
        seen = [
            name
            for name, why in view.playable.items()
            if self._chance(_SEES_A_GLOW if coach.glows(rules.cards[name], top, why) else ability.sees)
        ]
        if not attempt.plan.hearts:
            seen = [name for name in seen if name in attempt.round.jars] or seen
            if not seen:
                return action_without_card(view)
            return with_random_choice(rules, view, self._rng.choice(seen), self._rng)
        if (
            seen
            and self._chance(ability.plans)
            and (way := puzzles.solution(rules.matcher, top.name, view.hand))
        ):
            return Play(way[0])
        return Play(self._rng.choice(seen)) if seen else None

    def _chance(self, in_100: int) -> bool:
        return self._rng.below(100) < in_100


def first_tries_won(tries: list[Try]) -> float:
    return statistics.fmean(WON in each.stars for each in tries if each.is_first)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--children", type=int, default=5, help="for each level and ability")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--levels", nargs="+", default=list(LEVELS), choices=LEVELS)
    parser.add_argument("--fixed", action="store_true", help="keep the path from adapting")
    args = parser.parse_args()
    by_kind = defaultdict[str, dict[str, list[Try]]](lambda: {name: [] for name in ABILITIES})
    print("first tries won:", *ABILITIES, sep="\t")
    for level in args.levels:
        shares = []
        for name, ability in ABILITIES.items():
            seeds = range(args.seed, args.seed + args.children)
            children = (Explorer(level, ability, seed, adapts=not args.fixed) for seed in seeds)
            tries = [each for child in children for each in child.travel()]
            shares.append(f"{first_tries_won(tries):.0%}")
            for each in tries:
                by_kind[each.stop.kind][name].append(each)
                by_kind["all"][name].append(each)
        print(f"{level:16}", *shares, sep="\t")
    print("first tries won, and median minutes:")
    for kind, by_ability in by_kind.items():
        cells = (
            f"{first_tries_won(tries):.0%} {statistics.median(each.seconds for each in tries) / 60:.1f}"
            for tries in by_ability.values()
        )
        print(f"{kind:16}", *cells, sep="\t")


if __name__ == "__main__":
    main()
