"""The menu that Esc opens during a game."""

from functools import partial

from bugbattle.client.common.choices.settings_dialog import SettingsDialog
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import NOTICE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.overlay import MenuItem
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg
from bugbattle.session.saving.autosave import Autosave


class MatchMenu(Dialog):
    """Settings and Leave follow the game's own items."""

    def __init__(
        self,
        window: Window,
        title: Text,
        items: list[MenuItem],
        leave: Callback,
        autosave: Autosave | None = None,
    ) -> None:
        super().__init__(window)
        self.title, self.items, self.autosave, self._leave = title, items, autosave, leave

    def draw(self, ui: Ui) -> None:
        count = len(self.items) + 3
        warning = 36 if self.autosave and self.autosave.problem else 0
        content = self.frame(ui, self.title, 360, min(count * 68 - 12, 630) + warning, closable=False)
        line, content = content.cut_top(warning)
        if warning:
            words = msg("This match cannot be saved now.")
            ui.text(words, line.moved(0, -8), 18, NOTICE, Weight.BOLD, align="center", icon="warning")
        first, *rows, settings, leave = content.rows(count, 12)
        ui.button(msg("Back to the game"), first, self.close, primary=True, icon="play", hotkey=Input.START)
        for item, row in zip(self.items, rows, strict=True):
            ui.button(item.label, row, partial(self.close_and, item.choose), icon=item.icon)
        ui.button(
            msg("Settings"), settings, lambda: self.window.push(SettingsDialog(self.window)), icon="gear"
        )
        ui.button(msg("Leave"), leave, partial(self.close_and, self._leave), icon="exit")
