"""Swarm's bots. They take a person's time to find a card and put it down, so they can be too late."""

from dataclasses import dataclass

from bugbattle.cards.model import LOOK_REASONS
from bugbattle.cards.sums import is_sum
from bugbattle.engine.game import Intent, RealTimeBot
from bugbattle.engine.rng import Rng
from bugbattle.swarm.model import Action, Fit, Play, TurnOver, View
from bugbattle.swarm.rules import JUMPED, SwarmRules
from bugbattle.swarm.timing import PATIENCE

RETRY = 0.25  # the share of its usual search that a bot needs after being too late


class Attendant(RealTimeBot[View, Action]):
    """Plays no card. It only turns the piles over for a seat that is stuck, a person's too."""

    def search_time(self, view: View, rng: Rng) -> float:
        return 0

    def decide(self, rules: SwarmRules, view: View, quiet: float, rng: Rng) -> Intent[Action] | None:
        return Intent(TurnOver(view.table.changes), 0) if quiet >= PATIENCE and not view.fits else None


class RandomClicker(Attendant):
    """Puts any card on any pile, twice a second."""

    def decide(self, rules: SwarmRules, view: View, quiet: float, rng: Rng) -> Intent[Action] | None:
        slot, card = rng.choice([(slot, card) for slot, card in enumerate(view.hand) if card])
        pile = rng.below(len(view.table.piles))
        play = Play(slot, card, pile, view.table.piles[pile].top)
        return super().decide(rules, view, quiet, rng) or Intent(play, 0.5)


@dataclass(frozen=True)
class Searcher(Attendant):
    """Plays only cards that it has seen to fit. The times are means, in seconds."""

    search: float
    reach: float  # from picking a card until it lands
    sum_check: float  # more of that for a card that fits by a sum alone
    sum_liking: int  # below 0 it avoids sums; above 0 it goes for runs
    plans: bool = False  # it uses powers while they are worth most, and keeps wild cards for the end

    def search_time(self, view: View, rng: Rng) -> float:
        retrying = view.table.racers[view.seat or 0].late
        return _about(self.search * (RETRY if retrying else 1), rng)

    def decide(self, rules: SwarmRules, view: View, quiet: float, rng: Rng) -> Intent[Action] | None:
        if not view.fits:
            return super().decide(rules, view, quiet, rng)
        fit = max(view.fits, key=lambda fit: (self._appeal(rules, view, fit), rng.next()))
        worked_out = is_sum(fit.reasons) and not any(reason in LOOK_REASONS for reason in fit.reasons)
        return Intent(fit.play, _about(self.reach + self.sum_check * worked_out, rng))

    def _appeal(self, rules: SwarmRules, view: View, fit: Fit) -> int:
        appeal, power = self.sum_liking * is_sum(fit.reasons), rules.cards[fit.play.card].power
        if not self.plans:
            return appeal
        if view.table.racers[view.seat or 0].reserve:
            return appeal + (power in ("penalty", "hunter", "skip")) - (power == "king")
        return (fit.reasons == JUMPED) - (power in ("hunter", "king"))


def _about(seconds: float, rng: Rng) -> float:
    """From half of it to one and a half times."""
    return seconds * rng.between(50, 150) / 100


LEVELS = {
    "random": RandomClicker(),
    "easy": Searcher(search=3.7, reach=0.8, sum_check=1.2, sum_liking=-1),
    "normal": Searcher(search=3.0, reach=0.5, sum_check=0.7, sum_liking=0),
    "hard": Searcher(search=2.6, reach=0.4, sum_check=0.3, sum_liking=2, plans=True),
}
