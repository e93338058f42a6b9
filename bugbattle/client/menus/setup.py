"""Match setup, for both games: who sits where, and the game's options."""

import contextlib
from functools import partial

import pygame
from msgspec.structs import replace

from bugbattle.cards.decks.library import STANDARD
from bugbattle.cards.options import times_values
from bugbattle.cards.sums import TABLES
from bugbattle.client.common.choices.option_rows import ROW, as_shown, draw_option, draw_presets
from bugbattle.client.common.choices.ways import (
    PARTY,
    Way,
    draw_ways,
    outgrown,
    values_for,
    way_of,
    with_best_way,
)
from bugbattle.client.common.files.homemade import draw_homemade_button
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.avatar_dialog import draw_avatar_button
from bugbattle.client.common.people.players import play_as
from bugbattle.client.common.people.seating import Look, bot_title, draw_avatar, looks_of, teams_in
from bugbattle.client.common.people.who_plays import WHO_IS_PLAYING, WhoPlays
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.pads.gamepads import Gamepad
from bugbattle.client.kit.pads.prompts import Prompt
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.phones import PHONES_TIP, PLAY_WITH_PHONES
from bugbattle.client.menus.pad_places import PadPlaces
from bugbattle.client.menus.phone_table import host_for_phones
from bugbattle.client.shell.dialogs import MessageDialog
from bugbattle.client.shell.routes import GameUi
from bugbattle.client.shell.settings import LastSetup
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MAX_SEATS, AnyGame
from bugbattle.engine.messages import Text, capitalized, joined, msg, plural
from bugbattle.engine.options import Option, Value, first_refusal
from bugbattle.games import CARD_GAMES, GAMES
from bugbattle.session.link import Access
from bugbattle.session.session import Session
from bugbattle.session.table.seats import (
    ME,
    MOST_HANDS,
    OPEN,
    STAND_IN,
    MatchPlan,
    SeatRequest,
    fill,
    sharing_fault,
)


