"""Whether a lesson still teaches what it says with another language's cards."""

from collections.abc import Iterator
from typing import NamedTuple

from bugbattle.cards import scenario
from bugbattle.cards.deck import Card
from bugbattle.cards.lessons import LEARNER, CardLesson
from bugbattle.cards.matching import reasons
from bugbattle.cards.model import Play
from bugbattle.cards.rules.rules import CardRules
from bugbattle.engine.messages import ENGLISH
from bugbattle.swarm import scenario as swarm_scenario
from bugbattle.swarm.lessons import SwarmLesson
from bugbattle.swarm.model import Play as Throw
from bugbattle.swarm.rules import SwarmRules

Lesson = CardLesson | SwarmLesson


class _Moment(NamedTuple):
    """Before one of the learner's steps."""

    why: tuple[str, ...]  # the card of that step fits
    fitting: list[Card]  # of the learner's hand


def faults(english: Lesson, own: Lesson, language: str) -> Iterator[str]:
    """`own` is the lesson with the language's swaps."""
    usual, moments = list(_moments(english, ENGLISH)), list(_moments(own, language))
    for number, (wanted, found) in enumerate(zip(usual, moments, strict=False), 1):
        if wanted.why and wanted.why[:1] != found.why[:1]:
            yield f"in the learner's step {number}, the card should match first of all by {wanted.why[0]}"
        elif not wanted.why and len(found.fitting) > len(wanted.fitting):
            names = ", ".join(f"{card.name} ({card.species})" for card in found.fitting)
            yield f"in the learner's step {number}, more cards match than in English: {names}"
    if len(moments) < len(usual):
        yield f"a card cannot be played after the learner's step {len(moments)}"


def _moments(lesson: Lesson, language: str) -> Iterator[_Moment]:
    """Up to the first step that is refused."""
    return _at_cards(lesson, language) if isinstance(lesson, CardLesson) else _in_swarm(lesson, language)


def _at_cards(lesson: CardLesson, language: str) -> Iterator[_Moment]:
    rules = CardRules(lesson.position.setup(language))
    state, _ = rules.start(0)
    for step in lesson.steps:
        action, seat = scenario.parse_step(step.do), state.table.turn.seat
        if seat == LEARNER:
            playable = rules.playable(state.table, state.hands[seat])
            why = playable.get(action.card, ()) if isinstance(action, Play) else ()
            yield _Moment(tuple(why), [rules.cards[name] for name in playable])
        if rules.refusal(state, seat, action):
            return
        rules.apply(state, seat, action)


def _in_swarm(lesson: SwarmLesson, language: str) -> Iterator[_Moment]:
    """Only the card that is asked for counts, since no text says that the others do not fit."""
    setup = lesson.position.setup(language)
    rules = SwarmRules(setup)
    state, _ = rules.start(0)
    for step in lesson.steps:
        seat, throw = swarm_scenario.parse_step(step.do, state)
        assert isinstance(throw, Throw)
        card, top = rules.cards[throw.card], rules.cards[throw.on]
        if step.rival_first:
            rules.apply(state, *swarm_scenario.parse_step(step.rival_first, state))
            is_too_late = not reasons(card, rules.cards[state.table.piles[throw.pile].top], "", setup.house)
            if not is_too_late:
                return
        yield _Moment(reasons(card, top, top.color, setup.house), [])
        if rules.refusal(state, seat, throw):
            return
        rules.apply(state, seat, throw)
