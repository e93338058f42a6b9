"""From a map's three dimensions to the picture's plane. All is in millimeters; y comes forward, z up."""

from typing import NamedTuple

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from bugbattle.war.geometry.cells import Vertex


class Projection(NamedTuple):
    """An oblique parallel view. Of two points on one pixel, the higher is always the nearer."""

    shear: float  # shows the walls that face right
    depth: float
    rise: float

    def to_plane(self, x: float, y: float, z: float = 0) -> Vertex:
        return x - self.shear * y, self.depth * y - self.rise * z

    def to_map(self, point: Vertex, z: float = 0) -> Vertex:
        y = (point[1] + self.rise * z) / self.depth
        return point[0] + self.shear * y, y

    def toward_viewer(self, height: float) -> Vertex:
        """How far a line of sight comes forward on the map while it rises by this much."""
        return self.to_map((0, 0), height)

    def shape(self, area: BaseGeometry, z: float) -> BaseGeometry:
        """Rounding can make a sliver cross itself, which every later operation would refuse."""
        moved = affine_transform(area, (1, -self.shear, 0, self.depth, 0, -self.rise * z))
        return shapely.make_valid(moved, method="structure", keep_collapsed=False)

    def lying_at(self, z: float, body: str) -> str:
        """SVG elements in the map's coordinates, laid flat at a height."""
        return f'<g transform="matrix(1 0 {-self.shear} {self.depth} 0 {-self.rise * z})">{body}</g>'


TILTED = Projection(0.24, 0.68, 0.75)
FLAT = Projection(0, 1, 0)