class SetupScreen(Page):
    def __init__(self, window: Window, boxed: AnyGame) -> None:
        """It opens as it was last left."""
        super().__init__(window)
        settings, self._title = window.settings, boxed.title
        in_box = CARD_GAMES if boxed.name in CARD_GAMES else ()
        self.game = GAMES[settings.last_card_game] if settings.last_card_game in in_box else boxed
        self.seats = [SeatRequest(ME), SeatRequest(STAND_IN)]
        self._chosen_by_game = {name: dict(last.options) for name, last in settings.last_setups.items()}
        self._way_picked = False
        self.guided = None if in_box else False
        if last := settings.last_setups.get(self.game.name):
            seats = [seat for seat in last.seats if seat.player in (ME, OPEN, *self.game.bots)][:MAX_SEATS]
            self.seats = seats if len(seats) >= self.game.min_seats else self.seats
        if self.seats[0].player == ME:
            self._seat_first(settings.name)
        self._offer_weeks_table()
        self._pads = PadPlaces(window.pads.all, self._people, window.pads.current)

    def _seat_first(self, name: str) -> None:
        """If they had another seat last time, they change places with who had the first."""
        first = self.seats[0]
        for index, seat in enumerate(self.seats):
            if name and seat.player == ME and seat.name.casefold() == name.casefold():
                self.seats[0], self.seats[index] = seat, first
                return
        self.seats[0] = first if first.name == name else SeatRequest(ME, name)

    @property
    def _people(self) -> dict[int, str]:
        """The names of the people at this screen, by seat."""
        return {index: seat.name for index, seat in enumerate(fill(self.plan, me=ME)) if seat.peer}

    @property
    def _weeks_table(self) -> int | None:
        weeks = (self.window.profiles.value.peek(name).week for name in self._people.values())
        tables = (week.table for week in weeks if week and week.table in TABLES)
        return next(tables, None) if self.game.name in CARD_GAMES else None

    def _offer_weeks_table(self) -> None:
        if table := self._weeks_table:
            for game in CARD_GAMES:
                self._set_options(GAMES[game], {**times_values(str(table)), "deck": STANDARD})

    @property
    def _chosen(self) -> dict[str, Value]:
        return self._chosen_by_game.setdefault(self.game.name, {})

    @property
    def _screens(self) -> GameUi:
        return self.window.routes.game(self.game.name)

    @property
    def values(self) -> dict[str, Value]:
        """Every option's value. A choice that does not suit this many seats gives way to the default."""
        values = {}
        for option in self.game.options(len(self.seats)):
            values[option.id] = option.default
            with contextlib.suppress(UserError):
                chosen = option.read(self._chosen.get(option.id, option.default))
                if option.offers(chosen):
                    values[option.id] = chosen
        return values

    @property
    def plan(self) -> MatchPlan:
        """A person has the bug that is in their profile."""
        plan, profiles = MatchPlan(self.game, tuple(self.seats), self.values), self.window.profiles.value
        seats = (
            replace(request, avatar=profiles.avatar_of(seat.name) or request.avatar) if seat.peer else request
            for request, seat in zip(self.seats, fill(plan, me=ME), strict=True)
        )
        return replace(plan, seats=tuple(seats))

    @property
    def _hosting(self) -> bool:
        return any(seat.player == OPEN for seat in self.seats)

    # Gamepads

    def takes_pad(self, event: pygame.Event) -> bool:
        """A pad sits down with its first A. All but the first seat's stand up again with B."""
        seat = self._pads.seat_of(event.pad)
        if self.on_top and seat is None and inputs.triggers(event, Input.CONFIRM):
            return self._sit(event.pad)
        if self.on_top and seat and inputs.triggers(event, Input.BACK):
            self._set_player(seat, STAND_IN)
            return True
        return False

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        pad = self.window.pads.current
        if pad and self._pads.seat_of(pad) is None:
            return [Prompt.of(msg("Sit down"), Input.CONFIRM), *usual[1:]]
        return usual

    def _sit(self, pad: Gamepad) -> bool:
        """Returns whether there was a seat."""
        seat = self._pads.next_free(self.seats)
        adds_person = seat == len(self.seats) or self.seats[seat].player != ME
        if seat == MAX_SEATS or (adds_person and self.game.real_time and len(self._people) >= MOST_HANDS):
            self.window.toast(msg("There is no seat left for this gamepad."))
            return False
        if seat == len(self.seats):
            self._add_seat()
        if adds_person:
            self._set_player(seat, ME)
        self._pads.sit(pad, seat)
        self.controls.by_keyboard = True
        self.window.sounds.play("click")
        return True

    @property
    def _sharing_refusal(self) -> Text | None:
        people = self._people
        if not self.game.real_time or len(people) < 2:
            return None
        if self._hosting:
            return sharing_fault(self.game, fill(self.plan, me=ME))
        if len(people) > MOST_HANDS:
            return msg("This screen has room for {count} people’s hands.", count=MOST_HANDS)
        if sum(not self._pads.pad_at(seat) for seat in people) > 1:
            return msg(
                "Everyone plays at once, so only one person can use the mouse. The others need gamepads."
            )
        return None

    # Drawing

    def draw(self, ui: Ui) -> None:
        start, panels = self.frame(ui, self._title).cut_bottom(68, gap=16)
        players, options = panels.cut_left(620, gap=20)
        self._draw_players(ui, players)
        self._draw_options(ui, options)
        label, icon = (msg("Open the table"), "lan") if self._hosting else (msg("Start"), "play")
        refusal = first_refusal(self.game.options(len(self.seats)), self.values) or self._sharing_refusal
        ui.button(
            label,
            start.place(340, start.h),
            self._start,
            primary=True,
            icon=icon,
            refusal=refusal,
            size=30,
            hotkey=Input.START,
        )
        phones = start.inset(0, 6).place(290, start.h - 12, 0)
        ui.button(
            PLAY_WITH_PHONES,
            phones,
            self._host_for_phones,
            icon="phone",
            refusal=refusal,
            tip=refusal or PHONES_TIP,
            size=22,
        )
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
        looks = looks_of(fill(self.plan, me=ME), teams_in(self.values, len(self.seats)))
        for index, row in enumerate(content.rows(len(self.seats), 7, height=56)):
            self._draw_seat(ui, index, row, looks[index])
        if len(self.seats) < MAX_SEATS - 1:
            note = (
                msg("With gamepads, four can share this screen. With one seat, you race the clock.")
                if self.game.real_time
                else msg("Several people can share this screen. A LAN player joins from another computer.")
            )
            if self._pads.someone_stands:
                note = msg("Press A on a gamepad to sit down.")
            if table := self._weeks_table:
                note = joined(
                    " ", [note, msg("This week’s table is the {number} times table.", number=table)]
                )
            ui.paragraph(note, content.inset(10, 4), 18, QUIET, align="center", down=1)

    def _draw_seat(self, ui: Ui, index: int, row: Box, look: Look) -> None:
        seat, name = self.seats[index], look.name
        levels = [level for level in self.game.bots if level in (*self.game.ladder, seat.player)]
        players = {
            ME: msg("Person"),
            **{level: bot_title(level) for level in levels},
            OPEN: msg("LAN player"),
        }
        avatar, row = row.cut_left(54, gap=10)
        player, row = row.cut_left(190, gap=10)
        remove, row = row.cut_right(40, gap=8)
        if seat.player == OPEN:
            draw_avatar(ui, look, avatar.center, 52)
        else:
            pick = partial(self._set_avatar, index, look.stored_name)
            draw_avatar_button(ui, self.window, index, look, avatar.place(52, 52), pick)
        ui.choice(
            "",
            player.inset(0, 8),
            seat.player,
            players,
            partial(self._set_player, index),
            id=f"Seat {index + 1}",
        )
        if self._pads.pad_at(index):
            badge, row = row.cut_right(40, gap=8)
            ui.icon_button(
                msg("Has a gamepad. Press to use the mouse and keyboard instead."),
                "gamepad",
                badge.place(40, 40),
                partial(self._pads.give_to_mouse, index),
                id=f"Seat {index + 1}: gamepad",
            )
        if seat.player == ME:
            ask, tip = partial(self._ask_who_sits, index), WHO_IS_PLAYING
            ui.button(
                name, row.inset(0, 5), ask, id=f"Seat {index + 1}: name", icon="person", tip=tip, size=20
            )
        else:
            ui.text(name or msg("Open seat"), row.inset(12, 0), 20, QUIET)
        too_few = (
            plural(
                "A match takes at least {n} player.", "A match takes at least {n} players.", len(self.seats)
            )
            if len(self.seats) == self.game.min_seats
            else None
        )
        ui.icon_button(
            msg("Remove seat {number}", number=index + 1),
            "cross",
            remove.place(40, 40),
            partial(self._remove_seat, index),
            refusal=too_few,
        )

    def _draw_options(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        content, values, seats = panel.inset(22, 18), self.values, fill(self.plan, me=ME)
        options = as_shown(self.game.options(len(self.seats)), values)
        if way := way_of(self.game, values):
            ways, content = content.cut_top(150, gap=14)
            presets, content = content.cut_top(48, gap=10)
            draw_ways(ui, ways, len(self.seats), way, self._pick_way)
        else:
            heading, content = content.cut_top(46, gap=10)
            presets, heading = heading.cut_right(320, gap=10)
            ui.text(msg("Rules"), heading, 28, weight=Weight.BLACK)
        draw_presets(ui, presets, self.game, options, values, self._chosen.update)
        if self._screens.setup_picture:
            picture, content = content.cut_top(220, gap=10)
            self._screens.setup_picture(ui, picture, self.plan)
        with ui.scrolling("Rules", content, len(options) * ROW) as rows:
            for option, row in zip(options, rows.rows(len(options)), strict=True):
                change = partial(self._change, option)
                draw_option(ui, self.window, seats, option, values, row, change)

    def _change(self, option: Option, value: Value) -> None:
        if value != self.values[option.id]:
            self._set_options(self.game, option.changes_for(value))

    def _set_options(self, game: AnyGame, changes: dict[str, Value]) -> None:
        chosen = self._chosen_by_game.setdefault(game.name, {})
        chosen.update(changes if self._way_picked else with_best_way(game, chosen, changes))

    def _pick_way(self, way: Way) -> None:
        changes, self.game, self._way_picked = values_for(way, self.values), way.game, True
        self._chosen.update(changes)
        if len(self.seats) < self.game.min_seats:
            self._add_seat()

    def _add_seat(self) -> None:
        self._reseat([*range(len(self.seats)), None])

    def _remove_seat(self, index: int) -> None:
        self._reseat([seat for seat in range(len(self.seats)) if seat != index])

    def _reseat(self, origins: list[int | None]) -> None:
        """`origins` has each new seat's old index, or None for a new bot."""
        values = self.values
        self._pads.reseat(origins)
        if outgrown(self.game, values, len(self.seats), len(origins)) and not self._way_picked:
            self._chosen.update(PARTY.values)
        for option in self.game.options(len(self.seats)):
            if option.seats:
                self._chosen[option.id] = option.reseated(values[option.id], origins)
        self.seats = [SeatRequest(STAND_IN) if origin is None else self.seats[origin] for origin in origins]

    def _set_avatar(self, index: int, name: str, species: str) -> None:
        self.seats[index] = replace(self.seats[index], avatar=species)
        if self.seats[index].player == ME and self.window.profiles.value.avatar_of(name):
            self.window.profiles.value.of(name).pick_avatar(species)

    def _set_player(self, index: int, player: str) -> None:
        self.seats[index] = SeatRequest(player)
        self._pads.clear(index)

    def _ask_who_sits(self, index: int) -> None:
        people = self._people
        own, choose = people.pop(index), partial(self._set_name, index)
        self.window.push(WhoPlays(self.window, choose, current=own, taken=people.values()))

    def _set_name(self, index: int, name: str) -> None:
        table, self.seats[index] = self._weeks_table, SeatRequest(ME, name)
        if index == 0:
            play_as(self.window, name)
        if table != self._weeks_table:
            self._chosen_by_game = {
                game: _without_table(chosen, table) for game, chosen in self._chosen_by_game.items()
            }
            self._offer_weeks_table()

    def _host_for_phones(self) -> None:
        host_for_phones(self, self.plan)

    def _start(self) -> None:
        profiles = self.window.profiles.value
        for index, name in self._people.items():
            if not self.seats[index].name and profiles.must_be_named(name):
                self._ask_who_sits(index)
                return
        settings = self.window.settings
        settings.last_setups[self.game.name] = LastSetup(
            list(self.seats), _without_table(self.values, self._weeks_table)
        )
        if self.seats[0].player == ME:
            settings.name = self.seats[0].name
        if self.game.name in CARD_GAMES:
            settings.last_card_game = self.game.name
        self.window.save_settings()
        if picked := [seat for seat in fill(self.plan, me=ME) if seat.peer and seat.avatar]:
            for seat in picked:
                self.window.profiles.value.of(seat.name).pick_avatar(seat.avatar)
            self.window.profiles.save()
        self._pads.hand_out(self._people)
        try:
            if self._hosting:
                from bugbattle.session.lan import connect  # the network is loaded only for LAN play

                session = connect.host(self.plan, Access(settings.name))
            else:
                session = Session.offline(self.plan, autosave=True, hands=MOST_HANDS)
        except UserError as error:
            self.window.push(
                MessageDialog(self.window, msg("The match cannot start"), capitalized(error.message))
            )
        else:
            self.window.replace(self, self.window.routes.for_session(session))


def _without_table(values: dict[str, Value], table: int | None) -> dict[str, Value]:
    """A table of the week is for the children who have it, and is not left for whoever plays next."""
    return values | times_values("") if table and values.get("times") == str(table) else values
