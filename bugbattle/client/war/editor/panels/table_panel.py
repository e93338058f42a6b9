"""The panel about the map as a whole."""

import os
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board.looks import SURFACES, surface_name
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.files import FileCommands
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.symmetry import transforms
from bugbattle.war.model.maps import MAX_NAME, MAX_SIDE, MIN_SIDE, SUGGESTED_LIMITS, Symmetry

SYMMETRIES = {
    Symmetry(): "No symmetry",
    Symmetry(1, "left-right"): "Mirror left, right",
    Symmetry(1, "top-bottom"): "Mirror top, bottom",
    **{Symmetry(turns): f"Turn for {turns} seats" for turns in range(2, 9)},
    Symmetry(2, "left-right"): "Mirror both ways",
    Symmetry(3, "left-right"): "Turn 3, and mirror",
    Symmetry(4, "left-right"): "Turn 4, and mirror",
}
_SURFACES = {name: top.title for name, top in SURFACES.items()}
_OPTIONS = {
    "budget": ("Budget", "coins"),
    "dice": ("Dice cards", ""),
    "step": ("Ruler step", "mm"),
    "round_limit": ("Round limit", ""),
}


def draw_table_panel(ui: Ui, column: Column, form: Form, commands: EditCommands, files: FileCommands) -> None:
    map_, (width, depth) = commands.map, commands.map.size

    def resize(*size: int) -> None:
        commands.replace_map(edits.resize(commands.map, (size[0], size[1])))

    def suggest(option: str, value: int) -> None:
        commands.set_map(suggested=replace(commands.map.suggested, **{option: value}))

    form.text(ui, "Name", column.row(42).inset(6, 0), map_.name, commands.rename, MAX_NAME)
    form.number(ui, "Table width", column.row(), width, (MIN_SIDE, MAX_SIDE), lambda to: resize(to, depth))
    form.number(ui, "Table depth", column.row(), depth, (MIN_SIDE, MAX_SIDE), lambda to: resize(width, to))
    covered = "The photo covers the surface. Remove it to pick one." if map_.photo else None
    surface = surface_name(map_.surface)
    ui.choice(
        "Surface",
        column.row(),
        surface,
        _SURFACES,
        lambda to: commands.set_map(surface=to),
        width=196,
        refusal=covered,
    )
    tip = "Climbing bugs can stop halfway up a wall."
    ui.toggle("Sticky backs", column.row(), map_.sticky, lambda on: commands.set_map(sticky=on), tip=tip)

    column.heading(ui, "Photo")
    if map_.photo:
        column.note(ui, "It is saved in the map as its surface, unless you remove it.")
        ui.button(
            "Remove the photo", column.row(gap=10).inset(6, 0), partial(commands.set_map, photo=""), size=16
        )
    else:
        column.note(ui, "Drop a photo of a real table on the window to trace over it.")
        hint = "Or type its path"
        form.text(ui, "Photo file", column.row().inset(6, 0), "", partial(_open_typed, files), 500, hint)

    column.heading(ui, "Suggested options")
    for option, (label, unit) in _OPTIONS.items():
        value = getattr(map_.suggested, option)
        form.number(ui, label, column.row(), value, SUGGESTED_LIMITS[option], partial(suggest, option), unit)
    column.note(ui, "Players can change these. A round limit of 0 means none.")

    refusal = None if transforms(map_) else "Pick a symmetry at the top first."
    tip = "Repeats what was put down before the symmetry was picked."
    complete = partial(commands.add_missing_twins, tuple(map_.parts()))
    ui.button("Add missing twins", column.row(gap=8).inset(6, 0), complete, size=16, tip=tip, refusal=refusal)
    ui.button("Save a copy", column.row().inset(6, 0), partial(files.save, as_copy=True), size=16)


def _open_typed(files: FileCommands, text: str) -> None:
    if path := text.strip().strip("\"'"):  # file managers copy a path in quotes
        files.open(Path(os.path.expanduser(path)))  # noqa: PTH111 - Path's own raises for an unknown user
