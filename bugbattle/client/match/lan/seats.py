"""The list of seats and spectators, with a menu for each seat."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bugbattle.client.common.people.avatar_dialog import draw_avatar_button
from bugbattle.client.common.people.seating import bot_title, draw_avatar, looks_of, teams_in
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, NOTICE, PAPER, QUIET, SUN_LIP, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.panel import LanPanel, titled_panel
from bugbattle.client.match.lan.seat_dialogs import NameDialog, SeatCommand, SeatMenu, ask_to_send_away
from bugbattle.client.match.lan.standings import StandingsDialog
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS
from bugbattle.engine.messages import Text, joined, msg, msg_in, plural
from bugbattle.engine.options import SeatOption
from bugbattle.session.table import arrange
from bugbattle.session.table.orders import (
    AddPerson,
    AskForSeat,
    ChangeSeat,
    FillSeat,
    HandOver,
    Kick,
    LetBack,
    Order,
    Pick,
    PickAvatar,
    ReplaceAbsent,
    Unseat,
    WaitLonger,
)
from bugbattle.session.table.permissions import SEATS_CHANGED
from bugbattle.session.table.seats import ME, OPEN, Seat, is_phone, shown_as


class SeatsPanel(LanPanel):
    def draw(self, ui: Ui, panel: Box) -> None:
        self.refresh()
        table = self.table
        heading, content = titled_panel(ui, panel, msg("Players"))
        may_bring = not (self.snapshot.hosting or self.snapshot.refusal(AddPerson("")))
        if table.evening.outcomes:
            box = heading.place(150, 42, 1).moved(-168 * (self._may_rearrange or may_bring), 0)
            if box.x > heading.x + ui.measure(msg("Players"), 28, Weight.BLACK):
                ui.button(msg("Standings"), box, self.show_standings, icon="cup")
            else:
                ui.icon_button(msg("Standings"), "cup", box.place(42, 42, 1), self.show_standings)
        if self._may_rearrange:
            limit = plural("A table has {n} seat at most.", "A table has {n} seats at most.", MAX_SEATS)
            full = limit if len(table.seats) == MAX_SEATS else None
            add = partial(self._rearrange, [*arrange.seats_kept(table), Seat()])
            ui.button(msg("Add a seat"), heading.place(160, 42, 1), add, icon="plus", refusal=full)
        elif may_bring:
            add, tip = partial(self._ask_name, None), msg("One more person at this computer")
            ui.button(msg("Add a player"), heading.place(160, 42, 1), add, icon="plus", tip=tip)
        if self._onlookers or self._guest_commands():
            line, content = content.cut_bottom(38, gap=6)
            self._draw_unseated(ui, line)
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
                commands += self._if_allowed(
                    msg("I am {name}", name=seat.shown_name), "person", AskForSeat(index)
                )
            elif seat.bot:
                commands += self._if_allowed(
                    msg("Play for {name}", name=seat.shown_name), "bot", AskForSeat(index)
                )
        return commands

    def ask_for_seat(self) -> None:
        self.refresh()
        if self.seats_to_ask_for():
            self._open_menu(msg("Ask for a seat"), self.seats_to_ask_for)

    def _draw_seat(self, ui: Ui, index: int, seat: Seat, points: int | None, row: Box) -> None:
        mine = seat.peer == self.snapshot.me
        ui.rounded(row, None if seat.open else PAPER, 14, INK if mine else EDGE if seat.open else None, 2)
        avatar, row = row.inset(8, 0).cut_left(46, gap=8)
        more, row = row.cut_right(36, gap=6)
        look = looks_of(self.table.seats, teams_in(self.table.options, len(self.table.seats)))[index]
        if seat.open or self.snapshot.refusal(PickAvatar(index, "")):
            draw_avatar(ui, look, avatar.center, 46)
        else:
            pick = partial(self._pick_avatar, index, seat)
            draw_avatar_button(ui, self.window, index, look, avatar.place(46, 46), pick)
        if seat.ready and not self.table.match:
            ui.disc(avatar.place(46, 46).at(0.86, 0.82), 22, GOOD, CREAM, 2)
            ui.icon("check", avatar.place(46, 46).at(0.86, 0.82), 13, WHITE)
        commands = partial(self._seat_commands, index, seat)
        if commands():
            menu = partial(
                self._open_menu, seat.shown_name or msg("Seat {number}", number=index + 1), commands
            )
            label = msg("Change seat {number}", number=index + 1)
            ui.icon_button(label, "menu", more.place(36, 36), menu)
        offered = [option for option in self.snapshot.game.seat_options if option.choices(self.table.setup)]
        options = offered if self.table.fresh and not seat.open else ()
        for option in options:
            row = self._draw_option(ui, option, index, row)
        if points and not options:  # both would leave no room for the name
            score, row = row.cut_right(56, gap=2)
            ui.text(str(points), score, 20, INK, Weight.BLACK, "center", "cup", SUN_LIP)
            tip = plural("{n} point this evening", "{n} points this evening", points)
            ui.area(f"Points of seat {index + 1}", score, tip)
        name, status = row.place(row.w, 44).cut_top(24)
        if ui.measure(seat.shown_name, 20, Weight.BLACK) > name.w:
            ui.area(f"Name of seat {index + 1}", name, seat.shown_name)
        ui.text(seat.shown_name or msg("Open seat"), name, 20, QUIET if seat.open else INK, Weight.BLACK)
        color = NOTICE if self.table.is_absent(seat) else QUIET
        ui.text(
            self._status(seat), status, 16, color, Weight.BOLD, icon="phone" if is_phone(seat.peer) else None
        )

    def _status(self, seat: Seat) -> Text:
        if self.table.is_absent(seat) and seat.bot:
            return msg("Away; a bot plays")
        if self.table.is_absent(seat):
            return msg("Not here yet") if self.table.restored else msg("Out of reach")
        if seat.peer is None:
            return bot_title(seat.bot) if seat.bot else msg("Waiting for a player")
        if seat.peer == self.table.host:
            return msg_in("seat status", "Host")
        if is_phone(seat.peer):
            return msg("On a phone")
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
            widest = max(ui.measure(name, 19) for name in names.values())
            box, row = row.cut_right(min(200, max(176, widest + 70)), gap=6)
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

    @property
    def _onlookers(self) -> list[Text]:
        """A host with no seat is the big screen, and is not listed as a person."""
        return [
            shown_as(guest.name) for peer, guest in self.table.spectators.items() if peer != self.table.host
        ]

    def _draw_unseated(self, ui: Ui, line: Box) -> None:
        """The spectators and, for the host, those who were sent away."""
        more, line = line.inset(8, 0).cut_right(36, gap=6)
        names: list[Text] = [*self._onlookers]
        watching = len(names)
        if self.snapshot.hosting:
            kicked = filter(self.table.is_kicked, self.table.guests)
            names += [msg("{name} (sent away)", name=self.table.shown_name(peer)) for peer in kicked]
        ui.text(joined(", ", names), line, 18, QUIET, Weight.BOLD, icon="eye" if watching else "exit")
        tips = [msg("Watching: {names}", names=joined(", ", names[:watching]))] if watching else []
        ui.area("Spectators", line, joined("\n", [*tips, *names[watching:]]))
        if self._guest_commands():
            menu = partial(self._open_menu, msg("Without a seat"), self._guest_commands)
            ui.icon_button(msg("Send away or let back"), "menu", more.place(36, 36), menu)

    # A seat's menu lists the orders that the table would accept.

    def _guest_commands(self) -> list[SeatCommand]:
        commands: list[SeatCommand] = []
        for peer, guest in self.table.guests.items():
            if peer in self.table.spectators:
                commands += self._if_may_kick(msg("Send {name} away", name=shown_as(guest.name)), peer)
            commands += self._if_allowed(
                msg("Let {name} back", name=shown_as(guest.name)), "person", LetBack(peer)
            )
        return commands

    def _seat_commands(self, index: int, seat: Seat) -> list[SeatCommand]:
        return list(self._commands(index, self.table.seats[index])) if self.still_seats(index, seat) else []

    def _commands(self, index: int, seat: Seat) -> Iterator[SeatCommand]:
        table, own = self.table, self.snapshot.my_seats
        if own:
            yield from self._if_allowed(msg("Sit here"), "person", ChangeSeat(own[0], index))
        yield from self._if_allowed(
            msg("Take this seat") if seat.open else msg("Ask for this seat"), "person", AskForSeat(index)
        )
        if not self.snapshot.refusal(FillSeat(index, ME)):
            label = msg("Change the name") if index in own else msg("Somebody at this computer")
            yield SeatCommand(label, "person", partial(self._ask_name, index))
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
            if len(table.seats_of(seat.peer)) > 1:
                yield from self._if_allowed(label, "exit", Unseat(seat.name))
                label = msg("Send all at that computer away")
            yield from self._if_may_kick(label, seat.peer)
        elif self._may_rearrange and len(table.seats) > MIN_SEATS:
            yield SeatCommand(msg("Remove the seat"), "cross", partial(self._remove, index))

    def _if_allowed(self, label: Text, icon: str, order: Order) -> Iterator[SeatCommand]:
        if not self.snapshot.refusal(order):
            yield SeatCommand(label, icon, partial(self.order, order))

    def _if_may_kick(self, label: Text, peer: str) -> Iterator[SeatCommand]:
        if not self.snapshot.refusal(Kick(peer)):
            yield SeatCommand(label, "exit", partial(ask_to_send_away, self, peer))

    @property
    def _may_rearrange(self) -> bool:
        return self.snapshot.hosting and self.table.fresh

    def _remove(self, index: int) -> None:
        self._rearrange(arrange.seats_kept(self.table, without=index))

    def _rearrange(self, seats: list[Seat | int]) -> None:
        self.show_refusal(self.session.rearrange(seats=seats))

    def _pick_avatar(self, index: int, seat: Seat, species: str) -> None:
        self.refresh()
        if not self.still_seats(index, seat):
            self.show_refusal(SEATS_CHANGED)
        elif self.order(PickAvatar(index, species)) and seat.peer:
            self.window.profiles.value.of(seat.name).pick_avatar(species)
            self.window.profiles.save()

    def _open_menu(self, title: Text, list_commands: Callable[[], list[SeatCommand]]) -> None:
        self.window.push(SeatMenu(self, title, list_commands))

    def _ask_name(self, index: int | None) -> None:
        self.window.push(NameDialog(self, index))
