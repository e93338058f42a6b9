"""The adults' corner: all players with their levels, and the way to what a teacher needs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from bugbattle.client.adults.gathering import GatherDialog, holds_records
from bugbattle.client.adults.grid import ClassGrid
from bugbattle.client.adults.name_list import NameListDialog
from bugbattle.client.adults.player_panel import PlayerPanel, level_in_words
from bugbattle.client.adults.reports import ReportDialog
from bugbattle.client.adults.week import WeekDialog
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.players import look_of, player_name, refresh_players
from bugbattle.client.common.people.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.labels import columns_for
from bugbattle.client.kit.theme import CREAM, EDGE, NOTICE, QUIET, SUN, SUN_LIP, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.printing.dialog import PrintDialog
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.window import Window
from bugbattle.engine.content.name_lists import SUFFIXES
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.session.table.seats import shown_as


class AdultsCorner(Page):
    """Players whom no adult has seen here come first, and are marked until the corner is left."""

    guided = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        refresh_players(window)
        self._profiles = window.profiles.value
        unseen = (name for name in self._names if not self._profiles.players[name].seen)
        self.shown = next(unseen, self._profiles.known_as(player_name(window)) or "")

    @property
    def _names(self) -> list[str]:
        return sorted(self._profiles.names, key=lambda name: self._profiles.players[name].seen)

    def uncovered(self) -> None:
        refresh_players(self.window)

    def closed(self) -> None:
        for profile in self._profiles.players.values():
            profile.seen = True
        self.window.profiles.save()

    def uses_dropped(self, path: Path) -> bool:
        if self.on_top and holds_records(path):
            self.window.push(GatherDialog(self.window, [path]))
            return True
        if self.on_top and path.suffix.lower() in SUFFIXES:
            self.window.push(dialog := NameListDialog(self.window))
            return dialog.uses_dropped(path)
        return False

    def takes_paste(self) -> bool:
        self.window.push(dialog := NameListDialog(self.window))
        return dialog.takes_paste()

    def draw(self, ui: Ui) -> None:
        tools, room = self.frame(ui, msg("Adults’ corner")).cut_bottom(60, gap=16)
        add = partial(self._open, NameListDialog)
        ui.button(msg("Add names"), self.corner(room), add, primary=not self._names, icon="plus", size=21)
        self._draw_tools(ui, tools)
        if not (names := self._names):
            ui.panel(room)
            words = msg("Nobody has played here yet. Add your children’s names, or a whole class.")
            ui.paragraph(words, room.place(560, 200), 24, QUIET, align="center", down=0.5)
            return
        self.shown = self.shown if self.shown in names else names[0]
        players, details = room.cut_left(380, gap=14)
        ui.panel(players)
        for index, row in ui.listing("Players", players.inset(14, 16), len(names), 58, 6):
            self._draw_player(ui, row, names[index])
        ui.panel(details)
        PlayerPanel(self.window, self.shown, partial(setattr, self, "shown")).draw(ui, details)

    def _draw_tools(self, ui: Ui, row: Box) -> None:
        nobody = None if self._profiles.players else msg("Add some names first.")
        tools: tuple[tuple[Text, str, Callable[[Window], Layer], Text | None], ...] = (
            (msg("Table of the week"), "clock", WeekDialog, nobody),
            (msg("Class grid"), "chart", ClassGrid, nobody),
            (msg("Worksheets"), "pencil", PrintDialog.for_worksheets, nobody),
            (msg("Reports"), "printer", ReportDialog, nobody),
            (msg("Gather"), "lan", GatherDialog, None),
        )
        boxes = columns_for(ui, [label for label, *_ in tools], row, 21, 12)
        for (label, icon, screen, refusal), box in zip(tools, boxes, strict=True):
            ui.button(label, box, partial(self._open, screen), icon=icon, refusal=refusal, size=21)

    def _open(self, screen: Callable[[Window], Layer]) -> None:
        self.window.push(screen(self.window))

    def _draw_player(self, ui: Ui, row: Box, name: str) -> None:
        profile, is_shown = self._profiles.players[name], name == self.shown
        control = Control(f"Player {name}", row, partial(setattr, self, "shown", name), default=is_shown)
        face = ui.pad(control, *((SUN, SUN_LIP) if is_shown else (CREAM, EDGE)), 14).inset(8, 5)
        avatar, words = face.cut_left(44, gap=8)
        draw_avatar(ui, look_of(name, profile), avatar.center, 44)
        title, level = words.rows(2)
        ui.text(shown_as(name), title, 19, weight=Weight.BLACK)
        mark, level = level.cut_right(56)
        ui.text(
            level_in_words(profile),
            level,
            16,
            QUIET,
            Weight.BOLD,
            icon="lock" if profile.level_fixed else None,
        )
        if not profile.seen:
            ui.text(msg_in("a player", "New"), mark, 16, NOTICE, Weight.BLACK, "right")
