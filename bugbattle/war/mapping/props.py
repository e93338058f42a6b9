"""Household things to furnish a map with. Each has a picture of its name in assets/art/props."""

import math
from typing import NamedTuple

from bugbattle.engine.messages import Message, Text, capitalized, msg_in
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
_PILLOW = _both_sides((-0.95, 0), (-1, -0.85), (-0.92, -1), (0, -0.92), (0.92, -1), (1, -0.85), (0.95, 0))
_CRUST = ((0.55, -1), (0.8, -0.92), (0.96, -0.74), (1, -0.5), (0.96, -0.3), (0.87, -0.14), (0.87, 1))
_TOAST = (*_CRUST, *((-x, y) for x, y in reversed(_CRUST)))


class Prop(NamedTuple):
    look: str  # its id, which maps store
    name: Message  # as it is written inside a sentence
    shape: Shape
    size: tuple[int, int]
    height: int
    unstable: bool = False
    pointed: bool = False  # its two ends differ, so its mirror image faces the other way

    @property
    def title(self) -> Text:
        return capitalized(self.name)

    def at(self, center: Vertex, angle: int = 0, size: Vertex | None = None) -> Obstacle:
        frame = Frame(center, size or self.size, angle)
        outline = tuple(dict.fromkeys(whole(frame.at(*corner)) for corner in self.shape))
        return Obstacle(outline, self.height, self.unstable, self.look, angle % 360)


BLOCK = Prop("", msg_in("prop", "block"), RECTANGLE, (140, 100), 30)
GAP = Prop("", msg_in("prop", "gap"), RECTANGLE, (80, 240), -GAP_DEPTH, unstable=True)

