"""Which control the mouse and the keyboard are on, and what their events do to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import pygame

from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.editing import Caret, Field
from bugbattle.client.kit.input.inputs import DIRECTIONS, Input, InputAction
from bugbattle.client.kit.tips import Tip
from bugbattle.engine.messages import Text

Callback = Callable[[], object]

_DRAG_DISTANCE = 10
_WHEEL_STEP = 60
_TREMOR = 4  # units that a resting pointer may drift
_REFUSAL_SECONDS = 5.0


class Tap(Enum):
    """What a finger does to a control."""

    PRESSES = auto()  # as it lifts
    PREVIEWS = auto()  # the first tap points at the control, and the second presses it
    AT_ONCE = auto()  # it presses as it lands, for a race


@dataclass
class Scroll:
    """A window on something taller. It outlives the frame, to keep its offset."""

    box: Box
    height: float = 0
    offset: float = 0

    def move(self, distance: float) -> None:
        self.offset = max(0, min(self.offset + distance, self.height - self.box.h))

    def reveal(self, box: Box) -> None:
        self.move(min(0, box.y - 8 - self.box.y) or max(0, box.bottom + 8 - self.box.bottom))


@dataclass
class Control:
    """A part of one frame that takes input. Its id makes it the same control in the next, in any language."""

    id: str
    box: Box
    press: Callback | None = None
    refusal: Text | None = None  # why it cannot be used now; pressing it shows this
    tip: Tip | None = None
    hotkey: InputAction | None = None
    adjust: Callable[[int], object] | None = None  # takes the left and right keys, as -1 and 1
    point: Callable[[Point], object] | None = None  # follows the pointer while the button is down
    drop: Callable[[Point], object] | None = None  # makes it draggable
    field: Field | None = None
    focusable: bool = True
    default: bool = False  # has the focus until the player moves it
    repeats: bool = False  # it is meant to be pressed in quick succession, so a double-click counts twice
    coverable: bool = False  # the player has no need of it now, so a toast may lie over it
    left_only: bool = False  # the other mouse buttons go to the screen under it
    tap: Tap = Tap.PRESSES
    sound: str | None = "click"
    scroll: Scroll | None = None
    label: Text | None = None  # what the voice reads when it is pointed at; by default, the first words on it

    def holds(self, point: Point) -> bool:
        return self.box.holds(point) and (self.scroll is None or self.scroll.box.holds(point))


class Controls:
    """The input state of one screen."""

    def __init__(self, sounds: Sounds) -> None:
        self.all: dict[str, Control] = {}  # as of the latest frame, bottom to top
        self.scrolls: dict[str, Scroll] = {}
        self.pointer: Point = (-1, -1)
        self.by_keyboard = False  # whether the keyboard was used last, so that the focus should show
        self.by_touch = False  # whether a finger was used last, so that the buttons for fingers show
        self.tips_wait = False  # a finger is down, and may only be tapping
        self.tip_shown = False  # in the latest frame
        self.held: str | None = None
        self.dragging = False
        self.refused: str | None = None
        self.refusals = 0  # how many presses have been refused
        self.caret = Caret()
        self.background_repeats = False  # as `Control.repeats`, for clicks that no control takes
        self.has_default = True  # if not, nothing has the focus until the player moves it
        self._focus: str | None = None
        self._pointed_out: str | None = None  # until it has been scrolled into view
        self._held_at: Point = (0, 0)
        self._refused_for = 0.0  # seconds
        self._resting_at: Point | None = self.pointer  # None once the player has moved on
        self._moved_on: str | None = None  # the control that the pointer last moved on
        self._sounds = sounds

    def take_over(self, other: "Controls") -> None:
        """Go on from the screen that had the input until now."""
        self.pointer, self.by_keyboard, self.refused = other.pointer, other.by_keyboard, None
        self.by_touch = other.by_touch
        self.held, self.dragging = None, False  # the other screen got the button's release
        self.rest()

    def at(self, point: Point) -> Control | None:
        return next((control for control in reversed(self.all.values()) if control.holds(point)), None)

    def scroll_at(self, point: Point) -> Scroll | None:
        """The list here, if the latest frame has it and it is long enough to scroll."""
        shown = (scroll for id_, scroll in self.scrolls.items() if scrollbar_id(id_) in self.all)
        return next((scroll for scroll in shown if scroll.box.holds(point)), None)

    def not_coverable(self) -> list[Box]:
        """Where the player may want to click."""
        pressable = (each for each in self.all.values() if (each.press or each.point) and not each.coverable)
        boxes = (each.box.overlap(each.scroll.box) if each.scroll else each.box for each in pressable)
        return [box for box in boxes if box]

    @property
    def hovered(self) -> Control | None:
        return self.at(self.pointer)

    @property
    def focused(self) -> Control | None:
        if self._focus in self.all:
            return self.all[self._focus]
        stops = self._stops() if self.has_default else []
        first = next((control for control in stops if not control.field), None)
        return next((control for control in stops if control.default), first)

    @property
    def active(self) -> Control | None:
        """The control that the player is attending to, by whichever device was used last."""
        return self.focused if self.by_keyboard else self.all.get(self.held or "") or self.hovered

    @property
    def pointing(self) -> bool:
        """Whether the player has moved the pointer or the focus since they last acted."""
        return self._resting_at is None

    @property
    def gone_to(self) -> Control | None:
        """The active control, if the player went to it, and it did not just come to them."""
        active = self.active
        if not (active and self.pointing):
            return None
        return active if self.by_keyboard or active.id == self._moved_on else None

    @property
    def asked_about(self) -> Control | None:
        """The control whose tooltip is wanted."""
        control = self.gone_to
        return control if control and (control.tip or control.refusal) else None

    def rest(self) -> None:
        """Hold tooltips back until the pointer or the focus moves, so that they hide nothing that happens."""
        self._resting_at = self.pointer

    def let_go(self) -> None:
        """Take the pointer off the screen, without pressing or dropping what it holds."""
        self.pointer, self.held, self.dragging, self.tips_wait = (-1, -1), None, False, False
        self.rest()

    def age_refusal(self, seconds: float) -> bool:
        """Let time pass. Returns whether a refusal has now been shown for long enough."""
        self._refused_for += seconds
        over = self.refused is not None and self._refused_for > _REFUSAL_SECONDS
        if over:
            self.refused = None
        return over

    def focus(self, id_: str | None) -> None:
        """Move the focus; None gives it back to the default control."""
        self._focus = id_
        if control := self.all.get(id_ or ""):
            self.caret = Caret()
            if control.field:
                self.caret.select_all(control.field.value)
            if control.scroll and self.by_keyboard:
                control.scroll.reveal(control.box)

    def point_out(self, id_: str | None) -> None:
        """Show the focus on what a hint names, which may be drawn only in the next frame."""
        self._focus, self._pointed_out, self.by_keyboard, self.refused = id_, id_, True, None
        self.rest()

    def scroll_to_pointed_out(self) -> bool:
        """Called after a frame. Returns whether it has to be drawn again."""
        control, self._pointed_out = self.all.get(self._pointed_out or ""), None
        if control and control.scroll:
            control.scroll.reveal(control.box)
        return control is not None

    def mouse(self, event: pygame.Event) -> bool:
        """Route a mouse event whose position is in units. Returns whether a control took it."""
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(event.y)
        self.pointer = event.pos
        self.by_keyboard = False
        if event.type == pygame.MOUSEMOTION:
            return self._motion()
        if event.type == pygame.MOUSEBUTTONUP:
            self.rest()
        if event.button != pygame.BUTTON_LEFT:
            return self.hovered is not None and not self.hovered.left_only
        return self._button_down() if event.type == pygame.MOUSEBUTTONDOWN else self._button_up()

    def edit(self, event: pygame.Event) -> bool:
        """Offer an event to the text field that has the focus, if one has."""
        focused = self.focused
        return bool(focused and focused.field and self.caret.handle(event, focused.field))

    def key(self, event: pygame.Event, repeated: bool) -> None:
        self.refused = None
        focused = self.focused
        hotkeys = {control.hotkey: control for control in reversed(self.all.values()) if control.hotkey}
        if hot := inputs.pick(event, hotkeys):
            if not repeated:
                self.rest()
                self._press(hot)
        elif pages := inputs.pick(event, {Input.PAGE_UP: -0.8, Input.PAGE_DOWN: 0.8}):
            for scroll in self.scrolls.values():
                scroll.move(scroll.box.h * pages)
        elif focused and inputs.triggers(event, Input.CONFIRM):
            self.by_keyboard = True
            if not repeated:
                self.rest()
                self._press(focused)
        elif focused and inputs.triggers(event, Input.NEXT, Input.PREVIOUS, *DIRECTIONS):
            self._resting_at = None
            # The first such key only shows where the focus is.
            if self.by_keyboard or self._focus in self.all:
                self.by_keyboard = True
                self._navigate(focused, event)
            self.by_keyboard = True
        elif not self.has_default and inputs.triggers(event, Input.NEXT, Input.PREVIOUS, *DIRECTIONS):
            self.by_keyboard = True
            self.focus(next((stop.id for stop in self._stops()), None))

    def _motion(self) -> bool:
        hovered = self.hovered
        self._moved_on = hovered.id if hovered else None
        if self._resting_at and math.dist(self.pointer, self._resting_at) > _TREMOR:
            self._resting_at = None
        if self.pointing and self._moved_on != self.refused:
            self.refused = None
        held = self.all.get(self.held or "")
        if held and not held.refusal and held.point:
            held.point(self.pointer)
        if held and held.drop and math.dist(self.pointer, self._held_at) > _DRAG_DISTANCE:
            self.dragging = True
        return held is not None

    def _button_down(self) -> bool:
        self.refused = None
        control = self.hovered
        self.held, self._held_at = control.id if control else None, self.pointer
        if not (control and control.refusal):  # with the focus on a disabled button, Enter would do nothing
            self.focus(control.id if control and control.focusable else None)
        if control and control.point and not control.refusal:
            control.point(self.pointer)
        return control is not None

    def _button_up(self) -> bool:
        control, dragged = self.all.get(self.held or ""), self.dragging
        self.held, self.dragging = None, False
        if control and dragged and control.drop:
            control.drop(self.pointer)
        elif control and control.holds(self.pointer) and (control.refusal or not control.point):
            self._press(control)
        return control is not None

    def _wheel(self, notches: float) -> bool:
        scroll = next((scroll for scroll in self.scrolls.values() if scroll.box.holds(self.pointer)), None)
        if scroll:
            scroll.move(-notches * _WHEEL_STEP)
        return scroll is not None

    def _press(self, control: Control) -> None:
        if control.refusal:
            self.refuse(control.id)
        elif control.press:
            if control.sound:
                self._sounds.play(control.sound)
            control.press()

    def refuse(self, id_: str) -> None:
        self.refused, self._refused_for = id_, 0
        self.refusals += 1
        self._sounds.play("refuse")

    def _navigate(self, focused: Control, event: pygame.Event) -> None:
        stops = self._stops()
        if way := inputs.pick(event, {Input.NEXT: 1, Input.PREVIOUS: -1}):
            here = stops.index(focused) if focused in stops else 0
            self.focus(stops[(here + way) % len(stops)].id)
            return
        dx, dy = inputs.pick(event, DIRECTIONS) or (0, 0)
        if dx and focused.adjust:
            if focused.refusal:
                self.refuse(focused.id)
            else:
                focused.adjust(dx)
        elif target := neighbor(focused, stops, dx, dy):
            self.focus(target.id)

    def _stops(self) -> list[Control]:
        return [control for control in self.all.values() if control.focusable]


def scrollbar_id(scroll_id: str) -> str:
    return f"{scroll_id}: scrollbar"  # untranslated: an id


def neighbor(origin: Control, stops: list[Control], dx: int, dy: int) -> Control | None:
    """Where an arrow key takes the focus. It enters a list at a row in view, and leaves it at its end."""
    open_ = (stop for stop in stops if stop.scroll is origin.scroll or stop.holds(stop.box.center))
    ahead = [
        (bool(dy and origin.scroll) and stop.scroll is not origin.scroll, distance, stop.id, stop)
        for stop in open_
        if (distance := _distance(origin.box, stop.box, dx, dy))
    ]
    if ahead:
        return min(ahead)[-1]
    # A setting takes left and right for itself, so up and down have to lead to what is beside it.
    return neighbor(origin, stops, dy, 0) if dy and origin.adjust else None


def _distance(origin: Box, target: Box, dx: int, dy: int) -> float | None:
    """How far an arrow key has to go from one box to another, if that lies in its direction."""
    along = (target.center[0] - origin.center[0]) * dx + (target.center[1] - origin.center[1]) * dy
    gap_x = max(0, target.x - origin.right, origin.x - target.right)
    gap_y = max(0, target.y - origin.bottom, origin.y - target.bottom)
    gap, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
    if along < (origin.w if dx else origin.h) / 2:
        return None
    return gap + 8 * aside + math.dist(origin.center, target.center) / 10
