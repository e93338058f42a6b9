"""Stars, reviews, levels and what a coach shows."""

import datetime
import itertools
import random

import pytest

from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.decks.times import times_deck
from bugbattle.cards.game import CARDS as CARD_GAME
from bugbattle.cards.learning import levels, memory
from bugbattle.cards.learning.coach import Coach, spreads_numbers
from bugbattle.cards.learning.learner import FactHistory, Learner
from bugbattle.cards.learning.levels import LADDER, LEVELS
from bugbattle.cards.learning.placement import Placement, riddle_for
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.sums import sum_on
from bugbattle.cards.wording import mismatch, written

FACT = "6 × 7 = 42"
CARDS = {card.name: card for card in standard_deck()}


def day(number):
    return datetime.date(2026, 9, 1) + datetime.timedelta(number)


def test_a_fact_is_learned_on_three_days_and_not_by_repeating_it_on_one():
    learner = Learner()
    for _ in range(9):
        learner.note(FACT, day(0), right=True, seconds=6)
    assert memory.standing(learner, FACT)[:4] == (1, 9, 0, 6)
    for number in (3, 9):
        learner.note(FACT, day(number), right=True, seconds=2)
    assert memory.standing(learner, FACT).learned
    assert memory.standing(learner, FACT, until=day(5)).stars == 2
    learner.note(FACT, day(30), right=False)
    assert not memory.standing(learner, FACT).stars


def gaps(seconds):
    learner, days = Learner(), [0]
    for _ in range(3):
        learner.note(FACT, day(days[-1]), right=True, seconds=seconds)
        days.append(next(n for n in range(days[-1], 400) if memory.need(learner, FACT, day(n)) == memory.DUE))
    return [b - a for a, b in itertools.pairwise(days)]


def test_reviews_grow_apart_and_faster_for_a_quick_answer():
    assert gaps(8) == sorted(set(gaps(8)))
    assert gaps(30)[-1] < gaps(8)[-1] < gaps(2)[-1]


def test_practice_earns_no_star_but_a_miss_there_comes_back():
    learner = Learner()
    learner.note(FACT, day(0), right=True, practice=True)
    assert (memory.standing(learner, FACT).stars, memory.need(learner, FACT, day(0))) == (0, memory.RESTING)
    learner.note(FACT, day(0), right=False, practice=True)
    assert memory.need(learner, FACT, day(0)) == memory.MISSED


def test_the_first_releases_answers_keep_their_stars_and_their_reviews():
    learner = Learner(facts={"bee": FactHistory(4, 1, 3), FACT: FactHistory(0, 1, 0, due=5)})
    assert memory.standing(learner, "bee")[:3] == (3, 4, 1)
    assert memory.need(learner, FACT, day(0)) == memory.MISSED


@pytest.mark.parametrize(
    ("days", "right", "fixed", "level"),
    [
        (2, True, False, "table-8"),
        (1, True, False, "table-7"),
        (2, True, True, "table-7"),
        (1, False, False, "table-6"),
    ],
)
def test_a_level_moves_with_work_on_several_days_unless_it_is_fixed(days, right, fixed, level):
    learner = Learner(level="table-7", level_fixed=fixed)
    for number, fact in enumerate(LEVELS["table-7"].facts[:16]):
        learner.note(fact, day(number % days), right=right)
    levels.move(learner, day(5))
    assert learner.level == level


@pytest.mark.parametrize("first_unknown", range(len(LADDER)))
def test_placement_finds_the_first_level_that_is_not_known_in_ten_riddles(first_unknown, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "bugbattle.cards.learning.placement.riddle_for",
        lambda level, rng: asked.append(level) or riddle_for(level, rng),
    )
    placement, answers = Placement(random.Random(0)), 0
    while not placement.level:
        placement.answer(placement.riddle.answer if LADDER.index(asked[-1]) < first_unknown else -1)
        answers += 1
    assert (placement.level, answers <= 10) == (LADDER[first_unknown], True)


@pytest.mark.parametrize("level", LADDER, ids=lambda level: level.id)
def test_a_riddle_has_one_answer(level):
    _, top, choices, answer, _ = riddle_for(level, random.Random(level.id))
    fits = [
        card.number == top.number if level.table else reasons(card, top, top.color, HouseRules())
        for card in choices
    ]
    assert [index for index, fit in enumerate(fits) if fit] == [answer]


