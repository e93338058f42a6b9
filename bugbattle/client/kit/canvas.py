"""Painting in units on a surface of any resolution."""

import copy
import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Concatenate, Literal, NamedTuple, ParamSpec, cast

import pygame
from pygame import Surface

from bugbattle.client.kit import art, cache, text
from bugbattle.client.kit.box import Box, Point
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

P = ParamSpec("P")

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
        self.surface = surface
        self.scale = scale  # pixels to a unit
        self.box = Box(0, 0, surface.width / scale, surface.height / scale)
        self.visible = self.box
        self.writings: list[Writing] = []
        self.floating = False  # set once the frame has got to its tooltips

    @classmethod
    def blank(cls, w: float, h: float, scale: float) -> "Canvas":
        """A clear canvas, for putting together a picture to cache."""
        return cls(Surface((round(w * scale), round(h * scale)), pygame.SRCALPHA), scale)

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
        whole = self.surface, self.box, self.visible
        self.surface = self.surface.subsurface(0, 0, self.surface.width, self.px(h))
        self.box = self.visible = self.box._replace(h=self.surface.height / self.scale)
        try:
            yield
        finally:
            self.surface, self.box, self.visible = whole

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

    def stamp(self, image: Surface, center: Point, opacity: float = 1) -> None:
        """Put down a picture that is already in pixels."""
        corner = self.px(center[0]) - image.width // 2, self.px(center[1]) - image.height // 2
        if opacity < 1:
            image = image.copy()
            image.set_alpha(round(255 * opacity))
        self.surface.blit(image, corner)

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
        self.surface.blit(shape, rect)

    def disc(
        self, center: Point, size: float, fill: str | None, edge: str | None = None, line: float = OUTLINE
    ) -> None:
        across = max(1, self.px(size))
        self.stamp(
            art.rounded((across, across), across, fill, edge, round(line * self.scale, 1), None, 0), center
        )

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
        self.surface.blit(
            art.halo(rect.size, self.px(radius), reach, color, opacity), rect.move(-2 * reach, -2 * reach)
        )

    # Text

    def measure(self, words: Text, size: float = 20, weight: Weight = Weight.EXTRA_BOLD) -> float:
        return text.width(isolated(words), self._em(size), weight) / self.scale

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
            self.surface.blit(line, (self.px(taken.x + lead), self.px(taken.center[1]) - line.height // 2))
            self.writings.append(
                Writing(unmarked(words), taken.overlap(self.visible) or taken, shown != words, self.floating)
            )
        return taken

    def label(self, words: Text, box: Box, size: float, color: str = INK, icon: str | None = None) -> None:
        """A button's words. Sooner than be cut short, they take two lines, or else the icon's room."""
        lead, small = size * 1.5 if icon else 0, size * 0.8
        if self.measure(words, small, Weight.BLACK) <= box.w - lead + 1 / self.scale:
            self.text(words, box, size, color, Weight.BLACK, "center", icon)
            return
        lines = self.lines(words, box.w - lead, small, Weight.BLACK)
        if len(lines) != 2 or " ".join(lines) != str(words) or box.h < small * 2.5:
            self.text(words, box, size, color, Weight.BLACK, "center")
            return
        widest = max(self.measure(line, small, Weight.BLACK) for line in lines)
        mark, rest = box.place(lead + widest, small * 2.1).cut_left(lead)
        if icon:
            self.icon(icon, (mark.x + size * 0.575, mark.center[1]), size * 1.15, color)
        for line, row in zip(lines, rest.rows(2), strict=True):
            self.text(line, row, small, color, Weight.BLACK, "center")

    def caption(self, words: Text, box: Box) -> None:
        """The name under a picture. Long words shrink; several take two lines, and reach above the box."""
        if self.measure(words, 14) <= box.w:
            self.text(words, box, 16, align="center")
        elif " " not in str(words) and self.measure(words, 11) <= box.w + 6:
            self.text(words, box.inset(-3, 0), 13, align="center")
        else:
            self.paragraph(words, box.place(box.w, 33, down=1).moved(0, 4), 12, align="center", down=1)

    def columns_for(self, labels: Sequence[Text], box: Box, size: float, gap: float) -> list[Box]:
        """For a row of buttons with icons: equal columns if the labels fit, else a share by their widths."""
        equal = box.columns(len(labels), gap)
        needed = [self.measure(label, size, Weight.BLACK) + size * 1.5 + 16 for label in labels]
        if max(needed) * 0.95 <= equal[0].w:
            return equal
        cells = box.inset(-gap / 2, 0).shared_out([width + gap for width in needed])
        return [cell.inset(gap / 2, 0) for cell in cells]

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


class CachedLayer:
    """The bottom layer of a screen, kept as one picture for as long as what it shows stays the same."""

    def __init__(self) -> None:
        self._shows: object = None
        self._canvas: Canvas | None = None

    def draw(self, canvas: Canvas, shows: object, paint: Callable[[Canvas], None]) -> None:
        """`paint` must fill the canvas it is given, and depend on nothing but `shows`."""
        kept, shows = self._canvas, (shows, cache.generation)
        fits = kept is not None and (kept.surface.size, kept.scale) == (canvas.surface.size, canvas.scale)
        if kept is None or not fits or shows != self._shows:
            kept = Canvas(kept.surface if kept and fits else Surface(canvas.surface.size), canvas.scale)
            paint(kept)
            self._canvas, self._shows = kept, shows
        canvas.surface.blit(kept.surface)
        canvas.writings += kept.writings


class Recording:
    """Pictures and text that were drawn once, and are put down again in one call until they change."""

    def __init__(self) -> None:
        self._shows: object = None
        self._blits = _BlitList()
        self._writings: list[Writing] = []

    def holds(self, shows: object) -> bool:
        return self._shows == (shows, cache.generation)

    def start(self, like: Canvas, shows: object) -> Canvas:
        """A canvas to draw on. Its surface can only blit, so it takes no lines and no fills."""
        canvas, self._shows, self._blits = copy.copy(like), (shows, cache.generation), _BlitList()
        canvas.surface = cast(Surface, self._blits)
        canvas.writings = self._writings = []
        return canvas

    @property
    def blits(self) -> list[tuple[Surface, tuple[int, int]]]:
        return self._blits.recorded

    def play(self, canvas: Canvas) -> None:
        canvas.surface.fblits(self._blits.recorded)
        canvas.writings += self._writings


def recorded(paint: Callable[Concatenate[Canvas, P], None]) -> Callable[Concatenate[Canvas, P], None]:
    """Keeps a `Recording` for each of the latest arguments. `paint` must depend on nothing else."""
    recording_for: Callable[..., Recording] = functools.lru_cache(maxsize=32)(lambda *_, **__: Recording())

    @functools.wraps(paint)
    def draw(canvas: Canvas, /, *args: P.args, **kwargs: P.kwargs) -> None:
        recording, shows = recording_for(*args, **kwargs), (canvas.scale, canvas.visible, canvas.floating)
        if not recording.holds(shows):
            paint(recording.start(canvas, shows), *args, **kwargs)
        recording.play(canvas)

    return draw


class _BlitList:
    def __init__(self) -> None:
        self.recorded: list[tuple[Surface, tuple[int, int]]] = []

    def blit(self, source: Surface, dest: Sequence[int]) -> None:
        self.recorded.append((source, (dest[0], dest[1])))

    def fblits(self, blits: Sequence[tuple[Surface, tuple[int, int]]]) -> None:
        self.recorded += blits
