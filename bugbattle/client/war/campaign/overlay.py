"""What a mission adds to the battlefield: its briefing, its result, and the medals that a profile keeps."""

import functools
from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.client.war.campaign.briefing import Briefing
from bugbattle.client.war.campaign.result import MissionResult
from bugbattle.client.war.campaign.solution import show_solution
from bugbattle.engine.matches.match import AnyMatch
from bugbattle.engine.messages import msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.library import Listed, listed_for
from bugbattle.war.campaign.progress import Medals, medals_won
from bugbattle.war.model.state import Setup


def battle_screen(window: Window, session: Session) -> Battlefield:
    """The screen for a battle, be it a mission or not."""
    setup: Setup = session.table.setup
    return Battlefield(window, session, MissionOverlay(setup) if setup.story else None)


class MissionOverlay(Overlay[Battlefield]):
    def __init__(self, setup: Setup, on_win: Callable[[AnyMatch, Medals], None] | None = None) -> None:
        assert setup.story
        assert setup.mission
        self._setup, self._story, self._on_win = setup, setup.story, on_win
        self._briefed = False
        self._recorded: int | None = None  # the match whose win has been noted
        if all(side.throws for side in setup.mission.sides):
            self.hint_refusal = msg(
                "A puzzle has no hints. The menu can show its solution, a move at a time."
            )

    @functools.cached_property
    def _listed(self) -> Listed | None:
        return listed_for(self._setup)

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        screen = self.screen
        if not self._briefed and screen.on_top:
            self._briefed = True
            if screen.scene.battle.round <= 1 and not screen.latest.result:
                self._brief()
        usual(seconds)
        if screen.latest.result and self._recorded != screen.latest.match:
            self._recorded = screen.latest.match
            self._record()

    def menu_items(self, usual: list[MenuItem]) -> list[MenuItem]:
        items = [MenuItem(msg("Briefing"), "book", self._brief)]
        if self.screen.offline:
            items.append(MenuItem(msg("Start again"), "again", self.screen.session.restart))
        if solution := self._solution():
            items.append(MenuItem(msg("A solution"), "hint", solution))
        return items + usual

    def result_screen(self, result: Result, usual: Callable[[Result], Screen]) -> Screen:
        screen = self.screen
        return MissionResult(screen.window, screen.session, result, screen.scene.battle, self._solution())

    def _brief(self) -> None:
        window, people = self.screen.window, self.screen.people
        record = window.profiles.value.missions_of(self.screen.looks[people[0]].stored_name) if people else {}
        window.push(
            Briefing(window, self._setup, sorted(record.get(self._listed.id, ())) if self._listed else ())
        )

    def _solution(self) -> Callback | None:
        listed = self._listed if self.screen.offline else None
        solved = listed and solutions.current(listed.mission)
        return partial(show_solution, self.screen.window, listed.mission) if listed and solved else None

    def _record(self) -> None:
        screen, profiles = self.screen, self.screen.window.profiles
        won = medals_won(self._setup, screen.latest.views[None].battle)
        if won is None:
            return
        if self._on_win and (match := screen.session.table.match):
            self._on_win(match, won)
        if self._listed:
            for seat in set(screen.people) & set(self._story.players):
                screen.profile_of(seat).missions.setdefault(self._story.id, set()).update(won)
            profiles.save()
