"""The dialog that invites phones to a LAN table, and what the table's screens say about them."""

from functools import partial
from typing import TYPE_CHECKING

from bugbattle.client.common.people.seating import Look, bot_title, draw_avatar, looks_of
from bugbattle.client.common.people.who_plays import once_named
from bugbattle.client.common.phones import phones_of, serve_phones, stop_serving_phones
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.qr_code import draw_qr_code
from bugbattle.client.kit.theme import EDGE, NOTICE, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS
from bugbattle.engine.messages import Text, msg, plural
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.session import Session
from bugbattle.session.table import arrange
from bugbattle.session.table.orders import FillSeat
from bugbattle.session.table.seats import ME, OPEN, Seat, all_named, fit_name, is_phone

if TYPE_CHECKING:
    from bugbattle.phones.room import PhoneRoom

PLAY_WITH_PHONES = msg("Play with phones")
_LOOK_EVERY = 2.0  # seconds between looks at the computer's address, which a new network changes
_NO_NETWORK = msg(
    "This computer is on no network, so phones cannot reach it. "
    "Connect it to the phones’ Wi-Fi, or to one phone’s hotspot. The code then appears here."
)
PHONES_TIP = msg("Everyone plays on a phone’s browser, and this screen shows the table.")


def invite_phones(window: Window, session: Session, start: Callback | None = None) -> None:
    """Switch phones on, and show how they join. `start` is a lobby's way to begin the match."""
    try:
        room = serve_phones(window, session)
    except UserError as error:
        window.push(MessageDialog(window, msg("Phones cannot be switched on"), error.message))
    else:
        window.push(PhonesDialog(LanPanel(window, session), room, start))


def stranded_phones(session: Session, snapshot: TableSnapshot) -> list[str]:
    """The names of the players whose phone has a seat, and no computer to come back to."""
    table = snapshot.table

    def is_stranded(phone: str) -> bool:
        computer = table.served_by.get(phone, "")
        is_served = phones_of(session) if computer == snapshot.me else table.is_present(computer)
        return (
            phone in table.guests and table.guests[phone].presence in ("lost", "expected") and not is_served
        )

    return [seat.name for seat in table.seats if seat.peer and is_phone(seat.peer) and is_stranded(seat.peer)]


def effect_of_leaving(snapshot: TableSnapshot) -> Text | None:
    """What becomes of the phones that play through this computer, if there are any."""
    names = [snapshot.table.name_of(phone) for phone in snapshot.table.phones_at(snapshot.me)]
    if not names:
        return None
    if snapshot.machines_present == 1:
        return msg("The phones play through this computer, so the table closes for them too.")
    return plural(
        "{names} plays through this computer, and must scan the code on another one to go on.",
        "{names} play through this computer, and must scan the code on another one to go on.",
        len(names),
        names=all_named(names),
    )


def leave_finished_match(window: Window, session: Session, leave: Callback) -> None:
    """Nothing is lost, so it asks first only if phones depend on this computer."""
    if text := effect_of_leaving(TableSnapshot.of(session)):
        answers = [Answer(msg("Leave"), leave), Answer(msg("Stay"))]
        window.push(MessageDialog(window, msg("Leave this table?"), text, answers))
    else:
        leave()


