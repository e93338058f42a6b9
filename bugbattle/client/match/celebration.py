"""A dialog with winners on its top edge and confetti behind it."""

import math
import random
from collections.abc import Sequence

from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GLOW, TEAMS
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog

_CONFETTI_SECONDS = 4.5


class Celebration(Dialog):
    _age = _CONFETTI_SECONDS

    def throw_confetti(self) -> None:
        if not self.window.reduced_motion:
            self._age = 0.0

    def update(self, seconds: float) -> None:
        if self._age < _CONFETTI_SECONDS:
            self._age += seconds
            self.redraw()

    def draw_frame(
        self, ui: Ui, panel: Box, middle: float, winners: Sequence[Look], *, crowned: bool = True
    ) -> None:
        """The winners stand side by side around x = `middle`, with the first in the middle."""
        crest = middle, panel.y
        self._draw_confetti(ui)
        ui.art("scene/rays", Box.around(crest, 380), GLOW)
        ui.panel(panel, radius=26)
        if not winners:
            ui.avatar("generic", TEAMS[-1], crest, 150)
            return
        for index, look in reversed(list(enumerate(winners))):
            away = (index + 1) // 2
            at = crest[0] + (-1) ** index * (away * 84 + 30 * bool(away)), crest[1] + 8 * bool(away)
            draw_avatar(ui, look, at, 104 if away else 150)
        if crowned:
            ui.art("card/king", Box.around((crest[0], crest[1] - 92), 76))

    def _draw_confetti(self, ui: Ui) -> None:
        if self._age >= _CONFETTI_SECONDS:
            return
        scatter = random.Random(0)  # the same pieces in every frame
        for piece in range(110):
            across, delay, sway = scatter.random(), scatter.uniform(0, 1.8), scatter.uniform(2, 5)
            fallen = (self._age - delay) / scatter.uniform(1.8, 2.6)
            x, y = ui.box.at(across + math.sin(self._age * sway) / 90, fallen * 1.06 - 0.03)
            tint = TEAMS[piece % 4]
            ui.icon(tint.symbol, (x, y), 18 + piece % 3 * 6, tint.light)
