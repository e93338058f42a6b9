"""The first screen of LAN play: the tables nearby, a typed address, and hosting."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.common.dates import short_date
from bugbattle.client.common.emblems import draw_emblem, icon_of
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.seating import names_that_fit
from bugbattle.client.common.people.who_plays import draw_player_button, once_named
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import GOOD, NOTICE, PAPER, QUIET, TEAMS, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.lobby.joining import MAX_CODE, JoinDialog
from bugbattle.client.lobby.sharing import draw_share_button
from bugbattle.client.match.lan.panel import titled_panel
from bugbattle.client.match.lan.phones import PHONES_TIP, PLAY_WITH_PHONES
from bugbattle.client.menus.matches import BRANCH_TIP
from bugbattle.client.menus.phone_table import host_for_phones, table_title
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MIN_SEATS, AnyGame
from bugbattle.engine.messages import Text, english, joined, msg, msg_in, plural
from bugbattle.engine.saves import Summary
from bugbattle.games import BOXED_GAMES, GAMES
from bugbattle.session.lan import connect
from bugbattle.session.lan.discovery import Addresses, Listing, NearbyTables, own_records, typed_address
from bugbattle.session.link import Access
from bugbattle.session.saving import evenings, save_folder
from bugbattle.session.saving.evenings import SavedEvening
from bugbattle.session.session import Session
from bugbattle.session.table import arrange
from bugbattle.session.table.seats import ME, OPEN, MatchPlan, SeatRequest, shown_as

_STATES = {
    "lobby": msg("Getting ready"),
    "saved": msg("Going on from a save"),
    "playing": msg_in("table status", "Playing"),
    "over": msg("Between matches"),
}
_SEARCHING = msg("When somebody on this network opens a table, it appears here.")


class TableBrowser(Page):
    guided = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._nearby = NearbyTables()
        self._tables: list[Listing] = []
        self._problem: Text | None = None
        self._saved = connect.unfinished()
        self._records = [each.record for each in evenings.latest(save_folder.RECENT)]
        self._address = self._code = ""

    def update(self, seconds: float) -> None:
        found = self._nearby.tables, self._nearby.problem
        if found != (self._tables, self._problem):
            self._tables, self._problem = found
            self.redraw()

    def closed(self) -> None:
        self._nearby.close()
        self.window.save_settings()

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, msg("LAN play"))
        draw_share_button(ui, self.window, content)
        side, nearby = content.cut_right(400, gap=20)
        you, host = side.cut_top(140, gap=20)
        phones, nearby = nearby.cut_bottom(64, gap=16)
        self._draw_nearby(ui, nearby)
        ui.button(PLAY_WITH_PHONES, phones, self._host_for_phones, icon="phone", tip=PHONES_TIP)
        _, content = titled_panel(ui, you, msg("Your name"))
        draw_player_button(ui, self.window, content.place(content.w, 56))
        self._draw_hosting(ui, host)

    def _draw_nearby(self, ui: Ui, panel: Box) -> None:
        typed, content = titled_panel(ui, panel, msg("Tables nearby"))[1].cut_bottom(90, gap=10)
        if self._problem:
            note, content = content.cut_bottom(52, gap=6)
            ui.paragraph(self._problem, note, 18, NOTICE, align="center", down=0.5)
        for index, row in ui.listing("Tables", content, len(self._tables), 80, gap=8):
            self._draw_table(ui, self._tables[index], row)
        if not self._tables and not self._problem:
            picture, words = content.place(440, 250).cut_top(130, gap=8)
            ui.art("species/firefly", picture.place(130, 130), TEAMS[3])
            heading, words = words.cut_top(40, gap=4)
            ui.text(msg("Looking for tables…"), heading, 26, weight=Weight.BLACK, align="center")
            ui.paragraph(_SEARCHING, words, 19, QUIET, align="center")

        caption, row = typed.cut_top(32, gap=4)
        ui.text(
            msg("Not in the list? Type the address from the host’s lobby."), caption, 18, QUIET, Weight.BOLD
        )
        join, row = row.inset(0, 3).cut_right(120, gap=10)
        watch, field = row.cut_right(130, gap=12)
        change = partial(setattr, self, "_address")
        ui.field(
            msg("Address"),
            field,
            self._address,
            change,
            limit=270,
            hint="192.168.1.20",
            submit=self._join_typed,
        )
        empty = None if self._address.strip() else msg("Type an address first.")
        watch_typed = partial(self._join_typed, watch=True)
        ui.button(msg("Watch"), watch, watch_typed, id="Watch by address", icon="eye", refusal=empty)
        ui.button(msg("Join"), join, self._join_typed, id="Join by address", refusal=empty)

    def _draw_table(self, ui: Ui, table: Listing, row: Box) -> None:
        ui.rounded(row, PAPER, 16)
        mascot, row = row.inset(12, 0).cut_left(60, gap=12)
        join, row = row.cut_right(108, gap=10)
        watch, words = row.cut_right(130, gap=12)
        draw_emblem(ui, table.game, mascot.center, 60)
        title, details = words.inset(0, 12).rows(2)
        ui.text(
            table_title(table.host), title, 23, weight=Weight.BLACK, icon="lock" if table.locked else None
        )
        awaited = any(record.keeper in table.away for record in own_records(table, self._records))
        ui.text(_describe(table, awaited=awaited), details, 17, GOOD if awaited else QUIET, Weight.BOLD)
        for label, box, icon in ((msg("Watch"), watch, "eye"), (msg("Join"), join, None)):
            ui.button(
                label,
                box.place(box.w, 48),
                partial(self._join, table.addresses, watch=box is watch),
                id=f"{english(label)} {table.host or 'Somebody'}",
                icon=icon,
                primary=box is join and (awaited or table.open > 0 or table.grows),
                tip=str(table.addresses[0]),
            )

    def _draw_hosting(self, ui: Ui, panel: Box) -> None:
        code, content = titled_panel(ui, panel, msg("Host a table"))[1].cut_top(46, gap=14)
        change = partial(setattr, self, "_code")
        ui.field(
            msg("Join code"), code, self._code, change, limit=MAX_CODE, hint=msg("Join code, if you want one")
        )
        for game in BOXED_GAMES.values():
            row, content = content.cut_top(58, gap=12)
            # Translators: "Host" is a verb here.
            label = msg("Host {game}", game=game.title)
            ui.button(label, row, partial(self._host, game), icon=icon_of(game.name), size=22)
        if not self._saved:
            note = msg("You choose the seats and the rules next. An unfinished match will wait for you here.")
            ui.paragraph(note, content.inset(10, 0), 18, QUIET, align="center", down=0.5)
            return
        heading, content = content.cut_top(40, gap=4)
        ui.text(msg("Or go on from a save"), heading, 21, weight=Weight.BLACK)
        for index, row in ui.listing("Saved matches", content, len(self._saved), 60, gap=8):
            self._draw_saved(ui, self._saved[index], row, index + 1)

    def _draw_saved(self, ui: Ui, saved: Summary | SavedEvening, row: Box, number: int) -> None:
        when = short_date(saved.written)
        if isinstance(saved, Summary):
            names, icon = [player.name for player in saved.players], icon_of(saved.game)
            label = joined(" · ", [when, GAMES[saved.game].title])
            tip: Text = msg(
                "{game} with {names}", game=GAMES[saved.game].title, names=joined(", ", map(shown_as, names))
            )
            if save_folder.is_branch(saved.path):
                label, tip = msg("{when} · Branch", when=when), joined(". ", [tip, BRANCH_TIP])
            table = partial(connect.host_saved, saved.path)
        else:
            evening, icon = saved.record.evening, "cup"
            names = list(evening.placings)
            label = plural(
                "{when} · after {n} match", "{when} · after {n} matches", len(evening.outcomes), when=when
            )
            tip = msg("An evening with {names}", names=joined(", ", map(shown_as, names)))
            table = partial(connect.host_evening, saved.record)
        control = Control(
            f"Go on with match {number}", row, lambda: self._open(partial(table, self._access)), tip=Tip(tip)
        )
        picture, words = ui.pad(control).inset(12, 6).cut_left(28, gap=10)
        heading, people = words.rows(2)
        ui.icon(icon, picture.center, 24)
        ui.text(label, heading, 18, weight=Weight.BLACK)
        ui.text(names_that_fit(ui, names, people.w), people, 17, QUIET, Weight.BOLD)

    @property
    def _access(self) -> Access:
        return Access(self.window.settings.name, self._code)

    def _host(self, game: AnyGame) -> None:
        once_named(self.window, partial(self._host_named, game))

    def _host_named(self, game: AnyGame) -> None:
        self._open(partial(connect.host, self._plan(game, SeatRequest(ME, self._access.name)), self._access))

    def _host_for_phones(self) -> None:
        host_for_phones(self, self._plan(GAMES["cards"], SeatRequest(OPEN)), self._code)

    def _plan(self, game: AnyGame, first: SeatRequest) -> MatchPlan:
        last = self.window.settings.last_setups.get(game.name)
        options = arrange.shareable(game, MIN_SEATS, last.options if last else {})
        return MatchPlan(game, (first, SeatRequest(OPEN)), options)

    def _open(self, table: Callable[[], Session]) -> None:
        try:
            self._enter(table())
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("The table cannot be opened"), error.message))

    def _join_typed(self, *, watch: bool = False) -> None:
        try:
            self._join(typed_address(self._address), watch=watch)
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("Check the address"), error.message))

    def _join(self, addresses: Addresses, *, watch: bool) -> None:
        locked = (table for table in self._tables if table.locked and set(table.addresses) & set(addresses))
        codes = (record.code for table in locked for record in own_records(table, self._records))
        code = next(filter(None, codes), "")
        dialog = partial(JoinDialog, self.window, addresses, self._enter, watch=watch, code=code)
        once_named(self.window, lambda: self.window.push(dialog()))

    def _enter(self, session: Session) -> None:
        self.window.replace(self, self.window.routes.for_session(session))


def _describe(table: Listing, *, awaited: bool) -> Text:
    if not (table.compatible and table.game):
        return msg("Another version of the game")
    taken = table.seats - table.open
    if awaited:
        seats = msg("Your seat is waiting")
    elif not taken:
        seats = msg("All seats are free")
    elif table.grows:
        seats = plural("{n} seat taken", "{n} seats taken", taken)
    else:
        seats = plural("{taken} of {n} seat taken", "{taken} of {n} seats taken", table.seats, taken=taken)
    return joined(" · ", [GAMES[table.game].title, seats, _STATES[table.state]])
