"""The dialogs that lie over a LAN match: its players and chat, its pause, and the host's ways to stop."""

from functools import partial

from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.chat import ChatPanel
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.match.lan.seats import SeatsPanel
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg, msg_in
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Pause, ReturnToLobby, SaveAndStop


class PlayersDialog(Dialog):
    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window)
        self._seats, self._chat = SeatsPanel(window, session), ChatPanel(window, session)

    def draw(self, ui: Ui) -> None:
        foot, panels = ui.box.place(820, 680).cut_bottom(60, gap=16)
        seats, chat = panels.cut_left(470, gap=14)
        invitation, back = foot.cut_left(470, gap=14)
        self._seats.draw(ui, seats)
        self._chat.draw(ui, chat)
        ui.panel(invitation)
        words = msg("Others can join at {address}", address=self._seats.snapshot.addresses[0])
        ui.text(words, invitation.inset(16, 0).moved(0, -2), 19, QUIET, Weight.BOLD, "center", "lan")
        ui.button(msg("Back to the game"), back, self.close, primary=True, icon="play")


class PauseDialog(Dialog):
    """Stays until some player goes on."""

    def __init__(self, lan: LanPanel, open_menu: Callback) -> None:
        super().__init__(lan.window)
        self._lan, self._open_menu = lan, open_menu

    def draw(self, ui: Ui) -> None:
        lan = self._lan
        buttons, words = self.frame(ui, msg("Paused"), 560, 140, closable=False).cut_bottom(58, gap=20)
        name = lan.table.shown_name(lan.table.paused_by or "")
        text = msg("{name} has paused the game for everyone. Any player can go on.", name=name)
        ui.paragraph(text, words, 21, align="center", down=0.3)
        go_on, menu = buttons.inset(20, 0).columns(2, 16)
        resume, refusal = partial(lan.order, Pause(False)), lan.snapshot.refusal(Pause(False))
        ui.button(msg_in("after a pause", "Go on"), go_on, resume, primary=True, icon="play", refusal=refusal)
        ui.button(msg("Menu"), menu, self.back, icon="menu")

    def back(self) -> None:
        self._open_menu()


def ask_to_stop(lan: LanPanel) -> None:
    answers = [Answer(msg("Save and stop"), partial(lan.order, SaveAndStop()))]
    text = msg("Everyone leaves with the same save, and any of you can open the table again another day.")
    if lan.table.playing:
        answers.append(Answer(msg("End the match"), partial(lan.order, ReturnToLobby())))
        text = msg(
            "Save and stop to go on another day, from any of your computers.\n"
            "End the match to go back to the lobby. It then gives no points."
        )
    lan.window.push(
        MessageDialog(lan.window, msg("Stop for everyone?"), text, [*answers, Answer(msg("Cancel"))])
    )
