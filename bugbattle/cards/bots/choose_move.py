"""Bots for the card game. Each gets one seat's view and gives one action."""

from collections.abc import Sequence

from msgspec.structs import replace

from bugbattle.cards.bots.search import TurnSearch, jump_target
from bugbattle.cards.deck import SIX_COLORS, Card
from bugbattle.cards.model import LOOK_REASONS, Action, Deal, Draw, End, Play, Take, View
from bugbattle.cards.rules.chains import chains
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.rules.turn_order import handover
from bugbattle.engine.rng import Rng

EASY_CARDS_A_TURN = 2


def random_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays a random matching card while it can, and draws only if it must."""
    if not view.playable:
        return action_without_card(view)
    return with_random_choice(rules, view, rng.choice(list(view.playable)), rng)


def easy_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays whenever it can, but at most two cards, and the second only by color or species."""
    played = view.table.turn.played
    alike = [name for name, reasons in view.playable.items() if any(r in LOOK_REASONS for r in reasons)]
    noticed = alike if played else alike or list(view.playable)
    if not noticed or played >= EASY_CARDS_A_TURN:
        return action_without_card(view)
    harmless = [name for name in noticed if not rules.cards[name].strength]
    return with_random_choice(rules, view, rng.choice(harmless or noticed), rng)


def normal_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plays its longest chain; of equal ones, the one that keeps most black and gold cards for later.

    Each card of a penalty that would fall on an ally counts against a chain.
    """
    if not view.playable:
        return action_without_card(view)
    has_allies = len(rules.teams.of(view.table.turn.seat)) > 1

    def worth(chain: tuple[Play, ...]) -> tuple[int, int, int]:
        cards = [rules.cards[play.card] for play in chain]
        shed = len(cards) - (_penalty_for_ally(rules, view, cards) if has_allies else 0)
        return shed, -sum(card.lifts_limit for card in cards), sum(card.strength for card in cards)

    best = max(chains(rules.matcher, view.hand, view.table), key=worth)
    if has_allies and len(best) < view.cards_left(view.table.turn.seat) and worth(best) < worth(()):
        return action_without_card(view)
    if rules.cards[best[0].card].power == "jump":
        planned = _penalty_after(view, [rules.cards[play.card] for play in best])
        return replace(
            best[0], target=jump_target(rules, view, planned if has_allies else view.table.penalty)
        )
    return best[0]


def hard_bot(rules: CardRules, view: View, rng: Rng) -> Action:
    """Plans how to play out its whole hand, and tries its best turns on hands that the others may hold."""
    return TurnSearch(rules, view).best(rng) if view.playable else action_without_card(view)


def _penalty_after(view: View, cards: Sequence[Card]) -> int:
    stopped = view.table.facing_penalty and (not cards or cards[0].power == "king")
    added = sum(card.strength for card in cards if card.power == "penalty")
    return added + (0 if stopped else view.table.penalty)


def _penalty_for_ally(rules: CardRules, view: View, cards: Sequence[Card]) -> int:
    """The cards that this side would owe if the turn ended after these."""
    table, powers = view.table, [card.power for card in cards]
    if table.facing_penalty and not cards:
        return table.penalty
    if "jump" in powers:
        return 0  # it can be aimed at a rival
    skips = table.turn.skips + sum(card.strength for card in cards if card.power == "skip")
    next_seat, skipped = handover(
        table, table.direction * (-1) ** powers.count("reverse"), skips, table.turn.jump
    )
    payer = skipped[0] if next_seat == table.turn.seat else next_seat
    return _penalty_after(view, cards) if rules.teams.allied(table.turn.seat, payer) else 0


def with_random_choice(rules: CardRules, view: View, name: str, rng: Rng) -> Play:
    match rules.cards[name].power:
        case "hunter":
            return Play(name, color=rng.choice(SIX_COLORS))
        case "jump":
            spared = rules.teams.of(view.table.turn.seat) if view.table.penalty else ()
            return Play(
                name, target=rng.choice([other for other in view.jump_targets if other not in spared])
            )
    return Play(name)


def action_without_card(view: View) -> Action:
    table = view.table
    if table.hand_over:
        return Deal()
    if table.facing_penalty:
        return Take()
    return End() if table.turn.played or table.turn.drew else Draw()
