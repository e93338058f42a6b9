"""Draws pings: ripples under a pin, or a mark at the edge for a spot that is out of view."""

import math
from functools import partial

from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.tweens import ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.input.pings import SECONDS, ShownPing
from bugbattle.engine.messages import msg

_PIN = 64  # units across its picture, whose point is at the bottom
_RIPPLE = 150
_RIPPLE_SECONDS = 1.0
_STILL_AGE = 0.45  # with reduced motion, a ping shows this one moment


def draw(ui: Ui, camera_input: CameraInput, ping: ShownPing, look: Look, *, still: bool) -> None:
    camera = camera_input.camera
    at, age = camera.on_ground(ping.at), _STILL_AGE if still else ping.age
    opacity = min(1, 3 * (SECONDS - age))
    if camera.clear.holds(at):
        _draw_ripples(ui, at, look, age, opacity)
        pin = Box.around(at, _PIN).moved(0, -_PIN / 2 - 40 * (1 - ease(age / 0.25)))
        _draw_pin(ui, pin.center, look, 0, opacity)
        _draw_name(ui, pin.at(0.5, -0.2), look)
        ui.keep_clear(pin)
        return
    mark = Box.around(at, _PIN).kept_in(camera.clear.inset(8))
    direction = math.atan2(at[1] - mark.center[1], at[0] - mark.center[0])
    nudge = 5 * math.sin(math.tau * age / _RIPPLE_SECONDS)
    center = mark.moved(nudge * math.cos(direction), nudge * math.sin(direction)).center
    _draw_pin(ui, center, look, direction - math.pi / 2, opacity)
    _draw_name(ui, mark.at(0.5, 1.2 if at[1] < camera.clear.center[1] else -0.2), look)
    ui.keep_clear(mark)
    tip = Tip(msg("{name} pings a spot over there. Click to see it.", name=look.name))
    ui.add(
        Control(
            f"Ping of seat {ping.seat + 1}",
            mark,
            partial(camera_input.show, ping.at),
            tip=tip,
            focusable=False,
        )
    )


def _draw_name(ui: Ui, center: Point, look: Look) -> None:
    label = Box.around(center, ui.measure(look.name, 15) + 32, 26).kept_in(ui.box)
    ui.pill(look.name, label.center, 15, look.tint.main, look.tint.lettering)
    ui.keep_clear(label)


def _draw_ripples(ui: Ui, at: Point, look: Look, age: float, opacity: float) -> None:
    for phase in ((age / _RIPPLE_SECONDS + lead) % 1 for lead in (0, 0.5)):
        radius, size = ui.px(_RIPPLE / 2 - 6) * phase, ui.px(_RIPPLE)
        ring = f'<ellipse cx="{size / 2}" cy="{size / 2}" rx="{radius}" ry="{0.7 * radius}" fill="none"'
        strokes = (
            f'{ring} stroke="{c}" stroke-width="{ui.px(w)}"/>' for c, w in ((CREAM, 9), (look.tint.main, 5))
        )
        ui.stamp(art.shapes("".join(strokes), (size, size)), at, opacity * min(1, 2 - 2 * phase))


def _draw_pin(ui: Ui, center: Point, look: Look, angle: float, opacity: float) -> None:
    """`angle` is in radians, clockwise from pointing down. The symbol stays upright."""
    pin = art.picture("scene/pin", (ui.px(_PIN),) * 2, look.tint)
    ui.stamp(art.turned(pin, math.degrees(angle)) if angle else pin, center, opacity)
    head = center[0] + _PIN / 8 * math.sin(angle), center[1] - _PIN / 8 * math.cos(angle)
    ui.art(f"icons/{look.tint.symbol}", Box.around(head, 24), look.tint.lettering, opacity)
