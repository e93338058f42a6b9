"""The list of seats and spectators, with a menu for each seat."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from bugbattle.client.common.avatar_dialog import draw_avatar_button
from bugbattle.client.common.seating import bot_title, draw_avatar, looks_of, teams_in
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, NOTICE, PAPER, QUIET, SUN_LIP, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.panel import LanPanel, titled_panel
from bugbattle.client.match.lan.standings import StandingsDialog
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, joined, msg, msg_in, plural
from bugbattle.engine.options import SeatOption
from bugbattle.session.table import arrange
from bugbattle.session.table.orders import (
    AskForSeat,
    ChangeSeat,
    FillSeat,
    HandOver,
    Kick,
    Order,
    Pick,
    PickAvatar,
    ReplaceAbsent,
    WaitLonger,
)
from bugbattle.session.table.seats import MAX_NAME, ME, OPEN, Seat


class SeatCommand(NamedTuple):
    """A line of a seat's menu."""

    label: Text
    icon: str
    do: Callback


class SeatsPanel(LanPanel):
    def draw(self, ui: Ui, panel: Box) -> None:
        self.refresh()
        table = self.table
        heading, content = titled_panel(ui, panel, msg("Players"))
        if table.evening.outcomes:
            box = heading.place(150, 42, 1).moved(-168 * self._may_rearrange, 0)
            ui.button(msg("Standings"), box, self.show_standings, icon="cup")
        if self._may_rearrange:
            limit = plural("A table has {n} seat at most.", "A table has {n} seats at most.", MAX_SEATS)
            full = limit if len(table.seats) == MAX_SEATS else None
            add = partial(self._rearrange, [*arrange.seats_kept(table), Seat()])
            ui.button(msg("Add a seat"), heading.place(160, 42, 1), add, icon="plus", refusal=full)
        if spectators := table.spectators:
            line, content = content.cut_bottom(38, gap=6)
            self._draw_spectators(ui, line, {peer: guest.name for peer, guest in spectators.items()})
        height = min(64, (content.h + 5) / len(table.seats) - 5)
        points = {standing.name: standing.points for standing in table.evening.standings}
        for index, row in enumerate(content.rows(len(table.seats), 5, height)):
            self._draw_seat(ui, index, table.seats[index], points.get(table.seats[index].name), row)

    def show_standings(self) -> None:
        self.window.push(StandingsDialog(self.window, self.session))

    def seats_to_ask_for(self) -> list[SeatCommand]:
        """For a spectator: an open or new seat if there is one, and those that the host could give."""
        seats = self.table.seats
        free = next((index for index, seat in enumerate(seats) if seat.open), None)
        commands = list(self._if_allowed(msg("Take a seat"), "person", AskForSeat(free)))
        for index, seat in sorted(enumerate(seats), key=lambda each: each[1].peer is None):
            if seat.peer:
                commands += self._if_allowed(msg("I am {name}", name=seat.name), "person", AskForSeat(index))
            elif seat.bot:
                commands += self._if_allowed(msg("Play for {name}", name=seat.name), "bot", AskForSeat(index))
        return commands

    def ask_for_seat(self) -> None:
        self.refresh()
        if commands := self.seats_to_ask_for():
            self._open_menu(msg("Ask for a seat"), commands)

    def _draw_seat(self, ui: Ui, index: int, seat: Seat, points: int | None, row: Box) -> None:
        mine = seat.peer == self.snapshot.me
        ui.rounded(row, None if seat.open else PAPER, 14, INK if mine else EDGE if seat.open else None, 2)
        avatar, row = row.inset(8, 0).cut_left(46, gap=8)
        more, row = row.cut_right(36, gap=6)
        look = looks_of(self.table.seats, teams_in(self.table.options, len(self.table.seats)))[index]
        if seat.open or self.snapshot.refusal(PickAvatar(index, "")):
            draw_avatar(ui, look, avatar.center, 46)
        else:
            pick = partial(self._pick_avatar, index)
            draw_avatar_button(ui, self.window, index, look, avatar.place(46, 46), pick)
        if seat.ready and not self.table.match:
            ui.disc(avatar.place(46, 46).at(0.86, 0.82), 22, GOOD, CREAM, 2)
            ui.icon("check", avatar.place(46, 46).at(0.86, 0.82), 13, WHITE)
        if commands := list(self._commands(index, seat)):
            menu = partial(self._open_menu, seat.name or msg("Seat {number}", number=index + 1), commands)
            label = msg("Change seat {number}", number=index + 1)
            ui.icon_button(label, "menu", more.place(36, 36), menu)
        options = self.snapshot.game.seat_options if self.table.fresh and not seat.open else ()
        for option in options:
            row = self._draw_option(ui, option, index, row)
        if points and not options:  # both would leave no room for the name
            score, row = row.cut_right(56, gap=2)
            ui.text(str(points), score, 20, INK, Weight.BLACK, "center", "cup", SUN_LIP)
            tip = plural("{n} point this evening", "{n} points this evening", points)
            ui.area(f"Points of seat {index + 1}", score, tip)
        name, status = row.place(row.w, 44).cut_top(24)
        if ui.measure(seat.name, 20, Weight.BLACK) > name.w:
            ui.area(f"Name of seat {index + 1}", name, seat.name)
        ui.text(seat.name or msg("Open seat"), name, 20, QUIET if seat.open else INK, Weight.BLACK)
        ui.text(self._status(seat), status, 16, NOTICE if self.table.is_absent(seat) else QUIET, Weight.BOLD)

    def _status(self, seat: Seat) -> Text:
        if self.table.is_absent(seat) and seat.bot:
            return msg("Away; a bot plays")
        if self.table.is_absent(seat):
            return msg("Not here yet") if self.table.restored else msg("Out of reach")
        if seat.peer is None:
            return bot_title(seat.bot) if seat.bot else msg("Waiting for a player")
        if seat.peer == self.table.host:
            return msg_in("seat status", "Host")
        if self.table.match:
            return msg_in("seat status", "Playing")
        return msg_in("seat status", "Ready") if seat.ready else msg("Not ready yet")

    def _draw_option(self, ui: Ui, option: SeatOption[Any], index: int, row: Box) -> Box:
        """Returns what is left of the row."""
        names = dict(enumerate(option.choices(self.table.setup)))
        value = option.values(self.table.setup, self.table.picks)[index]
        if self.snapshot.refusal(Pick(index, option.id, value)):
            box, row = row.cut_right(min(170, ui.measure(names[value], 19) + 4), gap=8)
            ui.text(names[value], box, 19, align="right")
        else:
            box, row = row.cut_right(176, gap=6)
            ui.choice(
                "",
                box.place(box.w, 36),
                value,
                names,
                lambda to: self.order(Pick(index, option.id, to)),
                id=f"{option.id} of seat {index + 1}",
                tip=option.help,
            )
        return row

    def _draw_spectators(self, ui: Ui, line: Box, names: dict[str, str]) -> None:
        more, line = line.inset(8, 0).cut_right(36, gap=6)
        ui.text(joined(", ", names.values()), line, 18, QUIET, Weight.BOLD, icon="eye")
        ui.area("Spectators", line, msg("Watching: {names}", names=joined(", ", names.values())))
        kicks = [
            command
            for peer, name in names.items()
            for command in self._if_allowed(msg("Send {name} away", name=name), "exit", Kick(peer))
        ]
        if kicks:
            menu = partial(self._open_menu, msg("Spectators"), kicks)
            ui.icon_button(msg("Change spectators"), "menu", more.place(36, 36), menu)

    # A seat's menu lists the orders that the table would accept.

    def _commands(self, index: int, seat: Seat) -> Iterator[SeatCommand]:
        table, own = self.table, self.snapshot.my_seats
        if own:
            yield from self._if_allowed(msg("Sit here"), "person", ChangeSeat(own[0], index))
        yield from self._if_allowed(
            msg("Take this seat") if seat.open else msg("Ask for this seat"), "person", AskForSeat(index)
        )
        if not self.snapshot.refusal(FillSeat(index, ME)):
            label = msg("Change the name") if index in own else msg("Somebody at this computer")
            yield SeatCommand(label, "person", lambda: self.window.push(_NameDialog(self, index)))
        for level in self.snapshot.game.ladder:
            if level != seat.bot or seat.peer:
                yield from self._if_allowed(bot_title(level), "bot", FillSeat(index, level))
        if not seat.open:
            yield from self._if_allowed(msg("Open the seat"), "lan", FillSeat(index, OPEN))
        label = msg("Don’t wait") if table.fresh else msg("Let a bot keep the seat")
        yield from self._if_allowed(label, "bot", ReplaceAbsent(index))
        if seat.peer:
            if not table.restored:
                yield from self._if_allowed(msg("Wait longer"), "clock", WaitLonger(seat.peer))
            yield from self._if_allowed(msg("Make them the host"), "crown", HandOver(seat.peer))
            label = msg("Give the seat up for good") if table.is_absent(seat) else msg("Send away")
            yield from self._if_allowed(label, "exit", Kick(seat.peer))
        elif self._may_rearrange and len(table.seats) > MIN_SEATS:
            yield SeatCommand(msg("Remove the seat"), "cross", partial(self._remove, index))

    def _if_allowed(self, label: Text, icon: str, order: Order) -> Iterator[SeatCommand]:
        if not self.snapshot.refusal(order):
            yield SeatCommand(label, icon, partial(self.order, order))

    @property
    def _may_rearrange(self) -> bool:
        return self.snapshot.hosting and self.table.fresh

    def _remove(self, index: int) -> None:
        self._rearrange(arrange.seats_kept(self.table, without=index))

    def _rearrange(self, seats: list[Seat | int]) -> None:
        self.show_refusal(self.session.rearrange(seats=seats))

    def _pick_avatar(self, index: int, species: str) -> None:
        seat = self.table.seats[index]
        if self.order(PickAvatar(index, species)) and seat.peer:
            self.window.profiles.value.of(seat.name).avatar = species
            self.window.profiles.save()

    def _open_menu(self, title: Text, commands: list[SeatCommand]) -> None:
        self.window.push(_SeatMenu(self.window, title, commands))


class _SeatMenu(Dialog):
    def __init__(self, window: Window, title: Text, commands: list[SeatCommand]) -> None:
        super().__init__(window)
        self._title, self._commands = title, commands

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, self._title, 440, min(len(self._commands), 9) * 62 - 10)
        for index, row in ui.listing("Choices", content, len(self._commands), 52, gap=10):
            command = self._commands[index]
            ui.button(
                command.label, row, partial(self.close_and, command.do), icon=command.icon, default=index == 0
            )


class _NameDialog(Dialog):
    def __init__(self, panel: SeatsPanel, index: int) -> None:
        super().__init__(panel.window)
        self._panel, self._index, self._name = panel, index, ""

    def draw(self, ui: Ui) -> None:
        done, field = self.frame(ui, msg("Who sits here?"), 400, 126).cut_bottom(58, gap=20)
        change = partial(setattr, self, "_name")
        ui.field(msg("Name"), field, self._name, change, limit=MAX_NAME, submit=self._sit, default=True)
        ui.button(msg("Sit down"), done.place(240, done.h), self._sit, primary=True)

    def _sit(self) -> None:
        if self._panel.order(FillSeat(self._index, ME, self._name)):
            self.close()
