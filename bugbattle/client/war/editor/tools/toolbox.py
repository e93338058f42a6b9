"""The tools on offer, and which one is in hand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit import inputs
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.controls import Control
from bugbattle.client.kit.inputs import Input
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
)
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.mapping.props import GAP, OVAL, RECTANGLE, Prop
from bugbattle.war.model.maps import Place, Point, Start

_BLOCK = Prop("", "Block", RECTANGLE, (140, 100), 30)


class ToolEntry(NamedTuple):
    icon: str
    hotkey: Input
    purpose: str
    make: Callable[[EditCommands], Tool]


def _start(commands: EditCommands) -> Tool:
    return StampTool(commands, "a player’s artefact", lambda at: edits.add(commands.map, [Start(at)]))


def _place(commands: EditCommands) -> Tool:
    return StampTool(commands, "a place for a base", lambda at: edits.add(commands.map, [Place(at, 1)]))


def _base(commands: EditCommands) -> Tool:
    def put(at: Point) -> Edit:
        map_, (part,) = edits.add(commands.map, [Place(at, 1)])
        return Edit(edits.set_owner(map_, part.number, edits.nearest_seat(map_, part.number)), (part,))

    return StampTool(commands, "a base that the nearest start owns", put)


SELECT = "Select"
TOOLS = {
    SELECT: ToolEntry("pointer", Input.SELECT_TOOL, "Pick, move, turn and resize things", SelectTool),
    "Block": ToolEntry("rectangle", Input.BLOCK_TOOL, "Draw a rectangle", partial(ShapeTool, plain=_BLOCK)),
    "Oval": ToolEntry(
        "oval", Input.OVAL_TOOL, "Draw an oval", partial(ShapeTool, plain=_BLOCK._replace(shape=OVAL))
    ),
    "Outline": ToolEntry(
        "polygon", Input.OUTLINE_TOOL, "Draw any shape, corner by corner", partial(OutlineTool, plain=_BLOCK)
    ),
    "Hole": ToolEntry(
        "hole", Input.HOLE_TOOL, "Cut a hole or a gap of any shape", partial(OutlineTool, plain=GAP)
    ),
    "Start": ToolEntry("flag", Input.START_TOOL, "Put down a player’s artefact", _start),
    "Place": ToolEntry("place", Input.PLACE_TOOL, "Put down a place for a base", _place),
    "Base": ToolEntry("base", Input.BASE_TOOL, "Put down a starting base", _base),
    "Measure": ToolEntry("ruler", Input.MEASURE_TOOL, "A ruler for any distance", RulerTool),
}


class Toolbox:
    def __init__(self, commands: EditCommands) -> None:
        self._commands = commands
        self.name = SELECT  # or a prop's look
        self.tool: Tool = SelectTool(commands)

    def pick(self, name: str = SELECT) -> None:
        self._select(name, TOOLS[name].make(self._commands))
        if name == "Base" and not self._commands.map.starts:
            self._commands.refuse("A base belongs to a start, so put down a start first.")
            self.pick("Start")

    def pick_prop(self, prop: Prop) -> None:
        commands = self._commands
        self._select(
            prop.look,
            StampTool(
                commands, f"the {prop.title.lower()}", lambda at: edits.add(commands.map, [prop.at(at)])
            ),
        )

    def _select(self, name: str, tool: Tool) -> None:
        self.name, self.tool, self._commands.preview = name, tool, None

    def draw(self, ui: Ui, box: Box) -> None:
        for (name, entry), cell in zip(TOOLS.items(), box.rows(len(TOOLS), 7, box.w - 4), strict=True):
            tip = Tip(f"{entry.purpose} ({inputs.key_name(entry.hotkey)})")
            control = Control(name, cell, partial(self.pick, name), tip=tip)
            face = ui.pad(control, *((SUN, SUN_LIP) if name == self.name else (CREAM, EDGE)), radius=14)
            ui.icon(entry.icon, face.at(0.5, 0.38), 27)
            ui.text(name, face.place(face.w - 10, 16, down=0.88), 12.5, INK, Weight.BLACK, "center")
