"""Rectangles, and the ways to cut them up that make a layout."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, center: Point, w: float, h: float | None = None) -> Box:
        h = w if h is None else h
        return cls(center[0] - w / 2, center[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def center(self) -> Point:
        x, y, w, h = self
        return x + w / 2, y + h / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.x + self.w * across, self.y + self.h * down

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.x + self.w and self.y <= point[1] < self.y + self.h

    def overlap(self, other: Box) -> Box | None:
        (x, y, w, h), (left, top, width, height) = self, other
        if left <= x < x + w <= left + width and top <= y < y + h <= top + height:
            return self  # by far the commonest case, and asked for every piece of every frame
        x, y = max(x, left), max(y, top)
        w, h = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, w, h) if w > 0 and h > 0 else None

    def around_both(self, other: Box) -> Box:
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def moved(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def scaled(self, factor: float) -> Box:
        return Box(self.x * factor, self.y * factor, self.w * factor, self.h * factor)

    def inset(self, dx: float, dy: float | None = None) -> Box:
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def place(self, w: float, h: float, across: float = 0.5, down: float = 0.5) -> Box:
        """A box of this size inside: centered, or from 0 (left, top) to 1 (right, bottom)."""
        return Box(self.x + (self.w - w) * across, self.y + (self.h - h) * down, w, h)

    def kept_in(self, bounds: Box) -> Box:
        x = max(bounds.x, min(self.x, bounds.right - self.w))
        y = max(bounds.y, min(self.y, bounds.bottom - self.h))
        return Box(x, y, self.w, self.h)

    # Each cut returns the piece cut off, then the rest.

    def cut_top(self, h: float, gap: float = 0) -> tuple[Box, Box]:
        return self.place(self.w, h, 0, 0), self.place(self.w, self.h - h - gap, 0, 1)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple[Box, Box]:
        return self.place(self.w, h, 0, 1), self.place(self.w, self.h - h - gap, 0, 0)

    def cut_left(self, w: float, gap: float = 0) -> tuple[Box, Box]:
        return self.place(w, self.h, 0, 0), self.place(self.w - w - gap, self.h, 1, 0)

    def cut_right(self, w: float, gap: float = 0) -> tuple[Box, Box]:
        return self.place(w, self.h, 1, 0), self.place(self.w - w - gap, self.h, 0, 0)

    def rows(self, count: int, gap: float = 0, height: float | None = None) -> list[Box]:
        """Rows that share the height, or rows of a given height from the top down."""
        h = (self.h - gap * (count - 1)) / max(count, 1) if height is None else height
        return [Box(self.x, self.y + row * (h + gap), self.w, h) for row in range(count)]

    def columns(self, count: int, gap: float = 0) -> list[Box]:
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Box(self.x + column * (w + gap), self.y, w, self.h) for column in range(count)]

    def shared_out(self, weights: Sequence[float]) -> list[Box]:
        """Columns whose widths are in the proportion of the weights."""
        unit, edges = self.w / sum(weights), accumulate(weights, initial=0)
        return [
            Box(self.x + edge * unit, self.y, weight * unit, self.h)
            for edge, weight in zip(edges, weights, strict=False)
        ]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list[Box]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]
