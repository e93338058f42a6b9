"""The editor's help sheet."""

import sys

from bugbattle.client.kit import inputs
from bugbattle.client.kit.theme import EDGE, PAPER, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.war.editor.form import Column
from bugbattle.client.war.editor.tools.toolbox import TOOLS

COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"

_STEPS = (
    "1. Pick a symmetry at the top. All that you do is then done for every seat.",
    "2. Put down props, or drop a photo of your table on the window and trace it.",
    "3. Put down a start and its base, and about three places for each seat.",
    "4. Mend what the list of problems shows, try a test game, and save.",
)
_EDITING = {
    "Shift+click": "Add to the selection",
    f"{COMMAND}+A": "Select everything",
    "Arrows": "Nudge; further with Shift",
    "Q, E": "Turn left, right",
    "Enter": "Edit an obstacle’s corners",
    "Home, End": "To the top, bottom",
    f"{COMMAND}+D": "Duplicate",
    f"{COMMAND}+C, X, V": "Copy, cut, paste",
    "Delete": "Delete",
    "Shift+drag": "Keep a shape’s proportions",
}
_GENERAL = {
    f"{COMMAND}+Z, Y": "Undo, redo",
    f"{COMMAND}+S": "Save; with Shift, a copy",
    f"{COMMAND}+O": "Start from another map",
    "Wheel, +, −": "Zoom",
    "Right drag": "Pan; also Space+drag",
    "F": "Fit the table in view",
    "G": "Snap to the grid",
    "F5": "Test game",
    "Escape": "Cancel, then leave",
    "F1": "This sheet",
}


class HelpSheet(Dialog):
    def draw(self, ui: Ui) -> None:
        steps, sheet = self.frame(ui, "Making a map", 1140, 520).cut_top(100, gap=16)
        for step, card in zip(_STEPS, steps.columns(len(_STEPS), 12), strict=True):
            ui.rounded(card, PAPER, 14)
            ui.paragraph(step, card.inset(14, 8), 17, down=0.5)
        tools = {inputs.key_name(entry.hotkey): name for name, entry in TOOLS.items()}
        first, rest = sheet.cut_left(250, gap=24)
        sections = {"Tools": tools, "Editing": _EDITING, "The map": _GENERAL}
        for (title, keys), box in zip(sections.items(), (first, *rest.columns(2, 24)), strict=True):
            column = Column(box)
            column.heading(ui, title)
            for key, meaning in keys.items():
                cap, words = column.row(31).cut_left(56 if keys is tools else 140, gap=12)
                ui.rounded(cap, PAPER, 8, EDGE, 1.5)
                ui.text(key, cap.inset(4, 0), 16, weight=Weight.BLACK, align="center")
                ui.text(meaning, words, 17, weight=Weight.BOLD)
