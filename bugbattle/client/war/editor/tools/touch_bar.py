"""The buttons that do for a finger what the editor's keys do."""

from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.tools.editor_input import EditorInput
from bugbattle.client.war.editor.tools.toolbox import Toolbox
from bugbattle.engine.messages import Text, msg, msg_in

HEIGHT = 42


def draw(ui: Ui, bar: Box, commands: EditCommands, toolbox: Toolbox, editor_input: EditorInput) -> None:
    shift, *cells = bar.columns(6, 6)
    ui.button(
        msg_in("key", "Shift"),
        shift,
        partial(setattr, commands, "shift_locked", not commands.shift_locked),
        primary=commands.shift_locked,
        default=False,
        icon="lock" if commands.shift_locked else "unlock",
        tip=msg("While it is on, you select several things, put down several, and keep proportions."),
        size=17,
    )
    buttons: tuple[tuple[Text, Callback, Text | None], ...] = (
        (
            msg_in("key", "Enter"),
            toolbox.tool.enter,
            msg("Finish an outline, or edit an obstacle’s corners."),
        ),
        (
            msg("Erase"),
            toolbox.tool.erase,
            msg("Delete what is selected, or the corner that you tapped last."),
        ),
        (msg("Select all"), commands.select_all, None),
        (msg_in("editor button", "Copy"), commands.copy, None),
        (msg("Paste"), partial(commands.paste, editor_input.pointer), msg("It goes where you tapped last.")),
    )
    for (label, command, tip), cell in zip(buttons, cells, strict=True):
        ui.button(label, cell, partial(editor_input.run, command), tip=tip, size=17)
