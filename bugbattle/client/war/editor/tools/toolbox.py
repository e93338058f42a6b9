"""The editor's tools, and which one is picked."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.theme import CREAM, EDGE, INK, SUN, SUN_LIP, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.tools.tools import (
    OutlineTool,
    RulerTool,
    SelectTool,
    ShapeTool,
    StampTool,
    Tool,
    ZoneTool,
)
from bugbattle.engine.messages import Text, content, msg, msg_in
from bugbattle.war.campaign import rosters
from bugbattle.war.mapping import edits, stacking
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.mapping.props import BLOCK, GAP, OVAL, Prop
from bugbattle.war.model.maps import Place, Point, Start
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.races import Race


class ToolId(StrEnum):
    """The values are the ids of the tools' buttons."""

    SELECT = "Select"
    BLOCK = "Block"
    OVAL = "Oval"
    OUTLINE = "Outline"
    HOLE = "Hole"
    START = "Start"
    PLACE = "Place"
    BASE = "Base"
    RULER = "Ruler"
    ZONE = "Zone"


class ToolEntry(NamedTuple):
    label: Text
    icon: str
    hotkey: Input
    purpose: Text
    make: Callable[[EditCommands], Tool]


class BugStamp(NamedTuple):
    race: Race
    kind: str
    seat: int


def _start(commands: EditCommands) -> Tool:
    hint = msg("Click to put down a player’s artefact.")
    return StampTool(commands, hint, lambda at: edits.add(commands.map, [Start(at)]))


def _place(commands: EditCommands) -> Tool:
    hint = msg("Click to put down a place for a base.")
    return StampTool(commands, hint, lambda at: edits.add(commands.map, [Place(at, 1)]))


def _base(commands: EditCommands) -> Tool:
    def put(at: Point) -> Edit:
        map_, (part,) = edits.add(commands.map, [Place(at, 1)])
        return Edit(edits.set_owner(map_, part.number, edits.nearest_seat(map_, part.number)), (part,))

    return StampTool(commands, msg("Click to put down a base that the nearest start owns."), put)


TOOLS = {
    ToolId.SELECT: ToolEntry(
        msg_in("editor tool", "Select"),
        "pointer",
        Input.SELECT_TOOL,
        msg("Pick, move, turn and resize things"),
        SelectTool,
    ),
    ToolId.BLOCK: ToolEntry(
        msg_in("editor tool", "Block"),
        "rectangle",
        Input.BLOCK_TOOL,
        msg("Draw a rectangle"),
        partial(ShapeTool, plain=BLOCK),
    ),
    ToolId.OVAL: ToolEntry(
        msg_in("editor tool", "Oval"),
        "oval",
        Input.OVAL_TOOL,
        msg("Draw an oval"),
        partial(ShapeTool, plain=BLOCK._replace(shape=OVAL)),
    ),
    ToolId.OUTLINE: ToolEntry(
        msg_in("editor tool", "Outline"),
        "polygon",
        Input.OUTLINE_TOOL,
        msg("Draw any shape, corner by corner"),
        partial(OutlineTool, plain=BLOCK),
    ),
    ToolId.HOLE: ToolEntry(
        msg_in("editor tool", "Hole"),
        "hole",
        Input.HOLE_TOOL,
        msg("Cut a hole or a gap of any shape"),
        partial(OutlineTool, plain=GAP),
    ),
    ToolId.START: ToolEntry(
        msg_in("editor tool", "Start"), "flag", Input.START_TOOL, msg("Put down a player’s artefact"), _start
    ),
    ToolId.PLACE: ToolEntry(
        msg_in("editor tool", "Place"), "place", Input.PLACE_TOOL, msg("Put down a place for a base"), _place
    ),
    ToolId.BASE: ToolEntry(
        msg_in("editor tool", "Base"), "base", Input.BASE_TOOL, msg("Put down a starting base"), _base
    ),
    ToolId.RULER: ToolEntry(
        msg("Ruler"),
        "ruler",
        Input.MEASURE_TOOL,
        msg("Measure any distance"),
        RulerTool,
    ),
    ToolId.ZONE: ToolEntry(
        msg_in("editor tool", "Zone"),
        "zone",
        Input.ZONE_TOOL,
        msg("Draw a zone, for a goal or a trigger"),
        ZoneTool,
    ),
}


class Toolbox:
    def __init__(self, commands: EditCommands) -> None:
        self._commands = commands
        self.picked: ToolId | Prop | BugStamp = ToolId.SELECT
        self.tool: Tool = SelectTool(commands)

    def pick(self, tool_id: ToolId = ToolId.SELECT) -> None:
        if refusal := self._refusal(tool_id):
            self._commands.refuse(refusal)
            return
        self._switch(tool_id, TOOLS[tool_id].make(self._commands))
        if tool_id is ToolId.BASE and not self._commands.map.starts:
            self._commands.refuse(msg("A base belongs to a start, so put down a start first."))
            self.pick(ToolId.START)

    def pick_prop(self, prop: Prop) -> None:
        commands = self._commands
        # Translators: {prop} is a prop's name, such as "jam jar".
        hint = msg("Click to put down the {prop}.", prop=prop.name)
        self._switch(
            prop, StampTool(commands, hint, lambda at: stacking.set_down(commands.map, [prop.at(at)]))
        )

    def pick_bug(self, stamp: BugStamp) -> None:
        def put(at: Point) -> Edit:
            assert isinstance(self._commands.map, MissionMap)
            return rosters.add_bug(self._commands.map, *stamp, at)

        hint = msg("Click to put down the {prop}.", prop=content(stamp.kind))
        self._switch(stamp, StampTool(self._commands, hint, put, stays=True))

    def _refusal(self, tool_id: ToolId) -> Text | None:
        lacking = tool_id is ToolId.ZONE and not isinstance(self._commands.map, MissionMap)
        return msg("Only a mission can have bugs and zones.") if lacking else None

    def _switch(self, picked: ToolId | Prop | BugStamp, tool: Tool) -> None:
        self.picked, self.tool, self._commands.preview = picked, tool, None

    def draw(self, ui: Ui, box: Box) -> None:
        for (tool_id, entry), cell in zip(
            TOOLS.items(), box.rows(len(TOOLS), 7, min(box.w - 4, box.h / len(TOOLS) - 7)), strict=True
        ):
            tip = Tip(inputs.with_key(entry.purpose, entry.hotkey))
            control = Control(tool_id.value, cell, partial(self.pick, tool_id), self._refusal(tool_id), tip)
            face = ui.pad(control, *((SUN, SUN_LIP) if tool_id is self.picked else (CREAM, EDGE)), radius=14)
            ui.icon(entry.icon, face.at(0.5, 0.38), 27)
            ui.text(entry.label, face.place(face.w - 10, 16, down=0.88), 12.5, INK, Weight.BLACK, "center")
