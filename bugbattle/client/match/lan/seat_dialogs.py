"""The dialogs about a seat. Others change the table while they are open, so they close once outdated."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bugbattle.client.common.people.who_plays import WhoPlays
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.engine.messages import Text, joined, msg, plural
from bugbattle.session.table.orders import AddPerson, FillSeat, Kick
from bugbattle.session.table.permissions import SEATS_CHANGED
from bugbattle.session.table.seats import ME, all_named, is_phone, shown_as


class SeatCommand(NamedTuple):
    """A line of a seat's menu."""

    label: Text
    icon: str
    do: Callback


class SeatMenu(Dialog):
    def __init__(self, lan: LanPanel, title: Text, list_commands: Callable[[], list[SeatCommand]]) -> None:
        super().__init__(lan.window)
        self._lan, self._title, self._list_commands = lan, title, list_commands
        self._commands = list_commands()

    def update(self, seconds: float) -> None:
        self._lan.refresh()
        before, self._commands = self._commands, self._list_commands()
        if [each.label for each in before] != [each.label for each in self._commands]:
            self.close()

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, self._title, 440, min(len(self._commands), 9) * 62 - 10)
        for index, row in ui.listing("Choices", content, len(self._commands), 52, gap=10):
            command = self._commands[index]
            ui.button(
                command.label, row, partial(self.close_and, command.do), icon=command.icon, default=index == 0
            )


class NameDialog(WhoPlays):
    """Changes who sits in a seat of this computer, or seats one more. With no `index`, they get the next."""

    def __init__(self, lan: LanPanel, index: int | None) -> None:
        self._lan, self._index = lan, index
        self._seat = None if index is None else lan.table.seats[index]
        own = self._seat.name if self._seat and index in lan.snapshot.my_seats else ""
        taken = (lan.table.seats[seat].name for seat in lan.snapshot.my_seats if seat != index)
        super().__init__(lan.window, self._send, msg("Who sits here?"), current=own, taken=taken)

    def update(self, seconds: float) -> None:
        if not self._close_if_outdated():
            super().update(seconds)

    def _close_if_outdated(self) -> bool:
        self._lan.refresh()
        if self._index is None or self._seat is None or self._lan.still_seats(self._index, self._seat):
            return False
        self.close_and(self._lan.show_refusal, SEATS_CHANGED)
        return True

    def _send(self, name: str) -> None:
        if not self._close_if_outdated():
            self._lan.order(AddPerson(name) if self._index is None else FillSeat(self._index, ME, name))


def ask_to_send_away(lan: LanPanel, peer: str) -> None:
    names = lan.table.names_at(peer)
    text = plural(
        "{names} has to leave. That computer cannot join again until you let it back, under Players.",
        "{names} have to leave. Their computer cannot join again until you let it back, under Players.",
        len(names),
        names=all_named(names),
    )
    if is_phone(peer):
        text = msg(
            "{name} has to leave. That phone cannot join again until you let it back, under Players.",
            name=shown_as(names[0]),
        )
    elif phones := [lan.table.name_of(phone) for phone in lan.table.phones_at(peer)]:
        text = joined(
            " ", [text, msg("Its phones must scan another code: {names}.", names=all_named(phones))]
        )
    answers = [Answer(msg("Send away"), partial(lan.order, Kick(peer))), Answer(msg("Cancel"))]
    lan.window.push(MessageDialog(lan.window, msg("Send them away?"), text, answers))
