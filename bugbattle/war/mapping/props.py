"""Household things to furnish a map with. Each has a picture of its name in assets/art/props."""

import math
from typing import NamedTuple

from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.outlines import Frame, whole
from bugbattle.war.model.maps import Obstacle

Shape = tuple[Vertex, ...]  # in a frame's own coordinates

GAP_DEPTH = 750  # the height of a real table, in millimeters


def _arc(first: float, last: float, count: int, x: float = 0, width: float = 1) -> Shape:
    angles = (math.radians(first + (last - first) * step / (count - 1)) for step in range(count))
    return tuple((x + width * math.cos(angle), math.sin(angle)) for angle in angles)


def _blob(*radii: float) -> Shape:
    """A smooth, irregular closed curve that passes near these radii."""

    def point(share: float) -> Vertex:
        index, part = divmod(share * len(radii), 1)
        near, far = radii[int(index)], radii[(int(index) + 1) % len(radii)]
        radius = near + (far - near) * (1 - math.cos(math.pi * part)) / 2
        return radius * math.cos(math.tau * share), radius * math.sin(math.tau * share)

    points = [point(step / 32) for step in range(32)]
    return tuple(map(Frame.around(points).locate, points))


def _both_sides(*upper: Vertex) -> Shape:
    """A shape from its upper half, left to right."""
    return (*upper, *((x, -y) for x, y in reversed(upper) if y))


RECTANGLE: Shape = ((-1, -1), (1, -1), (1, 1), (-1, 1))
OVAL = _arc(0, 348.75, 32)
_PENCIL = _both_sides((-1, -1), (0.76, -1), (1, 0))
_MUG = (*_arc(12, 348, 27, -0.2, 0.8), (0.92, -0.2), (1, -0.1), (1, 0.1), (0.92, 0.2))
_WEDGE = _both_sides((-1, 0), (-0.97, -0.52), (-0.86, -1), (1, -0.06))
_PUDDLE = _blob(1, 0.84, 1, 0.92, 1.04, 0.8, 0.96)
_STONE = _blob(1, 1.08, 0.95, 1.1, 1, 1.06, 0.94, 1.07, 0.98)
_LEAF = _both_sides(
    *((step / 5 - 1, -math.sin(math.pi * (step / 10) ** 0.8) * (step < 10)) for step in range(11))
)
_SOAP = (*_arc(-90, 90, 9, 0.5, 0.5), *_arc(90, 270, 9, -0.5, 0.5))
_TAP = _both_sides(
    (-1, -0.85), (-0.9, -1), (-0.56, -1), (-0.46, -0.85), (-0.46, -0.3), (0.9, -0.3), (1, -0.15)
)
_TOOTHBRUSH = _both_sides(
    (-1, -0.5), (-0.94, -1), (0.1, -0.9), (0.5, -0.45), (0.6, -1), (0.96, -1), (1, -0.5)
)
_CRUST = ((0.55, -1), (0.8, -0.92), (0.96, -0.74), (1, -0.5), (0.96, -0.3), (0.87, -0.14), (0.87, 1))
_TOAST = (*_CRUST, *((-x, y) for x, y in reversed(_CRUST)))


class Prop(NamedTuple):
    look: str
    title: str
    shape: Shape
    size: tuple[int, int]
    height: int
    unstable: bool = False
    pointed: bool = False  # its two ends differ, so its mirror image faces the other way

    def at(self, center: Vertex, angle: int = 0, size: Vertex | None = None) -> Obstacle:
        frame = Frame(center, size or self.size, angle)
        outline = tuple(dict.fromkeys(whole(frame.at(*corner)) for corner in self.shape))
        return Obstacle(outline, self.height, self.unstable, self.look, angle % 360)


GAP = Prop("", "Gap", RECTANGLE, (80, 240), -GAP_DEPTH, unstable=True)

PROPS = {
    prop.look: prop
    for prop in (
        Prop("book-blue", "Atlas", RECTANGLE, (230, 165), 30),
        Prop("book-green", "Green book", RECTANGLE, (190, 135), 20),
        Prop("book-plum", "Plum book", RECTANGLE, (190, 135), 25),
        Prop("book-red", "Red book", RECTANGLE, (200, 140), 40),
        Prop("notebook", "Notebook", RECTANGLE, (190, 135), 5),
        Prop("pencil", "Pencil", _PENCIL, (180, 12), 8, unstable=True, pointed=True),
        Prop("ruler", "Ruler", RECTANGLE, (300, 35), 3),
        Prop("eraser", "Eraser", RECTANGLE, (62, 28), 12),
        Prop("box", "Parcel", RECTANGLE, (200, 140), 120),
        Prop("matchbox", "Matchbox", RECTANGLE, (62, 40), 15),
        Prop("mug", "Mug", _MUG, (110, 88), 95, unstable=True, pointed=True),
        Prop("plate", "Plate", OVAL, (190, 190), 15),
        Prop("jar", "Jam jar", OVAL, (84, 84), 110),
        Prop("tin", "Cookie tin", OVAL, (160, 160), 60),
        Prop("cutting-board", "Cutting board", RECTANGLE, (270, 180), 18),
        Prop("cheese", "Cheese", _WEDGE, (120, 80), 45, pointed=True),
        Prop("sponge", "Sponge", RECTANGLE, (100, 65), 30),
        Prop("toast", "Toast", _TOAST, (125, 125), 12),
        Prop("cereal", "Cereal box", RECTANGLE, (220, 66), 140),
        Prop("melon", "Melon", _WEDGE, (150, 100), 35, pointed=True),
        Prop("soap", "Soap", _SOAP, (90, 56), 25, unstable=True),
        Prop("basin", "Basin", OVAL, (420, 310), -70),
        Prop("tap", "Tap", _TAP, (170, 120), 140, unstable=True, pointed=True),
        Prop("toothbrush", "Toothbrush", _TOOTHBRUSH, (180, 20), 12, unstable=True, pointed=True),
        Prop("towel", "Towel", RECTANGLE, (240, 160), 5),
        Prop("keyboard", "Keyboard", RECTANGLE, (360, 110), 20),
        Prop("brick-red", "Red brick", RECTANGLE, (128, 64), 40),
        Prop("brick-blue", "Blue brick", RECTANGLE, (128, 64), 40),
        Prop("brick-yellow", "Yellow brick", RECTANGLE, (128, 64), 40),
        Prop("plank", "Plank", RECTANGLE, (300, 80), 4),
        Prop("stone", "Stone", _STONE, (170, 140), 35),
        Prop("leaf", "Leaf", _LEAF, (130, 72), 2, pointed=True),
        Prop("flowerpot", "Flowerpot", OVAL, (130, 130), 130, unstable=True),
        Prop("picture-hills", "Landscape", RECTANGLE, (270, 198), 25),
        Prop("picture-sea", "Seascape", RECTANGLE, (270, 198), 25),
        Prop("clock", "Clock", OVAL, (200, 200), 45),
        Prop("switch", "Light switch", RECTANGLE, (80, 80), 10),
        Prop("note", "Sticky note", RECTANGLE, (90, 90), 1),
        Prop("puddle", "Puddle", _PUDDLE, (170, 120), 0, unstable=True),
    )
}
