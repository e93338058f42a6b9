"""The editor's help sheet."""

from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import EDGE, PAPER, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.war.editor.form import Column
from bugbattle.client.war.editor.tools.toolbox import TOOLS
from bugbattle.engine.messages import Message, Text, joined, msg, msg_in

_STEPS = (
    msg("1. Pick a symmetry at the top. All that you do is then done for every seat."),
    msg("2. Put down props, or drop a photo of your table on the window and trace it."),
    msg("3. Put down a start and its base, and about three places for each seat."),
    msg("4. Mend the problems, test it, and save. For bugs and goals, make a mission of it."),
)


def _keys(*actions: Input) -> str:
    return ", ".join(map(inputs.key_name, actions))


def _with_command(*actions: Input) -> Message:
    return joined("+", [inputs.command_name(), _keys(*actions)])


def _editing_keys() -> dict[Text, Text]:
    """Letters and function keys come from the bindings. Keys whose names are words are messages."""
    return {
        msg_in("key", "Shift+click"): msg("Add to the selection"),
        _with_command(Input.SELECT_ALL): msg("Select everything"),
        msg_in("key", "Arrows"): msg("Nudge; further with Shift"),
        _keys(Input.TURN_LEFT, Input.TURN_RIGHT): msg("Turn left, right"),
        msg_in("key", "Enter"): msg("Edit an obstacle’s corners"),
        msg_in("key", "Home, End"): msg("To the top, bottom"),
        _with_command(Input.DUPLICATE): msg("Duplicate"),
        _with_command(Input.COPY, Input.CUT, Input.PASTE): msg("Copy, cut, paste"),
        msg_in("key", "Delete"): msg("Delete"),
        msg_in("key", "Shift+drag"): msg("Keep a shape’s proportions"),
    }


def _general_keys() -> dict[Text, Text]:
    return {
        _with_command(Input.UNDO, Input.REDO): msg("Undo, redo"),
        _with_command(Input.SAVE): msg("Save; with Shift, a copy"),
        _with_command(Input.OPEN): msg("Open another file"),
        msg_in("key", "Wheel, {keys}", keys=_keys(Input.ZOOM_IN, Input.ZOOM_OUT)): msg("Zoom"),
        msg_in("key", "Right drag"): msg("Pan; also Space+drag"),
        _keys(Input.FIT_MAP): msg("Whole table"),
        _keys(Input.FLAT_VIEW): msg("From above"),
        _keys(Input.SNAPPING): msg("Snap to the grid"),
        _keys(Input.TEST_GAME): msg("Test game"),
        msg_in("keyboard", "Esc"): msg("Cancel, then leave"),
        _keys(Input.HELP): msg("This sheet"),
    }


class HelpSheet(Dialog):
    def draw(self, ui: Ui) -> None:
        steps, sheet = self.frame(ui, msg("Making a map"), 1140, 556).cut_top(100, gap=16)
        for step, card in zip(_STEPS, steps.columns(len(_STEPS), 12), strict=True):
            ui.rounded(card, PAPER, 14)
            ui.paragraph(step, card.inset(14, 8), 17, down=0.5)
        tools: dict[Text, Text] = {_keys(entry.hotkey): entry.label for entry in TOOLS.values()}
        first, rest = sheet.cut_left(250, gap=24)
        sections = {msg("Tools"): tools, msg("Editing"): _editing_keys(), msg("The map"): _general_keys()}
        for (title, keys), box in zip(sections.items(), (first, *rest.columns(2, 24)), strict=True):
            column = Column(box)
            column.heading(ui, title)
            for key, meaning in keys.items():
                cap, words = column.row(31).cut_left(56 if keys is tools else 140, gap=12)
                ui.rounded(cap, PAPER, 8, EDGE, 1.5)
                ui.text(key, cap.inset(4, 0), 16, weight=Weight.BLACK, align="center")
                ui.text(meaning, words, 17, weight=Weight.BOLD)
