"""The card table, in a replay."""

from bugbattle.cards.model import Action
from bugbattle.client.cards.table import panels
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.replay_viewer import ReplayViewer
from bugbattle.client.match.screen import MenuItem
from bugbattle.client.shell.profiles import Profile
from bugbattle.session.replay import ONLY_WATCHING


class CardReplay(ReplayViewer, CardTable):
    def forget(self) -> None:
        self.scene.log.clear()

    @property
    def profile(self) -> Profile:
        return Profile()

    @property
    def my_turn(self) -> bool:
        return False

    @property
    def prompt(self) -> str:
        if self.view.table.hand_over:
            return "The hand is over"
        return "Has the turn" if self.scene.table.turn.seat == self.near else "Is waiting"

    def refusal(self, action: Action) -> str:
        return ONLY_WATCHING

    def menu_items(self) -> list[MenuItem]:
        return [item for item in super().menu_items() if item.label != "Learning"]

    def draw_verdict(self, ui: Ui, mat: Box) -> None:
        panels.draw_verdict(ui, mat, self.scene, self.names, self.rules.house.hands_to_win, deal=None)