PROPS = {
    prop.look: prop
    for prop in (
        Prop("book-blue", msg_in("prop", "atlas"), RECTANGLE, (230, 165), 30),
        Prop("book-green", msg_in("prop", "green book"), RECTANGLE, (190, 135), 20),
        Prop("book-plum", msg_in("prop", "plum book"), RECTANGLE, (190, 135), 25),
        Prop("book-red", msg_in("prop", "red book"), RECTANGLE, (200, 140), 40),
        Prop("notebook", msg_in("prop", "notebook"), RECTANGLE, (190, 135), 5),
        Prop("pencil", msg_in("prop", "pencil"), _PENCIL, (180, 12), 8, unstable=True, pointed=True),
        Prop("ruler", msg_in("prop", "ruler"), RECTANGLE, (300, 35), 3),
        Prop("eraser", msg_in("prop", "eraser"), RECTANGLE, (62, 28), 12),
        Prop("box", msg_in("prop", "parcel"), RECTANGLE, (200, 140), 120),
        Prop("matchbox", msg_in("prop", "matchbox"), RECTANGLE, (62, 40), 15),
        Prop("mug", msg_in("prop", "mug"), _MUG, (110, 88), 95, unstable=True, pointed=True),
        Prop("plate", msg_in("prop", "plate"), OVAL, (190, 190), 15),
        Prop("jar", msg_in("prop", "jam jar"), OVAL, (84, 84), 110),
        Prop("tin", msg_in("prop", "cookie tin"), OVAL, (160, 160), 60),
        Prop("cutting-board", msg_in("prop", "cutting board"), RECTANGLE, (270, 180), 18),
        Prop("cheese", msg_in("prop", "cheese"), _WEDGE, (120, 80), 45, pointed=True),
        Prop("sponge", msg_in("prop", "sponge"), RECTANGLE, (100, 65), 30),
        Prop("toast", msg_in("prop", "toast"), _TOAST, (125, 125), 12),
        Prop("cereal", msg_in("prop", "cereal box"), RECTANGLE, (220, 66), 140),
        Prop("melon", msg_in("prop", "melon"), _WEDGE, (150, 100), 35, pointed=True),
        Prop("soap", msg_in("prop", "soap"), _SOAP, (90, 56), 25, unstable=True),
        Prop("basin", msg_in("prop", "basin"), OVAL, (420, 310), -70),
        Prop("tap", msg_in("prop", "tap"), _TAP, (170, 120), 140, unstable=True, pointed=True),
        Prop(
            "toothbrush",
            msg_in("prop", "toothbrush"),
            _TOOTHBRUSH,
            (180, 20),
            12,
            unstable=True,
            pointed=True,
        ),
        Prop("towel", msg_in("prop", "towel"), RECTANGLE, (240, 160), 5),
        Prop("keyboard", msg_in("prop", "keyboard"), RECTANGLE, (360, 110), 20),
        Prop("brick-red", msg_in("prop", "red brick"), RECTANGLE, (128, 64), 40),
        Prop("brick-blue", msg_in("prop", "blue brick"), RECTANGLE, (128, 64), 40),
        Prop("brick-yellow", msg_in("prop", "yellow brick"), RECTANGLE, (128, 64), 40),
        Prop("plank", msg_in("prop", "plank"), RECTANGLE, (300, 80), 4),
        Prop("stone", msg_in("prop", "stone"), _STONE, (170, 140), 35),
        Prop("leaf", msg_in("prop", "leaf"), _LEAF, (130, 72), 2, pointed=True),
        Prop("flowerpot", msg_in("prop", "flowerpot"), OVAL, (130, 130), 130, unstable=True),
        Prop("picture-hills", msg_in("prop", "landscape"), RECTANGLE, (270, 198), 25),
        Prop("picture-sea", msg_in("prop", "seascape"), RECTANGLE, (270, 198), 25),
        Prop("clock", msg_in("prop", "clock"), OVAL, (200, 200), 45),
        Prop("switch", msg_in("prop", "light switch"), RECTANGLE, (80, 80), 10),
        Prop("note", msg_in("prop", "sticky note"), RECTANGLE, (90, 90), 1),
        Prop("puddle", msg_in("prop", "puddle"), _PUDDLE, (170, 120), 0, unstable=True),
        Prop("wall", msg_in("prop", "wall"), RECTANGLE, (400, 24), 400, unstable=True),
        Prop("shelf", msg_in("prop", "shelf"), RECTANGLE, (340, 140), 160),
        Prop("upright-red", msg_in("prop", "upright red book"), RECTANGLE, (30, 100), 130),
        Prop("upright-blue", msg_in("prop", "upright blue book"), RECTANGLE, (30, 100), 120),
        Prop("upright-green", msg_in("prop", "upright green book"), RECTANGLE, (30, 100), 110),
        Prop("stair", msg_in("prop", "stair"), RECTANGLE, (500, 110), 60),
        Prop("carpet", msg_in("prop", "stair carpet"), RECTANGLE, (240, 110), 2),
        Prop("post", msg_in("prop", "post"), RECTANGLE, (36, 36), 140, unstable=True),
        Prop("mattress", msg_in("prop", "mattress"), RECTANGLE, (400, 200), 90),
        Prop("quilt", msg_in("prop", "quilt"), RECTANGLE, (240, 210), 12),
        Prop("pillow", msg_in("prop", "pillow"), _PILLOW, (180, 110), 30),
        Prop("ladder", msg_in("prop", "ladder rung"), RECTANGLE, (130, 40), 45),
        Prop("cake-chocolate", msg_in("prop", "chocolate cake"), OVAL, (300, 300), 60),
        Prop("cake-pink", msg_in("prop", "strawberry cake"), OVAL, (240, 240), 60),
        Prop("cake-cream", msg_in("prop", "cream cake"), OVAL, (180, 180), 60),
        Prop("candle", msg_in("prop", "candle"), _arc(0, 315, 8), (16, 16), 50, unstable=True),
        Prop("present", msg_in("prop", "present"), RECTANGLE, (150, 150), 70),
    )
}
