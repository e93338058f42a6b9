"""The searches whose results the table shows: the route, the reach, artefacts in danger, and threats.

They run in the screen's update, in slices of the frame budget. Drawing only reads their results.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.theme import TEAMS
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.reach import Shade, ThreatSearch
from bugbattle.client.war.board import Camera
from bugbattle.war.analysis.preview import Target
from bugbattle.war.analysis.threats import chance_to_fall, raiders
from bugbattle.war.geometry.cells import cutter_for
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.routing.time_slice import may_pause, within
from bugbattle.war.rules.rules import WarRules

T = TypeVar("T")


class TableSearches:
    def __init__(self, rules: WarRules, camera: Camera, budget: FrameBudget) -> None:
        self._rules, self._camera, self._budget = rules, camera, budget
        self.unfinished = False  # some search ran out of time in the latest update
        self.show_threats = False
        self.endangered: list[
            Site
        ] = []  # the artefacts of this screen's sides that an enemy could take next turn
        self._endangered_in: Battle | None = None
        self._threats: ThreatSearch | None = None
        self._range: ThreatSearch | None = None

    @property
    def threats(self) -> Shade | None:
        """Where the watched bug can strike, or else all enemies, if that is switched on."""
        search = self._range or (self._threats if self.show_threats else None)
        return search.shade if search else None

    def toggle_threats(self) -> None:
        self.show_threats = not self.show_threats

    def update(
        self,
        aim: Aim | None,
        target: Target | None,
        watched: Bug | None,
        battle: Battle | None,
        people: tuple[int, ...],
    ) -> bool:
        """Search on, the most urgent first. Returns whether any result has changed.

        `watched` is a bug whose range is wanted.
        `battle` is None during an animation, when the last position's dangers and threats stay on show.
        """
        before, self.unfinished = self._results(aim), False
        if aim:
            aim.shown = self._slice(partial(aim.preview, target)) if target else None
            color = TEAMS[aim.bug.owner].main
            aim.reach = aim.reach or self._slice(partial(Shade.of_reach, self._rules, aim.bug, color))
        if battle and battle is not self._endangered_in:
            found = self._slice(partial(self._find_endangered, battle, people))
            if found is not None:
                self.endangered, self._endangered_in = found, battle
        self._range = self._searched(self._range, battle, [watched]) if battle and watched else None
        if battle and self.show_threats:
            side = battle.turn.seat if battle.turn.seat in people or not people else people[0]
            self._threats = self._searched(self._threats, battle, battle.enemies(side))
        for shade in self.shades(aim):
            if shade.lies_on is not self._camera.relief:
                self._slice(partial(shade.lay_on, self._camera.relief))
        return self._results(aim) != before

    def shades(self, aim: Aim | None) -> list[Shade]:
        """From the bottom up."""
        return [shade for shade in (self.threats, aim.reach if aim else None) if shade]

    def _results(self, aim: Aim | None) -> object:
        return aim and aim.shown, self.endangered, [(shade, shade.lies_on) for shade in self.shades(aim)]

    def _slice(self, search: Callable[[], T]) -> T | None:
        with self._budget.spending() as seconds:
            result = within(seconds, search)
        self.unfinished |= result is None
        return result

    def _find_endangered(self, battle: Battle, people: tuple[int, ...]) -> list[Site]:
        for _ in cutter_for(self._rules.setup.map).steps():  # it is a battle's first search
            may_pause()
        artefacts = [site for site in battle.sites if site.is_artefact and battle.round]
        ours = [site for site in artefacts if any(battle.allied(site.owner, seat) for seat in people)]
        return [site for site in ours if self._may_fall(battle, site)]

    def _may_fall(self, battle: Battle, site: Site) -> bool:
        rules, near = self._rules, raiders(self._rules, battle, site)
        mission = rules.setup.mission
        armies = {seat: [bug for bug in near if bug.owner == seat] for seat in battle.alive}
        return any(
            chance_to_fall(rules.kinds, rules.setup.dice_of(seat), guards(battle, site), army)
            for seat, army in armies.items()
            if not (battle.is_wild(seat) or (mission and set(mission.side(seat).throws) == {0}))
        )

    def _searched(self, search: ThreatSearch | None, battle: Battle, bugs: list[Bug]) -> ThreatSearch:
        if not (search and (search.bugs, search.sites) == (bugs, battle.sites)):
            search = ThreatSearch(self._rules, battle, bugs)
        if not search.shade:
            self._slice(search.run)
        return search
