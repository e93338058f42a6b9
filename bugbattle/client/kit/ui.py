"""The widgets. Each paints itself and registers its control; its value stays with the screen.

A widget shows its `label`, and is known by its `id`. The default id is the label's English wording, which
suits a control that no other code refers to.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from pygame import Surface

from bugbattle.client.kit.ahead import RenderAhead
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Callback, Control, Controls, Scroll, scrollbar_id
from bugbattle.client.kit.input.editing import Field
from bugbattle.client.kit.input.inputs import InputAction, with_key
from bugbattle.client.kit.input.key_groups import SHORTCUTS
from bugbattle.client.kit.labels import draw_label
from bugbattle.client.kit.placing import room_for
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    FOCUS,
    GOOD,
    INK,
    PAPER,
    QUIET,
    SUN,
    SUN_LIP,
    TINTS,
    WHITE,
    Weight,
    mix,
)  # fmt: skip
from bugbattle.client.kit.tips import Tip, draw_tip
from bugbattle.client.kit.tweens import Tweens
from bugbattle.engine.letters import boundaries
from bugbattle.engine.messages import Text, english

T = TypeVar("T")

_FADED = mix(QUIET, PAPER, 0.25)
SCROLLBAR = 20


class Ui(Canvas):
    """One frame of one screen."""

    def __init__(
        self,
        surface: Surface,
        scale: float,
        controls: Controls,
        tweens: Tweens,
        ahead: RenderAhead,
        on_top: bool,
    ) -> None:
        super().__init__(surface, scale)
        self.controls = controls
        self._tweens = tweens
        self.ahead = ahead
        self.on_top = on_top
        self._active, self._focused = self._attention()
        self._scroll: Scroll | None = None
        self._tip: tuple[Tip, Box] | None = None
        self.needed: list[Box] = []  # what tooltips and toasts keep clear of
        self._readable: list[Box] = []  # what notices keep clear of too, if there is room
        controls.all = {}

    def _attention(self) -> tuple[str | None, str | None]:
        active, focused = (self.controls.active, self.controls.focused) if self.on_top else (None, None)
        return active.id if active else None, focused.id if focused else None

    @property
    def attended(self) -> str | None:
        """The id of the control that the player is pointing at, even before this frame has drawn it."""
        return self._active

    @property
    def outdated(self) -> bool:
        """Whether this frame's layout put another control under the pointer or the focus."""
        return self._attention() != (self._active, self._focused)

    def finish(self) -> None:
        """Draw the one tooltip, over everything else."""
        self.floating = True
        refused = self.controls.all.get(self.controls.refused or "")
        if refused and refused.refusal:
            self._tip = Tip(refused.refusal), refused.box
        elif (control := self.controls.asked_about) and not self.controls.dragging:
            tip = control.tip or _as_tip(control.refusal)
            if tip and (not self._tip or (tip.title and self._tip[1] != control.box)):
                self._tip = tip, control.box
        self.controls.tip_shown = bool(self._tip and (self._tip[0].text or self._tip[0].title))
        if self._tip and self.on_top and not self.controls.tips_wait:
            draw_tip(self, *self._tip, self.needed)

    # The parts that widgets are made of

    def add(self, control: Control) -> bool:
        """Register a control, and say whether the player is pointing at it, by mouse or by keyboard."""
        id_, copies = control.id, 1
        while control.id in self.controls.all:
            copies += 1
            control.id = f"{id_} #{copies}"
        control.scroll = self._scroll
        self.controls.all[control.id] = control
        return control.id == self._active

    def area(self, id_: str, box: Box, tip: Tip | Text | None = None) -> bool:
        """A part of the screen that keeps clicks from what is under it, and may explain itself."""
        return self.add(Control(id_, box, tip=_as_tip(tip), focusable=False))

    def is_focused(self, id_: str) -> bool:
        return id_ == self._focused

    def focus_ring(self, control: Control, radius: float = 16, box: Box | None = None) -> None:
        if self.controls.by_keyboard and control.id == self._focused:
            ring = (box or control.box).inset(-5)
            self.rounded(ring.inset(-1.5), None, radius + 6.5, WHITE, 6.5)
            self.rounded(ring, None, radius + 5, FOCUS, 3.5)

    def tooltip(self, tip: Tip | Text, target: Box) -> None:
        """Show a tip in this frame, unless a press was refused or another control has a tip with a title."""
        self._tip = (tip if isinstance(tip, Tip) else Tip(tip), target)

    def keep_clear(self, *boxes: Box) -> None:
        """Mark what the player needs next, so that no tooltip or toast covers it."""
        self.needed += boxes

    def keep_readable(self, *boxes: Box) -> None:
        """Mark text that a notice covers only if there is no other room."""
        self._readable += boxes

    def make_room(self, *shapes: Box) -> Box:
        """A place for a notice that hides no button and nothing needed, near the first shape that fits."""
        needed = *self.needed, *self.controls.not_coverable()
        box = room_for(shapes, needed, tuple(self._readable), self.box.inset(8))
        self.keep_clear(box)
        return box

    def tween(self, key: Hashable, target: float) -> float:
        """A value that moves smoothly to its target over the next frames."""
        return self._tweens.toward(key, target)

    def age(self, key: Hashable, most: float) -> float:
        """The time for an animation that begins when it is first drawn, and rests after `most` seconds."""
        return self._tweens.age(key, most)

    # Widgets

    def button(
        self,
        label: Text,
        box: Box,
        press: Callback,
        *,
        id: str | None = None,
        primary: bool = False,
        icon: str | None = None,
        refusal: Text | None = None,
        tip: Tip | Text | None = None,
        hotkey: InputAction | None = None,
        default: bool | None = None,
        size: float | None = None,
        repeats: bool = False,
    ) -> None:
        """A primary button has the focus by default, and nothing covers it."""
        default = primary if default is None else default
        if hotkey in SHORTCUTS and not (refusal or isinstance(tip, Tip)):
            tip = with_key(tip or label, hotkey)
        control = Control(id or english(label), box, press, refusal, _as_tip(tip), hotkey, default=default)
        control.repeats, control.label = repeats, label
        if primary:
            self.keep_clear(box)
        face = self.pad(control, SUN if primary else CREAM, SUN_LIP if primary else EDGE, min(17, box.h / 3))
        size = size or min(26, box.h * 0.42)
        draw_label(self, label, face.inset(8, 0), size, _FADED if refusal else INK, icon)

    def icon_button(
        self,
        label: Text,
        icon: str,
        box: Box,
        press: Callback,
        *,
        id: str | None = None,
        refusal: Text | None = None,
        hotkey: InputAction | None = None,
        repeats: bool = False,
    ) -> None:
        """A round button whose tooltip is its label and its key."""
        tip = Tip(with_key(label, hotkey) if hotkey in SHORTCUTS else label)
        control = Control(id or english(label), box, press, refusal, tip, hotkey, repeats=repeats)
        control.label = label
        face = self.pad(control, radius=box.h / 2)
        self.icon(icon, face.center, box.h * 0.52, _FADED if refusal else INK)

    def pad(self, control: Control, fill: str = CREAM, lip: str = EDGE, radius: float = 16) -> Box:
        """The blank body of a button, for buttons with a face of their own. Returns where that goes."""
        active, box = self.add(control), control.box
        if control.refusal:
            self.rounded(box, PAPER, radius, _FADED)
        elif active and self.controls.held == control.id:
            box = box.moved(0, 2)
            self.rounded(box, mix(fill, lip, 0.3), radius, INK)
        else:
            _draw_raised(self, box, mix(fill, WHITE, 0.45) if active else fill, lip, radius)
            box = box.moved(0, -2)
        self.focus_ring(control, radius)
        return box

    def tabs(
        self,
        box: Box,
        value: T,
        names: Mapping[T, Text],
        change: Callable[[T], object],
        size: float = 19,
        refusal: Callable[[T], Text | None] = lambda _: None,
    ) -> None:
        """A few choices side by side, of which at most one is chosen."""
        self.rounded(box, PAPER, 14, EDGE, 1.5)
        cells, needed = (
            box.inset(3).columns(len(names), 2),
            [self.measure(name, size, Weight.BLACK) + 12 for name in names.values()],
        )
        if max(needed) * 0.9 > cells[0].w:  # each then gets a share of the width that fits its name
            cells = box.inset(3).shared_out(needed)
        for (choice, name), cell in zip(names.items(), cells, strict=True):
            control = Control(english(name), cell, partial(change, choice), refusal(choice), label=name)
            active = self.add(control)
            if choice == value:
                self.rounded(cell, SUN, 12, INK, 2)
            elif active and not control.refusal:
                self.rounded(cell, CREAM, 12)
            color = INK if choice == value else _FADED if control.refusal else QUIET
            self.text(name, cell.inset(6, 0), size, color, Weight.BLACK, "center")
            self.focus_ring(control, 12)

    def toggle(
        self,
        label: Text,
        box: Box,
        value: bool,
        change: Callable[[bool], object],
        *,
        id: str | None = None,
        tip: Text | None = None,
        refusal: Text | None = None,
    ) -> None:
        control = Control(id or english(label), box, lambda: change(not value), refusal, _as_tip(tip))
        track = self._row(control, label, 62).place(62, 32)
        on = self.tween(control.id, value)
        self.rounded(track, EDGE if refusal or not value else GOOD, 16, _FADED if refusal else INK, 2)
        knob = track.inset(16, 0).at(on, 0.5)
        self.disc(knob, 26, CREAM, _FADED if refusal else INK, 2)
        if value:
            self.icon("check", knob, 15, _FADED if refusal else GOOD)

    def choice(
        self,
        label: Text,
        box: Box,
        value: T,
        names: Mapping[T, Text],
        change: Callable[[T], object],
        *,
        id: str | None = None,
        width: float = 210,
        tip: Text | None = None,
        refusal: Text | None = None,
    ) -> None:
        """Step through values with two arrows. With an empty label the stepper fills the box."""
        values = list(names)
        here = values.index(value) if value in values else -1

        def step(way: int) -> None:
            change(values[(here + way) % len(values)])

        control = Control(id or english(label), box, lambda: step(1), refusal, _as_tip(tip), adjust=step)
        control.repeats = True
        well = self._row(control, label, width)
        control.label = label or names.get(value, "")
        well = well.place(well.w, min(well.h, 40))
        self.rounded(well, PAPER, 12, EDGE, 1.5)
        self.text(
            names.get(value, str(value)), well.inset(36, 0), 19, _FADED if refusal else INK, align="center"
        )
        for name, icon, across, press in (
            ("previous", "left", 0, lambda: step(-1)),
            ("next", "right", 1, lambda: step(1)),
        ):
            arrow = well.place(36, well.h, across)
            active = self.add(
                Control(
                    f"{control.id}: {name}", arrow, press, refusal, control.tip, focusable=False, repeats=True
                )
            )
            if not refusal:
                self.rounded(arrow.inset(3), SUN if active else CREAM, 9, INK, 1.6)
            self.icon(icon, arrow.center, 16, _FADED if refusal else INK)

    def slider(
        self,
        label: Text,
        box: Box,
        value: float,
        change: Callable[[float], object],
        *,
        id: str | None = None,
        width: float = 210,
        tip: Text | None = None,
    ) -> None:
        """A value from 0 to 1."""
        track = box.inset(8, 0).place(width - 26, 12, 1).moved(-13, 0)

        def slide(share: float) -> None:
            change(round(max(0, min(share, 1)), 2))

        def point(at: Point) -> None:
            if at[0] > track.x - 30:
                slide((at[0] - track.x) / track.w)

        control = Control(id or english(label), box, adjust=lambda way: slide(value + way / 10), point=point)
        control.tip = _as_tip(tip)
        self._row(control, label, width)
        self.meter(track, value, SUN_LIP)
        self.disc(track.at(value, 0.5), 26, SUN, INK)

    def field(
        self,
        label: Text,
        box: Box,
        value: str,
        change: Callable[[str], object],
        *,
        id: str | None = None,
        limit: int = 24,
        hint: Text | None = None,
        submit: Callback | None = None,
        default: bool = False,
    ) -> None:
        """A line of text to type in. While it is empty it shows `hint`, or else its label."""
        caret, inner = self.controls.caret, box.inset(12, 0)

        def point(at: Point) -> None:
            nearest = min(
                boundaries(value), key=lambda index: abs(left + self.caret_at(value, index) - at[0])
            )
            self.controls.caret.move(nearest)

        control = Control(
            id or english(label), box, submit, point=point, field=Field(value, change, limit), default=default
        )
        control.label = label
        self.add(control)
        editing = control.id == self._focused
        self.rounded(box, WHITE, 12, FOCUS if editing else EDGE, 2.5 if editing else 2)
        if not value and not (editing and caret.composing):
            self.text(hint or label, inner, 19, _FADED, Weight.BOLD)
        left = inner.x
        if not editing:
            self.text(value, inner)
            return
        at = min(caret.position, len(value))
        shown = value[:at] + caret.composing + value[at:]
        caret_x = self.caret_at(shown, at + len(caret.composing))
        left -= max(0, caret_x - inner.w)
        start, end = (at, at + len(caret.composing)) if caret.composing else caret.selection(value)
        line = inner.place(self.measure(shown) + 2, 26)._replace(x=left)
        with self.clipped(box.inset(6, 0)):
            for stretch in self.stretches(shown, start, end, line):
                self.rounded(stretch, mix(TINTS["blue"].light, WHITE, 0.3), 4)
            self.text(shown, line)
            self.rounded(line._replace(x=left + caret_x, w=2), INK, 1)

    @contextmanager
    def scrolling(self, id_: str, box: Box, height: float) -> Iterator[Box]:
        """Show part of something `height` tall. Gives the box to draw all of it in."""
        scroll = self.controls.scrolls.setdefault(id_, Scroll(box))
        scroll.box, scroll.height = box, height
        scroll.move(0)
        overflows = height > box.h + 0.5
        self._scroll = scroll
        with self.clipped(box.inset(-8, 0 if overflows else -8)):
            yield Box(box.x, box.y - scroll.offset, box.w - (SCROLLBAR if overflows else 0), height)
        self._scroll = None
        if overflows:
            self._scrollbar(id_, scroll)

    def listing(
        self, id_: str, box: Box, count: int, height: float, gap: float = 0
    ) -> Iterator[tuple[int, Box]]:
        """The rows of a scrolling list that can be seen, and one more each way for the focus to move to."""
        pitch = height + gap
        with self.scrolling(id_, box, count * pitch - gap) as content:
            first = int((box.y - content.y) / pitch)
            for index in range(max(0, first - 1), min(count, first + int(box.h / pitch) + 3)):
                yield index, Box(content.x, content.y + index * pitch, content.w, height)

    def _scrollbar(self, id_: str, scroll: Scroll) -> None:
        track = scroll.box.place(10, scroll.box.h, 1)
        length, hidden = max(36, track.h * track.h / scroll.height), scroll.height - track.h

        def point(at: Point) -> None:
            scroll.move((at[1] - track.y - length / 2) / max(1, track.h - length) * hidden - scroll.offset)

        active = self.add(Control(scrollbar_id(id_), track.inset(-5, 0), point=point, focusable=False))
        self.rounded(track, PAPER, 5)
        self.rounded(track.place(10, length, down=scroll.offset / hidden), INK if active else QUIET, 5)

    def _row(self, control: Control, label: Text, width: float) -> Box:
        """A setting's line, with its label on the left. Returns the space for the widget."""
        control.label = label
        active = self.add(control)
        if not label:
            self.focus_ring(control, 12)
            return control.box
        if active and not control.refusal:
            self.rounded(control.box, mix(CREAM, PAPER, 0.6), 12)
        self.focus_ring(control, 10, control.box.inset(3))
        widget, words = control.box.inset(8, 0).cut_right(width, gap=10)
        self.text(label, words, 19, _FADED if control.refusal else INK)
        return widget


@recorded
def _draw_raised(canvas: Canvas, box: Box, fill: str, lip: str, radius: float) -> None:
    canvas.shadow(box.inset(2), radius)
    canvas.rounded(box, fill, radius, INK, lip=lip)


def _as_tip(tip: Tip | Text | None) -> Tip | None:
    return tip if isinstance(tip, Tip) else Tip(tip) if tip else None
