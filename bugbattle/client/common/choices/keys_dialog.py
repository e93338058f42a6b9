"""The page of the settings on which keys are changed."""

from functools import partial

import pygame

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input import inputs, rebinding
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.input.key_groups import GROUPS, LABELS
from bugbattle.client.kit.input.layouts import meant_key
from bugbattle.client.kit.input.pad_buttons import pad_button
from bugbattle.client.kit.theme import CREAM, EDGE, INK, NOTICE, PAPER, SUN, SUN_LIP, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, all_of, msg

_COLUMNS, _ROWS = 3, 7
_HOW = msg("Pick an action, then press its new key. Enter, Space, Esc, Tab and the arrows keep their jobs.")


class KeysDialog(Dialog):
    guided = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._page = 0
        self._asked: Input | None = None  # the action whose new key is awaited
        self._news: Text = ""
        self._refusal: Text = ""

    def handle(self, event: pygame.Event) -> bool:
        is_key = event.type == pygame.KEYDOWN and not pad_button(event)
        if not (self._asked and is_key) or inputs.triggers(event, Input.BACK):
            return False
        try:
            news = rebinding.rebind(self.window.settings.keys, self._asked, meant_key(event))
        except UserError as error:
            self._refusal = error.message
            self.window.sounds.play("refuse")
        else:
            self._changed(news)
        return True

    def back(self) -> None:
        if self._asked:
            self._ask(None)
        else:
            self.close()

    def _ask(self, action: Input | None) -> None:
        self._asked, self._news, self._refusal = None if action is self._asked else action, "", ""

    def _changed(self, news: Text) -> None:
        self._asked, self._news, self._refusal = None, news, ""
        self.window.save_settings()

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._ask(None)

    def _ask_to_reset(self) -> None:
        self._ask(None)
        answers = Answer(msg("Reset"), self._reset), Answer(msg("Keep mine"))
        text = msg("Every game gets its usual keys back.")
        self.window.push(MessageDialog(self.window, msg("Reset all keys?"), text, answers))

    def _reset(self) -> None:
        rebinding.reset(self.window.settings.keys)
        self._changed(msg("All keys are the usual ones again."))

    def draw(self, ui: Ui) -> None:
        tabs, rest = self.frame(ui, msg("Keys"), 1080, 600).cut_top(50, gap=14)
        buttons, rest = rest.cut_bottom(58, gap=12)
        status, table = rest.cut_bottom(60, gap=10)
        titles = {page: group.title for page, group in enumerate(GROUPS)}
        ui.tabs(tabs.place(820, tabs.h), self._page, titles, self._turn_to, size=21)
        labels, keymap = GROUPS[self._page].labels, rebinding.current()
        cells = [cell for column in table.columns(_COLUMNS, 12) for cell in column.rows(_ROWS, 8)]
        for action, cell in zip(labels, cells, strict=False):
            self._draw_action(ui, cell, action, _clash(action, keymap))
        self._draw_status(ui, status, next(filter(None, (_clash(action, keymap) for action in labels)), ""))
        reset, done = buttons.place(496, buttons.h).columns(2, 16)
        refusal = msg("These are the usual keys.") if keymap == rebinding.DEFAULTS else None
        ui.button(msg("Reset all keys"), reset, self._ask_to_reset, icon="undo", refusal=refusal, size=22)
        ui.button(msg("Done"), done, self.close, primary=True)

    def _draw_action(self, ui: Ui, box: Box, action: Input, clash: Text) -> None:
        asked, tip = action is self._asked, clash or _sharing(action)
        control = Control(action.name, box, partial(self._ask, action), tip=Tip(tip) if tip else None)
        face = ui.pad(control, *((SUN, SUN_LIP) if asked else (CREAM, EDGE)), radius=12)
        cap, words = face.inset(12, 9).cut_right(104, gap=8)
        ui.text(LABELS[action], words, 19)
        ui.rounded(cap, NOTICE if clash else INK, 8)
        keys = "?" if asked else rebinding.names(action)
        ui.text(keys, cap.inset(6, 0), 18, WHITE if clash else CREAM, Weight.BLACK, "center")

    def _draw_status(self, ui: Ui, box: Box, clash: Text) -> None:
        if self._asked:
            usual: Text = msg("Press the new key for “{action}”. Esc keeps it.", action=LABELS[self._asked])
        else:
            usual = self._news or clash or _HOW
        warns = self._refusal or usual is clash
        ui.keep_clear(box)
        ui.rounded(box, PAPER, 14, NOTICE if warns else None)
        ui.paragraph(self._refusal or usual, box.inset(16, 4), 19, align="center", down=0.5)


def _clash(action: Input, keymap: rebinding.Keymap) -> Text:
    """Only a settings file that was edited or merged can hold one."""
    for group, other, code in rebinding.clashes(action, keymap):
        return msg(
            "{game}: {key} is for both “{action}” and “{other}”. Give one of them another key.",
            game=group.title,
            key=inputs.name_of_key(code),
            action=LABELS[action],
            other=LABELS[other],
        )
    return ""


def _sharing(action: Input) -> Text:
    games = [group.title for group in GROUPS if action in group.labels]
    return msg("It has one key in {games}.", games=all_of(games)) if len(games) > 1 else ""
