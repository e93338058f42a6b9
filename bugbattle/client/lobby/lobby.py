"""Where a party gathers before a match, and between two."""

from functools import partial

from bugbattle.client.common.page import Page
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.lobby.rules import RulesPanel
from bugbattle.client.match.lan.chat import ChatPanel
from bugbattle.client.match.lan.seats import SeatsPanel
from bugbattle.client.match.screen import SessionScreen
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Ready, Start


class Lobby(SessionScreen, Page):
    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window, session)
        self._seats = SeatsPanel(window, session)
        self._rules = RulesPanel(window, session)
        self._chat = ChatPanel(window, session)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.session.started:
            self.hand_over()

    def back(self) -> None:
        table = self.session.table
        if sum(guest.presence == "here" for guest in table.guests.values()) == 1:
            self.leave()
            return
        answers = [Answer("Leave", self.leave), Answer("Stay")]
        self.window.push(
            MessageDialog(self.window, "Leave this table?", "The others can stay and play.", answers)
        )

    def draw(self, ui: Ui) -> None:
        table = self.session.table
        foot, panels = self.frame(ui, f"{table.name_of(table.leader)}’s table").cut_bottom(68, gap=16)
        seats, panels = panels.cut_left(470, gap=14)
        chat, rules = panels.cut_right(286, gap=14)
        go, invitation = foot.cut_right(286, gap=14)
        with self.session.lock:  # the seats must not change under our hands
            self._seats.draw(ui, seats)
            self._draw_go(ui, go)
        self._rules.draw(ui, rules)  # a map's picture may take long, and the network must not wait for it
        self._chat.draw(ui, chat)
        self._draw_invitation(ui, invitation)
        self.draw_problem(ui)

    def _draw_invitation(self, ui: Ui, box: Box) -> None:
        link = self.session.link
        ui.panel(box)
        line = box.inset(22, 0).moved(0, -2)
        if link.code:
            code, line = line.cut_right(
                min(330, ui.measure(f"Code: {link.code}", 22, Weight.BLACK) + 40), gap=12
            )
            ui.text(f"Code: {link.code}", code, 22, weight=Weight.BLACK, align="right", icon="lock")
        alone = link.addresses[0].startswith("127.")
        words = "No network. On this computer, join at" if alone else "Friends can join at"
        caption = ui.text(words, line, 19, QUIET, Weight.BOLD, icon="lan")
        _, address = line.cut_left(caption.w, gap=10)
        ui.text(link.addresses[0], address, 24, weight=Weight.BLACK)
        if others := link.addresses[1:]:
            ui.area("Addresses", address, Tip(f"If that does not work, try {' or '.join(others)}."))

    def _draw_go(self, ui: Ui, box: Box) -> None:
        session = self.session
        if session.link.leading:
            refusal = session.order_refusal(Start(0))
            ui.button("Start", box, self._ask_to_start, primary=True, icon="play", refusal=refusal, size=30)
        elif seats := session.my_seats:
            ready = session.seats[seats[0]].ready
            label, icon = ("Not ready", "cross") if ready else ("I’m ready", "check")
            ui.button(
                label,
                box,
                partial(self._seats.order, Ready(not ready)),
                primary=not ready,
                icon=icon,
                size=28,
            )
        else:
            ui.panel(box)
            ui.text("You are watching", box.moved(0, -2), 22, QUIET, align="center", icon="eye")

    def _ask_to_start(self) -> None:
        others = (seat for seat in self.session.seats if seat.peer not in (None, self.session.link.me))
        if unready := [seat.name for seat in others if not (seat.ready or seat.bot)]:
            text = f"Not ready yet: {', '.join(unready)}."
            answers = [Answer("Start anyway", self._start), Answer("Wait")]
            self.window.push(MessageDialog(self.window, "Start already?", text, answers))
        else:
            self._start()

    def _start(self) -> None:
        self._seats.unless_refused(self.session.start())