class PhonesDialog(Dialog):
    def __init__(self, lan: LanPanel, room: "PhoneRoom", start: Callback | None) -> None:
        super().__init__(lan.window)
        self._lan, self._room, self._start = lan, room, start
        self._address, self._url, self._since_look = room.address, room.url, 0.0

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._since_look > _LOOK_EVERY:
            self._address, self._url, self._since_look = self._room.address, self._room.url, 0
            self.redraw()

    def draw(self, ui: Ui) -> None:
        self._lan.refresh()
        whole = self.frame(ui, PLAY_WITH_PHONES, 1160, 650)
        ui.keep_clear(whole.place(420, 48, down=0).moved(0, -60))  # the title
        buttons, content = whole.cut_bottom(62, gap=16)
        code, side = content.cut_left(content.h, gap=28)
        typed, players = side.cut_top(226, gap=14)
        if self._address.startswith("127.") and not self._lan.session.link.interface:
            self._draw_no_network(ui, content)
        else:
            draw_qr_code(ui, self._url, code)
            self._draw_address(ui, typed)
            self._draw_players(ui, players)
        ui.keep_clear(code, typed)
        ui.keep_readable(players)
        self._draw_buttons(ui, buttons)

    def _draw_no_network(self, ui: Ui, box: Box) -> None:
        heading, words = box.place(820, 250).cut_top(70, gap=16)
        ui.text(msg("No network"), heading, 48, NOTICE, Weight.BLACK, "center", "warning")
        ui.paragraph(_NO_NETWORK, words, 28, align="center")

    def _draw_address(self, ui: Ui, box: Box) -> None:
        scan, box = box.cut_top(46, gap=8)
        ui.text(msg("Scan it with a phone on this Wi-Fi"), scan, 30, weight=Weight.BLACK, icon="phone")
        ui.rounded(box, PAPER, 18)
        caption, lines = box.inset(20, 10).cut_top(32)
        address, code = lines.rows(2)
        digits = self._room.gate.code
        ui.text(msg("Or type this into its browser:"), caption, 22, QUIET, Weight.BOLD, "center")
        ui.text(self._address, address, 46, weight=Weight.BLACK, align="center")
        words = msg("Code: {code}", code=f"{digits[:3]} {digits[3:]}")
        ui.text(words, code, 46, weight=Weight.BLACK, align="center")

    def _draw_players(self, ui: Ui, box: Box) -> None:
        table = self._lan.table
        foot, box = box.cut_bottom(44, gap=6)
        taken = [pair for pair in zip(table.seats, looks_of(table.seats), strict=True) if not pair[0].open]
        cells = box.grid(2, MAX_SEATS // 2, 8)
        for (seat, look), cell in zip(taken, cells, strict=False):
            self._draw_player(ui, seat, look, cell)
        room = MAX_SEATS if table.settings.grows and table.fresh else len(table.seats)
        for cell in cells[len(taken) : room]:
            ui.rounded(cell, None, 16, EDGE, 2)
            ui.icon("phone", cell.center, 30, EDGE)
        if waiting := [person.name for person in table.queue]:
            note, foot = foot.columns(2, 8) if self._may_sit else (foot, foot)
            words = msg("Waiting: {names}", names=all_named(waiting))
            ui.text(words, note, 20, NOTICE, icon="clock")
        if self._may_sit:
            is_seated = bool(self._lan.snapshot.my_seats)
            label = msg("Play here too") if waiting else msg("Somebody plays at this computer")
            ui.toggle(label, foot, is_seated, self._set_own_seat, id="Own seat")

    def _draw_player(self, ui: Ui, seat: Seat, look: Look, cell: Box) -> None:
        ui.rounded(cell, PAPER, 16)
        avatar, name = cell.inset(8, 4).cut_left(54, gap=8)
        kind, name = name.cut_right(28, gap=2)
        draw_avatar(ui, look, avatar.center, 54)
        ui.icon("phone" if is_phone(seat.peer) else "person" if seat.peer else "bot", kind.center, 26, QUIET)
        is_absent = self._lan.table.is_absent(seat)
        if is_absent or seat.bot:
            status, name = name.cut_bottom(22)
            words = bot_title(seat.bot) if seat.bot and not is_absent else msg("Not here yet")
            ui.text(words, status, 16, NOTICE if is_absent else QUIET, Weight.BOLD)
        ui.text(seat.shown_name, name, 26, weight=Weight.BLACK)

    def _draw_buttons(self, ui: Ui, line: Box) -> None:
        snapshot = self._lan.snapshot
        off, main = line.place(300, line.h, 0), line.place(272, line.h, 1)
        ui.button(
            msg("Switch phones off"), off, self._ask_to_stop, icon="cross", refusal=snapshot.problem, size=24
        )
        if not (self._start and snapshot.hosting):
            ui.button(msg("Done"), main, self.close, primary=True, icon="check", size=30)
            return
        nobody = None if any(seat.peer for seat in snapshot.table.seats) else msg("Nobody has joined yet.")
        ui.button(msg("Seats and rules"), main.moved(-288, 0), self.close, icon="gear", size=24)
        ui.button(msg("Start"), main, self._start, primary=True, icon="play", refusal=nobody, size=30)

    @property
    def _may_sit(self) -> bool:
        return self._lan.snapshot.hosting and self._lan.table.fresh

    def _set_own_seat(self, is_wanted: bool) -> None:
        if is_wanted:
            once_named(self.window, self._sit_down)
        elif own := self._lan.snapshot.my_seats:
            self._lan.order(FillSeat(own[-1], OPEN))

    def _sit_down(self) -> None:
        lan, name = self._lan, self.window.settings.name
        lan.refresh()
        seats = lan.table.seats
        free = [index for index, seat in enumerate(seats) if seat.open]
        if free:
            lan.order(FillSeat(free[0], ME, name))
        elif len(seats) < MAX_SEATS:
            own = Seat(fit_name(name, len(seats), (seat.name for seat in seats)), lan.snapshot.me)
            lan.show_refusal(lan.session.rearrange(seats=[*arrange.seats_kept(lan.table), own]))
        else:
            lan.show_refusal(msg("The table is full."))

    def _ask_to_stop(self) -> None:
        table, stop = self._lan.table, partial(self.close_and, stop_serving_phones, self._lan.session)
        if not (names := [table.name_of(phone) for phone in table.phones_at(self._lan.snapshot.me)]):
            stop()
            return
        text = plural(
            "{names} has to leave the table.",
            "{names} have to leave the table.",
            len(names),
            names=all_named(names),
        )
        answers = [Answer(msg("Switch off"), stop), Answer(msg("Cancel"))]
        self.window.push(MessageDialog(self.window, msg("Switch phones off?"), text, answers))
