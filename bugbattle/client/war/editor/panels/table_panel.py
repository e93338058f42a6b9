"""The panel about the map as a whole."""

from functools import partial

from msgspec.structs import replace

from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board.looks import SURFACES, surface_name
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.files import FileCommands
from bugbattle.client.war.editor.form import MILLIMETERS, Column, Form
from bugbattle.engine.messages import Text, english, msg, msg_in, plural
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.symmetry import transforms
from bugbattle.war.model.maps import MAX_DESCRIPTION, MAX_NAME, MAX_SIDE, MIN_SIDE, SUGGESTED_LIMITS, Symmetry
from bugbattle.war.model.mission_map import MissionMap

SYMMETRIES = {
    Symmetry(): msg("No symmetry"),
    Symmetry(1, "left-right"): msg("Mirror left, right"),
    Symmetry(1, "top-bottom"): msg("Mirror top, bottom"),
    **{Symmetry(turns): plural("Turn for {n} seat", "Turn for {n} seats", turns) for turns in range(2, 9)},
    Symmetry(2, "left-right"): msg("Mirror both ways"),
    Symmetry(3, "left-right"): msg("Turn 3, and mirror"),
    Symmetry(4, "left-right"): msg("Turn 4, and mirror"),
}
_SURFACES = {name: surface.title for name, surface in SURFACES.items()}
_OPTIONS: dict[str, tuple[Text, Text]] = {  # labels and units
    "budget": (msg("Budget"), msg_in("unit", "coins")),
    "dice": (msg("Dice cards"), ""),
    "step": (msg("Ruler step"), MILLIMETERS),
    "round_limit": (msg("Round limit"), ""),
}
_ABOUT = (("author", msg("Author"), MAX_NAME), ("description", msg("Description"), MAX_DESCRIPTION))


def draw_table_panel(ui: Ui, column: Column, form: Form, commands: EditCommands, files: FileCommands) -> None:
    map_, (width, depth) = commands.map, commands.map.size

    def resize(*size: int) -> None:
        commands.replace_map(edits.resize(commands.map, (size[0], size[1])))

    def suggest(option: str, value: int) -> None:
        commands.set_map(suggested=replace(commands.map.suggested, **{option: value}))

    form.text(
        ui, msg_in("of a map", "Name"), column.row(42).inset(6, 0), map_.name, commands.rename, MAX_NAME
    )
    for field, hint, limit in _ABOUT:
        accept = partial(_set_text, commands, field)
        form.sentences(ui, english(hint), column, getattr(map_, field), accept, limit, hint)
    left, right = column.row(gap=10).inset(6, 0).columns(2, 8)
    ui.button(msg("Save as…"), left, files.save_as, size=16)
    unsaved = None if commands.document.path else msg("Save it first.")
    tip = msg("The file has all that it needs. Give it to a friend, who drops it on the game.")
    ui.button(msg("Show in folder"), right, files.show_in_folder, size=16, refusal=unsaved, tip=tip)
    form.number(
        ui, msg("Table width"), column.row(), width, (MIN_SIDE, MAX_SIDE), lambda to: resize(to, depth)
    )
    form.number(
        ui, msg("Table depth"), column.row(), depth, (MIN_SIDE, MAX_SIDE), lambda to: resize(width, to)
    )
    covered = msg("The photo covers the surface. Remove it to pick one.") if map_.photo else None
    surface = surface_name(map_.surface)
    ui.choice(
        msg("Surface"),
        column.row(),
        surface,
        _SURFACES,
        lambda to: commands.set_map(surface=to),
        width=196,
        refusal=covered,
    )
    tip = msg("Climbing bugs can stop halfway up a wall.")
    ui.toggle(msg("Sticky backs"), column.row(), map_.sticky, lambda on: commands.set_map(sticky=on), tip=tip)

    column.heading(ui, msg("Photo"))
    if map_.photo:
        column.note(ui, msg("It is saved in the map as its surface, unless you remove it."))
        ui.button(
            msg("Remove the photo"),
            column.row(gap=10).inset(6, 0),
            partial(commands.set_map, photo=""),
            size=16,
        )
    else:
        column.note(ui, msg("Drop a photo of a real table on the window to trace over it."))
        ui.button(msg("Choose a photo…"), column.row(gap=10).inset(6, 0), files.choose_photo, size=16)

    is_mission = isinstance(map_, MissionMap)
    column.heading(ui, msg("Rules") if is_mission else msg("Suggested options"))
    for option, (label, unit) in _OPTIONS.items():
        value = getattr(map_.suggested, option)
        form.number(ui, label, column.row(), value, SUGGESTED_LIMITS[option], partial(suggest, option), unit)
    column.note(
        ui,
        msg("A round limit of 0 means none.")
        if is_mission
        else msg("Players can change these. A round limit of 0 means none."),
    )

    refusal = None if transforms(map_) else msg("Pick a symmetry at the top first.")
    tip = msg("Repeats what was put down before the symmetry was picked.")
    add_twins = partial(commands.add_missing_twins, tuple(map_.parts()))
    ui.button(
        msg("Add missing twins"), column.row(gap=8).inset(6, 0), add_twins, size=16, tip=tip, refusal=refusal
    )
    ui.button(msg("Save a copy"), column.row().inset(6, 0), partial(files.save, as_copy=True), size=16)


def _set_text(commands: EditCommands, field: str, text: str) -> None:
    commands.set_map(**{field: text})
