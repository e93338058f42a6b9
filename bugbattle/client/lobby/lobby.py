"""The lobby of a LAN table, shown before a match and between matches."""

from functools import partial

from bugbattle.client.common.choices.ways import PARTY, outgrown
from bugbattle.client.common.files.keeping import KEEP
from bugbattle.client.common.page import Page
from bugbattle.client.common.phones import phones_of
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.lobby.rules import RulesPanel
from bugbattle.client.lobby.sharing import draw_share_button
from bugbattle.client.match.lan.chat import ChatPanel
from bugbattle.client.match.lan.dialogs import ask_to_stop
from bugbattle.client.match.lan.phones import PHONES_TIP, PLAY_WITH_PHONES, effect_of_leaving, invite_phones
from bugbattle.client.match.lan.seats import SeatsPanel
from bugbattle.client.match.lan.standings import StandingsDialog
from bugbattle.client.match.screen import SessionScreen
from bugbattle.client.menus.phone_table import PHONES_TABLE, table_title
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.game import MIN_SEATS
from bugbattle.engine.messages import Text, joined, msg, one_of, plural
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.session import Session
from bugbattle.session.table.orders import FillSeat, PickAvatar, Ready, Start
from bugbattle.session.table.seats import AVATARS, EARNED_AVATARS, STAND_IN, is_phone


