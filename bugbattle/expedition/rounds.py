"""The matches that make up a stop, set up for one child."""

import datetime
from collections import Counter
from collections.abc import Callable, Set
from functools import partial
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.cards.deck import MAX_CARDS, every_card
from bugbattle.cards.game import CARDS
from bugbattle.cards.learning import memory
from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LADDER, Level
from bugbattle.cards.model import MAX_RESERVE, Setup, StartingDeal, View
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.game import AnyGame
from bugbattle.engine.matches.match import AnyMatch, Match
from bugbattle.engine.rng import Rng
from bugbattle.engine.teams import Teams
from bugbattle.expedition import puzzles, rivals, tables
from bugbattle.expedition.journey import Journey
from bugbattle.expedition.regions import Stop, Style, region_of
from bugbattle.swarm import model as swarm
from bugbattle.swarm.game import SWARM

CHILD = 0
SPRINT_BOT = "easy"
PUZZLES_A_STOP = 3
JARS = 4

_TURNS = range(9, 16)
_HAND_TIME = 700  # turns times the pace: a quick child gets more turns and cards, so a stop lasts as long
_QUICK = 55  # the pace below which there is one more puzzle or rescue
_RESCUES_A_STOP = 2
_RESCUE_HAND = 7
_KEEPER = Style(most=1)  # of the jars, who must not go out before the turns are used up
_RESCUE_TURNS = range(3, _RESCUE_HAND + 1)
_SPRINT_RESERVE = 8
_SPRINT_RIVALS_RESERVE = range(4, 100)
_HEARTS = range(4, 9)
_DEALS = 20  # that are tried in search of one that can be won
_YOUNG = LADDER[:3]
_DAILY_LENGTH = 6


