"""Picking a language by its flag."""

import math
from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.cache import clear_caches
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, SUN, SUN_LIP, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.language import system_language
from bugbattle.client.shell.window import Window
from bugbattle.engine import languages
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import locale, msg
from bugbattle.engine.system.files import asset
from bugbattle.language import switch_language

_COLUMNS, _TILE = 4, (230, 200)


def draw_language_button(ui: Ui, window: Window, box: Box) -> None:
    label = msg("Language")
    control = Control(
        "Language", box, lambda: window.push(LanguageDialog(window)), tip=Tip(label), label=label
    )
    _draw_flag(ui, locale(), ui.pad(control, radius=box.h / 2).place(48, 33))


def _draw_flag(ui: Ui, code: str, box: Box) -> None:
    if asset("art", "flags", f"{code}.svg").is_file():
        ui.art(f"flags/{code}", box)
    else:
        ui.text(code.partition("_")[0].upper(), box, box.h * 0.7, weight=Weight.BLACK, align="center")


class LanguageDialog(Dialog):
    guided = False  # the voice would read each name in the wrong language

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._codes = languages.available()

    def draw(self, ui: Ui) -> None:
        columns = min(_COLUMNS, len(self._codes))
        rows = math.ceil(len(self._codes) / columns)
        room = self.frame(ui, msg("Language"), columns * _TILE[0] + 60, min(rows, 2.5) * _TILE[1])
        with ui.scrolling("Languages", room, rows * _TILE[1]) as content:
            for code, cell in zip(self._codes, content.grid(columns, rows, 14), strict=False):
                is_used = code == locale()
                control = Control(code, cell, partial(self._pick, code), default=is_used)
                name, flag = (
                    ui.pad(control, *((SUN, SUN_LIP) if is_used else (CREAM, EDGE))).inset(14).cut_bottom(44)
                )
                _draw_flag(ui, code, flag.place(156, 106))
                ui.text(languages.own_name(code), name, 26, weight=Weight.BLACK, align="center")

    def _pick(self, code: str) -> None:
        try:
            switch_language(code)
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("That cannot be opened"), error.message))
            return
        clear_caches()
        self.window.settings.language = "" if code == system_language() else code
        self.window.save_settings()
        self.close()
        self.window.voice.guide(msg("Hello!"))
