"""The panel about what is selected."""

from functools import partial
from typing import Literal

from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.client.war.editor.names import name_of, side_name
from bugbattle.client.war.editor.tools.handles import MIN_THICKNESS, stretched
from bugbattle.engine.messages import Text, msg, msg_in, plural
from bugbattle.war.geometry.outlines import frame_of
from bugbattle.war.geometry.walk import LIP
from bugbattle.war.mapping import edits, lining_up
from bugbattle.war.mapping.lining_up import Axis
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.mapping.shapes import frame_around
from bugbattle.war.model.maps import MAX_SIDE, MIN_RADIUS, Obstacle, Place, PlacedBug, Thing, Zone
from bugbattle.war.model.mission_map import MissionMap

_LOOKS: dict[str, Text] = {
    "": msg_in("obstacle", "Plain"),
    **{look: prop.title for look, prop in PROPS.items()},
}
_TIERS: dict[Literal[1, 2, 3], Text] = {tier: msg("Tier {tier}", tier=tier) for tier in (1, 2, 3)}
_ANYWHERE = (-MAX_SIDE, MAX_SIDE)
_MOST_COINS = 99
_ALIGNMENTS: tuple[tuple[Text, str, Axis, float], ...] = (
    (msg("Align left"), "align-left", 0, 0),
    (msg("Align centers"), "align-center", 0, 0.5),
    (msg("Align right"), "align-right", 0, 1),
    (msg("Align top"), "align-top", 1, 0),
    (msg("Align middles"), "align-middle", 1, 0.5),
    (msg("Align bottom"), "align-bottom", 1, 1),
)
_SPACINGS: tuple[tuple[Text, str, Axis], ...] = (
    (msg_in("space evenly", "Across"), "spread-across", 0),
    (msg_in("space evenly", "Down"), "spread-down", 1),
)


def draw_inspector(ui: Ui, column: Column, form: Form, commands: EditCommands) -> None:
    things = commands.selected
    if not things:
        column.heading(ui, msg("Nothing is selected"))
        column.note(ui, msg("Click something on the table to set its height, its look or its tier."))
        return
    column.heading(ui, _title(commands, things))
    obstacle = next((thing for thing in things if isinstance(thing, Obstacle)), None)
    if obstacle:
        _draw_ground(ui, column, form, commands, obstacle)
    if place := next((thing for thing in things if isinstance(thing, Place)), None):
        _draw_place(ui, column, commands, place)
    if bug := next((thing for thing in things if isinstance(thing, PlacedBug)), None):
        sides = {seat: side_name(commands.map, seat) for seat in range(len(commands.map.starts))}
        ui.choice(
            msg("Side"),
            column.row(),
            bug.seat,
            sides or {0: ""},
            lambda seat: commands.set_all(PlacedBug, seat=seat),
        )
    if zone := next((thing for thing in things if isinstance(thing, Zone)), None):
        limits = MIN_RADIUS, MAX_SIDE
        form.number(
            ui, msg("Radius"), column.row(), zone.radius, limits, lambda to: commands.set_all(Zone, radius=to)
        )
    _draw_buttons(ui, column, commands, obstacle is not None)
    if len(things) == 1:
        _draw_measurements(ui, column, form, commands, things[0])
    else:
        _draw_lining_up(ui, column, commands)


def _title(commands: EditCommands, things: list[Thing]) -> Text:
    if len(things) > 1:
        return plural("{n} thing", "{n} things", len(things))
    return name_of(commands.map, commands.selection[0])


def _draw_ground(ui: Ui, column: Column, form: Form, commands: EditCommands, obstacle: Obstacle) -> None:
    set_all = partial(commands.set_all, Obstacle)
    form.number(
        ui, msg("Height"), column.row(), obstacle.height, _ANYWHERE, lambda height: set_all(height=height)
    )
    column.note(ui, msg("Under 0 is a hole; over {height}, a climb.", height=LIP))
    ui.choice(
        msg_in("obstacle", "Look"), column.row(), obstacle.look, _LOOKS, lambda look: set_all(look=look)
    )
    tip = msg("Bugs may cross unstable ground, but cannot stop on it.")
    ui.toggle(msg("Unstable"), column.row(), obstacle.unstable, lambda on: set_all(unstable=on), tip=tip)


