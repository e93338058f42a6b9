"""What a worksheet asks, and that its answers are right."""

import datetime

import pytest

from bugbattle.cards.learning.learner import FactHistory, Learner
from bugbattle.cards.learning.levels import LADDER, LEVELS
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from bugbattle.cards.worksheets import children, weak_facts, worksheet
from bugbattle.engine.errors import UserError

TODAY = datetime.date(2026, 3, 10)


def holds(left, operator, right, result):
    return {
        "×": left * right == result,
        "÷": result * right == left,
        "+": left + right == result,
        "−": result + right == left,
    }[operator]


def asked(sheet):
    return [gap.sum.fact for gap in (*sheet.results, *sheet.gaps)]


def missing(level, *facts):
    learner = Learner(level=level)
    for fact in facts:
        learner.note(fact, TODAY, right=False)
    return learner


@pytest.mark.parametrize("level", LADDER, ids=lambda level: level.id)
def test_every_exercise_has_one_right_answer(level):
    house = HouseRules(neighbors=True, tables=(level.table,)) if level.table else HouseRules(neighbors=True)
    for seed in "abcde":
        sheet = worksheet(Learner(level=level.id), TODAY, seed)
        assert set(asked(sheet)) <= set(level.facts)
        assert len(set(asked(sheet))) == (0 if level.id in ("colors", "letters") else 18)
        for gap in (*sheet.results, *sheet.gaps):
            assert [n for n in range(200) if holds(*gap.sum._replace(**{gap.hidden: n}))] == [gap.answer]
        assert all(each.left * each.right == each.result for each in sheet.arrays)
        assert len(sheet.follows) >= 4
        for reason, top, choices, answer in sheet.follows:
            assert len(set(choices)) == 3
            assert [card for card in choices if reasons(card, top, top.color, house)] == [answer]
            assert reason in reasons(answer, top, top.color, house)


def test_the_missed_facts_come_before_those_that_are_due_and_a_learned_one_rests():
    learner = missing("table-7", "6 × 4 = 24")
    learner.note("9 × 7 = 63", TODAY - datetime.timedelta(60), right=True)
    for days in range(3):
        learner.note("2 × 7 = 14", TODAY - datetime.timedelta(days), right=True, seconds=2)
    assert weak_facts(learner, TODAY) == ["6 × 4 = 24", "9 × 7 = 63"]
    sheet = worksheet(learner, TODAY)
    assert {"6 × 4 = 24", "9 × 7 = 63"} <= set(asked(sheet))
    assert "2 × 7 = 14" not in asked(sheet)
    assert sheet.arrays[0].fact == "6 × 4 = 24"
    assert sheet == worksheet(learner, TODAY)


@pytest.mark.parametrize("level", ["counting", "doubles", "table-7"])
def test_false_and_odd_facts_do_no_harm(level):
    false = "7 × 8 = 54", "5 ÷ 0 = 1", "0 × 7 = 0", "7 ÷ 2 = 3"
    odd = "999 × 2 = 1998", "998 ÷ 2 = 499", "998 + 1 = 999", "1000 − 1 = 999", "999 − 1 = 998", "ant"
    sheet = worksheet(missing(level, *false, *odd), TODAY)
    assert not set(false) & set(asked(sheet))
    assert all(card.number <= 999 for each in sheet.follows for card in (each.top, *each.choices))


def test_the_first_levels_get_what_they_missed_and_nothing_out_of_reach():
    assert "8 × 7 = 56" not in asked(worksheet(missing("counting", "8 × 7 = 56"), TODAY))
    assert worksheet(missing("letters", "weevil"), TODAY).names[0].species == "weevil"
    follows = worksheet(missing("colors", "match:species"), TODAY).follows
    assert sum(each.reason == "species" for each in follows) == 8


def test_a_child_of_the_first_release_gets_a_sheet_by_name():
    players = {"Ada": Learner(facts={"5 × 4 = 20": FactHistory(wrong=2, due=1)}), "Bo": Learner()}
    sheet = worksheet(children(players, " ada")["Ada"], TODAY)
    assert sheet.level is LEVELS["fours"]
    assert "5 × 4 = 20" in asked(sheet)
    for name, words in (("", "no child has a level"), ("Bo", "Bo has no level"), ("Cy", "no child called")):
        with pytest.raises(UserError, match=words):
            children(players, name)
