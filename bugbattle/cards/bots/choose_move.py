"""Bots for the card game. Each gets one seat's view and gives one action."""

from msgspec.structs import replace

from bugbattle.cards.bots.search import TurnSearch, jump_target
from bugbattle.cards.chains import chains
from bugbattle.cards.deck import SIX_COLORS
from bugbattle.cards.model import LOOK_REASONS, Action, Deal, Draw, End, Play, Take, View
from bugbattle.cards.rules import CardRules
from bugbattle.engine.rng import Rng

EASY_CARDS_A_TURN = 2


def random_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays a random matching card while it can, and draws only if it must."""
    if not view.playable:
        return _action_without_card(view)
    return _with_random_choice(rules, view, rng.choice(list(view.playable)), rng)


def easy_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays whenever it can, but at most two cards, and the second only by color or species."""
    played = view.table.turn.played
    alike = [name for name, reasons in view.playable.items() if any(r in LOOK_REASONS for r in reasons)]
    noticed = alike if played else alike or list(view.playable)
    if not noticed or played >= EASY_CARDS_A_TURN:
        return _action_without_card(view)
    harmless = [name for name in noticed if not rules.cards[name].strength]
    return _with_random_choice(rules, view, rng.choice(harmless or noticed), rng)


def normal_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays its longest chain; of equal ones, the one that keeps most black and gold cards for later."""
    if not view.playable:
        return _action_without_card(view)

    def worth(chain: tuple[Play, ...]) -> tuple[int, int, int]:
        cards = [rules.cards[play.card] for play in chain]
        return len(cards), -sum(card.lifts_limit for card in cards), sum(card.strength for card in cards)

    play = max(chains(rules.matcher, view.hand, view.table), key=worth)[0]
    if rules.cards[play.card].power == "jump":
        return replace(play, target=jump_target(view, view.table.penalty))
    return play


def hard_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plans how to play out its whole hand, and tries its best turns on hands that the others may hold."""
    return TurnSearch(rules, view).best(rng) if view.playable else _action_without_card(view)


def _with_random_choice(rules: CardRules, view: View, name: str, rng: Rng) -> Play:
    match rules.cards[name].power:
        case "hunter":
            return Play(name, color=rng.choice(SIX_COLORS))
        case "jump":
            return Play(name, target=rng.choice([seat for seat in range(rules.seats) if seat != view.seat]))
    return Play(name)


def _action_without_card(view: View) -> Action:
    table = view.table
    if table.hand_over:
        return Deal()
    if table.facing_penalty:
        return Take()
    return End() if table.turn.played or table.turn.drew else Draw()
