"""Bots for the card game. Each gets one seat's view and gives one action."""

from msgspec.structs import replace

from bugbattle.cards.chains import chains
from bugbattle.cards.deck import SIX_COLORS
from bugbattle.cards.model import Action, Deal, Draw, End, Play, Take, View
from bugbattle.cards.rules import CardRules
from bugbattle.engine.rng import Rng


def random_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays a random matching card while it can, and draws only if it must."""
    if not view.playable:
        return _without_a_card(view)
    name = rng.choice(list(view.playable))
    match rules.cards[name].power:
        case "hunter":
            return Play(name, color=rng.choice(SIX_COLORS))
        case "jump":
            return Play(name, target=rng.choice(_opponents(view)))
    return Play(name)


def normal_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays its longest chain; of equal ones, the one that keeps most black and gold cards for later."""
    if not view.playable:
        return _without_a_card(view)

    def worth(chain: tuple[Play, ...]) -> tuple[int, int, int]:
        cards = [rules.cards[play.card] for play in chain]
        return len(cards), -sum(card.lifts_limit for card in cards), sum(card.strength for card in cards)

    play = max(chains(rules.matcher, view.hand, view.table), key=worth)[0]
    if rules.cards[play.card].power == "jump":
        # A penalty goes to whoever is closest to winning; a plain turn to whoever is furthest.
        pick = min if view.table.penalty else max
        return replace(play, target=pick(_opponents(view), key=lambda seat: view.counts[seat]))
    return play


def _without_a_card(view: View) -> Action:
    table = view.table
    if table.hand_over:
        return Deal()
    if table.facing_penalty:
        return Take()
    return End() if table.turn.played or table.turn.drew else Draw()


def _opponents(view: View) -> list[int]:
    return [seat for seat in range(len(view.counts)) if seat != view.seat]
