"""The props to pick from."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Surface

from bugbattle.client.board.solids import portrait
from bugbattle.client.editor.form import Column
from bugbattle.client.editor.toolbox import Toolbox
from bugbattle.client.kit.box import Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.controls import Control
from bugbattle.client.kit.theme import EDGE, INK, PAPER, SUN, WHITE, mix
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.war.props import PROPS, Prop

_COLUMNS = 3


def draw_palette(ui: Ui, column: Column, toolbox: Toolbox, drop: Callable[[Prop, Point], None]) -> None:
    props = list(PROPS.values())
    for first in range(0, len(props), _COLUMNS):
        cells = column.row(84).columns(_COLUMNS, 6)
        for prop, cell in zip(props[first : first + _COLUMNS], cells, strict=False):
            tip = Tip(
                f"{abs(prop.height)} mm {'deep' if prop.height < 0 else 'high'}{', unstable' * prop.unstable}"
            )
            pick = partial(toolbox.pick_prop, prop)
            control = Control(prop.title, cell, pick, tip=tip, drop=partial(drop, prop))
            fill = mix(PAPER, WHITE, 0.5) if ui.add(control) else PAPER
            if cell.overlap(ui.visible):
                chosen = toolbox.name == prop.look
                ui.rounded(cell, SUN if chosen else fill, 12, INK if chosen else EDGE, 1.5)
                name, picture = cell.inset(3).cut_bottom(18)
                ui.stamp(_picture(prop, ui.rect(picture).size), picture.center)
                ui.text(prop.title, name, 13.5, align="center")
                ui.focus_ring(control, 12)


@cached_picture(megabytes=8)
def _picture(prop: Prop, size: tuple[int, int]) -> Surface:
    slender = prop.size[0] > 5 * prop.size[1]
    obstacle = prop.at((0, 0), -28 * slender)
    return portrait(replace(obstacle, unstable=False, height=min(obstacle.height, 40)), size)
