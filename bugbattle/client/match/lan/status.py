"""What a LAN table adds to any screen of its session: notices, questions, timers and menu items."""

import math
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import INK, NOTICE, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.chat import wording
from bugbattle.client.match.lan.dialogs import PauseDialog, PlayersDialog, ask_to_stop
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.match.lan.phones import PLAY_WITH_PHONES, PhonesDialog, stranded_phones
from bugbattle.client.match.lan.seats import SeatsPanel
from bugbattle.client.match.lan.standings import StandingsDialog
from bugbattle.client.match.overlay import MenuItem
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Message, Text, joined, msg, plural
from bugbattle.session.session import Session
from bugbattle.session.table.orders import AnswerSeatRequest, Pause, ReplaceAbsent, WaitLonger
from bugbattle.session.table.seats import Seat, all_named, is_phone, shown_as

_BELOW_TOASTS = 140
_TIMER = (124, 40)  # room for the longest, so that it stays in place as it counts
_WARNING_SECONDS = 10  # the turn timer shows to everyone from here on


class _Prompt(NamedTuple):
    key: Hashable  # the dialog stays open for as long as this is unchanged
    title: Text
    text: Text
    answers: list[Answer]


class LanStatus(LanPanel):
    def __init__(
        self, window: Window, session: Session, open_menu: Callback, invite_phones: Callback
    ) -> None:
        super().__init__(window, session)
        self._invite_phones = invite_phones
        self._offered_to: set[str] = set()  # the stranded phones for which the code has been offered
        self._drawn: Hashable = None
        self._known = self.table  # as of the last update
        self._last_line = self.table.evening.last_line
        self._asked: tuple[Hashable, MessageDialog] | None = None
        self._pause = PauseDialog(self, open_menu)

    def update(self) -> None:
        before = self._known
        self.refresh()
        self._known = self.table
        if self._drawn != (appearance := self._appearance()):
            self._drawn = appearance
            self.window.redraw()
        if self.table.guests.keys() - before.guests.keys():
            self.window.sounds.play("join")
        shown = any(isinstance(screen, StandingsDialog) for screen in self.window.screens)
        if self.table.evening.ended and not (before.evening.ended or shown):
            self.window.pop_up(StandingsDialog(self.window, self.session))
        self._relay_chat()
        self._show_pause()
        self._ask(self._next_prompt())

    def menu_items(self) -> list[MenuItem]:
        link, snapshot = self.session.link, self.snapshot
        items = [] if link.offline else self._table_items()
        if snapshot.on_minority_branch:
            items.append(MenuItem(msg("Join the others"), "lan", link.rejoin))
        if snapshot.lacks_majority:
            items.append(MenuItem(msg("Play on with bots"), "bot", link.play_on))
        return items

    def _table_items(self) -> list[MenuItem]:
        snapshot = self.snapshot
        items = [
            MenuItem(msg("Players and chat"), "chat", self._open_dialog),
            MenuItem(PLAY_WITH_PHONES, "phone", self._invite_phones),
        ]
        if (seats := SeatsPanel(self.window, self.session)).seats_to_ask_for():
            items.append(MenuItem(msg("Ask for a seat"), "person", seats.ask_for_seat))
        if not (snapshot.problem or self.table.paused_by or snapshot.refusal(Pause(True))):
            items.append(MenuItem(msg("Pause for everyone"), "pause", partial(self.order, Pause(True))))
        if snapshot.hosting and not snapshot.problem:
            items.append(MenuItem(msg("Stop for everyone"), "save", partial(ask_to_stop, self)))
        return items

    def _open_dialog(self) -> None:
        self.window.push(PlayersDialog(self.window, self.session))

    def draw(self, ui: Ui, room: Box | None) -> None:
        """Why the table is paused, or how long it will wait."""
        self.refresh()
        snapshot, waits, seconds = self.snapshot, self._waits(), self._seconds_left()
        top = (room or ui.box).place((room or ui.box).w, 0)._replace(y=_BELOW_TOASTS)
        if snapshot.failure:
            return  # a dialog says it
        if snapshot.problem:
            play_on = Answer(msg("Play on"), self.session.link.play_on)
            _banner(ui, top, snapshot.problem, [play_on] * snapshot.lacks_majority)
        elif waits and not self.table.paused_by:
            seats, left = zip(*waits, strict=True)
            names = joined(", ", (self.table.seats[seat].shown_name for seat in seats))
            text = msg(
                "Out of reach: {names}. A bot steps in after {seconds} s.", names=names, seconds=left[0]
            )
            skip, longer = ReplaceAbsent(seats[0]), WaitLonger(self.table.seats[seats[0]].peer or "")
            answers = [
                Answer(msg("Wait longer"), partial(self.order, longer)),
                Answer(msg("Don’t wait"), partial(self.order, skip)),
            ]
            answers = [] if snapshot.refusal(skip) else answers
            if any(is_phone(self.table.seats[seat].peer) for seat in seats):
                answers.insert(0, Answer(msg("Show the code"), self._invite_phones))
            _banner(ui, top, text, answers)
        elif seconds is not None:
            fill = NOTICE if seconds <= _WARNING_SECONDS else INK
            corner = room.inset(70, 30).at(1, 0) if room else ui.make_room(top.place(*_TIMER)).center
            ui.pill(msg("{seconds} s", seconds=seconds), corner, 22, fill, WHITE, icon="clock")

    def _appearance(self) -> Hashable:
        """Changes whenever this, or any panel of the table, has to be drawn again."""
        snapshot, table = self.snapshot, self.table
        people = (
            table.seats,
            tuple(table.guests.items()),
            table.host,
            table.evening,
            table.paused_by,
            table.held,
        )
        lobby = table.configurations, table.settings, snapshot.playing, snapshot.addresses
        return people, lobby, snapshot.problem, self._waits(), self._seconds_left()

    def _waits(self) -> tuple[tuple[int, int], ...]:
        """Each seat that a match is waiting for, with the whole seconds of grace that it has left."""
        return tuple((seat, math.ceil(seconds)) for seat, seconds in self.snapshot.grace_left.items())

    def _seconds_left(self) -> int | None:
        seconds = self.snapshot.turn_left
        if seconds is None:
            return None
        return math.ceil(seconds) if self.snapshot.my_turn or seconds <= _WARNING_SECONDS else None

    def _relay_chat(self) -> None:
        in_view = not self.table.match or isinstance(self.window.top, PlayersDialog)
        for line in self.table.evening.chat:
            if line.number > self._last_line and self.window.settings.chat and not in_view:
                self.window.toast(msg("{name}: {line}", name=shown_as(line.name), line=wording(line)))
        self._last_line = self.table.evening.last_line

    def _show_pause(self) -> None:
        shown = self._pause in self.window.screens
        if self.table.paused_by and not (shown or self._is_asking):
            self.window.pop_up(self._pause)
        elif shown and not (self.table.paused_by or self._is_asking):
            self._pause.close()

    @property
    def _is_asking(self) -> bool:
        return self._asked is not None and self._asked[1] in self.window.screens

    def _ask(self, prompt: _Prompt | None) -> None:
        """Each prompt opens once, and closes by itself when its cause has gone."""
        if self._asked and (prompt is None or prompt.key != self._asked[0]):
            self._asked[1].close()
            self._asked = None
        if prompt and not self._asked:
            dialog = MessageDialog(self.window, prompt.title, prompt.text, prompt.answers, escapable=False)
            self._asked = prompt.key, dialog
            self.window.pop_up(dialog)

    def _next_prompt(self) -> _Prompt | None:
        snapshot, table, link = self.snapshot, self.table, self.session.link
        if snapshot.failure:
            answers = [Answer(msg("OK"), self.window.go_home)]
            stopped = snapshot.failure.cause == "stopped"
            title = msg("That is all for today") if stopped else msg("You are off the table")
            return _Prompt("failure", title, snapshot.failure.message, answers)
        if snapshot.on_minority_branch:
            text = msg(
                "The network split, and the other side played on too. You can go back to them. "
                "The match as it went here is then kept as a save."
            )
            answers = [Answer(msg("Join them"), link.rejoin), Answer(msg("Stay here"))]
            return _Prompt("split", msg("The others are back"), text, answers)
        if snapshot.lacks_majority:
            text = msg(
                "The game goes on by itself if they come back. Or play on now, with bots keeping their seats."
            )
            leave = Answer(msg("Save and leave") if self._is_saved else msg("Leave"), self._leave)
            answers = [Answer(msg("Wait")), Answer(msg("Play on"), link.play_on), leave]
            return _Prompt("stalled", msg("The others are out of reach"), text, answers)
        for peer, guest in table.guests.items() if snapshot.hosting else ():
            if guest.wanted_seat is not None and table.can_be_claimed(guest.wanted_seat):
                yes, no = (partial(self.order, AnswerSeatRequest(peer, consent)) for consent in (True, False))
                title = msg("{name} would like to play", name=shown_as(guest.name))
                seat = table.seats[guest.wanted_seat]
                text = msg(
                    "May {name} take over from the bot {bot}?", name=shown_as(guest.name), bot=seat.shown_name
                )
                if seat.peer:
                    title = msg("Is this {name}?", name=seat.shown_name)
                    text = _claim(peer, shown_as(guest.name), seat)
                return _Prompt(("seat", peer), title, text, [Answer(msg("Yes"), yes), Answer(msg("No"), no)])
        return self._offer_of_the_code()

    def _offer_of_the_code(self) -> _Prompt | None:
        """Once for the phones that a lost computer or a saved table has left, and not as each comes back."""
        names = stranded_phones(self.session, self.snapshot)
        is_shown = any(isinstance(screen, PhonesDialog) for screen in self.window.screens)
        is_news = not (is_shown or self._offered_to.issuperset(names))
        self._offered_to = set(names)
        if not (names and (is_news or (self._asked and self._asked[0] == "phones" and self._is_asking))):
            return None
        text = plural(
            "{names} played on a phone, and gets the seat back by scanning this computer’s code.",
            "{names} played on phones, and get their seats back by scanning this computer’s code.",
            len(names),
            names=all_named(names),
        )
        answers = [Answer(msg("Show the code"), self._invite_phones), Answer(msg("Not now"))]
        return _Prompt("phones", msg("Bring the phones back"), text, answers)

    @property
    def _is_saved(self) -> bool:
        return self.snapshot.playing and self.snapshot.save_path is not None

    def _leave(self) -> None:
        if self._is_saved:
            self.window.toast(msg("The match is saved. Any of its players can host it again from LAN play."))
        self.window.go_home()


def _claim(peer: str, guest: Text, seat: Seat) -> Message:
    if is_phone(peer):
        return msg(
            "A phone that the table does not know asks for {name}’s seat. Say yes only if it is {name}.",
            name=seat.shown_name,
        )
    return msg(
        "Somebody who came as {guest} asks for {name}’s seat, from a computer that the table "
        "does not know. Say yes only if it is {name}.",
        guest=guest,
        name=seat.shown_name,
    )


def _banner(ui: Ui, top: Box, text: Text, answers: list[Answer]) -> None:
    room = 170 * len(answers)
    w = min(ui.measure(text, 21) + 4, max(850 - room, 510))
    banner = ui.make_room(top.place(w + 48 + room, max(64, ui.height(text, w, 21) + 30), down=0))
    ui.panel(banner, NOTICE, lip=NOTICE)
    ui.area("Banner", banner)
    buttons, words = banner.inset(24, 12).cut_right(room)
    ui.paragraph(text, words, 21, WHITE, align="center", down=0.5)
    for answer, box in zip(answers, buttons.columns(len(answers)), strict=True):
        assert answer.then
        ui.button(answer.label, box.place(box.w - 8, 44, 1).moved(10, 0), answer.then)
