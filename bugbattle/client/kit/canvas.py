"""Painting in units on a surface of any resolution."""

import copy
import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from bugbattle.client.kit import art, text
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.dirty_rects import Blit
from bugbattle.client.kit.text.direction import unmarked
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GLOW,
    INK,
    LIP,
    OUTLINE,
    SHADOW,
    SUN,
    Tint,
    Weight,
    mix,
)  # fmt: skip
from bugbattle.engine.messages import Text, isolated

Polygon = tuple[str, Sequence[Point]]  # its color and its corners
Align = Literal["left", "center", "right"]
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}

LEADING = 1.32
_SHRINKING = (1, 0.93, 0.86, 0.8)  # of a paragraph's size


class Writing(NamedTuple):
    """A piece of text in a frame, kept so that tests can read the screen."""

    text: str
    box: Box
    shortened: bool
    floating: bool  # on a tooltip or the like, which is meant to cover other things


class Canvas:
    def __init__(self, surface: Surface, scale: float) -> None:
        self._surface: Surface | None = surface
        self.pending: list[Blit] | None = None  # if it is a list, pictures are added to it, and painted later
        self.size = surface.size  # in pixels
        self.scale = scale  # pixels to a unit
        self.box = Box(0, 0, surface.width / scale, surface.height / scale)
        self.visible = self.box
        self.writings: list[Writing] = []
        self.floating = False  # set once the frame has got to its tooltips

    @classmethod
    def blank(cls, w: float, h: float, scale: float) -> "Canvas":
        """A clear canvas, for putting together a picture to cache."""
        return cls(Surface((round(w * scale), round(h * scale)), pygame.SRCALPHA), scale)

    def recorder(self, blits: list[Blit]) -> "Canvas":
        """A canvas like this one that only adds to a list, so it takes no lines, fills or clips."""
        canvas = copy.copy(self)
        canvas._surface, canvas.pending, canvas.writings = None, blits, []
        return canvas

    @property
    def surface(self) -> Surface:
        """The pixels, to draw on or to read. From now on, each picture is painted at once."""
        assert self._surface, "a recording holds only pictures"
        if self.pending is not None:
            self._surface.fblits(self.pending)
            self.pending = None
        return self._surface

    def px(self, units: float) -> int:
        return round(units * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        # The size is rounded by itself, so that a box keeps its cached picture while it moves.
        (x, y, w, h), scale = box, self.scale
        return pygame.Rect(
            round(x * scale), round(y * scale), max(1, round(w * scale)), max(1, round(h * scale))
        )

    @contextmanager
    def shortened(self, h: float) -> Iterator[None]:
        """Pass for a canvas that ends at this height, so that a whole screen can be drawn above a bar."""
        whole = self.surface, self.size, self.box, self.visible
        self.size = self.size[0], self.px(h)
        self._surface = self.surface.subsurface((0, 0), self.size)
        self.box = self.visible = self.box._replace(h=self.size[1] / self.scale)
        try:
            yield
        finally:
            self._surface, self.size, self.box, self.visible = whole

    @contextmanager
    def magnified(self, factor: float) -> Iterator[None]:
        """Paint in larger units inside the block. Controls are not magnified, so add them outside it."""
        whole, first = (self.scale, self.box, self.visible), len(self.writings)
        self.scale *= factor
        self.box, self.visible = self.box.scaled(1 / factor), self.visible.scaled(1 / factor)
        try:
            yield
        finally:
            self.scale, self.box, self.visible = whole
            self.writings[first:] = [
                each._replace(box=each.box.scaled(factor)) for each in self.writings[first:]
            ]

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before, clip = self.visible, self.surface.get_clip()
        self.visible = box.overlap(before) or Box(box.x, box.y, 0, 0)
        self.surface.set_clip(self.rect(box).clip(clip))
        try:
            yield
        finally:
            self.visible = before
            self.surface.set_clip(clip)

    # Pictures

    def blit(self, picture: Surface, corner: tuple[int, int] = (0, 0)) -> None:
        """Both are in pixels. Nobody may draw on the picture afterwards."""
        if self.pending is None:
            self.surface.blit(picture, corner)
        else:
            self.pending.append((picture, corner))

    def blit_all(self, blits: Sequence[Blit]) -> None:
        if self.pending is None:
            self.surface.fblits(blits)
        else:
            self.pending += blits

    def stamp(self, image: Surface, center: Point, opacity: float = 1) -> None:
        """Put down a picture that is already in pixels."""
        corner = self.px(center[0]) - image.width // 2, self.px(center[1]) - image.height // 2
        if opacity < 1:
            image = image.copy()
            image.set_alpha(round(255 * opacity))
        self.blit(image, corner)

    def art(self, name: str, box: Box, tint: Tint | str | None = None, opacity: float = 1) -> None:
        self.stamp(art.picture(name, self.rect(box).size, tint), box.center, opacity)

    def icon(self, name: str, center: Point, size: float = 26, color: str = INK) -> None:
        self.art(f"icons/{name}", Box.around(center, size), color)

    def symbol(self, tint: Tint, center: Point, size: float = 26) -> None:
        """A chip of a color with its symbol."""
        self.rounded(Box.around(center, size), tint.main, size / 4, tint.dark, size / 20)
        self.icon(tint.symbol, center, size * 0.74, tint.lettering)

    def avatar(self, species: str, tint: Tint, center: Point, size: float) -> None:
        self.disc(center, size, tint.main, INK)
        self.disc(center, size * 0.84, mix(tint.light, CREAM, 0.65))
        self.art(art.species(species), Box.around(center, size * 0.72), tint)

    # Shapes

    def rounded(
        self,
        box: Box,
        fill: str | None,
        radius: float = 12,
        edge: str | None = None,
        line: float = OUTLINE,
        lip: str | None = None,
    ) -> None:
        rect = self.rect(box)
        thickness = round(max(1, line * self.scale), 1)
        shape = art.rounded(
            rect.size, self.px(radius), fill, edge, thickness, lip, self.px(LIP) if lip else 0
        )
        self.blit(shape, rect.topleft)

    def disc(
        self, center: Point, size: float, fill: str | None, edge: str | None = None, line: float = OUTLINE
    ) -> None:
        across = max(1, self.px(size))
        self.stamp(
            art.rounded((across, across), across, fill, edge, round(line * self.scale, 1), None, 0), center
        )

    def polygons(self, shapes: Sequence[Polygon]) -> None:
        pixels = [[(x * self.scale, y * self.scale) for x, y in corners] for _, corners in shapes]
        if not pixels:
            return
        xs, ys = zip(*itertools.chain.from_iterable(pixels), strict=True)
        around = pygame.Rect(min(xs) - 2, min(ys) - 2, max(xs) - min(xs) + 5, max(ys) - min(ys) + 5)
        if rect := around.clip((0, 0), self.size):
            moved = (tuple((x - rect.x, y - rect.y) for x, y in corners) for corners in pixels)
            colors = (color for color, _ in shapes)
            self.blit(art.polygons(tuple(zip(colors, moved, strict=True)), rect.size), rect.topleft)

    def shadow(self, box: Box, radius: float = 16) -> None:
        self._halo(box.moved(2.5, 6), radius, 7, SHADOW, 0.42)

    def glow(self, box: Box, radius: float = 16, color: str = GLOW, reach: float = 6) -> None:
        self._halo(box.inset(-reach), radius + reach, reach + 1, color, 1)

    def panel(self, box: Box, fill: str = CREAM, radius: float = 18, lip: str = EDGE) -> None:
        self.shadow(box, radius)
        self.rounded(box, fill, radius, INK, lip=lip)

    def veil(self, brightness: float = 0.45) -> None:
        """Darken all that has been drawn so far."""
        level = round(255 * brightness)
        self.surface.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)

    def meter(self, box: Box, share: float, color: str = SUN) -> None:
        self.rounded(box, EDGE, box.h)
        if share > 0:
            self.rounded(box._replace(w=max(box.h, box.w * min(share, 1))), color, box.h)

    def _halo(self, box: Box, radius: float, blur: float, color: str, opacity: float) -> None:
        rect, reach = self.rect(box), max(1, self.px(blur))
        self.blit(
            art.halo(rect.size, self.px(radius), reach, color, opacity),
            (rect.x - 2 * reach, rect.y - 2 * reach),
        )

    # Text

    def measure(self, words: Text, size: float = 20, weight: Weight = Weight.EXTRA_BOLD) -> float:
        return text.width(isolated(words), self._em(size), weight) / self.scale

    def size_to_fit(self, words: Text, w: float, size: float, weight: Weight = Weight.EXTRA_BOLD) -> float:
        """`size`, or the smaller one at which the words are this wide."""
        return min(size, size * w / max(1, self.measure(words, size, weight)))

    def caret_at(self, words: str, index: int, size: float = 20, weight: Weight = Weight.EXTRA_BOLD) -> float:
        """How far from the line's left end a caret at this index stands."""
        return text.caret(words, index, self._em(size), weight) / self.scale

    def stretches(
        self,
        words: str,
        start: int,
        end: int,
        line: Box,
        size: float = 20,
        weight: Weight = Weight.EXTRA_BOLD,
    ) -> list[Box]:
        """Where `words[start:end]` lies, if the words begin at the left of `line`."""
        return [
            line._replace(x=line.x + left / self.scale, w=(right - left) / self.scale)
            for left, right in text.stretches(words, start, end, self._em(size), weight)
        ]

    def text(
        self,
        words: Text,
        box: Box,
        size: float = 20,
        color: str = INK,
        weight: Weight = Weight.EXTRA_BOLD,
        align: Align = "left",
        icon: str | None = None,
        icon_color: str | None = None,
    ) -> Box:
        """One line, centered on the box's height. To fit, it first shrinks a little and then is cut short.

        Returns the space that it took.
        """
        words = isolated(words)
        lead = size * (1.5 if words else 1.15) if icon else 0
        em, room = self._em(size), self.px(box.w - lead) + 1
        while em > self._em(size * 0.8) and text.width(words, em, weight) > room:
            em -= 1
        shown = text.shorten(words, em, weight, room)
        taken = box.place(lead + text.width(shown, em, weight) / self.scale, size, _ACROSS[align])
        if icon:
            self.icon(icon, (taken.x + size * 0.575, taken.center[1]), size * 1.15, icon_color or color)
        if words and taken.overlap(self.visible):
            line = text.render(shown, em, weight, color)
            self.blit(line, (self.px(taken.x + lead), self.px(taken.center[1]) - line.height // 2))
            self.writings.append(
                Writing(unmarked(words), taken.overlap(self.visible) or taken, shown != words, self.floating)
            )
        return taken

    def lines(self, words: Text, w: float, size: float = 19, weight: Weight = Weight.BOLD) -> tuple[str, ...]:
        return text.wrap(isolated(words), self._em(size), weight, self.px(w))

    def height(self, words: Text, w: float, size: float = 19, weight: Weight = Weight.BOLD) -> float:
        """The height of a paragraph."""
        return len(self.lines(words, w, size, weight)) * size * LEADING

    def paragraph(
        self,
        words: Text,
        box: Box,
        size: float = 19,
        color: str = INK,
        weight: Weight = Weight.BOLD,
        align: Align = "left",
        down: float = 0,
    ) -> Box:
        """Wrapped text, at the top of the box or `down` its height. To fit, it first shrinks a little.

        Returns the space that it took.
        """
        usual = size
        for size in (usual * share for share in _SHRINKING):
            lines = list(self.lines(words, box.w, size, weight))
            room = max(1, int(box.h / (size * LEADING) + 0.1))
            if len(lines) <= room:
                break
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        taken = box.place(box.w, len(lines) * size * LEADING, down=down)
        for line, row in zip(lines, taken.rows(len(lines)), strict=True):
            self.text(line, row, size, color, weight, align)
        return taken

    def title(
        self, words: Text, center: Point, size: float = 56, color: str = CREAM, opacity: float = 1
    ) -> None:
        """Big outlined lettering that can be read on any background."""
        words = isolated(words)
        shown = text.shorten(words, self._em(size), Weight.BLACK, self.px(self.box.w - 40))
        image = text.outlined(shown, self._em(size), color, INK)
        self.stamp(image, center, opacity)
        self.writings.append(
            Writing(
                unmarked(words),
                Box.around(center, image.width / self.scale, size),
                shown != words,
                self.floating,
            )
        )

    def pill(
        self,
        words: Text,
        center: Point,
        size: float = 16,
        fill: str = INK,
        color: str = CREAM,
        icon: str | None = None,
    ) -> Box:
        """A short label on a capsule that is as wide as it needs."""
        w = self.measure(words, size, Weight.BLACK) + size * (2.9 if icon else 1.4)
        box = Box.around(center, w, size * 1.8)
        self.rounded(box, fill, box.h, CREAM if fill == INK else INK, 2)
        self.text(words, box, size, color, Weight.BLACK, "center", icon)
        return box

    def _em(self, size: float) -> int:
        return max(1, self.px(size))
