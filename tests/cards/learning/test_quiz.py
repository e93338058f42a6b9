import datetime
import itertools

from bugbattle.cards.deck import Card
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.coach import Coach
from bugbattle.cards.learning.learner import Learner, Learning
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from tools.translation import pseudo

TODAY = datetime.date(2026, 9, 1)
CARDS = {card.name: card for card in standard_deck()}


def questions(card, top, learner, deck=CARDS):
    why = reasons(card, top, top.color, HouseRules(neighbors=True))
    coach = Coach(learner, deck.values(), HouseRules(), TODAY)
    return quiz.before_playing(card, top, why, coach, deck, review=True) if why else []


def test_a_missed_name_is_asked_again_until_it_is_right():
    learner, card = Learner(Learning(name_cards=True)), CARDS["red ant"]
    learner.note("weevil", TODAY, right=False)
    learner.note("bee", TODAY, right=True)
    for _ in range(2):
        assert [question.fact for question in questions(card, card, learner)] == ["ant", "weevil"]
        learner.note("weevil", TODAY, right=True)
    assert [question.fact for question in questions(card, card, learner)] == ["ant"]


def test_no_card_and_no_operand_shows_a_sums_answer_and_every_other_question_has_a_true_choice():
    learner = Learner(Learning(give_reasons=True))
    for top, card in itertools.product(list(CARDS.values())[::2], repeat=2):
        for question in questions(card, top, learner):
            if question.sum:
                assert question.answers[0] not in (
                    card.number,
                    top.number,
                    question.sum.left,
                    question.sum.right,
                )
            else:
                assert set() < set(question.answers) <= set(question.choices)


def test_the_language_changes_neither_the_right_answers_nor_the_facts_recorded():
    learner, top = Learner(Learning(name_cards=True, give_reasons=True)), CARDS["green termite"]
    with pseudo.spoken():
        asked = [
            (question.fact, question.answers)
            for name in ("green flea",)
            for question in questions(CARDS[name], top, learner)
        ]
    assert asked == [
        ("flea", ("flea",)),
        (None, ("color",)),
    ]


def test_a_name_is_shown_in_the_decks_words_and_recorded_under_the_species_id():
    class GermanAnt(Card, frozen=True):
        species_id = "ant"

    card = GermanAnt("red", "ameise")
    (question,) = questions(card, card, Learner(Learning(name_cards=True)), {card.name: card})
    assert (question.fact, question.choices) == ("ant", {"ant": "Ameise"})