@pytest.mark.parametrize(
    ("level", "lit"),
    [
        ("", ["green ant", "red bee", "blue firefly", "blue butterfly", "black spider"]),
        ("colors", ["black spider"]),
        ("letters", ["green ant", "black spider"]),
        ("doubles", ["green ant", "red bee", "black spider"]),
        ("fours", ["green ant", "red bee", "blue firefly", "black spider"]),
        ("table-3", ["green ant", "red bee", "black spider"]),  # the 6 and the 3 show sums
    ],
)
def test_the_matches_below_a_level_glow(level, lit):
    coach, top = Coach(Learner(level=level), standard_deck(), HouseRules(), day(0)), CARDS["green termite"]
    hand = coach.faces(
        [CARDS[name] for name in ("green ant", "red bee", "blue firefly", "blue butterfly", "black spider")]
    )
    assert [
        card.name for card in hand if coach.glows(card, top, reasons(card, top, "green", HouseRules()))
    ] == lit


@pytest.mark.parametrize(("deck", "counts"), [(standard_deck(), False), (times_deck((3,)), True)])
def test_a_sum_counts_once_and_only_where_the_picture_does_not_tell(deck, counts):
    learner = Learner(level="table-3")
    coach = Coach(learner, deck, HouseRules(), day(0))
    (card,) = coach.faces([next(card for card in deck if card.number == 18)])
    for _ in range(3):
        assert coach.found(card, CARDS["red fly"], ["times-2"], seconds=3) == sum_on(card)
    (work,) = learner.work["6 × 3 = 18"].values()
    assert (spreads_numbers(deck), work.right, work.practice_right) == (counts, counts, not counts)


def test_a_small_child_at_a_times_table_sees_numerals():
    deck = times_deck((7,))
    coach = Coach(Learner(level="counting"), deck, HouseRules(tables=(7,)), day(0))
    assert not any(card.sum for card in coach.faces(deck))


def coach_at(level, house):
    return Coach(Learner(level=level), times_deck((7,)), house, day(0))


def test_a_match_that_the_table_leaves_out_cannot_be_missed():
    house = CARD_GAME.setup(2, 0, {"times": "7"}).house
    top = next(card for card in times_deck((7,)) if card.sum)
    for level, facts in (("letters", []), ("colors", ["match:color"])):
        coach = coach_at(level, house)
        coach.missed(CARDS["red ant"], top)
        assert list(coach.learner.work) == facts


def tried(level, *tries):
    """A try is: right or not, the card's number, and whether the 42 on top shows its sum."""
    coach, deck = coach_at(level, CARD_GAME.setup(2, 0, {"times": "7"}).house), times_deck((7,))
    for right, number, on_a_sum in tries:
        top = next(card for card in deck if card.number == 42 and bool(card.sum) == on_a_sum)
        card = next(card for card in deck if card.number == number and card.color != top.color)
        coach.faces([card])
        coach.found(card, top, ["table-7"], 2) if right else coach.missed(card, top)
    days = {fact: memory.days_of(coach.learner, fact)[0] for fact in coach.learner.work}
    return {fact: (d.right, d.wrong, d.practice_right, d.practice_wrong) for fact, d in days.items()}


def test_only_a_first_try_with_a_sum_on_a_numeral_proves_that_the_result_is_known():
    assert tried("table-7", (True, 49, False)) == {"7 × 7 = 49": (1, 0, 0, 0)}
    assert tried("table-7", (True, 49, True)) == {"7 × 7 = 49": (0, 0, 1, 0)}
    assert tried("table-7", (False, 56, True)) == {"8 × 7 = 56": (0, 0, 0, 1)}
    assert tried("table-7", (False, 56, False), (True, 49, False)) == {
        "8 × 7 = 56": (0, 1, 0, 0),
        "7 × 7 = 49": (0, 0, 1, 0),
    }


def test_a_miss_is_explained_by_the_matches_that_the_learner_has_reached():
    house = CARD_GAME.setup(2, 0, {"times": "7"}).house
    deck = times_deck((7,))
    top = next(card for card in deck if card.number == 70 and card.color == "red")
    card = next(card for card in deck if card.number == 7 and card.color == "blue")
    words = {
        level: str(mismatch(card, top, "red", coach_at(level, house).understood_rules))
        for level in ("colors", "table-7")
    }
    assert words == {
        "colors": "It is not red.",
        "table-7": "It is not red, and only 35, 70 or 77 can follow 70.",
    }


def test_a_division_shows_on_a_times_deck_from_the_day_after_its_product_was_known():
    deck, learner = times_deck((7,)), Learner(level="table-7")
    card, top = ([card for card in deck if card.number == 56 and not card.sum][index] for index in (0, 1))
    learner.note("8 × 7 = 56", day(0), right=True, seconds=2)
    shown = []
    for number in (0, 1):
        coach = Coach(learner, deck, HouseRules(tables=(7,)), day(number))
        shown += [str(written(face)) for face in coach.faces([card])]
    assert shown == ["8 × 7", "? ÷ 7 = 8"]
    coach.found(card, top, ["same-number"], seconds=3)
    assert memory.standing(learner, "56 ÷ 7 = 8").stars == 1
