"""The props to pick from."""

import functools
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Surface

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, INK, PAPER, SUN, WHITE, mix
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board.ground.solids import portrait
from bugbattle.client.war.editor.form import Column
from bugbattle.client.war.editor.tools.toolbox import Toolbox
from bugbattle.engine.messages import english, joined, msg, msg_in
from bugbattle.war.mapping.props import PROPS, Prop

_COLUMNS = 3
_HOVERED = mix(PAPER, WHITE, 0.5)


def _control_id(prop: Prop) -> str:
    return english(prop.title)


PROPS_BY_CONTROL = {_control_id(prop): prop for prop in PROPS.values()}


def draw_palette(ui: Ui, column: Column, toolbox: Toolbox, drop: Callable[[Prop, Point], None]) -> None:
    props = list(PROPS.values())
    for first in range(0, len(props), _COLUMNS):
        row = column.row(84)
        for prop, cell in zip(props[first : first + _COLUMNS], row.columns(_COLUMNS, 6), strict=False):
            pick = partial(toolbox.pick_prop, prop)
            control = Control(
                _control_id(prop), cell, pick, tip=_tip(prop.height, prop.unstable), drop=partial(drop, prop)
            )
            active = ui.add(control)
            if row.bottom > ui.visible.y and row.y < ui.visible.bottom:
                fill = SUN if toolbox.picked is prop else _HOVERED if active else PAPER
                ui.stamp(_card(prop.look, round(cell.w), round(cell.h), fill, ui.scale), cell.center)
                ui.focus_ring(control, 12)


@functools.cache
def _tip(height: int, unstable: bool) -> Tip:
    facts = [msg("{depth} mm deep", depth=-height) if height < 0 else msg("{height} mm high", height=height)]
    if unstable:
        facts.append(msg_in("prop's tooltip", "unstable"))
    return Tip(joined(", ", facts))


@cached_picture(megabytes=12)
def _card(look: str, w: int, h: int, fill: str, scale: float) -> Surface:
    prop, canvas = PROPS[look], Canvas.blank(w, h, scale)
    canvas.surface.fill(CREAM)
    canvas.rounded(canvas.box, fill, 12, INK if fill == SUN else EDGE, 1.5)
    fits = canvas.measure(prop.title, 11.5) <= w - 10 or " " not in str(prop.title)
    name, picture = canvas.box.inset(3).cut_bottom(18 if fits else 30)
    slender = prop.size[0] > 5 * prop.size[1]
    obstacle = replace(prop.at((0, 0), -28 * slender), unstable=False, height=min(prop.height, 140))
    canvas.stamp(portrait(obstacle, canvas.rect(picture).size), picture.center)
    if fits:
        canvas.text(prop.title, name, 13.5, align="center")
    else:
        canvas.paragraph(prop.title, name, 11.5, align="center")
    return canvas.surface.convert()
