"""How a player shares out their fighters' attack. It starts as the best split."""

from collections import Counter

from bugbattle.engine.messages import Text, all_of, joined, msg
from bugbattle.war.analysis.fight_forecast import best_shares, has_choice, side_shares, to_spare
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import Battle, Bug, Share, Strike
from bugbattle.war.rules.fights import casualties, fight_of
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.wording.battle import BattleWords


def plain_share(rules: WarRules, battle: Battle, seat: int) -> Share | None:
    """The best split, unless the player has a choice worth asking about."""
    fight = fight_of(battle)
    may_spare = any(bug in fight for bug in to_spare(rules.setup, battle, seat, medals=True))
    if may_spare or has_choice(rules.kinds, fight, seat):
        return None
    return Share(best_shares(rules.kinds, fight, seat))


class Split:
    def __init__(self, words: BattleWords, battle: Battle, seat: int) -> None:
        self._words, self._kinds, self.fight = words, words.rules.kinds, fight_of(battle)
        self.own = [bug for bug in self.fight if bug.owner == seat]
        home, setup = battle.sites[battle.artefact(seat)], words.rules.setup
        self._guards_home = any(bug in self.fight for bug in guards(battle, home))
        self._allies = sorted({bug.owner for bug in self.fight if battle.allied(bug.owner, seat)} - {seat})
        self._best = side_shares(setup, battle, seat)
        # Allies share out in secret too, so their part of the best split is assumed.
        self._support = [strike for ally in self._allies for strike in side_shares(setup, battle, ally)]
        self.use_best()

    @property
    def strikes(self) -> tuple[Strike, ...]:
        return tuple(Strike(*pair, points) for pair, points in self.points.items() if points)

    def use_best(self) -> None:
        self.points = Counter({(strike.bug, strike.target): strike.points for strike in self._best})

    def add(self, bug: Bug, target: Bug, points: int) -> None:
        self.points[bug.id, target.id] += points

    def refusal(self, bug: Bug, target: Bug, points: int) -> Text | None:
        if self.points[bug.id, target.id] + points < 0:
            return msg("It takes no points from this bug.")
        if points > self._points_left(bug):
            return msg("All this bug’s attack is shared out. Take a point back first.")
        return None

    def kills(self, target: Bug) -> bool:
        return self._damage(target) >= self._kinds[target.kind].defence

    def fate(self, target: Bug) -> Text:
        damage, defence = self._damage(target), self._kinds[target.kind].defence
        if self.kills(target):
            return msg("Takes {damage}, defence {defence}: dies", damage=damage, defence=defence)
        return msg("Takes {damage}, defence {defence}: survives", damage=damage, defence=defence)

    def left_to_share(self, bug: Bug) -> Text:
        attack = self._kinds[bug.kind].attack
        return msg("{points} of {attack} left to share", points=self._points_left(bug), attack=attack)

    @property
    def verdict(self) -> Text:
        if self._guards_home:
            return joined(" ", [self._toll(), msg("Your artefact’s guards are in this fight.")])
        return self._toll()

    def _toll(self) -> Text:
        killed = self._words.bugs(casualties(self._kinds, self.fight, [*self.strikes, *self._support]))
        if not self._allies:
            return msg("This kills {bugs}.", bugs=killed) if killed else msg("This kills nobody.")
        names = all_of([self._words.name_of(ally) for ally in self._allies])
        if killed:
            return msg("With the likely strikes of {names}, this kills {bugs}.", names=names, bugs=killed)
        return msg("With the likely strikes of {names}, this kills nobody.", names=names)

    def _damage(self, target: Bug) -> int:
        return sum(each.points for each in (*self.strikes, *self._support) if each.target == target.id)

    def _points_left(self, bug: Bug) -> int:
        return self._kinds[bug.kind].attack - sum(each.points for each in self.strikes if each.bug == bug.id)
