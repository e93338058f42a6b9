"""The lobby of a LAN table, shown before a match and between matches."""

from functools import partial

from bugbattle.client.common.page import Page
from bugbattle.client.common.seating import AVATARS
from bugbattle.client.common.ways import PARTY, outgrown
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
from bugbattle.engine.messages import Text, joined, msg, one_of
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.session import Session
from bugbattle.session.table.orders import PickAvatar, Ready, Start
from bugbattle.session.table.seats import Seat


class _LobbySeats(SeatsPanel):
    """Changes to Party when the table grows to the size for it."""

    def __init__(self, rules: RulesPanel) -> None:
        super().__init__(rules.window, rules.session)
        self._rules = rules

    def rearrange(self, seats: list[Seat | int]) -> None:
        if self._rules.way_picked or not outgrown(
            self.snapshot.game, self.table.options, len(self.table.seats), len(seats)
        ):
            super().rearrange(seats)
        elif refusal := self.session.rearrange(seats=seats, changes=PARTY.values):
            self.show_refusal(refusal)
        else:
            self.window.toast(msg("With four or more, Party gives everyone turns. It is chosen now."))


class Lobby(SessionScreen, Page):
    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window, session)
        self._rules = RulesPanel(window, session)
        self._seats = _LobbySeats(self._rules)
        self._chat = ChatPanel(window, session)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.session.started:
            self.hand_over()
        else:
            self._bring_avatars()

    def _bring_avatars(self) -> None:
        """Give the people at this screen the bugs that they picked last time."""
        for index, seat in enumerate(self.session.seats):
            own = seat.peer == self.session.link.me and not seat.avatar and not self.session.link.sending
            if own and (species := self.window.profiles.value.avatar_of(seat.name)) in AVATARS:
                self.session.order(PickAvatar(index, species))

    def back(self) -> None:
        if TableSnapshot.of(self.session).machines_present == 1:
            self.leave()
            return
        answers = [Answer(msg("Leave"), self.leave), Answer(msg("Stay"))]
        self.window.push(
            MessageDialog(
                self.window, msg("Leave this table?"), msg("The others can stay and play."), answers
            )
        )

    def draw(self, ui: Ui) -> None:
        snapshot = TableSnapshot.of(self.session)
        title = msg("{name}’s table", name=snapshot.table.name_of(snapshot.table.leader))
        foot, panels = self.frame(ui, title).cut_bottom(68, gap=16)
        seats, panels = panels.cut_left(470, gap=14)
        chat, rules = panels.cut_right(286, gap=14)
        go, invitation = foot.cut_right(286, gap=14)
        self._seats.draw(ui, seats)
        self._draw_main_button(ui, go, snapshot)
        self._rules.draw(ui, rules)
        self._chat.draw(ui, chat)
        self._draw_invitation(ui, invitation, snapshot)
        self.draw_problem(ui)

    def _draw_invitation(self, ui: Ui, box: Box, snapshot: TableSnapshot) -> None:
        ui.panel(box)
        line = box.inset(22, 0).moved(0, -2)
        if snapshot.code:
            label = msg("Code: {code}", code=snapshot.code)
            code, line = line.cut_right(min(330, ui.measure(label, 22, Weight.BLACK) + 40), gap=12)
            ui.text(label, code, 22, weight=Weight.BLACK, align="right", icon="lock")
        alone = snapshot.addresses[0].startswith("127.")
        words = msg("No network. On this computer, join at") if alone else msg("Friends can join at")
        caption = ui.text(words, line, 19, QUIET, Weight.BOLD, icon="lan")
        _, address = line.cut_left(caption.w, gap=10)
        ui.text(snapshot.addresses[0], address, 24, weight=Weight.BLACK)
        if others := snapshot.addresses[1:]:
            choices: Text = others[0]
            for other in others[1:]:
                choices = one_of([choices, other])
            tip = msg("If that does not work, try {addresses}.", addresses=choices)
            ui.area("Addresses", address, Tip(tip))

    def _draw_main_button(self, ui: Ui, box: Box, snapshot: TableSnapshot) -> None:
        if snapshot.leading:
            refusal = snapshot.refusal(Start(0))
            ui.button(
                msg("Start"), box, self._ask_to_start, primary=True, icon="play", refusal=refusal, size=30
            )
        elif seats := snapshot.my_seats:
            ready = snapshot.table.seats[seats[0]].ready
            label, icon = (msg("Not ready"), "cross") if ready else (msg("I’m ready"), "check")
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
            ui.text(msg("You are watching"), box.moved(0, -2), 22, QUIET, align="center", icon="eye")

    def _ask_to_start(self) -> None:
        snapshot = TableSnapshot.of(self.session)
        others = (seat for seat in snapshot.table.seats if seat.peer not in (None, snapshot.me))
        if unready := [seat.name for seat in others if not (seat.ready or seat.bot)]:
            text = msg("Not ready yet: {names}.", names=joined(", ", unready))
            answers = [Answer(msg("Start anyway"), self._start), Answer(msg("Wait"))]
            self.window.push(MessageDialog(self.window, msg("Start already?"), text, answers))
        else:
            self._start()

    def _start(self) -> None:
        self._seats.show_refusal(self.session.start())
