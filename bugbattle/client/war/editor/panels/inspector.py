"""The panel about what is selected."""

from functools import partial
from typing import Literal

from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board.wording import title
from bugbattle.client.war.editor.edit_commands import EditCommands, frame_around
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.client.war.editor.tools.handles import MIN_THICKNESS, stretched
from bugbattle.engine.messages import Message, Text, msg, msg_in, plural
from bugbattle.war.geometry.outlines import frame_of
from bugbattle.war.geometry.walk import LIP
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.props import PROPS
from bugbattle.war.model.maps import MAX_SIDE, Obstacle, Place, Start, Thing

_LOOKS: dict[str, Text] = {
    "": msg_in("obstacle", "Plain"),
    **{look: prop.title for look, prop in PROPS.items()},
}
_TIERS: dict[Literal[1, 2, 3], Text] = {tier: msg("Tier {tier}", tier=tier) for tier in (1, 2, 3)}
_ANYWHERE = (-MAX_SIDE, MAX_SIDE)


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
    _draw_buttons(ui, column, commands, obstacle is not None)
    if len(things) == 1:
        _draw_measurements(ui, column, form, commands, things[0])


def _title(commands: EditCommands, things: list[Thing]) -> Text:
    if len(things) > 1:
        return plural("{n} thing", "{n} things", len(things))
    thing, number = things[0], commands.selection[0].number
    if isinstance(thing, Obstacle):
        return title(thing)
    if isinstance(thing, Start):
        return _start_label(number)
    return msg("Place for a base") if commands.map.owner(number) is None else msg("Starting base")


def _start_label(seat: int) -> Message:
    return msg("Start {number}", number=seat + 1)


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

    owners = {None: msg("Nobody")} | {seat: _start_label(seat) for seat in range(len(commands.map.starts))}
    tip = msg("Who has a base here when the battle begins.")
    ui.choice(msg("Owner"), column.row(), commands.map.owner(numbers[0]), owners, set_owner, tip=tip)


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