class Lobby(SessionScreen, Page):
    guided = False

    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window, session)
        self._rules = RulesPanel(window, session)
        self._seats = SeatsPanel(window, session)
        self._chat = ChatPanel(window, session)
        self._size = len(session.seats)
        self._start_due = False  # once the open seats have been removed or filled
        # The host comes from the standings, unless the evening has only just been opened again.
        table = self._seats.table
        self._standings_due = (
            bool(table.evening.outcomes) and table.fresh and (table.restored or not session.hosting)
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.session.started:
            self.hand_over()
            return
        if self._start_due and not self.session.link.sending:
            self._start_due = False
            self._start_with_those_here()
        self._bring_avatars()
        self._follow_size()
        if self._standings_due:
            self._standings_due = False
            self.window.pop_up(StandingsDialog(self.window, self.session))

    def _follow_size(self) -> None:
        """Change to Party when the table grows to the size for it."""
        snapshot = TableSnapshot.of(self.session)
        size, options = len(snapshot.table.seats), snapshot.table.options
        free = snapshot.hosting and snapshot.table.fresh and not self._rules.way_picked
        if free and outgrown(snapshot.game, options, self._size, size):
            if self.session.rearrange(changes=PARTY.values):
                return  # another order is on its way, so the next frame tries again
            self.window.toast(msg("With four or more, Party gives everyone turns. It is chosen now."))
        self._size = size

    def _bring_avatars(self) -> None:
        """Give the people at this screen the bugs that they picked last time."""
        for index, seat in enumerate(self.session.seats):
            if seat.peer != self.session.link.me or self.session.link.sending:
                continue
            species = self.window.profiles.value.avatar_of(seat.name)
            lost = species in EARNED_AVATARS and seat.avatar != species  # as when a seat has been removed
            if lost or (species in AVATARS and not seat.avatar):
                self.session.order(PickAvatar(index, species))

    def back(self) -> None:
        self._seats.refresh()
        snapshot = self._seats.snapshot
        phones = effect_of_leaving(snapshot)
        if snapshot.machines_present == 1 and not phones:
            self.leave()
            return
        answers = [Answer(msg("Leave"), self.leave), Answer(msg("Stay"))]
        if snapshot.hosting and snapshot.table.evening.started:
            answers.insert(1, Answer(msg("Stop for everyone"), partial(ask_to_stop, self._seats)))
        text = phones or msg("The others can stay and play.")
        self.window.push(MessageDialog(self.window, msg("Leave this table?"), text, answers))

    def invite_phones(self) -> None:
        invite_phones(self.window, self.session, self._start_with_those_here)

    def draw(self, ui: Ui) -> None:
        snapshot = TableSnapshot.of(self.session)
        title = table_title(snapshot.table.name_of(snapshot.table.host))
        is_big_screen = snapshot.hosting and phones_of(self.session) and not snapshot.my_seats
        content = self.frame(ui, PHONES_TABLE if is_big_screen else title)
        draw_share_button(ui, self.window, content)
        foot, panels = content.cut_bottom(68, gap=16)
        seats, panels = panels.cut_left(470, gap=14)
        chat, rules = panels.cut_right(286, gap=14)
        go, invitation = foot.cut_right(286, gap=14)
        phones, chat = chat.cut_bottom(60, gap=12)
        ui.button(PLAY_WITH_PHONES, phones, self.invite_phones, icon="phone", tip=PHONES_TIP, size=23)
        if self.brought:
            keep, rules = rules.cut_bottom(52, gap=12)
            ui.button(
                KEEP, keep, self.offer_to_keep, icon="save", tip=msg("Of the files that the host brought.")
            )
        self._seats.draw(ui, seats)
        self._draw_main_button(ui, go, snapshot)
        self._rules.draw(ui, rules)
        self._chat.draw(ui, chat)
        self._draw_invitation(ui, invitation, snapshot)
        ui.keep_readable(seats, rules, invitation, chat.cut_top(60)[0])
        self.draw_problem(ui)

    def _draw_invitation(self, ui: Ui, box: Box, snapshot: TableSnapshot) -> None:
        ui.panel(box)
        line = box.inset(22, 0).moved(0, -2)
        if snapshot.code:
            label = msg("Code: {code}", code=snapshot.code)
            code, line = line.cut_right(min(330, ui.measure(label, 22, Weight.BLACK) + 40), gap=12)
            ui.text(label, code, 22, weight=Weight.BLACK, align="right", icon="lock")
        alone = snapshot.addresses[0].startswith("127.")
        here = (
            msg("No network. On this computer, join at")
            if snapshot.hosting
            else msg("On this computer, join at")
        )
        words = here if alone else msg("Friends can join at")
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
        if snapshot.hosting:
            refusal = None if _seats_to_spare(snapshot) else snapshot.refusal(Start(0))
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
        elif self._seats.seats_to_ask_for():
            ui.button(msg("Ask for a seat"), box, self._seats.ask_for_seat, icon="person", size=26)
        else:
            ui.panel(box)
            queued = any(person.peer == snapshot.me for person in snapshot.table.queue)
            words = msg("Waiting for a seat") if queued else msg("You are watching")
            ui.text(words, box.moved(0, -2), 22, QUIET, align="center", icon="eye")

    def _ask_to_start(self) -> None:
        snapshot = TableSnapshot.of(self.session)
        others = (seat for seat in snapshot.table.seats if seat.peer not in (None, snapshot.me))
        doubts, start = [], Answer(msg("Start anyway"), self._start)
        if spare := _seats_to_spare(snapshot):
            doubts.append(plural("{n} seat is still open.", "{n} seats are still open.", spare))
            start = Answer(msg("Start without them"), self._start_with_those_here)
        if unready := [
            seat.shown_name for seat in others if not (seat.ready or seat.bot or is_phone(seat.peer))
        ]:
            doubts.append(msg("Not ready yet: {names}.", names=joined(", ", unready)))
        if doubts:
            answers = [start, Answer(msg("Wait"))]
            self.window.push(MessageDialog(self.window, msg("Start already?"), joined("\n", doubts), answers))
        else:
            self._start()

    def _start_with_those_here(self) -> None:
        """One order at a time: open seats go, or get bots if they are needed, and then the match starts."""
        snapshot = TableSnapshot.of(self.session)
        seats = snapshot.table.seats
        taken = [index for index, seat in enumerate(seats) if not seat.open]
        free = [index for index, seat in enumerate(seats) if seat.open]
        if not free:
            self._start()
            return
        is_removed = _seats_to_spare(snapshot) and self.session.rearrange(seats=taken) is None
        refusal = None if is_removed else self.session.order(FillSeat(free[0], STAND_IN))
        self._seats.show_refusal(refusal)
        self._start_due = refusal is None

    def _start(self) -> None:
        self._seats.show_refusal(self.session.start())


def _seats_to_spare(snapshot: TableSnapshot) -> int:
    """The open seats, if there are enough players without them."""
    table = snapshot.table
    spare = sum(seat.open for seat in table.seats)
    return spare if table.fresh and len(table.seats) - spare >= MIN_SEATS else 0
