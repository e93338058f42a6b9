"""Marks on the table: the others' trails, and what the move that is pointed at would do."""

import math

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.placing import covered
from bugbattle.client.kit.recording import Recording
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, SUN, TEAMS, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield import path
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.field import tape
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera
from bugbattle.war.analysis.preview import Preview
from bugbattle.war.model.state import placed

_SOFA_TIP, _SOFA_LABEL = 1.3, 1.7  # how much larger a phone's forecast is


class Trails:
    """For each of the others' moves, a ring where it began and dots along it."""

    def __init__(self) -> None:
        self._recording = Recording()

    def draw(self, ui: Ui, camera: Camera, scene: BattleScene) -> None:
        moves = [(played.seat, tuple(played.trail)) for played in scene.missed if played.trail]

        def paint(canvas: Canvas) -> None:
            for seat, trail in moves:
                color, points = TEAMS[seat].main, [point for stride in trail for point in stride.points]
                canvas.rounded(
                    Box.around(camera.to_screen(points[0][:2], points[0][2]), 26, 18), None, 9, color, 3.5
                )
                for at in tape.dots(camera, points, 14):
                    canvas.disc(at, 8, color, CREAM, 1.4)

        self._recording.draw(ui, (camera.placement, moves), paint)


def draw_route(ui: Ui, camera: Camera, aim: Aim, preview: Preview) -> None:
    """The tape for this turn, and dots for the turns after it."""
    if math.isfinite(preview.route.cost) and preview.attack is None:
        later = path.stretches((aim.bug.x, aim.bug.y), preview.route.legs, preview.stop.along, math.inf)
        for start, end, _ in later:
            count = max(1, round(math.dist(start, end) * camera.zoom / 16))
            for step in range(1, count + 1):
                if ui.visible.holds(at := camera.on_ground(path.toward(start, end, step / count))):
                    ui.disc(at, 8, CREAM, INK, 1.5)
    tape.draw_route(ui, camera, aim.strides(preview), aim.rules.setup.step)


def draw_outcome(ui: Ui, pieces: PieceView, aim: Aim, preview: Preview, *, steered: bool) -> None:
    """Where the selected bug would end, who could stop it, and who would die."""
    bug, camera, text = aim.bug, pieces.camera, pieces.scene.text
    for legs in aim.waypoints:
        ui.disc(camera.on_ground((legs[-1].x, legs[-1].y)), 15, WHITE, INK, 2)
    ghost = pieces.draw_ghost(ui, placed(bug, preview.stop))
    for enemy in (enemy for risk in preview.risks for enemy in risk.enemies):
        ui.pill("!", pieces.box_of(enemy).at(0.5, -0.1), 15, NOTICE, WHITE)
    for dead in preview.outcome.dead:
        at = (ghost if dead.id == bug.id else pieces.box_of(dead)).center
        ui.disc(at, 26, NOTICE, CREAM, 2)
        ui.icon("cross", at, 16, WHITE)
    tip = text.move_tip(aim.battle, bug, preview)
    # The forecast keeps clear of the tape, and of the pieces that it speaks of.
    near, points = (
        ghost.inset(-90, -60),
        [point for stride in aim.strides(preview) for point in stride.points],
    )
    ui.keep_clear(pieces.box_of(bug), *(box for box in pieces.boxes.values() if box.overlap(near)))
    ui.keep_clear(*(pieces.box_of(enemy) for risk in preview.risks for enemy in risk.enemies))
    ui.keep_clear(*(Box.around(at, 20) for at in tape.dots(camera, points, 50)))
    if preview.risks or preview.outcome.fighting or preview.outcome.taken or preview.guards:
        ui.tooltip(tip._replace(zoom=_SOFA_TIP if steered else 1), ghost.inset(-6, -14))
    else:
        _draw_plain(ui, ghost, tip, camera.clear, _SOFA_LABEL if steered else 1)


def _draw_plain(ui: Ui, ghost: Box, tip: Tip, room: Box, zoom: float) -> None:
    """A move at which nothing is at stake gets small labels, which hide little of the table."""
    width = max(ui.measure(words, 14, Weight.BLACK) for words in (tip.title, tip.text)) + 24
    labels = Box.around(ghost.center, width * zoom, (48 if tip.text else 24) * zoom)
    across, down = (ghost.w + labels.w) / 2 + 4, (ghost.h + labels.h) / 2 + 4
    sides = (labels.moved(*way).kept_in(room) for way in ((0, down), (0, -down), (across, 0), (-across, 0)))
    x, y = min(sides, key=lambda side: covered(side, [ghost, *ui.needed])).at(0.5, 0)
    ui.pill(tip.title, (x, y + 12 * zoom), 14 * zoom, SUN, INK)
    if tip.text:
        ui.pill(tip.text, (x, y + 37 * zoom), 13 * zoom)
