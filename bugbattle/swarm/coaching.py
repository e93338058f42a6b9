"""What a learner's level changes in Swarm."""

from bugbattle.cards.learning.tutor import Tutor
from bugbattle.cards.sums import Sum
from bugbattle.swarm.model import Play, View
from bugbattle.swarm.rules import SwarmRules


def lit_slots(tutor: Tutor, rules: SwarmRules, view: View) -> set[int]:
    """Of a learner's cards that fit by a match of an earlier level."""
    cards, fits = rules.cards, view.fits if tutor.is_learning else ()
    return {
        fit.play.slot
        for fit in fits
        if tutor.coach.glows(cards[fit.play.card], cards[fit.play.on], fit.reasons)
    }


def note_throw(tutor: Tutor, rules: SwarmRules, view: View, play: Play, seconds: float) -> Sum | None:
    """Returns the sum that explains it, if it is a miss. A card that came too late counts for nothing."""
    card, top = rules.cards[play.card], rules.cards[view.table.piles[play.pile].top]
    if not tutor.is_learning or play.on != top.name:
        return None
    missed = None
    if fit := next((fit for fit in view.fits if fit.play == play), None):
        tutor.coach.found(card, top, fit.reasons, seconds)
    else:
        missed = tutor.coach.missed(card, top)
    tutor.save()
    return missed
