"""Pictures of a pad's buttons, and the bar that says what each does now."""

from collections.abc import Sequence
from typing import NamedTuple

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.inputs import Input, InputAction
from bugbattle.client.kit.input.pad_buttons import LOOK, STICK, Pad
from bugbattle.client.kit.theme import CREAM, INK, TINTS, Weight
from bugbattle.engine.messages import Text, msg

BAR = 40  # the bar's height. Screens are drawn above it, so that it covers nothing.

_BUTTON, _WORDS, _GAP = 28, 18, 26
_TINTS = {Pad.A: TINTS["green"], Pad.B: TINTS["red"], Pad.X: TINTS["blue"], Pad.Y: TINTS["yellow"]}
_ICONS = {
    Pad.A: "pad-a",
    Pad.B: "pad-b",
    Pad.X: "pad-x",
    Pad.Y: "pad-y",
    Pad.VIEW: "pad-view",
    Pad.START: "menu",
    Pad.LEFT_SHOULDER: "pad-lb",
    Pad.RIGHT_SHOULDER: "pad-rb",
    Pad.LEFT_TRIGGER: "pad-lt",
    Pad.RIGHT_TRIGGER: "pad-rt",
    **dict.fromkeys((Pad.LEFT, Pad.RIGHT, Pad.UP, Pad.DOWN), "pad-cross"),
    **dict.fromkeys(STICK, "pad-left-stick"),
    **dict.fromkeys(LOOK, "pad-right-stick"),
}


class Prompt(NamedTuple):
    label: Text
    buttons: tuple[Pad, ...]

    @classmethod
    def of(cls, label: Text, *actions: InputAction) -> "Prompt":
        """It shows the first button of each action that has one."""
        return cls(label, tuple(button for each in actions for button in inputs.pad_buttons(each)[:1]))


BACK = Prompt.of(msg("Back"), Input.BACK)


def draw_pad_button(canvas: Canvas, button: Pad, center: Point, size: float = _BUTTON) -> None:
    tint = _TINTS.get(button)
    canvas.disc(center, size, tint.main if tint else CREAM, CREAM, 1.6)
    canvas.icon(_ICONS[button], center, size * (0.72 if tint else 0.8), tint.lettering if tint else INK)


def draw_bar(canvas: Canvas, bar: Box, prompts: Sequence[Prompt]) -> None:
    """The last prompts are left out if there is no room for them."""
    canvas.surface.fill(INK, canvas.rect(bar._replace(h=bar.h + 2)))
    widths = [
        len(each.buttons) * (_BUTTON + 4) + canvas.measure(each.label, _WORDS) + _GAP for each in prompts
    ]
    while sum(widths) > bar.w:
        widths.pop()
    x = bar.center[0] - (sum(widths) - _GAP) / 2
    for prompt, width in zip(prompts, widths, strict=False):
        cell = Box(x, bar.y, width, bar.h)
        for button in prompt.buttons:
            place, cell = cell.cut_left(_BUTTON, gap=4)
            draw_pad_button(canvas, button, place.center)
        canvas.text(prompt.label, cell.moved(3, 0), _WORDS, CREAM, Weight.EXTRA_BOLD)
        x += width
