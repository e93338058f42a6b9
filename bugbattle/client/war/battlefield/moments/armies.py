"""The moment in which all armies are shown together."""

import math
from collections import Counter
from collections.abc import Sequence

from bugbattle.client.common.people.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import INK, PAPER, QUIET, TEAMS, Weight
from bugbattle.client.kit.tweens import ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board.figures import figure
from bugbattle.engine.messages import msg

_WIDTH = 590  # of one army's row
_TALLEST_ROW = 104
_GAP = 8


def draw(
    ui: Ui, room: Box, scene: BattleScene, seats: Sequence[int], progress: float, skip: Callback
) -> None:
    columns = 1 if len(seats) <= 4 else 2
    rows = math.ceil(len(seats) / columns)
    panel = room.place(columns * (_WIDTH + _GAP) + 32, min(room.h, rows * (_TALLEST_ROW + _GAP) + 84))
    ui.panel(panel, radius=24)
    ui.add(Control("Armies", panel, skip, focusable=False, coverable=True))
    heading, body = panel.inset(20, 14).cut_bottom(6)[1].cut_top(50, gap=6)
    ui.text(msg("Here are the armies!"), heading, 30, weight=Weight.BLACK, align="center")
    for seat, row in zip(seats, body.grid(columns, rows, _GAP), strict=False):
        _draw_army(ui, row, scene, seat, ease(progress / 0.12))


def _draw_army(ui: Ui, row: Box, scene: BattleScene, seat: int, arrived: float) -> None:
    look, battle = scene.text.look_of(seat), scene.battle
    ui.rounded(row, PAPER, 14)
    avatar, rest = row.inset(12, 4).cut_left(60, gap=10)
    words, ranks = rest.cut_left(160, gap=6)
    name, race = words.place(words.w, 54).rows(2)
    draw_avatar(ui, look, avatar.center, 58, symbol=True)
    ui.text(look.name, name, 21, weight=Weight.BLACK)
    ui.text(scene.text.race_name(battle.races[seat] or 0), race, 18, QUIET)
    counts = Counter(bug.kind for bug in battle.army(seat))
    size = min(ranks.h, ranks.w / len(counts))
    for index, (kind, count) in enumerate(counts.items()):
        cell = Box.around((ranks.x + size * (index + 0.5), ranks.center[1]), size)
        picture = figure(scene.rules.kinds[kind].drawn_as, TEAMS[seat], ui.px(size))
        ui.stamp(picture, cell.moved(0, -6 - 24 * (1 - arrived)).center, arrived)
        if count > 1 and arrived == 1:
            ui.pill(msg("×{count}", count=count), cell.at(0.5, 0.86), 15, INK)