class Round(NamedTuple):
    game: AnyGame
    setup: Setup | swarm.Setup
    seed: int = 0
    style: Style = Style()  # of the other seats, in a game of turns
    jars: tuple[str, ...] = ()  # the cards that free a bug
    turns: int = 10  # after which whoever has fewest cards wins; a slow hand could last an hour

    @property
    def careful(self) -> Style:
        """A good way to play the child's seat."""
        return Style(most=MAX_CARDS, likes=self.jars)

    def match(self) -> AnyMatch:
        return Match(self.game, self.setup, self.seed)

    def turns_left(self, view: View) -> int:
        """The child's, with the present one. A skip or a jump can make them fewer or more."""
        return max(0, self.turns - (view.table.turns - 1) // len(view.counts))

    def is_won(self, view: View, played: Set[str]) -> bool | None:
        """For a game of turns, in which the child has `played` these cards. None while it is open."""
        assert isinstance(self.setup, Setup)
        table, seats = view.table, range(self.setup.seats)
        is_over = table.hand_over or not self.turns_left(view)
        if self.jars:
            return True if played >= {*self.jars} else False if is_over else None
        places = 1 if table.finished is UNSET else len(seats) // 2  # that win
        out = table.finished or ()
        if not (is_over or CHILD in out or len(out) >= places):
            return None
        allies = Teams(len(seats), self.setup.teams or ()).of(CHILD)
        best = min(view.cards_left(seat) for seat in allies)
        return sum(view.cards_left(seat) < best for seat in seats) < places


class Plan(NamedTuple):
    rounds: list[Round]
    hearts: int = 0  # for puzzles: a dead end or a wrong try costs one


def plan_for(stop: Stop, learner: Learner, journey: Journey, today: datetime.date, rng: Rng) -> Plan:
    """Ten of the journey's ease are two cards in a hand, ten in a sprint, and two hearts."""
    level, ease, pace = tables.level_of(learner), journey.ease_at(stop), max(journey.pace.value, 1)
    if stop.kind == "sprint":
        return Plan([_sprint(stop, level, ease, pace, rng)])
    if stop.kind != "puzzles":
        ease += 3 + 9 * (level in _YOUNG)  # so that a new child begins with wins
        if stop.kind == "rescue":
            deal = partial(_rescue, stop, level, ease)
            return Plan([_winnable(deal, rng) for _ in range(_RESCUES_A_STOP + (pace < _QUICK))])
        turns = _within(_TURNS, _HAND_TIME // pace + (stop.kind == "rival"))
        return Plan([_winnable(partial(_race, stop, level, ease, turns), rng)])
    length = _within(puzzles.LENGTHS, 4 - (level in _YOUNG) - ease // 8)
    need = partial(memory.need, learner, today=today)
    made = puzzles.make_puzzles(level, length, PUZZLES_A_STOP + (pace < _QUICK), need, rng)
    return Plan([_puzzle_round(puzzle, level) for puzzle in made], _within(_HEARTS, _HEARTS[0] + ease // 5))


def puzzle_of_the_day(learner: Learner, day: datetime.date) -> Plan:
    """The same for everybody at one level."""
    level = tables.level_of(learner)
    length, rng = _DAILY_LENGTH - 2 * (level in _YOUNG), Rng.of("daily", day.isoformat())
    (puzzle,) = puzzles.make_puzzles(level, length, 1, lambda fact: 0, rng)
    return Plan([_puzzle_round(puzzle, level)], _HEARTS[0])


def _puzzle_round(puzzle: puzzles.Puzzle, level: Level) -> Round:
    """A match needs a second seat, which never gets a turn."""
    deck, house = tables.plain_deck(level), tables.house_rules(tables.matches_at(level), level)
    spare, *pile = (Counter(every_card(deck)) - Counter([puzzle.top, *puzzle.hand])).elements()
    start = StartingDeal((puzzle.hand, (spare,)), puzzle.top, tuple(pile))
    return Round(CARDS, Setup(2, deck, replace(house, no_limit=True), start=start))


def _within(allowed: range, wanted: int) -> int:
    return max(allowed[0], min(wanted, allowed[-1]))


def _reserves(own: int, lead: int) -> tuple[int, int]:
    """The child's and the others'."""
    others = min(max(own + lead, 1), MAX_RESERVE)
    return min(max(own, others - lead), MAX_RESERVE), others


def _sprint(stop: Stop, level: Level, ease: int, pace: int, rng: Rng) -> Round:
    """The bots keep their speed, so a child who has been slow at the card table gets a longer lead."""
    region, own = region_of(stop), _SPRINT_RESERVE
    others = _within(_SPRINT_RIVALS_RESERVE, pace * pace // 135 + ease + stop.twist.lead + 3)
    deck, house = tables.deck_at(region, level, stop.twist), tables.rules_at(region, level, stop.twist)
    return Round(
        SWARM, swarm.Setup(deck, house, (own, *[others] * (stop.twist.seats - 1)), 2), rng.next() >> 1
    )


def _winnable(deal: Callable[[int], Round], rng: Rng) -> Round:
    """A deal that careful play wins, so that no stop is lost by the luck of the cards alone."""
    rounds = (deal(rng.next() >> 1) for _ in range(_DEALS))
    return next(filter(careful_play_wins, rounds), None) or deal(rng.next() >> 1)


def _rescue(stop: Stop, level: Level, ease: int, seed: int) -> Round:
    region = region_of(stop)
    house = replace(tables.rules_at(region, level, stop.twist), hand_size=_RESCUE_HAND)
    round_ = Round(CARDS, Setup(2, tables.deck_at(region, level, stop.twist), house), seed, _KEEPER)
    jars = tuple(dict.fromkeys(round_.match().view(CHILD).hand))[:JARS]
    return round_._replace(jars=jars, turns=_within(_RESCUE_TURNS, 5 + ease // 12))


def _race(stop: Stop, level: Level, ease: int, turns: int, seed: int) -> Round:
    """A hand, a Party or a rival's match. The child's lead is in the reserves."""
    region, twist = region_of(stop), stop.twist
    own, others = _reserves(turns - _TURNS[0] + 3, round(ease / 5) + twist.lead)
    allies = (CHILD, 2) if twist.partner else (CHILD,)
    most = max(own, others)
    setup = Setup(
        twist.seats,
        tables.deck_at(region, level, twist),
        replace(tables.rules_at(region, level, twist), reserve=most, places=stop.kind == "party" or UNSET),
        teams=(1, 2, 1, 2) if twist.partner else UNSET,
        head_start=tuple(most - (own if seat in allies else others) for seat in range(twist.seats)),
    )
    return Round(CARDS, setup, seed, region.rival.style if stop.kind == "rival" else Style(), turns=turns)


def careful_play_wins(round_: Round) -> bool:
    """It sees every match in its own hand and no other card, and lays its longest chain."""
    match, played = round_.match(), set[str]()
    assert isinstance(match.rules, CardRules)
    while (won := round_.is_won(match.view(CHILD), played)) is None:
        (seat,) = match.waiting_for
        action = rivals.move(match.rules, match.view(seat), round_.careful if seat == CHILD else round_.style)
        match.play(seat, action)
        played |= {getattr(action, "card", "")} if seat == CHILD else set()
    return won
