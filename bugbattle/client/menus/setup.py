"""Match setup, for both games: who sits where, and the game's options."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from bugbattle.client.common.homemade import draw_homemade_button
from bugbattle.client.common.page import Page
from bugbattle.client.common.seating import bot_title, draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.settings import LastSetup
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS, MIN_SEATS, AnyGame
from bugbattle.engine.messages import Message, Text, capitalized, joined, msg
from bugbattle.engine.options import SWITCH, Option, Value
from bugbattle.session.link import Access
from bugbattle.session.session import Session
from bugbattle.session.table.seats import MAX_NAME, ME, OPEN, STAND_IN, MatchPlan, SeatRequest, fill

OPTION_ROW = 46


class SetupScreen(Page):
    def __init__(self, window: Window, game: AnyGame) -> None:
        """It opens as it was last left."""
        super().__init__(window)
        self.game = game
        self._screens = window.routes.game(game.name)
        self._players = {
            ME: msg("Person"),
            **{level: bot_title(level) for level in game.bots},
            OPEN: msg("LAN player"),
        }
        self.seats = [SeatRequest(ME), SeatRequest(STAND_IN)]
        self._chosen: dict[str, Value] = {}
        if last := window.settings.last_setups.get(game.name):
            self._chosen = dict(last.options)
            seats = [seat for seat in last.seats if seat.player in self._players][:MAX_SEATS]
            self.seats = seats if len(seats) >= MIN_SEATS else self.seats
        if self.seats[0].player == ME:
            self.seats[0] = SeatRequest(ME, window.settings.name)

    @property
    def values(self) -> dict[str, Value]:
        """Every option's value. A choice that does not suit this many seats gives way to the default."""
        values = {}
        for option in self.game.options(len(self.seats)):
            values[option.id] = option.default
            with contextlib.suppress(UserError):
                chosen = option.read(self._chosen.get(option.id, option.default))
                if any(choice.value == chosen for choice in option.choices):
                    values[option.id] = chosen
        return values

    @property
    def plan(self) -> MatchPlan:
        return MatchPlan(self.game, tuple(self.seats), self.values)

    @property
    def _hosting(self) -> bool:
        return any(seat.player == OPEN for seat in self.seats)

    def draw(self, ui: Ui) -> None:
        start, panels = self.frame(ui, self.game.title).cut_bottom(68, gap=16)
        players, options = panels.cut_left(620, gap=20)
        self._draw_players(ui, players)
        self._draw_options(ui, options)
        label, icon = (msg("Open the table"), "lan") if self._hosting else (msg("Start"), "play")
        ui.button(label, start.place(340, start.h), self._start, primary=True, icon=icon, size=30)
        draw_homemade_button(ui, self.window, self.game.libraries, start.inset(0, 6))

    def _draw_players(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        heading, content = panel.inset(22, 18).cut_top(46, gap=10)
        ui.text(msg("Players"), heading, 28, weight=Weight.BLACK)
        full = (
            msg("A table has {max_seats} seats at most.", max_seats=MAX_SEATS)
            if len(self.seats) == MAX_SEATS
            else None
        )
        ui.button(
            msg("Add a player"),
            heading.place(200, 44, 1),
            self._add_seat,
            icon="plus",
            refusal=full,
        )
        names = [seat.name for seat in fill(self.plan, me=ME)]
        for index, row in enumerate(content.rows(len(self.seats), 7, height=56)):
            self._draw_seat(ui, index, row, names[index])
        if len(self.seats) < MAX_SEATS - 1:
            note = msg("Several people can share this screen. A LAN player joins from another computer.")
            if self._screens.learning:
                note = joined(
                    " ", [note, msg("The cap beside a name turns on questions about bug names and sums.")]
                )
            ui.paragraph(note, content.inset(10, 4), 18, QUIET, align="center", down=1)

    def _draw_seat(self, ui: Ui, index: int, row: Box, name: str) -> None:
        seat = self.seats[index]
        avatar, row = row.cut_left(54, gap=10)
        player, row = row.cut_left(190, gap=10)
        remove, row = row.cut_right(40, gap=8)
        draw_avatar(ui, index, avatar.center, 52, symbol=True)
        ui.choice(
            "",
            player.inset(0, 8),
            seat.player,
            self._players,
            partial(self._set_player, index),
            id=f"Seat {index + 1}",
        )
        if seat.player == ME:
            learning = self._screens.learning
            cap, field = row.cut_right(40, gap=8) if learning else (row, row)
            rename = partial(self._set_name, index)
            ui.field(name, field.inset(0, 6), seat.name, rename, id=f"Seat {index + 1}: name", limit=MAX_NAME)
            if learning:
                ui.icon_button(
                    msg("Learning for {name}", name=name),
                    "learn",
                    cap.place(40, 40),
                    lambda: self.window.push(learning(name)),
                )
        else:
            ui.text(name or msg("Open seat"), row.inset(12, 0), 20, QUIET)
        too_few = (
            msg("A match takes at least {min_seats} players.", min_seats=MIN_SEATS)
            if len(self.seats) == MIN_SEATS
            else None
        )
        ui.icon_button(
            msg("Remove seat {number}", number=index + 1),
            "cross",
            remove.place(40, 40),
            partial(self.seats.pop, index),
            refusal=too_few,
        )

    def _draw_options(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        heading, content = panel.inset(22, 18).cut_top(46, gap=10)
        ui.text(msg("Rules"), heading, 28, weight=Weight.BLACK)
        values, options = self.values, self.game.options(len(self.seats))
        if presets := self.game.presets:
            tabs, content = content.cut_top(48, gap=10)
            current = next((name for name in presets if self._with_preset(name) == values), "")
            ui.tabs(
                tabs,
                current,
                {name: preset.label for name, preset in presets.items()},
                self._set_preset,
                size=18,
            )
        if self._screens.setup_picture:
            picture, content = content.cut_top(220, gap=10)
            self._screens.setup_picture(ui, picture, self.plan)
        with ui.scrolling("Rules", content, len(options) * OPTION_ROW) as rows:
            for option, row in zip(options, rows.rows(len(options)), strict=True):
                draw_option(ui, option, values[option.id], row, partial(self._chosen.__setitem__, option.id))

    def _with_preset(self, name: str) -> dict[str, Value]:
        """The values that choosing a preset would give. It leaves alone what no preset speaks of."""
        governed = {setting for preset in self.game.presets.values() for setting in preset.values}
        options = self.game.options(len(self.seats))
        defaults = {option.id: option.default for option in options if option.id in governed}
        return {**self.values, **defaults, **self.game.presets[name].values}

    def _set_preset(self, name: str) -> None:
        self._chosen = self._with_preset(name)

    def _add_seat(self) -> None:
        self.seats.append(SeatRequest(STAND_IN))

    def _set_player(self, index: int, player: str) -> None:
        self.seats[index] = SeatRequest(player)

    def _set_name(self, index: int, name: str) -> None:
        self.seats[index] = replace(self.seats[index], name=name)

    def _start(self) -> None:
        settings = self.window.settings
        settings.last_setups[self.game.name] = LastSetup(list(self.seats), self.values)
        if self.seats[0].player == ME:
            settings.name = self.seats[0].name
        self.window.save_settings()
        try:
            if self._hosting:
                from bugbattle.session.lan import connect  # the network is loaded only for LAN play

                session = connect.host(self.plan, Access(settings.name))
            else:
                session = Session.offline(self.plan, autosave=True)
        except UserError as error:
            self.window.push(
                MessageDialog(self.window, msg("The match cannot start"), capitalized(error.message))
            )
        else:
            self.window.replace(self, self.window.routes.for_session(session))


def draw_option(
    ui: Ui,
    option: Option,
    value: Value | Message,
    row: Box,
    change: Callable[[Value], object],
    widest: float = 290,
) -> None:
    """A message as the value is shown in place of any of the choices."""
    if option.choices == SWITCH:
        ui.toggle(option.label, row, bool(value), change, tip=option.help)
    else:
        names: dict[Any, Text] = {choice.value: choice.label for choice in option.choices}
        width = max(150, min(widest, 80 + max(ui.measure(name, 19) for name in names.values())))
        ui.choice(option.label, row, value, names, change, tip=option.help, width=width)
