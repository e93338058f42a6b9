"""Painting only those parts of the window that differ from the frame before."""

from collections.abc import Iterable, Sequence

from pygame import Rect, Surface

Blit = tuple[Surface, tuple[int, int]]

_MOST_CHANGED = 300  # pictures; joining more rectangles takes longer than painting everything
_MOST_RECTS = 8  # each one goes through all the blits


class Repainter:
    """Remembers the pictures that a surface shows."""

    def __init__(self) -> None:
        self._shown: tuple[Rect, Sequence[Blit]] | None = None

    def paint(self, surface: Surface, blits: Sequence[Blit]) -> None:
        """The pictures must together cover the surface."""
        whole, shown = surface.get_clip(), self._shown
        for rect in dirty_rects(shown[1], blits, whole) if shown and shown[0] == whole else [whole]:
            surface.set_clip(rect)
            surface.fblits(blits)
        surface.set_clip(whole)
        self._shown = whole, blits

    def forget(self) -> None:
        """For when the surface has been drawn on in another way."""
        self._shown = None


def dirty_rects(before: Sequence[Blit], now: Sequence[Blit], whole: Rect) -> list[Rect]:
    """Pictures are compared by identity, so none may have been drawn on in between."""
    if before[:1] != now[:1]:
        return [whole]  # another backdrop, or the camera has moved
    changed = set(before).symmetric_difference(now)
    if len(changed) > _MOST_CHANGED:
        return [whole]
    if [blit for blit in before if blit not in changed] != [blit for blit in now if blit not in changed]:
        return [whole]  # the same pictures lie in another order
    rects = _joined(whole.clip(corner, picture.size) for picture, corner in changed)
    return rects if len(rects) <= _MOST_RECTS else [rects[0].unionall(rects)]


def _joined(rects: Iterable[Rect]) -> list[Rect]:
    """Those that overlap become one."""
    apart: list[Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(apart)) >= 0:
            rect.union_ip(apart.pop(index))
        apart.append(rect)
    return apart
