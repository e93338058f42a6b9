"""The dialog that asks who is playing, since progress belongs to a profile."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.theme import QUIET
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg
from bugbattle.session.table.seats import MAX_NAME, shortened

_ROW = 52
_MOST_ROWS = 6


class WhoPlays(Dialog):
    def __init__(self, window: Window, title: Text, choose: Callable[[str], None], taken: str = "") -> None:
        super().__init__(window)
        self._title, self._choose, self._taken, self._typed = title, choose, taken.casefold(), ""
        self._names = sorted(name for name in window.profiles.value.players if name.casefold() != self._taken)

    def draw(self, ui: Ui) -> None:
        rows = min(len(self._names), _MOST_ROWS)
        new, rest = self.frame(ui, self._title, 480, rows * (_ROW + 8) + 96).cut_bottom(_ROW, gap=8)
        about, listing = rest.cut_bottom(30, gap=6)
        for index, row in ui.listing("Names", listing, len(self._names), _ROW, 8):
            name = self._names[index]
            ui.button(name, row, partial(self.close_and, self._choose, name), icon="person", size=21)
        ui.text(msg("Each name keeps its own medals."), about, 17, QUIET, align="center")
        button, field = new.cut_right(120, gap=10)
        name = shortened(self._typed)
        refusal = None if name else msg("Type a name first.")
        if name and name.casefold() == self._taken:
            refusal = msg("That is the other player’s name.")
        accept = partial(self.close_and, self._choose, name)
        typed = partial(setattr, self, "_typed")
        ui.field(
            msg("A new name"),
            field,
            self._typed,
            typed,
            limit=MAX_NAME,
            submit=None if refusal else accept,
            default=True,
        )
        ui.button(msg("OK"), button, accept, primary=True, default=False, refusal=refusal)
