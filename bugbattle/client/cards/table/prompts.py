"""The table's own dialogs: the choices that hunters and grasshoppers ask for, and the whole log."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bugbattle.cards.deck import SIX_COLORS, Card
from bugbattle.cards.wording import COLOR_NAMES, card_count
from bugbattle.client.cards.table.board import draw_log_line
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Digit
from bugbattle.client.kit.theme import PAPER, PLUM, QUIET, TINTS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, capitalized, msg


class ColorPrompt(Dialog):
    down = 0.25  # above the hand, by which the player chooses
    narration = msg("Name the next color")

    def __init__(self, window: Window, hand: Sequence[Card], choose: Callable[[str], object]) -> None:
        super().__init__(window)
        self._held = Counter(card.color for card in hand)
        self._choose = choose

    def draw(self, ui: Ui) -> None:
        cells = self.frame(ui, self.narration, 600, 290).grid(3, 2, 14)
        commonest = max(SIX_COLORS, key=self._held.__getitem__)
        for index, (color, cell) in enumerate(zip(SIX_COLORS, cells, strict=True)):
            tint, press = TINTS[color], partial(self.close_and, self._choose, color)
            control = Control(
                color.capitalize(), cell, press, hotkey=Digit(index + 1), default=color == commonest
            )
            symbol, words = ui.pad(control, tint.main, tint.dark).inset(10).cut_top(56)
            name, held = words.cut_top(34)
            ui.icon(tint.symbol, symbol.center, 50, tint.lettering)
            ui.text(capitalized(COLOR_NAMES[color]), name, 28, tint.lettering, Weight.BLACK, "center")
            # Translators: how many cards of a color the player has.
            count = msg("You hold {count}", count=self._held[color])
            ui.text(count, held, 17, tint.lettering, align="center")


class PlayerPrompt(Dialog):
    narration = msg("Jump! Who plays next?")

    def __init__(
        self, window: Window, others: Mapping[int, tuple[Look, int]], choose: Callable[[int], object]
    ) -> None:
        """`others` gives each seat's look and number of cards."""
        super().__init__(window)
        self._others = others
        self._choose = choose

    def draw(self, ui: Ui) -> None:
        rows = math.ceil(len(self._others) / 2)
        cells = self.frame(ui, self.narration, 640, rows * 96 - 12).grid(2, rows, 12)
        for index, ((seat, (look, count)), cell) in enumerate(zip(self._others.items(), cells, strict=False)):
            press = partial(self.close_and, self._choose, seat)
            face = ui.pad(
                Control(
                    f"Jump to {look.stored_name}", cell, press, hotkey=Digit(index + 1), default=index == 0
                )
            )
            avatar, words = face.inset(12, 10).cut_left(62, gap=12)
            heading, cards = words.cut_top(36)
            draw_avatar(ui, look, avatar.center, 62)
            ui.text(look.name, heading, 24, weight=Weight.BLACK)
            ui.text(card_count(count), cards, 17, icon="cards", icon_color=PLUM)


class LogDialog(Dialog):
    def __init__(self, window: Window, scene: TableScene, names: Sequence[Text]) -> None:
        super().__init__(window)
        self._scene, self._names = scene, names

    def draw(self, ui: Ui) -> None:
        lines = [line for _, line in reversed(self._scene.log)]
        content = self.frame(ui, msg("Recent plays, newest first"), 720, max(160, min(40 * len(lines), 520)))
        for index, row in ui.listing("Plays", content, len(lines), 40):
            if lines[index].seat is None:
                ui.rounded(row.inset(0, 4), PAPER, 10)
                ui.text(lines[index].what, row, 18, QUIET, Weight.BLACK, "center")
            else:
                draw_log_line(ui, lines[index], tuple(self._names), row.inset(8, 0), 20)
