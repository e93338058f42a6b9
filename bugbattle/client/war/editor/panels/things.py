"""The list of everything on the map, with a lock and an eye for each."""

from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import INK, PAPER, QUIET, SUN, WHITE, mix
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.form import Column
from bugbattle.client.war.editor.names import name_of
from bugbattle.engine.messages import msg
from bugbattle.war.model.maps import Group, Part

_ROW, _GAP = 32, 3
_ICONS: dict[Group, str] = {
    "bugs": "bug",
    "zones": "zone",
    "starts": "flag",
    "places": "place",
    "obstacles": "rectangle",
}


def draw_things(ui: Ui, column: Column, commands: EditCommands) -> None:
    parts = commands.map.parts(*_ICONS)
    if not parts:
        column.note(ui, msg("What you put on the table is listed here, to pick, lock or hide."))
    for part in parts:
        row = column.row(_ROW, _GAP)
        if row.bottom > ui.visible.y - _ROW and row.y < ui.visible.bottom + _ROW:
            _draw_row(ui, row, commands, part)


def _draw_row(ui: Ui, row: Box, commands: EditCommands, part: Part) -> None:
    map_ = commands.map
    locked, hidden = commands.locked.has(map_, part), commands.hidden.has(map_, part)
    switches, rest = row.cut_right(2 * _ROW + 2, gap=2)
    refusal = msg("Unlock it first.") if locked else msg("Show it first.") if hidden else None
    control = Control(str(part), rest, partial(_pick, commands, part), refusal)
    pointed = ui.add(control)
    ui.rounded(rest, SUN if part in commands.selection else mix(PAPER, WHITE, 0.5) if pointed else PAPER, 9)
    ui.text(name_of(map_, part), rest.inset(8, 0), 16, QUIET if refusal else INK, icon=_ICONS[part.group])
    ui.focus_ring(control, 9, rest.inset(4))
    lock, eye = switches.columns(2, 2)
    for box, marked, on, icons, tip, name in (
        (
            lock,
            commands.locked,
            locked,
            ("unlock", "lock"),
            msg("A locked thing cannot be picked or moved."),
            "lock",
        ),
        (eye, commands.hidden, hidden, ("eye", "eye-off"), msg("It is hidden only while you edit."), "hide"),
    ):
        switch = Control(f"{part}:{name}", box, partial(commands.mark, marked, part), tip=Tip(tip))
        pointed = ui.add(switch)
        ui.rounded(box, SUN if on else mix(PAPER, WHITE, 0.5) if pointed else PAPER, 9)
        ui.icon(icons[on], box.center, 19, INK if on else QUIET)
        ui.focus_ring(switch, 9, box.inset(4))


def _pick(commands: EditCommands, part: Part) -> None:
    if commands.shift_held:
        commands.document.select(tuple(dict.fromkeys((*commands.selection, part))))
    else:
        commands.reveal((part,))