def _draw_place(ui: Ui, column: Column, commands: EditCommands, place: Place) -> None:
    ui.tabs(column.row(), place.tier, _TIERS, lambda tier: commands.set_all(Place, tier=tier), 17)
    column.note(ui, msg("A base earns its tier in coins each time that it takes part in a turn."))
    numbers = [number for group, number in commands.selection if group == "places"]

    def set_owner(seat: int | None) -> None:
        map_ = commands.map
        for number in numbers:
            map_ = edits.set_owner(map_, number, seat)
        commands.replace_map(map_)

    owners = {None: msg("Nobody")} | {
        seat: side_name(commands.map, seat) for seat in range(len(commands.map.starts))
    }
    tip = msg("Who has a base here when the battle begins.")
    ui.choice(msg("Owner"), column.row(), commands.map.owner(numbers[0]), owners, set_owner, tip=tip)
    if isinstance(commands.map, MissionMap) and (place.coins or commands.map.owner(numbers[0]) is not None):
        amounts = {coins: str(coins) for coins in range(_MOST_COINS + 1)}
        tip = msg("What the base has saved when the battle begins.")
        ui.choice(
            msg("Coins"),
            column.row(),
            place.coins,
            amounts,
            lambda to: commands.set_all(Place, coins=to),
            tip=tip,
        )


def _draw_lining_up(ui: Ui, column: Column, commands: EditCommands) -> None:
    edit = commands.document.edit
    column.heading(ui, msg("Align"))
    for (label, icon, axis, share), cell in zip(
        _ALIGNMENTS, column.row(42).inset(6, 0).columns(6, 6), strict=True
    ):
        align = partial(commands.commit, partial(lining_up.align, *edit, axis, share))
        ui.icon_button(label, icon, cell.place(42, 42), align)
    column.heading(ui, msg("Space evenly"))
    refusal = None if len(edit.selection) > 2 else msg("Select at least three things.")
    for (label, icon, axis), cell in zip(
        _SPACINGS, column.row(gap=10).inset(6, 0).columns(2, 8), strict=True
    ):
        spread = partial(commands.commit, partial(lining_up.distribute, *edit, axis))
        ui.button(label, cell, spread, icon=icon, size=16, refusal=refusal)


def _draw_buttons(ui: Ui, column: Column, commands: EditCommands, has_obstacle: bool) -> None:
    button = partial(ui.button, size=16)
    left, right = column.row(gap=8).inset(6, 0).columns(2, 8)
    button(msg("Duplicate"), left, commands.duplicate)
    button(msg("Delete"), right, commands.delete)
    if has_obstacle:
        left, right = column.row(gap=8).inset(6, 0).columns(2, 8)
        tip = msg("Where obstacles overlap, the one on top is the ground.")
        button(msg("To the top"), left, partial(commands.restack, True), tip=tip)
        button(msg("To the bottom"), right, partial(commands.restack, False), tip=tip)
    if has_obstacle and len(commands.selection) == 1:
        caption = msg("Done with the corners") if commands.reshaping else msg("Edit corners")
        button(caption, column.row(gap=10).inset(6, 0), commands.toggle_reshaping, id="Edit corners")


def _draw_measurements(ui: Ui, column: Column, form: Form, commands: EditCommands, thing: Thing) -> None:
    x, y = frame_around([thing]).center
    form.number(ui, msg("From the left"), column.row(), x, _ANYWHERE, lambda to: commands.move_by(to - x, 0))
    form.number(ui, msg("From the top"), column.row(), y, _ANYWHERE, lambda to: commands.move_by(0, to - y))
    if not isinstance(thing, Obstacle):
        return
    frame, sides = frame_of(thing), (MIN_THICKNESS, MAX_SIDE)
    length, width = frame.size

    def resize(*size: float) -> None:
        commands.alter(partial(stretched, old=frame, new=frame._replace(size=(size[0], size[1]))))

    form.number(ui, msg("Length"), column.row(), length, sides, lambda to: resize(to, width))
    form.number(ui, msg("Width"), column.row(), width, sides, lambda to: resize(length, to))
    form.number(
        ui,
        msg("Turned by"),
        column.row(),
        thing.angle,
        (-360, 360),
        lambda to: commands.turn(to - thing.angle),
        "°",
    )
