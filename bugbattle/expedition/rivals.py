"""The Expedition's bot, which plays in a style. It uses no chance, so a deal can be proved to be winnable."""

from msgspec.structs import replace

from bugbattle.cards.bots.choose_move import action_without_card
from bugbattle.cards.bots.search import jump_target
from bugbattle.cards.model import Action, Play, View
from bugbattle.cards.rules.chains import chains
from bugbattle.cards.rules.rules import CardRules
from bugbattle.expedition.regions import Style


def move(rules: CardRules, view: View, style: Style) -> Action:
    room = style.most - view.table.turn.played
    if not view.playable or room <= 0:
        return action_without_card(view)

    def appeal(chain: tuple[Play, ...]) -> tuple[int, int]:
        traits = [*view.playable[chain[0].card]]
        traits += [trait for play in chain for trait in (play.card, rules.cards[play.card].power or "")]
        return sum((trait in style.likes) - (trait in style.saves) for trait in traits), len(chain)

    fitting = (chain for chain in chains(rules.matcher, view.hand, view.table) if len(chain) <= room)
    best = max(fitting, key=appeal)
    if view.table.turn.played and appeal(best)[0] < 0 and len(best) < view.cards_left(view.table.turn.seat):
        return action_without_card(view)
    if rules.cards[best[0].card].power == "jump":
        return replace(best[0], target=jump_target(rules, view, view.table.penalty))
    return best[0]
