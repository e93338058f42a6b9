"""The battle's words with what only the battlefield adds: the players' looks, and tooltips."""

from collections.abc import Callable, Sequence

from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit.tips import Tip
from bugbattle.engine.messages import Message, msg, plural
from bugbattle.war.analysis.preview import Preview
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules import cake
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.wording.battle import BattleWords, as_lines


class BattleText(BattleWords):
    def __init__(self, rules: WarRules, look_of: Callable[[int], Look]) -> None:
        super().__init__(rules, lambda seat: look_of(seat).name)
        self.look_of = look_of

    def move_tip(self, battle: Battle, bug: Bug, preview: Preview) -> Tip:
        return Tip(*self.move_forecast(battle, bug, preview))

    def site_tip(self, site: Site, guards: Sequence[Bug]) -> Tip:
        if site.is_crumb and site.owner is None:
            return Tip(as_lines([msg("End a move touching it to take it."), self._about(site)]), msg("Crumb"))
        if site.owner is None:
            about = plural(
                "End a move touching it to build a base, free. It earns {n} coin each time it takes part.",
                "End a move touching it to build a base, free. It earns {n} coins each time it takes part.",
                site.tier,
            )
            return Tip(about, msg("Place for a base"))
        defence = sum(self.rules.kinds[guard.kind].defence for guard in guards)
        guarded = plural(
            "{n} guard, {defence} defence in all.",
            "{n} guards, {defence} defence in all.",
            len(guards),
            defence=defence,
        )
        lines = [self._about(site), guarded if guards else msg("Unguarded."), self.team_of(site.owner)]
        return Tip(as_lines(lines), self.site_name(site))

    def _about(self, site: Site) -> Message:
        if site.is_crumb:
            return plural("It scores {n} point each turn.", "It scores {n} points each turn.", site.points)
        if site.is_place:
            return msg("Earns {income}, has saved {savings}.", income=site.tier, savings=site.money)
        if self.rules.setup.cake:
            return plural(
                "An enemy that seizes it takes {n} point from its owner.",
                "An enemy that seizes it takes {n} points from its owner.",
                cake.ARTEFACT_POINTS,
            )
        return msg("If an enemy seizes it, its owner is out.")
