"""The tools on offer, and which one is in hand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, INK, SUN, SUN_LIP, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.editor.edit_commands import Bench
from bugbattle.client.war.editor.tools.tools import Outline, Ruler, Select, Shape, Stamp, Tool
from bugbattle.war.mapping import edits
from bugbattle.war.mapping.edits import Edit
from bugbattle.war.mapping.props import GAP, OVAL, RECTANGLE, Prop
from bugbattle.war.model.maps import Place, Point, Start

_BLOCK = Prop("", "Block", RECTANGLE, (140, 100), 30)


class Entry(NamedTuple):
    icon: str
    key: int
    purpose: str
    make: Callable[[Bench], Tool]


def _start(bench: Bench) -> Tool:
    return Stamp(bench, "a player’s artefact", lambda at: edits.add(bench.map, [Start(at)]))


def _place(bench: Bench) -> Tool:
    return Stamp(bench, "a place for a base", lambda at: edits.add(bench.map, [Place(at, 1)]))


def _base(bench: Bench) -> Tool:
    def put(at: Point) -> Edit:
        map_, (part,) = edits.add(bench.map, [Place(at, 1)])
        return Edit(edits.give(map_, part.number, edits.nearest_seat(map_, part.number)), (part,))

    return Stamp(bench, "a base that the nearest start owns", put)


SELECT = "Select"
TOOLS = {
    SELECT: Entry("pointer", pygame.K_v, "Pick, move, turn and resize things", Select),
    "Block": Entry("rectangle", pygame.K_r, "Draw a rectangle", partial(Shape, plain=_BLOCK)),
    "Oval": Entry("oval", pygame.K_o, "Draw an oval", partial(Shape, plain=_BLOCK._replace(shape=OVAL))),
    "Outline": Entry(
        "polygon", pygame.K_p, "Draw any shape, corner by corner", partial(Outline, plain=_BLOCK)
    ),
    "Hole": Entry("hole", pygame.K_h, "Cut a hole or a gap of any shape", partial(Outline, plain=GAP)),
    "Start": Entry("flag", pygame.K_s, "Put down a player’s artefact", _start),
    "Place": Entry("place", pygame.K_l, "Put down a place for a base", _place),
    "Base": Entry("base", pygame.K_b, "Put down a starting base", _base),
    "Measure": Entry("ruler", pygame.K_m, "A ruler for any distance", Ruler),
}


class Toolbox:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.name = SELECT  # or a prop's look
        self.tool: Tool = Select(bench)

    def pick(self, name: str = SELECT) -> None:
        self._take(name, TOOLS[name].make(self._bench))
        if name == "Base" and not self._bench.map.starts:
            self._bench.complain("A base belongs to a start, so put down a start first.")
            self.pick("Start")

    def pick_prop(self, prop: Prop) -> None:
        bench = self._bench
        self._take(
            prop.look,
            Stamp(bench, f"the {prop.title.lower()}", lambda at: edits.add(bench.map, [prop.at(at)])),
        )

    def _take(self, name: str, tool: Tool) -> None:
        self.name, self.tool, self._bench.trial = name, tool, None

    def draw(self, ui: Ui, box: Box) -> None:
        for (name, entry), cell in zip(TOOLS.items(), box.rows(len(TOOLS), 7, box.w - 4), strict=True):
            tip = Tip(f"{entry.purpose} ({pygame.key.name(entry.key).upper()})")
            control = Control(name, cell, partial(self.pick, name), tip=tip)
            face = ui.pad(control, *((SUN, SUN_LIP) if name == self.name else (CREAM, EDGE)), radius=14)
            ui.icon(entry.icon, face.at(0.5, 0.38), 27)
            ui.text(name, face.place(face.w - 10, 16, down=0.88), 12.5, INK, Weight.BLACK, "center")
