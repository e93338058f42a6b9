"""Shows a mission's recorded solution, a move at a time, so that a player can stop at a hint."""

from collections import deque
from collections.abc import Callable

from bugbattle.client.common.people.players import player_name
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.matches.match import Match
from bugbattle.engine.messages import content, msg
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.session.table.seats import bot_name
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.setups import setup_of
from bugbattle.war.game import WAR
from bugbattle.war.model.mission_map import MissionMap, Solution
from bugbattle.war.model.state import Answer, Share


def show_solution(window: Window, mission: MissionMap) -> None:
    solution = solutions.current(mission)[0]
    if fault := solutions.replay_fault(mission, solution):
        window.push(
            MessageDialog(
                window, msg("That cannot be opened"), msg("A solution is wrong: {cause}.", cause=fault)
            )
        )
        return
    players = [
        Player(str(content(role.name)) or (bot_name(seat) if role.bot else player_name(window)))
        for seat, role in enumerate(mission.sides)
    ]
    session = Session.of_match(Match(WAR, setup_of(mission), solution.seed), players)
    window.push(Battlefield(window, session, SolutionOverlay(solution, mission.players)))


class SolutionOverlay(Overlay[Battlefield]):
    counts = False
    watching = True
    has_panel = True

    def __init__(self, solution: Solution, players: list[int]) -> None:
        self._entries, self._players = deque(solutions.entries_of(solution)), players
        self._allowed = 0  # of the players' moves that may still be shown

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        return ()

    def menu_items(self, usual: list[MenuItem]) -> list[MenuItem]:
        return []

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)
        if self._entries and self.screen.ready and self.screen.on_top:
            entry = self._entries[0]
            is_move = entry.seat in self._players and not isinstance(entry.action, Answer | Share)
            if self._allowed or not is_move:
                self._allowed -= is_move
                self.screen.session.act(self._entries.popleft().seat, entry.action)

    def draw_panel(self, ui: Ui, room: Box) -> None:
        panel = room.inset(10, 0)
        ui.panel(panel, radius=20)
        buttons, body = panel.inset(18, 12).cut_right(460, gap=16)
        heading, words = body.cut_top(32, gap=2)
        ui.text(msg("A solution"), heading, 24, weight=Weight.BLACK, icon="hint")
        about = msg("Look at as few moves as you like, and then try the rest yourself.")
        ui.paragraph(about if self._entries else msg("That is all of it. Now it is your turn!"), words, 20)
        upper, lower = buttons.cut_bottom(4)[1].rows(2, 10)
        one, rest = upper.columns(2, 10)
        over = None if self._entries else msg("There are no more moves.")
        ui.button(
            msg("Next move"),
            one,
            self._allow_one,
            primary=not over,
            icon="step-forward",
            refusal=over,
            size=21,
        )
        ui.button(msg("Show it all"), rest, self._allow_all, icon="fast-forward", refusal=over, size=21)
        ui.button(msg("Back to my own try"), lower, self.screen.close, primary=bool(over), size=21)

    def _allow_one(self) -> None:
        self._allowed = 1

    def _allow_all(self) -> None:
        self._allowed = len(self._entries)
