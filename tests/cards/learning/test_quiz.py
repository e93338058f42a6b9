from bugbattle.cards.deck import Card, standard_deck
from bugbattle.cards.learning import quiz
from bugbattle.cards.learning.learner import Learner, Learning
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import HouseRules
from tools.translation import pseudo

CARDS = {card.name: card for card in standard_deck()}


def questions(card, top, learner, deck=CARDS):
    why = reasons(card, top, top.color, HouseRules(neighbors=True))
    return quiz.before_playing(card, top, why, learner, deck, review=True) if why else []


def test_a_missed_fact_comes_back_at_growing_intervals_until_it_is_mastered():
    learner, card = Learner(Learning(name_cards=True)), CARDS["red ant"]
    learner.note_answer("weevil", right=False)
    learner.note_answer("bee", right=True)
    reviews = []
    for turn in range(40):
        for question in questions(card, card, learner):
            learner.note_answer(question.fact, right=True)
            reviews += [(turn, question.fact)] * question.review
    assert reviews == [(1, "weevil"), (7, "weevil"), (20, "weevil")]


def test_a_missed_sum_is_asked_again_from_its_stored_key():
    learner = Learner(Learning(give_reasons=True))
    for fact, right in (("not a sum", False), ("8 − 1 = 7", False), ("bee", True), ("ant", True)):
        learner.note_answer(fact, right)
    _, review = questions(CARDS["red ant"], CARDS["red weevil"], learner)
    assert (str(review.prompt), str(review.sum)) == ("Once more: finish the sum", "8 − 1 = ?")
    assert (review.fact, review.answers) == ("8 − 1 = 7", (7,))


def test_every_question_that_the_deck_can_raise_has_four_choices_and_a_true_answer():
    learner = Learner(Learning(name_cards=True, give_reasons=True))
    for top in CARDS.values():
        for card in CARDS.values():
            for question in questions(card, top, learner):
                assert len(set(map(str, question.choices.values()))) == 4
                assert set() < set(question.answers) <= set(question.choices)
                assert not question.sum or question.answers == (card.number,)


def test_the_language_changes_neither_the_right_answers_nor_the_facts_recorded():
    learner, top = Learner(Learning(name_cards=True, give_reasons=True)), CARDS["green termite"]
    with pseudo.spoken():
        asked = [
            (question.fact, question.answers)
            for name in ("blue butterfly", "green flea")
            for question in questions(CARDS[name], top, learner)
        ]
    assert asked == [
        ("butterfly", ("butterfly",)),
        ("12 ÷ 4 = 3", (3,)),
        ("flea", ("flea",)),
        (None, ("color",)),
    ]


def test_a_name_is_shown_in_the_decks_words_and_recorded_under_the_species_id():
    class GermanAnt(Card, frozen=True):
        species_id = "ant"

    card = GermanAnt("red", "ameise")
    (question,) = questions(card, card, Learner(Learning(name_cards=True)), {card.name: card})
    assert (question.fact, question.choices) == ("ant", {"ant": "Ameise"})
