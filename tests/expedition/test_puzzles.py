import datetime
import itertools

import pytest

from bugbattle.cards.learning.learner import Learner
from bugbattle.cards.learning.levels import LADDER, LEVELS
from bugbattle.cards.model import Play
from bugbattle.engine.rng import Rng
from bugbattle.expedition import puzzles
from bugbattle.expedition.journey import Journey
from bugbattle.expedition.puzzles import Puzzle, is_sound, make_puzzles
from bugbattle.expedition.regions import stops
from bugbattle.expedition.rounds import CHILD, plan_for, puzzle_of_the_day

DAY = datetime.date(2027, 1, 4)


def chains(matcher, top, hand):
    """Every solution, found without the solver."""
    orders = ((top, *order) for order in itertools.permutations(hand))
    return [order[1:] for order in orders if all(b in matcher.after(a) for a, b in itertools.pairwise(order))]


@pytest.mark.parametrize("level", LADDER, ids=lambda level: level.id)
def test_a_puzzle_has_a_solution_that_needs_its_match_and_is_not_the_first_fit(level):
    whole, without = puzzles.matchers(level)
    for length in puzzles.LENGTHS:
        for top, hand in make_puzzles(level, length, 2, lambda fact: 0, Rng.of(level.id, length)):
            assert len({top, *hand}) == length + 1
            assert chains(whole, top, hand)
            assert not chains(without, top, hand)
            assert not puzzles.yields_to_first_fit(whole, top, hand)


@pytest.mark.parametrize(
    ("hand", "sound"),
    [
        (("red fly", "blue ant", "blue bee"), False),  # it has no solution
        (("red fly", "red bee", "blue bee"), False),  # the first fit solves it
        (("red bee", "red fly", "red moth"), False),  # colors are enough
        (("red bee", "red fly", "blue bee"), True),
    ],
)
def test_the_solver_refuses_what_is_no_puzzle(hand, sound):
    matcher = puzzles.matchers(LEVELS["colors"])[0]
    assert is_sound(Puzzle("red ant", hand), matcher, [("red bee", "blue bee")]) == sound


@pytest.mark.parametrize(
    ("level", "fact", "numbers"), [("table-7", "8 × 7 = 56", (49, 56)), ("doubles", "18 ÷ 2 = 9", (18, 9))]
)
def test_the_first_puzzle_is_about_the_fact_that_was_missed(level, fact, numbers):
    learner, stop = Learner(level=level), next(stop for stop in stops() if stop.kind == "puzzles")
    learner.note(fact, DAY, right=False)
    for seed in range(8):
        match = plan_for(stop, learner, Journey(), DAY, Rng.of(seed)).rounds[0].match()
        view = match.view(CHILD)
        for order in chains(match.rules.matcher, view.table.top, view.hand):
            laid = [match.rules.cards[name].number for name in (view.table.top, *order)]
            assert numbers in itertools.pairwise(laid)


def test_the_puzzle_of_the_day_depends_on_the_date_and_the_level_alone_and_is_laid_in_one_turn():
    practiced = Learner(level="fours")
    practiced.note("3 × 4 = 12", DAY, right=False)
    plan = puzzle_of_the_day(Learner(level="fours"), DAY)
    assert plan == puzzle_of_the_day(practiced, DAY) != puzzle_of_the_day(practiced, DAY.replace(day=5))
    match = plan.rounds[0].match()
    for name in puzzles.solution(match.rules.matcher, match.view(CHILD).table.top, match.view(CHILD).hand):
        match.play(CHILD, Play(name))
    assert (len(match.log), match.result.winners) == (6, (CHILD,))
