"""The dialogs about a seat. Others change the table while they are open, so they close once outdated."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.engine.messages import Text, all_of, msg, plural
from bugbattle.session.table.orders import AddPerson, FillSeat, Kick, Order
from bugbattle.session.table.permissions import SEATS_CHANGED
from bugbattle.session.table.seats import MAX_NAME, ME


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


class NameDialog(Dialog):
    """Renames or seats a person at this computer. With no `index`, they get the next seat."""

    def __init__(self, lan: LanPanel, index: int | None) -> None:
        super().__init__(lan.window)
        self._lan, self._index, self._name = lan, index, ""
        self._seat = None if index is None else lan.table.seats[index]
        self._renaming = index in lan.snapshot.my_seats

    def update(self, seconds: float) -> None:
        self._close_if_outdated()

    def draw(self, ui: Ui) -> None:
        title = msg("Change the name") if self._renaming else msg("Who sits here?")
        done, field = self.frame(ui, title, 400, 126).cut_bottom(58, gap=20)
        change, hint = (
            partial(setattr, self, "_name"),
            self._seat.name if self._seat and self._renaming else None,
        )
        ui.field(
            msg("Name"), field, self._name, change, limit=MAX_NAME, hint=hint, submit=self._send, default=True
        )
        label = msg("Done") if self._renaming else msg("Sit down")
        ui.button(label, done.place(240, done.h), self._send, primary=True)

    def _close_if_outdated(self) -> bool:
        self._lan.refresh()
        if self._index is None or self._seat is None or self._lan.still_seats(self._index, self._seat):
            return False
        self.close_and(self._lan.show_refusal, SEATS_CHANGED)
        return True

    def _send(self) -> None:
        order: Order = AddPerson(self._name) if self._index is None else FillSeat(self._index, ME, self._name)
        unchanged = self._renaming and not self._name.strip()
        if not self._close_if_outdated() and (unchanged or self._lan.order(order)):
            self.close()


def ask_to_send_away(lan: LanPanel, peer: str) -> None:
    names = lan.table.names_at(peer)
    text = plural(
        "{names} has to leave. That computer cannot join again until you let it back, under Players.",
        "{names} have to leave. Their computer cannot join again until you let it back, under Players.",
        len(names),
        names=all_of(names),
    )
    answers = [Answer(msg("Send away"), partial(lan.order, Kick(peer))), Answer(msg("Cancel"))]
    lan.window.push(MessageDialog(lan.window, msg("Send them away?"), text, answers))
