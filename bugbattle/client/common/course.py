"""A page of lessons to pick from, with a check on those that are done."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bugbattle.client.common.decor import Decor
from bugbattle.client.common.page import Page
from bugbattle.client.common.people.players import player_name
from bugbattle.client.common.people.who_plays import draw_player_button
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GOOD,
    INK,
    NOTICE,
    QUIET,
    SUN,
    SUN_LIP,
    WHITE,
    Tint,
    Weight,
)
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, english, msg
from bugbattle.profiles.players import Profile


class Tile(NamedTuple):
    id: str  # under which it is remembered as done
    title: Text
    picture: str
    tint: Tint
    challenge: bool = False


class Course(Page):
    back_label = msg("Lessons")  # of the button that leaves a lesson
    end_label = msg("Main menu")  # of the one that follows the last
    decor: Decor | None = None  # in place of the player's own

    def __init__(self, window: Window, title: Text, tiles: Sequence[Tile]) -> None:
        super().__init__(window)
        self.title, self.tiles = title, tiles

    @property
    def profile(self) -> Profile:
        return self.window.profiles.value.peek(player_name(self.window))

    def lesson_screen(self, index: int) -> Screen:
        raise NotImplementedError

    def note_done(self, index: int) -> None:
        self.window.profiles.value.of(player_name(self.window)).lessons.add(self.tiles[index].id)
        self.window.profiles.save()

    def end(self) -> None:
        self.window.go_home()

    def draw(self, ui: Ui) -> None:
        panel = self.frame(ui, self.title)
        draw_player_button(ui, self.window, self.corner(panel))
        ui.panel(panel)
        done = self.profile.lessons
        upcoming = next((tile for tile in self.tiles if tile.id not in done), None)
        rows = 3 if len(self.tiles) <= 15 else 4
        cells = panel.inset(24).grid(max(4, math.ceil(len(self.tiles) / rows)), rows, 16)
        for index, (tile, cell) in enumerate(zip(self.tiles, cells, strict=False)):
            control = Control(
                english(tile.title), cell, partial(self._begin, index), default=tile is upcoming
            )
            control.label = tile.title
            colors = (SUN, SUN_LIP) if tile is upcoming else (CREAM, EDGE)
            face = ui.pad(control, *colors, radius=20).inset(12)
            title, picture = face.cut_bottom(34)
            ui.art(tile.picture, picture.cut_top(24 if rows == 3 else 0)[1], tile.tint)
            ui.text(tile.title, title, 22, weight=Weight.BLACK, align="center")
            if tile.challenge:
                beside_picture = (face.w - picture.h) / 2
                label = (
                    msg("Challenge")
                    if rows == 3 or ui.measure(msg("Challenge"), 16) + 24 < beside_picture
                    else ""
                )
                ui.text(label, face.cut_top(22)[0], 16 if label else 24, NOTICE, Weight.BLACK, icon="cup")
            else:
                ui.text(str(index + 1), face.place(44, 36, 0, 0), 28, QUIET, Weight.BLACK)
            if tile.id in done:
                ui.disc(face.place(38, 38, 1, 0).center, 38, GOOD, INK)
                ui.icon("check", face.place(38, 38, 1, 0).center, 24, WHITE)

    def _begin(self, index: int) -> None:
        self.controls.focus(None)
        self.window.push(self.lesson_screen(index))
