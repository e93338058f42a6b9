"""What a LAN table adds to any screen of its session: news, questions, clocks, and the players' dialog."""

import math
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import INK, NOTICE, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.chat import ChatPanel
from bugbattle.client.match.lan.panel import Panel, appearance
from bugbattle.client.match.lan.seats import SeatsPanel
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text
from bugbattle.session.session import Session
from bugbattle.session.table.orders import AnswerSeatRequest, ReplaceAbsent

_BELOW_TOASTS = 140
_HURRY_SECONDS = 10  # the turn timer shows to everyone from here on


class _Query(NamedTuple):
    title: str
    text: Text
    answers: list[Answer]


class LanStatus(Panel):
    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window, session)
        self._drawn: Hashable = None
        self._heard = session.table.chat[-1].number if session.table.chat else 0
        self._company = self._count_company()
        self._asked: tuple[str, MessageDialog] | None = None

    def update(self) -> None:
        with self.session.lock:
            now = appearance(self.session), self.session.link.problem, self._waits(), self._seconds_left()
            if now != self._drawn:
                self._drawn = now
                self.window.redraw()
            if self._company < (company := self._count_company()):
                self.window.sounds.play("join")
            self._company = company
            self._relay_chat()
            self._ask(self._query())

    def open_dialog(self) -> None:
        self.window.push(_PartyDialog(self.window, self.session))

    def draw(self, ui: Ui, room: Box | None) -> None:
        """Why the table stands still, or how long it will wait."""
        with self.session.lock:
            link = self.session.link
            problem, waits, seconds = link.problem, self._waits(), self._seconds_left()
            top = (room or ui.box).place((room or ui.box).w, 0)._replace(y=_BELOW_TOASTS)
            if problem:
                _banner(ui, top, problem, Answer("Go on", link.play_on) if link.lacks_majority else None)
            elif waits:
                seats, left = zip(*waits, strict=True)
                names = ", ".join(self.table.seats[seat].name for seat in seats)
                skip = ReplaceAbsent(seats[0])
                answer = (
                    None
                    if self.session.order_refusal(skip)
                    else Answer("Don’t wait", partial(self.order, skip))
                )
                _banner(ui, top, f"Out of reach: {names}. A bot steps in after {left[0]} s.", answer)
            elif seconds is not None:
                fill = NOTICE if seconds <= _HURRY_SECONDS else INK
                corner = room.inset(70, 30).at(1, 0) if room else top.center
                ui.pill(f"{seconds} s", corner, 22, fill, WHITE, icon="clock")

    def _waits(self) -> tuple[tuple[int, int], ...]:
        """Each seat that a match is waiting for, with the seconds of grace that it has left."""
        seats = self.table.missing if self.table.playing else ()
        return tuple((seat, math.ceil(self.session.link.grace_left(seat) or 0)) for seat in seats)

    def _seconds_left(self) -> int | None:
        seconds, match = self.session.link.turn_left(), self.table.match
        if seconds is None or match is None:
            return None
        ours = any(seat in match.waiting_for for seat in self.session.my_seats)
        return math.ceil(seconds) if ours or seconds <= _HURRY_SECONDS else None

    def _count_company(self) -> int:
        return sum(guest.presence == "here" for guest in self.table.guests.values())

    def _relay_chat(self) -> None:
        in_view = not self.table.match or isinstance(self.window.top, _PartyDialog)
        for line in self.table.chat:
            if line.number > self._heard and self.window.settings.chat and not in_view:
                self.window.toast(f"{line.name}: {line.text}")
        self._heard = self.table.chat[-1].number if self.table.chat else 0

    def _ask(self, query: _Query | None) -> None:
        """Each question is asked once, and taken back when it has answered itself."""
        if self._asked and (query is None or query.title != self._asked[0]):
            self._asked[1].close()
            self._asked = None
        if query and not self._asked:
            self._asked = query.title, MessageDialog(self.window, *query, escapable=False)
            self.window.push(self._asked[1])

    def _query(self) -> _Query | None:
        link, table = self.session.link, self.table
        leave = Answer(
            "Save and leave" if table.playing and self.session.autosave.path else "Leave", self._leave
        )
        if link.failure:
            return _Query("You are off the table", link.failure.message, [Answer("OK", self.window.go_home)])
        if link.on_minority_branch:
            text = (
                "The network split, and the other side played on too. You can go back to them. "
                "The match as it went here is then kept as a save."
            )
            return _Query(
                "The others are back", text, [Answer("Join them", link.rejoin), Answer("Stay here")]
            )
        if link.lacks_majority:
            text = (
                "The game goes on by itself if they come back. Or play on now, with bots keeping their seats."
            )
            return _Query(
                "The others are out of reach", text, [Answer("Wait"), Answer("Play on", link.play_on), leave]
            )
        for peer, guest in table.guests.items() if link.leading else ():
            if guest.asks is not None and table.may_have(guest.asks):
                yes, no = (partial(self.order, AnswerSeatRequest(peer, consent)) for consent in (True, False))
                text = f"May {guest.name} take over from the bot {table.seats[guest.asks].name}?"
                return _Query(
                    f"{guest.name} would like to play", text, [Answer("Yes", yes), Answer("No", no)]
                )
        return None

    def _leave(self) -> None:
        if self.table.playing and self.session.autosave.path:
            self.window.toast("The match is saved. Any of its players can host it again from LAN play.")
        self.window.go_home()


def _banner(ui: Ui, top: Box, text: Text, answer: Answer | None) -> None:
    room = 170 if answer else 0
    w = min(ui.measure(text, 21) + 4, 680)
    banner = top.place(w + 48 + room, max(64, ui.height(text, w, 21) + 30), down=0)
    ui.panel(banner, NOTICE, lip=NOTICE)
    ui.area("Banner", banner)
    button, words = banner.inset(24, 12).cut_right(room)
    ui.paragraph(text, words, 21, WHITE, align="center", down=0.5)
    if answer and answer.then:
        ui.button(answer.label, button.place(room - 8, 44, 1).moved(10, 0), answer.then)


class _PartyDialog(Dialog):
    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self._seats, self._chat = SeatsPanel(window, session), ChatPanel(window, session)

    def draw(self, ui: Ui) -> None:
        foot, panels = ui.box.place(820, 680).cut_bottom(60, gap=16)
        seats, chat = panels.cut_left(470, gap=14)
        with self._session.lock:
            self._seats.draw(ui, seats)
            self._chat.draw(ui, chat)
        ui.button("Back to the game", foot.place(320, foot.h), self.close, primary=True, icon="play")
